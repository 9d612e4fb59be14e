"""What can happen in Wordie Wars."""

from wordline.decks.judges import Verdict
from wordline.decks.question import Category, Question
from wordline.engine.game import Event
from wordline.engine.marks import Marks, QuestionClosed


class Rolled(Event, frozen=True):
    team: tuple[int, ...]
    category: Category | None
    partner_die: int


class Chosen(Event, frozen=True):
    team: tuple[int, ...]
    category: Category
    by_die: bool


class Suggested(Event, frozen=True):
    team: tuple[int, ...]
    answer: str  # Empty when the partner has no idea.


class Sealed(Event, frozen=True):
    """An entry was taken. Only its own seat may be told what it is."""

    seat: int
    answer: str
    replaces: str = ""
    repeats: tuple[str, ...] = ()  # Left out, as somebody on the same phone had said them.


class Answered(QuestionClosed, frozen=True):
    team: tuple[int, ...]
    question: Question
    verdict: Verdict | None  # None when there was no answer.
    timed_out: bool
    disputable: bool
    suggested: bool = False  # The answer was the partner's.

    @property
    def marks(self) -> Marks:
        return Marks(self.question, {self.team[0]: self.verdict} if self.verdict else {})


class TimedOut(Event, frozen=True):
    seat: int


class Contested(QuestionClosed, frozen=True):
    team: tuple[int, ...]
    question: Question
    verdicts: dict[int, Verdict]  # By seat. The roller's is the team's.
    winners: tuple[int, ...]

    @property
    def marks(self) -> Marks:
        return Marks(self.question, self.verdicts)


class Drew(Event, frozen=True):
    draws: dict[int, str]


class Disputed(Event, frozen=True):
    """The opponents should hear that they may allow a refused answer."""

    team: tuple[int, ...]
    answer: str
    question: Question
    objected: bool  # Or else it was near.


class AnswerAllowed(Event, frozen=True):
    seat: int
    answer: str


class Hinted(Event, frozen=True):
    seat: int


class WentOut(Event, frozen=True):
    seat: int
    word: str


class Challenged(Event, frozen=True):
    seat: int
    word: str
    found: bool


class WordAllowed(Event, frozen=True):
    seat: int
    word: str


class Eliminated(Event, frozen=True):
    seat: int
    word: str


class Ended(Event, frozen=True):
    seat: int  # Who went out first.
    word: str
    scoops: dict[int, str]
