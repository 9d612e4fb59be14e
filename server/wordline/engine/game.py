"""What every game is made of.

A game's state is frozen data, and its rules are pure functions of it that know seats only by
number. An illegal move is a `Refusal`, not an exception, and leaves the state as it was.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import StrEnum
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from wordline.decks.met import Met
from wordline.decks.source import QuestionSource


class State(Protocol):
    """The little that the engine reads from a game's state."""

    @property
    def asked(self) -> int:
        """How many asks there have been. It is the current one's id."""

    @property
    def over(self) -> bool: ...

    @property
    def winners(self) -> tuple[int, ...]: ...

    @property
    def gone(self) -> tuple[int, ...]:
        """The seats that have left. A bot takes over a leaver's seat that isn't listed."""


T = TypeVar("T")
StateT = TypeVar("StateT", bound=State)
OptionsT = TypeVar("OptionsT")
RecordT = TypeVar("RecordT")


class Strength(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Seating(NamedTuple):
    """Who is in which seat, as far as rules may know."""

    size: int
    first: int = 0  # Who opens this game.
    bots: Mapping[int, Strength] = {}
    away: tuple[int, ...] = ()
    phones: tuple[tuple[int, ...], ...] = ()  # People's seats, grouped by the phone they share.


class ClockPolicy(Struct, frozen=True):
    """How an ask is timed, where the table has a clock."""

    turns: float = 1  # Of the sand timer.
    may_be_silent: bool = False  # A timeout doesn't count towards being marked away.
    roll_call: bool = False  # Seats on one phone think together, and are then asked one by one.
    together: bool = False  # One timeout covers all the seats on a phone.
    late_answers: bool = False  # A text just after it closes was probably meant for it.
    half_time: bool = False  # The seat advised, if it is on a call, makes a `HalfTime` move.


class Ask(Struct, frozen=True):
    """What a game is waiting for."""

    id: int
    kind: str  # In the game's own words.
    seats: tuple[int, ...]
    advisers: tuple[int, ...] = ()  # Seats that may help, but whose silence holds nothing up.
    advised: int | None = None  # The seat that they help, and whose clock they share.
    clock: ClockPolicy = ClockPolicy()
    team: tuple[int, ...] = ()  # The seat advised and its partner, while they may confer.


class Event(Struct, frozen=True):
    """Something that happened, to be told to the players."""


class Refusal(Struct, frozen=True):
    """Why a move was not made. `reason` names a prompt, and `facts` fill it in."""

    reason: str
    facts: Mapping[str, object] = {}
    off_by: int = 0  # How far the move was from being legal, where a game can tell.


class Step(NamedTuple, Generic[T]):
    state: T
    events: tuple[Event, ...] = ()


class Pass(Struct, frozen=True):
    """A player declines to move."""


class Skip(Struct, frozen=True):
    """The table moves on past a seat that is away. A game must take it from any seat asked."""


class TimeUp(Struct, frozen=True):
    """A seat's time has run out. A game must take it from any seat asked."""


class HalfTime(Struct, frozen=True):
    """Half of a caller's time has gone. A game that wants this must take it, and want no other."""


class Leave(Struct, frozen=True):
    """A seat is given up for good. A game must take it from any seat that is playing."""


class View(NamedTuple):
    """What anybody may see of a game, as plain data. Sealed entries never appear."""

    table: Mapping[str, object] = {}
    seats: Mapping[int, Mapping[str, object]] = {}


class Game(ABC, Generic[StateT, OptionsT, RecordT]):
    """A game's rules, as the engine sees them. Its three types are stored, as msgspec structs."""

    id: str
    seats: range  # Bots fill a table up to the least.
    state_type: type[StateT]
    options_type: type[OptionsT]
    record_type: type[RecordT]  # A phone's figures for this game. Every field has a default.
    tallies: tuple[str, ...] = ()  # The record's fields that each game only adds to.
    timed_from: int | None = None  # How many phones it takes for a clock to run, if one ever does.
    asks_questions = False
    blank_seat: Mapping[str, object] = {}  # What `view` shows of a seat before play.

    @abstractmethod
    def start(
        self, seating: Seating, options: OptionsT, dice: Random, questions: QuestionSource
    ) -> Step[StateT]: ...

    @abstractmethod
    def ask(self, state: StateT) -> Ask | None:
        """None once the game is over."""

    @abstractmethod
    def step(
        self, state: StateT, seat: int, move: Any, seating: Seating, questions: QuestionSource
    ) -> Step[StateT] | Refusal: ...

    @abstractmethod
    def bot_move(
        self, state: StateT, ask: Ask, seating: Seating, dice: Random
    ) -> tuple[int, object] | None:
        """A move that some bot is ready to make, and its seat."""

    @abstractmethod
    def record_after(
        self, record: RecordT, state: StateT, options: OptionsT, seats: Sequence[int]
    ) -> RecordT:
        """The figures of the phone with these seats, once the game is over or it has left."""

    @abstractmethod
    def view(self, state: StateT | None, names: Sequence[str], *, with_answer: bool) -> View:
        """The state is None in a lobby."""

    def refuse_seats(self, options: OptionsT, size: int, *, starting: bool) -> Refusal | None:
        """Why these options rule out a table of this size. Until it is starting, more may come."""
        return None

    def title(self, options: OptionsT) -> str:
        """What a list of games calls this one: the prompt `title` under this name."""
        return self.id

    def has_one_try(self, options: OptionsT) -> bool:
        """Whether giving this game up loses something, so it is the last to make room."""
        return False

    def rematch(self, options: OptionsT) -> OptionsT:
        return options

    def after_absence(self, state: StateT) -> StateT:
        """The state once somebody has chosen to step away, or has come back."""
        return state

    def bot_strength(self, options: OptionsT) -> Strength:
        """Of a bot that fills a seat without being asked for."""
        return Strength.MEDIUM

    def questions_met(self, met: Met, state: StateT) -> Met:
        """The built-in questions that a phone has met, with this game's."""
        return met


AnyGame = Game[Any, Any, Any]


def refuse(reason: str, **facts: object) -> Refusal:
    return Refusal(reason, facts)


def chance(seed: int | str, *counters: int | str) -> Random:
    """The same dice for the same seed and counters, in any process."""
    return Random(":".join(map(str, (seed, *counters))))
