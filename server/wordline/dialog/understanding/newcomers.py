"""The people whom a sentence asks to seat: "Mom, Jake and Lily are playing too"."""

import re

from wordline.dialog import people
from wordline.dialog.commands import WORDINGS
from wordline.dialog.understanding.utterance import Utterance
from wordline.language import intents

_LIST = re.compile(r"(?i)(?<![\w'])((?:[\w']+,? )*)(\w+),? (?:and|&) (\w+)")


def named(said: Utterance) -> str:
    """The likeliest name and any listed with it, as ADD takes them, less those who are seated."""
    picked, table = intents.pick(said.text, "name"), said.context.table
    listed = _listed(said.text)
    found = listed if set(picked.split()) & set(listed) else [picked]
    names = filter(people.could_be_name, found)
    return ", ".join(name for name in names if not table or table.seat_named(name) is None)


def _listed(text: str) -> list[str]:
    """The words on each side of "and", and the run of names that leads up to them."""
    found = _LIST.search(text)
    if found is None:
        return []
    before, listed = found[1].replace(",", "").split(), [found[2], found[3]]
    while before and _is_somebody(before[-1], is_first=not before[1:]):
        listed.insert(0, before.pop())
    return listed


def _is_somebody(word: str, *, is_first: bool) -> bool:
    has_a_capital = word.istitle() and not is_first
    is_family = word.lower() in (*WORDINGS["people"]["relations"], *WORDINGS["people"]["titles"])
    return has_a_capital or is_family or people.is_surely_name(word)
