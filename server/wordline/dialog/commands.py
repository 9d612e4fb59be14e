"""Reading an exact command. The wordings are in `prompts/commands/`."""

import re
import tomllib
from collections.abc import Iterable
from enum import StrEnum, auto
from functools import lru_cache, reduce
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from wordline.language.fillers import FILLERS, GRUNT
from wordline.language.numbers import number, ways_to_say
from wordline.language.text import one_word, spans, tokens
from wordline.resources import PROMPTS

LONGEST = 200  # Characters. Nothing longer is a command or a move.


def _merged(one: Any, other: Any) -> Any:
    if isinstance(one, dict):
        return one | {k: _merged(one[k], v) if k in one else v for k, v in other.items()}
    return one + other


_FILES = sorted((PROMPTS / "commands").glob("*.toml"))
WORDINGS: dict[str, Any] = reduce(_merged, (tomllib.loads(f.read_text("utf-8")) for f in _FILES))


class Verb(StrEnum):
    """The commands that shared code knows by name. A game adds its own, as plain strings."""

    WORDS = auto()  # No command: perhaps a bare move.
    PLAY = auto()
    PASS = auto()
    OOPS = auto()
    READY = auto()
    NEW = auto()
    JOIN = auto()
    GO = auto()
    AGAIN = auto()
    NAME = auto()
    ADD = auto()
    REMOVE = auto()
    RELAXED = auto()
    LETTERS = auto()
    SCORE = auto()
    REPEAT = auto()
    HINT = auto()
    DEFINE = auto()
    RULES = auto()
    MENU = auto()
    PAUSE = auto()
    BACK = auto()
    STATUS = auto()  # A question about where things stand.
    KEYPAD = auto()  # A question about the keys.
    LEAVE = auto()
    END = auto()  # For everybody.
    HOLD = auto()  # A pause for everybody.
    SKIP = auto()  # The host plays on without somebody, until they are back.
    NUDGE = auto()
    RING = auto()
    TEXT_ME = auto()
    DONT_RING = auto()
    FORGET = auto()
    REPORT = auto()
    SLOWER = auto()
    FASTER = auto()
    GOODBYE = auto()
    YES = auto()
    NO = auto()
    CHAT = auto()
    GREETING = auto()
    ABOUT = auto()
    THANKS = auto()
    WAIT = auto()
    CODE = auto()
    PACKS = auto()
    GAMES = auto()
    SWITCH = auto()
    OPT_OUT = auto()
    PICK = auto()  # A sentence that asks for a game.
    SURPRISE = auto()  # One that leaves the choice to us.
    COMPANY = auto()  # A sentence that says who is playing.
    PLAYERS = auto()
    RESEAT = auto()  # The players were misheard, and are to be asked for again.
    LISTEN = auto()  # A caller has pressed star to be heard.
    HUDDLE = auto()
    GUESS = auto()  # A caller's answer to another side's question.
    PUZZLED = auto()  # Nothing made sense.


class Command(Struct, frozen=True, omit_defaults=True):
    verb: str
    rest: str = ""  # What followed the verb, as it was sent.
    who: str = ""  # The seat it was sent for, on a phone with several.
    loose: bool = False  # A wording, such as SKIP, that gives way when it could be a move.
    again: bool = False  # The player's last input was the same.


_ALONE = {way: verb for verb, ways in WORDINGS["alone"].items() for way in ways}
_LOOSE = {way: verb for verb, ways in WORDINGS["loose"].items() for way in ways}
_NAMED = {way: verb for verb, ways in WORDINGS["named"].items() for way in ways}
_LEADING = {way: verb for verb, ways in WORDINGS["leading"].items() for way in ways}
_LEAD_LENGTH = max(len(way.split()) for way in _LEADING)
_GAME = re.compile(rf"\b({'|'.join(way for w in WORDINGS['games'].values() for way in w)})\b")
_JOINED_UP = re.compile(r"(?i)^\W*(join)(?=\d)")
_WITH_A_NOTE = re.compile(rf"(?i)\W*({'|'.join(WORDINGS['take_a_note'])})\b", re.ASCII)
_GRUNTS = re.compile(rf"(?i)^\W*(?:(?:{GRUNT})\W+)+(?=\w)")
_COURTESIES = [way.split() for way in WORDINGS["courtesies"]]
_TAKE_A_COURTESY = frozenset(WORDINGS["after_a_courtesy"])
MOVES = (Verb.PLAY, *WORDINGS["take_a_word"])  # The commands that carry a word or an answer.
SMALL_TALK = (Verb.CHAT, Verb.YES, Verb.NO, Verb.THANKS, Verb.GREETING, Verb.ABOUT)


