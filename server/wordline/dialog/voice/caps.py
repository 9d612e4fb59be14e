"""What calls may cost. A cap is known by the name of its setting, for the operator's log."""

import math

from msgspec.structs import replace

from wordline.dialog.context import InputContext
from wordline.dialog.voice.state import Call, Cursor
from wordline.engine.phone import WITHHELD

# Even an apology is billed. So far past a cap, calls get a busy tone, which is free.
_APOLOGIES_A_PHONE, _APOLOGIES_A_DAY = 2, 10
A_PHONES_DAY = "WORDLINE_PHONE_DAILY_CALL_MINUTES"


def for_the_day(context: InputContext) -> str:
    """The daily cap that has been reached, if one has."""
    total, own = _minutes_over(context)
    return "WORDLINE_DAILY_CALL_MINUTES" if total >= 0 else A_PHONES_DAY if own >= 0 else ""


def has_apologised(context: InputContext) -> bool:
    total, own = _minutes_over(context)
    return total >= _APOLOGIES_A_DAY or own >= _APOLOGIES_A_PHONE


def for_the_call(context: InputContext, call: Call, cursor: Cursor) -> str:
    settings = context.env.settings
    if context.now - call.started >= settings.wordline_call_minutes * 60:
        return "WORDLINE_CALL_MINUTES"
    if cursor.listens >= settings.wordline_call_listens:
        return "WORDLINE_CALL_LISTENS"
    return ""


def billed(context: InputContext, call: Call, seconds: float | None = None) -> Call:
    """Count the call's time so far towards the day's caps, in whole minutes as Twilio does."""
    total = max(math.ceil((seconds or context.now - call.started) / 60), 1) * 60
    if total <= call.billed:
        return call
    context.records.add_call_seconds(_today(context), _payer(context), total - call.billed)
    return replace(call, billed=total)


def _minutes_over(context: InputContext) -> tuple[float, float]:
    """How far past its daily cap the whole line is, and this phone."""
    settings = context.env.settings
    total, own = context.records.call_seconds(_today(context), _payer(context))
    return (
        total / 60 - settings.wordline_daily_call_minutes,
        own / 60 - settings.wordline_phone_daily_call_minutes,
    )


def _today(context: InputContext) -> str:
    return context.env.day(context.now).isoformat()


def _payer(context: InputContext) -> str:
    """Withheld numbers can't be told apart, so they share one allowance."""
    return WITHHELD if context.id.startswith(WITHHELD) else context.id
