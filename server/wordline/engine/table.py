"""A table as it is stored.

A *seat* is a player and a *line* is a phone. A speakerphone is several seats on one line, and a
bot is a seat with no line. Once play starts, seat numbers never change.
"""

from enum import StrEnum, auto
from functools import cached_property
from typing import Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from wordline.engine.game import AnyGame, Ask, Seating, Strength
from wordline.engine.phone import Figures
from wordline.language.numbers import in_digits
from wordline.language.text import tokens

CROWD = 8


class Setup(Struct, frozen=True, omit_defaults=True):
    game: AnyGame  # Stored as its id.
    options: Any  # Of the game's `options_type`.
    relaxed: bool = False
    pack: str = ""


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str
    line: str | None = None
    bot: Strength | None = None
    wins: int = 0  # In the series, before this game.

    @property
    def taken(self) -> bool:
        return bool(self.line or self.bot)


class Timer(Struct, frozen=True, omit_defaults=True):
    ends: float
    length: float
    held: float | None = (
        None  # The share of the time left when the line dropped or changed channel.
    )


class Asked(StrEnum):
    """A question of the host's own, on the way to a game."""

    GAME = auto()  # Which other game?
    WHO = auto()  # Who is playing?
    NAMES = auto()  # What are the people on this phone called?
    TABLE = auto()  # Which of this phone's games?


class Line(Struct, frozen=True, omit_defaults=True):
    id: str  # The phone's.
    call: str | None = None  # The call it last played by, or None if it plays by text.
    dropped_at: float = 0  # When that call ended, if it has.
    away: bool = False
    stopped: bool = False  # It is away because it opted out, so opting in brings it back.
    has_others: bool = False  # The phone has other tables, and keeps a `Place` for this one.
    missed: int = 0
    prompted: str = ""  # The id of the last turn that this line was told of.
    timer: Timer | None = None
    thinking_done_for: str = ""  # The ask whose roll call has begun.
    left_unanswered: bool = False  # A question has closed on it since it last texted.
    hinted: str = ""  # The position that has had its clue, so the next HINT gives the word.
    waited_for: str = ""  # The ask whose clock this line has had held.
    asked: Asked | None = None
    huddle_until: float = 0  # When the huddle that it is called into will end.
    wants_ring: bool = False  # As its phone has asked, noted so that a move need not read that.
    news: int = 0  # How long the call's news log is.
    deferred_news: tuple[str, ...] = ()  # It goes with the next text.
    missed_news: tuple[str, ...] = ()  # It is spoken when a caller rings back.
    record_before: Figures | None = None  # Set once the result is in the phone's record.

    @property
    def voice(self) -> bool:
        return self.call is not None

    @property
    def dropped(self) -> bool:
        return self.dropped_at > 0


class Table(Struct, frozen=True, omit_defaults=True, dict=True):
    id: str
    setup: Setup
    seed: int
    seats: tuple[Seat, ...]
    lines: tuple[Line, ...]  # The host's first.
    code: str | None = None
    state: Any = None  # Of the game's `state_type`, or None in a lobby.
    round: int = 0
    revision: int = 0  # Counts the players' moves.
    nudged: str = ""  # The ask that has had its nudge.
    ended: bool = False  # The players stopped before the game's own end, so nobody has won.

    @property
    def game(self) -> AnyGame:
        return self.setup.game

    @property
    def phase(self) -> Literal["lobby", "playing", "over"]:
        if self.state is None:
            return "lobby"
        return "over" if self.ended or self.state.over else "playing"

    @property
    def timed(self) -> bool:
        least = self.game.timed_from
        return least is not None and len(self.lines) >= least and not self.setup.relaxed

    @property
    def shares_a_clock(self) -> bool:
        """One phone's absence would keep another waiting for its time to run out."""
        return self.timed and len(self.lines) > 1

    @property
    def turns_lapse(self) -> bool:
        """With no clock, a turn passes after a day only where it holds up more than one person."""
        people = sum(seat.line is not None for seat in self.seats)
        return not self.timed and len(self.lines) > 1 and people > 2

    @cached_property
    def ask(self) -> Ask | None:
        return self.game.ask(self.state) if self.state and not self.ended else None

    @property
    def ask_id(self) -> str:
        """Tells the current ask from those of any table and rematch. Only ever compared whole."""
        return f"{self.id[-4:]}.{self.round}.{self.state.asked + self.ended if self.state else 0}"

    @property
    def seating(self) -> Seating:
        return Seating(
            size=len(self.seats),
            first=(self.seats_on(self.host.id)[0] + self.round) % len(self.seats),
            bots={number: seat.bot for number, seat in enumerate(self.seats) if seat.bot},
            away=self.away_seats,
            phones=tuple(tuple(self.seats_on(line.id)) for line in self.lines),
        )

    @property
    def host(self) -> Line:
        return min(self.lines, key=lambda line: (line.away, line.dropped))

    @property
    def paused(self) -> bool:
        return all(line.away for line in self.lines)

    @property
    def in_company(self) -> bool:
        """More than one person plays here."""
        return sum(seat.line is not None for seat in self.seats) > 1

    @property
    def is_a_pair(self) -> bool:
        """Two people play here, on a phone each."""
        return len(self.lines) == sum(seat.line is not None for seat in self.seats) == 2

    @property
    def crowded(self) -> bool:
        """So many phones play here that a text for each small event would swamp them."""
        return len(self.lines) > CROWD

    @property
    def bots(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.bot)

    @property
    def away_seats(self) -> tuple[int, ...]:
        return tuple(seat for line in self.lines if line.away for seat in self.seats_on(line.id))

    @property
    def in_play(self) -> list[int]:
        """The seats that count in the current game."""
        gone = self.state.gone if self.state else ()
        return [number for number in range(len(self.seats)) if number not in gone]

    @property
    def series(self) -> dict[int, int]:
        """Each seat's wins, with this game's."""
        winners = self.state.winners if self.state else ()
        return {seat: self.seats[seat].wins + (seat in winners) for seat in self.in_play}

    def find_line(self, id: str | None) -> Line | None:
        for line in self.lines:
            if line.id == id:
                return line
        return None

    def line(self, id: str) -> Line:
        return next(line for line in self.lines if line.id == id)

    def seats_on(self, line: str) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.line == line]

    def seat_named(self, name: str) -> int | None:
        wanted = _name_key(name)
        for number, seat in enumerate(self.seats):
            if seat.taken and wanted in (_name_key(seat.name), _name_key(seat.name, "bot")):
                return number
        return None

    def name_of(self, line: str) -> str:
        return self.seats[self.seats_on(line)[0]].name

    def with_line(self, line: Line) -> Self:
        return replace(self, lines=tuple([line if o.id == line.id else o for o in self.lines]))

    def with_seat(self, number: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))


def _name_key(name: str, without: str = "") -> str:
    return "".join(in_digits(tokens(name))).removeprefix(without)
