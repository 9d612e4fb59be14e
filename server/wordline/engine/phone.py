"""What is remembered about a phone from one table to the next."""

from typing import Any, Literal

from msgspec import Struct

from wordline.decks.met import Met

WITHHELD = "withheld"
MOST_UNANSWERED = 3

Figures = dict[str, Any]  # A game's `record_type` as plain data, so a phone needs no game to load.


class LastText(Struct, frozen=True, array_like=True):
    """Enough of a text to know it again if the carrier delivers it twice."""

    checksum: int
    at: float
    table_revision: int
    repeats: int = 0


class Offered(Struct, frozen=True, array_like=True):
    """A command that a texter has been asked to confirm."""

    verb: str
    rest: str
    who: str
    prompt_id: str  # What the game was asking at the time.


class Place(Struct, frozen=True, omit_defaults=True):
    """How one of a phone's tables stands, so that a move at another needn't read it."""

    table: str
    number: int  # In MY GAMES. It stays the same as others come and go.
    title: str
    phase: Literal["lobby", "playing", "over"]
    active_at: float
    against: tuple[str, ...] = ()  # The people on other phones, or with none, the bots.
    with_people: bool = False
    one_try: bool = False
    waiting: bool = False  # It is this phone's turn.
    hosting: bool = False  # It is this phone's lobby.
    paused: bool = False
    clocked: bool = False
    by_call: bool = False
    mentioned: bool = False  # A caller at another table has been told of this turn.


class Phone(Struct, frozen=True, omit_defaults=True):
    id: str  # The number, or for a withheld one, WITHHELD and its first call's id.
    name: str = ""
    table: str | None = None  # The current one, to which moves go.
    places: tuple[Place, ...] = ()  # Every table, for a phone that has more than one.
    call: str | None = None  # The call that it is on. Kept only where no line says so.
    in_doubt: bool = False  # Two games have asked it for a move since it last texted.
    records: dict[str, Figures] = {}  # By game.
    questions_met: Met = {}
    greeted: bool = False
    opted_out: bool = False
    opted_in_at: float = 0
    landline: bool = False
    pace: int = 0  # Steps faster than the voice's own pace; below zero, slower.
    resume_code: str = ""
    last_text: LastText | None = None
    offered: Offered | None = None
    looked_up: str = ""  # The last word defined or refused, which a REPORT may be about.
    unplaced: int = 0  # Texts in a row that made no sense.
    wish: str = ""  # Who they said would play, before they had picked a game.
    asked_for: Literal["", "call", "text"] = ""  # On its turn, with RING ME or TEXT ME.
    unanswered: int = 0  # Our calls in a row that nobody picked up.
    taught: tuple[str, ...] = ()  # The keys of the lessons that it has had.

    @property
    def rung_by(self) -> str:
        """How it is told of its turn: as it asked, unless that has stopped working."""
        has_lapsed = (
            self.landline if self.asked_for == "text" else self.unanswered >= MOST_UNANSWERED
        )
        return "" if has_lapsed else self.asked_for

    @property
    def withheld(self) -> bool:
        return self.id.startswith(WITHHELD)

    @property
    def elsewhere(self) -> list[Place]:
        return [place for place in self.places if place.table != self.table]

    def place_at(self, table: str | None) -> Place | None:
        return next((place for place in self.places if place.table == table), None)


class Code(Struct, frozen=True, omit_defaults=True):
    """A code leads to a table's lobby, or back to a withheld number's phone."""

    id: str
    table: str | None = None
    phone: str | None = None


class Guesses(Struct, frozen=True):
    """A phone's wrong codes. Kept apart, so that FORGET ME doesn't lift a lock."""

    id: str
    wrong: int
    until: float
