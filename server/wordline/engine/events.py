"""What can happen at a table, apart from the game. Seats go by name, as numbers may change."""

from wordline.engine.game import Event


class TableEvent(Event, frozen=True):
    pass


class Joined(TableEvent, frozen=True):
    line: str | None  # None for a bot.
    name: str


class Renamed(TableEvent, frozen=True):
    line: str
    old: str
    name: str


class Left(TableEvent, frozen=True):
    line: str | None
    name: str
    bot: str = ""  # Who took the seat over.


class Started(TableEvent, frozen=True):
    """A game, or a rematch, has begun."""


class Rematch(TableEvent, frozen=True):
    """Who asked for the game that is about to start."""

    line: str
    name: str


class Ended(TableEvent, frozen=True):
    """Who stopped the game for everybody."""

    line: str
    name: str


class Held(TableEvent, frozen=True):
    """Who has to go, and has left the game to be carried on with no clock."""

    line: str
    name: str


class Missed(TableEvent, frozen=True):
    """A turn with no clock passed after a day."""

    line: str
    name: str


class WentAway(TableEvent, frozen=True):
    line: str
    name: str
    missed: bool = False
    skipped: bool = False  # By the host.


class CameBack(TableEvent, frozen=True):
    line: str
    name: str


class Dropped(TableEvent, frozen=True):
    line: str
    name: str


class Relaxed(TableEvent, frozen=True):
    """The sand timer was put away."""

    busy: str = ""  # Who has a clock running in another game, if that is why.


class Nudged(TableEvent, frozen=True):
    line: str  # Whose turn it is.
    name: str  # Who is waiting.
