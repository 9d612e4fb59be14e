"""The words that could be meant, indexed for a quick first search by sound or by letters."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from string import ascii_lowercase

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from wordline import words as dictionary
from wordline.hearing.costs import Costs
from wordline.hearing.sounds import FAMILIES, PHONES, sounds_of

COMMON = 4.0  # Zipf frequency above which a word is no likelier to be played
RARITY = 2.2  # the cost of each Zipf step below that
KNOWN = 2.3  # Zipf frequency of the rarest word that a quiz answer might be

_KEYS = str.maketrans(ascii_lowercase, "22233344455566677778889999")
_LETTER_FAMILIES = ("bcdegptvz", "fsx", "mnl", "ahjk", "iry", "quw", "o")

# Writing each symbol after its family makes a plain edit distance charge half for a near miss.
_BLUR_SOUND = {
    PHONES.index(phone): chr(128 + number) + chr(PHONES.index(phone))
    for number, family in enumerate(FAMILIES)
    for phone in family.split()
}
_BLUR_LETTERS = {ord(c): family[0].upper() + c for family in _LETTER_FAMILIES for c in family}


class Vocabulary:
    """A sound index, with a row for each way to say each word. It never changes once built."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words: list[str] = []
        self.sounds: list[str] = []
        zipfs = []
        for word in dict.fromkeys(words):
            if not (word.isascii() and word.isalpha() and word.islower()):
                raise ValueError(f"A vocabulary holds words in lower case a-z, not {word!r}")
            zipf = dictionary.frequency(word)
            for sound in sounds_of(word):
                self.words.append(word)
                self.sounds.append(sound)
                zipfs.append(zipf)
        self.zipfs = np.array(zipfs, np.float32)
        weights = np.exp(-RARITY * np.maximum(COMMON - self.zipfs, 0))
        self.priors: Costs = -np.log(weights / weights.sum())
        self._blurred_sounds = [sound.translate(_BLUR_SOUND) for sound in self.sounds]
        self._blurred_letters = [word.translate(_BLUR_LETTERS) for word in self.words]

    def sound_distances(self, sounds: Sequence[str]) -> Costs:
        """[sound, row]: a rough distance, in which a whole phone counts two."""
        return _distances([s.translate(_BLUR_SOUND) for s in sounds], self._blurred_sounds)

    def letter_distances(self, spellings: Sequence[str]) -> Costs:
        """[spelling, row]: a rough distance, in which a whole letter counts two."""
        return _distances([s.translate(_BLUR_LETTERS) for s in spellings], self._blurred_letters)


def _distances(queries: list[str], rows: list[str]) -> Costs:
    if not queries:
        return np.empty((0, len(rows)), np.float32)
    return np.asarray(cdist(queries, rows, scorer=Levenshtein.distance, dtype=np.float32))


@cache
def any_word() -> Vocabulary:
    """The dictionary words that a person might answer a quiz with."""
    entries = dictionary.entries()
    return Vocabulary(e.word for e in entries if e.everyday or e.frequency >= KNOWN)


def keyed_words(
    digits: str, vocabulary: Vocabulary, allows: Callable[[str], bool] = lambda word: True
) -> list[str]:
    """The allowed words that these keys spell, commonest first: 35673 is FJORD."""
    keys = digits.rstrip("#")
    zipfs = {
        word: vocabulary.zipfs[row]
        for row, word in enumerate(vocabulary.words)
        if len(word) == len(keys) and word.translate(_KEYS) == keys
    }
    found = [word for word in zipfs if allows(word) and not dictionary.is_offensive(word)]
    return sorted(found, key=lambda word: -zipfs[word])
