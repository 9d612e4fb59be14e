"""What a text costs: the GSM-7 alphabet and the splitting of a body into SMS segments."""

import unicodedata
from collections.abc import Iterable

# These take two units each, and a pair is never split between segments.
_ESCAPED = frozenset("[\\]^{|}~€\f")
_GSM = (
    frozenset(map(chr, range(0x20, 0x7F))) - {"`"}
    | frozenset("\n\r¡£¤¥§¿ÄÅÆÇÉÑÖØÜßàäåæèéìñòöøùüΓΔΘΛΞΠΣΦΨΩ")
    | _ESCAPED
)

# Only what Unicode decomposition doesn't already reduce to GSM-7.
_LOOK_ALIKES = {
    character: plain
    for characters, plain in {
        "`\u00b4\u02bb\u02bc\u2018\u2019\u201a\u201b\u2032\u2039\u203a": "'",
        "«»\u201c\u201d\u201e\u201f\u2033": '"',
        "\u00b7\u2010\u2011\u2012\u2013\u2014\u2015\u2022\u2212": "-",
        "\t\v": " ",
        "\u0085\u2028\u2029": "\n",
        "\u00f7\u2044\u2215": "/",
        "\u00d7": "x",
        "\u0131": "i",
        "ł": "l",
        "Ł": "L",
        "đð": "d",
        "ĐÐ": "D",
        "œ": "oe",
        "Œ": "OE",
        "þ": "th",
        "Þ": "Th",
    }.items()
    for character in characters
}


def is_gsm(text: str) -> bool:
    """Whether the text fits GSM-7. One character outside it more than halves a segment."""
    return _GSM.issuperset(text)


def segments(text: str) -> int:
    """How many segments the text is billed as. An empty text is still one."""
    if not is_gsm(text):
        return _pack((2 if c > "\uffff" else 1 for c in text), alone=70, each=67)
    if _ESCAPED.isdisjoint(text):
        return 1 if len(text) <= 160 else -(-len(text) // 153)
    return _pack((2 if c in _ESCAPED else 1 for c in text), alone=160, each=153)


def to_gsm(text: str) -> str:
    """The nearest GSM-7 text: look-alikes swapped, other accents stripped, the rest dropped."""
    if is_gsm(text):
        return text
    return "".join(map(_nearest, unicodedata.normalize("NFC", text)))


def _nearest(character: str) -> str:
    if character in _GSM:
        return character
    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    parts = unicodedata.normalize("NFKD", character)
    return "".join(part if part in _GSM else _LOOK_ALIKES.get(part, "") for part in parts)


def _pack(widths: Iterable[int], *, alone: int, each: int) -> int:
    count, used, total = 1, 0, 0
    for width in widths:
        if used + width > each:
            count, used = count + 1, 0
        used += width
        total += width
    return 1 if total <= alone else count
