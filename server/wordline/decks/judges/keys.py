"""What a teacher means by an answer key, and whether some words say the same."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from wordline import words
from wordline.decks import spelling
from wordline.decks.answers import Tokens, tokens
from wordline.decks.judges.verdict import Reason
from wordline.decks.question import Category, Fixed, Question, Spelling
from wordline.decks.wordrules import sound_alike
from wordline.language.numbers import LONGEST_NUMBER, in_words, numeral, value

# Words that a name may be given with or without.
TITLES = frozenset(
    """mr mrs ms miss dr doctor sir king queen president captain saint st emperor general lord
    mount mt lake river ocean sea desert planet""".split()  # noqa: SIM905
)
_ASKS_WHO = re.compile(
    r"(?i)\bwho(m|se)?\b|\b(which|what|this|name the) (\w+ ){0,2}(author|writer|poet|playwright"
    r"|president|minister|scientist|physicist|inventor|artist|painter|composer|explorer|leader"
    r"|astronaut|singer|actor|actress|person|man|woman)\b"
)
_BRACKETS = re.compile(r"\s*[(\[]([^)\]]*)[)\]]")
_AS_A_QUESTION = re.compile(r"(?i)^(what|who|where)('s| is| are| was| were) (.+?)\??$")
_EITHER = re.compile(r"(?i),? or |(?<=[a-z]{3}) ?/ ?(?=[a-z]{3})| / |; ")
_FORM_IS_ASKED = re.compile(r"(?i)\b(plural|singular|tense|spell\w*|(\d+|how many)[- ]letters?)\b")
_MOST_REORDERED = 4


class Leeway(NamedTuple):
    """What may differ between an answer and its key."""

    typos: bool = False
    plurals: bool = False
    numbers: bool = False
    numerals: bool = False
    sounds: bool = False


def leeway(question: Question, how: Fixed, spoken: bool) -> Leeway:
    loose = how.spelling is Spelling.LOOSE
    letter_play = question.category is not Category.PROOFER and re.search(
        r"\b[A-Z]{2,}\b|letter|backwards", question.text
    )
    return Leeway(
        typos=loose,
        plurals=how.spelling is not Spelling.SPELLED
        and not _FORM_IS_ASKED.search(question.text)
        and (loose or not (letter_play or _corrects_a_form(question))),
        numbers=how.spelling is not Spelling.SPELLED,
        numerals="numeral" not in question.text.lower(),
        sounds=spoken,
    )


@words.cached(256)
def accepted(how: Fixed, question: str) -> dict[Tokens, Reason]:
    """Every way to give the key, and why it counts."""
    found = {tokens(form): Reason.MATCHES for key in how.answers for form in _forms(key)}
    if how.spelling is Spelling.LOOSE:
        for form in (form for key in how.answers for form in _forms(key)):
            for short in _short_forms(form, question):
                found.setdefault(short, Reason.SHORT_FORM)
            for other in _reordered(form, question):
                found.setdefault(other, Reason.REORDERED)
    found.pop((), None)
    return found


@lru_cache(maxsize=256)
def numbers_in_key(how: Fixed) -> frozenset[Fraction]:
    """The key's values if it is nothing but numbers. A lone word, like SECOND, may not be one."""
    forms = [tokens(form) for key in how.answers for form in _forms(key)]
    forms = [form for form in forms if "or" not in form]
    values = [value(form) for form in forms]
    if None in values or all(len(form) == 1 and form[0].isalpha() for form in forms):
        return frozenset()
    return frozenset(number for number in values if number is not None)


def match(said: Tokens, meant: Tokens, allow: Leeway) -> Reason | None:
    """Why these words count as those, if they do."""
    if said == meant or ((allow.typos or allow.sounds) and "".join(said) == "".join(meant)):
        return Reason.MATCHES
    counted = _counted(meant, allow.numerals) if allow.numbers else None
    if counted and counted == _counted(said, allow.numerals):
        return Reason.SAME_NUMBER
    if (
        allow.sounds
        and len(said) <= 2 * len(meant)
        and sound_alike(in_words(said), in_words(meant))
    ):
        return Reason.MATCHES
    if allow.sounds and allow.typos and len(said) == 2 * len(meant) == 2:  # "Kinder garden".
        said = ("".join(said),)
    if len(said) != len(meant):
        return None
    if allow.typos:  # "Dragon's wagon" is DRAGON WAGON.
        owners = zip(said[:-1], meant[:-1], strict=True)
        said = (*(owner if word == f"{owner}s" else word for word, owner in owners), *said[-1:])
    match [pair for pair in zip(said, meant, strict=True) if not spelling.same_word(*pair)]:
        case []:
            return Reason.MATCHES
        case [(a, b)] if spelling.is_plural(a, b) or spelling.is_plural(b, a):
            return Reason.PLURAL if allow.plurals else None
        case [(typed, word)] if allow.typos and spelling.is_typo(typed, word):
            return None if _counted((word,), True) and _counted((typed,), True) else Reason.TYPO
    return None


