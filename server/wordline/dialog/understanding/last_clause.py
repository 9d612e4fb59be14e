"""A request or an answer that ends a longer remark: "oh dear, that's hard. I'll pass"."""

import re

from wordline.dialog.commands import LONGEST, MOVES, SMALL_TALK, Verb
from wordline.dialog.understanding import answers, exact, moves, sentences
from wordline.dialog.understanding.reading import Reading, Stance, offered
from wordline.dialog.understanding.utterance import Utterance
from wordline.language import intents
from wordline.language.text import one_word

_CHANCE = 0.7  # Enough to look something up, and too little to change anything unasked.
_BY_WORDING = 0.6


def read(said: Utterance) -> Reading | None:
    *before, last = re.split(r"[,.!?;] +", said.text[:LONGEST].strip(" .!?"))
    if not before or len(said.text) > LONGEST or said.obscene:
        return None
    clause = said.saying(last)
    if answer := answers.after_a_remark(said, clause):
        return said.as_try([said.play(answer)])
    if (
        said.expecting.question
        and moves.could_be_move(said, last)
        and clause.command.verb == Verb.WORDS
    ):
        return None
    if word := one_word(last):
        is_a_word = (
            not (said.spoken or said.expecting.question) and clause.command.verb == Verb.WORDS
        )
        return offered([said.play(word)]) if is_a_word and moves.could_be_move(said, word) else None
    if (said.spoken and said.shared and clause.brief) or not _may_ask_for_something(clause):
        return None
    reading = exact.read(clause) or sentences.read(clause)
    if reading is None or reading.stance is not Stance.NEW or not reading.commands:
        return None
    is_a_request = reading.commands[0].verb not in (Verb.WORDS, *MOVES, *SMALL_TALK)
    if not is_a_request or said.sounds_like:
        return None
    return reading._replace(chance=min(reading.chance or 1, _CHANCE))


def _may_ask_for_something(clause: Utterance) -> bool:
    """By its wording alone, since the encoder's time is well spent only once on an input."""
    if clause.command.verb != Verb.WORDS:
        return not (clause.command.loose or clause.command.rest)
    found = intents.chances(clause.text)
    return any(
        chance >= _BY_WORDING and intent not in (intents.NONE, *SMALL_TALK)
        for intent, chance in found.items()
    )
