"""How long to wait for a caller, whether to pay for listening, and what to say into a silence."""

import math

from msgspec.structs import replace

from wordline.dialog import wording
from wordline.dialog.prompts import Say, say, speak
from wordline.dialog.scene import Scene
from wordline.dialog.voice import moment
from wordline.dialog.voice.state import Cursor, Gather, Offer
from wordline.table import clock
from wordline.table.model import Table

PATIENCE = 5 * 60  # Seconds of silence before a game is saved and the call ended.
_PATIENCE_AT_MENU = 90
_AFTER_NEWS = 60  # A caller who is following the game is never hung up on sooner.

# The timeouts of Gathers, in seconds.
_POLL = 2
_GLANCE = 3  # A speech Gather short enough for news to get through.
_READ_BACK = 3  # The silence that confirms.
_OFFER = 6
_MENU = 5
_IN_COMPANY = 10
_ALONE = 20

_GLANCES_TO_START = 40  # How long to listen for "go" or "again" after any news.
_LONG_WAIT = 20  # Polls.
_WARNINGS = (1 / 2, 1 / 6)  # Of the sand, left.
_EARLY = 1  # Seconds by which a warning may be early, since timeouts are whole.


def out_of_patience(scene: Scene, cursor: Cursor) -> bool:
    at_menu = scene.table is None or scene.table.phase == "over"
    patience = _PATIENCE_AT_MENU if at_menu else PATIENCE
    return scene.now > max(cursor.spoke_at + patience, cursor.news_at + _AFTER_NEWS)


def for_reply(offer: Offer) -> int:
    return _READ_BACK if offer.silence_confirms else _OFFER


def into_silence(scene: Scene, cursor: Cursor, *, talk: bool) -> tuple[str, Cursor]:
    """A timer warning, or the prompt in other words once, and otherwise nothing."""
    table, marks = scene.table, _marks(scene)
    due = sum(scene.now >= at - _EARLY for at, _ in marks)
    if due > cursor.warned:
        return speak([say("wars.warning", seconds=marks[due - 1][1])]), replace(cursor, warned=due)
    if table and not scene.turn and (notice := _not_listening(scene, table, cursor)):
        return speak([notice]), cursor
    is_awaited = table is None or (scene.turn and not table.setup.timed)
    return speak([reworded(scene)]) if is_awaited and cursor.quiet == 1 and not talk else "", cursor


def _not_listening(scene: Scene, table: Table, cursor: Cursor) -> Say | None:
    """Once in a long wait, how to be heard now that only the keypad is on."""
    if table.game is None and table.host.id == scene.id:
        return say("call.press_to_start") if cursor.quiet == _GLANCES_TO_START else None
    if table.ask and not (table.setup.timed or scene.line.away) and cursor.quiet == _LONG_WAIT:
        return say("call.still_waiting", names=scene.listener.names(table.ask.seats))
    return None


def reworded(scene: Scene) -> Say:
    return say("call.reword", game=scene.table and scene.table.setup.game)


def gather(
    scene: Scene, cursor: Cursor, speech: str, offer: Offer | None, *, spelling: bool
) -> Gather:
    cue = "" if cursor.quiet else speak([moment.cue(scene, offer)], cursor.key)
    reading = wording.reading_time(f"{speech} {cue}", scene.phone.pace)
    timeout = for_reply(offer) if offer else _timeout(scene, cursor, reading)
    if timeout is None:
        return Gather(cursor, _POLL, listen=False)
    hints = moment.hints(scene, spelling=spelling)
    if offer:
        hints = (*moment.OFFER_HINTS, *(each.rest for each in offer.shown if each.rest), *hints)
    cursor = replace(cursor, listens=cursor.listens + 1)
    return Gather(cursor, timeout, keys="one" if offer else "many", cue=cue, hints=hints)


def _timeout(scene: Scene, cursor: Cursor, reading: float) -> int | None:
    """Seconds to listen for, or None to wait on the keypad alone."""
    table = scene.table
    if table is None:
        return _MENU
    if scene.line.away or (len(table.lines) == 1 and table.phase == "over"):
        return _ALONE if cursor.quiet else _MENU
    if scene.turn:
        return _on_turn(scene, scene.turn, cursor, reading)
    return _GLANCE if _may_speak_up(scene, cursor) else None


def _on_turn(scene: Scene, turn: clock.Turn, cursor: Cursor, reading: float) -> int:
    """As long as may be, since each Gather costs the same, but only until the next warning."""
    table = scene.listener.table
    longest = _ALONE if len(table.lines) == 1 or table.setup.game == "axe" else _IN_COMPANY
    if len(table.lines) > 1 and table.ask and table.ask.advisers:
        longest = _GLANCE  # A suggestion, or the roller's answer, may come at any moment.
    deadline = clock.deadline(clock.timekeeper(table, scene.line, turn))
    if deadline is None or not table.setup.timed:
        return longest
    wake = next((at for at, _ in _marks(scene)[cursor.warned :]), deadline)
    return min(longest, max(math.ceil(wake - scene.now - reading), 1))


def _may_speak_up(scene: Scene, cursor: Cursor) -> bool:
    """Whether a caller who isn't being asked for anything is worth listening to."""
    table = scene.listener.table
    may_start = table.phase == "over" or (table.game is None and table.host.id == scene.id)
    return cursor.quiet < (_GLANCES_TO_START if may_start else 1) or moment.can_go_out(scene)


def _marks(scene: Scene) -> list[tuple[float, float]]:
    """When each warning falls, and the seconds that it announces."""
    table, turn = scene.table, scene.turn
    if table is None or turn is None or turn.roll_call or not table.setup.timed:
        return []
    timer = clock.timekeeper(table, scene.line, turn).timer
    if timer is None:
        return []
    return [(timer.ends - timer.length * share, timer.length * share) for share in _WARNINGS]
