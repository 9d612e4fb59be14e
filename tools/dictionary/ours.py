"""Reads our own meanings, in lists/meanings/. docs/dictionary.md gives the format of a line."""

import re
from collections.abc import Iterable
from typing import NamedTuple

PARTS = {
    "n": "noun",
    "v": "verb",
    "a": "adjective",
    "adv": "adverb",
    "art": "article",
    "conj": "conjunction",
    "int": "interjection",
    "prep": "preposition",
    "pron": "pronoun",
}
MOST_SENSES = 2
LONGEST = 110  # characters, in the senses that are said together

_LINE = re.compile(r"([a-z]+(?:,[a-z]+)*)( -)?(?: = ([a-z]+)| (.+))?")
_SENSE = re.compile(r"(?:([a-z]+)|\(([a-z]+)\)) ([^|\"]+)")


class OurSense(NamedTuple):
    part: str
    text: str
    forms_only: bool  # CAKED has a sense that nobody asking about CAKE wants


class Ours:
    def __init__(self, lines: Iterable[str]) -> None:
        self.senses: dict[str, list[OurSense]] = {}
        self.lemmas: dict[str, str] = {}
        self.not_everyday: set[str] = set()
        self.words: set[str] = set()
        for line in lines:
            try:
                self._add(line)
            except ValueError as fault:
                raise ValueError(f"{fault}: {line}") from None

    def _add(self, line: str) -> None:
        match = _LINE.fullmatch(line)
        if not match or not any(match.groups()[1:]):
            raise ValueError("expected a word, then senses, '-' or '= lemma'")
        words, barred, lemma, senses = match.groups()
        for word in words.split(","):
            if word in self.words:
                raise ValueError(f"{word} has a line already")
            self.words.add(word)
            if barred:
                self.not_everyday.add(word)
            if lemma:
                self.lemmas[word] = lemma
            if senses:
                self.senses[word] = _senses(senses)


def _senses(text: str) -> list[OurSense]:
    senses = []
    for piece in text.split(" | "):
        match = _SENSE.fullmatch(piece)
        if not match or (part := match[1] or match[2]) not in PARTS:
            raise ValueError(f"a sense is one of {', '.join(PARTS)}, then its text")
        senses.append(OurSense(PARTS[part], match[3], forms_only=not match[1]))
    said = [sense.text for sense in senses if not sense.forms_only]
    if len(said) > MOST_SENSES or sum(map(len, said)) > LONGEST:
        raise ValueError(f"more than {MOST_SENSES} senses or {LONGEST} characters")
    return senses
