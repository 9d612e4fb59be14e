"""Where a table's questions come from."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from wordline.decks.question import Category, Question


class QuestionSource(NamedTuple):
    """The built-in cards, and the table's pack, whose categories replace those on the cards."""

    cards: int
    question: Callable[[int, Category], Question]
    pack: Mapping[Category, Sequence[Question]] = {}
    met: frozenset[int] = frozenset()  # The cards that the players know. Given only at the start.


def describe(question: Question, *, with_answer: bool) -> dict[str, str]:
    """An open question, as `wordline table` shows it."""
    shown = {"id": question.id, "category": question.category.value, "text": question.text}
    return shown | {"answer": question.answer} if with_answer else shown
