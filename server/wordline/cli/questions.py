"""`wordline questions`: check, list and research question cards."""

import json
import tomllib
from pathlib import Path

import click

from wordline import resources, words
from wordline.decks import DeckError
from wordline.decks.check import check
from wordline.decks.deck import card_files, read
from wordline.decks.entry import EntryError, parse_rule
from wordline.decks.solver import solutions

_files = click.argument("files", nargs=-1, type=click.Path(path_type=Path))


@click.group()
def questions() -> None:
    """Check and list the Wordie Wars questions."""


@questions.command("check")
@_files
def check_files(files: tuple[Path, ...]) -> None:
    """Check the built-in cards, or FILES. Exits 1 on a fault."""
    faults = check(files or card_files(resources.QUESTIONS))
    for fault in faults:
        click.echo(fault)
    if faults:
        raise click.ClickException(f"{len(faults)} fault{'s' * (len(faults) > 1)} found.")
    click.echo("No faults found.")


@questions.command("list")
@_files
def list_files(files: tuple[Path, ...]) -> None:
    """Print the built-in questions, or those in FILES, as JSON lines."""
    results = [read(path) for path in files or card_files(resources.QUESTIONS)]
    if faults := [fault for _, faults in results for fault in faults]:
        raise click.ClickException(str(DeckError(faults)))
    keys = ("id", "category", "text", "spoken", "answer", "why", "level", "form")
    for written, _ in results:
        for _, entry, question in written:
            line = {key: getattr(question, key) for key in keys}
            click.echo(json.dumps(line | {"type": entry.type}))


@questions.command()
@click.argument("rules", nargs=-1, required=True)
@click.option("--rare", is_flag=True, help="Search the whole dictionary, not just everyday words.")
def solve(rules: tuple[str, ...], rare: bool) -> None:
    """Show the words that meet each of RULES, such as 'starts = "b", length = 5'."""
    for text in rules:
        try:
            rule = parse_rule(tomllib.loads(f"rule = {{ {text.strip('{} ')} }}")["rule"])
        except (EntryError, tomllib.TOMLDecodeError) as error:
            raise click.BadParameter(f"{text}: {error}") from None
        found = list(solutions(rule, everyday=not rare))
        click.echo(f"{text}: {len(found)} found")
        click.echo(f"  commonest: {' '.join(sorted(found, key=words.frequency)[:-31:-1])}")
        if len(found) > 30:
            click.echo(f"  shortest: {' '.join(found[:8])}\n  longest: {' '.join(found[:-9:-1])}")
