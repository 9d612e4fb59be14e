"""Playing a game at a table: starting it, moving in it, and running it until a person is needed."""

from msgspec.structs import replace

from wordline.decks.source import QuestionSource
from wordline.engine import events, names
from wordline.engine.game import Event, Refusal, Skip, Step, chance
from wordline.engine.table import Line, Seat, Table


def start(table: Table, questions: QuestionSource) -> Step[Table]:
    """Start the first game, which the host opens, or a rematch, which the next seat does."""
    if table.state is not None:
        table = _cleared(table)
    while len(table.seats) < table.game.seats.start:
        table = replace(table, seats=(*table.seats, spare_bot(table)))
    dice = chance(table.seed, table.round)
    started = table.game.start(table.seating, table.setup.options, dice, questions)
    return Step(replace(table, state=started.state), (events.Started(), *started.events))


def end(table: Table, line: Line) -> Step[Table]:
    """Stop the game where it stands. Nobody wins, or whoever was ahead could end it to do so."""
    ended = replace(table, ended=True, revision=table.revision + 1)
    return Step(ended, (events.Ended(line.id, table.name_of(line.id)),))


def spare_bot(table: Table) -> Seat:
    """A bot for a seat that the game can't do without."""
    name = names.for_bot([seat.name for seat in table.seats])
    return Seat(name, bot=table.game.bot_strength(table.setup.options))


def move(table: Table, seat: int, move: object, questions: QuestionSource) -> Step[Table] | Refusal:
    stepped = table.game.step(table.state, seat, move, table.seating, questions)
    if isinstance(stepped, Refusal):
        return stepped
    return Step(replace(table, state=stepped.state, revision=table.revision + 1), stepped.events)


def run(table: Table, questions: QuestionSource) -> Step[Table]:
    """Let bots move and skip those who are away, until the game needs somebody who is there."""
    news: list[Event] = []
    while not table.paused and (automatic := _automatic_move(table)):
        stepped = move(table, *automatic, questions)
        assert isinstance(stepped, Step), stepped
        table = stepped.state
        news += stepped.events
    return Step(table, tuple(news))


def _automatic_move(table: Table) -> tuple[int, object] | None:
    ask = table.ask
    if ask is None:
        return None
    for seat in table.away_seats:
        if seat in ask.seats:
            return seat, Skip()
    if not table.bots:
        return None
    dice = chance(table.seed, table.round, ask.id)
    return table.game.bot_move(table.state, ask, table.seating, dice)


def _cleared(table: Table) -> Table:
    """The table between two games of a series."""
    seats = (replace(table.seats[seat], wins=wins) for seat, wins in table.series.items())
    return replace(
        table,
        setup=replace(table.setup, options=table.game.rematch(table.setup.options)),
        seats=tuple(seat for seat in seats if seat.taken),
        lines=tuple(
            replace(line, record_before=None, left_unanswered=False) for line in table.lines
        ),
        round=table.round + 1,
        state=None,
        ended=False,
    )
