"""How long to wait for a caller, and whether to pay for listening."""

import math
from typing import Literal

from msgspec.structs import replace

from wordline.dialog import wording
from wordline.dialog.context import InputContext
from wordline.dialog.pending import Confirming, Pending, Tries
from wordline.dialog.voice import recogniser, silences
from wordline.dialog.voice.state import Cursor, Gather
from wordline.engine import clock
from wordline.engine.game import Step

# The timeouts of Gathers, in seconds.
_POLL = 2
_READ_BACK = 3  # The silence that confirms.
_OFFER = 6
_MENU = 4
_KEYS = 4  # It is also the wait after a key, so a keypad player's is short.
_WITH_A_PARTNER = 7  # A suggestion, or the partner's answer, may come at any moment.
_IN_COMPANY = 15
_ALONE = 20

KEYPAD_ONLY = 2  # From this `Cursor.keyed` on, speech isn't listened for.


def for_reply(offer: Pending) -> int:
    return _READ_BACK if isinstance(offer, Confirming) and offer.on_silence else _OFFER


def seconds_left(context: InputContext) -> float | None:
    """On the caller's side's clock, if it is their turn and there is one."""
    table, turn = context.table, context.turn
    timer = clock.timekeeper(table, context.line, turn).timer if table and turn else None
    return timer.ends - context.now if timer and table and table.timed else None


def start_clock_after(context: InputContext, speech: str, *, huddled: bool) -> None:
    """Mend a clock that another's move started, on a guess at when this caller would hear of it.

    A Gather may have kept them longer than was guessed, and a huddle may have ended sooner.
    """
    table, line, turn = context.table, context.line, context.turn
    if not (table and table.timed and turn and line.timer and line.prompted == turn.id):
        return
    reading = wording.reading_time(speech, context.phone.pace)
    late = (clock.elapsed(table, line, turn, context.now) or 0) + reading
    if not turn.advising and line.timer.held is None and (late > silences.EARLY or huddled):
        context.apply(Step(clock.extend(table, line, turn, min(late, _IN_COMPANY))))


def gather(
    context: InputContext,
    cursor: Cursor,
    speech: str,
    cue: str,
    state: Pending,
    tries: Tries,
    *,
    asks_for_keys: bool,
    off_turn: int | None,
) -> Gather:
    """Noise counts as speech and locks the keys out, so keys are asked for on the keypad alone.

    `off_turn` is how long to listen if the table is asking this caller for nothing.
    """
    reading = wording.reading_time(f"{speech} {cue}", context.phone.pace)
    timeout = for_reply(state) if state.offered else _timeout(context, cursor, reading, off_turn)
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


def _timeout(
    context: InputContext, cursor: Cursor, reading: float, off_turn: int | None
) -> int | None:
    """Seconds to listen for, or None to wait on the keypad alone."""
    table = context.table
    if table is None:
        return _MENU
    if context.line.away or (len(table.lines) == 1 and table.phase == "over"):
        return _ALONE if cursor.quiet else _MENU
    if context.turn:
        return _on_turn(context, context.turn, cursor, reading)
    return off_turn


def _on_turn(context: InputContext, turn: clock.Turn, cursor: Cursor, reading: float) -> int:
    """As long as may be, since each Gather costs the same, but only until the next warning."""
    table = context.view.table
    longest = _ALONE if len(table.lines) == 1 or table.game.timed_from is None else _IN_COMPANY
    if (
        len(table.lines) > 1
        and turn.ask.advisers
        and context.view.has(*turn.ask.advisers, *turn.ask.team)
    ):
        longest = _WITH_A_PARTNER
    deadline = clock.deadline(clock.timekeeper(table, context.line, turn))
    if deadline is None or not table.timed:
        return longest
    wake = next((at for at, _ in silences.warnings(context)[cursor.warned :]), deadline)
    return min(longest, max(math.ceil(wake - context.now - reading), 1))
