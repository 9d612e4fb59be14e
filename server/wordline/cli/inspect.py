"""`wordline table` and `wordline judge`: looking without touching."""

import json

import click

from wordline import words
from wordline.settings import load_settings


@click.command()
@click.argument("phones", nargs=-1, required=True, metavar="PHONE...")
def table(phones: tuple[str, ...]) -> None:
    """Print each phone's table as a line of JSON."""
    from wordline.cli.running import reaching_the_store
    from wordline.games import GAMES
    from wordline.store.inspection import describe

    # Every seat has every game's keys, so that one script can read them all.
    blank = {key: value for game in GAMES.values() for key, value in game.rules.blank_seat.items()}
    with reaching_the_store(load_settings()) as store:
        for phone in phones:
            view = describe(store, phone, with_answer=True)
            if "seats" in view:
                view["seats"] = [{"name": seat["name"], **blank, **seat} for seat in view["seats"]]
            click.echo(json.dumps(view))


@click.command()
def judge() -> None:
    """Say which words on standard input are in the dictionary."""
    with words.using(_edition()):
        for line in click.open_file("-", errors="replace"):
            for word in line.lstrip("\ufeff").split():
                click.echo(f"{word}\t{'yes' if words.is_word(word.lower()) else 'no'}")


def _edition() -> words.Edition:
    if (path := load_settings().wordline_overrides_file) is None:
        return words.SHIPPED
    from wordline import decks

    return decks.OverridesLoader(path, decks.built_in())().edition
