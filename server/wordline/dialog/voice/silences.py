"""A caller's silence: the timer's warnings, the prompt in other words, and when to give up."""

from msgspec.structs import replace

from wordline.dialog.context import InputContext
from wordline.dialog.prompts import Say, say, speak
from wordline.dialog.voice.state import Cursor
from wordline.engine import clock

PATIENCE = 5 * 60  # Seconds of silence before a game is saved and the call ended.
_PATIENCE_AT_MENU = 90
_AFTER_NEWS = 60  # A caller who is following the game is never hung up on sooner.

_WARNINGS = (1 / 2, 1 / 6)  # The share of the time that is left at each.
EARLY = 1  # Seconds by which a warning may be early, since timeouts are whole.


def out_of_patience(context: InputContext, cursor: Cursor) -> bool:
    at_menu = context.table is None or context.table.phase == "over"
    patience = _PATIENCE_AT_MENU if at_menu else PATIENCE
    return context.now > max(cursor.spoke_at + patience, cursor.news_at + _AFTER_NEWS)


def into_silence(context: InputContext, cursor: Cursor, *, talk: bool) -> tuple[str, Cursor]:
    """A timer warning, or the prompt in other words once, and otherwise nothing."""
    table, told = context.table, warnings(context)
    due = warnings_due(context)
    if due > cursor.warned:
        return speak([say("call.warning", seconds=told[due - 1][1])]), replace(cursor, warned=due)
    is_awaited = table is None or (context.turn and not table.timed)
    is_due = is_awaited and cursor.quiet == 1 and not talk
    return speak([reworded(context)] if is_due else []), cursor


def warnings_due(context: InputContext) -> int:
    return sum(context.now >= at - EARLY for at, _ in warnings(context))


def reworded(context: InputContext) -> Say:
    return context.game.say("reword") if context.game else say("call.reword")


def warnings(context: InputContext) -> list[tuple[float, float]]:
    """When each warning falls, and the seconds that it announces."""
    table, turn = context.table, context.turn
    if table is None or turn is None or turn.roll_call or not table.timed:
        return []
    timer = clock.timekeeper(table, context.line, turn).timer
    if timer is None:
        return []
    return [(timer.ends - timer.length * share, timer.length * share) for share in _WARNINGS]
