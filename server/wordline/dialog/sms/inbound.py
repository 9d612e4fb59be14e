"""One incoming text, from its body to the texts that answer it."""

import zlib

from msgspec.structs import replace

from wordline.dialog import actions, commands, confirm, narration, switching, whereabouts
from wordline.dialog.action import Needs
from wordline.dialog.actions import consent, info
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.counting import Count
from wordline.dialog.environment import Environment
from wordline.dialog.outcome import DONE, Outcome, explained, reply
from wordline.dialog.pending import Confirming, Listening, Pending
from wordline.dialog.prompts import Rank, say
from wordline.dialog.records import DamagedError, NewerError, Records
from wordline.dialog.sms import carrier, compose, lines, pestering
from wordline.dialog.sms.carrier import Keyword
from wordline.dialog.understanding import moves, understand
from wordline.dialog.understanding.reading import Reading, Stance, Sure
from wordline.dialog.understanding.utterance import Utterance
from wordline.engine.phone import Offered, Phone
from wordline.language.text import one_word

DOUBLE_SECONDS = 5
CONFIRM_SECONDS = 10 * 60
_LATE_REPORT_SECONDS = 2 * 60
_RECAPS = (info.recap, info.status)


def receive(context: InputContext, body: str, opt_out_type: str = "") -> None:
    if carrier.needs_no_answer(body):
        return
    text, phone = lines.meant(body, context), context.phone
    keyword = carrier.keyword(text, opt_out_type)
    if keyword is Keyword.OPT_OUT:
        is_ours = not (_taken_by_twilio(body, opt_out_type) or phone.opted_out)
        consent.stop_texting(context, confirm=is_ours)
        context.close(None)
        return
    checksum = zlib.crc32(body.encode(errors="replace"))
    if _is_double(context, checksum) or (keyword is Keyword.HELP and opt_out_type):
        return  # Twilio has answered a HELP.
    if phone.opted_out and keyword is not Keyword.OPT_IN:
        if commands.parse(text).verb == Verb.FORGET:
            consent.forget(context, Command(Verb.FORGET))
        return

    again = phone.last_text is not None and phone.last_text.checksum == checksum
    outcome = _respond(context, text, keyword, again=again)
    asked = outcome.suggests
    offered = Offered(asked.verb, asked.rest, asked.who, context.prompt_id) if asked else None
    if keyword is Keyword.HELP:
        settings = context.env.settings
        contact = settings.wordline_contact or settings.public_url
        outcome += Outcome(notice=say("general.help", contact=contact))
    if outcome.puzzled:
        context.count(Count.NOT_UNDERSTOOD)
    last = pestering.noted(context, checksum)
    unplaced = phone.unplaced + 1 if outcome.puzzled else 0
    answer = pestering.answer(outcome, senseless=unplaced, repeats=last.repeats)
    context.close(None if context.phone.opted_out else answer)
    if not outcome.forgotten:
        last = replace(last, table_revision=context.table.revision if context.table else 0)
        context.update_phone(
            last_text=last, offered=offered, unplaced=unplaced, landline=False, in_doubt=False
        )


def apologise(
    records: Records, env: Environment, now: float, number: str, body: str, opt_out_type: str
) -> None:
    """Answer a text that `receive` failed on, without opening a table.

    An opt-out still holds. A damaged record gives way only to that, or to FORGET ME.
    """
    if carrier.needs_no_answer(body):
        return
    text, key = lines.meant(body, None), "general.fault"
    opts_out = carrier.keyword(text, opt_out_type) is Keyword.OPT_OUT
    by_twilio = opts_out and _taken_by_twilio(body, opt_out_type)
    try:
        phone = records.get(Phone, number) or Phone(number)
    except NewerError:
        phone, key = None, "general.newer_phone"
    except DamagedError:
        phone, key = None, "general.unreadable_phone"
        if (opts_out and not by_twilio) or commands.parse(text).verb == Verb.FORGET:
            phone = Phone(number, opted_out=not records.takes_texts(number))
            consent.forget_damaged(records, env, now, number)
            key = "general.forgotten"
    if opts_out and phone:
        records.put(replace(phone, opted_out=True, asked_for=""))
        if not (by_twilio or phone.opted_out):
            consent.confirm_opt_out(records, now, number)
    elif not by_twilio:
        records.send(number, compose.compose(now, [say(key)]))


def undeliverable(context: InputContext, *, landline: bool) -> None:
    """Twilio reports that the phone has opted out, or can't take texts at all."""
    if landline:
        context.update_phone(landline=True)
        consent.step_away_from_texts(context)
    elif context.now - context.phone.opted_in_at > _LATE_REPORT_SECONDS:
        consent.stop_texting(context, confirm=False)
    else:
        return  # The report is of a text sent before its START.
    context.close(None)


