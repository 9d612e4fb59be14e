"""Rows of a pack, saved as different programs save them."""

import csv
import io
import zipfile
from itertools import groupby, starmap

import openpyxl
import xlwt

HEADER = ["Category", "Question", "Answer", "Spoken", "Why"]
ROWS = [
    HEADER,
    ["Word Nerd", 'Ann\'s "café", in English?', "coffee shop|diner", "", "It's French; say so."],
    ["Us vs. Them", "How many legs has a hen?", "2", "Count a hen's legs.", ""],
    ["Word Nerd", "Half of five?", "2.5", "", ""],
]


def text_of(rows, delimiter=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, **options).writerows(rows)
    return out.getvalue()


def workbook_of(rows, change=lambda sheet: None):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(out)
    return out.getvalue()


def ods_of(rows):
    """A number is a percentage, and like cells side by side are written once, as Calc does."""

    def cells(value, run):
        kind = "string" if isinstance(value, str) else f'percentage" office:value="{value}'
        return (
            f'<table:table-cell table:number-columns-repeated="{len([*run])}" '
            f'office:value-type="{kind}"><text:p>{value}</text:p></table:table-cell>'
        )

    def lines(row, run):
        inside = "".join(starmap(cells, groupby(row)))
        repeats = f'table:number-rows-repeated="{len([*run])}"'
        return f"<table:table-row {repeats}>{inside}</table:table-row>"

    body = f'<table:table table:name="Quiz">{"".join(starmap(lines, groupby(rows)))}</table:table>'
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f"<office:document {names}>{body}</office:document>")
    return out.getvalue()


def xls_of(rows):
    """A number is a percentage."""
    book, out = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Quiz")
    for y, row in enumerate(rows):
        for x, value in enumerate(row):
            shown = "General" if isinstance(value, str) else ("0%", "0.0%")[y % 2]
            sheet.write(y, x, value, xlwt.easyxf(num_format_str=shown))
    book.save(out)
    return out.getvalue()


def only(pack):
    ((question,),) = pack.values()
    return question


def one_row(question, answer, category="Word Nerd"):
    return [HEADER[:3], [category, question, answer]]


CLEAN = text_of(ROWS)
