"""The rules of a quiz. `phones` is always the seats, grouped by the phone that they share."""

from collections.abc import Sequence

from msgspec.structs import replace

from wordline.decks.judges import handed_in, judge, looks_like_answer
from wordline.decks.question import Question
from wordline.decks.source import QuestionSource
from wordline.engine.game import Event, Leave, Refusal, Skip, Step, TimeUp, refuse
from wordline.games.quiz import drawing
from wordline.games.quiz.state import (
    Answer,
    Entry,
    Extended,
    Marked,
    More,
    Options,
    Quiz,
    QuizMove,
    Result,
    Sealed,
    TimedOut,
)

Phones = Sequence[Sequence[int]]


def start(phones: Phones, options: Options, seed: int, questions: QuestionSource) -> Quiz:
    scores, pack = (0,) * sum(map(len, phones)), questions.pack_name
    quiz = Quiz(seed, options, scores, pack=pack, met=questions.met, cards=questions.cards)
    return _next(replace(quiz, length=drawing.batch(quiz, phones, questions)), phones, questions)


def step(
    quiz: Quiz, seat: int, move: QuizMove, phones: Phones, questions: QuestionSource
) -> Step[Quiz] | Refusal:
    if isinstance(move, More):
        return _more(quiz, phones, questions)
    if (question := quiz.question) is None:
        return refuse("game_over")
    if isinstance(move, Leave):
        answering = tuple(each for each in quiz.answering if each != seat)
        quiz = replace(quiz, gone=(*quiz.gone, seat), answering=answering)
        return _marked_if_complete(quiz, phones, questions)
    if seat not in quiz.answering:
        mates = next(seats for seats in phones if seat in seats)
        asked = next((each for each in mates if each in quiz.answering), None)
        return refuse("sitting_out") if asked is None else refuse("not_your_question", seat=asked)
    entry, earlier = _entry(question, move), quiz.entries.get(seat, Entry())
    if isinstance(entry, Refusal):
        return entry
    if earlier.answer and not entry.answer:
        return refuse("entry_stands", answer=earlier.answer)
    told = (
        TimedOut(seat) if isinstance(move, TimeUp) else Sealed(seat, entry.answer, earlier.answer)
    )
    quiz = replace(quiz, entries={**quiz.entries, seat: entry})
    return _marked_if_complete(quiz, phones, questions, *([] if entry.skipped else [told]))


def _entry(question: Question, move: QuizMove) -> Entry | Refusal:
    if not isinstance(move, Answer):
        return Entry(skipped=isinstance(move, Skip))
    if not looks_like_answer(question, move.answer):
        return refuse("not_an_answer", form=question.form)
    return Entry(handed_in(question, move.answer, spoken=move.spoken), move.spoken)


def _more(quiz: Quiz, phones: Phones, questions: QuestionSource) -> Step[Quiz] | Refusal:
    if not quiz.over:
        return refuse("under_way")
    if not (added := drawing.batch(quiz, phones, questions)):
        return refuse("pack_used_up")
    # Seats can be given up after the end, when the rules aren't told.
    gone = tuple(seat for seat in range(len(quiz.scores)) if all(seat not in on for on in phones))
    quiz = replace(quiz, length=quiz.length + added, gone=gone)
    return Step(_next(quiz, phones, questions), (Extended(added),))


def _marked_if_complete(
    quiz: Quiz, phones: Phones, questions: QuestionSource, *news: Event
) -> Step[Quiz]:
    if quiz.awaited:
        return Step(quiz, news)
    question = quiz.question
    assert question
    entries = {seat: quiz.entries[seat] for seat in quiz.answering}
    verdicts = {
        seat: judge(question, entry.answer, spoken=entry.spoken)
        for seat, entry in entries.items()
        if entry.answer
    }
    right = {seat for seat, verdict in verdicts.items() if verdict.right}
    scores = tuple(score + (seat in right) for seat, score in enumerate(quiz.scores))
    marked = Marked(question, verdicts, sum(not entry.skipped for entry in entries.values()))
    quiz = _next(replace(quiz, scores=scores, last=question), phones, questions)
    return Step(quiz, (*news, marked))


def _next(quiz: Quiz, phones: Phones, questions: QuestionSource) -> Quiz:
    """Open the next question, or end the quiz."""
    quiz = replace(quiz, asked=quiz.asked + 1, question=None, answering=(), entries={})
    present = ([seat for seat in seats if seat not in quiz.gone] for seats in phones)
    answering = tuple(seats[quiz.number % len(seats)] for seats in present if seats)
    goes_on = answering and quiz.number < quiz.length
    if goes_on and (opened := drawing.with_next_question(quiz, questions)):
        return replace(opened, number=quiz.number + 1, answering=answering)
    result = (Result(quiz.pack, quiz.number, quiz.scores[0]),) if quiz.solo else ()
    return replace(quiz, length=quiz.number, results=quiz.results + result)
