"""A question pack: the rows of a teacher's spreadsheet, as questions."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from wordline.decks.columns import read_drafts
from wordline.decks.deck import Fault
from wordline.decks.drafts import RowError, Sheet
from wordline.decks.pack_rows import RowReader
from wordline.decks.question import Category, Pick, Question
from wordline.decks.sheets import SheetError

# Every sound row is under some category.
Pack = dict[Category, tuple[Question, ...]]


class PackRow(NamedTuple):
    number: int
    where: str  # "row 7", after its sheet's name if there are several.
    question: Question


class PackFile(NamedTuple):
    """All that came of reading one file."""

    rows: list[PackRow]
    faults: list[Fault]  # Of the rows that were left out, or of the whole file.
    notes: list[str]  # How a sheet without a header was taken.

    @property
    def questions(self) -> list[Question]:
        """In the order of their rows. A repeated row counts once."""
        return list({row.question.id: row.question for row in self.rows}.values())

    @property
    def pack(self) -> Pack:
        questions = self.questions
        grouped = {c: tuple(q for q in questions if q.category is c) for c in Category}
        return {category: own for category, own in grouped.items() if own}


def read_rows(path: Path) -> PackFile:
    try:
        sheets = read_drafts(path)
    except SheetError as error:
        return PackFile([], [Fault(path, "", str(error))], [])
    pack_file = PackFile([], [], [])
    first: dict[str, PackRow] = {}
    for place, sheet in sheets.items():
        if sheet.note:
            pack_file.notes.append(f"{path}: {place} {sheet.drafts[0].number}: {sheet.note}")
        for number, outcome in _outcomes(sheet):
            where = f"{place} {number}"
            if isinstance(outcome, RowError):
                pack_file.faults.extend(Fault(path, where, cause) for cause in outcome.args)
                continue
            earlier = first.setdefault(outcome.id, PackRow(number, where, outcome))
            if _key(earlier.question) == _key(outcome):
                pack_file.rows.append(PackRow(number, where, earlier.question))
            else:
                cause = f"repeats the question in {earlier.where} with another answer"
                advice = "; join them with |" * (not outcome.options)
                pack_file.faults.append(Fault(path, where, cause + advice))
    return pack_file


def _outcomes(sheet: Sheet) -> Iterator[tuple[int, Question | RowError]]:
    reader = RowReader(sheet)
    for draft in reader.drafts:
        try:
            yield draft.number, reader.question(draft)
        except RowError as error:
            yield draft.number, error


def _key(question: Question) -> object:
    return question.solution if isinstance(question.judge, Pick) else question.judge
