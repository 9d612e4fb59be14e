"""A table as plain data, for `wordline table` and the browser phones."""

from typing import Any

from wordline.engine.table import Table


def describe(table: Table, now: float, *, with_answer: bool) -> dict[str, Any]:
    """Everything public. The right answer appears only on request."""
    ask, names = table.ask, [seat.name for seat in table.seats]
    seen = table.game.view(table.state, names, with_answer=with_answer)
    view = {
        "game": table.game.id,
        "phase": table.phase,
        "code": table.code,
        "waiting_for": [names[seat] for seat in (ask.seats if ask else ())],
        "winners": [names[seat] for seat in (table.state.winners if table.state else ())],
        "seats": [{**_seat(table, seat), **seen.seats.get(seat, {})} for seat in table.in_play],
        **seen.table,
    }
    if table.state and table.game.timed_from is not None:
        view |= {"stage": ask and str(ask.kind), "timer": _timer(table, now)}
    return view


def _seat(table: Table, number: int) -> dict[str, object]:
    seat = table.seats[number]
    return {
        "name": seat.name,
        **table.game.blank_seat,
        "bot": seat.bot is not None,
        "away": number in table.away_seats,
    }


def _timer(table: Table, now: float) -> dict[str, float] | None:
    timers = [line.timer for line in table.lines if line.timer and table.timed]
    timer = max(timers, key=lambda timer: timer.ends, default=None)
    if timer is None:
        return None
    return {"left": max(min(timer.ends - now, timer.length), 0), "total": timer.length}
