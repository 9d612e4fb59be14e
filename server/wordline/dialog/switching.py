"""Moving a phone between its tables, and acting at those that aren't its current one."""

from collections.abc import Callable, Iterator

from wordline.dialog.context import InputContext
from wordline.dialog.outcome import Outcome
from wordline.dialog.session import TableSession
from wordline.engine import clock, places, seating
from wordline.engine.phone import Place
from wordline.engine.table import Asked, Table


def all_places(context: InputContext) -> list[Place]:
    """Every table at which the phone sits. Any that has expired is struck off."""
    for place in context.phone.elsewhere:
        _at(context, place.table)
    if context.table is None:
        context.strike_off(context.phone.table)
        return list(context.phone.places)
    return list(places.noted(context.phone, context.table, context.line, context.now).places)


def elsewhere(
    context: InputContext, wanted: Callable[[Place], bool] = bool
) -> Iterator[InputContext]:
    """The phone at each of its other tables in turn. Each is saved before the next."""
    for place in filter(wanted, context.phone.elsewhere):
        if (there := _at(context, place.table)).session:
            yield there
            there.close(None)


def has_nothing_to_keep(context: InputContext) -> bool:
    """Whether the current table is one that nobody would come back to, so another replaces it."""
    table = context.table
    if table is None or table.lines[1:]:
        return False
    return table.phase == "over" or context.line.asked in (Asked.WHO, Asked.NAMES)


def move_to(context: InputContext, table: Table) -> None:
    """Make a table the current one, and keep the phone's seats at the last."""
    if has_nothing_to_keep(context):
        context.leave()
    if context.session is None:
        context.strike_off(context.phone.table)
    context.update_phone(table=table.id)
    if context.session:
        _step_aside(context)
    context.session = TableSession(context.records, context.env, context.now, table, context.id)


def switch_to(context: InputContext, table: str) -> Outcome | None:
    """Go to another of the phone's tables, by this input's channel. None if it has gone."""
    if not (context.table and context.table.id == table):
        if (there := _at(context, table).table) is None:
            return None
        move_to(context, there)
        context.records.put(places.noted(context.phone, there, context.line, context.now))
        context.fire_timeouts()
    return context.take_channel()


def give_up(context: InputContext, table: str) -> None:
    """Leave one of the phone's tables, whether or not it is the current one."""
    if context.table and context.table.id == table:
        context.leave()
    else:
        _at(context, table).leave()
        context.strike_off(table)


def _at(context: InputContext, table: str) -> InputContext:
    there = InputContext(
        context.records, context.env, context.now, context.id, context.call, at=table
    )
    if there.session is None and not there.unreadable_table:
        context.strike_off(table)
    return there


def _step_aside(context: InputContext) -> None:
    """Save the table for later. To it, a call that moves on is one that has dropped."""
    asked = None if context.line.asked in (Asked.GAME, Asked.TABLE) else context.line.asked
    context.update_line(has_others=True, asked=asked)
    table, line = context.seated.table, context.line
    if places.is_clocked(table, line) and not table.lines[1:]:
        context.apply(seating.go_away(table, line))
    elif line.voice and not line.dropped:
        timer = clock.hold(table, line, context.now, context.env.turn_seconds)
        context.update_line(dropped_at=context.now, timer=timer)
    context.seated.close()
