"""Finding and judging one number or one letter."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import TypeVar

from wordline.decks import answers, spelling
from wordline.decks.judges import talk
from wordline.decks.judges.keys import numbers_in_key
from wordline.decks.judges.sentence import BREAK, Sentence, Span
from wordline.decks.judges.verdict import Flaw, Reason, Verdict, no_answer, right, wrong
from wordline.decks.question import Fixed, Nearest, Question
from wordline.language.letters import LETTER_NAMES
from wordline.language.numbers import LONGEST_NUMBER, is_numeric, numeral, value, whole_number
from wordline.language.text import tidy

_Found = TypeVar("_Found")

_LARGEST = 10**12
_POINTS_AT_ONE = re.compile(
    r"this|that|the|which|no|odd|only|nice|good|easy|hard|tough|tricky|fun|last|first|second|third|fourth"
)
_A_WAIT = re.compile(r"(\w+ )+(secs?|mins?|moment)\b|in (\w+ )+(minutes?|seconds?|hours?)\b")
_LANDMARKS = frozenset({"after", "before", "between", "beside", "behind", "and"})


def judge_number(question: Question, how: Fixed | Nearest, text: str, spoken: bool) -> Verdict:
    guess = _bare_number(question, text, spoken)
    if guess is None:
        sentence = Sentence(text, question)
        found = dict(numbers(sentence))
        # "3 minus 8 is minus 5" repeats the question's numbers.
        asked = {number for _, number in numbers(Sentence(question.text, question))}
        found = {span: n for span, n in found.items() if n not in asked} or found
        guess = the_one(sentence, found)
        if guess is None:
            return no_answer(Reason.RIVALS if found else sentence.lack, Flaw.NOT_A_NUMBER)
    if isinstance(how, Nearest):
        return right(
            _written(Fraction(round(guess))), Reason.MEETS_RULE, -abs(round(guess) - how.target)
        )
    is_right = guess in numbers_in_key(how)
    return right(_written(guess), Reason.SAME_NUMBER) if is_right else wrong(_written(guess))


def judge_letter(question: Question, how: Fixed, text: str, spoken: bool) -> Verdict:
    readings = answers.readings(text, spelled=False)
    if readings[0][-2:] in (("about", "you"), ("about", "u")):
        return no_answer()
    bare = (answers.letter(said, spoken=spoken) for said in readings)
    guess = next(filter(None, bare), None)
    if guess is None:
        sentence = Sentence(text, question)
        found = dict(letters(sentence, spoken))
        guess = the_one(sentence, found)
        if guess is None:
            return no_answer(Reason.RIVALS if found else sentence.lack)
    return right(guess) if guess in map(tidy, how.answers) else wrong(guess)


def the_one(sentence: Sentence, found: dict[Span, _Found]) -> _Found | None:
    """What the sentence settles on, if that is just one thing, however often it is said."""
    standing = {found[span] for span in sentence.standing(list(found))}
    return standing.pop() if len(standing) == 1 else None


def numbers(sentence: Sentence) -> Iterator[tuple[Span, Fraction]]:
    """Each number that is put forward."""
    start = 0
    while start < len(sentence.words):
        limit = start
        while limit < start + LONGEST_NUMBER and is_numeric(sentence.word(limit)):
            limit += 1
        spans = ((start, end) for end in range(limit, start, -1))
        span = next((span for span in spans if value(sentence.at(span)) is not None), None)
        number = value(sentence.at(span)) if span and _is_a_count(sentence, span) else None
        if span and number is not None and abs(number) < _LARGEST:
            yield span, number
        start = span[1] if span else start + 1


def letters(sentence: Sentence, spoken: bool) -> Iterator[tuple[Span, str]]:
    """Each letter that is put forward. A, I and names like SEE count only where no word would."""
    placing = False
    for at, word in enumerate(sentence.words):
        before, after = sentence.word(at - 1), sentence.word(at + 1)
        placing = word != BREAK and (
            word in _LANDMARKS - {"and"} or (placing and word not in talk.CUES)
        )
        pointed = before != "one" and answers.WHICH_LETTER.fullmatch(before) is not None
        ends = after in (BREAK, "or", "is", "i", "as", "in", "at", "after", "before", "because")
        if word == "a" and re.fullmatch("[b-hj-z]", after):  # The article, in "rid of a C".
            continue
        if re.fullmatch("[a-z]", word) and (
            word not in "ai" or ends or (pointed and before != "a")
        ):
            letter = word
        elif re.fullmatch("[b-z]s", word) and word not in ("is", "us"):
            letter = word[0]
        elif (
            spoken
            and word in LETTER_NAMES
            and (pointed or (ends and before in ("its", "is", "be")))
        ):
            letter = LETTER_NAMES[word]
        else:
            continue
        span = (at, at + 1)
        is_more = after in ("sharp", "flat", "plus") or (word == "u" and not (pointed or ends))
        if not (placing or is_more or sentence.is_denied(span) or sentence.is_personal(at)):
            yield span, letter


def _bare_number(question: Question, text: str, spoken: bool) -> Fraction | None:
    """A number with only padding round it, where "for" may be 4 and XIV may be 14."""
    readings = answers.readings(text)
    if readings[-1] == ("one",) and readings[0][-2:-1] in (("the",), ("thats",)):
        return None
    for said in readings:
        if (number := value(said)) is not None:
            return number if abs(number) < _LARGEST else None
    core = readings[-1]
    roman = numeral(core[0]) if len(core) == 1 and len(core[0]) > 1 else None
    if roman and core[0] not in answers.tokens(question.text) and not spelling.is_word(core[0]):
        return Fraction(roman)
    counted = core[:-1] if re.fullmatch("[a-z]+s|[a-z]", core[-1]) else ()  # "For letters"
    heard = (whole_number(said, spoken=spoken) for said in (*readings, counted) if said)
    return next((Fraction(number) for number in heard if number is not None), None)


def _is_a_count(sentence: Sentence, span: Span) -> bool:
    """Not "this one", "one sec" or "call me on 5"."""
    start, end = span
    if sentence.at(span) == ("one",) and _POINTS_AT_ONE.fullmatch(sentence.word(start - 1)):
        return False
    wait = sentence.at((start - (sentence.word(start - 1) == "in"), end + 1))
    if _A_WAIT.match(" ".join(wait)) and not sentence.is_topic(end):
        return False
    return (
        not sentence.is_denied(span)
        and not sentence.is_personal(start)
        and sentence.at(span) != ("a", "second")
    )


def _written(number: Fraction) -> str:
    """In tidy text that reads back as the same number."""
    size = abs(number)
    if size.denominator == 1:
        written = str(size)
    elif 1000 % size.denominator == 0:
        written = f"{int(size)}.{int(size % 1 * 1000):03}".rstrip("0")
    else:
        written = str(size)
    return tidy(f"{'-' * (number < 0)}{written}")
