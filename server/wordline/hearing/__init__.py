"""Hearing by sound: what a caller most likely meant, given what the recogniser wrote down."""

from wordline.hearing.ranking import Expected, Guess, Hearing, hear
from wordline.hearing.utterance import spelled_letters
from wordline.hearing.vocabulary import Vocabulary, any_word, keyed_words

__all__ = [
    "Expected",
    "Guess",
    "Hearing",
    "Vocabulary",
    "any_word",
    "hear",
    "keyed_words",
    "spelled_letters",
]
