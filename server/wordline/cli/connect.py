"""`wordline connect`: point the Twilio number at this server."""

from collections.abc import Iterator

import click

from wordline.cli.checks import environment, telephone
from wordline.cli.checks.finding import Finding, Level, conceal, show
from wordline.settings import Settings, load_settings
from wordline.telephony.account import Account, AccountError, Number, webhooks


@click.command()
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@click.pass_context
def connect(context: click.Context, dry_run: bool) -> None:
    """Point the Twilio number's webhooks at PUBLIC_URL."""
    settings = load_settings(require_account=True)
    account, wanted = Account(settings), webhooks(settings.public_url)
    try:
        number = account.number()
        changes = {name: value for name, value in wanted.items() if number.fields[name] != value}
        if changes and not dry_run:
            account.update(number, changes)
    except AccountError as error:
        show(telephone.failure(error), settings, err=True)
        context.exit(1)

    for name in wanted:
        click.echo(f"{name:<24}{_change(number.fields[name], wanted[name], settings)}")
    if dry_run:
        click.echo(f"Nothing was changed. {len(changes)} of {len(wanted)} fields would be.")
    else:
        state = "now" if changes else "already"
        click.echo(f"{settings.twilio_number} {state} points at {settings.public_url}.")
    for finding in _obstacles(account, number, settings):
        show(finding._replace(level=Level.WARNING), settings)


def _change(old: str, new: str, settings: Settings) -> str:
    if old == new:
        return f"{new} (unchanged)"
    return f"{conceal(old, settings) or '(not set)'} -> {new}"


def _obstacles(account: Account, number: Number, settings: Settings) -> Iterator[Finding]:
    """What would keep texts or calls away, however the webhooks are set."""
    yield from environment.public_url(settings)
    yield from telephone.number_overrides(number)
    try:
        yield from telephone.service_override(account.messaging_service(), settings)
    except AccountError as error:
        yield telephone.unknown_service(error)
