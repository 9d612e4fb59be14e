"""Whether a phone that is owed a call may be rung now, and keeping count of how its calls go."""

from typing import NamedTuple

from msgspec.structs import replace

from wordline.countries import country
from wordline.dialog import narration, rings, whereabouts
from wordline.dialog.context import InputContext
from wordline.dialog.prompts import render, say
from wordline.dialog.records import Meter, UnreadableError
from wordline.dialog.rings import Rings, TurnRef
from wordline.dialog.sms import compose
from wordline.dialog.voice import caps
from wordline.engine.table import Table

RING_SECONDS = 25  # Most voicemail answers later, and a call that nothing answers is free.
PREPAID_SECONDS = 60  # Counted against the day's caps before a call is placed.
_ON_THE_LINE_SECONDS = 10 * 60  # They may hang up without having heard that it is their turn.
_TURNS_KEPT = 10
_MOST_FAILURES = 10  # With the back-off, about half an hour of tries.


class RingClaim(NamedTuple):
    turns: tuple[TurnRef, ...] = ()  # Those to ring for now, all in one call.
    cap: str = ""  # The setting that stopped the call, if one did.


def claim(context: InputContext, lease: str, *, blocked: bool) -> RingClaim:
    """Take the lease for a call. If none may be made now, put off or drop what is owed."""
    records, phone, now = context.records, context.phone, context.now
    queue = rings.of(records, context.id)
    is_allowed = not blocked and country(phone.id) in context.env.settings.countries
    owed = tuple(turn for turn in queue.owed if is_allowed and _awaits(context, turn))
    queue = replace(queue, owed=owed if phone.rung_by else ())
    if not (queue.owed or queue.rung):  # Nothing is kept of a phone that has just been forgotten.
        records.drop(queue)
        return RingClaim()
    if not queue.owed or (later := _not_before(context, queue)) > now:
        records.put(replace(queue, not_before=later) if queue.owed else queue)
        return RingClaim()
    queue = replace(queue, owed=())
    if phone.rung_by == "call" and (cap := caps.for_the_day(context)):
        records.put(queue)
        return RingClaim(cap=cap)
    queue = replace(queue, rung=(*queue.rung, *owed)[-_TURNS_KEPT:])
    if phone.rung_by == "text":
        records.put(queue)
        for turn in owed:
            _text(context, turn)
        return RingClaim()
    records.put(replace(queue, lease=lease, leased_at=now))
    context.update_phone(unanswered=phone.unanswered + 1)  # Until it is picked up.
    _charge(context, now, PREPAID_SECONDS)
    return RingClaim(owed)


def not_placed(
    context: InputContext, lease: str, turns: tuple[TurnRef, ...], *, retry: bool
) -> None:
    """Twilio certainly made no call, so these turns may still have one."""
    if (queue := release(context, lease, billed=False)) is None:
        return
    retry = retry and queue.failures < _MOST_FAILURES
    context.records.put(
        replace(
            queue,
            owed=(*turns, *queue.owed) if retry else queue.owed,
            rung=tuple(turn for turn in queue.rung if turn not in turns),
            not_before=context.now + 2 ** (queue.failures + 1),
            failures=queue.failures + 1,
        )
    )
    context.update_phone(unanswered=max(context.phone.unanswered - 1, 0))


def release(context: InputContext, lease: str, *, billed: bool) -> Rings | None:
    """Give up the lease. None if it has been given up already."""
    queue = rings.of(context.records, context.id)
    if not lease or queue.lease != lease:
        return None
    if not billed:
        _charge(context, queue.leased_at, -PREPAID_SECONDS)
    context.records.put(queue := replace(queue, lease="", not_before=context.now))
    return queue


def waiting_table(context: InputContext) -> Table | None:
    """The table that the phone was last rung for, of those that still wait for it."""
    rung = reversed(rings.of(context.records, context.id).rung)
    turn = next((turn for turn in rung if _awaits(context, turn)), None)
    return context.records.get(Table, turn.table) if turn else None


def _awaits(context: InputContext, turn: TurnRef) -> bool:
    try:
        table = context.records.get(Table, turn.table)
    except UnreadableError:
        return False
    return table is not None and turn.awaits(table, context.id)


def _not_before(context: InputContext, queue: Rings) -> float:
    now, call = context.now, context.last_call
    if context.is_on_a_call:
        return now + _ON_THE_LINE_SECONDS
    has_rung_us_since = call and call.started > queue.leased_at
    free_at = now if has_rung_us_since else queue.leased_until
    return context.env.after_quiet_hours(max(now, free_at, queue.not_before))


def _text(context: InputContext, turn: TurnRef) -> None:
    """Text a caller their turn. Somebody who plays there by text has been told already."""
    there = InputContext(context.records, context.env, context.now, context.id, at=turn.table)
    if not there.line.voice:
        return
    view = there.view._replace(line=replace(there.line, call=None))
    news = [*whereabouts.heading(view), *narration.recap(view)]
    prompt = narration.prompt(view)
    greeting = "" if context.phone.greeted else render(say("general.greeting"), "text")
    context.records.send(context.id, compose.compose(context.now, news, prompt, greeting=greeting))
    context.update_phone(greeted=True)


def _charge(context: InputContext, at: float, seconds: int) -> None:
    context.records.use(context.env.day_key(at), context.id, Meter.CALL_SECONDS, seconds)
