"""One incoming text, from its body to the texts that answer it."""

import zlib

from wordline.dialog import actions, commands
from wordline.dialog.actions import info, moves
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import Outcome, reply
from wordline.dialog.prompts import say
from wordline.dialog.records import DamagedError, NewerError, Records
from wordline.dialog.sms import carrier, compose
from wordline.dialog.sms.carrier import Keyword
from wordline.engine import seating
from wordline.engine.phone import LastText, Phone
from wordline.language.text import one_word, tokens

DOUBLE_SECONDS = 5
CONFIRM_SECONDS = 10 * 60
_LATE_REPORT_SECONDS = 2 * 60


def receive(context: InputContext, body: str, opt_out_type: str = "") -> None:
    if carrier.needs_no_answer(body):
        return
    keyword, phone = carrier.keyword(body, opt_out_type), context.phone
    if keyword is Keyword.OPT_OUT:
        context.update_phone(opted_out=True)
        _stop_texting(context)
        return
    checksum = zlib.crc32(body.encode(errors="replace"))
    if (phone.opted_out and keyword is not Keyword.OPT_IN) or _is_double(context, checksum):
        return
    if keyword is Keyword.HELP and opt_out_type:
        return  # Twilio has answered it.

    confirming = ""
    if phone.opted_out or keyword:
        outcome = _keyword(context, keyword, body)
    else:
        outcome, confirming = _command(context, body)
    context.close(outcome)
    if not outcome.forgotten:
        last = LastText(checksum, context.now, context.table.revision if context.table else 0)
        context.update_phone(last_text=last, confirming=confirming, landline=False)


def apologise(records: Records, now: float, number: str, body: str) -> None:
    """Answer a text that `receive` failed on. Only FORGET ME gets past a damaged record."""
    key = "general.fault"
    try:
        records.get(Phone, number)
    except NewerError:
        key = "general.newer_phone"
    except DamagedError:
        key = "general.unreadable_phone"
        if commands.parse(body).verb == Verb.FORGET:
            records.drop(Phone(number))
            key = "general.forgotten"
    if carrier.keyword(body) is not Keyword.OPT_OUT:
        records.send(number, compose.compose(now, [say(key)]))


def undeliverable(context: InputContext, *, landline: bool) -> None:
    """Twilio reports that the phone has opted out, or can't take texts at all."""
    if landline:
        context.update_phone(landline=True)
    elif context.now - context.phone.opted_in_at > _LATE_REPORT_SECONDS:
        context.update_phone(opted_out=True)
    else:
        return  # The report is of a text sent before its START.
    _stop_texting(context)


def _stop_texting(context: InputContext) -> None:
    line = context.line
    if context.table and (line.dropped or not line.voice):
        context.apply(seating.go_away(context.table, line))
    context.close(None)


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


def _keyword(context: InputContext, keyword: Keyword | None, body: str) -> Outcome:
    context.fire_timeouts()
    outcome = context.take_channel()
    context.come_back()
    if context.phone.opted_out:
        context.update_phone(opted_out=False, opted_in_at=context.now)
        return outcome + actions.act(context, Command(Verb.REPEAT))
    if keyword is Keyword.HELP or context.table is None:
        outcome += info.menu(context, Command(Verb.MENU))
    if moves.could_be_move(context, body):
        outcome += reply("general.reserved", word=one_word(body))
    return outcome


def _command(context: InputContext, body: str) -> tuple[Outcome, str]:
    """Carry out a command. Also gives its fingerprint, if it must be sent again to count."""
    command = commands.parse(body, context.names)
    if not actions.action_for(context, command.verb).walks_away:
        context.fire_timeouts()  # Not for a leaver, so that a table that fails can still be left.
    resuming = context.changes_channel or (context.line.away and command.verb != Verb.PAUSE)
    outcome = context.take_channel()
    if command.verb != Verb.PAUSE:
        context.come_back()
    if moves.gives_way(context, command, body):
        command = Command(Verb.WORDS, body)
    command = actions.in_context(context, command)
    action = actions.action_for(context, command.verb)
    if resuming and not (action.walks_away or action.handle is info.recap):
        outcome += info.recap(context, command)

    word = moves.also_a_word(context, command, body)
    if actions.needs_second_thought(context, command, playable=bool(word)):
        request = f"{command.verb}:{zlib.crc32(' '.join(tokens(command.rest)).encode())}"
        if not _was_questioned(context, request):
            return outcome + reply("general.send_again", verb=command.verb, word=word), request
        word = None
    return outcome + actions.act(context, command, also=word), ""


def _was_questioned(context: InputContext, request: str) -> bool:
    phone = context.phone
    recent = phone.last_text is not None and context.now < phone.last_text.at + CONFIRM_SECONDS
    return recent and phone.confirming == request
