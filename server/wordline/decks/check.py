"""Everything that a machine can prove about card files."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path

from wordline.decks.answers import tokens
from wordline.decks.claims import false_claims
from wordline.decks.deck import PREFIXES, Fault, Written, read
from wordline.decks.entry import TYPES
from wordline.decks.question import (
    AnyWord,
    BestWord,
    Fixed,
    Form,
    Level,
    MostMembers,
    MostWords,
    Pick,
)
from wordline.decks.wording import wording_faults
from wordline.language.text import tidy

CARDS = 150
MOST_OF_A_TYPE = CARDS // 4
FEWEST_OF_A_LEVEL = CARDS // 5
MOST_WITH_AN_OPENING = 45


def check(paths: Sequence[Path]) -> list[Fault]:
    """All faults in the files. One named for a category must also be a full, varied set."""
    faults: list[Fault] = []
    everything: list[Written] = []
    for path in dict.fromkeys(paths):
        written, unplayable = read(path)
        faults += unplayable
        for _, entry, question in written:
            causes = (*wording_faults(question), *false_claims(entry, question))
            faults += (Fault(path, question.id, cause) for cause in causes)
        if written and path.stem in PREFIXES:
            faults += (Fault(path, "", cause) for cause in _imbalance(written))
        everything += written
    return [*faults, *_duplicates(everything), *_worn_openings(everything)]


def _imbalance(written: list[Written]) -> Iterator[str]:
    if len(written) != CARDS:
        yield f"has {len(written)} playable questions; it needs {CARDS}"
    types = Counter(each.entry.type for each in written)
    for name in TYPES[written[0].question.category]:
        if not 0 < types[name] <= MOST_OF_A_TYPE:
            yield f"has {types[name]} of type '{name}'; it needs 1 to {MOST_OF_A_TYPE}"
    levels = Counter(each.entry.level for each in written)
    for level in Level:
        if levels[level] < FEWEST_OF_A_LEVEL:
            yield f"has {levels[level]} {level} questions; it needs {FEWEST_OF_A_LEVEL} or more"


def _duplicates(written: list[Written]) -> Iterator[Fault]:
    first: dict[tuple[str, Hashable], Written] = {}
    for each in written:
        for mark in _marks(each):
            if (earlier := first.setdefault(mark, each)) is not each:
                cause = f"has the same {mark[0]} as {earlier.question.id}"
                yield Fault(each.file, each.question.id, cause)
                break


def _marks(written: Written) -> Iterator[tuple[str, Hashable]]:
    """What no two questions may share."""
    _, entry, question = written
    yield "id", question.id
    yield "text", tidy(question.text)
    yield "spoken form", tidy(question.spoken)
    if subject := entry.word or entry.count or entry.sum or entry.blend or entry.acronym:
        yield "subject", (question.category, subject.lower())
    match question.judge:
        case AnyWord(rule) | MostWords(rule):
            yield "rule", (question.category, rule)
        case BestWord(rule, _, measure, letter):
            yield "rule", (rule, measure, letter)
        case MostMembers(members):
            yield "members", frozenset(members)
        case Pick(options, _, stem):
            yield "options", (stem, frozenset(map(tidy, options)))
        case Fixed() if question.form not in (Form.NUMBER, Form.LETTER):
            yield "answer", (question.category, tidy(question.answer))


def _worn_openings(written: list[Written]) -> Iterator[Fault]:
    for form in ("text", "spoken"):
        uses: Counter[str] = Counter()
        for file, _, question in written:
            uses[opening := " ".join(tokens(getattr(question, form))[:3])] += 1
            if uses[opening] == MOST_WITH_AN_OPENING + 1:
                cause = (
                    f"over {MOST_WITH_AN_OPENING} questions open their `{form}` with '{opening}'"
                )
                yield Fault(file, question.id, cause)
