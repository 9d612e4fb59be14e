"""Putting a response together: the news, then a question or the prompt, then how to wait."""

from msgspec.structs import replace

from wordline.dialog import narration, wording
from wordline.dialog.actions import seat
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.counting import Count
from wordline.dialog.outcome import Outcome, reply
from wordline.dialog.prompts import say, speak
from wordline.dialog.understanding.utterance import LOW_CONFIDENCE
from wordline.dialog.voice import (
    caps,
    huddling,
    keypad,
    recogniser,
    silences,
    timeouts,
    waiting,
    withheld,
)
from wordline.dialog.voice.exchange import Exchange
from wordline.dialog.voice.state import Cursor, Input, Response
from wordline.language.text import joined

_MISSES_BEFORE_KEYS = 3


def respond(exchange: Exchange, said: Input, backlog: str = "") -> Response:
    """`backlog` is what happened at the table while the caller's last Gather was open."""
    context = exchange.context
    if said.speech or said.keys:
        context.count(Count.UTTERANCES, *[Count.NOT_UNDERSTOOD] * exchange.unplaced)
    outcome, cap = _with_any_goodbye(exchange, backlog)
    if exchange.addressed or outcome.hang_up:
        outcome = withheld.code_reminder(context, outcome) + outcome
    elif exchange.cursor.key and context.table is None:
        outcome += reply("table.removed")
    if outcome.hang_up:  # Nothing follows a goodbye.
        context.close(None)
        return Response(
            joined(backlog, speak([*outcome.replies])), None, context.phone.pace, cap=cap
        )

    if context.turn and exchange.cursor.response and _has_moved_on(exchange):
        to_hear = joined(backlog, speak(narration.prompt(context.view)))
        timeouts.start_clock_after(context, to_hear, huddled=exchange.cursor.huddled)
    told = context.close(outcome)
    news = joined(speak(waiting.praise(exchange)), backlog, told)
    question = speak([exchange.question]) if exchange.question else ""
    speech = joined(news, question or _prompt(exchange, outcome))
    cursor = _advanced(exchange, said, spoke=bool(speech))
    if cursor.quiet and not exchange.state.offered:
        speech, cursor = _into_silence(context, cursor, talk=bool(said.speech))
    if exchange.addressed:
        is_worth_repeating = (said.speech or said.keys) and not exchange.did(Verb.WAIT)
        _remember(exchange, cursor, joined(news, question) if is_worth_repeating else "")
    if huddling.is_called(context):
        speech, conference = huddling.going_in(exchange, cursor, speech)
        return Response(speech, pace=context.phone.pace, conference=conference)
    if noisy := _may_be_noisy(exchange, said, cursor):
        move = context.expecting.move
        speech = speak([say("call.noisy"), recogniser.cue(context, exchange.state, keys=True)])
        speech = speech if move else joined(speech, speak([silences.reworded(context)]))
    has_missed = exchange.question and not exchange.state.offered
    asks_for_keys = noisy or bool(has_missed and exchange.tries.misses >= _MISSES_BEFORE_KEYS)
    is_cued = not (cursor.quiet or asks_for_keys or (exchange.did(Verb.WAIT) and not question))
    response = _waiting(exchange, cursor, speech, is_cued=is_cued, asks_for_keys=asks_for_keys)
    if response.gather and response.gather.listen and not caps.may_listen(context):
        by_keypad = replace(cursor, has_spoken=False, keyed=timeouts.KEYPAD_ONLY)
        speech = joined(
            "" if exchange.did(Verb.LISTEN) else speech, speak([say("call.keypad_only")])
        )
        return _waiting(exchange, by_keypad, speech)._replace(cap=caps.LISTENS)
    return response


def _into_silence(context: InputContext, cursor: Cursor, *, talk: bool) -> tuple[str, Cursor]:
    if reassurance := waiting.reassurance(context, cursor):
        return speak([reassurance]), replace(cursor, lulls=cursor.lulls + 1)
    return silences.into_silence(context, cursor, talk=talk)


def _waiting(
    exchange: Exchange,
    cursor: Cursor,
    speech: str,
    *,
    is_cued: bool = True,
    asks_for_keys: bool = False,
) -> Response:
    context = exchange.context
    is_idle_poll = not speech and waiting.is_waiting(context)
    off_turn = None
    if context.table and not context.turn:
        off_turn = waiting.listen_for(exchange, cursor, speech)
    if not (off_turn or exchange.state.offered):
        speech, cursor = waiting.with_how_to_be_heard(context, cursor, speech)
    if speech:
        reading = wording.reading_time(speech, context.phone.pace)
        cursor = replace(cursor, silent_from=int(context.now + reading))
    if cursor.keyed:
        speech = keypad.in_keys(context, speech)
    asking = recogniser.cue(context, exchange.state, keys=bool(cursor.keyed))
    cue = speak([asking], cursor.key) if is_cued else ""
    gather = timeouts.gather(
        context,
        cursor,
        speech,
        cue,
        exchange.state,
        exchange.tries,
        asks_for_keys=asks_for_keys,
        off_turn=off_turn,
    )
    fills_a_lull = is_idle_poll or cursor.lulls > exchange.cursor.lulls
    return Response(speech, gather, context.phone.pace, fills_a_lull=fills_a_lull)


