"""A quiz as it is stored, its moves, and what can happen in it."""

from collections.abc import Mapping

from msgspec import Struct

from wordline.decks.judges import Verdict
from wordline.decks.met import Met
from wordline.decks.question import Level, Question
from wordline.engine.game import Event, Leave, Pass, Skip, TimeUp
from wordline.engine.marks import Marks, QuestionClosed

MAX_SEATS = 30
USUAL_LENGTH = 10
MAX_LENGTH = 50


class Options(Struct, frozen=True, omit_defaults=True):
    length: int = USUAL_LENGTH
    level: Level | None = None  # Of the cards. A pack is played as it is.


class Result(Struct, frozen=True, array_like=True):
    """A lone player's score. It is compared only with others of the same pack and length."""

    pack: str
    length: int
    score: int


class Record(Struct, frozen=True, omit_defaults=True):
    played: int = 0
    won: int = 0  # Against other people.
    bests: tuple[Result, ...] = ()  # The most recently played last.

    def best(self, pack: str, length: int) -> int | None:
        return next((b.score for b in self.bests if (b.pack, b.length) == (pack, length)), None)


class Entry(Struct, frozen=True, omit_defaults=True):
    """What a seat handed in. An empty answer is a pass."""

    answer: str = ""
    spoken: bool = False
    skipped: bool = False  # The seat was away, and is asked after all if it comes back in time.


class Quiz(Struct, frozen=True, omit_defaults=True, tag="quiz"):
    seed: int
    options: Options
    scores: tuple[int, ...]
    length: int = 0  # MORE adds to it.
    number: int = 0  # Of the open question, or the last.
    asked: int = 0
    question: Question | None = None  # None once the quiz is over.
    answering: tuple[int, ...] = ()  # One seat on each phone.
    entries: dict[int, Entry] = {}  # Sealed.
    last: Question | None = None
    pack: str = ""
    read: tuple[str, ...] = ()  # The ids of the pack's questions so far.
    met: tuple[Met, ...] = ()  # The cards that each phone had met before this quiz.
    heard: Met = {}  # Those asked in it.
    cards: int = 0
    results: tuple[Result, ...] = ()  # A lone player's, each time that the quiz has ended.
    gone: tuple[int, ...] = ()

    @property
    def seated(self) -> list[int]:
        return [seat for seat in range(len(self.scores)) if seat not in self.gone]

    @property
    def awaited(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.answering if seat not in self.entries)

    @property
    def solo(self) -> bool:
        return len(self.scores) == 1

    @property
    def over(self) -> bool:
        return self.question is None

    @property
    def ranked(self) -> list[int]:
        return sorted(self.seated, key=lambda seat: -self.scores[seat])

    def place(self, seat: int) -> int:
        """Level scores share a place."""
        return 1 + sum(self.scores[other] > self.scores[seat] for other in self.seated)

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.seated if self.place(seat) == 1) if self.over else ()


class Answer(Struct, frozen=True):
    answer: str
    spoken: bool = False


class More(Struct, frozen=True):
    """Play on past the end, keeping the scores."""


QuizMove = Answer | More | Pass | TimeUp | Skip | Leave


class Sealed(Event, frozen=True):
    seat: int
    answer: str
    replaces: str


class TimedOut(Event, frozen=True):
    seat: int


class Marked(QuestionClosed, frozen=True):
    question: Question
    verdicts: Mapping[int, Verdict]  # Of the seats that gave an answer.
    answering: int  # How many were there to be asked.

    @property
    def marks(self) -> Marks:
        return Marks(self.question, self.verdicts)


class Extended(Event, frozen=True):
    questions: int
