"""Opting out of texts and back in, and being forgotten."""

from itertools import chain

from msgspec.structs import replace

from wordline.dialog import switching
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.environment import Environment
from wordline.dialog.outcome import DONE, Outcome, reply
from wordline.dialog.prompts import say
from wordline.dialog.records import Records
from wordline.dialog.rings import Rings
from wordline.dialog.sms import compose
from wordline.engine import seating
from wordline.engine.phone import Code, Phone


def opt_out(context: InputContext, command: Command) -> Outcome:
    stop_texting(context, confirm=True)
    return DONE


def stop_texting(context: InputContext, *, confirm: bool) -> None:
    """With `confirm`, send the one last text that carriers allow."""
    context.update_phone(opted_out=True, asked_for="")
    step_away_from_texts(context)
    if confirm:
        confirm_opt_out(context.records, context.now, context.id)


def confirm_opt_out(records: Records, now: float, number: str) -> None:
    text = compose.compose(now, [say("general.opted_out")])
    records.send(number, replace(text, confirms_opt_out=True))


def step_away_from_texts(context: InputContext) -> None:
    """A landline that was texted its turn in error goes on playing by call."""
    for each in chain([context], switching.elsewhere(context)):
        line = each.line
        if (
            each.table
            and (not line.voice or (line.dropped and each.phone.opted_out))
            and not line.away
        ):
            each.apply(seating.go_away(each.table, replace(line, stopped=True)))


def text_again(context: InputContext) -> None:
    """Undo an opt-out, at every table that it took the phone from."""
    context.update_phone(opted_out=False, opted_in_at=context.now)
    for there in switching.elsewhere(context, lambda place: place.paused):
        if there.line.stopped:
            there.take_channel()
            there.come_back()


def forget(context: InputContext, command: Command) -> Outcome:
    """Erase all but an opt-out, which Twilio knows nothing of unless it came as a keyword."""
    for there in switching.elsewhere(context):
        there.leave(nameless=True)
    context.leave(nameless=True)
    if code := context.phone.resume_code:
        context.records.drop(Code(code))
    context.records.drop(Rings(context.id))
    if context.phone.opted_out:
        context.records.put(Phone(context.id, opted_out=True))
    else:
        context.records.drop(context.phone)
    return reply("general.forgotten") + Outcome(hang_up=True, forgotten=True)


def forget_damaged(records: Records, env: Environment, now: float, number: str) -> None:
    """FORGET ME for a phone whose record can't say where it sits."""
    records.put(Phone(number, opted_out=not records.takes_texts(number)))
    for table in records.search_tables(number):
        InputContext(records, env, now, number, at=table).leave(nameless=True)
    forget(InputContext(records, env, now, number), Command(Verb.FORGET))