def choice_in(text: str) -> list[str]:
    """The words of a choice, without those around it: "two" in "I'll take number two"."""
    return [token for token in tokens(text) if token not in WORDINGS["choosing"]]


def parse(text: str, names: Iterable[str] = ()) -> Command:
    """Read a command. One of `names` may lead: "Bob: tinder", "Di is out with planet"."""
    if len(text) > LONGEST:
        noted = _WITH_A_NOTE.match(text[:LONGEST])
        return Command(noted[1].lower(), text[noted.end() :]) if noted else Command(Verb.WORDS)
    text = _JOINED_UP.sub(r"\1 ", text)
    for name in sorted(names, key=len, reverse=True):
        if named := re.match(rf"\W*{_as_said(name)}\b(\s*:|'s\b| is\b|)\W*(\w.*)", text, re.I):
            verb = _NAMED.get(" ".join(tokens(named[2])))
            command = Command(verb) if verb else _parse(named[2])
            if ":" in named[1] or name[-1].isdigit() or command.verb not in (Verb.WORDS, Verb.CHAT):
                return replace(command, who=name)
    return _parse(text)


def leading_code(text: str) -> tuple[str, str] | None:
    """A code of four digits or more, however it is grouped or spoken, and what follows it."""
    digits, end = "", 0
    for found, token in zip(spans(text), tokens(text), strict=True):
        if not digits and token in WORDINGS["before_a_code"]:
            continue
        # After a code in figures, a word that sounds like a digit ("Won", "Oh") is a name.
        is_a_name = len(digits) >= 4 and text[end - 1].isdigit() and not token.isdigit()
        if is_a_name or number(token) is None:
            break
        digits, end = digits + (token if token.isdigit() else str(number(token))), found.end()
    return (digits, text[end:]) if len(digits) >= 4 else None


@lru_cache(maxsize=256)
def _parse(text: str) -> Command:
    found = spans(text)
    said = tokens(text)
    if len(said) > 1 and said[-1] in WORDINGS["pleases"] and " ".join(said[:-1]) not in _LEADING:
        text, found, said = text[: found[-1].start()], found[:-1], said[:-1]
    for start in range(len(said)):
        phrase = " ".join(said[start:])
        if phrase in _ALONE:
            return Command(_ALONE[phrase])
        if phrase in _LOOSE:
            return Command(_LOOSE[phrase], loose=True)
        for end in range(min(start + _LEAD_LENGTH, len(said) - 1), start, -1):
            verb = _LEADING.get(" ".join(said[start:end]))
            rest = text[found[end - 1].end() :].strip()
            if verb in MOVES:
                rest = _GRUNTS.sub("", rest)  # "Play, um, chair".
            if verb and (verb != Verb.NEW or _GAME.search(" ".join(said[end:]))):
                # "Out of the blue" may well be an answer, as "New York" surely is.
                return Command(
                    verb, rest, loose=verb in WORDINGS["take_a_word"] and not one_word(rest)
                )
        if said[start] not in FILLERS:
            break
    return _after_a_courtesy(text, said) or Command(Verb.WORDS, text.strip())


def _after_a_courtesy(text: str, said: list[str]) -> Command | None:
    """The command in "could you slow down". "Can we play some music" is none."""
    if way := next((way for way in _COURTESIES if said[: len(way)] == way), None):
        command = _parse(text[spans(text)[len(way) - 1].end() :])
        if command.verb in _TAKE_A_COURTESY or (command.loose and command.verb == Verb.GOODBYE):
            return command
    return None


def _as_said(name: str) -> str:
    """A pattern for a name, whose number may come as a word: "player three"."""
    stem, _, last = name.rpartition(" ")
    if stem and last.isdigit() and ways_to_say(int(last)):
        return f"{re.escape(stem)} (?:{'|'.join((last, *ways_to_say(int(last))))})"
    return re.escape(name)
