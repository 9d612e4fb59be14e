"""Quiz as the engine sees it."""

from collections.abc import Sequence
from random import Random
from types import MappingProxyType

from msgspec.structs import replace

from wordline.decks.met import Met, merged
from wordline.decks.source import QuestionSource, describe
from wordline.engine.game import Ask, ClockPolicy, Game, Refusal, Seating, Step, View
from wordline.games.quiz import rules
from wordline.games.quiz.state import MAX_SEATS, Options, Quiz, QuizMove, Record

_BESTS_KEPT = 20


class QuizGame(Game[Quiz, Options, Record]):
    id = "quiz"
    seats = range(1, MAX_SEATS + 1)
    state_type, options_type, record_type = Quiz, Options, Record
    tallies = ("played", "won")
    timed_from = 2
    asks_questions = True
    blank_seat = MappingProxyType({"score": 0})

    def start(
        self, seating: Seating, options: Options, dice: Random, questions: QuestionSource
    ) -> Step[Quiz]:
        return Step(rules.start(seating.phones, options, dice.getrandbits(48), questions))

    def ask(self, state: Quiz) -> Ask | None:
        if state.over:
            return None
        return Ask(state.asked, "answer", state.awaited, clock=ClockPolicy(late_answers=True))

    def step(
        self, state: Quiz, seat: int, move: QuizMove, seating: Seating, questions: QuestionSource
    ) -> Step[Quiz] | Refusal:
        return rules.step(state, seat, move, seating.phones, questions)

    def bot_move(self, state: Quiz, ask: Ask, seating: Seating, dice: Random) -> None:
        """A quiz has no bots."""

    def record_after(
        self, record: Record, state: Quiz, options: Options, seats: Sequence[int]
    ) -> Record:
        bests = {(best.pack, best.length): best for best in record.bests}
        for result in state.results:
            earlier = bests.pop(kind := (result.pack, result.length), result)
            bests[kind] = max(earlier, result, key=lambda each: each.score)
        won = not state.solo and any(seat in state.winners for seat in seats)
        played = state.over or bool(state.results)
        return Record(record.played + played, record.won + won, (*bests.values(),)[-_BESTS_KEPT:])

    def view(self, state: Quiz | None, names: Sequence[str], *, with_answer: bool) -> View:
        if state is None:
            return View({"question": None, "number": 0, "of": 0})
        question = state.question and describe(state.question, with_answer=with_answer)
        if question and state.question and state.pack:  # The teacher's category, if any.
            question["category"] = state.question.topic or question["category"]
        scores = {seat: {"score": score} for seat, score in enumerate(state.scores)}
        return View({"question": question, "number": state.number, "of": state.length}, scores)

    def after_absence(self, state: Quiz) -> Quiz:
        entries = {seat: entry for seat, entry in state.entries.items() if not entry.skipped}
        return replace(state, entries=entries)

    def questions_met(self, met: Met, state: Quiz) -> Met:
        return merged(met, state.heard, state.cards)


QUIZ = QuizGame()
