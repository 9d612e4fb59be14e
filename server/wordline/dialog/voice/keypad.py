"""Calls by keypad: collecting keys that span two Gathers, and giving prompts as keys."""

import re

from msgspec.structs import replace

from wordline.dialog import commands, menus
from wordline.dialog.commands import WORDINGS
from wordline.dialog.context import InputContext
from wordline.dialog.prompts import say, speak
from wordline.dialog.understanding.keys import STARRED
from wordline.dialog.voice.state import Cursor, Gather, Input
from wordline.language.text import joined

_BETWEEN_KEYS = 3  # Seconds, on top of the Gather that has just closed.
_AFTER_STAR = 2
_MOST_KEYS = 64
_STAR_FOR = {commands.parse(wording).verb: keys for keys, wording in STARRED.items()}
_SENTENCE = re.compile(r'(?<=[.?!])\s+|(?<=[.?!]")\s+')
_QUOTED = re.compile(r'"([^"]+)"')
_SAY = re.compile(rf"\b{WORDINGS['keypad']['say']}\b", re.IGNORECASE)
_SAID_TWICE = re.compile(r"\b(\w+ \d),? \w+ \1\b", re.IGNORECASE)  # "Press 1, or press 1".


def awaiting_more(cursor: Cursor, said: Input) -> Gather | None:
    """A silent Gather for the rest, if the last one closed part-way through the caller's keys."""
    keys = cursor.keys + said.keys
    if not said.keys or said.finished or len(keys) >= _MOST_KEYS:
        return None
    so_far = replace(cursor, keys=keys, one_key=False)
    if keys == "*" and cursor.one_key:
        return Gather(so_far, _AFTER_STAR, listen=False, keys="one")
    is_whole = len(keys) == 1 or keys in STARRED or re.fullmatch(r"(\*\d)\1+", keys)
    return Gather(so_far, _BETWEEN_KEYS, listen=False) if cursor.hasty and not is_whole else None


def in_keys(context: InputContext, speech: str) -> str:
    """The speech with each quoted command as its keys, and without what can only be said."""
    numbered = {(it.verb, it.rest): key for key, it in menus.now(context).items()}

    def keys_for(quoted: str) -> str:
        command = commands.parse(quoted)
        starred = None if command.rest else _STAR_FOR.get(command.verb)
        keys = numbered.get((command.verb, command.rest), starred)
        return speak([say("call.keys", keys=keys)]) if keys else ""

    def reworded(sentence: str) -> str:
        quoted = _QUOTED.findall(sentence)
        if not (quoted and _SAY.search(sentence)):
            return sentence
        if all(map(keys_for, quoted)):
            pressed = _SAY.sub(lambda m: speak([say("call.press", first=m[0].istitle())]), sentence)
            return _SAID_TWICE.sub(r"\1", _QUOTED.sub(lambda found: keys_for(found[1]), pressed))
        options = {each: keys for each in quoted if (keys := keys_for(each))}
        return speak([say("call.key_options", options=options)])

    return joined(*map(reworded, _SENTENCE.split(speech)))
