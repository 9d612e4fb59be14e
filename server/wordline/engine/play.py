"""Playing a game at a table: starting it, moving in it, and running it until a person is needed."""

from collections.abc import Container
from typing import cast

from msgspec.structs import replace

from wordline.engine import events, names
from wordline.engine.game import Event, Refusal, Skip, Step, chance
from wordline.engine.table import Seat, Table
from wordline.games.axe import bots as axe_bots
from wordline.games.axe import lexicon
from wordline.games.axe import rules as axe_rules
from wordline.games.axe.state import Axe, AxeMove
from wordline.games.wars import bots as wars_bots
from wordline.games.wars import rules as wars_rules
from wordline.games.wars.state import MIN_SEATS, QuestionSource, Wars, WarsMove

Move = AxeMove | WarsMove


def start(table: Table, questions: QuestionSource, met: Container[int] = ()) -> Step[Table]:
    """Start the first game, which the host opens, or a rematch, which the next seat does."""
    if table.game is not None:
        table = _cleared(table)
    while table.setup.game == "wars" and len(table.seats) < MIN_SEATS:
        bot = Seat(names.for_bot([seat.name for seat in table.seats]), bot=axe_bots.Strength.MEDIUM)
        table = replace(table, seats=(*table.seats, bot))
    count, setup = len(table.seats), table.setup
    first = (table.seats_on(table.host.id)[0] + table.round) % count
    dice = chance(table.seed, table.round)
    started: Step[Axe] | Step[Wars]
    if setup.game == "axe":
        left = lexicon.mask(setup.puzzle.consonants) if setup.puzzle else lexicon.ALL
        started = axe_rules.start(count, setup.options, dice, first=first, left=left)
    else:
        seed, bots, away = dice.getrandbits(48), table.bots, table.away_seats
        started = wars_rules.start(
            count, seed, questions, bots=bots, away=away, first=first, met=met
        )
    return Step(replace(table, game=started.game), (events.Started(), *started.events))


def step_game(
    table: Table, seat: int, move: Move, questions: QuestionSource
) -> Step[Table] | Refusal:
    stepped: Step[Axe] | Step[Wars] | Refusal
    if isinstance(table.game, Axe):
        stepped = axe_rules.step(table.game, seat, cast(AxeMove, move))
    else:
        assert table.game
        game = replace(table.game, away=table.away_seats)
        stepped = wars_rules.step(game, seat, cast(WarsMove, move), questions)
    if isinstance(stepped, Refusal):
        return stepped
    return Step(replace(table, game=stepped.game, revision=table.revision + 1), stepped.events)


def run(table: Table, questions: QuestionSource) -> Step[Table]:
    """Let bots move and skip those who are away, until the game needs somebody who is there."""
    news: list[Event] = []
    while not table.paused and (automatic := _automatic_move(table)):
        stepped = step_game(table, *automatic, questions)
        assert isinstance(stepped, Step), stepped
        table = stepped.game
        news += stepped.events
    return Step(table, tuple(news))


def _automatic_move(table: Table) -> tuple[int, Move] | None:
    ask = table.ask
    if ask is None:
        return None
    for seat in table.away_seats:
        if seat in ask.seats:
            return seat, Skip()
    if isinstance(table.game, Wars):
        return wars_bots.next_move(table.game, ask)
    assert table.game
    if strength := table.seats[ask.seats[0]].bot:
        dice = chance(table.seed, table.round, ask.id)
        return ask.seats[0], axe_bots.move(table.game, strength, dice)
    return None


def _cleared(table: Table) -> Table:
    """The table between two games of a series."""
    series = table.series
    return replace(
        table,
        setup=replace(table.setup, practice=table.setup.puzzle is not None),
        seats=tuple(replace(seat, wins=series[seat.name]) for seat in table.seats if seat.taken),
        lines=tuple(replace(line, record_before=None, owed_until=0) for line in table.lines),
        round=table.round + 1,
        game=None,
    )
