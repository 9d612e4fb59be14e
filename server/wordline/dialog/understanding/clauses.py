"""An input in several parts: a second thought, a move with a request, or a remark with an end."""

import re

from wordline import words
from wordline.dialog import actions, people
from wordline.dialog.commands import LONGEST, MOVES, SMALL_TALK, WORDINGS, Verb, parse
from wordline.dialog.understanding import (
    answers,
    corrections,
    cost,
    exact,
    mentions,
    moves,
    sentences,
)
from wordline.dialog.understanding.reading import Chance, Reading, Stance, Sure, offered
from wordline.dialog.understanding.utterance import Utterance
from wordline.language import intents
from wordline.language.text import one_word, tokens

_ON_SECOND_THOUGHTS = re.compile(
    r"(?i)(.*\w)(?:\W+(?:{}))+\W+(?:(?:{})\W+)?(\w.*)".format(
        *("|".join(WORDINGS["corrections"][each]) for each in ("second_thoughts", "restating"))
    )
)
_ENDINGS = {name: "|".join(ways) for name, ways in WORDINGS["marked_endings"].items()}
_MARKED_ENDINGS = [
    re.compile(shape.format(**_ENDINGS))
    for shape in (
        r".+ (?:{before}) (.+)",
        r"(?:.+ )?(\w+) (?:{after})",
        r"(?:.+ )?(?!(?:{subjects}) )\w+ (?:{before_one_word}) (\w+)",
    )
]
_WHEN = WORDINGS["when"]
_ASIDES = (Verb.SCORE, Verb.LETTERS, Verb.SLOWER, Verb.FASTER, Verb.RELAXED)


def second_thought(said: Utterance) -> Utterance | None:
    """What is left of "play frog, no wait, fog", once the speaker has dropped its start."""
    half = said.tokens[: len(said.tokens) // 2]
    if said.spoken and half[1:] and said.tokens == half * 2 and not said.spelling:
        return said.saying(" ".join(half))  # "A bat, a bat!"
    found = _ON_SECOND_THOUGHTS.fullmatch(said.text) if len(said.text) <= LONGEST else None
    if found is None or said.obscene:
        return None
    dropped, meant = said.saying(found[1]), said.saying(found[2])
    if corrections.is_about_what_we_said(dropped):
        return None
    keeps_its_marker = dropped.command.verb in MOVES and meant.command.verb == Verb.WORDS
    return said.saying(f"{dropped.command.verb} {meant.text}") if keeps_its_marker else meant


def move_with_a_request(said: Utterance) -> Reading | None:
    """Both parts of "play garden, and what's the score?"."""
    first, *others = said.clauses
    if not (others and said.playing):
        return None
    move = said.saying(first)
    is_marked = move.command.verb == Verb.PLAY and one_word(move.bare)
    if not (is_marked or moves.is_right(move, move.bare)):
        return None
    rest = said.saying(", ".join(others))
    request = None if rest.spelling else _request(rest)
    if request is None or request.commands[0].verb not in _ASIDES:
        return None
    reading, is_sure = moves.doubtful(move), cost.weighed(rest, request).sure is Sure.CERTAIN
    return reading and reading._replace(aside=request.commands[0] if is_sure else None)


def marked_ending(said: Utterance) -> Reading | None:
    """The move in "okay I'm back play five". Where it may yet be talk, it is only offered."""
    if said.expecting.move is None or said.obscene or len(said.text) > LONGEST:
        return None
    endings = (ending.fullmatch(" ".join(said.tokens)) for ending in _MARKED_ENDINGS)
    move = next((found[1] for found in endings if found), "")
    is_telling = words.frequency(move) < people.SMALL_WORD and parse(move).verb == Verb.WORDS
    if not (move and is_telling) or move in _WHEN:
        return None
    if said.spoken and said.shared and said.talk >= Chance.PLAIN:
        return None  # "On Saturday the boys play rugby".
    marked = [Verb.PLAY, move]
    is_set_apart = not said.spoken and tokens(said.clauses[-1]) == marked
    if is_set_apart or said.without_fillers == marked:
        return moves.doubtful(said.saying(" ".join(marked)))
    return mentions.put_forward(said, move)


def last(said: Utterance) -> Reading | None:
    """A request or a move at the end of a remark: "oh dear, that's hard. I'll pass"."""
    if not said.clauses[1:] or said.obscene:
        return None
    clause, question = said.saying(said.clauses[-1]), said.expecting.question
    if answer := answers.after_a_remark(said, clause):
        return said.as_try([said.play(answer)])
    if clause.command.verb == Verb.WORDS and moves.could_be_move(said, clause.text):
        word = None if said.spoken or question else one_word(clause.text)
        return offered([said.play(word)]) if word else None
    if one_word(clause.text) or (said.spoken and said.shared and clause.brief):
        return None
    request = _request(clause) if _may_ask_for_something(clause) else None
    return None if request is None or said.sounds_like else in_part(request)


def after_a_no(said: Utterance, reading: Reading) -> Reading | None:
    """What is wanted instead of an offer: "no, that's not a word, I'll pass". It is offered too."""
    if reading.stance is not Stance.DENIES or reading.commands or not said.pending.offered:
        return None
    rest = said.saying(corrections.without_a_no(said.saying(said.clauses[-1])))
    request = _request(rest) if rest.tokens[1:] and not said.obscene else None
    if request is None or request.commands[0] in said.pending.offered:
        return None
    is_costly = actions.action_for(said.context, request.commands[0].verb).costly
    is_plain = request.chance is None or request.chance >= Chance.PLAIN
    return reading._replace(commands=request.commands[:1]) if is_costly and is_plain else None


def in_part(reading: Reading) -> Reading:
    """Part of an input is enough to look something up, and too little to change things unasked."""
    return reading._replace(chance=min(reading.chance or 1, Chance.PROBABLE))


def _request(clause: Utterance) -> Reading | None:
    reading = exact.read(clause) or sentences.read(clause)
    if reading is None or reading.stance is not Stance.NEW or not reading.commands:
        return None
    return None if reading.commands[0].verb in (Verb.WORDS, *MOVES, *SMALL_TALK) else reading


def _may_ask_for_something(clause: Utterance) -> bool:
    """By its wording alone, since the encoder's time is well spent only once on an input."""
    if clause.command.verb != Verb.WORDS:
        return not (clause.command.loose or clause.command.rest)
    found = intents.chances(clause.text)
    return any(
        chance >= Chance.LIKELY and intent not in (intents.NONE, *SMALL_TALK)
        for intent, chance in found.items()
    )