def _may_be_noisy(exchange: Exchange, said: Input, cursor: Cursor) -> bool:
    """Whether noise may be holding every Gather, so that neither words nor keys get through."""
    context = exchange.context
    if exchange.state.offered or cursor.keyed or len(context.seats) > 1:
        return False
    is_garbled = exchange.unplaced and 0 < (said.confidence or 0) < LOW_CONFIDENCE
    if context.table is None:
        return cursor.quiet == 2 or (is_garbled and cursor.unplaced % 2 == 0)
    return is_garbled and cursor.unplaced % 2 == 0 and context.expecting.move is not None


def _with_any_goodbye(exchange: Exchange, backlog: str) -> tuple[Outcome, str]:
    """Say goodbye after a long silence, or at a cap. Also gives the cap's setting."""
    context, cursor, outcome = exchange.context, exchange.cursor, exchange.outcome
    is_live = exchange.addressed or backlog
    cap = caps.for_the_call(context, exchange.call, cursor)
    if not cap and is_live:  # A bare poll reads as little as it can.
        cap = caps.for_the_day(context)
    is_idle = (exchange.unplaced or not is_live) and not waiting.is_waiting(context)
    gone_quiet = is_idle and silences.out_of_patience(context, cursor)
    if (cap or gone_quiet) and not outcome.hang_up:
        outcome = (outcome if cap else Outcome()) + reply("call.time_to_go", capped=bool(cap))
        outcome += seat.goodbye(context, Command(Verb.GOODBYE))
    return outcome, cap


def _has_moved_on(exchange: Exchange) -> bool:
    """Whether something new is asked. The end of a roll call leaves the same question open."""
    return exchange.context.prompt_id not in (exchange.cursor.key, exchange.cursor.ask)


def _prompt(exchange: Exchange, outcome: Outcome) -> str:
    context = exchange.context
    is_due = _has_moved_on(exchange) or outcome.reprompt or exchange.cursor.faults
    if not (is_due and context.session):
        return ""
    prompt = narration.prompt(context.view)
    if not huddling.is_called(context):
        prompt += huddling.offer(context) + waiting.how_to_guess(context)
    return speak(context.lessons.teach_aloud(prompt), context.prompt_id)


def _advanced(exchange: Exchange, said: Input, *, spoke: bool) -> Cursor:
    context, cursor, now = exchange.context, exchange.cursor, int(exchange.context.now)
    understood = exchange.addressed and not exchange.unplaced
    moved_on = _has_moved_on(exchange)
    wants_to_speak = exchange.did(Verb.LISTEN) or (understood and bool(said.speech))
    has_spoken = cursor.has_spoken or wants_to_speak
    # News on the clock, such as a bot's suggestion at half time, stands for the first warning.
    warned = cursor.warned
    if cursor.huddled or (spoke and not (exchange.addressed or warned)):
        warned = silences.warnings_due(context)
    advanced = replace(
        cursor,
        response=max(cursor.response, exchange.call.response) + 1,
        key=context.prompt_id,
        ask=context.seated.table.ask_id if context.turn else "",
        faults=0,
        news=context.line.news,
        spoke_at=now if understood or waiting.is_waiting(context) else cursor.spoke_at,
        news_at=now if spoke and not exchange.unplaced else cursor.news_at,
        quiet=0 if spoke or exchange.addressed else cursor.quiet + 1,
        warned=0 if moved_on or exchange.did(Verb.WAIT) else warned,
        unplaced=0 if understood or moved_on else cursor.unplaced + exchange.unplaced,
        keys="",
        huddled=False,
        has_spoken=has_spoken,
        keyed=0 if has_spoken else cursor.keyed + _weight(exchange, said),
    )
    return waiting.with_any_guess(exchange, advanced)


def _weight(exchange: Exchange, said: Input) -> int:
    """One key may be a short cut. A keyed word, or keys against noise, mean a keypad player."""
    if exchange.unplaced and exchange.cursor.keyed:
        return timeouts.KEYPAD_ONLY
    if not said.keys:
        return 0
    is_move = len(said.keys) > 1 and said.keys.isdigit() and exchange.state.offered
    return (
        timeouts.KEYPAD_ONLY if is_move or exchange.cursor.unplaced else not exchange.cursor.keyed
    )


def _remember(exchange: Exchange, cursor: Cursor, said: str) -> None:
    # A star that is met with a new question has had its answer.
    done = None if exchange.did(Verb.LISTEN) and _has_moved_on(exchange) else exchange.done
    call = replace(
        caps.billed(exchange.context, exchange.call),
        response=cursor.response,
        said=said,
        prompt_id=cursor.key,
        last_verb=done.verb if done and not (done.rest or done.who) else "",
        state=exchange.state,
        tries=exchange.tries,
    )
    exchange.context.records.put(call)
