"""How long to wait for a caller, whether to pay for listening, and what to say into a silence."""

import math
from typing import Literal

from msgspec.structs import replace

from wordline.dialog import wording
from wordline.dialog.context import InputContext
from wordline.dialog.pending import Confirming, Pending, Tries
from wordline.dialog.prompts import Say, say, speak
from wordline.dialog.voice import recogniser
from wordline.dialog.voice.state import Cursor, Gather
from wordline.engine import clock
from wordline.engine.table import Table

PATIENCE = 5 * 60  # Seconds of silence before a game is saved and the call ended.
_PATIENCE_AT_MENU = 90
_AFTER_NEWS = 60  # A caller who is following the game is never hung up on sooner.

# The timeouts of Gathers, in seconds.
_POLL = 2
_GLANCE = 3  # A speech Gather short enough for news to get through.
_READ_BACK = 3  # The silence that confirms.
_OFFER = 6
_MENU = 4
_KEYS = 4  # It is also the wait after a key, so a keypad player's is short.
_IN_COMPANY = 10
_ALONE = 20

KEYPAD_ONLY = 2  # From this `Cursor.keyed` on, speech isn't listened for.

_GLANCES_TO_START = 40  # How long to listen for "go" or "again" after any news.
_LONG_WAIT = 20  # Polls.
_WARNINGS = (1 / 2, 1 / 6)  # Of the turn_seconds, left.
_EARLY = 1  # Seconds by which a warning may be early, since timeouts are whole.


def out_of_patience(context: InputContext, cursor: Cursor) -> bool:
    at_menu = context.table is None or context.table.phase == "over"
    patience = _PATIENCE_AT_MENU if at_menu else PATIENCE
    return context.now > max(cursor.spoke_at + patience, cursor.news_at + _AFTER_NEWS)


def for_reply(offer: Pending) -> int:
    return _READ_BACK if isinstance(offer, Confirming) and offer.on_silence else _OFFER


def into_silence(context: InputContext, cursor: Cursor, *, talk: bool) -> tuple[str, Cursor]:
    """A timer warning, or the prompt in other words once, and otherwise nothing."""
    table, marks = context.table, _marks(context)
    due = sum(context.now >= at - _EARLY for at, _ in marks)
    if due > cursor.warned:
        return speak([say("call.warning", seconds=marks[due - 1][1])]), replace(cursor, warned=due)
    if table and not context.turn and (notice := _not_listening(context, table, cursor)):
        return speak([notice]), cursor
    is_awaited = table is None or (context.turn and not table.timed)
    return speak(
        [reworded(context)]
    ) if is_awaited and cursor.quiet == 1 and not talk else "", cursor


def _not_listening(context: InputContext, table: Table, cursor: Cursor) -> Say | None:
    """Once in a long wait, how to be heard now that only the keypad is on."""
    if table.state is None and table.host.id == context.id:
        return say("call.press_to_start") if cursor.quiet == _GLANCES_TO_START else None
    if table.ask and not (table.timed or context.line.away) and cursor.quiet == _LONG_WAIT:
        return say("call.still_waiting", names=context.view.names(table.ask.seats))
    return None


def reworded(context: InputContext) -> Say:
    return context.game.say("reword") if context.game else say("call.reword")


def gather(
    context: InputContext,
    cursor: Cursor,
    speech: str,
    cue: str,
    state: Pending,
    tries: Tries,
    *,
    asks_for_keys: bool,
) -> Gather:
    """Noise counts as speech and locks the keys out, so keys are asked for on the keypad alone."""
    reading = wording.reading_time(f"{speech} {cue}", context.phone.pace)
    timeout = for_reply(state) if state.offered else _timeout(context, cursor, reading)
    keys: Literal["one", "many"] = "one" if state.offered else "many"
    if timeout is None:
        return _closing(Gather(cursor, _POLL, listen=False))
    if asks_for_keys:
        return _closing(Gather(cursor, _OFFER, listen=False))
    if cursor.keyed and not state.offered and (cursor.keyed >= KEYPAD_ONLY or not cursor.quiet):
        timeout = min(timeout, _KEYS)
    if cursor.keyed >= KEYPAD_ONLY:
        return _closing(Gather(cursor, timeout, False, keys, cue))
    hints = recogniser.hints(context, state, spelling=tries.misses > 0)
    cursor = replace(cursor, listens=cursor.listens + 1)
    return _closing(Gather(cursor, timeout, True, keys, cue, hints))


def _closing(gather: Gather) -> Gather:
    """The Gather, with a note in its cursor of how it might cut a keyed entry short."""
    one_key = gather.keys == "one"
    hasty = gather.timeout < _KEYS and not one_key
    return gather._replace(cursor=replace(gather.cursor, hasty=hasty, one_key=one_key))


def _timeout(context: InputContext, cursor: Cursor, reading: float) -> int | None:
    """Seconds to listen for, or None to wait on the keypad alone."""
    table = context.table
    if table is None:
        return _MENU
    if context.line.away or (len(table.lines) == 1 and table.phase == "over"):
        return _ALONE if cursor.quiet else _MENU
    if context.turn:
        return _on_turn(context, context.turn, cursor, reading)
    return _GLANCE if _may_speak_up(context, cursor) else None


def _on_turn(context: InputContext, turn: clock.Turn, cursor: Cursor, reading: float) -> int:
    """As long as may be, since each Gather costs the same, but only until the next warning."""
    table = context.view.table
    longest = _ALONE if len(table.lines) == 1 or table.game.timed_from is None else _IN_COMPANY
    if len(table.lines) > 1 and table.ask and table.ask.advisers:
        longest = _GLANCE  # A suggestion, or the roller's answer, may come at any moment.
    deadline = clock.deadline(clock.timekeeper(table, context.line, turn))
    if deadline is None or not table.timed:
        return longest
    wake = next((at for at, _ in _marks(context)[cursor.warned :]), deadline)
    return min(longest, max(math.ceil(wake - context.now - reading), 1))


def _may_speak_up(context: InputContext, cursor: Cursor) -> bool:
    """Whether a caller who isn't being asked for anything is worth listening to."""
    table = context.view.table
    may_start = table.phase == "over" or (table.state is None and table.host.id == context.id)
    return cursor.quiet < (_GLANCES_TO_START if may_start else 1) or context.expecting.may_lay_down


def _marks(context: InputContext) -> list[tuple[float, float]]:
    """When each warning falls, and the seconds that it announces."""
    table, turn = context.table, context.turn
    if table is None or turn is None or turn.roll_call or not table.timed:
        return []
    timer = clock.timekeeper(table, context.line, turn).timer
    if timer is None:
        return []
    return [(timer.ends - timer.length * share, timer.length * share) for share in _WARNINGS]
