"""A spreadsheet file as rows of text, however it was saved. The file's suffix is ignored."""

import csv
import io
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

import charset_normalizer
import msgspec

MOST_MEGABYTES = 5
WORKBOOK_SECONDS = 5

# A row's number as a spreadsheet shows it, and its cells. Empty rows are left out.
Row = tuple[int, list[str]]

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# With ASCII listed, the library settles on valid UTF-8 at once. Otherwise it can misread a €.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_SNIFFED = 20_000
_BARE_QUOTE = re.compile(r'(?m)(?:^|\t)"[^"\t\n]+" *[^"\t\n ]')


class SheetError(ValueError):
    """Why a file can't be read any further."""

    def __init__(self, cause: str, where: str = "") -> None:
        super().__init__(cause)
        self.where = where


def read_sheets(path: Path, is_heading: Callable[[str], object]) -> Mapping[str, Iterable[Row]]:
    """Each visible sheet by name. A text file is split at whatever separates its headings."""
    data = _bytes(path)
    if data.startswith(_WORKBOOK_MARKS):
        return _workbook(data)
    text = re.sub(r"\r\n?", "\n", _decode(data))
    text = re.sub(r'(?i)\A"?sep=."?\n', "", text)  # Excel hides this line, and doesn't number it.
    text = re.sub(r"(?m)^```\w*$", "", text)  # Pasted from a chat, with its code fence.
    top = text[:_SNIFFED].split("\n")

    def headings(separator: str) -> int:
        return max(sum(bool(is_heading(cell)) for cell in line.split(separator)) for line in top)

    return {"": _separated(text, max(",;\t", key=headings))}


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
    reader = csv.reader(
        io.StringIO(re.sub(f'" +(?=[{separator}\\n])', '"', text)),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if bare else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if separator == ";":  # Semicolons go with decimal commas.
                cells = [re.sub(r"^(-?\d+),(\d\d?)$", r"\1.\2", cell) for cell in cells]
            elif separator == "\t":
                cells = [re.sub(r"^(-?\d+),0$", r"\1", cell) for cell in cells]
            if any(map(str.strip, cells)):
                yield number, cells
    except csv.Error:
        cause = 'a cell that starts with " must end with one, and have any " inside it doubled'
        raise SheetError(cause, f"row {number + 1}") from None
