"""Decides which of SCOWL's entries are playable, and which of those are everyday words."""

import re
from collections.abc import Container

from tools.dictionary import lists
from tools.dictionary.decency import Decency
from tools.dictionary.meanings import Meanings
from tools.dictionary.scowl import Scowl
from tools.dictionary.wordnet import WordNet

TRUSTED_LEVEL = 70
CONFIRMED_LEVEL = 80
COMMON_LEVEL = 50
EVERYDAY_LEVEL = 35
EVERYDAY_ZIPF = 2.5
# A form of a familiar word (JOGGED) may be rarer in print than a word that stands alone.
FAMILIAR_LEMMA_ZIPF = 3.0
FORM_ZIPF = 2.0


def playable_words(scowl: Scowl, wordnet: WordNet, spoken: Container[str]) -> set[str]:
    trusted = {word for word, level in scowl.levels.items() if level <= TRUSTED_LEVEL}
    doubtful = {
        word
        for levels in (scowl.levels, scowl.seldom_used)
        for word, level in levels.items()
        if level <= CONFIRMED_LEVEL
    } - (trusted | scowl.names | scowl.abbreviations)
    slips = {slip for word in trusted if scowl.levels[word] <= COMMON_LEVEL for slip in _cut(word)}

    def is_confirmed(word: str) -> bool:
        if word not in scowl.levels:  # a seldom-used variant needs both witnesses
            return word in wordnet.senses and word in spoken
        if word in wordnet.senses:
            return True
        # CMUdict also holds surnames and misspellings, so it can't vouch for what may be either.
        return word in spoken and word not in scowl.rare_names and slips.isdisjoint(_cut(word))

    confirmed = set(filter(is_confirmed, doubtful))

    def is_missing_form(word: str) -> bool:
        return any(
            lemma in confirmed
            or (lemma in trusted and word == f"{lemma}s" and f"{lemma}es" not in trusted)
            for lemma, _ in wordnet.lemmas(word)
            if len(lemma) > 2
        )

    irregular = {  # AQUARIA, ADIEUX
        word
        for word in doubtful & scowl.seldom_used.keys()
        if scowl.seldom_used[word] <= TRUSTED_LEVEL and wordnet.irregular_lemmas(word) & trusted
    }
    words = trusted | confirmed | irregular | set(filter(is_missing_form, doubtful))
    words = {word for word in words if len(word) > 2 and re.search("[aeiouy]", word)}
    return words.union(lists.words("added"), lists.words("familiar")) - set(lists.words("dropped"))


def _cut(word: str) -> set[str]:
    """The word, and it less each letter. Words that are one slip apart share one of these."""
    return {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}


def everyday_words(
    playable: set[str], scowl: Scowl, zipf: dict[str, float], meanings: Meanings, decency: Decency
) -> set[str]:
    def is_common(word: str) -> bool:
        lemma, _ = meanings.source(word)
        if scowl.american.get(word, CONFIRMED_LEVEL) > (
            TRUSTED_LEVEL if lemma in listed else EVERYDAY_LEVEL
        ):
            return False
        familiar = lemma != word and (lemma in listed or zipf[lemma] >= FAMILIAR_LEMMA_ZIPF)
        return zipf[word] >= (FORM_ZIPF if familiar else EVERYDAY_ZIPF)

    def is_fit(word: str) -> bool:
        # A word with no family-safe meaning is either adult or an oddity, such as MES.
        lemma, _ = meanings.source(word)
        return barred.isdisjoint((word, lemma)) and meanings.define(word) is not None

    listed = set(lists.words("familiar"))
    barred = decency.guarded.union(lists.words("unfamiliar"), meanings.ours.not_everyday)
    return set(filter(is_fit, filter(is_common, playable))) | (listed - barred)