def differs_in_number(said: Tokens, meant: Tokens) -> bool:
    """Whether these are one name with two numbers, like Henry the Seventh and Henry VIII."""
    ours, theirs = _counted(said, True), _counted(meant, True)
    return ours is not None and theirs is not None and ours[1] == theirs[1]


def asks_who(question: str) -> bool:
    return _ASKS_WHO.search(question) is not None


def _corrects_a_form(question: Question) -> bool:
    """Whether the question holds another form of its answer, as in "two mouses"."""
    stems = {spelling.lemma(word) for word in tokens(question.answer)}
    return any({spelling.lemma(w), w.removesuffix("s")} & stems for w in tokens(question.text))


def _forms(key: str) -> Iterator[str]:
    """The key as written, without its brackets, and each side of its "or"."""
    yield key
    key = _AS_A_QUESTION.sub(r"\3", key.strip())
    bare = _BRACKETS.sub("", key).strip()
    yield from (re.sub(r"[()\[\]]", "", key), bare)
    for note in _BRACKETS.findall(key):
        if other := re.match(r"(?i)(or|also|accept|also accept):? (.+)", note):
            yield other[2]
    sides = _EITHER.split(bare)
    # "To be or not to be" offers no choice.
    if len(sides) > 1 and not re.search(r"(?i)\bor (not|less|fewer|more|else|treat|dare)\b", bare):
        yield from (part for side in sides for part in re.split(", ", side))


def _short_forms(key: str, question: str) -> Iterator[Tokens]:
    """Without an article, a title, a unit, a first name, or a word that the question has said."""
    key = re.sub(r"(?i)^(the|an?|to) (?=\w\w)", "", key)
    said, asked = tokens(key), {spelling.lemma(word) for word in tokens(question)}
    yield said
    if len(said) < 2:
        return
    for dropped, rest in ((said[0], said[1:]), (said[-1], said[:-1])):
        implied = spelling.lemma(dropped) in asked or (dropped in TITLES and key.istitle())
        is_needed = rest[0] == "of" or "and" in said or value((dropped,)) or numeral(rest[0])
        if implied and not is_needed and not {*map(spelling.lemma, rest)} & asked:
            yield rest
    amount = re.fullmatch(r"(-?[\d.,/]+) ?\W?([A-Za-z]+(?: [A-Za-z]+)?)", key)
    if amount and value(said) is None and not re.fullmatch(r"(?i)bce?|[ap]m|s", amount[2]):
        yield tokens(amount[1])
    name = re.fullmatch(
        r"(?:[A-Z][\w.'-]* ){1,3}?((?:(?:da|de|van|von) )?[A-Z][\w'-]+)( Jr\.?)?", key
    )
    if name and asks_who(question) and numeral(said[-1]) is None and said[-1] not in asked:
        yield from (tokens(name[1]), tokens(key.removesuffix(name[2] or "")))
        yield (said[0], *tokens(name[1]))


def _reordered(key: str, question: str) -> Iterator[Tokens]:
    """ "Salt and pepper" either way round, unless the order is asked for."""
    parts = [tokens(part) for part in re.split(r"(?i),? (?:and|&) |, ", key)]
    is_list = re.search(r"(?i) (and|&) ", key) or len(parts) > 2
    if is_list and len(parts) <= _MOST_REORDERED and not re.search(r"(?i)\border\b", question):
        for *first, last in permutations(parts):
            yield (*sum(first, ()), "and", *last)
            yield (*sum(first, ()), *last)


@lru_cache(maxsize=1024)
def _counted(said: Tokens, numerals: bool) -> tuple[Fraction, Tokens] | None:
    """The number at either end of a name, and the rest: WWII is the Second World War."""
    if len(said) > LONGEST_NUMBER:
        return None
    if (whole := value(said)) is not None:
        return whole, ()
    text = re.sub(r"^ww ?(?=i+$|\d$|one$|two$)", "world war ", " ".join(said))
    said = tuple(word for word in text.split() if word != "the")
    for at in range(len(said)):
        number = value(said[at:])
        if number is None and numerals and at == len(said) - 1 and (at or len(said[at]) > 1):
            number = Fraction(numeral(said[at]) or 0) or None
        if number is not None:
            return number, said[:at]
    for at in range(len(said) - 1, 0, -1):
        if (number := value(said[:at])) is not None:
            return number, said[at:]
    return None
