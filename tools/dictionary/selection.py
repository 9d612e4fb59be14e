"""Decides which of SCOWL's entries are playable, and which of those are everyday words."""

import re
from collections.abc import Container

from . import lists
from .decency import Decency
from .meanings import Meanings
from .scowl import Scowl
from .wordnet import WordNet

TRUSTED_LEVEL = 70
CONFIRMED_LEVEL = 80
EVERYDAY_LEVEL = 35
EVERYDAY_ZIPF = 2.5
# A form of a familiar word (JOGGED) may be rarer in print than a word that stands alone.
FAMILIAR_LEMMA_ZIPF = 3.0
FORM_ZIPF = 2.0


def playable_words(scowl: Scowl, wordnet: WordNet, spoken: Container[str]) -> set[str]:
    def is_confirmed(word: str) -> bool:
        # CMUdict holds names and abbreviations too, so it can't vouch for those.
        doubtful = word in scowl.names or word in scowl.abbreviations
        return word in wordnet.senses or (word in spoken and not doubtful)

    words = {
        word
        for word, level in scowl.levels.items()
        if level <= TRUSTED_LEVEL or (level <= CONFIRMED_LEVEL and is_confirmed(word))
    }
    words |= {
        word
        for word, level in scowl.levels.items()
        if level == CONFIRMED_LEVEL
        and any(lemma in words and len(lemma) > 2 for lemma, _ in wordnet.lemmas(word))
    }
    words = {word for word in words if len(word) > 2 and re.search("[aeiouy]", word)}
    return words.union(lists.words("added"), lists.words("familiar")) - set(lists.words("dropped"))


def everyday_words(
    playable: set[str], scowl: Scowl, zipf: dict[str, float], meanings: Meanings, decency: Decency
) -> set[str]:
    def is_common(word: str) -> bool:
        if scowl.american.get(word, CONFIRMED_LEVEL) > EVERYDAY_LEVEL:
            return False
        lemma, _ = meanings.source(word)
        familiar = lemma != word and zipf[lemma] >= FAMILIAR_LEMMA_ZIPF
        return zipf[word] >= (FORM_ZIPF if familiar else EVERYDAY_ZIPF)

    def is_guarded(word: str) -> bool:
        lemma, _ = meanings.source(word)
        return not decency.guarded.isdisjoint((word, lemma)) or meanings.is_mainly_adult(word)

    common = {word for word in playable if is_common(word) and not is_guarded(word)}
    return common.union(lists.words("familiar")) - set(lists.words("unfamiliar"))
