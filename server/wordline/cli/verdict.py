"""`wordline questions answer`: how an answer would be judged, and why."""

from pathlib import Path

import click

from wordline.decks import DeckError, deck, pack
from wordline.decks.judges import Flaw, Reason, judge
from wordline.decks.question import Question

_WHY = {
    Reason.MATCHES: "it matches the key",
    Reason.SAME_NUMBER: "it gives the same number as the key",
    Reason.PLURAL: "a plural and its singular count alike",
    Reason.TYPO: "one typo is forgiven, as it makes no other word, name or numeral",
    Reason.SHORT_FORM: "it gives the part of the key that matters",
    Reason.REORDERED: "the key's parts may come in any order",
    Reason.MEETS_RULE: "it meets the question's rule",
    Reason.DIFFERENT: "it isn't what the key says",
    Reason.CHAT: "it reads as talk, with no guess in it",
    Reason.DENIED: "it only says what the answer is not",
    Reason.RIVALS: "it makes more than one guess",
    Flaw.NOT_A_WORD: "it isn't in the dictionary",
    Flaw.BREAKS_RULE: "it breaks the question's rule",
    Flaw.IN_THE_QUESTION: "it only repeats the question's word",
    Flaw.NOT_ONE_WORD: "it isn't one word",
    Flaw.NOT_A_NUMBER: "it isn't a number",
    Flaw.NOT_IN_THE_SET: "it names nothing in the question's set",
    Flaw.OFFENSIVE: "it has an offensive word",
}


# So that an answer such as -5 isn't read as an option.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("row")
@click.argument("text", nargs=-1, required=True)
@click.option("--spoken", is_flag=True, help="Judge it as said on a call.")
def answer(file: Path, row: str, text: tuple[str, ...], spoken: bool) -> None:
    """Say how TEXT would be judged as the answer to a question in FILE, and why.

    ROW is the row's number as the spreadsheet shows it, or a card's id.
    """
    question = _card(file, row) if file.suffix.lower() == ".toml" else _row(file, row)
    verdict = judge(question, " ".join(text), spoken=spoken)
    is_doubtful = verdict.reason in (Reason.RIVALS, Reason.DENIED)
    why = _WHY[verdict.flaw if verdict.flaw and not is_doubtful else verdict.reason]
    click.echo(f"Question: {question.text}\nKey: {question.solution}")
    if verdict.answered:
        click.echo(f"Taken as: {verdict.shown}\n{'Right' if verdict.right else 'Wrong'}: {why}.")
    else:
        click.echo(f"No answer: {why}. The player may try again.")


def _card(file: Path, id: str) -> Question:
    written, faults = deck.read(file)
    for card in written:
        if card.question.id == id:
            return card.question
    raise click.ClickException(str(DeckError(faults)) if faults else f"{file} has no card {id}.")


def _row(file: Path, row: str) -> Question:
    read = pack.read_rows(file)
    for each in read.rows:
        if str(each.number) == row:
            return each.question
    if not read.rows:
        raise click.ClickException(str(DeckError(read.faults)))
    first, last = read.rows[0].number, read.rows[-1].number
    causes = [str(fault) for fault in read.faults if f"row {row}" == fault.where]
    missing = f"{file} has no question in row {row}. Its questions are in rows {first} to {last}."
    raise click.ClickException("\n".join(causes) or missing)
