"""Reading who is playing: a name, a list of names, or how many there are."""

import re
from collections.abc import Iterable
from itertools import groupby, pairwise

from wordline import words
from wordline.dialog.commands import WORDINGS, Verb, parse
from wordline.engine.game import Strength
from wordline.language.numbers import number
from wordline.language.text import tokens

SMALL_WORD = 5.5  # Zipf frequency: MY, NOW, SOME.

_PEOPLE = WORDINGS["people"]
_RELATION = "|".join(_PEOPLE["relations"])
_BEFORE_A_NAME = re.compile(
    rf"(?i)^\W*(?:(?:{'|'.join(_PEOPLE['before_names'])}|(?:my|our) (?:{_RELATION})(?= \w))\b\W*)+"
)
_VERSUS = re.compile(rf"(?i)(?<=\w) (?:{'|'.join(_PEOPLE['between_sides'])})\.? (?=\w)")
_LAST_PAIR = re.compile(rf"(?i)\b(\w+) (?:and|{'|'.join(_PEOPLE['between_sides'])})\.? (\w+)\W*$")
_HEADING = re.compile(r"^[^:,]+ [^:,]+: ")  # "We have three teams: ".
_OWN_NAME_LAST = re.compile(r"(?i)\bI['\u2019]?m \w+\W*$")
# The missing comma in "my son Theo I'm Dan".
_UNPAUSED = re.compile(r"(?i)(?<=\w)(?<!\band)(?<!\bso) (?=I['\u2019]?m \w+$)")
_ASIDE = re.compile(rf"(?i)(?<=\w)(?:[ ,]+(?:{'|'.join(_PEOPLE['after_a_name'])}))+\W*$")
_SPELLED = re.compile(r"(?i)\w\w\W+((?:[a-z]\b\W*){3,})$")
_PREFERRED = re.compile(rf"(?i)\w\W+(?:{'|'.join(_PEOPLE['before_a_nickname'])}) (\w+)\W*$")
_TOTAL = re.compile(rf"\b(\w+) (?:{'|'.join(_PEOPLE['after_a_total'])})\b")
_AS_ONE = re.compile("|".join(_PEOPLE["as_one"]))
_NO_BOT = re.compile(rf"\b(?:{'|'.join(_PEOPLE['no_bot'])})\b")
_CHILDREN = re.compile(rf"\b(\w+) (?:{'|'.join(_PEOPLE['after_a_count'])})\b")
_ME = re.compile(rf"\b(?:{'|'.join(_PEOPLE['me'])})$")
_ONE_PERSON = re.compile(rf"\b(?:{_RELATION})\b")
_OPTIONS = WORDINGS["options"]


def name_in(text: str) -> str:
    """What is left of "my name is Ann" or "thanks!" to make a name from."""
    if spelled := _SPELLED.search(text):
        return "".join(tokens(spelled[1])).title()
    if preferred := _PREFERRED.search(without_an_aside(text)):
        return preferred[1]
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
    parts = re.split(r"(?i)[,;&]|\band\b|(?<=\w\w) n (?=\w\w)", without_an_aside(text))
    return [part for part in parts if tokens(part)]


def players_in(text: str, count: int = 0) -> list[str]:
    """The names in "four of us: I'm Ann, then there's Bob, Cy and Mary Ann". "Me" is empty.

    Whether "Mary Ann" is one player or two is settled by the `count` expected, if it can be.
    """
    total = _total(text)
    text = _UNPAUSED.sub(", ", _HEADING.sub("", text))
    listed = _VERSUS.sub(", ", text) if has_sides(text) else text
    listed = re.sub(r"[.!:] ", ", ", listed.strip(" .!")) if total else listed.strip(" .!")
    parts = names_in(listed)
    parts = [part for part in parts if not (parts[1:] and _total(part))]
    parts = [name_in(bare).strip() for part in parts if (bare := _BEFORE_A_NAME.sub("", part))]
    paired = [name for part in parts for name in _paired(part.split())]
    single = [word for part in parts for word in part.split()]
    if "," in listed or "the" in tokens(listed):  # "The Reds and the Blue Sharks".
        likeliest = parts
    else:
        likeliest = paired if parts[1:] or _has_a_title(paired) else single
    ways = filter(_are_short, (likeliest, paired, parts, single))
    fitting = next((way for way in ways if len(way) == (total or count) > 1), likeliest)
    if _OWN_NAME_LAST.search(text) and fitting:  # That is who "me" is.
        *others, own = fitting
        fitting = [own, *(name for name in others if not _is_me(name))]
    return ["" if _is_me(name) else re.sub("(?i)^me ", "", name) for name in fitting]


def _paired(said: list[str]) -> list[str]:
    """Words as names, two at a time where they go together: "Aunt May", "Blue Sharks"."""
    if not said[1:]:
        return said
    pair = " ".join(said[:2])
    is_a_thing = all(words.is_everyday(t) and not _is_only_a_name(t) for t in tokens(pair))
    is_one = _is_one_name(pair) or (is_a_thing and not said[0].endswith("s"))
    return [pair, *_paired(said[2:])] if is_one else [said[0], *_paired(said[1:])]


def _has_a_title(names: list[str]) -> bool:
    return any(map(_is_one_name, names))


def _are_short(names: list[str]) -> bool:
    return all(len(name.split()) <= 2 for name in names)


def _is_me(name: str) -> bool:
    return " ".join(tokens(name)) in _PEOPLE["me"]


