"""The words that Axe-a-Word can use, indexed by their consonants.

A set of consonants is a bit mask. A word *needs* some consonants to be free and *crosses* some
off. The two differ only by Y, which is crossed off by any use but stays free to use as a vowel.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import filterfalse
from typing import NamedTuple

from wordline import words

CONSONANTS = "bcdfghjklmnpqrstvwxyz"
BITS = {letter: 1 << place for place, letter in enumerate(CONSONANTS)}
ALL = (1 << len(CONSONANTS)) - 1
Y = BITS["y"]
LONGEST = 16  # No word is longer without repeating a letter.

# Y before a vowel, opening the word or a syllable. Elsewhere it closes one: PLAY-ER, LAY-OUT.
_CONSONANT_Y = re.compile(
    r"""
      ^y[aeiou]                                     # YES
    | y(ard|arn|awl|ear|eur|oke|olk|ond|outh)       # SHIPYARD, MIDYEAR, VOYEUR, BEYOND
    | ^(un|up|out|mis)y[aeiou]                      # UNYOKE
    | [aeio]wyer                                    # LAWYER
    | [aiou]ny(a[hn]|on(?!e)|ip)                    # CANYON, BANYAN
    | iy[aeou]                                      # HIYA, RIYAL
    | ^z?ayin | boyar | cayu[ns]e | chayote | daimyo | noyu | oyez | thuya | vilayet  # Loanwords
    """,
    re.VERBOSE,
)


class Shape(NamedTuple):
    needs: int
    crosses: int


class WordFilter(NamedTuple):
    """Which words to look among."""

    shortest: int = 1
    longest: int = LONGEST
    initial: str = ""
    everyday: bool = False


def mask(letters: str) -> int:
    return sum(BITS.get(letter, 0) for letter in set(letters))


def consonants(left: int) -> str:
    return "".join([letter for letter, bit in BITS.items() if left & bit])


def y_is_consonant(word: str) -> bool:
    return _CONSONANT_Y.search(word) is not None


def shape(word: str) -> Shape:
    crosses = mask(word)
    # A word must cross something off, so one whose only consonant is Y needs it even as a vowel.
    if crosses & Y and crosses != Y and not y_is_consonant(word):
        return Shape(crosses & ~Y, crosses)
    return Shape(crosses, crosses)


@words.cached()
def needs() -> dict[str, int]:
    """Every word that is legal on a fresh list, longest first, with the consonants it needs."""
    unrepeated = (word for word in words.all_words() if len(set(word)) == len(word))
    longest_first = sorted(filterfalse(words.is_offensive, unrepeated), key=len, reverse=True)
    return {word: needed for word in longest_first if (needed := shape(word).needs)}


@words.cached()
def _by_initial(everyday: bool) -> dict[str, list[str]]:
    common = frozenset(words.everyday_words())
    found = defaultdict(list)
    for word in needs():
        if not everyday or word in common:
            found[""].append(word)
            found[word[0]].append(word)
    return dict(found)


@words.cached(256)
def index(among: WordFilter) -> dict[int, tuple[str, ...]]:
    """The filter's words, longest first, under the consonants that they need."""
    found = defaultdict(list)
    needed, ordered = needs(), _by_initial(among.everyday).get(among.initial, [])
    first = bisect_left(ordered, -among.longest, key=lambda word: -len(word))
    last = bisect_right(ordered, -among.shortest, key=lambda word: -len(word))
    for word in ordered[first:last]:
        found[needed[word]].append(word)
    # Small sets first, so that a search for any word at all ends early.
    return {consonants: tuple(found[consonants]) for consonants in sorted(found, key=int.bit_count)}


def groups(left: int, among: WordFilter) -> Iterator[tuple[str, ...]]:
    """The words that `left` can make, in groups that need the same consonants."""
    indexed = index(among)
    if 4 << left.bit_count() > len(indexed):
        yield from (group for needed, group in indexed.items() if needed & left == needed)
        return
    subset = 0  # With few consonants left, their subsets are the shorter list.
    while subset := (subset - left) & left:
        if group := indexed.get(subset):
            yield group
