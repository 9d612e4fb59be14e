"""What the headings of a quiz sheet mean, in this project's layout and in other programs'."""

import re
from functools import lru_cache
from typing import NamedTuple

from wordline.decks.drafts import Column
from wordline.decks.sheets import Row
from wordline.language.text import tidy

_MOST_COLUMNS = 200
_LONGEST_HEADING = 80

_PLACE = r"(?P<place>\d|[a-h])"
_OPTION = "(answer|option|choice|ans|opt|alternative|answeroption|answerchoice|possibleanswer)"
_NAMES = {
    Column.CATEGORY: "category|categories",
    Column.QUESTION: "questions?(text)?",
    Column.ANSWER: r"(correct|right)answers?\d*|answers?",
    Column.SPOKEN: "spoken(form|text|question)?",
    Column.WHY: "why",
    Column.EXPLANATION: "(answer)?explanation|feedback|rationale",
    Column.TYPE: "(question)?type",
    Column.PICTURE: "(question)?(image|picture)(link|url)?",
    Column.OPTION: f"{_OPTION}?{_PLACE}(text)?|(answer|multiple)?(options|choices)",
    Column.WRONG: r"((incorrect|wrong|false|fake)(answer|ans|option|choice)?|distract[eo]r|decoy)"
    r"s?(\d|[a-h])?",
}
# These count only in a header that lacks the column's usual name.
_OTHER_NAMES = {
    Column.CATEGORY: "catagory|categoryname|topic|subject|theme|round|unit",
    Column.QUESTION: "q|ques|prompt|clue|problem|statement|stem|mcq|riddle|quiz|text"
    "|(quiz|trivia|the)questions?|question(title|name|prompt|stem|body|content)|pregunta",
    Column.ANSWER: "a|ans|key|solution|correction|response|respuesta|trueorfalse|truefalse"
    "|(correct|right|answer)(answer|ans|option|opt|choice|response)?"
    "(key|text|index|idx|number|no|letter)?",
}


class Header(NamedTuple):
    """Where each column is, counting cells from 0."""

    row: Row
    places: dict[Column, list[int]]

    @property
    def missing(self) -> list[Column]:
        return [column for column in (Column.QUESTION, Column.ANSWER) if column not in self.places]

    @property
    def size(self) -> int:
        return sum(map(len, self.places.values()))


def read_header(row: Row) -> Header:
    """What a row's cells would mean as headings."""
    cells = row.cells[:_MOST_COLUMNS]
    places: dict[Column, list[int]] = {}
    for at, cell in enumerate(cells):
        if column := column_named(cell):
            places.setdefault(column, []).append(at)
    options = places.pop(Column.OPTION, [])
    if len(options) > 1 or any(not _place(cells[at]) for at in options):
        places[Column.OPTION] = sorted(options, key=lambda at: _place(cells[at]))
    elif options and _name(cells[options[0]]).startswith("answer"):
        places.setdefault(Column.ANSWER, options)
    taken = {at for own in places.values() for at in own}
    for column, form in _OTHER_NAMES.items():
        named = (at for at, cell in enumerate(cells) if re.fullmatch(form, _name(cell)))
        if column not in places and (found := [at for at in named if at not in taken]):
            places[column] = found[:1]
    return Header(row, places)


def count_headings(row: Row) -> int:
    """0 unless the row is a header, or clearly a try at one."""
    header = read_header(row)
    named = {column_named(cell) for cell in row.cells[:_MOST_COLUMNS]}
    is_try = Column.QUESTION in named or {Column.ANSWER, Column.CATEGORY} <= named
    return header.size if header.size > 1 and (is_try or not header.missing) else 0


def column_named(heading: str) -> Column | None:
    name = _name(heading)
    return next((column for column, form in _NAMES.items() if re.fullmatch(form, name)), None)


def is_list(heading: str) -> bool:
    """Whether each cell under it may hold several items, as under "Incorrect answers"."""
    return _name(heading).endswith("s")


def _place(heading: str) -> str:
    found = re.fullmatch(_NAMES[Column.OPTION], _name(heading))
    return (found and found["place"]) or ""


def _name(heading: str) -> str:
    return _without_note(heading.strip()[:_LONGEST_HEADING])


@lru_cache(maxsize=1024)
def _without_note(heading: str) -> str:
    """ "Answer 1 - max 75 characters" is "answer1", and "Question #" is no question."""
    name = re.split(r"[(\[]|\s[-\u2013\u2014]\s+(?=\S{2})", heading)[0]
    return tidy(re.sub(r"#\s*$", " number", name)).replace(" ", "")
