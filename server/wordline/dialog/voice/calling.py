"""A call from its greeting to its end."""

import math
import re

from msgspec.structs import replace

from wordline.dialog import commands, narration
from wordline.dialog.actions import codes, looking, seat
from wordline.dialog.commands import Command, Verb
from wordline.dialog.house import House
from wordline.dialog.prompts import say, speak
from wordline.dialog.records import Records
from wordline.dialog.scene import Scene
from wordline.dialog.voice import moment, waiting
from wordline.dialog.voice.repair import Exchange
from wordline.dialog.voice.state import Call, Cursor, Input, Offer, Response
from wordline.games.core import Step
from wordline.table import clock, events
from wordline.table.phone import WITHHELD, Code

# Carriers spell ANONYMOUS, UNAVAILABLE, UNKNOWN, BLOCKED and RESTRICTED on the keypad.
_HIDDEN = {"+266696687", "+86282452253", "+8656696", "+2562533", "+7378742833"}


def phone_id(caller: str, call: str) -> str:
    known = re.fullmatch(r"\+[0-9]{7,15}", caller) and caller not in _HIDDEN
    return caller if known else f"{WITHHELD}:{call}"


def ring(records: Records, house: House, now: float, sid: str, caller: str) -> Response:
    call = Call(sid, phone_id(caller, sid), started=now)
    scene = Scene(records, house, now, call.phone)
    if cap := _daily_cap(scene):
        records.put(replace(_billed(scene, call, 1), ended=True))
        return Response(speak([say("call.capped", saved=scene.table is not None)]), cap=cap)
    _greet(scene, sid)
    return _respond(scene, call, Cursor(), "", None)


def turn(
    records: Records, house: House, now: float, sid: str, caller: str, cursor: Cursor, said: Input
) -> Response:
    call = records.get(Call, sid) or Call(sid, phone_id(caller, sid), started=now)
    scene = Scene(records, house, now, call.phone)
    scene.call = sid
    line = scene.line
    if call.ended or line.call != sid:
        return Response("" if call.ended else speak([say("call.moved")]), pace=scene.phone.pace)
    backlog = " ".join(records.news(sid, cursor.news, line.news)) if line.news > cursor.news else ""
    if cursor.response < call.response:
        said = Input()  # An answer to an older prompt than the last.
    if resumed := _resumed(scene, said):
        scene.close(answer=False)
        call, scene = replace(call, phone=resumed), Scene(records, house, now, resumed)
        _greet(scene, sid)
        return _respond(scene, call, cursor, "", None)
    exchange = Exchange(scene, call, cursor)
    exchange.take(said)
    return _respond(scene, call, cursor, backlog, exchange, talk=bool(said.speech))


def end(records: Records, house: House, now: float, sid: str, seconds: int | None) -> None:
    """The call is over, whoever ended it. To the game that is only a pause."""
    call = records.get(Call, sid)
    if call is None:
        return
    scene = Scene(records, house, now, call.phone)
    scene.call = sid
    records.put(replace(_billed(scene, call, seconds or now - call.started), ended=True))
    _drop(scene)


def _greet(scene: Scene, sid: str) -> None:
    scene.arrive(sid)
    scene.come_back()
    resuming = scene.table is not None and scene.table.phase != "over"
    scene.replies.insert(0, say("call.welcome", back=resuming))
    if scene.table:
        looking.recap(scene, Command(Verb.BACK))
    else:
        looking.menu(scene, Command(Verb.MENU))


def _resumed(scene: Scene, said: Input) -> str | None:
    """The withheld phone whose resume code the caller has given, if they have."""
    if not (said.keys or said.speech) or (scene.table and scene.table.phase == "playing"):
        return None
    given = commands.leading_code(said.keys or commands.parse(said.speech).rest)
    if given is None or len(given[0]) < codes.RESUME_DIGITS:
        return None
    phone = codes.phone_for(scene, given[0])
    if phone and phone != scene.id:
        scene.leave()
        scene.records.put(Code(given[0], phone=phone))
        return phone
    return None


