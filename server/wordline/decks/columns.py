"""Finding a pack's table in a spreadsheet: its header, and the cells under each heading."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from wordline.decks.question import Category
from wordline.decks.sheets import Row, SheetError, read_sheets
from wordline.language.text import tidy

MOST_QUESTIONS = 5000
REQUIRED = ("Category", "Question", "Answer")
COLUMNS = (*REQUIRED, "Spoken", "Why")

_HEADINGS = {
    "Category": "category|categories",
    "Question": "questions?(text)?",
    "Answer": r"(correct|right)?answers?\d*",
    "Spoken": "spoken(form|text|question)?",
    "Why": "why",
}
_MOST_ROWS_ABOVE = 100
_MOST_COLUMNS = 200
_LONGEST_HEADING = 80


class Record(NamedTuple):
    where: str
    cells: dict[str, str]  # One for each of COLUMNS.
    spills: bool  # It has more cells than the header, so they may be under the wrong headings.


def read_records(path: Path) -> list[Record]:
    """The rows under the header, from every sheet that has one. Raises SheetError."""
    sheets = read_sheets(path, _column)
    records: list[Record] = []
    found = False
    for name, rows in sheets.items():
        place = f"sheet {name!r}, row" if len(sheets) > 1 else "row"
        rest = iter(rows)
        if header := _header(rest, place):
            found = True
            records += _records(header, rest, place)
        elif len(sheets) > 1 and (stray := next(filter(_is_a_question, rows), None)):
            raise SheetError("has a question, but no header above it", f"{place} {stray[0]}")
        if len(records) > MOST_QUESTIONS:
            raise SheetError(f"has over {MOST_QUESTIONS:,} questions, which is the limit")
    if not found:
        raise SheetError("has no header row with the columns Category, Question and Answer")
    if not records:
        raise SheetError("has no questions under its header")
    return records


def _is_a_question(row: Row) -> bool:
    """Whether it has a category and two cells more, and asks something."""
    cells = [cell.strip() for cell in row[1] if cell.strip()]
    has_category = any(tidy(cell[:_LONGEST_HEADING]) in map(tidy, Category) for cell in cells)
    return len(cells) >= len(REQUIRED) and has_category and any("?" in cell for cell in cells)


def _column(heading: str) -> str:
    """The column that a heading such as " ANSWERS (use |)" names, or nothing."""
    name = tidy(heading.partition("(")[0][:_LONGEST_HEADING]).replace(" ", "")
    return next((column for column, form in _HEADINGS.items() if re.fullmatch(form, name)), "")


def _header(rows: Iterator[Row], place: str) -> list[str] | None:
    """Read up to the header, and give the column of each of its cells. None if there is none."""
    near_miss = None
    for number, cells in islice(rows, _MOST_ROWS_ABOVE):
        header = [*map(_column, cells[:_MOST_COLUMNS]), *[""] * (len(cells) - _MOST_COLUMNS)]
        where = f"{place} {number}"
        missing = [column for column in REQUIRED if column not in header]
        if len(missing) == 1:
            near_miss = near_miss or SheetError(f"the header has no {missing[0]} column", where)
        if missing:
            continue
        if twice := [column for column in COLUMNS if header.count(column) > 1]:
            advice = ", with | between answers" * (twice[0] == "Answer")
            raise SheetError(f"two columns are headed {twice[0]}; keep one{advice}", where)
        return header
    if near_miss:
        raise near_miss
    return None


def _records(header: list[str], rows: Iterable[Row], place: str) -> Iterator[Record]:
    def is_question(cells: list[str]) -> bool:
        named = [(column, cell) for column, cell in zip(header, cells, strict=False) if column]
        # Neither a note beside the table nor the header again.
        return any(cell.strip() and _column(cell) != column for column, cell in named)

    kept = list(islice((row for row in rows if is_question(row[1])), MOST_QUESTIONS + 1))
    # Some programs end every row with a separator.
    width = max(len(header), mode([len(cells) for _, cells in kept] or [0]))
    for number, cells in kept:
        under = dict(zip(header, cells, strict=False))
        spills = len(cells) > width or any(map(str.strip, cells[len(header) :]))
        yield Record(f"{place} {number}", {c: under.get(c, "") for c in COLUMNS}, spills)
