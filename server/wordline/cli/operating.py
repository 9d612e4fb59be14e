"""`wordline block`, `unblock` and `reports`: acting on a running number."""

import time
from datetime import datetime

import click
import phonenumbers

from wordline.cli.running import load_environment, reaching_the_store
from wordline.countries import country
from wordline.engine.phone import WITHHELD
from wordline.service import Service
from wordline.settings import Settings, load_settings
from wordline.store import blocked
from wordline.store import reports as stored_reports


@click.command()
@click.argument("phones", nargs=-1, metavar="[PHONE]...")
def block(phones: tuple[str, ...]) -> None:
    """Ignore these numbers' texts and reject their calls. With none, list those blocked.

    `withheld` stands for every caller who hides their number.
    """
    settings = load_settings()
    wanted = [_number(phone, settings) for phone in phones]
    with reaching_the_store(settings) as store:
        if not wanted:
            for number in (listed := blocked.listed(store)):
                click.echo(number)
            if not listed:
                click.echo("No number is blocked.", err=True)
            return
        service = Service(store, load_environment(settings))
        for number in wanted:
            service.block(number)
            click.echo(f"{number} is blocked.")


@click.command()
@click.argument("phones", nargs=-1, required=True, metavar="PHONE...")
def unblock(phones: tuple[str, ...]) -> None:
    """Let these numbers play again."""
    settings = load_settings()
    wanted = [_number(phone, settings) for phone in phones]
    with reaching_the_store(settings) as store:
        for number in wanted:
            was_blocked = blocked.remove(store, number)
            click.echo(f"{number} {'is unblocked' if was_blocked else 'was not blocked'}.")


@click.command()
def reports() -> None:
    """Print what players have reported, oldest first."""
    settings = load_settings()
    with reaching_the_store(settings) as store:
        found = stored_reports.read(store, time.time())
    for report in found:
        when = datetime.fromtimestamp(report.at, settings.wordline_timezone)
        click.secho(f"{when:%Y-%m-%d %H:%M}  {report.game or 'no game'}", bold=True)
        for label, text in (*report.about.items(), ("note", report.note)):
            if text:
                click.echo(f"  {label:<15}{printable(text)}")
    if not found:
        click.echo("Nothing has been reported.", err=True)


def printable(text: str) -> str:
    """One line that can't steer a terminal: any control character is shown as its escape."""
    line = " ".join(text.split())
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in line)


def _number(given: str, settings: Settings) -> str:
    """A number as Twilio writes it. One with no + is taken to be in our own number's country."""
    if given.lower() == WITHHELD:
        return WITHHELD
    try:
        parsed = phonenumbers.parse(given, country(settings.twilio_number) or "US")
    except phonenumbers.NumberParseException:
        parsed = None
    is_whole = phonenumbers.ValidationResult.IS_POSSIBLE
    if (
        parsed is None
        or any(map(str.isalpha, given))
        or phonenumbers.is_possible_number_with_reason(parsed) != is_whole
    ):
        raise click.BadParameter(
            f"{given!r} is not a whole phone number, such as +12025550101. Nothing was changed.",
            param_hint="PHONE",
        )
    return phonenumbers.format_number(parsed, phonenumbers.PhoneNumberFormat.E164)
