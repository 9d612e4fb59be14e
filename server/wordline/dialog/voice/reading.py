"""What a caller may have meant by some speech or keys, and how sure of it we are."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from wordline.dialog.commands import Command
from wordline.engine.game import Refusal


class Sure(Enum):
    CERTAIN = auto()  # Carry it out.
    CLEAR = auto()  # Read it back; a yes or a short silence carries it out.
    UNSURE = auto()  # Offer it, and wait for a yes or a number.


class Reading(NamedTuple):
    commands: tuple[Command, ...] = ()  # Likeliest first.
    sure: Sure = Sure.UNSURE
    is_try: bool = False  # At a word or an answer, and so evidence for the next try.
    refusal: Refusal | None = None  # Why what was plainly said can't be played.

    def __bool__(self) -> bool:
        """Whether it was addressed to us at all."""
        return bool(self.commands or self.is_try or self.refusal)

    def __str__(self) -> str:
        named = " | ".join(f"{each.verb} {each.rest}".strip() for each in self.commands)
        return named or ("miss" if self else "talk")


TALK = Reading()


def certain(command: Command) -> Reading:
    return Reading((command,), Sure.CERTAIN)


def tried(
    commands: Iterable[Command] = (), sure: Sure = Sure.UNSURE, refusal: Refusal | None = None
) -> Reading:
    """A try at a word or an answer. With no commands, it is a miss."""
    return Reading(tuple(dict.fromkeys(commands)), sure, True, refusal)
