"""A spreadsheet file as rows of text, however it was saved. The file's suffix is ignored."""

import csv
import io
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from statistics import mode
from typing import NamedTuple

import charset_normalizer
import msgspec

MOST_MEGABYTES = 5
WORKBOOK_SECONDS = 5

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# With ASCII listed, the library settles on valid UTF-8 at once. Otherwise it can misread a €.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_SNIFFED = 20_000
_ROWS_SNIFFED = 100
_MOST_LINES_IN_A_ROW = 200
_BARE_QUOTE = re.compile(r'(?m)(?:^|\t)"[^"\t\n]+" *[^"\t\n ]')
_ANKI_SETTINGS = re.compile(
    r"(?i)\A(#(separator|html|tags|columns|notetype|deck|guid|if matches)( column)?:.*\n)+"
)
_BAD_QUOTES = 'a cell that starts with " must end with one, and have any " inside it doubled'


class Row(NamedTuple):
    """Empty rows are left out."""

    number: int  # As a spreadsheet shows it.
    cells: list[str]
    fault: str = ""  # Why it couldn't be split into cells.

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]


class SheetError(ValueError):
    """Why a file can't be read any further."""


def read_sheets(path: Path, headings: Callable[[Row], int]) -> Mapping[str, Iterable[Row]]:
    """Each visible sheet by name. `headings` counts those in a header, and is 0 for other rows."""
    data = _bytes(path)
    if data.startswith(_WORKBOOK_MARKS):
        return _workbook(data)
    text = re.sub(r"\r\n?", "\n", _decode(data))
    text = re.sub(r'(?i)\A"?sep=."?\n', "", text)  # Excel hides this line, and doesn't number it.
    text = re.sub(r"(?m)^```\w*$", "", text)  # Pasted from a chat, with its code fence.
    settings = found[0] if (found := _ANKI_SETTINGS.match(text)) else ""
    text = "\n" * settings.count("\n") + text[len(settings) :]
    rows = _separated(text, _separator(text[:_SNIFFED], headings))
    return {"": _anki_fields(rows, settings) if settings else rows}


def _separator(text: str, headings: Callable[[Row], int]) -> str:
    """The one that makes the fullest header or, with no header, the most regular table."""
    tables = {mark: list(islice(_separated(text, mark), _ROWS_SNIFFED)) for mark in ",;\t|"}
    headed = {mark: max(map(headings, rows), default=0) for mark, rows in tables.items()}
    if any(headed.values()):
        return max(headed, key=lambda mark: headed[mark])

    def regular_rows(mark: str) -> int:
        widths = [len(row.cells) for row in tables[mark] if len(row.cells) > 1]
        return widths.count(mode(widths)) if widths else 0

    # Nobody types a tab inside a sentence, so it wins even where commas are more regular.
    return "\t" if 2 * regular_rows("\t") >= len(tables["\t"]) else max(";,|", key=regular_rows)


def _anki_fields(rows: Iterable[Row], settings: str) -> Iterator[Row]:
    """A note's first two fields. The settings say which columns hold its deck, tags and so on."""
    skipped = {int(n) for n in re.findall(r"column: *(\d{1,3})", settings)}
    for row in rows:
        fields = [cell for n, cell in enumerate(row.cells, start=1) if n not in skipped]
        yield row._replace(cells=fields[:2])


def _bytes(path: Path) -> bytes:
    limit = MOST_MEGABYTES * 2**20
    try:
        if path.is_dir():
            raise SheetError("is a folder, not a file")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise SheetError(f"can't be read: {error.strerror}") from None
    if len(data) > limit:
        raise SheetError(f"is over the limit of {MOST_MEGABYTES} MB")
    return data


def _workbook(data: bytes) -> dict[str, list[Row]]:
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook.py"))]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=WORKBOOK_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        raise SheetError(
            "is damaged or too big once unpacked; clear any far-off cells, or save it as CSV"
        ) from None
    sheets: dict[str, list[Row]] | str = msgspec.json.decode(
        done.stdout, type=dict[str, list[Row]] | str
    )
    if isinstance(sheets, str):
        raise SheetError(sheets)
    return sheets


def _decode(data: bytes) -> str:
    # A sheet is mostly separators, so the default threshold would reject some as noise. And a
    # question that mentions a charset doesn't declare one.
    match = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False
    ).best()
    if match is None:
        raise SheetError(
            "isn't text in UTF-8, UTF-16 or Windows-1252; save it as CSV UTF-8 or xlsx"
        )
    return str(match)


def _separated(text: str, separator: str) -> Iterator[Row]:
    # Google Sheets writes TSV with no quoting, so there a cell may just start with a quote.
    bare = separator == "\t" and _BARE_QUOTE.search(text)
    lines = io.StringIO(re.sub(f'" +(?=[{separator}\\n])', '"', text))
    dialect = csv.reader(
        (),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if bare else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    ).dialect
    for number, line in enumerate(lines, start=1):
        next_line = lines.tell()
        try:
            cells = next(csv.reader(chain([line], islice(lines, _MOST_LINES_IN_A_ROW)), dialect))
        except csv.Error:
            yield Row(number, [], _BAD_QUOTES)
            lines.seek(next_line)  # An open quote swallows the rows below it, which may be sound.
            continue
        if separator == ";":  # Semicolons go with decimal commas.
            cells = [re.sub(r"^(-?\d+),(\d\d?)$", r"\1.\2", cell) for cell in cells]
        elif separator == "\t":
            cells = [re.sub(r"^(-?\d+),0$", r"\1", cell) for cell in cells]
        if any(map(str.strip, cells)):
            yield Row(number, cells)
