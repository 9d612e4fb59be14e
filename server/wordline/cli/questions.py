"""`wordline questions`: check, list and research question cards and packs."""

import json
import tomllib
from pathlib import Path

import click

from wordline import resources, words
from wordline.cli.verdict import answer
from wordline.decks import DeckError, Fault
from wordline.decks.check import check
from wordline.decks.deck import card_files, read
from wordline.decks.entry import EntryError, parse_rule
from wordline.decks.pack import read_rows
from wordline.decks.question import Fixed, Question
from wordline.decks.solver import solutions

_files = click.argument("files", nargs=-1, type=click.Path(path_type=Path))


@click.group()
def questions() -> None:
    """Check and list the question cards and packs."""


questions.add_command(answer)


@questions.command("check")
@_files
def check_files(files: tuple[Path, ...]) -> None:
    """Check the built-in cards, or FILES: packs or card files. Exits 1 on a fault."""
    paths = files or card_files(resources.QUESTIONS)
    faults = check([path for path in paths if _holds_cards(path)])
    for pack_file in (read_rows(path) for path in paths if not _holds_cards(path)):
        faults += pack_file.faults
        for note in pack_file.notes:
            click.echo(note)
    for fault in faults:
        click.echo(fault)
    if faults:
        raise click.ClickException(f"{len(faults)} fault{'s' * (len(faults) > 1)} found.")
    click.echo("No faults found.")


@questions.command("list")
@_files
def list_files(files: tuple[Path, ...]) -> None:
    """Print the built-in questions, or those in FILES, as JSON lines.

    A pack's faulty rows are left out, as in play, and named on standard error.
    """
    listings = [_listing(path) for path in files or card_files(resources.QUESTIONS)]
    faults = [fault for _, faults in listings for fault in faults]
    if not all(lines for lines, _ in listings):
        raise click.ClickException(str(DeckError(faults)))
    for fault in faults:
        click.echo(fault, err=True)
    for lines, _ in listings:
        for line in lines:
            click.echo(line)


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


def _holds_cards(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


def _listing(path: Path) -> tuple[list[str], list[Fault]]:
    """What would be played: a pack's sound rows, but nothing of a card file with a fault."""
    if _holds_cards(path):
        written, faults = read(path)
        return [] if faults else [_line(w.question, w.entry.type) for w in written], faults
    pack_file = read_rows(path)
    return [_line(question, "pack") for question in pack_file.questions], pack_file.faults


def _line(question: Question, type: str) -> str:
    keys = ("id", "category", "text", "spoken", "answer", "why", "level", "form")
    line = {key: getattr(question, key) for key in keys} | {"type": type}
    if isinstance(question.judge, Fixed):
        line["answers"] = question.judge.answers
    if question.options and type == "pack":
        line |= {"options": question.options, "solution": question.solution}
    if question.topic:
        line["topic"] = question.topic
    return json.dumps(line)
