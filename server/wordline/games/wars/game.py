"""Wordie Wars as the engine sees it."""

from collections.abc import Sequence
from random import Random
from types import MappingProxyType

from msgspec.structs import replace

from wordline.decks.met import Met, merged
from wordline.decks.source import QuestionSource, describe
from wordline.engine.game import Ask, Game, Refusal, Seating, Step, Strength, View
from wordline.games.wars import bots, rules
from wordline.games.wars.state import MAX_SEATS, MIN_SEATS, Options, Over, Record, Wars, WarsMove


class WarsGame(Game[Wars, Options, Record]):
    id = "wars"
    seats = range(MIN_SEATS, MAX_SEATS + 1)
    state_type, options_type, record_type = Wars, Options, Record
    timed_from = 1
    asks_questions = True
    blank_seat = MappingProxyType({"cards": ""})

    def start(
        self, seating: Seating, options: Options, dice: Random, questions: QuestionSource
    ) -> Step[Wars]:
        return rules.start(
            seating.size,
            dice.getrandbits(48),
            questions,
            bots=tuple(seating.bots),
            away=seating.away,
            first=seating.first,
            level=options.level,
        )

    def ask(self, state: Wars) -> Ask | None:
        return rules.ask(state)

    def step(
        self, state: Wars, seat: int, move: WarsMove, seating: Seating, questions: QuestionSource
    ) -> Step[Wars] | Refusal:
        earshot = next((seats for seats in seating.phones if seat in seats), ())
        return rules.step(replace(state, away=seating.away), seat, move, questions, earshot)

    def bot_move(
        self, state: Wars, ask: Ask, seating: Seating, dice: Random
    ) -> tuple[int, WarsMove] | None:
        return bots.next_move(state, ask, seating.bots)

    def record_after(
        self, record: Record, state: Wars, options: Options, seats: Sequence[int]
    ) -> Record:
        won = any(seat in state.winners for seat in seats)
        return Record(record.played + state.over, record.won + won)

    def view(self, state: Wars | None, names: Sequence[str], *, with_answer: bool) -> View:
        if state is None:
            return View({"roller": None, "partner": None, "question": None})
        question, scoop = state.question, state.scoop
        table = {
            "roller": names[state.roller],
            "partner": None if state.partner is None else names[state.partner],
            "question": question and describe(question, with_answer=with_answer),
            "category_die": state.category_die.value if state.category_die else "You Choose",
            "partner_die": state.partner_die,
            "out": scoop and {"name": names[scoop.seat], "word": scoop.word},
            "winning_word": state.stage.word if isinstance(state.stage, Over) else None,
        }
        hands = enumerate(state.hands)
        return View(table, {seat: {"cards": "".join(sorted(hand))} for seat, hand in hands})

    def bot_strength(self, options: Options) -> Strength:
        return Strength(options.level or Strength.MEDIUM)

    def questions_met(self, met: Met, state: Wars) -> Met:
        return merged(met, state.heard, len(state.cards))


WARS = WarsGame()
