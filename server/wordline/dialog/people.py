"""Reading who is playing: a name, a list of names, or how many there are."""

import re

from wordline import words
from wordline.dialog.commands import WORDINGS, Verb, parse
from wordline.language.numbers import number
from wordline.language.text import tokens

SMALL_WORD = 5.5  # Zipf frequency: MY, NOW, SOME.

_PEOPLE = WORDINGS["people"]
_RELATION = "|".join(_PEOPLE["relations"])
_BEFORE_A_NAME = re.compile(
    rf"(?i)^\W*(?:(?:{'|'.join(_PEOPLE['before_names'])}|(?:my|our) (?:{_RELATION})(?= \w))\b\W*)+"
)
_VERSUS = re.compile(rf"(?i)(?<=\w) (?:{'|'.join(_PEOPLE['between_sides'])})\.? (?=\w)")
_ASIDE = re.compile(rf"(?i)(?<=\w)(?:[ ,]+(?:{'|'.join(_PEOPLE['after_a_name'])}))+\W*$")
_TOTAL = re.compile(rf"\b(\w+) (?:{'|'.join(_PEOPLE['after_a_total'])})\b")
_CHILDREN = re.compile(rf"\b(\w+) (?:{'|'.join(_PEOPLE['after_a_count'])})\b")
_ME = re.compile(rf"\b(?:{'|'.join(_PEOPLE['me'])})$")
_ONE_PERSON = re.compile(rf"\b(?:{_RELATION})\b")
_OPPONENTS = {*WORDINGS["options"]["bot"], "easy", "medium", "hard"}


def name_in(text: str) -> str:
    """What is left of "my name is Ann" or "thanks!" to make a name from."""
    parts = without_an_aside(text).lstrip(" ,.:;-").split()
    while parts[1:] and " ".join(tokens(parts[0])) in _PEOPLE["before_an_introduction"]:
        del parts[0]
    for way in map(str.split, WORDINGS["introductions"]):
        if tokens(" ".join(parts[: len(way)])) == way and parts[len(way) :]:
            return re.split(r"[,!?]|\.$", " ".join(parts[len(way) :]))[0]
    said = parse(text)
    is_chat = said.verb in (Verb.CHAT, Verb.THANKS, Verb.GREETING) and not said.loose
    is_empty = is_chat or tokens(text) == ["please"] or not text.strip(" .,!")
    return "" if is_empty else without_an_aside(text)


def without_an_aside(name: str) -> str:
    """The Priya in "Priya btw"."""
    return _ASIDE.sub("", name)


def names_in(text: str) -> list[str]:
    """One name, or those in "Bob and Cy"."""
    parts = re.split(r"(?i)[,;&]|\band\b", without_an_aside(text))
    return [part for part in parts if tokens(part)]


def players_in(text: str) -> list[str]:
    """The names in "four of us: I'm Ann, then there's Bob, Cy and Mary Ann". "Me" is empty."""
    listed = _VERSUS.sub(", ", text) if has_sides(text) else text
    listed = re.sub(r"[.!:] ", ", ", listed.strip(" .!")) if _total(text) else listed.strip(" .!")
    parts = names_in(listed)
    parts = [part for part in parts if not (parts[1:] and _total(part))]
    are_parted = "," in listed or "the" in tokens(listed)  # "The Reds and the Blue Sharks".
    parts = [name_in(bare) for part in parts if (bare := _BEFORE_A_NAME.sub("", part))]
    if not are_parted and not all(_is_one_name(part) for part in parts if " " in part.strip()):
        parts = [word for part in parts for word in part.split()]
    return ["" if " ".join(tokens(part)) in _PEOPLE["me"] else part.strip() for part in parts]


def is_a_list(text: str) -> bool:
    """Whether it is nothing but the names of one player or more."""
    names = [name for name in players_in(text) if name]
    return bool(names) and all(map(could_be_name, names))


def headcount(text: str) -> int | None:
    """The four in "there's four of us", or in "me, my wife and the two kids"."""
    if total := _total(text):
        return total
    parts = [" ".join(tokens(part)) for part in names_in(text)]
    others = [_count(part) for part in parts if not _ME.search(part)]
    is_listed = "and" in tokens(text) and len(parts) - 1 == len(others) > 0
    return 1 + sum(others) if is_listed and all(others) else None


def _total(text: str) -> int | None:
    counts = (number(found[1]) for found in _TOTAL.finditer(" ".join(tokens(text))))
    return next(filter(None, counts), None)


def _count(part: str) -> int:
    """The people in one part of a list, or 0 if there is no telling."""
    if found := _CHILDREN.search(part):
        return number(found[1]) or 0
    return int(_ONE_PERSON.search(part) is not None)


def has_sides(text: str) -> bool:
    """Whether it sets people against people, as "kids versus grown ups" does."""
    return _VERSUS.search(text) is not None and _OPPONENTS.isdisjoint(tokens(text))


def could_be_name(text: str) -> bool:
    """Whether words that came where a name might are one: "Sarah", but not "later"."""
    said = tokens(text)
    if not 0 < len(said) <= 2 or words.contains_offensive(text):
        return False
    is_a_clause = re.search(r"(?i)\w['\u2019](?:s|m|re|ll|ve|t|d)\b", text)  # "Everybody's".
    is_plain = all(t.isalpha() and t.isascii() and not _is_no_name(t) for t in said)
    return _is_a_team(said) or (is_plain and not is_a_clause)


def is_surely_name(text: str) -> bool:
    """Whether it could be nothing else, as "Hungry" and "Driving" could."""
    said = tokens(text)
    return could_be_name(text) and (_is_a_team(said) or all(map(_is_only_a_name, said)))


def _is_only_a_name(token: str) -> bool:
    if token in (*_PEOPLE["names"], *_PEOPLE["relations"], *_PEOPLE["titles"]):
        return token not in _PEOPLE["me"]
    is_sayable = re.search("[aeiouy]", token) and not re.search(r"(.)\1\1", token)
    return bool(is_sayable) and not words.is_word(token)


def is_a_phrase(text: str) -> bool:
    """Whether it reads as English, as "exit ahead" and "merging" do, and "Mary Smith" doesn't."""
    said = tokens(text)
    if said[0].endswith("ing") and words.is_word(said[0]):
        return True
    is_english = words.is_everyday(said[0]) or all(map(words.is_word, said))
    return bool(said[1:]) and is_english and not (_is_one_name(text) or text.istitle())


def _is_no_name(token: str) -> bool:
    is_small_word = words.frequency(token) > SMALL_WORD and words.is_word(token)
    return (is_small_word or token in _PEOPLE["not_names"]) and token not in _PEOPLE["names"]


def _is_one_name(text: str) -> bool:
    """Whether two words go together, as "Aunt May" and "Red Team" do."""
    said = tokens(text)
    return len(said) == 2 and (said[0] in _PEOPLE["titles"] or _is_a_team(said))


def _is_a_team(said: list[str]) -> bool:
    is_whose = said[0] in _PEOPLE["whose"]
    return len(said) == 2 and not is_whose and any(token in _PEOPLE["team"] for token in said)
