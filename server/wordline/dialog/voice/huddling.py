"""A caller's way into a huddle's conference, and back.

No Gather runs in a conference, so both callers are beyond reach until one presses star or its time
limit ends it. `clock.timer_for` starts no clock for them meanwhile.
"""

import math

from msgspec.structs import replace

from wordline.dialog import wording
from wordline.dialog.commands import Verb
from wordline.dialog.context import InputContext
from wordline.dialog.counting import Count
from wordline.dialog.outcome import DONE, Outcome, reply
from wordline.dialog.pending import Listening
from wordline.dialog.prompts import Rank, Say, say, speak
from wordline.dialog.voice import timeouts
from wordline.dialog.voice.exchange import Exchange
from wordline.dialog.voice.state import Conference, Cursor
from wordline.engine import huddle
from wordline.engine.game import Step


def offer(context: InputContext) -> list[Say]:
    name = _partner(context)
    return [say("huddle.offer", Rank.LESSON, name=name)] if name and context.turn else []


def interrupts(exchange: Exchange) -> bool:
    """Whether the caller is back from a huddle or called into one, in place of what they said."""
    context = exchange.context
    if not exchange.cursor.huddled and is_called(context):
        exchange.addressed, exchange.state = True, Listening()
        return True
    leave(context)
    if exchange.cursor.huddled:
        exchange.addressed = True
        exchange.outcome += _welcome_back(context, exchange.cursor)
    return exchange.cursor.huddled


def is_called(context: InputContext) -> bool:
    until = context.line.huddle_until
    return huddle.is_worth_joining(until, context.now) and bool(_partner(context))


def leave(context: InputContext) -> None:
    if context.line.huddle_until:
        context.apply(Step(huddle.end(context.seated.table, context.line)))


def going_in(exchange: Exchange, cursor: Cursor, speech: str) -> tuple[str, Conference]:
    """What is said on the way, after `speech`, and the conference."""
    context, until = exchange.context, exchange.context.line.huddle_until
    how = say("huddle.going_in", name=_partner(context), asked=exchange.did(Verb.HUDDLE))
    speech = f"{speech} {speak([how])}".strip()
    seconds = max(round(until - context.now - wording.reading_time(speech, context.phone.pace)), 1)
    context.count(Count.CONFERENCE_MINUTES, by=math.ceil(seconds / 60))
    name = f"huddle-{context.seated.table.id}-{context.seated.table.ask_id}"
    return speech, Conference(replace(cursor, huddled=True), name, seconds)


def _partner(context: InputContext) -> str:
    seat = huddle.partner(context.table, context.line) if context.table else None
    return context.view.name(seat) if isinstance(seat, int) else ""


def _welcome_back(context: InputContext, cursor: Cursor) -> Outcome:
    if context.table is None or context.prompt_id != cursor.key:
        return DONE  # The table has moved on, and its news says how.
    return reply("huddle.over", seconds=timeouts.seconds_left(context))
