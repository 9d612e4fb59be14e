"""Normalising text, so that case, accents and punctuation make no difference."""

import re
import unicodedata
from functools import lru_cache

_TOKEN = re.compile(r"[^\W_]+(?:['\u2019][^\W_]+)*")
_APOSTROPHE = re.compile("['`\u00b4\u2018\u2019\u02bc]")
# Unicode gives these no plain form.
_RESPELLED = str.maketrans({"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "&": " and "})
_SIGNS = tuple(
    (re.compile(sign), said)
    for sign, said in (
        (r"(?<!\S)([:;=]-?[pdo3]|<3)(?!\S)", ""),  # A face or a heart is no letter or number.
        (r"(?<=\d),(?=\d{3}\b)", ""),
        (r"(?<![\w.])\.(?=\d)", "0."),
        (r"(?<=\d)\.(?=\d)", " point "),
        (r"(?<![^\s(=])[-\u2212\u2013](?=\d)", "minus "),
        (r"(?<![\d/])(\d+)[/\u2044](\d+)(?![\d/])", r"\1 over \2"),
        (r"(?<=\b[a-g])[#\u266f]", " sharp "),
        (r"(?<=\b[a-g])\u266d", " flat "),
        (r"(?<=[\w+])\+|(?<= )\+(?= )", " plus "),
        (r"(?<=\w) ?= ?(?=\w)", " equals "),
    )
)


def joined(*parts: str) -> str:
    """The parts that aren't empty, with a space between each and the next."""
    return " ".join(filter(None, parts))


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    parts = unicodedata.normalize("NFKD", text)
    return "".join(part for part in parts if not unicodedata.combining(part))


def spans(text: str) -> list[re.Match[str]]:
    """Each of the `tokens` as it was written, with its place in the text."""
    return list(_TOKEN.finditer(text))


def tokens(text: str) -> list[str]:
    """The words of a text, in lower case, without accents, apostrophes or punctuation."""
    if text.isascii():
        return [token.replace("'", "") for token in _TOKEN.findall(text.lower())]
    found = (without_accents(token).lower() for token in _TOKEN.findall(text))
    return [token.replace("'", "").replace("\u2019", "") for token in found]


def one_word(text: str) -> str | None:
    """The word in a text that holds just one, written whole or letter by letter."""
    found = _TOKEN.findall(text)
    if len(found) > 1 and any(len(token) > 1 for token in found):
        return None
    word = without_accents("".join(found)).lower()
    return word if word.isascii() and word.isalpha() else None


@lru_cache(maxsize=512)
def tidy(text: str) -> str:
    """Only a-z, 0-9 and single spaces: "It's  Café-au-lait!" is "its cafe au lait".

    For comparing answers. Unlike `tokens`, it keeps what signs mean: -1.5 is "minus 1 point 5".
    """
    text = re.sub("(?=[¼-¾⅐-⅞])", " ", _APOSTROPHE.sub("", text))
    text = without_accents(text.lower().translate(_RESPELLED))
    for sign, said in _SIGNS:
        text = sign.sub(said, text)
    return " ".join(re.findall("[a-z0-9]+", text))
