"""Chooses each word's one short, family-safe meaning."""

import re
from collections import Counter
from typing import NamedTuple

from . import lists
from .decency import Decency
from .wordnet import Sense, WordNet

LONGEST = 100
# A form keeps a meaning of its own (BUILDING) unless its lemma is this many times commoner (FOUND).
LEMMA_ODDS = 4
# Where a long gloss may be cut and still be a phrase, best first.
BREAKS = (
    r": | -+ |--|,? (?:especially|usually|typically|often|such as|including|e\.g\.|but|as in) ",
    r",? (?:that|which|who|whose|where|when|while|so that|used|having|consisting|characterized) ",
    r", | (?:with|by|for|from|in|and|or|to|on|as) ",
)
DANGLING = re.compile(
    r"(?:,? (?:a|an|the|and|or|of|to|in|on|as|by|for|from|with|that|which|who|is|are|be|been|has"
    r"|have|can|but|not|more|so|such|used|usually|especially|often|typically))+$"
)


class Meaning(NamedTuple):
    lemma: str
    part_of_speech: str
    meaning: str


def shorten(gloss: str) -> str:
    """A gloss's first clause, without examples or asides, cut at a natural break."""
    text = gloss.split('"')[0].replace("`", "'")
    while (plainer := re.sub(r"\([^()]*\)", "", text)) != text:
        text = plainer
    clauses = (" ".join(clause.split()).strip(" ,:-") for clause in re.split(r"[;()]", text))
    text = next(filter(None, clauses), "").replace(" ,", ",")
    if len(text) <= LONGEST:
        return text
    for pattern in (*BREAKS, " "):
        cuts = [cut.start() for cut in re.finditer(pattern, text) if 35 <= cut.start() <= LONGEST]
        if cuts:
            return DANGLING.sub("", text[: cuts[-1]]).rstrip(" ,:")
    return ""


class Meanings:
    def __init__(self, wordnet: WordNet, decency: Decency, playable: set[str]) -> None:
        self._wordnet, self._decency, self._playable = wordnet, decency, playable
        self._own: dict[str, Meaning] = {}
        for line in lists.lines("meanings"):
            words, part, meaning = line.split(" | ")
            lemma = words.split()[0]
            self._own |= dict.fromkeys(words.split(), Meaning(lemma, part, meaning))

    def define(self, word: str) -> Meaning | None:
        if word in self._own:
            return self._own[word]
        lemma, part = self.source(word)
        own = self._own.get(lemma)
        if own and own.part_of_speech == part:
            return own
        senses = [sense for sense in self._senses(lemma, part) if self._is_fit(sense)]
        return Meaning(lemma, senses[0].part, shorten(senses[0].gloss)) if senses else None

    def is_mainly_adult(self, word: str) -> bool:
        """Whether the word has senses, and none that could be told to a child."""
        senses = self._senses(*self.source(word))
        return bool(senses) and self.define(word) is None

    def source(self, word: str) -> tuple[str, str | None]:
        """The lemma and part of speech that this spelling most often stands for."""
        own = self._uses(word)
        forms = {
            (lemma, part): self._uses(lemma)[part]
            for lemma, part in self._wordnet.lemmas(word)
            if lemma in self._playable
        }
        if forms:
            lemma, part = max(forms, key=lambda form: forms[form])
            odds = 1 if word.endswith("s") else LEMMA_ODDS
            if not own or (own.total() + 1) * odds <= forms[lemma, part] + 1:
                return lemma, part
        return word, max(own, key=lambda part: own[part], default=None)

    def _uses(self, word: str) -> Counter[str]:
        uses: Counter[str] = Counter()
        for sense in self._wordnet.senses.get(word, ()):
            uses[sense.part] += sense.uses
        return uses

    def _senses(self, lemma: str, part: str | None) -> list[Sense]:
        return sorted(self._wordnet.senses.get(lemma, ()), key=lambda sense: sense.part != part)

    def _is_fit(self, sense: Sense) -> bool:
        short = shorten(sense.gloss)
        rude = sense.rude or re.search(r"offensive|derogatory|slur\b|obscene", sense.gloss[:20])
        return bool(short) and not rude and self._decency.allows_meaning(short)
