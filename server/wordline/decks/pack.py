"""A question pack: the rows of a spreadsheet, as questions with a fixed set of answers."""

import difflib
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from wordline import words
from wordline.decks import cells
from wordline.decks.columns import COLUMNS, REQUIRED, Record, read_records
from wordline.decks.deck import DeckError, Fault
from wordline.decks.entry import Entry, split, to_question
from wordline.decks.judges import judge
from wordline.decks.question import Category, Level, Question
from wordline.decks.sheets import SheetError
from wordline.decks.wording import RESERVED
from wordline.language.text import tidy

Pack = dict[Category, tuple[Question, ...]]

# A question this long still fits two segments with its lead-in.
LONGEST = {"Category": 40, "Question": 180, "Answer": 300, "Spoken": 300, "Why": 160}

_CATEGORIES = {
    tidy(name).replace(" ", ""): category
    for category in Category
    for name in (category.value, category.name)
} | {"usversusthem": Category.VERSUS, "usvthem": Category.VERSUS, "thesaurus": Category.REX}


class _RowError(Exception):
    """Its arguments are the causes of all of a row's faults."""


def read_pack(path: Path) -> Pack:
    """The questions of each category that the pack has. Raises DeckError with every fault."""
    questions = pack_questions(path)
    grouped = {c: tuple(q for q in questions if q.category is c) for c in Category}
    return {category: own for category, own in grouped.items() if own}


def pack_questions(path: Path) -> list[Question]:
    """A pack's questions in the order of its rows. Raises DeckError with every fault."""
    try:
        records = read_records(path)
    except SheetError as error:
        raise DeckError([Fault(path, error.where, str(error))]) from None
    first: dict[str, tuple[str, Question]] = {}
    faults: list[Fault] = []
    for record in records:
        try:
            question = _question(record)
        except _RowError as error:
            faults += (Fault(path, record.where, cause) for cause in error.args)
            continue
        where, earlier = first.setdefault(question.id, (record.where, question))
        if earlier.judge != question.judge:
            cause = f"repeats the question in {where} with another answer; join them with |"
            faults.append(Fault(path, record.where, cause))
    if faults:
        raise DeckError(faults)
    return [question for _, question in first.values()]


def _question(record: Record) -> Question:
    row = _read_row(record)
    category, answers = Category(row["Category"]), split(row["Answer"])
    is_spelling = category is Category.PROOFER and re.search(r"(?i)\b(mis)?spel", row["Question"])
    entry = Entry(
        type="pack",
        level=Level.MEDIUM,
        text=row["Question"],
        answer=row["Answer"],
        why=row["Why"],
        spoken=row["Spoken"],
        spell=bool(is_spelling) and all(answer.isalpha() for answer in answers),
    )
    # From the wording alone, so that neither the file's form nor a new row changes it.
    wording = "\n".join((category, entry.text, entry.spoken)).lower()
    id = f"pack-{hashlib.sha256(wording.encode()).hexdigest()[:12]}"
    question = to_question(id, category, entry)
    if causes := list(_unplayable(question, answers)):
        raise _RowError(*causes)
    return question


def _read_row(record: Record) -> dict[str, str]:
    if record.spills:
        raise _RowError('has more cells than the header; put "quotes" around text with a separator')
    row, causes = {}, []
    for column in COLUMNS:
        try:
            row[column] = _read_cell(record, column)
        except cells.CellError as error:
            causes.append(f"{column} {error}")
    if causes:
        raise _RowError(*causes)
    return row


def _read_cell(record: Record, column: str) -> str:
    cell = record.cells[column]
    text = cells.plain(cell)
    if len(text) > LONGEST[column]:
        raise cells.CellError(f"has {len(text)} characters; the limit is {LONGEST[column]}")
    if column in REQUIRED and not split(text):
        raise cells.CellError("is empty")
    if words.contains_offensive(text):
        raise cells.CellError("has an offensive word")
    if column == "Answer":
        return "|".join(cells.answers(cell, record.cells["Question"]))
    return _category(text) if column == "Category" else text


def _category(text: str) -> Category:
    name = tidy(text).replace(" ", "")
    if name in _CATEGORIES:
        return _CATEGORIES[name]
    close = difflib.get_close_matches(name, _CATEGORIES, n=1, cutoff=0.7)
    advice = f"did you mean {_CATEGORIES[close[0]]}?" if close else f"use {', '.join(Category)}"
    raise cells.CellError(f"{text!r} is unknown; {advice}")


def _unplayable(question: Question, answers: tuple[str, ...]) -> Iterator[str]:
    if tidy(question.answer) in RESERVED:
        yield f"Answer {question.answer!r} is a command or a carrier keyword; ask for another word"
    for answer in answers:
        if not judge(question, answer).right:
            yield f"Answer {answer!r} can't be judged; write it in words or digits"
