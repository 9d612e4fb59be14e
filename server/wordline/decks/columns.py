"""Finding a pack's drafts in a spreadsheet: each header, and the cells under each heading."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from statistics import mode

from wordline.decks import headless
from wordline.decks.choices import split_list
from wordline.decks.drafts import MOST_QUESTIONS, SPILLS, Column, Draft, Sheet
from wordline.decks.headings import Header, column_named, count_headings, is_list, read_header
from wordline.decks.sheets import Row, SheetError, read_sheets

_MOST_ROWS_ABOVE = 100
_ONCE = (Column.CATEGORY, Column.QUESTION, Column.ANSWER, Column.SPOKEN, Column.WHY)
_CONTENT = (*_ONCE, Column.OPTION, Column.WRONG)
# The second row of Quizizz's template, and a sum under the table.
_NO_QUESTION = re.compile(r"(?i)\s*(text of the question\b|totals?:?\s*$)")
_NO_HEADER = "has no header row; add one that names the columns, such as Question and Answer"


def read_drafts(path: Path) -> dict[str, Sheet]:
    """Each sheet, under the words that come before a row's number. Raises SheetError."""
    found = read_sheets(path, count_headings)
    sheets: dict[str, Sheet] = {}
    bare: dict[str, list[Row]] = {}
    for name, rows in found.items():
        place = f"sheet {name!r}, row" if len(found) > 1 else "row"
        rest = iter(rows)
        top = list(islice(rest, _MOST_ROWS_ABOVE))
        if header := _header(top):
            sheets[place] = _sheet(header, chain(top, rest))
        else:
            bare[place] = [*top, *islice(rest, MOST_QUESTIONS)]
    # Beside a sheet with a header, one without is usually a cover or notes.
    is_headed = bool(sheets)
    for place, own in bare.items():
        if sheet := None if is_headed else headless.read_sheet(own):
            sheets[place] = sheet
        elif len(found) > 1 and (strays := list(_strays(own))):
            sheets[place] = Sheet(strays[:1])
    size = sum(len(sheet.drafts) for sheet in sheets.values())
    if size > MOST_QUESTIONS:
        raise SheetError(f"has over {MOST_QUESTIONS:,} questions, which is the limit")
    if not size:
        raise SheetError("has no questions under its header" if is_headed else _NO_HEADER)
    return sheets


def _header(rows: list[Row]) -> Header | None:
    """The fullest, since a title may have a heading's words in it."""
    headers = [read_header(row) for row in rows if count_headings(row)]
    return max(headers, key=lambda header: (not header.missing, header.size), default=None)


def _strays(rows: Iterable[Row]) -> Iterator[Draft]:
    for row in rows:
        if len(row.filled) > 1 and any(cell.endswith("?") for cell in row.filled):
            yield Draft(row.number, {}, fault="has a question, but no header above it")


def _sheet(header: Header, rows: Iterable[Row]) -> Sheet:
    if cause := _header_fault(header):
        return Sheet([Draft(header.row.number, {}, fault=cause)])
    rest = iter(rows)
    above = list(iter(rest.__next__, header.row))
    kept = list(islice((row for row in rest if _is_question(header, row)), MOST_QUESTIONS + 1))
    # Some programs end every row with a separator.
    width = max(len(header.row.cells), mode([len(row.cells) for row in kept] or [0]))
    drafts = [*_strays(above), *(_draft(header, row, width) for row in kept)]
    key = header.row.cells[header.places[Column.ANSWER][0]]
    if any(cell.strip().lower() == "time in seconds" for cell in header.row.cells):
        key += " (number)"  # Quizizz says so in a row that its users often delete.
    return Sheet(drafts, key_heading=key, unread_columns=len(header.row.filled) - header.size)


def _header_fault(header: Header) -> str:
    if header.missing == [Column.ANSWER] and Column.OPTION in header.places:
        return (
            "the header has no Answer column; add one that says which option is right,"
            " or keep one column with | between answers"
        )
    if header.missing:
        return f"the header has no {header.missing[0]} column"
    if twice := [column for column in _ONCE if len(header.places.get(column, ())) > 1]:
        advice = ", with | between answers" * (twice[0] is Column.ANSWER)
        return f"two columns are headed {twice[0]}; keep one{advice}"
    return ""


def _under(header: Header, row: Row, column: Column) -> list[str]:
    return ["".join(row.cells[at : at + 1]) for at in header.places.get(column, ())]


def _is_question(header: Header, row: Row) -> bool:
    """Not a note beside the table, a template's advice or empty row, or the header again."""
    (question,) = _under(header, row, Column.QUESTION)
    if row.cells == header.row.cells or _NO_QUESTION.match(question):
        return False
    return bool(row.fault) or any(
        cell.strip() and column_named(cell) is not column
        for column in _CONTENT
        for cell in _under(header, row, column)
    )


def _draft(header: Header, row: Row, width: int) -> Draft:
    headings = header.row.cells
    cells = {column: _under(header, row, column)[0] for column in header.places}
    beyond = row.cells[len(headings) :]
    if "typing" in row.cells[max(map(max, header.places.values())) + 1 :]:
        cells[Column.TYPE], beyond = "typing", []  # Blooket's mark, in a column with no heading.
    lists = {column: _under(header, row, column) for column in (Column.OPTION, Column.WRONG)}
    spills = bool(beyond) and (len(row.cells) > width or any(map(str.strip, beyond)))
    for column, items in lists.items():
        if len(items) == 1 and is_list(headings[at := header.places[column][0]]):
            if at == len(headings) - 1 and spills:  # The list runs on, a cell for each item.
                lists[column], spills = [*items, *beyond], False
            else:
                lists[column] = split_list(items[0], like=cells[Column.ANSWER])
    options, wrong = tuple(lists[Column.OPTION]), tuple(lists[Column.WRONG])
    cells = {column: cell for column, cell in cells.items() if column not in lists}
    return Draft(row.number, cells, options, wrong, row.fault or SPILLS * spills)
