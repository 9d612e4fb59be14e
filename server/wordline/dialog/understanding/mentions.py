"""A move that is mentioned along the way: "let's try word nerd", "Lily says cat", "ooh, wed"."""

import re

from wordline import words
from wordline.dialog import commands, people
from wordline.dialog.commands import WORDINGS, Verb
from wordline.dialog.expectations import AnAnswer, AWord, OneOf
from wordline.dialog.understanding import from_letters, moves
from wordline.dialog.understanding.reading import Reading, certain, offered
from wordline.dialog.understanding.utterance import Utterance
from wordline.language.text import tokens

_WORDS = WORDINGS["mentions"]
_RELAYING = re.compile(
    rf"(?:the )?(.+?) (?:{'|'.join(_WORDS['relaying'])}) ((?:play )?\w+)(?: final answer)?"
)
_PROPOSING = re.compile(rf"(?:{'|'.join(_WORDS['proposing'])}) (\w+)(?: then)?")
_WONDERING = tuple(_WORDS["wondering"])
_CHECKING = re.compile(rf"is (\w+) (?:{'|'.join(_WORDS['checking'])})")
_LEAVES_IT_TO_US = 0.7
_BACKS_A_PROPOSAL = 0.5
_SPEAKER = re.compile("|".join(_WORDS["speakers"]))


def read(said: Utterance) -> Reading | None:
    if said.context.line.away:
        return None
    if laid_down := from_letters.mentioned(said):
        return offered([laid_down])
    match said.expecting.move:
        case OneOf() as choices if not choices.chosen(said.bare):
            return _choice(said, choices)
        case AWord():
            return _word(said, _proposed(said) or _relayed(said))
        case AnAnswer() if said.spoken:
            return _word(said, _relayed(said))
    return None


def _choice(said: Utterance, choices: OneOf) -> Reading | None:
    name = choices.mentioned(said.text)
    if name is None and said.tokens[1:] and said.chances.get(Verb.SURPRISE, 0) > _LEAVES_IT_TO_US:
        return offered([said.play(next(iter(choices.ways)))])
    is_denied = not set(said.tokens).isdisjoint(WORDINGS["corrections"]["denials"])
    if name is None or is_denied or said.means(Verb.DEFINE, Verb.RULES, chance=0):
        return None
    is_meant = said.means(Verb.PLAY, Verb.NEW, chance=0) and not (said.spoken and said.shared)
    return certain(said.play(name)) if is_meant else offered([said.play(name)])


def _word(said: Utterance, word: str | None) -> Reading | None:
    """It may be thinking aloud, so it is only offered, unless it is a texter's own proposal."""
    if word is None or {said.command.verb, commands.parse(word).verb} != {Verb.WORDS}:
        return None
    if words.frequency(word) > people.SMALL_WORD and said.intent[0] != Verb.PLAY:
        return None  # "Is that okay?"
    if said.means(Verb.RULES) and said.tokens[0] != "is":
        return None  # "What about vowels?"
    if said.means(Verb.PLAY, chance=moves.firm(said)) and not _relayed(said):
        return None  # It plainly means to play, and is left to be played as any such sentence is.
    if not said.spoken:
        is_proposal = _PROPOSING.fullmatch(" ".join(said.without_fillers))
        if is_proposal and said.means(Verb.PLAY, chance=_BACKS_A_PROPOSAL):
            return certain(said.play(word))
        if moves.could_be_move(said, word):
            return offered([said.play(word)])
        return certain(said.play(word)) if _proposed(said) and said.tokens[2:] else None  # Why not.
    return moves.put_forward(said, word)


def _proposed(said: Utterance) -> str | None:
    """The word in "how about quick", where the word itself would mislead the classifier."""
    plain = " ".join(said.without_fillers)
    proposal = _PROPOSING.fullmatch(plain)
    if proposal and not (said.spoken and said.shared and plain.startswith(_WONDERING)):
        return proposal[1]
    if checked := _CHECKING.fullmatch(plain):
        return checked[1]
    is_exclaimed = len(said.without_fillers) == 1 < len(said.tokens) and not said.spoken
    return plain if is_exclaimed else None


def _relayed(said: Utterance) -> str | None:
    """The word that somebody passes on for a player: "the Tigers say extinct"."""
    relay = _RELAYING.fullmatch(" ".join(said.without_fillers))
    if relay is None:
        return None
    seated = {" ".join(tokens(name)) for name in said.context.names}
    is_seated = not seated.isdisjoint((relay[1], relay[1].removesuffix("s")))
    return relay[2].split()[-1] if is_seated or _SPEAKER.fullmatch(relay[1]) else None
