"""Clocks. A deadline is data in the table: any input checks it, and the worker sweeps the rest.

A line is asked for one thing at a time, so it has one timer, which belongs to the seat asked.
"""

from typing import NamedTuple

from msgspec.structs import replace

from wordline.decks.source import QuestionSource
from wordline.engine import events, play, seating
from wordline.engine.game import Ask, Event, HalfTime, Step, TimeUp
from wordline.engine.table import Line, Table, Timer

DAY = 24 * 60 * 60
GRACE = 3  # Seconds, for a transcript that is still on its way.
MISSES_ALLOWED = 2
_EARLY = 1  # Seconds by which half time comes early, since a Gather's timeout is a whole number.

# In turns of the sand timer.
_BY_TEXT = 3
_BY_TEXT_WITH_A_CALLER = 1.5
_ROLL_CALL = 1 / 3
_DROPPED_HOLD = 3


class Turn(NamedTuple):
    """What one line is being asked for."""

    id: str  # Changes exactly when the line should be prompted afresh.
    ask: Ask
    seats: list[int]  # Those on the line that are awaited. The first is the one asked.
    advising: bool = False
    thinking: bool = False  # A speakerphone's time to think before its roll call.
    roll_call: bool = False

    @property
    def seat(self) -> int:
        return self.seats[0]


def turn_of(table: Table, line: Line) -> Turn | None:
    ask = table.ask
    if ask is None or line.away:
        return None
    seats = [seat for seat in ask.seats if table.seats[seat].line == line.id]
    if not seats:
        return None
    if ask.advised in seats:  # Partners on one phone confer aloud.
        seats = [seat for seat in seats if seat not in ask.advisers]
    seats.sort(key=lambda seat: seat not in ask.advisers)  # Advice can't wait for a roll call.
    turn = Turn(table.ask_id, ask, seats, advising=seats[0] in ask.advisers)
    if not ask.clock.roll_call or len(table.seats_on(line.id)) == 1:
        return turn
    thought = line.thinking_done_for == table.ask_id
    if line.voice and not thought:
        return turn._replace(thinking=True)
    return turn._replace(id=f"{turn.id}.{turn.seat}", roll_call=thought)


def timekeeper(table: Table, line: Line, turn: Turn) -> Line:
    """The line whose clock counts for this turn: an adviser goes by the person advised."""
    if turn.advising and not turn.thinking and turn.ask.advised is not None:
        return table.find_line(table.seats[turn.ask.advised].line) or line
    return line


def allowance(table: Table, line: Line, turn: Turn, turn_seconds: float) -> float | None:
    """The seconds that a line has for its turn, where there is a sand timer."""
    if not table.timed:
        return None
    turns = _ROLL_CALL if turn.roll_call else turn.ask.clock.turns
    if not timekeeper(table, line, turn).voice:
        waiting = any(each.voice and not (each.dropped or each.away) for each in table.lines)
        turns *= _BY_TEXT_WITH_A_CALLER if waiting else _BY_TEXT
    return turn_seconds * turns


