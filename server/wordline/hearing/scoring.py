"""The cost of the tries if the caller meant each word, or each phrase."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from wordline import words as dictionary
from wordline.hearing.costs import Codes, align, columns, placed
from wordline.hearing.shortlist import shortlist
from wordline.hearing.sounds import is_letter, sound_of
from wordline.hearing.tokens import plain, tokenise
from wordline.hearing.utterance import LONGEST_SAID, Utterance
from wordline.hearing.vocabulary import Vocabulary

WORK = 3000  # words scored carefully, times the phones of a try that they are scored against
FEWEST, MOST = 60, 600  # words scored carefully
FEW, KEPT = 8, 32  # words returned

SHARPNESS = 0.8  # mistakes come in bursts, so summed costs overstate the odds
CLEAN = 2.0  # what an exact match gains over the sum of its phones
EVIDENT = 1.0  # how far an odd word must beat every everyday word, unless it was spelled
NOISE = 5.0  # an earlier try having been about something else
PHRASE = 2.0  # the cost of any one meaning; a word's comes from its frequency
PHRASE_GIVE = (3, 9), (0.92, 0.78)  # by its phones: the longer, the more freely it is mangled
LETTER_IN_PHRASE = 1.5  # letters are a sign of spelling, whatever they sound like
STRAY_BY_PHRASE = 3.5  # added to a stray word's cost, since short phrases fit almost anywhere
LONGEST_STRAY = 8  # phones beyond twice the longest phrase, past which none is worth scoring
MARKED_PHRASE = 6.0  # a marker announces a word, if any word is expected


@dataclass(frozen=True)
class Scored:
    cost: float
    value: str
    is_word: bool
    clean: bool


def score_words(
    earlier: list[Utterance], latest: Utterance, words: Vocabulary, allows: Callable[[str], bool]
) -> list[Scored]:
    """The likeliest allowed words, with the evidence of all the tries added up."""
    tries = [*earlier, latest]
    effort = fmean(len(one.sound) * (2 if one.may_be_spelled else 1) for one in tries)
    rows, share = shortlist(tries, words, allows, min(max(int(WORK / effort), FEWEST), MOST))
    if not rows:
        return []
    spellings = [words.words[row] for row in rows]
    sounds = columns([words.sounds[row] for row in rows])
    # The fewer words are allowed, the likelier each is.
    priors = words.priors[rows].astype(float) + math.log(share) / 2

    for one in earlier:
        # Bayes's rule, allowing that the earlier try may have been noise, or another word.
        fits = SHARPNESS * (one.as_words(spellings, sounds) - one.unexpected - NOISE)
        priors -= np.logaddexp(-fits, 0) - np.logaddexp.reduce([*(-priors - fits), 0])

    costs = priors + SHARPNESS * latest.as_words(spellings, sounds)
    clean = _clean(latest, words, rows, spellings[int(costs.argmin())])
    costs -= CLEAN * latest.marked * clean
    # Offer only everyday words, unless there are none or the caller clearly meant a rarer one.
    fit = clean | words.everyday[rows]
    if np.count_nonzero(fit) < FEW:
        fit[:] = True
    fit |= costs < costs[fit].min() - (0 if any(one.letters for one in tries) else EVIDENT)

    best: dict[str, Scored] = {}
    for at in np.lexsort((costs, ~clean, ~fit))[: min(np.count_nonzero(fit), KEPT)]:
        word = spellings[at]
        if word not in best and not dictionary.is_offensive(word):
            best[word] = Scored(float(costs[at]), word, True, bool(clean[at]))
    return list(best.values())


def _clean(
    latest: Utterance, words: Vocabulary, rows: list[int], likeliest: str
) -> NDArray[np.bool_]:
    """Which of the rows the latest try says or spells exactly."""
    said = latest.literal.replace(" ", "")
    if latest.letters:
        # Letters that follow something else must also be the best reading of the whole try.
        sure = latest.letters_are_exact or (likeliest == said and latest.ends_by_spelling(said))
        return np.array([sure and words.words[row] == said for row in rows])
    sounds = set(map(placed, latest.plain_sounds()))

    def is_clean(row: int) -> bool:
        word = words.words[row]
        if word == said:
            return len(latest.rest) <= 2
        # An obscure homophone is far more often a slip of the recogniser's than the word meant.
        return words.sounds[row] in sounds and bool(words.everyday[row])

    return np.array([is_clean(row) for row in rows])


def score_phrases(
    latest: Utterance, phrases: Mapping[str, Sequence[str]], among_words: bool
) -> list[Scored]:
    """Every meaning, by the way of saying it that fits best."""
    ways = tuple((meaning, way) for meaning, ways in phrases.items() for way in ways)
    meanings, sounds, said = _phrase_book(ways)
    if not meanings or len(latest.sound) > 2 * len(said) + LONGEST_STRAY:
        return []
    plainly = {"".join(map(sound_of, tokens)) for tokens in (latest.whole[:12], latest.tokens)}
    if len(set(latest.tokens)) == 1:  # "no, no"
        plainly.add(sound_of(latest.tokens[0]))
    start, tail = latest.lead + STRAY_BY_PHRASE, latest.tail + STRAY_BY_PHRASE
    start[0] = tail[-1] = 0
    if among_words and latest.marked and (len(latest.rest) == 1 or latest.letters):
        start += MARKED_PHRASE
    fits = (align(said, latest.heard, start) + tail[:, None]).min(axis=0)
    give = np.interp([len(sound) for sound in sounds], *PHRASE_GIVE)
    letters = max(sum(map(is_letter, latest.tokens)) - 1, 0)
    costs = PHRASE + SHARPNESS * give * fits + LETTER_IN_PHRASE * letters
    best: dict[str, Scored] = {}
    for meaning, sound, cost in zip(meanings, sounds, costs.tolist(), strict=True):
        if clean := sound in plainly:
            cost = min(cost, PHRASE) - CLEAN
        if meaning not in best or (not clean, cost) < (not best[meaning].clean, best[meaning].cost):
            best[meaning] = Scored(cost, meaning, False, clean)
    return list(best.values())


@lru_cache(maxsize=128)
def _phrase_book(ways: tuple[tuple[str, str], ...]) -> tuple[list[str], list[str], Codes]:
    spoken = [(meaning, sound) for meaning, way in ways if (sound := _phrase_sound(way))]
    sounds = [sound for _, sound in spoken]
    return [meaning for meaning, _ in spoken], sounds, columns([*map(placed, sounds)] or [""])


@lru_cache(maxsize=2048)
def _phrase_sound(way: str) -> str:
    return "".join(map(sound_of, tokenise(plain(way))))[: 2 * LONGEST_SAID]
