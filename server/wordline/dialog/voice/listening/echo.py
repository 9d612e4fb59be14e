"""Knowing our own voice, when a car's loudspeaker feeds it back to the microphone."""

import re

from rapidfuzz import fuzz

from wordline.dialog import actions, commands
from wordline.dialog.commands import Verb
from wordline.dialog.context import InputContext
from wordline.dialog.expectations import OneOf
from wordline.language.numbers import in_digits
from wordline.language.text import one_word, tokens

_ALIKE = 90  # Of 100.
_FUZZY_FROM = 4  # Words. Fewer have to match exactly.


def without_cue(speech: str, cue: str) -> str:
    """What the caller said after the cue: "Yes" in "Yes or no? Yes"."""
    pattern = r"\W*".join(map(re.escape, tokens(cue)))
    found = re.match(rf"\W*{pattern}\b\W*", speech, re.IGNORECASE) if pattern else None
    return speech[found.end() :] if found else speech


def is_echo(context: InputContext, speech: str, ours: str) -> bool:
    """Whether the speech is a stretch of ours, and not something that we invited."""
    said = _plain(speech)
    count = sum(len(token) > 1 and token.isalpha() for token in tokens(speech))
    if count < 2 or _is_invited(context, speech, count, ours):
        return False
    if count < _FUZZY_FROM:
        return f" {said} " in f" {_plain(ours)} "
    return fuzz.partial_ratio(said, _plain(ours)) > _ALIKE and len(said) < len(ours)


def _is_invited(context: InputContext, speech: str, count: int, ours: str) -> bool:
    command = actions.in_context(context, commands.parse(speech, context.names))
    if command.who:  # "Bob passes" is how we would put it, too.
        return not set(tokens(command.rest)) <= set(tokens(ours))
    if command.verb in commands.MOVES and one_word(command.rest):
        return True
    if command.verb not in (Verb.WORDS, Verb.NO, *commands.MOVES):
        return count < _FUZZY_FROM or not command.rest
    options = question.options if (question := context.expecting.question) else ()
    move = context.expecting.move
    return bool(isinstance(move, OneOf) and move.chosen(speech)) or _plain(command.rest) in map(
        _plain, options
    )


def _plain(text: str) -> str:
    return " ".join(in_digits(tokens(text)))
