"""Where a table's questions come from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from wordline.decks.met import Met, bits
from wordline.decks.question import Category, Level, Question

_HARDNESS = {level: place for place, level in enumerate(Level)}


class QuestionSource(NamedTuple):
    """The built-in cards, and the table's pack, whose categories replace those on the cards."""

    cards: int
    question: Callable[[int, Category], Question]
    pack: Mapping[Category, Sequence[Question]] = {}
    met: tuple[Met, ...] = ()  # One for each phone at the table. Given only at the start.
    pack_name: str = ""

    def freshest(
        self, cards: Iterable[int], category: Category, heard: Met, level: Level | None = None
    ) -> int:
        """The first of `cards` whose question is newest to the table, and then nearest the level.

        `heard` is what this game has asked so far.
        """
        asked, known = bits(heard, category), [bits(each, category) for each in self.met]

        def staleness(card: int) -> tuple[int, int, int]:
            own = self.question(card, category).level
            off_level = abs(_HARDNESS[own] - _HARDNESS[level]) if level else 0
            return asked >> card & 1, sum(each >> card & 1 for each in known), off_level

        best = None
        for card in cards:
            if not any(stale := staleness(card)):
                return card
            if best is None or stale < best[0]:
                best = stale, card
        assert best
        return best[1]


def describe(question: Question, *, with_answer: bool) -> dict[str, str]:
    """An open question, as `wordline table` shows it."""
    shown = {"id": question.id, "category": question.category.value, "text": question.text}
    return shown | {"answer": question.answer} if with_answer else shown
