"""How a game that asks questions lets shared code see which are answered well."""

from collections.abc import Mapping
from typing import NamedTuple

from wordline.decks.judges import Verdict
from wordline.decks.question import Question
from wordline.engine.game import Event


class Marks(NamedTuple):
    question: Question
    verdicts: Mapping[int, Verdict]  # Of the seats that gave an answer.


class QuestionClosed(Event, frozen=True):
    """The base of a game's own event for a question that has been marked."""

    @property
    def marks(self) -> Marks:
        raise NotImplementedError
