"""What calls may cost. A cap is known by the name of its setting, for the operator's log."""

import math

from msgspec.structs import replace

from wordline.dialog.scene import Scene
from wordline.dialog.voice.state import Call, Cursor
from wordline.table.phone import WITHHELD

# Even an apology is billed. So far past a cap, calls get a busy tone, which is free.
_APOLOGIES_A_PHONE, _APOLOGIES_A_DAY = 2, 10
A_PHONES_DAY = "WORDLINE_PHONE_DAILY_CALL_MINUTES"


def for_the_day(scene: Scene) -> str:
    """The daily cap that has been reached, if one has."""
    total, own = _minutes_over(scene)
    return "WORDLINE_DAILY_CALL_MINUTES" if total >= 0 else A_PHONES_DAY if own >= 0 else ""


def has_apologised(scene: Scene) -> bool:
    total, own = _minutes_over(scene)
    return total >= _APOLOGIES_A_DAY or own >= _APOLOGIES_A_PHONE


def for_the_call(scene: Scene, call: Call, cursor: Cursor) -> str:
    settings = scene.house.settings
    if scene.now - call.started >= settings.wordline_call_minutes * 60:
        return "WORDLINE_CALL_MINUTES"
    if cursor.listens >= settings.wordline_call_listens:
        return "WORDLINE_CALL_LISTENS"
    return ""


def billed(scene: Scene, call: Call, seconds: float | None = None) -> Call:
    """Count the call's time so far towards the day's caps, in whole minutes as Twilio does."""
    total = max(math.ceil((seconds or scene.now - call.started) / 60), 1) * 60
    if total <= call.billed:
        return call
    scene.records.add_call_seconds(_today(scene), _payer(scene), total - call.billed)
    return replace(call, billed=total)


def _minutes_over(scene: Scene) -> tuple[float, float]:
    """How far past its daily cap the whole line is, and this phone."""
    settings = scene.house.settings
    total, own = scene.records.call_seconds(_today(scene), _payer(scene))
    return (
        total / 60 - settings.wordline_daily_call_minutes,
        own / 60 - settings.wordline_phone_daily_call_minutes,
    )


def _today(scene: Scene) -> str:
    return scene.house.day(scene.now).isoformat()


def _payer(scene: Scene) -> str:
    """Withheld numbers can't be told apart, so they share one allowance."""
    return WITHHELD if scene.id.startswith(WITHHELD) else scene.id
