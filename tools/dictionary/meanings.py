"""Chooses each word's short, family-safe meaning: ours if we wrote one, or else WordNet's."""

import re
from collections import Counter
from typing import NamedTuple

from tools.dictionary.decency import Decency, inflections
from tools.dictionary.ours import MOST_SENSES, Ours, OurSense
from tools.dictionary.wordnet import ANIMAL, PERSON, Sense, WordNet

# A first clause this terse takes the second with it, if the two are no longer than ROOMY.
TERSE, ROOMY = 30, 100
# A form keeps a meaning of its own (BUILDING) unless its lemma is this many times commoner (FOUND).
LEMMA_ODDS = 4
RUDE_LABEL = re.compile(r"\([^)]*(?:offensive|derogatory|slur|obscen|vulgar)")
ALSO = "; also, "  # between two senses, where wordline.words.clues parts them again


class Meaning(NamedTuple):
    lemma: str
    part_of_speech: str
    meaning: str


def first_clause(gloss: str) -> str:
    """A gloss without examples or asides. It is kept whole, since no rule cuts a phrase safely."""
    text = re.split(r'(?:[;:,] *|(?<=\)) )(?:e\.g\.,? |as in )?"', gloss)[0]
    text = re.sub(r" (?:of either|regardless of) sex(?: or age)?", "", re.sub('[`"]', "'", text))
    while (plainer := re.sub(r"\([^()]*\)", "", text)) != text:
        text = plainer
    clauses = (" ".join(clause.split()).strip(" ,:-") for clause in re.split(r"[;()]", text))
    text, *others = [clause.replace(" ,", ",") for clause in clauses if clause] or [""]
    if others and len(text) < TERSE and len(longer := f"{text}; {others[0]}") <= ROOMY:
        return longer
    return text


def _weight(part: str, uses: int) -> int:
    """Someone who asks about a bare word (DUCK, PYRAMID) most often means the noun."""
    return (uses + 2) * (2 if part == "noun" else 1)


def _regular_forms(lemma: str, part: str) -> set[str]:
    endings = {"noun": ("s",), "verb": ("s", "ed", "ing"), "adjective": ("er", "est")}
    stems = {lemma, lemma.removesuffix("e"), lemma + lemma[-1], re.sub("y$", "i", lemma)}
    forms = set()
    for ending in endings.get(part, ()):
        forms |= inflections(lemma) if ending == "s" else {stem + ending for stem in stems}
    return forms - {lemma}


def _part_of_form(form: str) -> str:
    if form.endswith(("er", "est")):
        return "adjective"
    return "noun" if form.endswith("s") else "verb"


class Meanings:
    def __init__(self, wordnet: WordNet, ours: Ours, decency: Decency, playable: set[str]) -> None:
        self._wordnet, self._decency, self._playable = wordnet, decency, playable
        self.ours = ours
        if strangers := ours.words.union(ours.lemmas.values()) - playable:
            raise ValueError(f"not playable, but in lists/meanings: {' '.join(sorted(strangers))}")
        self._our_forms = {  # for the words that WordNet lacks: SELFIES, TEXTED
            form: (lemma, sense.part)
            for lemma, senses in ours.senses.items()
            for sense in reversed(senses)
            for form in _regular_forms(lemma, sense.part)
            if len(lemma) > 2
        }

    def define(self, word: str) -> Meaning | None:
        lemma, part = (word, None) if self._said(word) else self.source(word)
        if ours := self._said(word) if lemma == word else self._for_form(word, lemma, part):
            return Meaning(lemma, ours[0].part, ALSO.join(sense.text for sense in ours))
        senses = [sense for sense in self._senses(lemma, part) if self._is_fit(sense)]
        return Meaning(lemma, senses[0].part, first_clause(senses[0].gloss)) if senses else None

    def _said(self, lemma: str) -> list[OurSense]:
        return [sense for sense in self.ours.senses.get(lemma, ()) if not sense.forms_only]

    def _for_form(self, form: str, lemma: str, part: str | None) -> list[OurSense]:
        """Our senses that the form can have: BATS is a noun or a verb, but BATTED only a verb."""
        senses, said = self.ours.senses.get(lemma, []), self._said(lemma)
        if form.endswith("s"):
            senses = [sense for sense in senses if sense.part in ("noun", "verb")]
            chief = [sense for sense in senses if not sense.forms_only]
            if chief and all(sense.part == "verb" for sense in chief):  # SPARES is a plural too.
                chief = [sense for sense in senses if sense.part == "noun"][:1] + chief
            return (
                chief[:MOST_SENSES]
                or [sense for sense in senses if said or sense.part == part]
                or said
            )
        return [sense for sense in senses if sense.part == part]

    def source(self, word: str) -> tuple[str, str | None]:
        """The lemma and part of speech that this spelling most often stands for."""
        if lemma := self.ours.lemmas.get(word):
            parts = dict(self._wordnet.lemmas(word)[::-1])
            return lemma, parts.get(lemma, _part_of_form(word))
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
        if not own and word in self._our_forms:
            return self._our_forms[word]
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
        short = first_clause(sense.gloss)
        rude = sense.rude or RUDE_LABEL.match(sense.gloss)
        return bool(short) and not rude and self._decency.allows_meaning(short)
