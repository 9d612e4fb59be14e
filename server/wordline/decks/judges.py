"""Judging an answer, telling an answer from chat, and a bot's try at one.

A verdict's `shown`, sent back as a text, earns the same verdict, so it can be stored as a
partner's suggestion or a sealed entry.
"""

import random
import re
from collections.abc import Iterator
from enum import StrEnum

import msgspec
from rapidfuzz.distance import OSA

from wordline import words
from wordline.decks import answers, spelling
from wordline.decks.answers import Tokens
from wordline.decks.question import (
    LIST_LIMIT,
    AnyWord,
    BestWord,
    Fixed,
    Form,
    Measure,
    MostMembers,
    MostWords,
    Nearest,
    Pick,
    Question,
    Spelling,
)
from wordline.decks.wordrules import fits, is_given, sound_alike
from wordline.language.numbers import in_words, whole_number
from wordline.language.text import tidy

_JOINERS = frozenset({"and", "a", "an", "the", "or", "um", "uh", "then", "also"})


class Flaw(StrEnum):
    """Why an answer was refused, beyond being wrong."""

    NOT_A_WORD = "not_a_word"
    BREAKS_RULE = "breaks_rule"
    IN_THE_QUESTION = "in_the_question"
    NOT_ONE_WORD = "not_one_word"
    NOT_A_NUMBER = "not_a_number"
    NOT_IN_THE_SET = "not_in_the_set"
    OFFENSIVE = "offensive"


class Verdict(msgspec.Struct, frozen=True):
    right: bool
    score: int  # Orders right answers, higher first. It can be negative, so test `right` first.
    shown: str
    flaw: Flaw | None = None
    near: bool = False  # Wrong, but so close that an opponent might allow it.


def judge(question: Question, answer: str, *, spoken: bool = False) -> Verdict:
    """Rule on an answer. `spoken` means that it is a transcript, so its spelling is a guess."""
    form, how = question.form, question.judge
    spoken = spoken and form is not Form.LETTERS
    readings = _readings(question, answer)
    if not readings:
        return _wrong("")
    if form is Form.LETTER and (letter := _letter(readings, spoken)):
        return _plain(isinstance(how, Fixed) and letter in map(tidy, how.answers), letter)
    if words.contains_offensive(answer) or words.contains_offensive(" ".join(readings[-1])):
        return _wrong("", Flaw.OFFENSIVE)
    match how:
        case Pick():
            chosen = _chosen(how, readings, spoken)
            named = how.stem + how.options[chosen - 1] if chosen else " ".join(readings[-1])
            shown = tidy(named)
            return _plain(chosen == how.right, shown)
        case Nearest(target):
            if (guess := _number(readings, spoken)) is None:
                return _wrong(" ".join(readings[-1]), Flaw.NOT_A_NUMBER)
            return Verdict(True, -abs(guess - target), str(guess))
        case Fixed() if form is Form.NUMBER and (guess := _number(readings, spoken)) is not None:
            return _plain(guess in map(int, how.answers), str(guess))
        case Fixed():
            return _judge_fixed(how, readings, spoken)
        case AnyWord() | BestWord():
            return _best([_judge_word(how, said, spoken) for said in reversed(readings)])
        case MostWords() | MostMembers():
            return _judge_list(how, answer, spoken)


def looks_like_answer(question: Question, answer: str) -> bool:
    """Whether this is an attempt at the question, right or wrong, rather than chat."""
    verdict = judge(question, answer, spoken=True)
    if verdict.right or judge(question, answer).right:
        return True
    if not verdict.shown:
        return False
    readings = _readings(question, answer)
    core, how = readings[-1], question.judge
    if isinstance(how, Pick):
        return any(_chosen(how, readings, spoken) for spoken in (False, True))
    if question.form is Form.NUMBER:
        return _number(readings, spoken=True) is not None
    if question.form is Form.LETTER:
        return _letter(readings, spoken=True) is not None
    if answers.is_pleasantry(readings[0]):
        return False
    if question.form is Form.LIST:
        # Only real words can score, so nothing else need be passed on to a partner.
        entries = tuple(word for word in core if word not in _JOINERS)
        return answers.fills(entries, LIST_LIMIT) and all(map(spelling.is_word, entries))
    expected = [answers.tokens(a) for a in how.answers] if isinstance(how, Fixed) else [("",)]
    if any(_is_near_miss(core, meant) for meant in expected):
        return True
    # Only the announced answer sets the length allowed, so that the others aren't given away.
    room = len(expected[0])
    if (
        len(core) == 2
        and room == 1
        and not answers.is_chat(core)
        and spelling.is_word("".join(core))
    ):
        return True
    numeric = any(word.isdigit() for said in expected for word in said)
    return answers.fills(core, room) and all(
        spelling.is_wordlike(word) or (numeric and word.isdigit()) for word in core
    )


