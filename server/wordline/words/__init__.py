"""The dictionary: which words count, how they sound, what they mean, and which are unfit to say.

Every function takes any string, in either case, and may be called from any thread or after a
fork. Words come back in lower case, from the edition in use (see `edition.py`).
"""

from wordline.words.clues import clue, inflection
from wordline.words.decency import contains_offensive, is_offensive
from wordline.words.dictionary import (
    Definition,
    Entry,
    all_words,
    define,
    entries,
    entry,
    everyday_words,
    frequency,
    homophones,
    is_everyday,
    is_word,
    pronunciations,
)
from wordline.words.edition import SHIPPED, Edition, cached, using
from wordline.words.spelling import enchant_fault, in_second_dictionary, suggest

__all__ = [
    "SHIPPED",
    "Definition",
    "Edition",
    "Entry",
    "all_words",
    "cached",
    "clue",
    "contains_offensive",
    "define",
    "enchant_fault",
    "entries",
    "entry",
    "everyday_words",
    "frequency",
    "homophones",
    "in_second_dictionary",
    "inflection",
    "is_everyday",
    "is_offensive",
    "is_word",
    "pronunciations",
    "suggest",
    "using",
]