def time_left(
    table: Table, line: Line, turn: Turn, *, now: float, turn_seconds: float
) -> float | None:
    """What is left of the allowance, rounded down to a figure that is easy to take in."""
    keeper, whole = timekeeper(table, line, turn), allowance(table, line, turn, turn_seconds)
    timer = keeper.timer if keeper.prompted == turn.id else None
    if whole is None or timer is None:
        return whole
    if timer.held is None:  # It keeps the length that it began with, whoever rings or hangs up.
        whole, left = timer.length, timer.ends - now
    else:
        left = timer.held * whole
    step = 60 if left >= 120 else 10 if left >= 10 else 1
    return whole if left >= whole else max(left // step * step, 1)


def elapsed(table: Table, line: Line, turn: Turn, now: float) -> float | None:
    """The seconds that a turn's timer has run: negative while its prompt is still on its way."""
    timer = timekeeper(table, line, turn).timer
    return now - (timer.ends - timer.length) if timer else None


def timer_for(
    table: Table, line: Line, turn: Turn | None, *, now: float, delay: float, turn_seconds: float
) -> Timer | None:
    """The timer that a line should have, given that its news takes `delay` seconds to arrive."""
    if turn is None or (turn.advising and timekeeper(table, line, turn).id != line.id):
        return None
    running = line.timer if line.prompted == turn.id else None
    length = allowance(table, line, turn, turn_seconds)
    if length is None:
        return (running or Timer(now + DAY, DAY)) if table.turns_lapse else None
    if line.dropped:
        if running:
            return running
        return Timer(
            max(now, line.dropped_at + turn_seconds * _DROPPED_HOLD) + length, length, held=1
        )
    if running and running.held is None:
        return running
    share = min(running.held or 0, (running.ends - now) / running.length) if running else 1
    reached_at = max(now, line.huddle_until * line.voice)  # Nothing is heard in a huddle.
    return Timer(reached_at + delay + share * length, length)


def hold(table: Table, line: Line, now: float, turn_seconds: float) -> Timer | None:
    """The line's timer, stopped for a while because it dropped or is changing channel."""
    timer = line.timer
    if timer is None or timer.held is not None or not table.timed:
        return timer
    share = min(max((timer.ends - now) / timer.length, 0), 1)
    return Timer(now + turn_seconds * _DROPPED_HOLD + share * timer.length, timer.length, share)


def extend(table: Table, line: Line, turn: Turn, seconds: float) -> Table:
    """Give back the time that a read-back takes."""
    keeper = timekeeper(table, line, turn)
    if keeper.timer is None or not table.timed:
        return table
    timer = replace(keeper.timer, ends=keeper.timer.ends + seconds)
    return table.with_line(replace(keeper, timer=timer))


def deadline(line: Line) -> float | None:
    return line.timer.ends + GRACE * line.voice if line.timer else None


def wake_at(table: Table) -> float | None:
    return min(filter(None, (*map(deadline, table.lines), _half_time(table))), default=None)


def _half_time(table: Table) -> float | None:
    """When the game is to be told that half of a caller's time has gone."""
    running = {line.id: line.timer for line in table.lines if line.voice and line.timer}
    ask = table.ask if running and table.timed else None
    if ask is None or ask.advised is None or not ask.clock.half_time:
        return None
    timer = running.get(table.seats[ask.advised].line or "")
    return timer.ends - timer.length / 2 - _EARLY if timer and timer.held is None else None


def expire(table: Table, now: float, questions: QuestionSource) -> Step[Table]:
    """Time out the lines whose deadlines have passed. All of them, before anything new is asked."""
    news: list[Event] = []
    if (half := _half_time(table)) and half <= now:
        assert table.ask
        assert table.ask.advised is not None
        stepped = play.move(table, table.ask.advised, HalfTime(), questions)
        assert isinstance(stepped, Step), stepped
        table, news = stepped.state, list(stepped.events)
    asked = table.ask_id
    late = [(due, line.id) for line in table.lines if (due := deadline(line)) and due <= now]
    for _, id in sorted(late):
        line = table.line(id)
        turn = turn_of(table, line)
        if turn and turn.id == line.prompted and table.ask_id == asked:
            table, happened = _time_out(table, line, turn, questions)
            news += happened
    return Step(table, tuple(news))


def _time_out(table: Table, line: Line, turn: Turn, questions: QuestionSource) -> Step[Table]:
    line, policy = replace(line, timer=None), turn.ask.clock
    if not (table.timed or table.turns_lapse):  # The first release set a timer here too.
        return Step(table.with_line(line))
    if policy.roll_call:
        line = replace(line, thinking_done_for=table.ask_id)
    if turn.thinking:
        return Step(table.with_line(line))
    # Don't count a missed turn while others on this phone have yet to answer.
    if not policy.may_be_silent and not (turn.roll_call and turn.seats[1:]):
        line = replace(line, missed=line.missed + 1)
    table = table.with_line(line)
    missed = () if table.timed else (events.Missed(line.id, table.seats[turn.seat].name),)
    went: tuple[Event, ...] = ()
    if line.missed >= MISSES_ALLOWED:
        table, went = seating.go_away(table, line, missed=True)
    news: list[Event] = []
    for seat in turn.seats if policy.together else turn.seats[:1]:
        stepped = play.move(table, seat, TimeUp(), questions)
        assert isinstance(stepped, Step), stepped
        table = stepped.state
        news += stepped.events
    return Step(table, (*missed, *news, *went))
