"""Putting a response together: the news, then a question or the prompt, then how to wait."""

from msgspec.structs import replace

from wordline.dialog import narration
from wordline.dialog.actions import seat
from wordline.dialog.commands import Command, Verb
from wordline.dialog.outcome import reply
from wordline.dialog.prompts import speak
from wordline.dialog.voice import caps, moment, timeouts, withheld
from wordline.dialog.voice.exchange import Exchange
from wordline.dialog.voice.state import Cursor, Response


def respond(exchange: Exchange, backlog: str) -> Response:
    """`backlog` is what happened at the table while the caller's last Gather was open."""
    context = exchange.context
    cap = _end_if_due(exchange, backlog)
    if exchange.heard or exchange.outcome.hang_up:
        exchange.outcome = withheld.code_reminder(context, exchange.outcome) + exchange.outcome
    elif exchange.cursor.key and context.table is None:
        exchange.outcome += reply("table.removed")
    if exchange.outcome.hang_up:  # Nothing follows a goodbye.
        context.close(None)
        farewell = _joined(backlog, speak(list(exchange.outcome.replies)))
        return Response(farewell, None, context.phone.pace, exchange.reading, cap)

    news = _joined(backlog, context.close(exchange.outcome))
    speech = _joined(news, exchange.question or _prompt(exchange))
    cursor = _advanced(exchange, spoke=bool(speech))
    if cursor.quiet and exchange.offer is None:
        speech, cursor = timeouts.into_silence(context, cursor, talk=bool(exchange.reading))
    if exchange.heard:
        _remember(exchange, cursor, _joined(news, exchange.question))
    spelling = exchange.repair.misses > 0
    gather = timeouts.gather(context, cursor, speech, exchange.offer, spelling=spelling)
    return Response(speech, gather, context.phone.pace, exchange.reading)


def _end_if_due(exchange: Exchange, backlog: str) -> str:
    """Say goodbye after a long silence, or at a cap. Returns the cap's setting."""
    context, cursor = exchange.context, exchange.cursor
    cap = caps.for_the_call(context, exchange.call, cursor)
    if not cap and (exchange.heard or backlog):  # A bare poll reads as little as it can.
        cap = caps.for_the_day(context)
    gone_quiet = not (exchange.heard or backlog) and timeouts.out_of_patience(context, cursor)
    if (cap or gone_quiet) and not exchange.outcome.hang_up:
        exchange.outcome += reply("call.time_to_go", capped=bool(cap))
        exchange.outcome += seat.goodbye(context, Command(Verb.GOODBYE))
    return cap


def _has_moved_on(exchange: Exchange) -> bool:
    """Whether something new is asked. The end of a roll call leaves the same question open."""
    return moment.key(exchange.context) not in (exchange.cursor.key, exchange.cursor.ask)


def _has_time_to_think(exchange: Exchange) -> bool:
    """Whether a turn with no clock has just begun. The wait for it was not the caller's silence."""
    table = exchange.context.table
    return bool(table and not table.timed and exchange.context.turn and _has_moved_on(exchange))


def _prompt(exchange: Exchange) -> str:
    context = exchange.context
    is_due = _has_moved_on(exchange) or exchange.outcome.reprompt or exchange.cursor.faults
    return (
        speak(narration.prompt(context.view), moment.key(context))
        if is_due and context.session
        else ""
    )


def _advanced(exchange: Exchange, *, spoke: bool) -> Cursor:
    context, cursor, now = exchange.context, exchange.cursor, int(exchange.context.now)
    return replace(
        cursor,
        response=max(cursor.response, exchange.call.response) + 1,
        key=moment.key(context),
        ask=context.seated.table.ask_id if context.turn else "",
        faults=0,
        news=context.line.news,
        spoke_at=now if exchange.heard or _has_time_to_think(exchange) else cursor.spoke_at,
        news_at=now if spoke else cursor.news_at,
        quiet=0 if spoke or exchange.heard else cursor.quiet + 1,
        warned=0 if _has_moved_on(exchange) else cursor.warned,
    )


def _remember(exchange: Exchange, cursor: Cursor, said: str) -> None:
    done = exchange.done
    call = replace(
        caps.billed(exchange.context, exchange.call),
        response=cursor.response,
        said=said if exchange.reading else "",  # A greeting isn't worth repeating.
        said_key=cursor.key,
        last_verb=done.verb if done and not (done.rest or done.who) else "",
        offer=exchange.offer,
        repair=exchange.repair,
    )
    exchange.context.records.put(call)


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