def listed_in(sentence: str) -> str:
    """The "Leo and Mia" in "a quiz for Leo and Mia", where they could be nothing but players."""
    ending = players_in(listed_last(sentence))
    are_sides = ending[1:] and set(map(str.lower, ending)) <= set(_PEOPLE["sides"])
    if are_sides or len(ending) == _total(sentence):  # "Two teams, Red and Blue".
        return ", ".join(ending)
    said = re.findall(r"[\w']+", sentence)
    for is_listed, run in groupby(enumerate(said), lambda each: _is_in_a_list(each[1])):
        places, listed = zip(*run, strict=True)
        before = said[places[0] - 1].lower() if places[0] else ""
        if is_listed and "and" in listed[1:-1] and before not in _PEOPLE["whose"]:
            is_too = not set(tokens(sentence)).isdisjoint(_PEOPLE["as_well"])
            has_speaker = is_too or before in WORDINGS["before_an_opponent"]
            speaker = _PEOPLE["me"][:1] * (has_speaker and not any(map(_is_me, listed)))
            return ", ".join([*speaker, *(name for name in listed if name != "and")])
    return ""


def picked_out(sentence: str) -> list[str]:
    """The sure names in "it's me Dave, my wife Karen and the kids are Liv and Ben"."""
    said = re.findall(r"[\w']+", sentence)
    return [
        word
        for before, word in pairwise(["", *said])
        if is_surely_name(word)
        and words.frequency(word) < SMALL_WORD
        and before.lower() not in _PEOPLE["before_no_player"]
        and not (before.lower() in _PEOPLE["whose"] and word.lower() in _PEOPLE["relations"])
    ]


def listed_last(sentence: str) -> str:
    """The pair that ends "let's just do boys and girls", if they could be names."""
    found = _LAST_PAIR.search(sentence)
    is_a_pair = found and all(map(could_be_name, found.groups()))
    return " and ".join(found.groups()) if found and is_a_pair else ""


def _is_in_a_list(word: str) -> bool:
    is_marked = word.istitle() or word in _PEOPLE["names"]
    return word == "and" or _is_me(word) or (is_marked and is_surely_name(word))


def is_a_list(text: str) -> bool:
    """Whether it is nothing but the names of one player or more."""
    names = [name for name in players_in(text) if name]
    return bool(names) and all(map(could_be_name, names))


def headcount(text: str) -> int | None:
    """The four in "there's four of us", or in "me, my wife and the two kids"."""
    if total := _total(text):
        return total
    parts = [" ".join(tokens(part)) for part in names_in(text)]
    me = next((at for at, part in enumerate(parts) if _ME.search(part)), None)
    if me is None or "and" not in tokens(text):
        return None
    # What leads up to "me" may be about something else.
    others = [*filter(None, map(_count, parts[:me])), *map(_count, parts[me + 1 :])]
    is_whole = all(others) and (parts[me + 1 :] or len(others) == me)
    return 1 + sum(others) if others and is_whole else None


def _total(text: str) -> int | None:
    said = " ".join(tokens(text))
    counts = (number(found[1]) for found in _TOTAL.finditer(said))
    return 1 if _AS_ONE.search(said) else next(filter(None, counts), None)


def _count(part: str) -> int:
    """The people in one part of a list, or 0 if there is no telling."""
    if found := _CHILDREN.search(part):
        return number(found[1]) or 0
    return int(_ONE_PERSON.search(part) is not None)


def has_sides(text: str) -> bool:
    """Whether it sets people against people, as "kids versus grown ups" does."""
    return _VERSUS.search(text) is not None and strength_in(tokens(text)) is None


def strength_in(said: Iterable[str]) -> Strength | None:
    """The bot that some words ask for, if they ask for one."""
    meant = set(_NO_BOT.sub("", " ".join(said)).split())
    level = next((each for each in Strength if meant.intersection(_OPTIONS[each])), None)
    return level or (Strength.MEDIUM if meant.intersection(_OPTIONS["bot"]) else None)


def refuses_a_bot(text: str) -> bool:
    return _NO_BOT.search(" ".join(tokens(text))) is not None


def could_be_name(text: str) -> bool:
    """Whether words that came where a name might are one: "Sarah", but not "later"."""
    said = tokens(text)
    is_done_to_me = said[1:] == ["me"]  # "Touching me".
    if not 0 < len(said) <= 2 or is_done_to_me or words.contains_offensive(text):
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


def is_a_remark(text: str) -> bool:
    """Whether what came unasked where a name may is something else: the "lets go" after a code."""
    name = name_in(text)
    is_introduced = tokens(name) != tokens(text)
    return bool(tokens(name)[1:]) and not (is_introduced or name.istitle() or is_surely_name(name))


def is_a_doing(text: str) -> bool:
    """Whether it says what somebody is up to, as "merging" does."""
    first = tokens(text)[0]
    return first.endswith("ing") and words.is_word(first)


def _is_no_name(token: str) -> bool:
    is_small_word = words.frequency(token) > SMALL_WORD and words.is_word(token)
    return (is_small_word or token in _PEOPLE["not_names"]) and token not in _PEOPLE["names"]


def _is_one_name(text: str) -> bool:
    """Whether two words go together, as "Aunt May" and "Red Team" do."""
    said = tokens(text)
    return len(said) == 2 and (said[0] in _PEOPLE["titles"] or _is_a_team(said))


def _is_a_team(said: list[str]) -> bool:
    if len(said) != 2 or said[0] in _PEOPLE["whose"]:
        return False
    is_numbered = said[0] in _PEOPLE["numbered"] and said[1].isdigit() and len(said[1]) <= 2
    return is_numbered or any(token in _PEOPLE["team"] for token in said)
