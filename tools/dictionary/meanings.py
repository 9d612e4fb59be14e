"""Chooses each word's one short, family-safe meaning."""

import re
from collections import Counter
from typing import NamedTuple

from tools.dictionary import lists
from tools.dictionary.decency import Decency
from tools.dictionary.wordnet import ANIMAL, PERSON, Sense, WordNet

LONGEST = 100
TERSE = 30
# A form keeps a meaning of its own (BUILDING) unless its lemma is this many times commoner (FOUND).
LEMMA_ODDS = 4
# Where a long gloss may be cut and still be a phrase, best first.
BREAKS = (
    r": | -+ |--|,? (?:especially|usually|typically|often|such as|including|e\.g\.|but|as in) ",
    r",? (?:that|which|who|whose|where|when|while|so that|used|having|consisting|characterized) ",
    r", | (?:with|by|for|from|in|and|or|to|on|as) ",
)
RUDE_LABEL = re.compile(r"\([^)]*(?:offensive|derogatory|slur|obscen|vulgar)")
DANGLING = re.compile(
    r"(?:,? (?:a|an|the|and|or|of|to|in|on|as|by|for|from|with|that|which|who|is|are|be|been|has"
    r"|have|can|but|not|more|so|such|used|usually|especially|often|typically|rather|than))+$"
)


class Meaning(NamedTuple):
    lemma: str
    part_of_speech: str
    meaning: str


def shorten(gloss: str) -> str:
    """A gloss's first clause, without examples or asides, cut at a natural break."""
    text = gloss.split('"')[0].replace("`", "'")
    text = re.sub(r" (?:of either|regardless of) sex(?: or age)?", "", text)
    while (plainer := re.sub(r"\([^()]*\)", "", text)) != text:
        text = plainer
    clauses = (" ".join(clause.split()).strip(" ,:-") for clause in re.split(r"[;()]", text))
    text, *others = [clause.replace(" ,", ",") for clause in clauses if clause] or [""]
    if others and len(text) < TERSE and len(longer := f"{text}; {others[0]}") <= LONGEST:
        return longer
    if len(text) <= LONGEST:
        return text
    for pattern in (*BREAKS, " "):
        cuts = [cut.start() for cut in re.finditer(pattern, text) if 35 <= cut.start() <= LONGEST]
        if cuts:
            return DANGLING.sub("", text[: cuts[-1]]).rstrip(" ,:")
    return ""


def _weight(part: str, uses: int) -> int:
    """Someone who asks about a bare word (DUCK, PYRAMID) most often means the noun."""
    return (uses + 2) * (2 if part == "noun" else 1)


class Meanings:
    def __init__(self, wordnet: WordNet, decency: Decency, playable: set[str]) -> None:
        self._wordnet, self._decency, self._playable = wordnet, decency, playable
        self._own: dict[str, Meaning] = {}
        for line in lists.lines("meanings"):
            words, part, meaning = line.split(" | ")
            for word in words.split():
                lemma = words.split()[0] if part in ("noun", "verb") else word
                self._own[word] = Meaning(lemma, part, meaning)

    def define(self, word: str) -> Meaning | None:
        if word in self._own:
            return self._own[word]
        lemma, part = self.source(word)
        own = self._own.get(lemma)
        if own and (own.part_of_speech == part or word == f"{lemma}s"):
            return own
        senses = [sense for sense in self._senses(lemma, part) if self._is_fit(sense)]
        return Meaning(lemma, senses[0].part, shorten(senses[0].gloss)) if senses else None

    def source(self, word: str) -> tuple[str, str | None]:
        """The lemma and part of speech that this spelling most often stands for."""
        own = self._uses(word)
        forms = {
            (lemma, part): self._uses(lemma)[part]
            for lemma, part in self._wordnet.lemmas(word)
            if lemma in self._playable
        }
        if forms:
            lemma, part = max(forms, key=lambda form: _weight(form[1], forms[form]))
            odds = 1 if word.endswith("s") else LEMMA_ODDS
            if not own or (own.total() + 1) * odds <= forms[lemma, part] + 1:
                return lemma, part
        return word, max(own, key=lambda part: _weight(part, own[part]), default=None)

    def _uses(self, word: str) -> Counter[str]:
        uses: Counter[str] = Counter()
        for sense in self._wordnet.senses.get(word, ()):
            uses[sense.part] += sense.uses
        return uses

    def _senses(self, lemma: str, part: str | None) -> list[Sense]:
        senses = self._wordnet.senses.get(lemma, [])
        # Where WordNet has next to no counts its order is chance: a TIGER is first a fierce person.
        figurative = any(sense.topic == ANIMAL for sense in senses)

        def rank(sense: Sense) -> tuple[bool, bool]:
            return sense.part != part, figurative and sense.topic == PERSON and sense.uses <= 2

        return sorted(senses, key=rank)

    def _is_fit(self, sense: Sense) -> bool:
        short = shorten(sense.gloss)
        rude = sense.rude or RUDE_LABEL.match(sense.gloss)
        return bool(short) and not rude and self._decency.allows_meaning(short)
