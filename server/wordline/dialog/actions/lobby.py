"""Opening, joining and starting tables, and what only the host may do."""

from msgspec.structs import replace

from wordline.dialog import commands, orders, texts
from wordline.dialog.actions import codes, looking
from wordline.dialog.commands import Command, Verb
from wordline.dialog.prompts import say
from wordline.dialog.scene import Scene
from wordline.games.axe import daily as puzzles
from wordline.games.axe.bots import Strength
from wordline.games.core import Refusal, Step, refuse
from wordline.table import events, names, play, seating
from wordline.table.model import Line, Setup, Table
from wordline.table.phone import Phone


def new(scene: Scene, command: Command) -> None:
    if not command.rest:
        return looking.menu(scene, Command(Verb.NEW))
    order = orders.read(command.rest, scene.house.packs())
    if isinstance(order, Refusal):
        return scene.refuse(order)
    _open(scene, order.setup, order.players or [scene.phone.name], lobby=not order.at_once)
    assert scene.stage
    if order.bot:
        scene.apply(seating.add_bot(scene.stage.table, order.bot))
    if order.at_once:
        _start(scene)
    return None


def daily(scene: Scene, command: Command) -> None:
    if not would_move(scene, command):
        return looking.recap(scene, command)
    scene.leave()  # First, since leaving a puzzle records it.
    puzzle, last = todays_puzzle(scene), scene.phone.record.daily
    setup = Setup("axe", puzzle=puzzle, practice=last is not None and last.day >= puzzle.day)
    _open(scene, setup, [scene.phone.name], lobby=False)
    return _start(scene)


def todays_puzzle(scene: Scene) -> puzzles.Puzzle:
    day = scene.house.day(scene.now)
    puzzle = scene.records.get(puzzles.Puzzle, day.isoformat())
    if puzzle is None:
        scene.records.put(puzzle := puzzles.puzzle(day))
    return puzzle


def would_move(scene: Scene, command: Command) -> bool:
    """Whether the command is a well-formed request for another table."""
    table = scene.table
    if command.verb is Verb.DAILY:
        puzzle = table.setup.puzzle if table and table.phase == "playing" else None
        return puzzle is None or puzzle.day != scene.house.day(scene.now)
    if command.verb is Verb.JOIN:
        given = commands.leading_code(command.rest)
        return given is not None and given[0] != (table and table.code)
    if command.verb is Verb.NEW:
        return not isinstance(orders.read(command.rest, scene.house.packs()), Refusal)
    return False


def join(scene: Scene, command: Command) -> None:
    given = commands.leading_code(command.rest)
    if given is None:
        return scene.reply("refused.which_code")
    if not would_move(scene, command):
        return scene.reply("refused.already_seated")
    offered = orders.name_in(given[1])
    name = names.tidy(offered) if offered else scene.phone.name
    if isinstance(name, Refusal):
        scene.refuse(name)
        if name.reason != "name_unreadable":
            return scene.reply("refused.not_seated")
        name = scene.phone.name
    table = codes.table_for(scene, given[0])
    if isinstance(table, Refusal):
        return scene.refuse(table)
    seated = seating.sit(table, Line(scene.id, scene.call), name)
    if isinstance(seated, Refusal):
        return scene.refuse(seated)
    scene.move_to(table)
    scene.apply(seated)
    return scene.update_phone(name=name)


def go(scene: Scene, command: Command) -> None:
    if _table(scene).game:
        scene.reply("refused.under_way")
    elif _is_host(scene):
        _start(scene)


def again(scene: Scene, command: Command) -> None:
    phase, puzzle = _table(scene).phase, _table(scene).setup.puzzle
    if phase == "over" and puzzle and puzzle.day != scene.house.day(scene.now):
        daily(scene, Command(Verb.DAILY))
    elif phase == "over":
        _start(scene)
    else:
        scene.reply("refused.under_way" if phase == "playing" else "refused.not_started")


def add(scene: Scene, command: Command) -> None:
    if not _is_host(scene):
        return
    wanted = orders.names_in(command.rest)
    if not wanted:
        scene.reply("refused.add_whom")
    for who in wanted:
        said = commands.tokens(who)
        strength = orders.strength_in(said)
        for _ in range(orders.bots_in(said) if strength else 1):
            if not scene.apply(_with_seat(scene, who, strength)):
                return


def _with_seat(scene: Scene, who: str, bot: Strength | None) -> Step[Table] | Refusal:
    if bot:
        return seating.add_bot(_table(scene), bot)
    name = names.tidy(who)
    return name if isinstance(name, Refusal) else seating.sit(_table(scene), scene.line, name)


def remove(scene: Scene, command: Command) -> None:
    if not _is_host(scene):
        return None
    assert scene.stage
    table = scene.stage.table
    number = table.seat_named(command.rest) if command.rest else None
    if number is None and commands.tokens(command.rest) == ["bot"] and table.bots:
        number = table.bots[-1]
    if number is None:
        return scene.reply("refused.no_such_seat", names=[s.name for s in table.seats if s.taken])
    if [number] == scene.seats:
        return scene.reply("refused.remove_self")
    if table.seats[number].bot and table.phase == "playing":
        return scene.reply("refused.bot_is_playing")
    scene.apply(seating.vacate(table, number, scene.stage.box))
    line = table.find_line(table.seats[number].line)
    if line and not (line.voice or line.away or scene.stage.table.find_line(line.id)):
        scene.records.send(line.id, texts.compose(scene.now, [say("table.removed")]))
    return None


def relax(scene: Scene, command: Command) -> None:
    table = _table(scene)
    if not table.setup.timed:
        scene.reply("refused.no_clock")
    elif _is_host(scene):
        lines = tuple(replace(line, timer=None) for line in table.lines)
        relaxed = replace(table, setup=replace(table.setup, relaxed=True), lines=lines)
        scene.apply(Step(relaxed, (events.Relaxed(),)))


def _table(scene: Scene) -> Table:
    assert scene.table
    return scene.table


def _is_host(scene: Scene) -> bool:
    """Whether this phone is the host's. If not, it is told who is."""
    table = _table(scene)
    if table.host.id != scene.id:
        scene.refuse(refuse("not_host", name=table.name_of(table.host.id)))
    return table.host.id == scene.id


def _open(scene: Scene, setup: Setup, players: list[str], *, lobby: bool) -> None:
    dice, line = scene.house.dice, Line(scene.id, scene.call)
    code = codes.fresh(scene, codes.JOIN_DIGITS) if lobby else None
    scene.move_to(Table(f"{dice.getrandbits(64):016x}", setup, dice.getrandbits(48), (), (), code))
    for name in players:
        scene.apply(seating.sit(_table(scene), line, name))


def _start(scene: Scene) -> None:
    assert scene.stage
    table, met = scene.stage.table, set[int]()
    if table.setup.game == "wars":
        for line in table.lines:
            if phone := scene.records.get(Phone, line.id):
                met.update(phone.record.cards_met)
    scene.apply(play.start(table, scene.stage.box, met))