def _is_near_miss(said: Tokens, meant: Tokens) -> bool:
    """A wild misspelling, or a phrase with one word wrong: "mute point" is no free guess."""
    if len(said) == 1:
        return OSA.normalized_similarity(said[0], "".join(meant)) >= 0.6
    if len(said) != len(meant):
        return False
    wrong = [word for word, right in zip(said, meant, strict=True) if word != right]
    return len(wrong) == 1 and spelling.is_wordlike(wrong[0]) and not answers.is_talk(wrong[0])


def attempt(question: Question, rng: random.Random, *, right: bool) -> str | None:
    """A bot's answer: a right one that people can beat, or a likely mistake. None is no idea."""
    match question.judge:
        case Pick(options, correct) if not right:
            return str(rng.choice([n for n in range(1, len(options) + 1) if n != correct]))
        case Nearest(target):
            # Years are guessed to the decade, not to a share of 2,000.
            spread = 40 if 1000 < target < 2100 else max(2, target // 3)
            miss = rng.randint(1, spread) + (0 if right else spread)
            return str(target + (rng.choice((-miss, miss)) if miss < target else miss))
        case Fixed() as how if not right:
            mistakes = [m for m in _mistakes(question, how, rng) if not judge(question, m).right]
            return rng.choice(mistakes) if mistakes else None
        case _ if not right:
            return None
        case AnyWord(samples=samples) | BestWord(samples=samples):
            return rng.choice(samples)
        case MostWords(samples=samples):
            return _some(list(samples), rng)
        case MostMembers(members):
            return _some([names[0] for names in members], rng)
        case _:
            return question.answer


def _some(choices: list[str], rng: random.Random) -> str:
    return " ".join(rng.sample(choices, rng.randint(2, min(len(choices), LIST_LIMIT) - 1)))


def _mistakes(question: Question, how: Fixed, rng: random.Random) -> list[str]:
    if how.decoys:
        return list(how.decoys)
    match question.form:
        case Form.NUMBER:
            return [str(n) for step in (-1, 1, 2) if (n := int(how.answers[0]) + step) > 0]
        case Form.LETTER:
            return list("aeiou" if how.answers[0].lower() in "aeiou" else "chlnrst")
        case Form.LETTERS if slip := spelling.misspell(tidy(question.answer), rng):
            return [slip]
        case _:
            return []


def _plain(right: bool, shown: str) -> Verdict:
    return Verdict(right, int(right), shown)


def _wrong(shown: str, flaw: Flaw | None = None) -> Verdict:
    return Verdict(False, 0, shown, flaw)


def _best(verdicts: list[Verdict]) -> Verdict:
    """The highest right verdict, or else the first."""
    return max(verdicts, key=lambda verdict: (verdict.right, verdict.score))


def _readings(question: Question, answer: str) -> list[Tokens]:
    """Also without the words around the question's blank: "spill the beans" is BEANS."""
    readings = answers.readings(answer, spelled=question.form is not Form.LETTER)
    before, *after = map(answers.tokens, re.split("_{3,}", question.text))
    if not after:
        return readings
    for said in list(readings):
        start = max(n for n in range(len(said)) if not n or said[:n] == before[-n:])
        rest = said[start:]
        end = min(n for n in range(1, len(rest) + 1) if rest[n:] == after[0][: len(rest) - n])
        readings.append(rest[:end])
    return sorted(dict.fromkeys(readings), key=len, reverse=True)


def _number(readings: list[Tokens], spoken: bool) -> int | None:
    with_unit = (said for said in readings if re.fullmatch("[a-z]+s|[a-z]", said[-1]))
    counts = [said[:-1] for said in with_unit]  # "Four letters", "two Cs"
    numbers = (whole_number(said, spoken=spoken) for said in (*readings, *counts))
    return next((number for number in numbers if number is not None), None)


def _letter(readings: list[Tokens], spoken: bool) -> str | None:
    return next(filter(None, (answers.letter(said, spoken=spoken) for said in readings)), None)


def _chosen(pick: Pick, readings: list[Tokens], spoken: bool) -> int | None:
    """The option that an answer names: by its words, its number, or something close to one."""
    options = [answers.tokens(option) for option in pick.options]
    # By voice, a whole word proves nothing: the recogniser chose its spelling.
    stems = {"", pick.stem} if not spoken else set() if pick.spelled else {""}
    for said in readings:
        for n, option in enumerate(options, start=1):
            if any("".join(said) == stem + "".join(option) for stem in stems):
                return n
        if chosen := answers.position(said, len(options), spoken=spoken):
            return chosen
        if (chosen := answers.position(said[:1], len(options))) and said[1:] == options[chosen - 1]:
            return chosen
    if pick.by_letters:
        return None
    named = set(readings[-1]) - _JOINERS
    close = [
        n
        for n, option in enumerate(options, start=1)
        if any(_matches(said, option, loose=True, spoken=spoken) for said in readings)
        or (named and set(readings[-1]) <= set(option))
    ]
    return close[0] if len(close) == 1 else None


def _matches(said: Tokens, meant: Tokens, *, loose: bool, spoken: bool) -> bool:
    if (loose or spoken) and "".join(in_words(said)) == "".join(in_words(meant)):
        return True
    if spoken and len(said) <= 2 * len(meant) and sound_alike(in_words(said), in_words(meant)):
        return True
    if len(said) != len(meant):
        return False
    if loose:  # "Dragon's wagon" is DRAGON WAGON.
        owners = zip(said[:-1], meant[:-1], strict=True)
        said = (*(owner if word == f"{owner}s" else word for word, owner in owners), *said[-1:])
    errors = [pair for pair in zip(said, meant, strict=True) if not spelling.same_word(*pair)]
    return not errors or (loose and len(errors) == 1 and spelling.is_typo(*errors[0]))


def _judge_fixed(how: Fixed, readings: list[Tokens], spoken: bool) -> Verdict:
    loose = how.spelling is Spelling.LOOSE
    if how.spelling is Spelling.EXACT and not spoken:  # 8 is EIGHT, and no misspelling of it.
        readings = [*readings[:-1], in_words(readings[-1]), readings[-1]]
    for answer in how.answers:
        # "The Nile" may be given as "Nile".
        bare = re.sub(r"(?i)^(the|an?) (?=\w\w)", "", answer) if loose else answer
        for meant in dict.fromkeys(map(answers.tokens, (answer, bare))):
            for said in readings:
                if _matches(said, meant, loose=loose, spoken=spoken):
                    return _plain(True, " ".join(meant if spoken else said))
    return _wrong(" ".join(readings[-1]))


def _judge_word(how: AnyWord | BestWord | MostWords, said: Tokens, spoken: bool) -> Verdict:
    if spoken:
        said = in_words(said)
    word = "".join(said)
    if len(said) > 1 and not (spoken and len(said) == 2 and spelling.is_word(word)):
        return _wrong(" ".join(said), Flaw.NOT_ONE_WORD)
    if is_given(how.rule, word):
        return _wrong(word, Flaw.IN_THE_QUESTION)
    spellings = (word, *words.homophones(word)) if spoken else (word,)
    return _best([_score(how, spelled) for spelled in spellings])


def _score(how: AnyWord | BestWord | MostWords, word: str) -> Verdict:
    if not spelling.is_word(word):
        return _wrong(word, Flaw.NOT_A_WORD)
    if not _meets(how, word):
        return _wrong(word, Flaw.BREAKS_RULE)
    if not isinstance(how, BestWord):
        return _plain(True, word)
    if how.measure is Measure.MOST_OF_LETTER:
        count = word.count(how.letter)
        return Verdict(True, count, word) if count else _wrong(word, Flaw.BREAKS_RULE)
    return Verdict(True, len(word) if how.measure is Measure.LONGEST else -len(word), word)


def _meets(how: AnyWord | BestWord | MostWords, word: str) -> bool:
    if fits(how.rule, word):
        return True
    if not how.rule.rhymes or words.pronunciations(word):
        return False
    # With no sound on file, SCRUFF rhymes with ENOUGH because it is spelled like STUFF.
    return any(fits(msgspec.structs.replace(how.rule, rhymes=s), word) for s in how.samples)


def _judge_list(how: MostWords | MostMembers, answer: str, spoken: bool) -> Verdict:
    """Only the first five different entries are looked at, so a long list is no help."""
    answer = re.sub(r"(?i)\b([a-z])-(?=[a-z]{2})", r"\1", answer)  # X-RAY is one entry.
    said = [w for part in answer.split(",") for w in answers.join_letters(tidy(part)).split()]
    entries = list(dict.fromkeys(_entries(how, tuple(said[: LIST_LIMIT * 6]), spoken)))
    entries = entries[:LIST_LIMIT]
    if counted := [entry.shown for entry in entries if entry.right]:
        return Verdict(True, len(counted), " ".join(counted))
    real = (entry.shown for entry in entries if spelling.is_word(entry.shown))
    return _wrong(" ".join(real), entries[0].flaw if entries else None)


def _entries(how: MostWords | MostMembers, said: Tokens, spoken: bool) -> Iterator[Verdict]:
    at = 0
    while at < len(said):
        if isinstance(how, MostWords):
            taken, verdict = 1, _judge_word(how, said[at : at + 1], spoken)
        else:
            taken, verdict = _member(how, said[at:], spoken)
        if verdict.right or not (said[at] in _JOINERS or answers.CHAT.fullmatch(said[at])):
            yield verdict
        at += taken


def _member(how: MostMembers, said: Tokens, spoken: bool) -> tuple[int, Verdict]:
    """The member that these words begin with, and how many of them its name takes."""
    names = {answers.tokens(name): member[0] for member in how.members for name in member}
    heads = [said[:n] for n in range(min(len(said), max(map(len, names)) + 1), 0, -1)]
    for head in heads:
        for name, member in names.items():
            if "".join(head) in ("".join(name) + plural for plural in ("", "s", "es")):
                return len(head), _plain(True, tidy(member))
    for head in heads:
        for name, member in names.items():
            if _matches(head, name, loose=True, spoken=spoken):
                return len(head), _plain(True, tidy(member))
    return 1, _wrong(said[0], Flaw.NOT_IN_THE_SET)
