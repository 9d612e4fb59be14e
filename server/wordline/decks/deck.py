"""Reading card files into a deck."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from wordline import resources
from wordline.decks.entry import Entry, EntryError, parse_entry, to_question
from wordline.decks.judges import judge
from wordline.decks.met import Met
from wordline.decks.question import Category, Question

# A category's file is named after it, and so are its ids: rex.toml holds rex-017.
PREFIXES = {category.name.lower(): category for category in Category}


class Fault(NamedTuple):
    file: Path
    where: str  # A question's id, or empty for the whole file.
    cause: str

    def __str__(self) -> str:
        return ": ".join(filter(None, (str(self.file), self.where, self.cause)))


class DeckError(Exception):
    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = faults


class Written(NamedTuple):
    """A question, with where and how it was written."""

    file: Path
    entry: Entry
    question: Question


@dataclass(frozen=True)
class Deck:
    """Card N holds question N of every category."""

    questions: Mapping[Category, Sequence[Question]]
    withdrawn: frozenset[str] = frozenset()  # By id. They keep their places, and are passed over.

    @property
    def cards(self) -> int:
        return min(map(len, self.questions.values()))

    def question(self, card: int, category: Category) -> Question:
        return self.questions[category][card]

    @cached_property
    def withdrawn_cards(self) -> Met:
        return {
            category: f"{bits:x}"
            for category, group in self.questions.items()
            if (bits := sum(1 << n for n, each in enumerate(group) if each.id in self.withdrawn))
        }


@cache
def built_in() -> Deck:
    return load(resources.QUESTIONS)


def card_files(folder: Path) -> list[Path]:
    return [folder / f"{prefix}.toml" for prefix in PREFIXES]


def load(folder: Path) -> Deck:
    """The deck in a folder of five card files. Raises DeckError if any can't be played."""
    files = {path: read(path) for path in card_files(folder)}
    if faults := [fault for _, faults in files.values() for fault in faults]:
        raise DeckError(faults)
    return Deck(
        {
            PREFIXES[path.stem]: tuple(each.question for each in written)
            for path, (written, _) in files.items()
        }
    )


def read(path: Path) -> tuple[list[Written], list[Fault]]:
    """The playable questions of one card file, and what is wrong with the others."""
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        return [], [Fault(path, "", f"can't be read: {error.strerror}")]
    except UnicodeDecodeError:
        return [], [Fault(path, "", "must be saved as UTF-8")]
    except tomllib.TOMLDecodeError as error:
        return [], [Fault(path, _id_above(path, error), f"not valid TOML: {error}")]
    written, faults = [], []
    for id, table in tables.items():
        try:
            written.append(_read_question(path, id, table))
        except EntryError as error:
            faults.append(Fault(path, id, str(error)))
    return written, faults if tables else [Fault(path, "", "holds no questions")]


def _read_question(path: Path, id: str, table: object) -> Written:
    prefixes = [path.stem] if path.stem in PREFIXES else PREFIXES
    if not (parts := re.fullmatch(f"({'|'.join(prefixes)})-[0-9]{{3}}", id)):
        raise EntryError(f"an id here looks like [{next(iter(prefixes))}-017]")
    category = PREFIXES[parts[1]]
    entry = parse_entry(table, category)
    question = to_question(id, category, entry)
    if not (verdict := judge(question, question.answer)).right:
        raise EntryError(f"its own judge refuses the answer ({verdict.flaw or 'wrong'})")
    return Written(path, entry, question)


def _id_above(path: Path, error: tomllib.TOMLDecodeError) -> str:
    """The question in which a syntax error lies."""
    line = re.search(r"at line (\d+)", str(error))
    above = path.read_text(encoding="utf-8-sig").split("\n")[: int(line[1]) if line else None]
    ids = [found[1] for text in above if (found := re.match(r"\[(.+)\]", text))]
    return ids[-1] if ids else ""
