"""A phone's places at several tables: which one is current, and which gives way to a new one."""

from itertools import count

from msgspec.structs import replace

from wordline.engine import clock
from wordline.engine.phone import Phone, Place
from wordline.engine.table import Line, Table

MOST_TABLES = 5
IDLE_SECONDS = 10 * 60  # After this, a game that waits for the phone gives way to a newer turn.


def noted(phone: Phone, table: Table, line: Line, now: float) -> Phone:
    """The phone, with its place at this table as it now stands."""
    old, taken = phone.place_at(table.id), {place.number for place in phone.places}
    others = [seat for seat in table.seats if seat.taken and seat.line != line.id]
    turn = clock.turn_of(table, line)
    place = Place(
        table.id,
        number=old.number if old else next(n for n in count(1) if n not in taken),
        title=table.game.title(table.setup.options),
        phase=table.phase,
        active_at=now,
        against=tuple(seat.name for seat in others if seat.line or not table.lines[1:]),
        with_people=len(table.lines) > 1 or table.in_company,
        one_try=table.game.has_one_try(table.setup.options),
        waiting=turn is not None,
        hosting=table.phase == "lobby" and table.host.id == line.id,
        paused=line.away,
        clocked=is_clocked(table, line),
        by_call=line.voice,
        mentioned=bool(old and old.mentioned and turn and turn.id == line.prompted),
    )
    places = sorted((*without(phone, table.id).places, place), key=lambda each: each.number)
    return replace(phone, places=tuple(places))


def without(phone: Phone, table: str) -> Phone:
    return replace(phone, places=tuple(each for each in phone.places if each.table != table))


def is_clocked(table: Table, line: Line) -> bool:
    return table.timed and table.phase == "playing" and not line.away


def on_a_turn_at(phone: Phone, table: Table, line: Line, now: float) -> Phone:
    """The phone once a turn has come up at a table that isn't its current one.

    A call is never moved from under the caller, nor a player from a running clock.
    """
    current = phone.place_at(phone.table)
    in_doubt = phone.in_doubt or bool(current and current.waiting and not line.voice)
    if phone.call or (current and _is_in_use(phone, current, now)):
        return replace(phone, in_doubt=in_doubt)
    return replace(phone, table=table.id, in_doubt=in_doubt, offered=None)


def _is_in_use(phone: Phone, current: Place, now: float) -> bool:
    if current.clocked:
        return True
    last_used = max(current.active_at, phone.last_text.at if phone.last_text else 0)
    expects_a_reply = current.waiting or current.hosting or phone.offered is not None
    return expects_a_reply and now < last_used + IDLE_SECONDS


def waiting(phone: Phone) -> list[Place]:
    """The other games in which it is this phone's turn: people's first, longest waiting first."""
    found = (place for place in phone.elsewhere if place.waiting)
    return sorted(found, key=lambda it: (not it.clocked, not it.with_people, it.active_at))


def next_up(phone: Phone) -> Place | None:
    """The other game that most wants this phone."""
    by_use = sorted(phone.elsewhere, key=lambda place: (place.phase == "over", -place.active_at))
    return next(iter([*waiting(phone), *by_use]), None)


def spare(phone: Phone) -> Place | None:
    """The place to give up for a new one: the oldest finished, or else the oldest with nobody."""
    free = (place for place in phone.places if place.phase == "over" or not place.with_people)
    return min(
        free,
        key=lambda it: (it.phase != "over", it.one_try, it.phase == "lobby", it.active_at),
        default=None,
    )
