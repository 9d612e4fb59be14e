"""A table as it is stored.

A *seat* is a player and a *line* is a phone. A speakerphone is several seats on one line, and a
bot is a seat with no line. Once play starts, seat numbers never change.
"""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from wordline.engine.game import Ask
from wordline.engine.phone import Record
from wordline.games.axe import rules as axe_rules
from wordline.games.axe import state as axe
from wordline.games.axe.bots import Strength
from wordline.games.axe.daily import Puzzle
from wordline.games.wars import rules as wars_rules
from wordline.games.wars import state as wars

GameName = Literal["axe", "wars"]


class Setup(Struct, frozen=True, omit_defaults=True):
    game: GameName
    options: axe.Options = axe.Options()
    relaxed: bool = False
    pack: str = ""
    puzzle: Puzzle | None = None
    practice: bool = False  # Not the day's first try at the puzzle.

    @property
    def max_seats(self) -> int:
        return axe.MAX_SEATS if self.game == "axe" else wars.MAX_SEATS

    @property
    def first_try(self) -> bool:
        """Whether this is the try at a daily puzzle that counts."""
        return self.puzzle is not None and not self.practice

    @property
    def timed(self) -> bool:
        return self.game == "wars" and not self.relaxed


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
    held: float | None = None  # The share of sand left when the line dropped or changed channel.


class Line(Struct, frozen=True, omit_defaults=True):
    id: str  # The phone's.
    call: str | None = None  # The call it last played by, or None if it plays by text.
    dropped_at: float = 0  # When that call ended, if it has.
    away: bool = False
    missed: int = 0
    prompted: str = ""  # The key of the last thing that this line was asked for.
    timer: Timer | None = None
    thought: str = ""  # The Us vs. Them whose thinking time is over.
    owed_until: float = 0  # Until then, a wrong answer was probably meant for the last question.
    hinted: str = ""  # The position that has had its clue, so the next HINT gives the word.
    news: int = 0  # How long the call's news log is.
    folded: tuple[str, ...] = ()  # News that waits for the next text.
    record_before: Record | None = None  # So that OOPS can take back a result.

    @property
    def voice(self) -> bool:
        return self.call is not None

    @property
    def dropped(self) -> bool:
        return self.dropped_at > 0


class Table(Struct, frozen=True, omit_defaults=True):
    id: str
    setup: Setup
    seed: int
    seats: tuple[Seat, ...]
    lines: tuple[Line, ...]  # The host's first.
    code: str | None = None
    game: axe.Axe | wars.Wars | None = None
    round: int = 0
    revision: int = 0  # Counts the players' moves.
    nudged: str = ""  # The ask that has had its nudge.

    @property
    def phase(self) -> Literal["lobby", "playing", "over"]:
        if self.game is None:
            return "lobby"
        return "over" if self.game.over else "playing"

    @property
    def ask(self) -> Ask | None:
        if isinstance(self.game, axe.Axe):
            return axe_rules.ask(self.game)
        return wars_rules.ask(self.game) if self.game else None

    @property
    def ask_key(self) -> str:
        """Names the current ask among all those of any table and rematch."""
        return f"{self.id[-4:]}.{self.round}.{self.game.asked if self.game else 0}"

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
    def bots(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.bot)

    @property
    def away_seats(self) -> tuple[int, ...]:
        return tuple(seat for line in self.lines if line.away for seat in self.seats_on(line.id))

    @property
    def in_play(self) -> list[int]:
        """The seats that count in the current game."""
        gone = self.game.gone if self.game else ()
        return [number for number in range(len(self.seats)) if number not in gone]

    @property
    def series(self) -> dict[str, int]:
        winners = self.game.winners if self.game else ()
        return {self.seats[n].name: self.seats[n].wins + (n in winners) for n in self.in_play}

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
    return "".join(filter(str.isalnum, name.lower())).removeprefix(without)
