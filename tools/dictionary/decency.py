"""The two lower tiers of decency: refused words, and guarded ones that only a player may use."""

import re

from tools.dictionary import lists


def inflections(entry: str) -> set[str]:
    """A list entry's forms: `word=` is exact, `word` adds plurals, `word+` adds every ending."""
    word = entry.rstrip("+=").replace("_", " ")
    if entry.endswith("="):
        return {word}
    stem = re.sub(r"(?<=[^aeiou])y$", "i", word)
    hissing = stem != word or word.endswith(("s", "x", "z", "ch", "sh"))
    forms = {word, stem + "es" if hissing else word + "s"}
    if word.endswith("o"):
        forms.add(word + "es")
    if entry.endswith("+"):
        short = re.fullmatch(r".*(?<![aeiou])[aeiou][bdgmnpt]", word)
        stem = word + word[-1] if short else stem.removesuffix("e")
        forms |= {stem + ending for ending in ("ed", "er", "ers", "y", "ier", "iest", "iness")}
        forms |= {(word if word.endswith("y") else stem) + ending for ending in ("ing", "ings")}
    return forms


def _expanded(name: str) -> set[str]:
    return {form for entry in lists.words(name) for form in inflections(entry)}


class Decency:
    def __init__(self) -> None:
        self.refused = _expanded("refused")
        self.guarded = _expanded("guarded")
        self._roots = re.compile("|".join(lists.words("roots")))
        self._adult = re.compile(rf"\b(?:{'|'.join(lists.words('adult'))})", re.IGNORECASE)

    def refuses(self, word: str) -> bool:
        word = word.removesuffix("'s").removesuffix("'")
        return word in self.refused or self._roots.search(word) is not None

    def allows_meaning(self, gloss: str) -> bool:
        words = re.findall("[a-z]+", gloss.lower())
        return not self._adult.search(gloss) and not any(map(self.refuses, words))
