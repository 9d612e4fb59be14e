"""What calls may cost. A cap is known by the name of its setting, for the operator's log."""

import math

from msgspec.structs import replace

from wordline.dialog.context import InputContext
from wordline.dialog.counting import Count
from wordline.dialog.fair_share import Usage
from wordline.dialog.records import Meter
from wordline.dialog.voice.state import Call, Cursor

# Even an apology is billed. So many minutes past the cap, calls get a busy tone, which is free.
APOLOGY_MINUTES = 10
A_PHONES_DAY = "WORDLINE_PHONE_DAILY_CALL_MINUTES"
LISTENS = "WORDLINE_DAILY_LISTENS"


def for_the_day(context: InputContext) -> str:
    """The daily cap that leaves no room for another minute, if one does."""
    settings, minutes = context.env.settings, _minutes(context).plus(1)
    if minutes.own > settings.wordline_phone_daily_call_minutes:
        return A_PHONES_DAY
    is_spent = minutes.exceeds(settings.wordline_daily_call_minutes)
    return "WORDLINE_DAILY_CALL_MINUTES" if is_spent else ""


def may_apologise(context: InputContext) -> bool:
    """Whether to tell this phone of a cap, which is done once a day."""
    most = context.env.settings.wordline_daily_call_minutes + APOLOGY_MINUTES
    if _usage(context, Meter.APOLOGIES).own or _minutes(context).total >= most:
        return False
    _use(context, Meter.APOLOGIES, 1)
    return True


def may_listen(context: InputContext) -> bool:
    """Whether the day has room for one more listen, which is then counted."""
    if _usage(context, Meter.LISTENS).plus(1).exceeds(context.env.settings.wordline_daily_listens):
        return False
    _use(context, Meter.LISTENS, 1)
    return True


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
    _use(context, Meter.CALL_SECONDS, total - call.billed)
    if call.lease:
        context.count(Count.MINUTES_OUT, by=(total - call.billed) // 60)
    return replace(call, billed=total)


def _minutes(context: InputContext) -> Usage:
    seconds = _usage(context, Meter.CALL_SECONDS)
    return Usage(seconds.total / 60, seconds.own / 60)


def _usage(context: InputContext, meter: Meter) -> Usage:
    return context.records.usage(_today(context), context.id)[meter]


def _use(context: InputContext, meter: Meter, amount: int) -> None:
    context.records.use(_today(context), context.id, meter, amount)


def _today(context: InputContext) -> str:
    return context.env.day_key(context.now)
