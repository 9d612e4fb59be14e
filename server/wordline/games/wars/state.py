"""A Wordie Wars game as it is stored, and the moves that can be made in it."""

from collections.abc import Iterable
from enum import StrEnum
from random import Random

from msgspec import Struct

from wordline.decks.met import Met
from wordline.decks.question import Category, Level, Question
from wordline.engine.game import HalfTime, Leave, Pass, Skip, TimeUp, chance

MIN_SEATS = 3
MAX_SEATS = 8


class Kind(StrEnum):
    """What the game can be waiting for."""

    CHOOSE = "choose"
    ANSWER = "answer"
    CONTEST = "contest"
    SCOOP = "scoop"
    CHALLENGE = "challenge"


class Options(Struct, frozen=True, omit_defaults=True):
    level: Level | None = None  # Of the cards, and of the bots that fill the table.


class Record(Struct, frozen=True, omit_defaults=True):
    played: int = 0
    won: int = 0


class Entry(Struct, frozen=True, array_like=True):
    """What a seat handed in. An empty answer is a pass."""

    seat: int
    answer: str = ""
    spoken: bool = False


class Choosing(Struct, frozen=True, tag="choosing"):
    """The die shows You Choose."""


class Answering(Struct, frozen=True, tag="answering"):
    question: Question
    suggestion: Entry | None = None
    entries: tuple[Entry, ...] = ()  # Sealed.
    consulted: bool = False  # A bot partner has been asked what it thinks.
    replaced: tuple[Entry, ...] = ()  # Earlier suggestions, which may be all the roller has heard.

    @property
    def suggestions(self) -> list[Entry]:
        """The latest first."""
        return [each for each in (self.suggestion, *self.replaced) if each and each.answer]

    def entry(self, seat: int) -> Entry | None:
        return next((entry for entry in self.entries if entry.seat == seat), None)

    @property
    def contest(self) -> bool:
        return self.question.is_contest


class Scooping(Struct, frozen=True, tag="scooping"):
    seat: int
    word: str
    entries: tuple[Entry, ...] = ()  # Sealed.
    upheld: bool = False


class Challenging(Struct, frozen=True, tag="challenging"):
    scoop: Scooping
    challengers: tuple[int, ...]  # The people who could still allow the word.


class Over(Struct, frozen=True, tag="over"):
    winners: tuple[int, ...]
    word: str


class Dispute(Struct, frozen=True):
    """A refused answer that the opponents may still allow."""

    team: tuple[int, ...]
    answer: str
    raised: bool = False  # The opponents have been told of it.


class Closed(Struct, frozen=True):
    """The last question that people were asked."""

    question: Question
    adviser: int | None = None  # Who made a suggestion, and may yet send a correction.


class Wars(Struct, frozen=True, omit_defaults=True, tag="wars"):
    seed: int
    hands: tuple[str, ...]
    pile: str
    cards: tuple[int, ...]  # The question cards in their shuffled order.
    bots: tuple[int, ...]
    roller: int
    stage: Choosing | Answering | Scooping | Challenging | Over
    partner: int | None = None
    category_die: Category | None = None  # None is You Choose.
    partner_die: int = 0
    asked: int = 0
    cards_read: int = 0
    level: Level | None = None
    met: tuple[Met, ...] = ()  # What each phone had met before this game.
    heard: Met = {}  # What people have been asked in it.
    pack_read: dict[Category, int] = {}
    decks: int = 1
    away: tuple[int, ...] = ()
    gone: tuple[int, ...] = ()
    eliminated: tuple[str, ...] = ()
    dispute: Dispute | None = None
    last: Closed | None = None
    missed: dict[int, int] = {}  # For each seat that is away, how many questions have closed.

    @property
    def seated(self) -> list[int]:
        return [seat for seat in range(len(self.hands)) if seat not in self.gone]

    @property
    def present(self) -> list[int]:
        return [seat for seat in self.seated if seat not in self.away]

    @property
    def team(self) -> tuple[int, ...]:
        return (self.roller,) if self.partner is None else (self.roller, self.partner)

    @property
    def bot_is_holding_back(self) -> bool:
        """A person's bot partner keeps its suggestion until it is consulted."""
        stage = self.stage
        return (
            isinstance(stage, Answering)
            and self.partner in self.bots
            and self.roller not in self.bots
            and not (stage.consulted or stage.suggestion or stage.entry(self.roller))
        )

    @property
    def question(self) -> Question | None:
        return self.stage.question if isinstance(self.stage, Answering) else None

    @property
    def scoop(self) -> Scooping | None:
        if isinstance(self.stage, Challenging):
            return self.stage.scoop
        return self.stage if isinstance(self.stage, Scooping) else None

    @property
    def over(self) -> bool:
        return isinstance(self.stage, Over)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.stage.winners if isinstance(self.stage, Over) else ()

    def has_person(self, seats: Iterable[int]) -> bool:
        return any(seat not in self.bots for seat in seats)

    def dice(self, *purpose: int | str) -> Random:
        return chance(self.seed, self.asked, *purpose)


class Choose(Struct, frozen=True):
    category: Category


class Answer(Struct, frozen=True):
    answer: str
    spoken: bool = False


class Agree(Struct, frozen=True):
    """The roller takes the partner's suggestion: the latest, unless an earlier one is named."""

    answer: str = ""


class Consult(Struct, frozen=True):
    """The roller asks a bot partner what it thinks."""


class Object(Struct, frozen=True):
    """The team says that its refused answer should count."""


class Out(Struct, frozen=True):
    """Go out, or enter a word in the scoop."""

    word: str


class Challenge(Struct, frozen=True):
    """Doubt the word that went out."""


class Allow(Struct, frozen=True):
    """Accept a challenged word, or a disputed answer."""


WarsMove = (Choose | Answer | Agree | Consult | Object | Out | Challenge | Allow) | (
    Pass | HalfTime | TimeUp | Skip | Leave
)
