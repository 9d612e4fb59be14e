"""A question as it is written in a card file, and the Question that it makes."""

import difflib
import re
from collections.abc import Collection
from typing import Any, TypeVar

import msgspec
from msgspec.structs import asdict

from wordline.decks.question import (
    AnyWord,
    BestWord,
    Category,
    Fixed,
    Judge,
    Level,
    Measure,
    MostMembers,
    MostWords,
    Nearest,
    Pick,
    Question,
    Rule,
    Shape,
    Spelling,
)
from wordline.language.numbers import in_words
from wordline.language.text import tidy

T = TypeVar("T")

# Each category's types, and the keys that each needs: "rule|clue" is either, "rule.ends" is
# `ends` inside `rule`.
TYPES: dict[Category, dict[str, str]] = {
    Category.PROOFER: {
        "spell": "",
        "count a letter": "count",
        "missing letter": "misspelled word",
        "spare letter": "misspelled word",
        "pick the ending": "options stem",
        "grammar slip": "",
        "wrong word": "",
    },
    Category.WRIGHT: {
        "first and last": "rule.starts|clue.starts rule.ends|clue.ends",
        "contains": "rule|clue",
        "anagram": "clue.anagram",
        "change a letter": "rule.change|clue.change|rule.add|clue.add",
        "behead": "clue.behead",
        "stem": "rule|clue",
        "hidden word": "clue.hidden_in",
    },
    Category.REX: {
        "synonym": "clue",
        "antonym": "clue",
        "odd one out": "options",
        "double meaning": "",
        "sound-alike": "clue.sounds_like",
        "analogy": "",
        "rhyming pair": "",
    },
    Category.VERSUS: {
        "longest": "rule",
        "longest from letters": "rule.letters_of",
        "shortest": "rule",
        "most rhymes": "rule.rhymes",
        "most from a set": "members|rule",
        "most of a letter": "letter",
        "nearest number": "",
    },
    Category.NERD: {
        "blend": "blend",
        "acronym": "acronym",
        "origin": "",
        "alphabet sum": "sum|rule.total|clue.total|options",
        "palindrome": "rule.shape|clue.shape",
        "idiom": "",
        "letter pattern": "rule|clue|count|options",
    },
}
_MEASURES = {
    "longest": Measure.LONGEST,
    "longest from letters": Measure.LONGEST,
    "shortest": Measure.SHORTEST,
    "most of a letter": Measure.MOST_OF_LETTER,
}
_SPELLED_TYPES = ("spell", "sound-alike")
_EXACT_TYPES = ("palindrome", "alphabet sum", "letter pattern")
_FEWEST_SAMPLES = 4


class EntryError(ValueError):
    """What is wrong with one written question."""


class Entry(msgspec.Struct, frozen=True):
    """One table of a card file. docs/questions.md explains the keys; lists are split at `|`."""

    type: str
    level: Level
    text: str
    answer: str
    why: str
    spoken: str = ""
    spell: bool = False
    options: str = ""
    spoken_options: str = ""
    stem: str = ""
    rule: Rule | None = None
    letter: str = ""
    members: str = ""
    bots: str = ""
    decoys: str = ""
    # The rest only lets the check prove the question.
    clue: Rule | None = None
    means: str = ""
    rivals: str = ""
    count: str = ""
    sum: str = ""
    word: str = ""
    misspelled: str = ""
    blend: str = ""
    acronym: str = ""


def split(items: str, at: str = "|") -> tuple[str, ...]:
    return tuple(item.strip() for item in items.split(at) if item.strip())


def parse_entry(table: object, category: Category) -> Entry:
    if not isinstance(table, dict):
        raise EntryError("a question starts with its id in brackets, such as [rex-017]")
    for key in table:
        _expect(key, Entry.__struct_fields__, "key")
    fields = table | {key: parse_rule(table[key]) for key in ("rule", "clue") if key in table}
    if type(fields.get("answer")) is int:
        fields["answer"] = str(fields["answer"])
    if "level" in fields:
        _expect(fields["level"], list(Level), "level")
    entry = _convert(fields, Entry)
    _expect(entry.type, TYPES[category], f"{category} type")
    for key in ("text", "answer", "why"):
        if not tidy(getattr(entry, key)):
            raise EntryError(f"`{key}` is empty")
    for need in TYPES[category][entry.type].split():
        if not any(_has(entry, path) for path in need.split("|")):
            raise EntryError(f"type '{entry.type}' needs `{need.replace('|', '` or `')}`")
    return entry


def parse_rule(table: object) -> Rule:
    if not isinstance(table, dict):
        raise EntryError('a rule or clue goes in braces, such as { starts = "b", length = 5 }')
    fields = {}
    for key, value in table.items():
        _expect(key, Rule.__struct_fields__, "condition")
        if key == "shape":
            _expect(value, list(Shape), "shape")
        elif isinstance(value, str):
            value = re.sub("[^a-z_]" if key == "pattern" else "[^a-z]", "", value.lower())
        fields[key] = value
    return _convert(fields, Rule)


