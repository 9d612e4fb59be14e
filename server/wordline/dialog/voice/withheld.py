"""A caller who withholds their number is known again by a resume code."""

from wordline.dialog import commands
from wordline.dialog.actions import codes
from wordline.dialog.commands import Verb
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import DONE, Outcome, reply
from wordline.dialog.voice.state import Input
from wordline.engine.phone import Code


def code_reminder(context: InputContext, outcome: Outcome) -> Outcome:
    """Tell it on sitting down, on any recap and at goodbye."""
    phone = context.phone
    if not (phone.withheld and context.table):
        return DONE
    if not phone.resume_code:
        code = codes.fresh(context, codes.RESUME_DIGITS)
        context.records.put(Code(code, phone=phone.id))
        context.update_phone(resume_code=code)
    is_due = not phone.resume_code or outcome.reprompt or outcome.hang_up
    return reply("call.resume_code", code=context.phone.resume_code) if is_due else DONE


def code_given(context: InputContext, said: Input) -> str | None:
    """The digits that the caller may mean as a resume code."""
    if not (said.keys or said.speech) or (context.table and context.table.phase == "playing"):
        return None
    command = commands.parse(said.speech)
    spoken = command.rest if command.verb in (Verb.JOIN, Verb.PLAY, Verb.WORDS) else ""
    given = commands.leading_code(said.keys or spoken)
    return given[0] if given and len(given[0]) >= codes.RESUME_DIGITS else None


def resumed(context: InputContext, code: str) -> str | None:
    """The phone whose resume code this is, if it is one."""
    phone = codes.phone_for(context, code)
    if phone is None or phone == context.id:
        return None
    context.leave()
    context.records.put(Code(code, phone=phone))  # Use renews it.
    return phone
