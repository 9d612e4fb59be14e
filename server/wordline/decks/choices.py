"""A row's options: which of them its key means, and the order in which they are offered."""

import re
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from wordline.decks import answers
from wordline.decks.drafts import Column, Draft, RowError, Sheet
from wordline.language.text import tidy

# Agreeing rows that it takes to show what a column holds, when its heading doesn't say.
_ENOUGH_ROWS = 3
_LETTERS = "abcdefgh"
_PLACE = re.compile(r"(?:(?:option|answer|choice|opt|ans)[ _]?)?[(\[]?(\d|[a-h])(?:\.0+)?[.)\]]?")
_LABEL = re.compile(r"(?i)\(?([a-h]|\d)(?:\)|[.:] |\s?->)\s*(?=\S)")
_QUOTED = re.compile(r"""(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')(\s*:)?""")
_SAYS_PLACES = re.compile(r"(?i)#|number|letter|index|idx|at least one|correct answer\(s\)")
_ABOUT_THE_REST = re.compile(r"(?i)(all|none|both|neither) of (the above|these|them)\b")
_LONGEST_LIST = 2000


class Choice(NamedTuple):
    options: tuple[str, ...]
    right: frozenset[str]


class KeyStyle(NamedTuple):
    """What a sheet's Answer column holds, so far as its heading and rows show."""

    holds_places: bool
    holds_text: bool
    first: int | None  # The number of the first option. None if it could be 0 or 1.
    is_apart: bool  # No key is among its options, which must be the wrong answers.


def split_list(cell: str, *, like: str) -> list[str]:
    """The items in one cell. `like` is one such item, and a mark in it can't be their separator."""
    cell = cell.strip()
    if len(cell) > _LONGEST_LIST:
        return [cell]
    if cell[:1] + cell[-1:] in ("[]", "{}"):
        if quoted := _QUOTED.findall(cell):
            return [re.sub(r"\\(\W)", r"\1", a or b) for a, b, is_name in quoted if not is_name]
        cell = cell[1:-1]
    marks = (r"\|+", r"\n", ";", r",?\s+(?=\(?[B-Hb-h]\))", r"(?<!\d),|,(?!\d{3}\b)", " / ")
    for mark in marks:
        if re.search(mark, cell) and (mark == marks[0] or not re.search(mark, like)):
            return re.split(mark, cell)
    return [cell]


def without_labels(options: Sequence[str]) -> tuple[str, ...]:
    """Without the "A)" and "B)" that some sheets put before every option."""
    labels = [_LABEL.match(option) for option in options if option]
    run = "".join(label[1].lower() if label else "?" for label in labels)
    if len(run) > 1 and (_LETTERS.startswith(run) or "12345678".startswith(run)):
        return tuple(_LABEL.sub("", option, count=1) for option in options)
    return tuple(options)


def by_text(key: str, options: Sequence[str]) -> set[int]:
    """The options that the key repeats, counted from 0."""
    for keys in ([key], key.split("|")):
        for plain in (str.strip, lambda text: text.strip().casefold(), _bare):
            names = [plain(option) for option in options]
            if all(plain(each) and plain(each) in names for each in keys):
                return {names.index(plain(each)) for each in keys}
    return set()


def by_place(key: str, options: Sequence[str], first: int = 1) -> set[int]:
    """The options that a key such as "2", "B", "Option 2", "1,3" or "B) Mars" points at."""
    if (label := _LABEL.match(key)) and (named := by_text(key[label.end() :], options)):
        return named if named == by_place(label[1], options, first) else set()
    # Where commas mark decimals, a spreadsheet makes 1.3 of the key "1,3".
    parts = re.split(r"\s*(?:[,;|&]|\band\b|(?<=\d)[. ](?=[1-9]))\s*", key.strip().lower())
    found = [_PLACE.fullmatch(part) for part in parts if part]
    labels = [each[1] for each in found if each]
    places = {int(n) - first if n.isdigit() else _LETTERS.index(n) for n in labels}
    is_sound = all(found) and all(0 <= at < len(options) and options[at] for at in places)
    return places if is_sound else set()


def key_style(sheet: Sheet) -> KeyStyle:
    keyed = [(r.cell(Column.ANSWER), r.options) for r in sheet.drafts if any(r.options)]
    readings = [(by_text(k, o), by_place(k, o) or by_place(k, o, first=0)) for k, o in keyed]
    texts = sum(bool(text and not place) for text, place in readings)
    places = sum(bool(place and not text) for text, place in readings)
    numbers = [(k, o) for k, o in keyed if k.isdigit() and not by_text(k, o)]
    zeros = sum(key == "0" for key, _ in numbers)
    is_index = bool(re.search("(?i)index|idx", sheet.key_heading))
    first: int | None = 1
    if (zeros or is_index) and all(by_place(key, own, first=0) for key, own in numbers):
        first = 0 if zeros + is_index > 1 else None
    elif zeros > 1:
        first = None
    is_said = bool(_SAYS_PLACES.search(sheet.key_heading))
    return KeyStyle(
        holds_places=not texts and (is_said or places >= _ENOUGH_ROWS),
        holds_text=texts >= _ENOUGH_ROWS and texts > _ENOUGH_ROWS * places,
        first=first,
        # Keys in a form that isn't known here would repeat; answers seldom do.
        is_apart=len({key for key, _ in keyed}) > len(_LETTERS) and not any(map(any, readings)),
    )


def right_places(draft: Draft, style: KeyStyle) -> set[int]:
    """The options that a row's key means. Raises RowError rather than guess."""
    key, options = draft.cell(Column.ANSWER), draft.options
    text = by_text(key, options)
    if style.first is None and key.isdigit() and not (text and style.holds_text):
        raise RowError(f"Answer {key} could count the options from 0 or from 1; give its letter")
    place = by_place(key, options, first=int(style.first != 0))
    if text and place and text != place:
        if style.holds_places == style.holds_text:
            raise RowError(
                f"Answer {key!r} could be that answer or the place of {options[min(place)]!r};"
                f" write 'option {min(text) + 1}' or 'option {min(place) + 1}'"
            )
        return place if style.holds_places else text
    is_mistyped = style.holds_text and key.isdigit() and any(map(str.isdigit, options))
    if not text and (not place or is_mistyped):
        raise RowError(f"Answer {key[:40]!r} is none of the options, nor one's number or letter")
    return text or place


def shuffled(options: Sequence[str], question: str) -> tuple[str, ...]:
    """The same order on every reading, in every process. "None of the above" stays last."""
    order = sorted(options)
    if set(map(tidy, order)) == {"true", "false"}:
        return tuple(sorted(order, key=tidy, reverse=True))
    Random(question).shuffle(order)
    return tuple(sorted(order, key=lambda option: bool(_ABOUT_THE_REST.match(option))))


def numbers_in_place(options: Sequence[str]) -> tuple[str, ...]:
    """With an option that is itself "2" or "second" offered second, so that 2 means one thing."""
    own: dict[int, str] = {}
    for option in options:
        if (said := answers.tokens(option)) and (place := answers.position(said, len(options))):
            own.setdefault(place, option)
    rest = (option for option in options if option not in own.values())
    return tuple(own.get(place) or next(rest) for place in range(1, len(options) + 1))


def _bare(text: str) -> str:
    return " ".join(text.casefold().split()).strip(".'\"")
