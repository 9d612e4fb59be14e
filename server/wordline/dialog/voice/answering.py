"""The start of a call that we placed. Until a person shows that they are there, no seat moves.

Voicemail talks and presses nothing, so only a key or one of a few short replies counts.
"""

from msgspec.structs import replace

from wordline.dialog import commands, switching
from wordline.dialog.actions import ring_me
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.counting import Count
from wordline.dialog.environment import Environment
from wordline.dialog.prompts import Say, say, speak
from wordline.dialog.records import Records
from wordline.dialog.voice import calling, caps, ringing
from wordline.dialog.voice.state import Call, Cursor, Gather, Input, Response
from wordline.engine.names import is_numbered
from wordline.language.text import tokens

_REPLIES = WORDINGS["picking_up"]
_SUBJECTS = WORDINGS["marked_endings"]["subjects"]
_STOP_KEY = "9"
_WAIT = 5  # Seconds.
_TRIES = 2
_LONGEST_REPLY = 6  # Words. A recorded greeting has more.


def answered(
    records: Records, env: Environment, now: float, sid: str, number: str, lease: str
) -> Response:
    context = InputContext(records, env, now, number)
    records.put(Call(sid, number, started=now, billed=ringing.PREPAID_SECONDS, lease=lease))
    context.count(Count.MINUTES_OUT, by=ringing.PREPAID_SECONDS // 60)
    table = ringing.waiting_table(context)
    others = [seat.name for seat in table.seats if seat.line not in (None, number)] if table else []
    named = [name for name in others if not is_numbered(name)]
    calling_about = say("ring.calling", waiting=table is not None, names=named[:3])
    return _ask(context, Cursor(), [calling_about], listen=True)


def turn(
    records: Records,
    env: Environment,
    now: float,
    sid: str,
    number: str,
    cursor: Cursor,
    said: Input,
) -> Response:
    call = records.get(Call, sid) or Call(sid, number, started=now)
    context = InputContext(records, env, now, number, sid)
    words = tokens(said.speech)
    is_brief = 0 < len(words) <= _LONGEST_REPLY
    if call.ended:
        return Response("")
    if said.keys == _STOP_KEY or (is_brief and _asks_to_stop(said.speech)):
        stopped = ring_me.stop(context, Command(Verb.DONT_RING)).replies
        context.close(None)
        return _goodbye(context, *stopped)
    is_keen = _ends_in_a_move(words) or (is_brief and set(words) <= set(_REPLIES["play"]))
    if said.keys or said.finished or is_keen:
        _note_a_person(context, call)
        if (table := ringing.waiting_table(context)) and not _has_texted_since(context, call):
            switching.switch_to(context, table.id)
        return calling.welcome(context, call, replace(cursor, unanswered=0))
    if is_brief and " ".join(words) in _REPLIES["later"]:
        _note_a_person(context, call)
        return _goodbye(context, say("ring.later"))
    if cursor.unanswered < _TRIES:
        return _ask(context, cursor, [say("call.welcome", back=False)] * is_brief, listen=is_brief)
    return _goodbye(context, say("ring.later"))


def _ends_in_a_move(words: list[str]) -> bool:
    """As no voicemail greeting does, and nor does "I can't play now"."""
    *before, marker, word = ["", "", "", *words]
    is_marked = marker == Verb.PLAY and before[-1] not in _SUBJECTS
    return is_marked and word not in (*WORDINGS["when"], "now")


def _asks_to_stop(speech: str) -> bool:
    is_plain = not set(tokens(speech)).isdisjoint(_REPLIES["stop"])
    return is_plain or commands.parse(speech).verb == Verb.DONT_RING


def _has_texted_since(context: InputContext, call: Call) -> bool:
    """Then the phone is at the game of its own choosing, and the key may have been held up."""
    last = context.phone.last_text
    return last is not None and last.at > call.started


def _note_a_person(context: InputContext, call: Call) -> None:
    ringing.release(context, call.lease, billed=True)
    if context.phone.unanswered:
        context.update_phone(unanswered=0)


def _ask(context: InputContext, cursor: Cursor, first: list[Say], *, listen: bool) -> Response:
    """The keys go inside the Gather, so that one can be pressed while they are being told."""
    listen = listen and caps.may_listen(context)
    cursor = replace(
        cursor,
        response=cursor.response + 1,
        unanswered=cursor.unanswered + 1,
        listens=cursor.listens + listen,
        faults=0,
    )
    choices = speak([say("ring.choices", listening=listen, stop=_STOP_KEY)])
    gather = Gather(cursor, _WAIT, listen, "one", choices, tuple(_REPLIES["hints"]))
    return Response(speak(first), gather, context.phone.pace)


def _goodbye(context: InputContext, *first: Say) -> Response:
    goodbye = say("general.goodbye", saved=False)
    return Response(speak([*first, goodbye]), pace=context.phone.pace)
