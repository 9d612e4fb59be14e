"""A script that turns a workbook on standard input into JSON: each sheet's numbered rows.

It has a process to itself because a workbook of a few kilobytes can ask for gigabytes (one
value in the far corner is enough), and only a process can be given limits on memory and time.
"""

import contextlib
import datetime as dt
import io
import json
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from itertools import product
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import xlrd
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MOST_MEMORY = 512 * 2**20
MOST_OUTPUT = 20 * 2**20

_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"

Cells = list[tuple[int, int]]  # Each one's row and column, from 0.


def as_text(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"  # A spreadsheet's own precision, so 0.1 + 0.2 is 0.3.
        case dt.date():
            return f"{value:%Y-%m-%d %H:%M:%S}"
        case dt.time():
            return as_text(dt.datetime.combine(dt.date.min, value) - dt.datetime.min)
        case dt.timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}" + f":{seconds:02}" * bool(seconds)
        case _:
            return str(value)


def percent_cells(data: bytes) -> dict[str, Cells]:
    """Where each sheet shows 0.5 as 50%. Calamine doesn't read number formats."""
    if not data.startswith(b"PK"):
        return xls_percents(data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            return ods_percents(archive.read("content.xml"))
        with contextlib.suppress(KeyError):  # It has no styles.
            return xlsx_percents(archive)
    return {}


def is_percent(number_format: str) -> bool:
    """A quoted or escaped % is only a label, and multiplies nothing."""
    return "%" in re.sub(r'"[^"]*"|\\.', "", number_format)


def xls_percents(data: bytes) -> dict[str, Cells]:
    book = xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,
        logfile=sys.stderr,
    )
    formats = {key for key, each in book.format_map.items() if is_percent(each.format_str or "")}
    styles = {each.xf_index for each in book.xf_list if each.format_key in formats}
    return {
        sheet.name: [
            (y, x)
            for y, row in enumerate(sheet.get_rows())
            for x, cell in enumerate(row)
            if cell.xf_index in styles
        ]
        for sheet in book.sheets()
    }


def ods_percents(content: bytes) -> dict[str, Cells]:
    def runs(found: Iterable[Element], way: str) -> Iterator[tuple[range, Element]]:
        """One element stands for a run of like rows or columns."""
        place = 0
        for each in found:
            length = int(each.get(f"{_ODS_TABLE}number-{way}-repeated", 1))
            yield range(place, place + length), each
            place += length

    if b"percentage" not in content:
        return {}
    return {
        sheet.get(f"{_ODS_TABLE}name", ""): [
            place
            for ys, row in runs(sheet.iter(f"{_ODS_TABLE}table-row"), "rows")
            for xs, cell in runs(row, "columns")
            if cell.get(f"{_ODS_OFFICE}value-type") == "percentage"
            for place in product(ys, xs)
        ]
        for sheet in ElementTree.fromstring(content).iterfind(f".//{_ODS_TABLE}table")
    }


def xlsx_percents(archive: zipfile.ZipFile) -> dict[str, Cells]:
    def find(part: str, path: str) -> list[Element]:
        return ElementTree.fromstring(archive.read(part)).findall(path)

    formats = {"9", "10"} | {  # The built-in 0% and 0.00%.
        each.attrib["numFmtId"]
        for each in find("xl/styles.xml", "{*}numFmts/*")
        if is_percent(each.attrib["formatCode"])
    }
    every_style = enumerate(find("xl/styles.xml", "{*}cellXfs/*"))
    if not (styles := {str(n) for n, each in every_style if each.get("numFmtId") in formats}):
        return {}
    parts = {
        link.attrib["Id"]: "xl/" + link.attrib["Target"].removeprefix("/xl/")
        for link in find("xl/_rels/workbook.xml.rels", "*")
    }
    return {
        sheet.attrib["name"]: [
            position(cell.attrib["r"])
            for cell in find(parts[link], "{*}sheetData/*/{*}c")
            if cell.get("s") in styles
        ]
        for sheet in find("xl/workbook.xml", "{*}sheets/*")
        for key, link in sheet.items()
        if key.endswith("}id")
    }


def position(reference: str) -> tuple[int, int]:
    """The row and column of a cell such as B7, from 0."""
    letters = reference.rstrip("0123456789")
    column = sum((ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(letters)))
    return int(reference[len(letters) :]) - 1, column - 1


def rows(sheet: CalamineSheet, percents: Cells) -> list[tuple[int, list[str]]]:
    grid = sheet.to_python(skip_empty_area=False)
    for y, x in percents:
        if y < len(grid) and x < len(grid[y]) and isinstance(share := grid[y][x], int | float):
            grid[y][x] = f"{share * 100:.13g}%"
    # A category merged down several rows belongs to each of them.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in grid[top + 1 : bottom + 1]:
            row[left : left + 1] = grid[top][left : left + 1]
    return [
        (number, [as_text(value) for value in row])
        for number, row in enumerate(grid, start=1)
        if row.count("") < len(row)
    ]


def sheets(data: bytes) -> dict[str, list[tuple[int, list[str]]]] | str:
    """The visible sheets by name, or why the workbook won't open."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        return "is protected by a password; save a copy without one"
    except CalamineError:
        return "is damaged, or isn't a spreadsheet; save it again as xlsx or CSV"
    percents = percent_cells(data)
    return {
        sheet.name: rows(book.get_sheet_by_name(sheet.name), percents.get(sheet.name, []))
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    }


def main() -> None:
    """A sheet that is too big or damaged ends the process with a failing status."""
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):  # Then the caller's timeout must do.
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    output = json.dumps(sheets(sys.stdin.buffer.read()))
    if len(output) > MOST_OUTPUT:
        sys.exit(1)
    sys.stdout.write(output)


if __name__ == "__main__":
    main()
