"""Asking for a word's spelling when a list gives nothing but the word."""

import re

from wordline import words
from wordline.decks.drafts import RowError
from wordline.language.text import without_accents

_SHARED_START = 5  # A word in the meaning that starts with this many of its letters shows too much.


def ask_to_spell(listed: str) -> tuple[str, str]:
    """The question by text, which never shows the word, and by voice, which says it."""
    word = without_accents(listed).lower()
    if not word.isalpha():
        raise RowError(f"{listed[:40]!r} isn't one word in letters alone, as a spelling list needs")
    if not (words.is_word(word) or words.pronunciations(word)):
        raise RowError(
            f"{listed!r} isn't in the dictionary; correct it, or give the list a column of meanings"
        )
    if not (definition := words.define(word)):
        gapped = word[0] + re.sub("[aeiouy]", "_", word[1:])
        gapped = gapped if "_" in gapped else f"{word[:-1]}_"
        return f"Fill the gaps, and spell the whole word: {gapped.upper()}", f"Spell {listed}."
    meaning = definition.meaning.rstrip(".")

    def hidden(found: re.Match[str]) -> str:
        other = found[0].lower()
        is_kin = len(word) > 2 and other.startswith(word[:_SHARED_START])
        is_inside = len(word) > 3 and word in other
        return "___" if is_kin or is_inside or other in (word, definition.lemma) else found[0]

    link = "that means" if definition.lemma == word else "from one that means"
    text = f"Spell the word ({len(word)} letters, starting with {word[0].upper()}) {link}: "
    return f"{text}{re.sub('[A-Za-z]+', hidden, meaning)}.", f"Spell {listed}, as in: {meaning}."
