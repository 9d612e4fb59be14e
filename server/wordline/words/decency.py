"""Finds slurs and obscenities, plain or disguised.

Words are matched whole, so CLASS and Scunthorpe pass. The only exceptions are a few roots that
no innocent word contains.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby, pairwise, starmap

from wordline.words.database import query
from wordline.words.dictionary import is_word, pronunciations

_LONGEST = 45
_STAND_INS = str.maketrans("0345789@$!+", "oeastbgasit")
# Cyrillic and Greek letters that pass for Latin ones.
_LOOKALIKES = str.maketrans(
    "\u0430\u0441\u0435\u0456\u043a\u043e\u0440\u0455\u0442\u0445\u0443\u03b1\u03b9\u03bf\u03c5",
    "aceikopstxyaiou",
)
_LETTERS = re.compile(r"[a-z]+")
_WORD = re.compile(r"[a-z]+(?:'[a-z]+)*")
_DISGUISED = re.compile(r"[a-z0-9@$!+*#]+")
_CAPITALISED = re.compile(r"(?<=[a-z])(?=[A-Z][a-z]{3})")  # the joins in a name LikeThis
_STRETCH = re.compile(r"(.)\1{2,}")


def is_offensive(word: str) -> bool:
    """Whether it is a slur or an obscenity, to be refused as a word or name and never repeated."""
    word = word.lower()
    return word in _refused() or _roots().search(word) is not None


def contains_offensive(text: str) -> bool:
    """Whether any text holds one, even starred, stretched, spaced out or written with digits."""
    return any(map(_holds_offensive, {_fold(text), _fold(_CAPITALISED.sub(" ", text))}))


def _holds_offensive(text: str) -> bool:
    return (
        any(map(_is_offensive_stretched, _LETTERS.findall(text)))
        or any(starmap(_is_offensive_pair, pairwise(_WORD.findall(text))))
        or any(map(_is_offensive_stretched, _rejoined(text)))
        or any(map(_is_disguise, set(_DISGUISED.findall(text))))
    )


def _fold(text: str) -> str:
    """Lower case, without accents, invisible characters or look-alike letters."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKD", text).casefold().replace("\u2019", "'")
    visible = (char for char in text if unicodedata.category(char) not in ("Mn", "Cf"))
    return "".join(visible).translate(_LOOKALIKES)


def _is_offensive_stretched(word: str) -> bool:
    if is_offensive(word):
        return True
    return _STRETCH.search(word) is not None and any(
        is_offensive(_STRETCH.sub(kept, word)) for kept in (r"\1", r"\1\1")
    )


def _is_offensive_pair(first: str, second: str) -> bool:
    """A refused phrase, or a refused word cut in two. Two real words (RED SKIN) are innocent."""
    if f"{first} {second}" in _refused():
        return True
    whole = first + second
    return len(whole) > 3 and whole in _refused() and not (is_word(first) and is_word(second))


def _rejoined(text: str) -> Iterator[str]:
    """Words that were broken up by punctuation, or spelled out letter by letter."""
    for chunk in text.split():
        pieces = _LETTERS.findall(chunk)
        if len(pieces) > 1 and "'" not in chunk and not all(map(_is_known, pieces)):
            yield "".join(pieces)
    for single, run in groupby(_WORD.findall(text), key=lambda piece: len(piece) == 1):
        if single:
            # The whole run only: B A S S E T spells nothing rude. A or I may be a word before it.
            spelled = "".join(run)
            yield spelled
            if spelled[0] in "ai" and not is_word(spelled):
                yield spelled[1:]


def _is_known(piece: str) -> bool:
    return len(piece) > 2 and bool(pronunciations(piece))


def _is_disguise(token: str) -> bool:
    """Whether digits, symbols or stars stand for the letters of a refused word."""
    if token.startswith("*"):  # stars for emphasis
        token = token.strip("*")
    token = token.strip("!#+")
    if token.isalpha() or len(token) > _LONGEST or not _LETTERS.search(token):
        return False
    for spelling in {token, token.rstrip("0123456789")}:
        for one in "il":
            plain = spelling.translate(_STAND_INS).replace("1", one)
            if _is_offensive_stretched(plain) or _fits_refused(plain):
                return True
    return False


def _fits_refused(starred: str) -> bool:
    if len(starred) < 4 or not re.fullmatch(r"[a-z]+[*#][a-z*#]*", starred):
        return False
    if re.fullmatch(r"[a-z]+[*#]", starred):  # a footnote, a correction or a keypad entry
        return False
    pattern = re.compile(re.sub(r"[*#]", ".", starred))
    return any(map(pattern.fullmatch, _refused_by_length().get(len(starred), ())))


@cache
def _refused() -> frozenset[str]:
    return frozenset(word for (word,) in query("SELECT word FROM refused"))


@cache
def _refused_by_length() -> dict[int, list[str]]:
    return {size: list(words) for size, words in groupby(sorted(_refused(), key=len), key=len)}


@cache
def _roots() -> re.Pattern[str]:
    return re.compile("|".join(pattern for (pattern,) in query("SELECT pattern FROM roots")))
