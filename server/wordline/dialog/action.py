"""What a command does, where it makes sense, and what comes of it."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from wordline.dialog.commands import Command
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import Outcome
from wordline.engine.game import Refusal


class Needs(Enum):
    NOTHING = auto()
    TABLE = auto()
    STARTED = auto()  # A game, though it may be over.
    PLAYING = auto()


class Action(NamedTuple):
    handle: Callable[[InputContext, Command], Outcome | Refusal]
    needs: Needs = Needs.PLAYING
    for_the_ask: bool = False  # It answers what is asked now, so it can come too late.
    # For a command that can take the phone to another table: whether this one would.
    opens: Callable[[InputContext, Command], bool] | None = None
    costly: bool = False  # A sentence isn't enough: it takes the exact command, or a yes.
    walks_away: bool = False  # It turns from the table, so the state of play doesn't matter.
