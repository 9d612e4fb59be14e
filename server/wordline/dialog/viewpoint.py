"""The point of view that a story is told from."""

from collections.abc import Iterable
from typing import NamedTuple

from wordline.engine import clock
from wordline.engine.table import Line, Table


class Viewpoint(NamedTuple):
    table: Table
    line: Line
    turn: clock.Turn | None
    sand: float
    now: float

    @property
    def shared(self) -> bool:
        """Several people are on this line, so each must be called by name."""
        return len(self.table.seats_on(self.line.id)) > 1

    @property
    def me(self) -> str:
        """The name of the one person on this line, who may be called "you"."""
        return "" if self.shared else self.table.name_of(self.line.id)

    def name(self, seat: int) -> str:
        return self.table.seats[seat].name

    def names(self, seats: Iterable[int]) -> list[str]:
        return [self.table.seats[seat].name for seat in seats]

    def has(self, *seats: int) -> bool:
        return any(self.table.seats[seat].line == self.line.id for seat in seats)

    def who(self, seat: int) -> dict[str, object]:
        """A seat's name, and whether it may be called "you"."""
        return {"name": self.name(seat), "you": self.has(seat) and not self.shared}

    @property
    def seconds(self) -> float | None:
        table, line, turn, sand, now = self
        return turn and clock.time_left(table, line, turn, now=now, sand=sand)
