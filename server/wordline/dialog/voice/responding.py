"""Putting a response together: the news, then a question or the prompt, then how to wait."""

from msgspec.structs import replace

from wordline.dialog import narration
from wordline.dialog.actions import seat
from wordline.dialog.commands import Command, Verb
from wordline.dialog.prompts import speak
from wordline.dialog.voice import caps, moment, waiting, withheld
from wordline.dialog.voice.exchange import Exchange
from wordline.dialog.voice.state import Cursor, Response


def respond(exchange: Exchange, backlog: str) -> Response:
    """`backlog` is what happened at the table while the caller's last Gather was open."""
    scene = exchange.scene
    cap = _end_if_due(exchange, backlog)
    if exchange.heard or scene.hanging_up:
        withheld.tell_code(scene)
    elif exchange.cursor.key and scene.table is None:
        scene.reply("table.removed")
    if scene.hanging_up:  # Nothing follows a goodbye.
        scene.close(answer=False)
        farewell = _joined(backlog, speak(scene.replies))
        return Response(farewell, None, scene.phone.pace, exchange.reading, cap)

    news = _joined(backlog, scene.close())
    speech = _joined(news, exchange.question or _prompt(exchange))
    cursor = _advanced(exchange, spoke=bool(speech))
    if cursor.quiet and exchange.offer is None:
        speech, cursor = waiting.into_silence(scene, cursor, talk=bool(exchange.reading))
    if exchange.heard:
        _remember(exchange, cursor, _joined(news, exchange.question))
    spelling = exchange.repair.misses > 0
    gather = waiting.gather(scene, cursor, speech, exchange.offer, spelling=spelling)
    return Response(speech, gather, scene.phone.pace, exchange.reading)


def _end_if_due(exchange: Exchange, backlog: str) -> str:
    """Say goodbye after a long silence, or at a cap. Returns the cap's setting."""
    scene, cursor = exchange.scene, exchange.cursor
    cap = caps.for_the_call(scene, exchange.call, cursor)
    if not cap and (exchange.heard or backlog):  # A bare poll reads as little as it can.
        cap = caps.for_the_day(scene)
    gone_quiet = not (exchange.heard or backlog) and waiting.out_of_patience(scene, cursor)
    if (cap or gone_quiet) and not scene.hanging_up:
        scene.reply("call.time_to_go", capped=bool(cap))
        seat.goodbye(scene, Command(Verb.GOODBYE))
    return cap


def _has_moved_on(exchange: Exchange) -> bool:
    """Whether something new is asked. The end of a roll call leaves the same question open."""
    key, prompted = moment.key(exchange.scene), exchange.cursor.key
    return key != prompted and not prompted.startswith(f"{key}.")


def _has_time_to_think(exchange: Exchange) -> bool:
    """Whether a turn with no clock has just begun. The wait for it was not the caller's silence."""
    table = exchange.scene.table
    return bool(table and not table.setup.timed and exchange.scene.turn and _has_moved_on(exchange))


def _prompt(exchange: Exchange) -> str:
    scene = exchange.scene
    is_due = _has_moved_on(exchange) or scene.reprompt or exchange.cursor.faults
    return (
        speak(narration.prompt(scene.listener), moment.key(scene)) if is_due and scene.stage else ""
    )


def _advanced(exchange: Exchange, *, spoke: bool) -> Cursor:
    scene, cursor, now = exchange.scene, exchange.cursor, int(exchange.scene.now)
    return replace(
        cursor,
        response=max(cursor.response, exchange.call.response) + 1,
        key=moment.key(scene),
        faults=0,
        news=scene.line.news,
        spoke_at=now if exchange.heard or _has_time_to_think(exchange) else cursor.spoke_at,
        news_at=now if spoke else cursor.news_at,
        quiet=0 if spoke or exchange.heard else cursor.quiet + 1,
        warned=0 if _has_moved_on(exchange) else cursor.warned,
    )


def _remember(exchange: Exchange, cursor: Cursor, said: str) -> None:
    done = exchange.done
    call = replace(
        caps.billed(exchange.scene, exchange.call),
        response=cursor.response,
        said=said if exchange.reading else "",  # A greeting isn't worth repeating.
        said_key=cursor.key,
        last_verb=done.verb if done and not (done.rest or done.who) else "",
        offer=exchange.offer,
        repair=exchange.repair,
    )
    exchange.scene.records.put(call)


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
