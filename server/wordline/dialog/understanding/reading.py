"""What a player may have meant, and how sure of it we are."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from wordline.dialog.commands import Command
from wordline.engine.game import Refusal


class Sure(Enum):
    CERTAIN = auto()  # Carry it out.
    CLEAR = auto()  # Read it back; a yes or a short silence carries it out.
    UNSURE = auto()  # Offer it, and wait for a yes or a number.


class Chance(float, Enum):
    """How likely the classifier finds an intent. Every rule asks for one of these steps."""

    ANY = 0
    POSSIBLE = 0.45  # Worth asking about.
    LIKELY = 0.6  # Enough to look something up.
    PROBABLE = 0.72  # Enough to outweigh talk in a car, or a misheard move.
    PLAIN = 0.8  # Enough to outweigh a command's own words, or to make a move unasked.
    OBVIOUS = 0.95  # Enough to interrupt, or to start a game for everybody.
    NEVER = 2


class Stance(Enum):
    """How an input stands to what we last asked."""

    NEW = auto()  # It says something of its own.
    ACCEPTS = auto()
    DENIES = auto()  # With or without another try.
    HESITATES = auto()  # "Hang on": neither yes nor no.
    UNPLACED = auto()  # It made no sense, or wasn't meant for us.
    ECHO = auto()  # It is our own voice.


class Reading(NamedTuple):
    commands: tuple[Command, ...] = ()  # Likeliest first.
    sure: Sure = Sure.UNSURE
    stance: Stance = Stance.NEW
    tried: str = ""  # The speech, if it was a try at a move, and so evidence for the next try.
    refusal: Refusal | None = None  # Why what was plainly said can't be played.
    alone: bool = False  # The first command is offered by itself, and the rest only after a no.
    chance: float | None = None  # Where it is inferred, and not a command's own words.
    also: str = ""  # The word that a command may have been meant as.
    aside: Command | None = None  # A small request that came along with a move.
    rule: str = ""

    def __str__(self) -> str:
        named = " | ".join(f"{each.verb} {each.rest}".strip() for each in self.commands)
        return f"{self.rule or 'no rule'}: {named or self.stance.name.lower()}"


UNPLACED = Reading(stance=Stance.UNPLACED)


def certain(command: Command) -> Reading:
    return Reading((command,), Sure.CERTAIN)


def offered(commands: Iterable[Command], sure: Sure = Sure.UNSURE) -> Reading:
    return Reading(tuple(dict.fromkeys(commands)), sure)