def _taken_by_twilio(body: str, opt_out_type: str) -> bool:
    """Twilio enforces and confirms an opt-out that it took itself. Any other is left to us."""
    return bool(opt_out_type) or carrier.is_keyword(body)


def _is_double(context: InputContext, checksum: int) -> bool:
    """Whether the carrier has delivered the last text again, under a new id."""
    last = context.phone.last_text
    return (
        last is not None
        and last.checksum == checksum
        and context.now - last.at <= DOUBLE_SECONDS
        and last.table_revision == (context.table.revision if context.table else 0)
        and context.records.has_unsent(context.id)
    )


def _respond(context: InputContext, text: str, keyword: Keyword | None, *, again: bool) -> Outcome:
    verb = commands.parse(text).verb
    walks_away = actions.action_for(context, verb).walks_away
    if not walks_away:
        context.fire_timeouts()  # Not for a leaver, so that a table that fails can still be left.
    stays_away = verb in (Verb.PAUSE, Verb.GOODBYE) or (walks_away and not context.phone.opted_out)
    resuming = context.changes_channel or (context.line.away and not stays_away)
    outcome = context.take_channel()
    for there in switching.elsewhere(context, lambda place: place.by_call and not place.paused):
        there.take_channel()  # Somebody who texts is texted about all their games.
    if not stays_away:
        context.come_back()
    if context.phone.opted_out:
        consent.text_again(context)
        return outcome + actions.act(context, Command(Verb.REPEAT))

    said = Utterance(context, text, _pending(context))
    reading = _as_keyword(said, keyword) or understand(said)
    action = actions.action_for(context, reading.commands[0].verb) if reading.commands else None
    if resuming and not (action and (action.walks_away or action.handle in _RECAPS)):
        recap = narration.recap(context.view)
        outcome += Outcome(tuple(each._replace(rank=Rank.DETAIL) for each in recap))
    if keyword and moves.could_be_move(said, text) and reading.stance is not Stance.ACCEPTS:
        reading = reading._replace(also="")
        if not (said.expecting.on_yes and verb == Verb.YES):
            outcome += Outcome(afterwards=(say("general.reserved", word=one_word(text)),))
    if reading.commands and (reading.sure is not Sure.CERTAIN or _may_be_astray(context, reading)):
        command = reading.commands[0]
        heading = whereabouts.heading(context.view) if context.table else []
        asked = Outcome((*heading, confirm.about(context, Confirming(command))), promptless=True)
        if reading.also:
            asked += reply("general.to_play_it", word=reading.also)
        return outcome + asked + Outcome(suggests=command)
    return outcome + _carry_out(said, reading, again=again)


def _may_be_astray(context: InputContext, reading: Reading) -> bool:
    """Whether a move may have been meant for another game, and couldn't be taken back here."""
    command, table = reading.commands[0], context.table
    if not (context.phone.in_doubt and table) or reading.stance is Stance.ACCEPTS:
        return False
    action = actions.action_for(context, command.verb)
    is_final = action.for_the_ask or (action.costly and action.needs is not Needs.NOTHING)
    return is_final and not (table.state and context.view.game.can_take_back(table.state, command))


def _as_keyword(said: Utterance, keyword: Keyword | None) -> Reading | None:
    """A carrier's keyword is never scored, whatever else it may mean."""
    if keyword is Keyword.HELP:
        return Reading((Command(Verb.MENU),), Sure.CERTAIN)
    if keyword is None or said.command.verb == Verb.YES:
        return None
    in_lobby = said.context.table is not None and said.context.table.phase == "lobby"
    return None if in_lobby else Reading((Command(Verb.CHAT),), Sure.CERTAIN)


def _carry_out(said: Utterance, reading: Reading, *, again: bool) -> Outcome:
    context = said.context
    if reading.commands:
        done = actions.act(context, replace(reading.commands[0], again=again), reading.also)
        return done + (actions.act(context, reading.aside) if reading.aside else DONE)
    if reading.stance is Stance.DENIES:
        return reply("confirm.never_mind") + (DONE if context.table else reply("general.menu"))
    if reading.refusal:
        return explained(reading.refusal, context.table)
    return actions.act(context, Command(Verb.PUZZLED, again=context.phone.unplaced % 2 == 1))


def _pending(context: InputContext) -> Pending:
    """The question in our last reply, unless it is old, or was about a turn that has passed."""
    offered, last = context.phone.offered, context.phone.last_text
    if offered is None or last is None or context.now >= last.at + CONFIRM_SECONDS:
        return Listening()
    for_the_ask = actions.action_for(context, offered.verb).for_the_ask
    if for_the_ask and offered.prompt_id != context.prompt_id:
        return Listening()
    return Confirming(Command(offered.verb, offered.rest, offered.who))
