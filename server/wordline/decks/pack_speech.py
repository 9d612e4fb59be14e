"""How a caller hears a question that was written to be read."""

import re

from wordline import words

# Everyday words that, in capitals, are far more often initials.
_INITIALS = frozenset({"US", "AD", "ID", "AI", "LA", "UN", "PA", "OK", "TV"})
_NUMERAL_OR_NO_VOWEL = re.compile("(WW)?[IVX]+|[^AEIOUY]+")


def speakable(text: str) -> str:
    """Speech engines spell out capitals, which suits UK and II but not a stressed word."""
    return re.sub("_{3,}", "blank", re.sub(r"\b[A-Z]{2,}\b", _as_said, text))


def _as_said(found: re.Match[str]) -> str:
    capitals = found[0]
    if capitals in _INITIALS or _NUMERAL_OR_NO_VOWEL.fullmatch(capitals):
        return capitals
    is_word = words.is_everyday if len(capitals) < 4 else words.is_word
    return capitals.lower() if len(capitals) > 4 or is_word(capitals) else capitals
