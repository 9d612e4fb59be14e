"""Where a table's questions come from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from wordline.decks.met import Met, bits, merged
from wordline.decks.question import Category, Level, Question

_HARDNESS = {level: place for place, level in enumerate(Level)}


class QuestionSource(NamedTuple):
    """The built-in cards, and the table's pack, whose categories replace those on the cards."""

    cards: int
    question: Callable[[int, Category], Question]
    pack: Mapping[Category, Sequence[Question]] = {}
    met: tuple[Met, ...] = ()  # One for each phone at the table. Given only at the start.
    pack_name: str = ""
    withdrawn: Mapping[Category, str] = {}  # In the form of a `Met`.

    def freshest(
        self, cards: Iterable[int], category: Category, heard: Met, level: Level | None = None
    ) -> int:
        """The first of `cards` whose question is newest to the table, and then nearest the level.

        `heard` is what this game has asked so far.
        """
        asked, known = bits(heard, category), [bits(each, category) for each in self.met]
        gone = bits(self.withdrawn, category)

        def staleness(card: int) -> tuple[int, ...]:
            own = self.question(card, category).level
            off_level = abs(_HARDNESS[own] - _HARDNESS[level]) if level else 0
            met_by = sum(each >> card & 1 for each in known)
            return gone >> card & 1, asked >> card & 1, met_by, off_level

        best = None
        for card in cards:
            if not any(stale := staleness(card)):
                return card
            if best is None or stale < best[0]:
                best = stale, card
        assert best
        return best[1]

    def after_hearing(self, heard: Met, category: Category, card: int) -> Met:
        """`heard` with one more. Withdrawn cards count too, so that a category can be used up."""
        latest = 1 << card | bits(self.withdrawn, category)
        return merged(heard, {category: f"{latest:x}"}, self.cards)


def describe(question: Question, *, with_answer: bool) -> dict[str, str]:
    """An open question, as `wordline table` shows it."""
    shown = {"id": question.id, "category": question.category.value, "text": question.text}
    return shown | {"answer": question.answer} if with_answer else shown
