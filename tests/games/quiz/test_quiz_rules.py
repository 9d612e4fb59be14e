from collections import Counter

import pytest
from msgspec.structs import replace

from wordline import decks
from wordline.decks.question import Category, Fixed, Level, Question
from wordline.decks.source import QuestionSource
from wordline.engine.game import Leave, Pass, Skip
from wordline.games.quiz import rules
from wordline.games.quiz.game import QUIZ
from wordline.games.quiz.state import Answer, More, Options, Record

CARDS = QuestionSource(decks.built_in().cards, decks.built_in().question)
ALONE, TWO = [[0]], [[0], [1]]


def pack_of(size):
    sums = [
        Question(f"q{n}", Category.NERD, f"{n} + 100?", "", str(n + 100), "", Level.EASY, judge)
        for n in range(size)
        for judge in [Fixed((str(n + 100),))]
    ]
    return CARDS._replace(pack={Category.NERD: sums}, pack_name="sums")


def play(quiz, phones, source=CARDS, knows=lambda seat: True):
    """The finished quiz, and each question with the seat that took it."""
    taken = []
    while not quiz.over:
        seat = quiz.awaited[0]
        taken.append((quiz.question, seat))
        move = Answer(quiz.question.answer) if knows(seat) else Pass()
        quiz = rules.step(quiz, seat, move, phones, source).state
    return quiz, taken


def test_fifty_cards_are_all_different_and_none_is_a_contest():
    quiz, taken = play(rules.start(ALONE, Options(50), 1, CARDS), ALONE)
    assert quiz.scores == (50,)
    assert len({question.id for question, _ in taken}) == 50
    assert {question.category for question, _ in taken} == set(Category) - {Category.VERSUS}


def test_unmet_cards_come_first_and_keep_to_the_level():
    first, met = play(rules.start(ALONE, Options(level=Level.HARD), 1, CARDS), ALONE)
    source = CARDS._replace(met=(QUIZ.questions_met({}, first),))
    _, fresh = play(rules.start(ALONE, first.options, 1, source), ALONE)
    assert not {question.id for question, _ in met} & {question.id for question, _ in fresh}
    assert {question.level for question, _ in fresh} == {Level.HARD}


@pytest.mark.parametrize(
    ("phones", "source", "turns"),
    [
        ([[0, 1, 2]], CARDS, [4, 4, 4]),
        ([[0, 1], [2, 3, 4]], CARDS, [6, 6, 4, 4, 4]),
        ([[0, 1]], pack_of(5), [2, 2]),
        ([[0, 1, 2]], pack_of(2), [1, 1]),
        (ALONE, pack_of(3), [3]),
    ],
)
def test_seats_on_a_phone_have_as_many_questions(phones, source, turns):
    _, taken = play(rules.start(phones, Options(), 1, source), phones, source)
    assert [count for _, count in sorted(Counter(seat for _, seat in taken).items())] == turns


def test_nothing_scores_until_all_are_in_and_level_scores_share_the_win():
    quiz = rules.start(TWO, Options(1), 1, CARDS)
    quiz = rules.step(quiz, 0, Answer(quiz.question.answer), TWO, CARDS).state
    assert quiz.scores == (0, 0)
    assert play(quiz, TWO)[0].winners == (0, 1)
    assert play(quiz, TWO, knows=lambda seat: False)[0].winners == (0,)


def test_a_leaver_closes_the_question_and_cannot_win():
    quiz = rules.start(TWO, Options(1), 1, CARDS)
    quiz = rules.step(replace(quiz, scores=(0, 5)), 0, Pass(), TWO, CARDS).state
    assert rules.step(quiz, 1, Leave(), ALONE, CARDS).state.winners == (0,)


def test_somebody_who_comes_back_in_time_is_asked():
    quiz = rules.step(rules.start(TWO, Options(), 1, CARDS), 1, Skip(), TWO, CARDS).state
    assert (quiz.awaited, QUIZ.after_absence(quiz).awaited) == ((0,), (0, 1))


def test_more_keeps_the_score_and_the_best_of_each_length():
    source = pack_of(3)
    quiz, _ = play(rules.start(ALONE, Options(2), 1, source), ALONE, source)
    quiz, _ = play(rules.step(quiz, 0, More(), ALONE, source).state, ALONE, source)
    record = QUIZ.record_after(Record(), quiz, quiz.options, [0])
    assert (record.best("sums", 2), record.best("sums", 3), record.best("", 2)) == (2, 3, None)
    assert rules.step(quiz, 0, More(), ALONE, source).reason == "pack_used_up"


def test_a_pack_that_is_removed_ends_the_quiz_after_its_open_question():
    quiz, _ = play(rules.start(ALONE, Options(), 1, pack_of(10)), ALONE, CARDS)
    assert (quiz.scores, quiz.length) == ((1,), 1)
