"""What is kept about a call: in the store when the caller speaks, in the URL when they don't."""

from typing import Literal, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from wordline.dialog.commands import Command

MOST_OFFERED = 3
_TRIES_KEPT = 3
_LONGEST_TRY = 300  # Characters.
_REFUSALS_KEPT = 24


class Offer(Struct, frozen=True):
    """What we think the caller said, waiting for a yes, a no or a number."""

    commands: tuple[Command, ...]
    key: str  # The ask that it was made for.
    silence_confirms: bool = False

    @property
    def shown(self) -> tuple[Command, ...]:
        """Those that are read out. Any others wait for a "none"."""
        return self.commands[:MOST_OFFERED]


class Repair(Struct, frozen=True, omit_defaults=True):
    """The tries so far at one word."""

    key: str = ""
    tries: tuple[str, ...] = ()
    refused: tuple[str, ...] = ()
    misses: int = 0
    played: str = ""  # A word that went straight in, and that a "no" takes back.

    def trying(self, speech: str) -> Self:
        return replace(self, tries=(*self.tries, speech[:_LONGEST_TRY])[-_TRIES_KEPT:])

    def refusing(self, *offered: Command) -> Self:
        return replace(self, refused=(*self.refused, *map(_label, offered))[-_REFUSALS_KEPT:])

    def has_refused(self, command: Command) -> bool:
        return _label(command) in self.refused


class Call(Struct, frozen=True, omit_defaults=True):
    id: str
    phone: str
    started: float
    billed: int = 0  # Seconds already counted towards the day's caps.
    response: int = 0  # The number of the last response that changed anything.
    said: str = ""  # Its news and replies, for REPEAT and for knowing an echo.
    said_key: str = ""
    last_verb: str = ""  # Of the last command, if it was given alone.
    offer: Offer | None = None
    repair: Repair = Repair()
    ended: bool = False


class Cursor(Struct, frozen=True, omit_defaults=True):
    """Rides in the signed action URL, so that a poll with nothing to do writes nothing."""

    response: int = 0
    key: str = ""  # What the caller was last prompted for.
    ask: str = ""  # The ask that it belonged to, if it was their turn.
    news: int = 0  # How much of the news log they have heard.
    spoke_at: int = 0
    news_at: int = 0
    quiet: int = 0  # Gathers since anything was said by either side.
    warned: int = 0
    listens: int = 0
    faults: int = 0  # Apologies in a row.


class Input(NamedTuple):
    speech: str = ""
    confidence: float | None = None
    keys: str = ""


class Gather(NamedTuple):
    cursor: Cursor
    timeout: int
    listen: bool = True  # Speech costs money. The keypad is always free and always on.
    keys: Literal["one", "many"] = "many"
    cue: str = ""
    hints: tuple[str, ...] = ()


class Response(NamedTuple):
    speech: str
    gather: Gather | None = None  # Without one, hang up.
    pace: int = 0
    reading: str = ""  # How the transcript was understood, for the operator's log.
    cap: str = ""  # The setting that ended the call, if one did.
    busy: bool = False  # Don't answer at all.


def _label(command: Command) -> str:
    return command.rest or f"({command.verb})"
