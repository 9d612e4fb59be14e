"""Letter Cards, and the words that a hand of them can make."""

from collections import Counter
from random import Random
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from wordline import words

DECK = "eeeeeeeaaaaaiiiiioooouunnnnrrrrttttdddlllsssccgghhmmppbfkvwy"
SHORTEST_WORD = 5
_RANKED = 100  # A huge hand holds thousands of words, too many to look up how common each is.


def shuffled(dice: Random) -> str:
    return "".join(dice.sample(DECK, len(DECK)))


def in_order(hand: str) -> str:
    """Vowels first, as that is how people look for a word."""
    return "".join(sorted(hand, key=lambda letter: (letter not in "aeiou", letter)))


def lacking(hand: str, word: str) -> str:
    """The letters of `word` that the hand has no card for."""
    return "".join((Counter(word) - Counter(hand)).elements())


@words.cached(64)
def words_in(hand: str) -> tuple[str, ...]:
    """The everyday words that could go out from a hand: longest first, led by the commonest."""
    if len(hand) < SHORTEST_WORD:
        return ()
    known, tallies = _tallies()
    held = np.array([[min(hand.count(letter), 255)] for letter in ascii_lowercase], np.uint8)
    found: list[str] = known[(tallies <= held).all(axis=0)].tolist()
    found[:_RANKED] = sorted(found[:_RANKED], key=lambda word: (-len(word), -words.frequency(word)))
    return tuple(found)


@words.cached()
def _tallies() -> tuple[NDArray[np.object_], NDArray[np.uint8]]:
    """The words, longest first, and for each letter a row of how many cards each word takes."""
    long_enough = (word for word in words.everyday_words() if len(word) >= SHORTEST_WORD)
    known = sorted(long_enough, key=len, reverse=True)
    spellings = np.array(known, dtype=bytes).view(np.uint8).reshape(len(known), -1).T.copy()
    rows = [(spellings == ord(letter)).sum(axis=0, dtype=np.uint8) for letter in ascii_lowercase]
    return np.array(known, dtype=object), np.array(rows)