def conditions(rule: Rule) -> dict[str, Any]:
    return {key: value for key, value in asdict(rule).items() if value}


def to_question(id: str, category: Category, entry: Entry) -> Question:
    judge = _judge(entry, category)
    text, spoken, answer = entry.text, entry.spoken or _speak(entry.text), split(entry.answer)[0]
    if isinstance(judge, Pick):
        heard = split(entry.spoken_options) or tuple(
            ", ".join(option.upper()) if judge.by_letters else _speak(option)
            for option in judge.options
        )
        if len(heard) != len(judge.options):
            raise EntryError("`spoken_options` needs one item for each option")
        for n, (option, said) in enumerate(zip(judge.options, heard, strict=True), start=1):
            text += f" {n}) {'-' * bool(judge.stem)}{option if ' ' in option else option.upper()}"
            spoken += f" {in_words((str(n),))[0].title()}: {said}."
        answer = str(judge.right)
    return Question(id, category, text, spoken, answer, entry.why, entry.level, judge)


def _judge(entry: Entry, category: Category) -> Judge:
    if sum(map(bool, (entry.options, entry.rule, entry.members))) > 1:
        raise EntryError("give only one of `options`, `rule` and `members`")
    answers = split(entry.answer)
    is_open = entry.rule or entry.members or entry.letter
    if len(answers) > 1 and (is_open or entry.options or entry.type == "nearest number"):
        raise EntryError("`answer` takes one example here, without |")
    if entry.type == "nearest number":
        if not re.fullmatch("[0-9]{1,12}", entry.answer):
            raise EntryError("the answer must be a whole number, in digits")
        return Nearest(int(entry.answer))
    if entry.options:
        return _pick(entry)
    if entry.members:
        members = tuple(split(member.lower(), "/") for member in split(entry.members))
        if len(members) < 5 or not all(members):
            raise EntryError("`members` needs at least five items")
        return MostMembers(members)
    if is_open:
        return _by_rule(entry, category)
    if entry.spell or entry.type in _SPELLED_TYPES:
        spelling = Spelling.SPELLED
    elif category in (Category.PROOFER, Category.WRIGHT) or entry.type in _EXACT_TYPES:
        spelling = Spelling.EXACT
    else:
        spelling = Spelling.LOOSE
    return Fixed(answers, spelling, split(entry.decoys.lower()))


def _pick(entry: Entry) -> Pick:
    options = split(entry.options)
    if not 2 <= len(options) <= 5:
        raise EntryError("`options` needs two to five items")
    names = [tidy(option) for option in options]
    if len(set(names)) < len(names):
        raise EntryError("two options are the same, once case and punctuation are ignored")
    if tidy(entry.answer) not in names:
        raise EntryError("`answer` must repeat the right option's words")
    spelled = not entry.stem and (entry.spell or entry.type in _SPELLED_TYPES)
    return Pick(options, names.index(tidy(entry.answer)) + 1, entry.stem.lower(), spelled)


def _by_rule(entry: Entry, category: Category) -> Judge:
    rule, samples = entry.rule or Rule(), split(entry.bots.lower())
    if len(set(samples)) < _FEWEST_SAMPLES:
        raise EntryError(f"`bots` needs at least {_FEWEST_SAMPLES} right answers for bots to give")
    if entry.type == "most of a letter" and not re.fullmatch("[A-Za-z]", entry.letter):
        raise EntryError("`letter` must be one letter")
    if entry.type in _MEASURES:
        return BestWord(rule, samples, _MEASURES[entry.type], entry.letter.lower())
    return MostWords(rule, samples) if category is Category.VERSUS else AnyWord(rule, samples)


def _speak(text: str) -> str:
    """Speech engines spell out short words in capitals, and can't say a blank."""
    return re.sub("_{3,}", "blank", re.sub(r"\b[A-Z]{2,}\b", lambda word: word[0].lower(), text))


def _has(entry: Entry, path: str) -> bool:
    key, _, condition = path.partition(".")
    value = getattr(entry, key)
    return bool(getattr(value, condition) if value and condition else value)


def _expect(name: object, known: Collection[str], kind: str) -> None:
    if name not in list(known):
        close = difflib.get_close_matches(str(name), known, n=1)
        advice = f"did you mean '{close[0]}'?" if close else f"use one of: {', '.join(known)}"
        raise EntryError(f"unknown {kind} '{name}'; {advice}")


def _convert(fields: dict[str, Any], struct: type[T]) -> T:
    try:
        return msgspec.convert(fields, struct)
    except msgspec.ValidationError as error:
        cause = str(error).replace("Object missing required field", "missing key")
        cause = cause.replace("`str`", "text in quotes").replace("`array`", "a [list]")
        raise EntryError(cause.replace("$.", "")) from None
