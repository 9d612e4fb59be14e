"""`wordline table` and `wordline judge`: looking without touching."""

import json

import click

from wordline import words
from wordline.settings import load_settings


@click.command()
@click.argument("phones", nargs=-1, required=True, metavar="PHONE...")
def table(phones: tuple[str, ...]) -> None:
    """Print each phone's table as a line of JSON."""
    from wordline.games import GAMES
    from wordline.store.embedded import open_store
    from wordline.store.inspection import describe
    from wordline.store.kinds import kinds_for
    from wordline.store.transaction import StoreDownError

    with open_store(load_settings(), kinds_for(GAMES)) as store:
        try:
            for phone in phones:
                click.echo(json.dumps(describe(store, phone, with_answer=True)))
        except StoreDownError as error:
            raise click.ClickException(f"The store doesn't answer: {error}") from None


@click.command()
def judge() -> None:
    """Say whether each word on standard input is in the game's dictionary."""
    for line in click.open_file("-", errors="replace"):
        for word in line.lstrip("\ufeff").split():
            click.echo(f"{word}\t{'yes' if words.is_word(word.lower()) else 'no'}")
