"""Axe-a-Word as the engine sees it."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random
from types import MappingProxyType

from msgspec import Struct
from msgspec.structs import replace

from wordline.decks.source import QuestionSource
from wordline.engine.game import Ask, Game, Refusal, Seating, Step, View, refuse
from wordline.games.axe import bots, lexicon, match, rules
from wordline.games.axe.daily import DailyResult, Puzzle
from wordline.games.axe.state import MAX_SEATS, Axe, AxeMove, Options

DAILY = "daily"


class Variant(Struct, frozen=True, omit_defaults=True):
    """Which Axe-a-Word a table plays."""

    rules: Options = Options()
    puzzle: Puzzle | None = None
    practice: bool = False  # Not the day's first try at the puzzle.
    match: bool = False

    @property
    def first_try(self) -> bool:
        """Whether this is the try at a daily puzzle that counts."""
        return self.puzzle is not None and not self.practice


class Record(Struct, frozen=True, omit_defaults=True):
    played: int = 0
    won: int = 0
    best_solitaire: int = 0
    daily: DailyResult | None = None


class AxeGame(Game[Axe, Variant, Record]):
    id = "axe"
    seats = range(1, MAX_SEATS + 1)
    state_type, options_type, record_type = Axe, Variant, Record
    tallies = ("played", "won")
    blank_seat = MappingProxyType({"score": 0, "words": []})

    def start(
        self, seating: Seating, options: Variant, dice: Random, questions: QuestionSource
    ) -> Step[Axe]:
        if options.match:
            return match.start(options.rules, dice, first=seating.first)
        if puzzle := options.puzzle:
            game = rules.start(1, options.rules, dice, left=lexicon.mask(puzzle.consonants)).state
            return Step(replace(game, most_words=puzzle.most_words))
        return rules.start(seating.size, options.rules, dice, first=seating.first)

    def refuse_seats(self, options: Variant, size: int, *, starting: bool) -> Refusal | None:
        fits = size == match.SEATS or (size < match.SEATS and not starting)
        return refuse("match_for_two", size=size) if options.match and not fits else None

    def ask(self, state: Axe) -> Ask | None:
        return rules.ask(state)

    def step(
        self, state: Axe, seat: int, move: AxeMove, seating: Seating, questions: QuestionSource
    ) -> Step[Axe] | Refusal:
        return rules.step(state, seat, move)

    def bot_move(
        self, state: Axe, ask: Ask, seating: Seating, dice: Random
    ) -> tuple[int, AxeMove] | None:
        seat = ask.seats[0]
        return (seat, bots.move(state, seating.bots[seat], dice)) if seat in seating.bots else None

    def record_after(
        self, record: Record, state: Axe, options: Variant, seats: Sequence[int]
    ) -> Record:
        if options.puzzle:
            daily = _daily(record.daily, options.puzzle, state.scores[0])
            return record if options.practice else replace(record, daily=daily)
        if state.seats > 1:
            won = any(seat in state.winners for seat in seats)
            return replace(record, played=record.played + state.over, won=record.won + won)
        # Every option makes a solitaire harder, never easier, so any of them can be a best.
        best = max(record.best_solitaire, state.scores[0] if state.over else 0)
        return replace(record, best_solitaire=best)

    def view(self, state: Axe | None, names: Sequence[str], *, with_answer: bool) -> View:
        if state is None:
            return View()
        table: dict[str, object] = {"initial": state.position.initial or None}
        seats: dict[int, dict[str, object]] = {
            seat: {"score": score, "words": state.words(seat)}
            for seat, score in enumerate(state.scores)
        }
        for seat in seats:
            holder = seats[seat] if state.options.own_lists else table
            holder["left"] = lexicon.consonants(state.position.left(seat))
        if state.match:
            table["leg"] = 1 if state.match.second_from is None else 2
        if state.most_words:
            table["most_words"] = state.most_words
        return View(table, seats)

    def title(self, options: Variant) -> str:
        return DAILY if options.puzzle else self.id

    def has_one_try(self, options: Variant) -> bool:
        return options.first_try

    def rematch(self, options: Variant) -> Variant:
        return replace(options, practice=options.puzzle is not None)

    def after_absence(self, state: Axe) -> Axe:
        return rules.without_passes(state)


AXE = AxeGame()


def _daily(last: DailyResult | None, puzzle: Puzzle, score: int) -> DailyResult:
    if last and last.day >= puzzle.day:
        return last
    streak = last.streak + 1 if last and last.day + timedelta(days=1) == puzzle.day else 1
    return DailyResult(puzzle.day, score, puzzle.par, streak)
