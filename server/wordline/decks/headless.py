"""Sheets with no header: a spelling list, flashcards, or options beside their key."""

import re
from collections.abc import Iterable, Sequence
from itertools import dropwhile, zip_longest
from statistics import median, mode

from wordline.decks import markup
from wordline.decks.choices import by_place, by_text
from wordline.decks.drafts import Column, Draft, Sheet
from wordline.decks.sheets import Row
from wordline.language.text import tidy

_LIST_TITLE = re.compile(r"(?i).*\b(spelling|words|list|week|vocabulary)\b.+|words?|spellings?")
_SIDE = re.compile(
    "(term|word|vocab|vocabulary|definition|meaning|translation|front|back|question|answer|clue"
    "|prompt|country|state|capital|english|spanish|french|german|latin|italian)s?"
)
_NUMBERING = re.compile(r"^(\d+[.)]|[-*\u2022])\s+")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(?:::[^{}]*)?\}\}")
_LONGEST_TERM = 3  # Words.
_MOST_COLUMNS = 20
_TOO_WIDE = 'has more cells than the other rows; put "quotes" around text with a separator'


def read_sheet(rows: list[Row]) -> Sheet | None:
    """None unless the cells themselves show what the columns are."""
    rows = _without_spare_columns([_without_cloze(row) for row in rows])
    rows = [row for row in rows if row.filled or row.fault]
    if not (widths := [len(row.filled) for row in rows if row.filled]):
        return None
    width = mode(reversed(widths))  # Titles come first, so a tie goes to the later rows.
    if width == 1:
        return _spelling_list(rows)
    rows = list(dropwhile(_is_title, rows))
    return _flashcards(rows) if width == 2 else _wider_sheet(rows)


def _is_title(row: Row) -> bool:
    return len(row.filled) == 1 and not row.filled[0].endswith("?")


def _without_cloze(row: Row) -> Row:
    """Anki's "{{c1::Paris}} is in France" holds its own answer."""
    if len(hidden := _CLOZE.findall("".join(row.cells[:1]))) > 1:
        return row._replace(fault="hides several answers; make a card for each")
    return row._replace(cells=[_CLOZE.sub("___", row.cells[0]), *hidden]) if hidden else row


def _without_spare_columns(rows: list[Row]) -> list[Row]:
    """Without empty columns, or one that only numbers the rows."""
    full = [row for row in rows if len(row.filled) > 1]
    used = sorted({at for row in full for at, cell in enumerate(row.cells) if cell.strip()})
    is_numbered = [row.filled[0].strip(".)") for row in full] == [
        str(n + 1) for n in range(len(full))
    ]
    # In "1, one" and "2, two", the numbers are the questions.
    if len(full) > 2 and is_numbered and full[0].filled[1].lower() not in ("one", "i", "uno"):
        used = used[1:]
    if not 0 < len(used) <= _MOST_COLUMNS:
        return rows
    return [row._replace(cells=["".join(row.cells[at : at + 1]) for at in used]) for row in rows]


def _most(facts: Iterable[object]) -> bool:
    truths = list(map(bool, facts))
    return 2 * sum(truths) > len(truths)


def _spelling_list(rows: list[Row]) -> Sheet | None:
    drafts = [
        Draft(
            row.number,
            {Column.WORD: _NUMBERING.sub("", ", ".join(row.filled))},
            fault=row.fault,
        )
        for row in rows
    ]

    def is_title(draft: Draft) -> bool:
        word = draft.cell(Column.WORD)
        return " " in word or bool(_LIST_TITLE.fullmatch(word))

    listed = list(dropwhile(is_title, drafts))
    if 2 * len(listed) < min(len(drafts), 6) or not _most(
        draft.cell(Column.WORD).isalpha() for draft in listed
    ):
        return None
    return Sheet(listed, "read as a spelling list from here on")


