"""Opening, joining and starting tables, and what only the host may do."""

from msgspec.structs import replace

from wordline.dialog import commands, new_game
from wordline.dialog.actions import codes, info
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.prompts import say
from wordline.dialog.sms import compose
from wordline.engine import events, names, play, seating
from wordline.engine.game import Refusal, Step, refuse
from wordline.engine.phone import Phone
from wordline.engine.table import Line, Setup, Table
from wordline.games.axe import daily as puzzles
from wordline.games.axe.bots import Strength


def new(context: InputContext, command: Command) -> None:
    if not command.rest:
        return info.menu(context, Command(Verb.NEW))
    order = new_game.read(command.rest, context.env.packs())
    if isinstance(order, Refusal):
        return context.refuse(order)
    _open(context, order.setup, order.players or [context.phone.name], lobby=not order.at_once)
    assert context.session
    if order.bot:
        context.apply(seating.add_bot(context.session.table, order.bot))
    if order.at_once:
        _start(context)
    return None


def daily(context: InputContext, command: Command) -> None:
    if not would_move(context, command):
        return info.recap(context, command)
    context.leave()  # First, since leaving a puzzle records it.
    puzzle, last = todays_puzzle(context), context.phone.record.daily
    setup = Setup("axe", puzzle=puzzle, practice=last is not None and last.day >= puzzle.day)
    _open(context, setup, [context.phone.name], lobby=False)
    return _start(context)


def todays_puzzle(context: InputContext) -> puzzles.Puzzle:
    day = context.env.day(context.now)
    puzzle = context.records.get(puzzles.Puzzle, day.isoformat())
    if puzzle is None:
        context.records.put(puzzle := puzzles.puzzle(day))
    return puzzle


def would_move(context: InputContext, command: Command) -> bool:
    """Whether the command is a well-formed request for another table."""
    table = context.table
    if command.verb is Verb.DAILY:
        puzzle = table.setup.puzzle if table and table.phase == "playing" else None
        return puzzle is None or puzzle.day != context.env.day(context.now)
    if command.verb is Verb.JOIN:
        given = commands.leading_code(command.rest)
        return given is not None and given[0] != (table and table.code)
    if command.verb is Verb.NEW:
        return not isinstance(new_game.read(command.rest, context.env.packs()), Refusal)
    return False


def join(context: InputContext, command: Command) -> None:
    given = commands.leading_code(command.rest)
    if given is None:
        return context.reply("refused.which_code")
    if not would_move(context, command):
        return context.reply("refused.already_seated")
    offered = new_game.name_in(given[1])
    name = names.tidy(offered) if offered else context.phone.name
    if isinstance(name, Refusal):
        context.refuse(name)
        if name.reason != "name_unreadable":
            return context.reply("refused.not_seated")
        name = context.phone.name
    table = codes.table_for(context, given[0])
    if isinstance(table, Refusal):
        return context.refuse(table)
    seated = seating.sit(table, Line(context.id, context.call), name)
    if isinstance(seated, Refusal):
        return context.refuse(seated)
    context.move_to(table)
    context.apply(seated)
    return context.update_phone(name=name)


def go(context: InputContext, command: Command) -> None:
    if _table(context).game:
        context.reply("refused.under_way")
    elif _is_host(context):
        _start(context)


def again(context: InputContext, command: Command) -> None:
    phase, puzzle = _table(context).phase, _table(context).setup.puzzle
    if phase == "over" and puzzle and puzzle.day != context.env.day(context.now):
        daily(context, Command(Verb.DAILY))
    elif phase == "over":
        _start(context)
    else:
        context.reply("refused.under_way" if phase == "playing" else "refused.not_started")


def add(context: InputContext, command: Command) -> None:
    if not _is_host(context):
        return
    wanted = new_game.names_in(command.rest)
    if not wanted:
        context.reply("refused.add_whom")
    for who in wanted:
        said = commands.tokens(who)
        strength = new_game.strength_in(said)
        for _ in range(new_game.bots_in(said) if strength else 1):
            if not context.apply(_with_seat(context, who, strength)):
                return


def _with_seat(context: InputContext, who: str, bot: Strength | None) -> Step[Table] | Refusal:
    if bot:
        return seating.add_bot(_table(context), bot)
    name = names.tidy(who)
    return name if isinstance(name, Refusal) else seating.sit(_table(context), context.line, name)


def remove(context: InputContext, command: Command) -> None:
    if not _is_host(context):
        return None
    assert context.session
    table = context.session.table
    number = table.seat_named(command.rest) if command.rest else None
    if number is None and commands.tokens(command.rest) == ["bot"] and table.bots:
        number = table.bots[-1]
    if number is None:
        return context.reply("refused.no_such_seat", names=[s.name for s in table.seats if s.taken])
    if [number] == context.seats:
        return context.reply("refused.remove_self")
    if table.seats[number].bot and table.phase == "playing":
        return context.reply("refused.bot_is_playing")
    context.apply(seating.vacate(table, number, context.session.box))
    line = table.find_line(table.seats[number].line)
    if line and not (line.voice or line.away or context.session.table.find_line(line.id)):
        context.records.send(line.id, compose.compose(context.now, [say("table.removed")]))
    return None


def relax(context: InputContext, command: Command) -> None:
    table = _table(context)
    if not table.setup.timed:
        context.reply("refused.no_clock")
    elif _is_host(context):
        lines = tuple(replace(line, timer=None) for line in table.lines)
        relaxed = replace(table, setup=replace(table.setup, relaxed=True), lines=lines)
        context.apply(Step(relaxed, (events.Relaxed(),)))


def _table(context: InputContext) -> Table:
    assert context.table
    return context.table


def _is_host(context: InputContext) -> bool:
    """Whether this phone is the host's. If not, it is told who is."""
    table = _table(context)
    if table.host.id != context.id:
        context.refuse(refuse("not_host", name=table.name_of(table.host.id)))
    return table.host.id == context.id


def _open(context: InputContext, setup: Setup, players: list[str], *, lobby: bool) -> None:
    dice, line = context.env.dice, Line(context.id, context.call)
    code = codes.fresh(context, codes.JOIN_DIGITS) if lobby else None
    context.move_to(
        Table(f"{dice.getrandbits(64):016x}", setup, dice.getrandbits(48), (), (), code)
    )
    for name in players:
        context.apply(seating.sit(_table(context), line, name))


def _start(context: InputContext) -> None:
    assert context.session
    table, met = context.session.table, set[int]()
    if table.setup.game == "wars":
        for line in table.lines:
            if phone := context.records.get(Phone, line.id):
                met.update(phone.record.cards_met)
    context.apply(play.start(table, context.session.box, met))
