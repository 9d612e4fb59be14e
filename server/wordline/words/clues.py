"""A word's meaning as a clue, which never gives the word away."""

import re

from wordline.words.dictionary import define

_ALSO = "; also, "  # between two senses of a meaning
_STEM = 4  # letters that two words must share to be relatives
_ENDING = 3  # letters by which the shorter of two relatives may differ: DECIDE, DECISION
_INFLECTIONS = {  # by part of speech: the endings, and what any other form is
    "noun": ((), "plural"),
    "verb": (("s", "ing"), "past"),
    "adjective": (("s", "er", "est"), ""),
}


def clue(word: str) -> str:
    """One sense of the word, or "" if it has none.

    It is the first sense that holds neither the word nor a relative of it. Failing that, each of
    those becomes "blank", which reads well aloud too.
    """
    definition = define(word)
    if definition is None:
        return ""
    secrets = {word.lower(), definition.lemma}

    def hide(said: re.Match[str]) -> str:
        if not any(_gives_away(said[0].lower(), secret) for secret in secrets):
            return said[0]
        return "something" if any(_gives_away("blank", secret) for secret in secrets) else "blank"

    senses = definition.meaning.split(_ALSO)
    hidden = [re.sub("[A-Za-z]+", hide, sense) for sense in senses]
    return next((sense for sense in senses if sense in hidden), hidden[0])


def inflection(word: str) -> str:
    """How the word differs from the one that its clue describes, or "" if it doesn't.

    It is "plural", "past", or one of the endings "s", "ing", "er" and "est".
    """
    definition = define(word)
    if definition is None or definition.lemma in (word.lower(), "be"):
        return ""
    endings, otherwise = _INFLECTIONS.get(definition.part_of_speech, ((), ""))
    return next(filter(word.lower().endswith, endings), otherwise)


def _gives_away(said: str, secret: str) -> bool:
    if said == secret or (len(secret) > 2 and secret in said):
        return True
    stem = max(_STEM, min(len(said), len(secret)) - _ENDING)
    return len(secret) >= stem and said.startswith(secret[:stem])
