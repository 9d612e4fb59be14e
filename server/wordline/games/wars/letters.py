"""Letter Cards, and the words that a hand of them can make."""

from collections import Counter
from functools import cache, lru_cache
from random import Random

from wordline import words

DECK = "eeeeeeeaaaaaiiiiioooouunnnnrrrrttttdddlllsssccgghhmmppbfkvwy"
SHORTEST_WORD = 5


def shuffled(dice: Random) -> str:
    return "".join(dice.sample(DECK, len(DECK)))


def lacking(hand: str, word: str) -> str:
    """The letters of `word` that the hand has no card for."""
    return "".join((Counter(word) - Counter(hand)).elements())


@lru_cache(maxsize=4096)
def words_in(hand: str) -> tuple[str, ...]:
    """The everyday words that could go out from a hand, longest and then commonest first."""
    if len(hand) < SHORTEST_WORD:
        return ()
    found: list[str] = []
    cards = Counter(hand)

    def extend(start: str, after: str) -> None:
        found.extend(_anagrams()[start])
        for letter in cards:
            if letter >= after and cards[letter] and start + letter in _anagrams():
                cards[letter] -= 1
                extend(start + letter, letter)
                cards[letter] += 1

    extend("", "")
    return tuple(sorted(found, key=lambda word: (-len(word), -words.frequency(word), word)))


@cache
def _anagrams() -> dict[str, tuple[str, ...]]:
    """Words under their sorted letters. Every start of a key is a key, so searches stop early."""
    found: dict[str, tuple[str, ...]] = {}
    for word in words.everyday_words():
        if len(word) >= SHORTEST_WORD and set(word) <= set(DECK):
            key = "".join(sorted(word))
            for end in range(len(key)):
                found.setdefault(key[:end], ())
            found[key] = (*found.get(key, ()), word)
    return found
