"""A draft is one row of a pack, whatever its layout: each cell under what it holds."""

from enum import StrEnum
from typing import NamedTuple

MOST_QUESTIONS = 5000
SPILLS = 'has more cells than the header; put "quotes" around text with a separator'


class Column(StrEnum):
    CATEGORY = "Category"
    QUESTION = "Question"
    ANSWER = "Answer"
    SPOKEN = "Spoken"
    WHY = "Why"
    EXPLANATION = "Explanation"
    TYPE = "Type"
    PICTURE = "Picture"
    OPTION = "Option"
    WRONG = "Wrong answer"
    WORD = "Word"  # Of a spelling list.


class RowError(Exception):
    """Its arguments are the causes of all of a row's faults."""


class Draft(NamedTuple):
    number: int
    cells: dict[Column, str]
    options: tuple[str, ...] = ()  # By place, with gaps kept. The Answer cell is their key.
    wrong: tuple[str, ...] = ()
    fault: str = ""

    def cell(self, column: Column) -> str:
        return self.cells.get(column, "")


class Sheet(NamedTuple):
    """The drafts on one sheet."""

    drafts: list[Draft]
    note: str = ""  # How it was read, where the sheet didn't say.
    key_heading: str = ""
    unread_columns: int = 0