def _respond(
    scene: Scene,
    call: Call,
    cursor: Cursor,
    backlog: str,
    exchange: Exchange | None,
    *,
    talk: bool = False,
) -> Response:
    heard = exchange is None or exchange.heard
    if heard:
        cursor = replace(cursor, spoke_at=int(scene.now))
        _tell_resume_code(scene)
    cap = _call_cap(scene, call, cursor) or (_daily_cap(scene) if heard or backlog else "")
    if not scene.hanging_up and (cap or waiting.out_of_patience(scene, cursor)):
        scene.reply("call.time_to_go", capped=bool(cap))
        seat.goodbye(scene, Command(Verb.GOODBYE))
    if cursor.key and scene.table is None and not heard:
        scene.reply("table.removed")
    news = scene.close()
    speech = f"{backlog} {news}".strip()
    reading = exchange.reading if exchange else ""
    if scene.hanging_up:
        end(scene.records, scene.house, scene.now, call.id, None)
        return Response(speech, None, scene.phone.pace, reading, cap)

    key, offer = moment.key(scene), exchange.offer if exchange else None
    moved_on = key != cursor.key and not cursor.key.startswith(f"{key}.")
    question = exchange.question if exchange else ""
    if question:
        speech, news = f"{speech} {question}".strip(), f"{news} {question}".strip()
    elif scene.stage and (moved_on or scene.reprompt or cursor.faults):
        speech = f"{speech} {speak(narration.prompt(scene.listener), key)}".strip()
    cued = bool(speech) or heard
    cursor = replace(
        cursor,
        response=max(cursor.response, call.response) + 1,
        key=key,
        faults=0,
        news=scene.line.news,
        news_at=int(scene.now) if speech else cursor.news_at,
        quiet=0 if cued else cursor.quiet + 1,
        warned=0 if moved_on else cursor.warned,
    )
    if not cued:
        speech, cursor = _into_silence(scene, cursor, talk=talk)
    if heard or offer:
        scene.records.put(_remembered(scene, call, cursor, news, exchange))
    spelling = exchange is not None and exchange.repair.misses > 0
    gather = waiting.gather(scene, cursor, speech, offer, cued=cued, spelling=spelling)
    return Response(speech, gather, scene.phone.pace, reading)


def _into_silence(scene: Scene, cursor: Cursor, *, talk: bool) -> tuple[str, Cursor]:
    """A timer warning, or the prompt in other words once, and otherwise nothing."""
    warning, warned = waiting.warning(scene, cursor)
    table = scene.table
    reword = (
        cursor.quiet == 1 and not talk and (table is None or (scene.turn and not table.setup.timed))
    )
    if reword:
        warning = speak([say("call.reword", game=table.setup.game if table else None)])
    return warning, replace(cursor, warned=warned)


def _remembered(
    scene: Scene, call: Call, cursor: Cursor, said: str, exchange: Exchange | None
) -> Call:
    call = replace(_billed(scene, call, scene.now - call.started), response=cursor.response)
    if exchange is None:
        return replace(call, said="", offer=None)
    offer: Offer | None = exchange.offer
    verb = exchange.done.verb if exchange.done else ""
    if verb is Verb.REPEAT and call.offer:
        offer = call.offer
    return replace(
        call, said=said, said_key=cursor.key, last_verb=verb, offer=offer, repair=exchange.repair
    )


def _tell_resume_code(scene: Scene) -> None:
    phone = scene.phone
    if not (phone.withheld and scene.table):
        return
    if not phone.resume_code:
        code = codes.fresh(scene, codes.RESUME_DIGITS)
        scene.records.put(Code(code, phone=phone.id))
        scene.update_phone(resume_code=code)
    if not phone.resume_code or scene.reprompt or scene.hanging_up:
        scene.replies.insert(0, say("call.resume_code", code=scene.phone.resume_code))


def _drop(scene: Scene) -> None:
    table, line = scene.table, scene.line
    if table and line.call == scene.call and not line.dropped:
        timer = clock.hold(table, line, scene.now, scene.house.sand)
        table = table.with_line(replace(line, dropped_at=scene.now, timer=timer))
        told = (
            ()
            if line.away or table.phase == "over"
            else (events.Dropped(line.id, table.name_of(line.id)),)
        )
        scene.apply(Step(table, told))
    scene.close(answer=False)


def _billed(scene: Scene, call: Call, seconds: float) -> Call:
    """Count the call's time towards the day's caps, in whole minutes as Twilio does."""
    billed = max(math.ceil(seconds / 60), 1) * 60
    if billed <= call.billed:
        return call
    day = scene.house.day(scene.now).isoformat()
    scene.records.add_call_seconds(day, _payer(scene), billed - call.billed)
    return replace(call, billed=billed)


def _payer(scene: Scene) -> str:
    return WITHHELD if scene.id.startswith(WITHHELD) else scene.id


def _daily_cap(scene: Scene) -> str:
    settings = scene.house.settings
    total, own = scene.records.call_seconds(scene.house.day(scene.now).isoformat(), _payer(scene))
    if total >= settings.wordline_daily_call_minutes * 60:
        return "WORDLINE_DAILY_CALL_MINUTES"
    return (
        "WORDLINE_PHONE_DAILY_CALL_MINUTES"
        if own >= settings.wordline_phone_daily_call_minutes * 60
        else ""
    )


def _call_cap(scene: Scene, call: Call, cursor: Cursor) -> str:
    settings = scene.house.settings
    if scene.now - call.started >= settings.wordline_call_minutes * 60:
        return "WORDLINE_CALL_MINUTES"
    return "WORDLINE_CALL_LISTENS" if cursor.listens >= settings.wordline_call_listens else ""
