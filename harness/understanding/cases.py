"""What is said, in which situation, and what should come of it."""

import json
import re
import tomllib
import zlib
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

SETS = ("practice", "held-out")
NOTHING = "nothing"  # What talk wants.

_HERE = Path(__file__).parent
_SLOT = re.compile(r"\[(\w+)\]")
_TALK_ALSO_IN = ("family", "question", "greeting", "lobby", "over")
_CLINC = {
    "greeting": ("greeting", "hello"),
    "are_you_a_bot": ("greeting", "identity"),
    "definition": ("turn", "define"),
    "change_user_name": ("turn", "name"),
    "what_can_i_ask_you": ("turn", "help"),
    "repeat": ("turn", "repeat"),
    "change_speed": ("turn", "pace"),
    "goodbye": ("turn", "goodbye"),
    "thank_you": ("over", "thanks"),
    "yes": ("confirming", "yes"),
    "no": ("confirming", "no"),
}
# A recogniser writes what a texter's spellings stand for.
_SPOKEN = {
    "u": "you", "r": "are", "n": "and", "w": "with", "pls": "please", "plz": "please",
    "thx": "thanks", "wat": "what", "wats": "what's", "whats": "what's", "whos": "who's",
    "hows": "how's", "im": "I'm", "ill": "I'll", "id": "I'd", "i": "I", "dont": "don't",
    "didnt": "didn't", "cant": "can't", "lets": "let's", "thats": "that's", "theres": "there's",
    "youre": "you're", "hes": "he's", "shes": "she's", "todays": "today's", "jus": "just",
    "idk": "I don't know", "nvm": "never mind", "cya": "see ya", "ttyl": "talk to you later",
    "g2g": "got to go", "btw": "by the way", "omw": "on my way", "omg": "oh my god", "lol": "",
    "vs": "versus", "heyyy": "hey", "gooo": "go", "yess": "yes", "noo": "no", "ok": "okay",
}  # fmt: skip


class Case(NamedTuple):
    situation: str
    wanted: str
    text: str
    slot: str = ""  # The word, name or letter that must be picked out.

    @property
    def transcript(self):
        """The text as a recogniser that heard every word would write it."""
        said = re.sub(r"[\w']+", lambda word: _SPOKEN.get(word[0], word[0]), self.text).strip()
        return said[0].upper() + said[1:] + ("" if said[-1] in ".?!" else ".")


def phrasings(set_name):
    situations = tomllib.loads((_HERE / "phrasings.toml").read_text())
    return [
        Case(situation, wanted, _SLOT.sub(r"\1", line), "".join(_SLOT.findall(line)).lower())
        for situation, lists in situations.items()
        for wanted, lines in lists.items()
        for line in _half(lines, set_name, f"{situation}.{wanted}")
    ]


def talk(set_name):
    return _as_talk(_half((_HERE / "talk.txt").read_text().splitlines(), set_name, "talk"))


def clinc(path):
    """The rows of a file of `{"intent", "text"}` lines: those for our intents, and the talk."""
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line]
    ours = [Case(*_CLINC[row["intent"]], row["text"]) for row in rows if row["intent"] in _CLINC]
    return ours + _as_talk(row["text"] for row in rows if row["intent"] == "oos")


def _half(lines, set_name, list_name):
    """Tidy and sloppy lines tend to alternate, so which set has the first varies by list."""
    return lines[(SETS.index(set_name) + zlib.crc32(list_name.encode())) % 2 :: 2]


def _as_talk(lines):
    """Every line is said on an Axe-a-Word turn, and in one other situation."""
    return [
        Case(situation, NOTHING, line)
        for line, other in zip(lines, cycle(_TALK_ALSO_IN), strict=False)
        for situation in ("turn", other)
    ]
