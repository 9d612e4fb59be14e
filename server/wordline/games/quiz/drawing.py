"""Which questions a quiz asks, and how many."""

from collections.abc import Sequence
from math import lcm

from msgspec.structs import replace

from wordline.decks.question import Category, Question
from wordline.decks.source import QuestionSource
from wordline.engine.game import chance
from wordline.games.quiz.state import MAX_LENGTH, Quiz

# Us vs. Them ranks answers against each other, so it has no plain right and wrong.
_CATEGORIES = [category for category in Category if category is not Category.VERSUS]


def batch(quiz: Quiz, phones: Sequence[Sequence[int]], questions: QuestionSource) -> int:
    """How many questions to ask next, so that the seats on a phone each have as many."""
    sizes = [len(seats) for seats in phones]
    turns = lcm(*sizes) if lcm(*sizes) <= MAX_LENGTH else max(sizes)
    wanted = quiz.options.length + -quiz.options.length % turns
    if not quiz.pack:
        return wanted
    left = len(unread(quiz, questions))
    return min(wanted, left - left % turns or left)


def unread(quiz: Quiz, questions: QuestionSource) -> list[Question]:
    """What is left of the pack, which may have been edited or removed since the quiz began."""
    read = set(quiz.read)
    return [each for group in questions.pack.values() for each in group if each.id not in read]


def with_next_question(quiz: Quiz, questions: QuestionSource) -> Quiz | None:
    """None if the pack has run out."""
    dice = chance(quiz.seed, quiz.number)
    if quiz.pack:
        if not (left := unread(quiz, questions)):
            return None
        question = dice.choice(left)
        if question.is_contest:  # A pack's have plain answers.
            question = replace(question, category=Category.NERD, topic=Category.VERSUS.value)
        return replace(quiz, question=question, read=(*quiz.read, question.id))
    lap, place = divmod(quiz.number, len(_CATEGORIES))
    category = chance(quiz.seed, "lap", lap).sample(_CATEGORIES, len(_CATEGORIES))[place]
    cards = dice.sample(range(questions.cards), questions.cards)
    card = questions._replace(met=quiz.met).freshest(
        cards, category, quiz.heard, quiz.options.level
    )
    heard = questions.after_hearing(quiz.heard, category, card)
    return replace(quiz, question=questions.question(card, category), heard=heard)
