"""The words that could be meant, indexed for a quick first search by sound or by letters."""

from array import array
from collections.abc import Callable, Iterable

import numpy as np

from wordline import words as dictionary
from wordline.hearing.costs import Costs, placed
from wordline.hearing.distances import Rows
from wordline.hearing.sounds import FAMILIES, PHONES, sounds_from
from wordline.language.letters import keys_for
from wordline.words import Entry

COMMON = 4.0  # Zipf frequency above which a word is no likelier to be played
RARITY = 3.0  # the cost of each Zipf step below that
ODD = 1.5  # the cost of not being an everyday word
VARIANT = 1.0  # and of a second pronunciation
BREVITY = (2, 3, 7), (4.0, 0.8, 0)  # and of being short, by its letters: longer words score more
KNOWN = 2.5  # Zipf frequency of the rarest word that a quiz answer might be

_LETTER_FAMILIES = ("bcdegptvz", "fsx", "mnl", "ahjk", "iry", "quw", "o")
_SOUND_FAMILIES = ["".join(chr(PHONES.index(p)) for p in family.split()) for family in FAMILIES]


class Vocabulary:
    """A sound index, with a row for each way to say each word. It never changes once built."""

    def __init__(self, words: Iterable[str]) -> None:
        self._index(map(_entry, dict.fromkeys(words)))

    def _index(self, entries: Iterable[Entry]) -> None:
        self.words: list[str] = []
        sounds: list[str] = []
        facts = array("f")
        for word, everyday, zipf, pronunciations in entries:
            for way, sound in enumerate(sounds_from(word, pronunciations)):
                self.words.append(word)
                sounds.append(sound)
                facts.extend((zipf, everyday, way > 0))
        # With each phone marked by its place. As a list it would take five times the memory.
        self.sounds = np.fromiter(map(placed, sounds), np.dtypes.StringDType(), len(sounds))
        self.by_sound = Rows(sounds, _SOUND_FAMILIES)
        self.by_letters = Rows(self.words, _LETTER_FAMILIES)
        self.zipfs, everyday_rows, variants = np.array(facts, np.float32).reshape(-1, 3).T
        self.everyday = everyday_rows > 0
        costs = RARITY * np.maximum(COMMON - np.maximum(self.zipfs, 1), 0)
        costs += ODD * ~self.everyday + VARIANT * variants
        costs += np.interp([*map(len, self.words)], *BREVITY)
        self.priors: Costs = costs + np.logaddexp.reduce(-costs)


def _entry(word: str) -> Entry:
    if not (word.isascii() and word.isalpha() and word.islower()):
        raise ValueError(f"A vocabulary holds words in lower case a-z, not {word!r}")
    return dictionary.entry(word)._replace(word=word)  # The caller's string, and not a copy.


@dictionary.cached()
def any_word() -> Vocabulary:
    """The dictionary words that a person might answer a quiz with."""
    known = Vocabulary(())
    known._index(dictionary.entries(KNOWN))
    return known


def keyed_words(
    digits: str, vocabulary: Vocabulary, allows: Callable[[str], bool] = lambda word: True
) -> list[str]:
    """The allowed words that these keys spell, commonest first: 35673 is FJORD."""
    keys = digits.rstrip("#")
    zipfs = {
        word: vocabulary.zipfs[row]
        for row, word in enumerate(vocabulary.words)
        if len(word) == len(keys) and keys_for(word) == keys
    }
    found = [word for word in zipfs if allows(word) and not dictionary.is_offensive(word)]
    return sorted(found, key=lambda word: -zipfs[word])
