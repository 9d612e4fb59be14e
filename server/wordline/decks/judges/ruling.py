"""Handing an answer to the judge for its kind of question."""

import re

from wordline import words
from wordline.decks import answers
from wordline.decks.judges.fixed import judge_fixed
from wordline.decks.judges.keys import numbers_in_key
from wordline.decks.judges.lists import judge_list
from wordline.decks.judges.picks import judge_pick
from wordline.decks.judges.rules import judge_rule
from wordline.decks.judges.symbols import judge_letter, judge_number
from wordline.decks.judges.verdict import Flaw, Reason, Verdict, no_answer
from wordline.decks.question import (
    AnyWord,
    BestWord,
    Fixed,
    Form,
    MostMembers,
    MostWords,
    Nearest,
    Pick,
    Question,
)

_SPELLED_OUT = re.compile(r"(?i)(?<![\w'\u2019])[a-z](?:[-,. ]+[a-z](?![\w'\u2019]))+")


def judge(question: Question, answer: str, *, spoken: bool = False) -> Verdict:
    """Rule on an answer. `spoken` means that it is a transcript, so its spelling is a guess."""
    return _judge(question, answer, spoken)


@words.cached(32)  # One input is judged several times on its way to being understood.
def _judge(question: Question, answer: str, spoken: bool) -> Verdict:
    form, how = question.form, question.judge
    text, spoken = answer[: answers.LONGEST_ANSWER], spoken and form is not Form.LETTERS
    if not (readings := answers.readings(text)):
        return no_answer()
    if isinstance(how, Fixed) and form is Form.LETTER:
        verdict = judge_letter(question, how, text, spoken)
        if verdict.answered:  # The letter P sounds rude.
            return verdict
    if any(map(words.contains_offensive, {text, " ".join(readings[-1])})):
        return no_answer(flaw=Flaw.OFFENSIVE)
    match how:
        case Pick():
            verdict = judge_pick(question, how, text, spoken)
        case Fixed() if form is Form.LETTER:
            pass
        case Fixed() if not numbers_in_key(how):
            verdict = judge_fixed(question, how, text, spoken)
        case Fixed() | Nearest():
            verdict = judge_number(question, how, text, spoken)
        case AnyWord() | BestWord():
            verdict = judge_rule(question, how, text, spoken)
        case MostWords() | MostMembers():
            verdict = judge_list(question, how, text, spoken)
    # Letters spelled out in a sentence make a word only now.
    return no_answer(flaw=Flaw.OFFENSIVE) if words.contains_offensive(verdict.shown) else verdict


def looks_like_answer(question: Question, answer: str) -> bool:
    """Whether this is an attempt at the question, right or wrong, rather than chat."""
    verdict = judge(question, answer)
    if verdict.answered or verdict.reason is Reason.RIVALS:
        return verdict.answered or judge(question, answer, spoken=True).right
    return judge(question, answer, spoken=True).answered


def given(question: Question, text: str, *, spoken: bool) -> str:
    """The short answer that a sentence holds, right or wrong, or "" if it holds none.

    Speech is given as it was transcribed, so that reading it back gives no spelling away.
    """
    if spoken and question.form is Form.LETTERS:  # The recogniser never does the spelling.
        text = max(_SPELLED_OUT.findall(text), key=len, default="")
    verdict = judge(question, text, spoken=spoken)
    if spoken and question.form in (Form.WORD, Form.PHRASE):
        as_written = judge(question, text)
        if as_written.answered and judge(question, as_written.shown, spoken=True) == verdict:
            return as_written.shown
    return verdict.shown if verdict.answered else ""


def handed_in(question: Question, text: str, *, spoken: bool) -> str:
    """What is kept of an answer that a player has settled on: only what the judge read."""
    # A spelling has been put together by now, and would not be found a second time.
    found = given(question, text, spoken=spoken and question.form is not Form.LETTERS)
    if spoken and isinstance(pick := question.judge, Pick) and pick.by_letters:
        # It will be judged again as speech, where only a number tells spellings apart.
        numbers = map(str, range(1, len(pick.options) + 1))
        return next((n for n in numbers if judge(question, n).shown == found), found)
    return found or given(question, text, spoken=True)


def is_the_answer(question: Question, text: str, *, spoken: bool = False) -> bool:
    """Whether text is right in a way that shows it was meant as an answer to this question."""
    return not question.is_contest and judge(question, text, spoken=spoken).right
