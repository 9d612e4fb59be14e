"""Huddles: two partners, each on a call, talk to each other on their side's clock."""

from msgspec.structs import replace

from wordline.engine.game import Refusal, refuse
from wordline.engine.table import Line, Table

_TO_ANSWER = 1 / 4  # The share of the clock that is kept for answering afterwards.
_UNTIMED = 45  # Seconds.
_LEAST = 3  # Seconds of talk. Any less isn't worth connecting.


def partner(table: Table, line: Line) -> int | Refusal:
    """The seat that this line may huddle with, or why there is none."""
    team = table.ask.team if table.ask else ()
    others = [seat for seat in team if table.seats[seat].line != line.id]
    if len(team) < 2 or len(others) == len(team) or line.away:
        return refuse("no_huddle")
    if not others:
        return refuse("huddle_aloud")
    seat = others[0]
    other = table.find_line(table.seats[seat].line)
    if other is None:
        return refuse("huddle_with_a_bot", seat=seat)
    if not line.voice:
        return refuse("huddle_by_text", seat=seat)
    if other.dropped or other.away or not other.voice:
        return refuse("huddle_with_no_call", seat=seat, texts=not (other.voice or other.away))
    return seat


def start(table: Table, line: Line, now: float, *, delay: float) -> Table | Refusal:
    """Call both lines into a huddle, which takes `delay` seconds to begin."""
    seat = partner(table, line)
    if isinstance(seat, Refusal):
        return seat
    assert table.ask
    lines = [each for each in table.lines for s in table.ask.team if table.seats[s].line == each.id]
    timer = lines[0].timer if table.timed else None
    until = timer.ends - timer.length * _TO_ANSWER if timer else now + delay + _UNTIMED
    if not is_worth_joining(until, now + delay):
        return refuse("huddle_too_late")
    for each in lines:
        table = table.with_line(replace(each, huddle_until=until))
    return table


def is_worth_joining(until: float, now: float) -> bool:
    return until - now >= _LEAST


def end(table: Table, line: Line) -> Table:
    """The table once this line has left its huddle, which ends it for both."""
    for each in table.lines:
        if each.huddle_until == line.huddle_until:
            table = table.with_line(replace(each, huddle_until=0))
    return table