def _flashcards(rows: list[Row]) -> Sheet | None:
    if _names_the_sides(rows):
        rows = rows[1:]
    sides = [[*row.cells, "", ""][:2] for row in rows]
    if not sides:
        return None
    fronts, backs = ([markup.decoded(pair[side]) for pair in sides] for side in (0, 1))
    # Nobody can be expected to repeat a definition, so it is asked and its term is the answer.
    is_turned = not _asks(fronts) and (
        _asks(backs) or _length(fronts) <= _LONGEST_TERM <= _length(backs) > _length(fronts)
    )
    if is_turned:
        sides = [
            [term, _without_term(back, term)] for term, back in zip(fronts, backs, strict=True)
        ]
    columns = (Column.ANSWER, Column.QUESTION) if is_turned else (Column.QUESTION, Column.ANSWER)
    drafts = [
        Draft(
            row.number,
            dict(zip(columns, pair, strict=True)),
            fault=row.fault or _TOO_WIDE * any(map(str.strip, row.cells[2:])),
        )
        for row, pair in zip(rows, sides, strict=True)
    ]
    return Sheet(drafts, f"read as {columns[0]}, then {columns[1]}, from here on")


def _without_term(meaning: str, term: str) -> str:
    """A meaning may be an example sentence, which would give its term away."""
    if len(term) < 3 or term.lower() not in meaning.lower():
        return meaning
    return re.sub(rf"(?i)\b{re.escape(term)}\b", "___", meaning)


def _names_the_sides(rows: list[Row]) -> bool:
    first = rows[0].filled
    if all(_SIDE.fullmatch(tidy(cell[:40])) for cell in first):
        return True
    is_label = all(cell.isalpha() for cell in first)
    return is_label and _asks(["".join(row.cells[:1]) for row in rows[1:]])


def _asks(cells: Sequence[str]) -> bool:
    return _most("?" in cell or "___" in cell for cell in cells)


def _length(cells: Sequence[str]) -> float:
    return median(len(cell.split()) for cell in cells)


def _wider_sheet(rows: list[Row]) -> Sheet | None:
    """The questions are known by their question marks, and the cells after them by their fit."""
    columns = list(zip_longest(*(row.cells[:_MOST_COLUMNS] for row in rows), fillvalue=""))
    at = max(range(len(columns)), key=lambda at: sum("?" in cell for cell in columns[at]))
    is_open_trivia = any(set(column) <= {"multiple", "boolean"} for column in columns[:at])

    def sheet(layout: str, key: int, options: slice) -> Sheet:
        drafts = []
        for row in rows:
            rest = list(dropwhile(lambda cell: not cell.strip(), row.cells[:at:-1]))[::-1] or [""]
            cells = {Column.QUESTION: "".join(row.cells[at : at + 1]), Column.ANSWER: rest[key]}
            if at == 1 and row.cells and not row.cells[0].isdigit():
                cells[Column.CATEGORY] = row.cells[0]
            offered, wrong = ((), rest[1:]) if is_open_trivia else (rest[options], ())
            drafts.append(Draft(row.number, cells, tuple(offered), tuple(wrong), row.fault))
        return Sheet(drafts, f"read as Question, then {layout}, from here on")

    if is_open_trivia:
        return sheet("the right answer and the wrong ones", 0, slice(0))
    if at == len(columns) - 2:
        return sheet("Answer", 0, slice(0))
    guesses = (
        sheet("options and their key", -1, slice(-1)),
        sheet("a key and its options", 0, slice(1, None)),
    )
    return next((guess for guess in guesses if _most(map(_has_key, guess.drafts))), None)


def _has_key(draft: Draft) -> bool:
    key, options = draft.cell(Column.ANSWER), draft.options
    # Beside other numbers or letters, the supposed key may be one more option.
    is_unlike = all(len(option) > 1 and not option.isdigit() for option in options if option)
    return len(options) > 1 and bool(
        by_text(key, options) or (is_unlike and by_place(key, options))
    )
