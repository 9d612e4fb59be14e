"""Rank what the caller could have meant, with words and phrases on one scale."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from wordline import words as dictionary
from wordline.hearing.costs import placed
from wordline.hearing.scoring import SHARPNESS, Scored, score_phrases, score_words
from wordline.hearing.sounds import is_letter, sound_of
from wordline.hearing.utterance import Utterance, utterance
from wordline.hearing.vocabulary import Vocabulary

MOST_TRIES = 4
MOST_GUESSES = 8

# Phrases get a bonus in the ranking, since a missed command can't be spelled instead. It is left
# out of the reported chance, which decides whether a command runs without a read-back.
FAVOUR = 2.5

TALK = 4.0  # the log odds against everything expected at which three words are talk
TALK_STEP = 1.0  # and how much less each further word needs
AT_A_MENU = 4.0  # and how much more with no word expected: names get mangled into small words


@dataclass(frozen=True)
class Expected:
    """What could be meant now."""

    words: Vocabulary | None = None
    allows: Callable[[str], bool] = lambda word: True  # legal now, and not already refused
    phrases: Mapping[str, Sequence[str]] = field(default_factory=dict)  # meaning: ways to say it


@dataclass(frozen=True)
class Guess:
    value: str  # a word, or the meaning of a phrase
    is_word: bool
    chance: float  # the chances leave room for "none of these"
    clean: bool  # the latest try says this, or a homophone of it, or spells it


@dataclass(frozen=True)
class Hearing:
    guesses: tuple[Guess, ...]  # best first
    marked: bool  # "play", "my word is" or the like was heard, even mangled
    announced: bool  # and it was exact, and firmer than "how about"
    spelled: bool
    literal: str  # what the latest try plainly says, legal or not; never an obscenity
    talk: bool  # conversation or a satnav, and no try at anything


def hear(tries: Sequence[str], expected: Expected) -> Hearing:
    """Hear the latest of the tries at one word, in the light of the earlier ones."""
    if isinstance(tries, str):
        raise TypeError("hear() takes a sequence of transcripts, not one transcript")
    *earlier, latest = [utterance(transcript) for transcript in tries[-MOST_TRIES:] or [""]]
    scored = score_phrases(latest, expected.phrases, bool(expected.words)) if latest.sound else []
    useful = [one for one in earlier if one.sound and one.rest]
    may_be_a_word = latest.sound and latest.rest and (useful or not latest.is_a_sentence)
    if may_be_a_word and expected.words and expected.words.words:
        scored += score_words(useful, latest, expected.words, expected.allows)
    guesses, doubt = _weigh(scored, latest)

    literal = latest.literal
    return Hearing(
        guesses=guesses,
        marked=latest.marked or _has_mangled_marker(latest, guesses),
        announced=latest.announced,
        spelled=bool(latest.letters),
        literal="" if dictionary.contains_offensive(literal) else literal,
        talk=not any(guess.clean for guess in guesses) and _is_talk(latest, doubt, expected),
    )


def _weigh(scored: list[Scored], latest: Utterance) -> tuple[tuple[Guess, ...], float]:
    """The best guesses, and the chance that the caller meant nothing that was expected."""
    # What was cleanly heard comes first, and a command before the word that it also is. A lone
    # word is too often misheard for its homophones to be worth the other places.
    clean = sorted((s for s in scored if s.clean), key=lambda s: (s.is_word, s.cost))
    first = clean if latest.marked else clean[:1]
    scored = first + sorted((s for s in scored if s not in first), key=lambda s: s.cost)
    costs = np.minimum.accumulate([s.cost for s in reversed(scored)])[::-1]
    weights = np.exp(-np.append(costs, SHARPNESS * latest.unexpected))
    doubt = weights[-1] / weights.sum()
    if scored and not (scored[0].is_word or scored[0].clean):
        weights[-1] *= math.exp(FAVOUR)
    chances = (weights[:-1] / weights.sum()).tolist()
    guesses = [Guess(s.value, s.is_word, p, s.clean) for s, p in zip(scored, chances, strict=True)]
    unclean = [guess for guess in guesses if not guess.clean][: max(MOST_GUESSES - len(clean), 0)]
    return tuple(guess for guess in guesses if guess.clean or guess in unclean), float(doubt)


def _has_mangled_marker(latest: Utterance, guesses: Sequence[Guess]) -> bool:
    """Whether the likely word leaves a marker in front of it, as in "Blavoltage"."""
    return any(
        best.is_word
        and not best.clean
        and best.chance > 0.1
        and latest.has_marker_before(placed(sound_of(best.value)))
        for best in guesses[:1]
        if not latest.letters
    )


def _is_talk(latest: Utterance, doubt: float, expected: Expected) -> bool:
    if latest.too_long or (latest.whole and not latest.tokens):  # a speech, or a mere "um"
        return True
    said = [token for token in latest.rest if not is_letter(token) or token in "AI"]
    if latest.letters or latest.is_number or len(said) < 3:
        return False
    # The more words there are, the less evidence is needed to call them talk.
    odds = TALK - TALK_STEP * (len(said) - 3)
    if expected.words is None and len(said) < 5:
        odds += AT_A_MENU
    return doubt > 1 / (1 + math.exp(-odds))
