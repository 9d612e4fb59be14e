"""Commands about the phone's own seat and settings."""

from msgspec.structs import replace

from wordline.dialog.commands import Command, Verb
from wordline.dialog.scene import Scene
from wordline.games.core import Refusal, Step
from wordline.table import clock, events, names, seating
from wordline.table.phone import Code

_PACES = range(-3, 4)


def name(scene: Scene, command: Command) -> None:
    chosen = names.tidy(command.rest)
    if isinstance(chosen, Refusal):
        return scene.refuse(chosen)
    table = scene.table
    if table is None:
        scene.reply("general.named", name=chosen)
    else:
        named = table.seat_named(command.who) if command.who else None
        seat = _seat_to_name(scene) if named is None else named
        if not scene.apply(seating.rename(table, seat, chosen)) or seat != scene.seats[0]:
            return None
    return scene.update_phone(name=chosen)


def _seat_to_name(scene: Scene) -> int:
    """On a shared phone, the player who is being asked if they have only a number so far."""
    turn = scene.turn
    return turn.seat if turn and scene.listener.name(turn.seat)[-1].isdigit() else scene.seats[0]


def pause(scene: Scene, command: Command) -> None:
    assert scene.table
    scene.apply(seating.go_away(scene.table, scene.line))


def leave(scene: Scene, command: Command) -> None:
    assert scene.stage
    table = scene.stage.table
    seat = table.seat_named(command.who) if command.who and len(scene.seats) > 1 else None
    if seat is not None:
        scene.apply(seating.vacate(table, seat, scene.stage.box))
    else:
        scene.leave()
        scene.reply("table.you_left")


def nudge(scene: Scene, command: Command) -> None:
    table = scene.table
    assert table
    ask = table.ask
    idle = [
        line
        for line in table.lines
        if line.id != scene.id and (clock.turn_of(table, line) if ask else line == table.host)
    ]
    if ask and table.setup.timed:
        scene.reply("refused.clock_is_running")
    elif not idle or table.phase == "over":
        scene.reply("refused.nobody_to_nudge")
    elif table.nudged == table.ask_key:
        scene.reply("refused.nudged_already")
    elif reachable := [line for line in idle if not line.dropped]:
        nudges = tuple(events.Nudged(line.id, table.name_of(scene.id)) for line in reachable)
        scene.apply(Step(replace(table, nudged=table.ask_key), nudges))
        scene.reply("table.nudge_sent", names=[table.name_of(line.id) for line in reachable])
    else:
        scene.reply("refused.unreachable", name=table.name_of(idle[0].id))


def forget(scene: Scene, command: Command) -> None:
    scene.leave(nameless=True)
    if code := scene.phone.resume_code:
        scene.records.drop(Code(code))
    scene.records.drop(scene.phone)
    scene.forgotten = scene.hanging_up = True
    scene.unreadable = False
    scene.reply("general.forgotten")


def pace(scene: Scene, command: Command) -> None:
    wanted = scene.phone.pace + (1 if command.verb is Verb.FASTER else -1)
    if wanted in _PACES:
        scene.update_phone(pace=wanted)
    scene.reply("general.pace", faster=command.verb is Verb.FASTER, limit=wanted not in _PACES)


def goodbye(scene: Scene, command: Command) -> None:
    table = scene.table
    scene.hanging_up = True
    scene.reply("general.goodbye", saved=table is not None and table.phase != "over")
    # Where a clock runs, an empty seat would only lose turns and keep others waiting.
    if scene.call and table and table.phase == "playing" and table.setup.timed:
        scene.apply(seating.go_away(table, scene.line))
