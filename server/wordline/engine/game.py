"""What both games are made of.

A game is frozen data with three pure functions: `start`, `step` and `ask`. An illegal move is a
`Refusal`, not an exception, and leaves the game as it was.
"""

from collections.abc import Mapping
from enum import StrEnum
from random import Random
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

GameT = TypeVar("GameT")


class Kind(StrEnum):
    """The kinds of thing that a game can wait for."""

    WORD = "word"
    CHOOSE = "choose"
    ANSWER = "answer"
    CONTEST = "contest"
    SCOOP = "scoop"
    CHALLENGE = "challenge"


class Ask(Struct, frozen=True):
    """What a game is waiting for. Parsing, prompts, bots and clocks all read it."""

    id: int
    kind: Kind
    seats: tuple[int, ...]
    advisers: tuple[int, ...] = ()  # Seats that may help, but whose silence holds nothing up.
    advised: int | None = None  # The seat that they help, and whose clock they share.


class Event(Struct, frozen=True):
    """Something that happened, to be told to the players."""


class Refusal(Struct, frozen=True):
    """Why a move was not made. `reason` names a prompt, and `facts` fill it in."""

    reason: str
    facts: Mapping[str, object] = {}


class Step(NamedTuple, Generic[GameT]):
    game: GameT
    events: tuple[Event, ...] = ()


class Pass(Struct, frozen=True):
    """A player declines to move."""


class Skip(Struct, frozen=True):
    """The table moves on past a seat that is away."""


class TimeUp(Struct, frozen=True):
    """A seat's time has run out."""


class Leave(Struct, frozen=True):
    """A seat is given up for good."""


def refuse(reason: str, **facts: object) -> Refusal:
    return Refusal(reason, facts)


def chance(seed: int | str, *counters: int | str) -> Random:
    """The same dice for the same seed and counters, in any process."""
    return Random(":".join(map(str, (seed, *counters))))
