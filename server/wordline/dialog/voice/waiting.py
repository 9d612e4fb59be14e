"""How long to wait for a caller, whether to pay for listening, and what to say into a silence."""

import math

from msgspec.structs import replace

from wordline.dialog import wording
from wordline.dialog.prompts import say, speak
from wordline.dialog.scene import Scene
from wordline.dialog.voice import moment
from wordline.dialog.voice.repair import READ_BACK_WAIT
from wordline.dialog.voice.state import Cursor, Gather, Offer
from wordline.table import clock

PATIENCE = 5 * 60  # Seconds of silence before a game is saved and the call ended.
_PATIENCE_AT_MENU = 90
_AFTER_NEWS = 60  # A caller who is following the game is never hung up on sooner.
_POLL = 2
_GLANCE = 3  # A speech Gather short enough for news to get through.
_OFFER = 6
_MENU = 6
_IN_COMPANY = 10
_ALONE = 20
_WARNINGS = (1 / 2, 1 / 6)  # Of the sand, left.


def out_of_patience(scene: Scene, cursor: Cursor) -> bool:
    at_menu = scene.table is None or scene.table.phase == "over"
    patience = _PATIENCE_AT_MENU if at_menu else PATIENCE
    return scene.now > max(cursor.spoke_at + patience, cursor.news_at + _AFTER_NEWS)


def warning(scene: Scene, cursor: Cursor) -> tuple[str, int]:
    """A timer warning if one is due, and how many have then been given."""
    marks = _marks(scene)
    due = sum(scene.now >= at - 1 for at, _ in marks)
    if due <= cursor.warned:
        return "", cursor.warned
    return speak([say("wars.warning", seconds=marks[due - 1][1])]), due


def gather(
    scene: Scene, cursor: Cursor, speech: str, offer: Offer | None, *, cued: bool, spelling: bool
) -> Gather:
    cue = speak([moment.cue(scene, offer)]) if cued else ""
    timeout = _timeout(
        scene, cursor, offer, wording.reading_time(f"{speech} {cue}", scene.phone.pace)
    )
    if timeout is None:
        return Gather(cursor, _POLL, listen=False, keys="one")
    hints = moment.hints(scene, spelling=spelling)
    if offer:
        hints = (*moment.OFFER_HINTS, *(c.rest for c in offer.commands if c.rest), *hints)
    cursor = replace(cursor, listens=cursor.listens + 1)
    return Gather(cursor, timeout, keys="one" if offer else "many", cue=cue, hints=hints)


def _timeout(scene: Scene, cursor: Cursor, offer: Offer | None, reading: float) -> int | None:
    """Seconds to listen for, or None to wait on the keypad alone."""
    table, turn = scene.table, scene.turn
    if offer:
        return READ_BACK_WAIT if offer.silence_confirms else _OFFER
    if table is None:
        return _MENU
    alone = len(table.lines) == 1
    if scene.line.away or (alone and table.phase == "over"):
        return _ALONE if cursor.quiet else _MENU
    if turn is None:
        hosting = table.game is None and table.host.id == scene.id
        expected = hosting or table.phase == "over" or moment.can_go_out(scene)
        return _GLANCE if expected or cursor.quiet == 0 else None
    ask = table.ask
    longest = _ALONE if alone or table.setup.game == "axe" else _IN_COMPANY
    if not alone and ask and ask.advisers:
        longest = _GLANCE  # A suggestion, or the roller's answer, may come at any moment.
    keeper = clock.timekeeper(table, scene.line, turn)
    if not table.setup.timed or (deadline := clock.deadline(keeper)) is None:
        return longest
    wake = next((at for at, _ in _marks(scene)[cursor.warned :]), deadline)
    return min(longest, max(math.ceil(wake - scene.now - reading), 1))


def _marks(scene: Scene) -> list[tuple[float, float]]:
    """When each warning falls, and the seconds that it announces."""
    table, turn = scene.table, scene.turn
    if table is None or turn is None or turn.roll_call or not table.setup.timed:
        return []
    timer = clock.timekeeper(table, scene.line, turn).timer
    return (
        [(timer.ends - timer.length * share, timer.length * share) for share in _WARNINGS]
        if timer
        else []
    )
