"""Bringing up RING ME: once, when it would save a caller a wait, and again if it has lapsed."""

from typing import TYPE_CHECKING

from wordline.countries import country
from wordline.dialog import rings
from wordline.dialog.outcome import DONE, Outcome
from wordline.dialog.prompts import Rank, Say, say
from wordline.dialog.records import Records
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine import clock
from wordline.engine.phone import Phone
from wordline.settings import Settings

if TYPE_CHECKING:
    from wordline.dialog.context import InputContext


def unprompted(context: "InputContext") -> Outcome:
    phone = context.phone
    if _has_lapsed(context.records, phone, context.now):
        context.update_phone(asked_for="", unanswered=0)
        return Outcome(afterwards=(say("ring.lapsed", by_text=phone.asked_for == "text"),))
    return _offer(phone, context.view) if context.call and context.table else DONE


def _offer(phone: Phone, view: Viewpoint) -> Outcome:
    table, line = view.table, view.line
    if phone.asked_for or view.turn or table.timed or line.away or not line.voice:
        return DONE
    awaited = [other for other in table.lines if clock.turn_of(table, other)]
    if not awaited or any(other.voice and not other.dropped for other in awaited):
        return DONE
    if country(phone.id) not in view.env.settings.countries:
        return DONE
    return Outcome(afterwards=(say("ring.offer", Rank.LESSON),))


def quiet_hours(settings: Settings) -> Say:
    zone = settings.wordline_timezone.key.rpartition("/")[2].replace("_", " ")
    return say("ring.quiet", hours=settings.quiet_span, zone=zone)


def _has_lapsed(records: Records, phone: Phone, now: float) -> bool:
    """Whether it has switched itself off, with no last call that may yet be picked up."""
    if phone.rung_by or not phone.asked_for:
        return False
    return now >= rings.of(records, phone.id).leased_until
