"""What can happen at a table, apart from the game. Seats go by name, as numbers may change."""

from wordline.engine.game import Event


class Joined(Event, frozen=True):
    line: str | None  # None for a bot.
    name: str


class Renamed(Event, frozen=True):
    line: str
    old: str
    name: str


class Left(Event, frozen=True):
    line: str | None
    name: str
    bot: str = ""  # Who took the seat over.


class Started(Event, frozen=True):
    """A game, or a rematch, has begun."""


class Missed(Event, frozen=True):
    """A turn with no clock passed after a day."""

    line: str
    name: str


class WentAway(Event, frozen=True):
    line: str
    name: str
    missed: bool = False


class CameBack(Event, frozen=True):
    line: str
    name: str


class Dropped(Event, frozen=True):
    line: str
    name: str


class Relaxed(Event, frozen=True):
    """The sand timer was put away."""


class Hinted(Event, frozen=True):
    line: str
    name: str
    helped: bool


class Nudged(Event, frozen=True):
    line: str  # Whose turn it is.
    name: str  # Who is waiting.
