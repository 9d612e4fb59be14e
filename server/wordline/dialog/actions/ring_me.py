"""Asking for a call when it is one's turn, or for a text instead, or for neither."""

from wordline.countries import country
from wordline.dialog import ring_offer, rings, switching
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import Outcome, reply
from wordline.dialog.prompts import Say, say
from wordline.dialog.records import readable_phone
from wordline.engine.game import Refusal, refuse
from wordline.engine.table import Line


def start(context: InputContext, command: Command) -> Outcome | Refusal:
    phone, settings = context.phone, context.env.settings
    by_text = command.verb == Verb.TEXT_ME or WORDINGS["by_text"] in command.rest.lower()
    if phone.withheld:
        return refuse("ring_withheld")
    if country(phone.id) not in settings.countries:
        return refuse("ring_abroad")
    if by_text and context.call and (phone.landline or phone.opted_out):
        return refuse("cannot_text", landline=phone.landline)
    context.update_phone(asked_for="text" if by_text else "call", unanswered=0)
    for there in switching.elsewhere(context):
        there.update_line(wants_ring=True)
    if by_text:
        return reply("ring.by_text")
    return reply("ring.on", quiet=ring_offer.quiet_hours(settings))


def stop(context: InputContext, command: Command) -> Outcome:
    was = context.phone.asked_for
    if was:
        context.update_phone(asked_for="", unanswered=0)
    return reply("ring.off", by_text=was == "text")


def nudge(context: InputContext, line: Line) -> Say | None:
    """Ring a line for its turn, and say how that stands. None if it isn't to be rung."""
    table, now = context.seated.table, context.now
    phone = readable_phone(context.records, line.id) if rings.is_wanted(table, line) else None
    if not (phone and phone.rung_by and table.ask):
        return None
    facts = {"name": table.name_of(line.id), "by_text": phone.rung_by == "text"}
    if not rings.owe(context.records, table, line, now):
        return say("ring.rung_already", **facts)
    return say("ring.nudging", later=context.env.after_quiet_hours(now) > now, **facts)
