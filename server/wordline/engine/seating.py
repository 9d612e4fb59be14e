"""Sitting down, getting up, and stepping away."""

from msgspec.structs import replace

from wordline.decks.source import QuestionSource
from wordline.engine import events, names, play
from wordline.engine.game import Leave, Refusal, Step, Strength, refuse
from wordline.engine.table import Line, Seat, Setup, Table


def sit(table: Table, line: Line, name: str) -> Step[Table] | Refusal:
    """Seat a person, on a line that is new to the table or already at it."""
    if refusal := _no_room(table):
        return refusal
    seat = Seat(names.distinct(name, _names(table)), line.id)
    lines = table.lines if table.find_line(line.id) else (*table.lines, line)
    table = replace(table, seats=(*table.seats, seat), lines=lines)
    return Step(table, (events.Joined(line.id, seat.name),))


def reseat(table: Table, line: Line, players: list[str]) -> Step[Table] | Refusal:
    """Put these people in the place of a line's seats, in a lobby. Empty names are numbered."""
    place = table.seats_on(line.id)[0]
    others = tuple(seat for seat in table.seats if seat.line != line.id)
    table = replace(table, seats=others)
    for name in players:
        seated = sit(table, line, name)
        if isinstance(seated, Refusal):
            return seated
        table = seated.state
    own = table.seats[len(others) :]
    return Step(replace(table, seats=(*others[:place], *own, *others[place:])))


def add_bot(table: Table, strength: Strength) -> Step[Table] | Refusal:
    if refusal := _no_room(table):
        return refusal
    seat = Seat(names.for_bot(_names(table)), bot=strength)
    return Step(replace(table, seats=(*table.seats, seat)), (events.Joined(None, seat.name),))


def rename(table: Table, number: int, name: str) -> Step[Table] | Refusal:
    seat = table.seats[number]
    if table.seat_named(name) not in (None, number):
        return refuse("name_taken", name=name)
    assert seat.line
    for other, leaver in enumerate(table.seats):  # Still on the score sheet, under this name.
        if leaver.name == name and not leaver.taken:
            table = table.with_seat(
                other, replace(leaver, name=names.distinct(name, _names(table)))
            )
    renamed = events.Renamed(seat.line, seat.name, name)
    return Step(table.with_seat(number, replace(seat, name=name)), (renamed,))


def vacate(table: Table, number: int, questions: QuestionSource) -> Step[Table]:
    """Take a seat from its player. A line goes with its last seat."""
    seat = table.seats[number]
    if table.state is None:
        table = replace(table, seats=table.seats[:number] + table.seats[number + 1 :])
    else:
        table = table.with_seat(number, Seat(seat.name))
    table = replace(table, lines=tuple(line for line in table.lines if table.seats_on(line.id)))
    left = events.Left(seat.line, seat.name)
    if table.phase != "playing" or not table.lines:
        return Step(table, (left,))
    stepped = play.move(table, number, Leave(), questions)
    assert isinstance(stepped, Step)
    table = stepped.state
    if number not in table.state.gone:
        bot = play.spare_bot(table)
        table, left = table.with_seat(number, bot), replace(left, bot=bot.name)
    return Step(table, (left, *stepped.events))


def go_away(table: Table, line: Line, *, missed: bool = False) -> Step[Table]:
    if line.away:
        return Step(table)
    went = events.WentAway(line.id, table.name_of(line.id), missed)
    table = table if missed else _after_absence(table)
    return Step(table.with_line(replace(line, away=True, timer=None, prompted="")), (went,))


def skip(table: Table, line: Line) -> Step[Table]:
    """Mark somebody else away."""
    skipped = events.WentAway(line.id, table.name_of(line.id), skipped=True)
    return Step(go_away(table, line).state, (skipped,))


def come_back(table: Table, line: Line) -> Step[Table]:
    if not (line.away or line.missed):
        return Step(table)
    came = (events.CameBack(line.id, table.name_of(line.id)),) if line.away else ()
    table = _after_absence(table) if line.away else table
    return Step(table.with_line(replace(line, away=False, stopped=False, missed=0)), came)


def relax(table: Table, busy: str = "") -> Step[Table]:
    lines = tuple(replace(line, timer=None) for line in table.lines)
    relaxed = replace(table, setup=replace(table.setup, relaxed=True), lines=lines)
    return Step(relaxed, (events.Relaxed(busy),))


def hold(table: Table, line: Line) -> Step[Table]:
    held = relax(table).state if table.timed else table
    return Step(held, (events.Held(line.id, table.name_of(line.id)),))


def cannot_start(setup: Setup, players: int) -> Refusal | None:
    """Why so many players, with any bots that would fill the table, can't start this game."""
    size = max(players, setup.game.seats.start)
    return setup.game.refuse_seats(setup.options, size, starting=True)


def _after_absence(table: Table) -> Table:
    return replace(table, state=table.game.after_absence(table.state)) if table.state else table


def _no_room(table: Table) -> Refusal | None:
    if table.state is not None:
        return refuse("already_started")
    if len(table.seats) >= table.game.seats[-1]:
        return refuse("table_full", seats=table.game.seats[-1])
    return table.game.refuse_seats(table.setup.options, len(table.seats) + 1, starting=False)


def _names(table: Table) -> list[str]:
    return [seat.name for seat in table.seats]
