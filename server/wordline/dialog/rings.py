"""The turns that a phone is to be rung for. `voice/ringing.py` decides when the call is made."""

from msgspec import Struct
from msgspec.structs import replace

from wordline.dialog.records import DamagedError, NewerError, Records
from wordline.engine import clock
from wordline.engine.table import Line, Table

_LEASE_SECONDS = 90  # Longer than a call that nobody picks up can last.


class TurnRef(Struct, frozen=True, array_like=True):
    """Names a turn at one of a phone's tables."""

    table: str
    ask: str

    def awaits(self, table: Table, phone: str) -> bool:
        line = table.find_line(phone)
        return bool(line and table.ask_id == self.ask and clock.turn_of(table, line))


class Rings(Struct, frozen=True, omit_defaults=True):
    """One phone's calls. A turn moves from `owed` to `rung` before its call is placed."""

    id: str
    owed: tuple[TurnRef, ...] = ()
    rung: tuple[TurnRef, ...] = ()  # The latest last.
    not_before: float = 0  # When to look at what is owed.
    lease: str = ""  # Set from just before a call is placed until it is picked up or ends.
    leased_at: float = 0
    failures: int = 0  # Calls in a row that Twilio didn't take.

    @property
    def leased_until(self) -> float:
        return self.leased_at + _LEASE_SECONDS if self.lease else 0

    @property
    def due_at(self) -> float | None:
        return self.not_before if self.owed else None


def of(records: Records, phone: str) -> Rings:
    """A damaged record is started afresh, at the cost of one call at most."""
    try:
        return records.get(Rings, phone) or Rings(phone)
    except DamagedError:
        return Rings(phone)


def is_wanted(table: Table, line: Line) -> bool:
    """A texter on a clock is at their phone already, and a call would only use up their time."""
    return line.wants_ring and len(table.lines) > 1 and (line.voice or not table.timed)


def owe(records: Records, table: Table, line: Line, now: float) -> bool:
    """Queue a call for the line's turn, unless that has had one. Returns whether it is queued."""
    try:
        rings, turn = of(records, line.id), TurnRef(table.id, table.ask_id)
    except NewerError:
        return False
    if turn in rings.rung:
        return False
    elsewhere = (each for each in rings.owed if each.table != table.id)
    records.put(replace(rings, owed=(*elsewhere, turn), not_before=now, failures=0))
    return True


def owe_new_turns(records: Records, table: Table, now: float, *, but: str) -> None:
    for line in table.lines:
        if line.id != but and is_wanted(table, line):
            turn = clock.turn_of(table, line)
            if turn and turn.id != line.prompted:
                owe(records, table, line, now)
