"""A bot's try at a question."""

import random

from wordline.decks import spelling
from wordline.decks.judges.ruling import judge
from wordline.decks.question import (
    LIST_LIMIT,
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
from wordline.language.text import tidy


def attempt(question: Question, rng: random.Random, *, right: bool) -> str | None:
    """A bot's answer: a right one that people can beat, or a likely mistake. None is no idea."""
    match question.judge:
        case Pick(options, correct) as pick if not right:
            wrong = [n for n in range(1, len(options) + 1) if n not in (correct, *pick.also)]
            return str(rng.choice(wrong)) if wrong else None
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
