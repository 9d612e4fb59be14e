"""Reading a command from what was texted or plainly said. The wordings are in `commands.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from enum import StrEnum, auto

from msgspec import Struct
from msgspec.structs import replace

from wordline.decks.question import Category
from wordline.resources import PROMPTS

LONGEST = 200  # Characters. Nothing longer is a command or a move.

WORDINGS = tomllib.loads((PROMPTS / "commands.toml").read_text("utf-8"))


class Verb(StrEnum):
    WORDS = auto()  # No command: perhaps a bare move.
    PLAY = auto()
    PASS = auto()
    AGREE = auto()
    OUT = auto()
    CHALLENGE = auto()
    ALLOW = auto()
    OOPS = auto()
    READY = auto()
    NEW = auto()
    JOIN = auto()
    GO = auto()
    AGAIN = auto()
    DAILY = auto()
    BEST = auto()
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
    LEAVE = auto()
    NUDGE = auto()
    FORGET = auto()
    SLOWER = auto()
    FASTER = auto()
    GOODBYE = auto()
    YES = auto()
    NO = auto()
    CHAT = auto()


class Command(Struct, frozen=True, omit_defaults=True):
    verb: Verb
    rest: str = ""  # What followed the verb, as it was sent.
    who: str = ""  # The seat it was sent for, on a phone with several.
    loose: bool = False  # A wording, such as SKIP, that gives way when it could be a move.


_TOKEN = re.compile(r"[^\W_]+(?:['\u2019][^\W_]+)*")
_ALONE = {way: Verb(verb) for verb, ways in WORDINGS["alone"].items() for way in ways}
_LOOSE = {way: Verb(verb) for verb, ways in WORDINGS["loose"].items() for way in ways}
_NAMED = {way: Verb(verb) for verb, ways in WORDINGS["named"].items() for way in ways}
_LEADING = {way: Verb(verb) for verb, ways in WORDINGS["leading"].items() for way in ways}
_LEAD_LENGTH = max(len(way.split()) for way in _LEADING)
_GAME = re.compile(rf"\b({'|'.join(way for w in WORDINGS['games'].values() for way in w)})\b")
_JOINED_UP = re.compile(r"(?i)^\W*(join)(?=\d)")
_COURTESIES = [way.split() for way in WORDINGS["courtesies"]]
_TAKE_A_COURTESY = frozenset(map(Verb, WORDINGS["after_a_courtesy"]))
_FILLERS = frozenset(WORDINGS["fillers"])
_CATEGORIES = {way: Category(name) for name, ways in WORDINGS["categories"].items() for way in ways}
_NUMBERS = {way: n for n, ways in enumerate(WORDINGS["numbers"]) for way in (*ways, str(n))}


def tokens(text: str) -> list[str]:
    """The words of a text, in lower case, without accents, apostrophes or punctuation."""
    return [_plain(token) for token in _TOKEN.findall(text)]


def choice_in(text: str) -> list[str]:
    """The words of a choice, without those around it: "two" in "I'll take number two"."""
    return [token for token in tokens(text) if token not in WORDINGS["choosing"]]


def in_digits(said: Iterable[str]) -> list[str]:
    """A recogniser writes "for four" and "4 4" as it pleases."""
    return [str(number(token) or token) for token in said]


def parse(text: str, names: Iterable[str] = ()) -> Command:
    """Read a command. One of `names` may lead: "Bob: tinder", "Di is out with planet"."""
    if len(text) > LONGEST:
        return Command(Verb.WORDS)
    text = _JOINED_UP.sub(r"\1 ", text)
    for name in sorted(names, key=len, reverse=True):
        if named := re.match(rf"\W*{_as_said(name)}\b(\s*:|'s\b| is\b|)\W*(\w.*)", text, re.I):
            verb = _NAMED.get(" ".join(tokens(named[2])))
            command = Command(verb) if verb else _parse(named[2])
            if ":" in named[1] or name[-1].isdigit() or command.verb not in (Verb.WORDS, Verb.CHAT):
                return replace(command, who=name)
    return _parse(text)


def one_word(text: str) -> str | None:
    """The word in a text that holds just one, written whole or letter by letter."""
    found = _TOKEN.findall(text)
    if len(found) > 1 and any(len(token) > 1 for token in found):
        return None
    word = "".join(map(_unaccented, found))
    return word if word.isascii() and word.isalpha() else None


def number(token: str) -> int | None:
    return int(token) if token.isascii() and token.isdigit() else _NUMBERS.get(token)


def leading_code(text: str) -> tuple[str, str] | None:
    """A code of four digits or more, however it is grouped or spoken, and what follows it."""
    digits, end = "", 0
    for found in _TOKEN.finditer(text):
        token = _plain(found[0])
        if not digits and token in WORDINGS["before_a_code"]:
            continue
        is_a_name = len(digits) >= 4 and text[end - 1].isdigit() and not token.isdigit()  # Won, Oh
        if is_a_name or number(token) is None:
            break
        digits, end = digits + (token if token.isdigit() else str(number(token))), found.end()
    return (digits, text[end:]) if len(digits) >= 4 else None


def category(text: str) -> Category | None:
    """A category by its name or its place in the list."""
    said = choice_in(text)
    place = number(said[0]) if len(said) == 1 else None
    if place and place <= len(Category):
        return list(Category)[place - 1]
    return _CATEGORIES.get(" ".join(said))


def _parse(text: str) -> Command:
    found = list(_TOKEN.finditer(text))
    said = [_plain(token[0]) for token in found]
    if len(said) > 1 and said[-1] == "please" and " ".join(said[:-1]) not in _LEADING:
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
            if verb and (verb is not Verb.NEW or _GAME.search(" ".join(said[end:]))):
                # "Out of the blue" may well be an answer, as "New York" surely is.
                return Command(verb, rest, loose=verb is Verb.OUT and one_word(rest) is None)
        if said[start] not in _FILLERS:
            break
    return _after_a_courtesy(text, said) or Command(Verb.WORDS, text.strip())


def _after_a_courtesy(text: str, said: list[str]) -> Command | None:
    """The command in "could you slow down". "Can we play some music" is none."""
    if way := next((way for way in _COURTESIES if said[: len(way)] == way), None):
        command = _parse(text[list(_TOKEN.finditer(text))[len(way) - 1].end() :])
        if command.verb in _TAKE_A_COURTESY or (command.loose and command.verb is Verb.GOODBYE):
            return command
    return None


def _as_said(name: str) -> str:
    """A pattern for a name, whose number may come as a word: "player three"."""
    stem, _, last = name.rpartition(" ")
    if stem and last.isdigit() and int(last) < len(WORDINGS["numbers"]):
        return f"{re.escape(stem)} (?:{'|'.join((last, *WORDINGS['numbers'][int(last)]))})"
    return re.escape(name)


def _unaccented(token: str) -> str:
    if token.isascii():
        return token.lower()
    parts = unicodedata.normalize("NFKD", token)
    return "".join(part for part in parts if not unicodedata.combining(part)).lower()


def _plain(token: str) -> str:
    return _unaccented(token).replace("'", "").replace("\u2019", "")
