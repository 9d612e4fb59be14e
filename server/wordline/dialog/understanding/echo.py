"""Knowing our own voice, when a car's loudspeaker feeds it back to the microphone."""

import re

from rapidfuzz import fuzz

from wordline.dialog import commands
from wordline.dialog.commands import Verb
from wordline.dialog.expectations import OneOf
from wordline.dialog.understanding import corrections
from wordline.dialog.understanding.reading import Reading, Stance
from wordline.dialog.understanding.utterance import Utterance
from wordline.language.numbers import in_digits
from wordline.language.text import one_word, tokens

_ALIKE = 90  # Of 100.
_FUZZY_FROM = 4  # Words. Fewer have to match exactly.
_AT_A_MENU = 7  # Words. People choose by saying a choice back, so fewer are taken as meant.


def without_cue(speech: str, cue: str) -> str:
    """What the caller said after the cue: "Yes" in "Yes or no? Yes"."""
    pattern = r"\W*".join(map(re.escape, tokens(cue)))
    found = re.match(rf"\W*{pattern}\b\W*", speech, re.IGNORECASE) if pattern else None
    return speech[found.end() :] if found else speech


def read(said: Utterance) -> Reading | None:
    """A stretch of our own speech, unless it is something that we invited."""
    if said.ours and (not said.text or _is_ours(said) or _is_about_another(said)):
        return Reading(stance=Stance.ECHO)
    return None


def _is_ours(said: Utterance) -> bool:
    count = sum(len(token) > 1 and token.isalpha() for token in said.tokens)
    if count < (2 if said.playing else _AT_A_MENU) or _is_invited(said, count):
        return False
    heard, ours = _plain(said.text), _plain(said.ours)
    if count < _FUZZY_FROM:
        return f" {heard} " in f" {ours} "
    return fuzz.partial_ratio(heard, ours) > _ALIKE and len(heard) < len(said.ours)


def _is_about_another(said: Utterance) -> bool:
    """As in "Bob passes", where Bob is on another phone."""
    if not said.playing or said.command.who:
        return False
    others = [seat.name for seat in said.context.seated.table.seats if seat.line != said.context.id]
    named = commands.parse(said.text, others)
    return bool(named.who) and named.verb in said.context.view.game.actions


def _is_invited(said: Utterance, count: int) -> bool:
    command, move = said.command, said.expecting.move
    if said.pending.played and corrections.is_no(said):
        return True
    if command.who:  # "Bob passes" is how we would put it, too.
        return not set(tokens(command.rest)) <= set(tokens(said.ours))
    if command.verb in commands.MOVES and one_word(command.rest):
        return True
    if command.verb not in (Verb.WORDS, Verb.NO, *commands.MOVES):
        return count < _FUZZY_FROM or not command.rest
    if isinstance(move, OneOf):
        return move.chosen(said.text) is not None
    options = said.expecting.question.options if said.expecting.question else ()
    return _plain(command.rest) in map(_plain, options)


def _plain(text: str) -> str:
    return " ".join(in_digits(tokens(text)))
