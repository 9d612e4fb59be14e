"""Names at a table: short enough for one text, safe to show, and all different."""

import re
import unicodedata
from collections.abc import Collection
from itertools import count

from wordline import words
from wordline.engine.game import Refusal, refuse
from wordline.segments import to_gsm

LONGEST = 12
LONGEST_WORD = 30
MOST_WORDS = 4
_BOTS = ("Ada", "Max", "Ivy", "Zed", "Uma", "Rex", "Kit")


def tidy(raw: str) -> str | Refusal:
    """A name made from what a player sent. It is too short to carry a message or a number."""
    latin = to_gsm(unicodedata.normalize("NFC", raw))
    parts = re.findall(r"[A-Za-zÀ-ü]+(?:['-][A-Za-zÀ-ü]+)*|\b\d\d?\b", latin)[:2]
    if not parts or parts[0].isdigit() or len(raw.split()) > MOST_WORDS:
        return refuse("name_unreadable")
    name = " ".join(part.title() if part.islower() or part.isupper() else part for part in parts)
    if len(name) > LONGEST:
        name = name.split()[0][:LONGEST].rstrip("'-")
    if words.contains_offensive(raw) or words.contains_offensive(name):
        return refuse("name_offensive")
    return refuse("name_of_a_bot") if name.lower().split()[0] == "bot" else name


def distinct(name: str, taken: Collection[str]) -> str:
    """`name`, numbered if somebody has it already. With no name, the next free Player number."""
    lowered = {other.lower() for other in taken}
    if name and name.lower() not in lowered:
        return name
    stem, first = (name[: LONGEST - 2].strip(), 2) if name else ("Player", len(taken) + 1)
    return next(f"{stem} {n}" for n in count(first) if f"{stem} {n}".lower() not in lowered)


def is_numbered(name: str) -> bool:
    """Whether the seat has only the name that `distinct` gives to somebody with none."""
    stem, _, number = name.partition(" ")
    return stem == "Player" and number.isdigit()


def for_bot(taken: Collection[str]) -> str:
    people = {name.removeprefix("Bot ") for name in taken}
    return distinct(next((f"Bot {name}" for name in _BOTS if name not in people), "Bot"), taken)


def printable(word: str) -> bool:
    """Whether a player's word is short and decent enough to be repeated in a reply."""
    return word.isascii() and len(word) <= LONGEST_WORD and not words.contains_offensive(word)
