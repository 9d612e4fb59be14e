"""A caller who withholds their number is known again by a resume code."""

from wordline.dialog import commands
from wordline.dialog.actions import codes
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


def resumed(context: InputContext, said: Input) -> str | None:
    """The phone whose resume code the caller has given, if they have."""
    if not (said.keys or said.speech) or (context.table and context.table.phase == "playing"):
        return None
    given = commands.leading_code(said.keys or commands.parse(said.speech).rest)
    if given is None or len(given[0]) < codes.RESUME_DIGITS:
        return None
    phone = codes.phone_for(context, given[0])
    if phone is None or phone == context.id:
        return None
    context.leave()
    context.records.put(Code(given[0], phone=phone))  # Use renews it.
    return phone
