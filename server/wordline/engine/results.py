"""What a game adds to a phone's record."""

from datetime import timedelta

from msgspec.structs import replace

from wordline.engine.phone import DailyResult, Record
from wordline.engine.table import Table
from wordline.games.axe.daily import Puzzle
from wordline.games.axe.state import Axe
from wordline.games.wars.state import Wars


def after(record: Record, table: Table, line: str) -> Record:
    """The record once this game is over, or has been left unfinished."""
    game, setup = table.game, table.setup
    if game is None:
        return record
    won = any(seat in game.winners for seat in table.seats_on(line))
    if isinstance(game, Wars):
        return replace(
            record,
            wars_played=record.wars_played + game.over,
            wars_won=record.wars_won + won,
            cards_met=_cards_met(record, game),
        )
    if setup.puzzle:
        return (
            record if setup.practice else replace(record, daily=_daily(record, setup.puzzle, game))
        )
    if game.seats > 1:
        return replace(
            record, axe_played=record.axe_played + game.over, axe_won=record.axe_won + won
        )
    if game.over and counts_for_best(table):
        return replace(record, best_solitaire=max(record.best_solitaire, game.scores[0]))
    return record


def counts_for_best(table: Table) -> bool:
    """Every option makes a solitaire harder, never easier, so any full list counts."""
    return len(table.seats) == 1 and table.setup.puzzle is None


def _daily(record: Record, puzzle: Puzzle, game: Axe) -> DailyResult:
    last = record.daily
    streak = last.streak + 1 if last and last.day + timedelta(days=1) == puzzle.day else 1
    return DailyResult(puzzle.day, game.scores[0], puzzle.par, streak)


def _cards_met(record: Record, game: Wars) -> tuple[int, ...]:
    read = set(game.cards[: game.cards_read])
    met = read.union(record.cards_met)
    return tuple(sorted(read if len(met) >= len(game.cards) else met))  # All met: start over.
