"""Fills the public page's template from the settings."""

import re

import phonenumbers
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from wordline.dialog.prompts import render
from wordline.dialog.ring_offer import quiet_hours
from wordline.resources import PROMPTS
from wordline.settings import Settings


def render_page(settings: Settings) -> str:
    templates = Environment(
        loader=FileSystemLoader(PROMPTS / "site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("page.html").render(
        number=settings.twilio_number,
        shown_number=_for_reading(settings.twilio_number),
        operator=settings.wordline_operator,
        contact=settings.wordline_contact,
        contact_link=_link_to(settings.wordline_contact),
        logs_transcripts=settings.wordline_log_transcripts,
        quiet_hours=render(quiet_hours(settings), "text"),
        timer_seconds=f"{settings.wordline_timer_seconds:g}",
    )


def _for_reading(number: str) -> str:
    """(202) 555-0100 in North America, and with its country code elsewhere."""
    try:
        parsed = phonenumbers.parse(number)
    except phonenumbers.NumberParseException:
        return number
    styles = phonenumbers.PhoneNumberFormat
    style = styles.NATIONAL if parsed.country_code == 1 else styles.INTERNATIONAL
    return phonenumbers.format_number(parsed, style)


def _link_to(contact: str) -> str | None:
    """Only an email address or a web address becomes a link."""
    if re.fullmatch(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", contact):
        return f"mailto:{contact}"
    return contact if re.fullmatch(r"https?://\S+", contact) else None
