"""Hints come in two steps: a clue, and asked again, the word."""

from wordline.dialog.context import InputContext
from wordline.dialog.outcome import Outcome


def in_two_steps(context: InputContext, position: str, clue: Outcome, word: Outcome) -> Outcome:
    """`position` changes whenever the hint would."""
    if context.line.hinted == position:
        return word
    context.update_line(hinted=position)
    return clue
