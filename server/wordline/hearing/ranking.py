"""Rank what the caller could have meant, with words and phrases on one scale."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wordline import words as dictionary
from wordline.hearing.costs import Codes, align, columns, placed
from wordline.hearing.shortlist import shortlist
from wordline.hearing.sounds import is_letter, sound_of
from wordline.hearing.tokens import plain, tokenise
from wordline.hearing.utterance import LONGEST_SAID, Utterance, utterance
from wordline.hearing.vocabulary import Vocabulary

MOST_TRIES = 4
MOST_GUESSES = 8
WORK = 9000  # words scored carefully, times the phones that they are scored against

PHRASE = 1.8  # the cost of any one meaning; a word's comes from its frequency
STRAY_BY_PHRASE = 3.0  # more than by a word, since short phrases fit almost anywhere
MARKED_PHRASE = 6.0  # a marker announces a word, if any word is expected
PHRASE_GIVE = 0.9
TALK, TALK_STEP = 4.0, 1.0
AT_A_MENU = 4.0
NOISE = 5.0  # an earlier try having been about something else
CLEAN = 2.0  # what an exact match gains over the sum of its phones
SHARPNESS = 0.8  # mistakes come in bursts, so summed costs overstate the odds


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
    spelled: bool
    literal: str  # what the latest try plainly says, legal or not; never an obscenity
    talk: bool  # conversation or a satnav, and no try at anything


@dataclass(frozen=True)
class _Scored:
    cost: float
    value: str
    is_word: bool
    clean: bool


def hear(tries: Sequence[str], expected: Expected) -> Hearing:
    """Hear the latest of the tries at one word, in the light of the earlier ones."""
    if isinstance(tries, str):
        raise TypeError("hear() takes a sequence of transcripts, not one transcript")
    *earlier, latest = [utterance(transcript) for transcript in tries[-MOST_TRIES:] or [""]]
    scored = _phrases(latest, expected) if latest.sound else []
    if latest.sound and latest.rest and expected.words and expected.words.words:
        useful = [one for one in earlier if one.sound and one.rest]
        scored += _words(useful, latest, expected.words, expected.allows)
    guesses, doubt = _weigh(scored, latest)

    literal = latest.literal
    return Hearing(
        guesses=guesses,
        marked=latest.marked or _has_mangled_marker(latest, guesses),
        spelled=bool(latest.letters),
        literal="" if dictionary.contains_offensive(literal) else literal,
        talk=not any(guess.clean for guess in guesses) and _is_talk(latest, doubt, expected),
    )


def _words(
    earlier: list[Utterance], latest: Utterance, words: Vocabulary, allows: Callable[[str], bool]
) -> list[_Scored]:
    tries = [*earlier, latest]
    effort = sum(len(one.sound) * (2 if one.may_be_spelled else 1) for one in tries)
    rows, share = shortlist(tries, words, allows, min(max(WORK // effort, 60), 600))
    if not rows:
        return []
    spellings = [words.words[row] for row in rows]
    sounds = columns([words.sounds[row] for row in rows])
    # The fewer words are allowed, the likelier each is.
    priors = words.priors[rows].astype(float) + math.log(share) / 2

    for one in earlier:
        # Bayes's rule, with a way out: that try may have been noise, or another word.
        fits = SHARPNESS * (one.as_words(spellings, sounds) - one.unexpected - NOISE)
        priors -= np.logaddexp(-fits, 0) - np.logaddexp.reduce([*(-priors - fits), 0])

    costs = priors + SHARPNESS * latest.as_words(spellings, sounds)
    clean = _clean(latest, words, rows, spellings[int(costs.argmin())])
    costs -= CLEAN * clean
    # The game itself brings up only everyday words, unless it must or the caller spelled one.
    fit = clean | words.everyday[rows]
    if np.count_nonzero(fit) < MOST_GUESSES:
        fit[:] = True
    fit[costs.argmin()] |= any(one.may_be_spelled for one in tries)

    best: dict[str, _Scored] = {}
    for at in np.lexsort((costs, ~clean, ~fit))[: min(np.count_nonzero(fit), 4 * MOST_GUESSES)]:
        word = spellings[at]
        if word not in best and not dictionary.is_offensive(word):
            best[word] = _Scored(float(costs[at]), word, True, bool(clean[at]))
    return list(best.values())


def _clean(
    latest: Utterance, words: Vocabulary, rows: list[int], likeliest: str
) -> NDArray[np.bool_]:
    """Which of the rows the latest try says or spells exactly."""
    said = latest.literal.replace(" ", "")
    if latest.letters:
        # Letters that took some working out must also be the best reading of the whole try.
        sure = latest.letters_are_exact or likeliest == said
        return np.array([sure and words.words[row] == said for row in rows])
    sounds = set(map(placed, latest.plain_sounds()))

    def is_clean(row: int) -> bool:
        word = words.words[row]
        if word == said:
            return len(latest.rest) <= 2
        # An obscure homophone is far more often a slip of the recogniser's than the word meant.
        return words.sounds[row] in sounds and bool(words.everyday[row])

    return np.array([is_clean(row) for row in rows])


def _phrases(latest: Utterance, expected: Expected) -> list[_Scored]:
    ways = tuple((meaning, way) for meaning, ways in expected.phrases.items() for way in ways)
    meanings, sounds, said = _phrase_book(ways)
    if not meanings:
        return []
    plainly = {"".join(map(sound_of, tokens)) for tokens in (latest.whole[:12], latest.tokens)}
    if len(set(latest.tokens)) == 1:  # "no, no"
        plainly.add(sound_of(latest.tokens[0]))
    start, tail = latest.lead + STRAY_BY_PHRASE, latest.tail + STRAY_BY_PHRASE
    start[0] = tail[-1] = 0
    if latest.marked and expected.words:
        start += MARKED_PHRASE
    fits = PHRASE_GIVE * align(said, latest.heard, start / PHRASE_GIVE) + tail[:, None]
    costs = PHRASE + SHARPNESS * fits.min(axis=0)
    best: dict[str, _Scored] = {}
    for meaning, sound, cost in zip(meanings, sounds, costs.tolist(), strict=True):
        if clean := sound in plainly:
            cost = min(cost, PHRASE + 2) - CLEAN
        if meaning not in best or (not clean, cost) < (not best[meaning].clean, best[meaning].cost):
            best[meaning] = _Scored(cost, meaning, False, clean)
    return list(best.values())


@lru_cache(maxsize=128)
def _phrase_book(ways: tuple[tuple[str, str], ...]) -> tuple[list[str], list[str], Codes]:
    spoken = [(meaning, sound) for meaning, way in ways if (sound := _phrase_sound(way))]
    sounds = [sound for _, sound in spoken]
    return [meaning for meaning, _ in spoken], sounds, columns([*map(placed, sounds)] or [""])


@lru_cache(maxsize=2048)
def _phrase_sound(way: str) -> str:
    return "".join(map(sound_of, tokenise(plain(way))))[: 2 * LONGEST_SAID]


def _weigh(scored: list[_Scored], latest: Utterance) -> tuple[tuple[Guess, ...], float]:
    """The best guesses, and the chance that the caller meant nothing that was expected."""
    # What was cleanly heard comes first, and a command before the word that it also is. A lone
    # word is too often misheard for its homophones to be worth the other places.
    clean = sorted((s for s in scored if s.clean), key=lambda s: (s.is_word, s.cost))
    first = clean if latest.marked else clean[:1]
    scored = first + sorted((s for s in scored if s not in first), key=lambda s: s.cost)
    costs = np.array([s.cost for s in scored])
    costs = np.append(np.minimum.accumulate(costs[::-1])[::-1], SHARPNESS * latest.unexpected)
    *chances, doubt = np.exp(-costs - np.logaddexp.reduce(-costs)).tolist()
    guesses = [Guess(s.value, s.is_word, p, s.clean) for s, p in zip(scored, chances, strict=True)]
    return tuple(guesses[:MOST_GUESSES]), doubt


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
    # The more words, the less doubt it takes.
    odds = TALK - TALK_STEP * (len(said) - 3)
    if expected.words is None and len(said) < 5:  # a mangled name is often a few small words
        odds += AT_A_MENU
    return doubt > 1 / (1 + math.exp(-odds))
