"""A call from its greeting to its end: the three things that Twilio tells us."""

import re

from msgspec.structs import replace

from wordline.dialog.actions import looking
from wordline.dialog.commands import Command, Verb
from wordline.dialog.house import House
from wordline.dialog.prompts import say, speak
from wordline.dialog.records import Records
from wordline.dialog.scene import Scene
from wordline.dialog.voice import caps, responding, withheld
from wordline.dialog.voice.exchange import Exchange
from wordline.dialog.voice.state import Call, Cursor, Input, Response
from wordline.games.core import Step
from wordline.table import clock, events
from wordline.table.phone import WITHHELD

# Carriers spell ANONYMOUS, UNAVAILABLE, UNKNOWN, BLOCKED and RESTRICTED on the keypad.
_HIDDEN = {"+266696687", "+86282452253", "+8656696", "+2562533", "+7378742833"}


def phone_id(caller: str, call: str) -> str:
    known = re.fullmatch(r"\+[0-9]{7,15}", caller) and caller not in _HIDDEN
    return caller if known else f"{WITHHELD}:{call}"


def ring(records: Records, house: House, now: float, sid: str, caller: str) -> Response:
    call = Call(sid, phone_id(caller, sid), started=now)
    scene = Scene(records, house, now, call.phone)
    if cap := caps.for_the_day(scene):
        if caps.has_apologised(scene):
            return Response("", cap=cap, busy=True)
        records.put(replace(caps.billed(scene, call), ended=True))
        sorry = say("call.capped", own=cap == caps.A_PHONES_DAY, saved=scene.table is not None)
        return Response(speak([sorry]), cap=cap)
    return _respond(_greet(scene, call, Cursor()))


def turn(
    records: Records, house: House, now: float, sid: str, caller: str, cursor: Cursor, said: Input
) -> Response:
    call = records.get(Call, sid) or Call(sid, phone_id(caller, sid), started=now)
    scene = Scene(records, house, now, call.phone)
    scene.call = sid
    line = scene.line
    if call.ended or line.call != sid:
        return Response("" if call.ended else speak([say("call.moved")]), pace=scene.phone.pace)
    if cursor.response < call.response:
        said = Input()  # An answer to an older prompt than the last.
    if phone := withheld.resumed(scene, said):
        scene.close(answer=False)
        resumed = Scene(records, house, now, phone)
        return _respond(_greet(resumed, replace(call, phone=phone), cursor))
    backlog = records.news(sid, cursor.news, line.news) if line.news > cursor.news else []
    exchange = Exchange(scene, call, cursor)
    exchange.take(said)
    return _respond(exchange, " ".join(backlog))


def end(records: Records, house: House, now: float, sid: str, seconds: int | None) -> None:
    """The call is over, whoever ended it. To the game that is only a pause."""
    call = records.get(Call, sid)
    if call is None:
        return
    scene = Scene(records, house, now, call.phone)
    records.put(replace(caps.billed(scene, call, seconds), ended=True))
    if scene.line.call == sid and not scene.line.dropped:
        _drop(scene)
    scene.close(answer=False)


def _greet(scene: Scene, call: Call, cursor: Cursor) -> Exchange:
    scene.arrive(call.id)
    scene.come_back()
    resuming = scene.table is not None and scene.table.phase != "over"
    scene.replies.insert(0, say("call.welcome", back=resuming))
    if scene.table:
        looking.recap(scene, Command(Verb.BACK))
    else:
        looking.menu(scene, Command(Verb.MENU))
    greeting = Exchange(scene, replace(call, offer=None), cursor)
    greeting.heard = True
    return greeting


def _respond(exchange: Exchange, backlog: str = "") -> Response:
    scene, response = exchange.scene, responding.respond(exchange, backlog)
    if response.gather is None:
        end(scene.records, scene.house, scene.now, exchange.call.id, None)
    return response


def _drop(scene: Scene) -> None:
    """Hold the line's clock, and tell the table if it would notice."""
    table, line = scene.table, scene.line
    assert table
    timer = clock.hold(table, line, scene.now, scene.house.sand)
    table = table.with_line(replace(line, dropped_at=scene.now, timer=timer))
    missed = not line.away and table.phase != "over"
    scene.apply(Step(table, (events.Dropped(line.id, table.name_of(line.id)),) if missed else ()))
