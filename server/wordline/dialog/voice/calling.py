"""A call from its greeting to its end: the three things that Twilio tells us."""

import re

from msgspec.structs import replace

from wordline.dialog import actions, narration
from wordline.dialog.actions import codes
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.environment import Environment
from wordline.dialog.outcome import reply
from wordline.dialog.pending import Listening
from wordline.dialog.prompts import say, speak
from wordline.dialog.records import Records
from wordline.dialog.understanding import corrections, echo, keys, understand
from wordline.dialog.understanding.reading import Reading
from wordline.dialog.understanding.utterance import Utterance
from wordline.dialog.voice import (
    caps,
    huddling,
    keypad,
    recogniser,
    responding,
    silences,
    withheld,
)
from wordline.dialog.voice.exchange import Exchange
from wordline.dialog.voice.state import Call, Cursor, Input, Response
from wordline.engine import clock, events, seating
from wordline.engine.game import Step
from wordline.engine.phone import WITHHELD

# Carriers spell ANONYMOUS, UNAVAILABLE, UNKNOWN, BLOCKED and RESTRICTED on the keypad.
_HIDDEN = {"+266696687", "+86282452253", "+8656696", "+2562533", "+7378742833"}


def phone_id(caller: str, call: str) -> str:
    known = re.fullmatch(r"\+[0-9]{7,15}", caller) and caller not in _HIDDEN
    return caller if known else f"{WITHHELD}:{call}"


def ring(records: Records, env: Environment, now: float, sid: str, caller: str) -> Response:
    call = Call(sid, phone_id(caller, sid), started=now)
    context = InputContext(records, env, now, call.phone, sid)
    if cap := caps.for_the_day(context):
        if not caps.may_apologise(context):
            return Response("", cap=cap, busy=True)
        records.put(replace(caps.billed(context, call), ended=True))
        sorry = say("call.capped", own=cap == caps.A_PHONES_DAY, saved=context.table is not None)
        return Response(speak([sorry]), cap=cap)
    return welcome(context, call, Cursor())


def welcome(context: InputContext, call: Call, cursor: Cursor) -> Response:
    return _respond(_greet(context, call, cursor), Input())


def turn(
    records: Records,
    env: Environment,
    now: float,
    sid: str,
    caller: str,
    cursor: Cursor,
    said: Input,
) -> Response:
    call = records.get(Call, sid) or Call(sid, phone_id(caller, sid), started=now)
    context = InputContext(records, env, now, call.phone, sid, heard=cursor.news)
    context.fire_timeouts()
    line = context.line
    if call.ended or line.call != sid:
        return Response("" if call.ended else speak([say("call.moved")]), pace=context.phone.pace)
    if cursor.response < call.response:
        said = Input()  # An answer to an older prompt than the last.
    if more := keypad.awaiting_more(cursor, said):
        return Response("", more)
    said = said._replace(keys=cursor.keys + said.keys)
    code = withheld.code_given(context, said)
    if code and (phone := withheld.resumed(context, code)):
        context.close(None)
        resumed = InputContext(records, env, now, phone, sid)
        return welcome(resumed, replace(call, phone=phone), cursor)
    backlog = context.unheard
    exchange = Exchange(context, call, cursor)
    with codes.guessing(context, code):
        if huddling.interrupts(exchange):
            return _respond(exchange, Input(), backlog)
        exchange.take(reading := _reading(exchange, said), said.speech)
    return _respond(exchange, said, backlog)._replace(reading=str(reading or ""))


def end(records: Records, env: Environment, now: float, sid: str, seconds: int | None) -> None:
    """The call is over, whoever ended it. To the game that is only a pause."""
    call = records.get(Call, sid)
    if call is None:
        return
    context = InputContext(records, env, now, call.phone)
    context.fire_timeouts()
    records.put(replace(caps.billed(context, call, seconds), ended=True))
    if context.line.call == sid and not context.line.dropped:
        _drop(context)
    if context.phone.call == sid:
        context.update_phone(call=None)
    context.close(None)


def _greet(context: InputContext, call: Call, cursor: Cursor) -> Exchange:
    context.fire_timeouts()
    huddling.leave(context)
    unplayed = context.take_channel()
    context.come_back()
    resuming = context.table is not None and context.table.phase != "over"
    where = actions.act(context, Command(Verb.BACK if context.table else Verb.MENU))
    greeting = Exchange(context, replace(call, state=Listening()), cursor)
    greeting.addressed = True
    greeting.outcome = reply("call.welcome", back=resuming) + unplayed + where
    return greeting


def _reading(exchange: Exchange, said: Input) -> Reading | None:
    context, call, cursor = exchange.context, exchange.call, exchange.cursor
    if said.keys:
        return keys.read(context, said.keys, exchange.state, greeting=cursor.response == 1)
    if not said.speech:
        return None
    cue = speak([recogniser.cue(context, exchange.state)], cursor.key)
    prompt = narration.prompt(context.view) if context.table else [say("general.menu")]
    ours = f"{call.said} {cue} {speak([*prompt, silences.reworded(context)], cursor.key)} {cue}"
    utterance = Utterance(
        context,
        corrections.without_gloss(echo.without_cue(said.speech, cue)),
        exchange.state,
        exchange.tries,
        said.confidence,
        ours,
        first=not cursor.unplaced,
        last_verb=call.last_verb if call.prompt_id == context.prompt_id else "",
    )
    return understand(utterance)


def _respond(exchange: Exchange, said: Input, backlog: str = "") -> Response:
    context, response = exchange.context, responding.respond(exchange, said, backlog)
    if not (response.gather or response.conference):
        end(context.records, context.env, context.now, exchange.call.id, None)
    return response


def _drop(context: InputContext) -> None:
    """Hold the line's clock, and tell the table if it would notice."""
    huddling.leave(context)
    table, line = context.table, context.line
    assert table
    is_out_of_reach = context.phone.opted_out and not context.phone.rung_by
    if is_out_of_reach and (table.timed or table.turns_lapse):
        context.apply(seating.go_away(table, line))
        table, line = context.seated.table, context.line
    timer = clock.hold(table, line, context.now, context.env.turn_seconds)
    table = table.with_line(replace(line, dropped_at=context.now, timer=timer))
    missed = not line.away and table.phase != "over"
    context.apply(Step(table, (events.Dropped(line.id, table.name_of(line.id)),) if missed else ()))
