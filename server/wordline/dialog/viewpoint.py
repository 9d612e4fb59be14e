"""A table as one line sees it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from wordline.dialog.commands import WORDINGS
from wordline.dialog.environment import Environment
from wordline.engine import clock
from wordline.engine.names import is_numbered
from wordline.engine.phone import Phone
from wordline.engine.table import Line, Table

if TYPE_CHECKING:
    from wordline.dialog.game import AnyDialog


class Viewpoint(NamedTuple):
    table: Table
    line: Line
    turn: clock.Turn | None
    env: Environment
    now: float
    phone: Phone | None = None  # Given where it has other tables.

    @property
    def game(self) -> "AnyDialog":
        return self.env.games[self.table.game.id]

    @property
    def seats(self) -> list[int]:
        return self.table.seats_on(self.line.id)

    @property
    def asked_by_name(self) -> str:
        """Whose turn it is, where several people share the phone."""
        return self.name(self.turn.seat) if self.turn and self.shared else ""

    @property
    def shared(self) -> bool:
        """Several people are on this line, so each must be called by name."""
        return len(self.seats) > 1

    @property
    def me(self) -> str:
        """The name of the one person on this line, who may be called "you"."""
        return "" if self.shared else self.name(self.seats[0])

    @property
    def is_unnamed(self) -> bool:
        """The one person on this line has given no name, and has only a number."""
        return not self.shared and is_numbered(self.table.name_of(self.line.id))

    @property
    def named(self) -> list[str]:
        """The names that have been given for this line's seats."""
        names = (self.table.seats[seat].name for seat in self.seats)
        return [name for name in names if not is_numbered(name)]

    @property
    def lacks_own_name(self) -> bool:
        """Whoever holds the phone has its first seat, and is the only one on it with no name."""
        is_one_short = len(self.named) == len(self.seats) - 1
        return is_one_short and is_numbered(self.table.name_of(self.line.id))

    @property
    def is_asked_a_name(self) -> bool:
        """The line has no name, in a lobby that has other people or is waiting for them."""
        table = self.table
        is_waiting = table.state is None and self.line.asked is None
        return is_waiting and self.is_unnamed and (table.in_company or not table.bots)

    @property
    def host(self) -> str:
        """The host's name, or nothing if they have given none."""
        name = self.table.name_of(self.table.host.id)
        return "" if is_numbered(name) else name

    def name(self, seat: int) -> str:
        """What this line calls a seat. Nobody is called by a number to their face."""
        own = self.table.seats[seat]
        is_own_number = own.line == self.line.id and is_numbered(own.name)
        is_the_only_one = is_own_number and len(self.named) == len(self.seats) - 1
        return WORDINGS["you"] if is_the_only_one else own.name

    def called(self, name: str) -> str:
        """A seat's name in the middle of a sentence: "you", to the one person on this line."""
        is_own = not self.shared and name == self.table.name_of(self.line.id)
        return WORDINGS["you"].lower() if is_own else name

    def names(self, seats: Iterable[int]) -> list[str]:
        return [self.name(seat) for seat in seats]

    def has(self, *seats: int) -> bool:
        return any(self.table.seats[seat].line == self.line.id for seat in seats)

    def who(self, seat: int) -> dict[str, object]:
        """A seat's name, and whether it may be called "you"."""
        is_own = self.table.seats[seat].line == self.line.id
        return {"name": self.name(seat), "you": is_own and not self.shared}

    @property
    def seconds(self) -> float | None:
        table, line, turn, env, now, _ = self
        return turn and clock.time_left(table, line, turn, now=now, turn_seconds=env.turn_seconds)
