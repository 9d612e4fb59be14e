"""Commands about the phone's own seat and settings."""

from msgspec.structs import replace

from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.engine import clock, events, names, seating
from wordline.engine.game import Refusal, Step
from wordline.engine.phone import Code

_PACES = range(-3, 4)


def name(context: InputContext, command: Command) -> None:
    chosen = names.tidy(command.rest)
    if isinstance(chosen, Refusal):
        return context.refuse(chosen)
    table = context.table
    if table is None:
        context.reply("general.named", name=chosen)
    else:
        named = table.seat_named(command.who) if command.who else None
        seat = _seat_to_name(context) if named is None else named
        if not context.apply(seating.rename(table, seat, chosen)) or seat != context.seats[0]:
            return None
    return context.update_phone(name=chosen)


def _seat_to_name(context: InputContext) -> int:
    """On a shared phone, the player who is being asked if they have only a number so far."""
    turn = context.turn
    return turn.seat if turn and context.view.name(turn.seat)[-1].isdigit() else context.seats[0]


def pause(context: InputContext, command: Command) -> None:
    assert context.table
    context.apply(seating.go_away(context.table, context.line))


def leave(context: InputContext, command: Command) -> None:
    assert context.session
    table = context.session.table
    seat = table.seat_named(command.who) if command.who and len(context.seats) > 1 else None
    if seat is not None:
        context.apply(seating.vacate(table, seat, context.session.box))
    else:
        context.leave()
        context.reply("table.you_left")


def nudge(context: InputContext, command: Command) -> None:
    table = context.table
    assert table
    ask = table.ask
    idle = [
        line
        for line in table.lines
        if line.id != context.id and (clock.turn_of(table, line) if ask else line == table.host)
    ]
    if ask and table.setup.timed:
        context.reply("refused.clock_is_running")
    elif not idle or table.phase == "over":
        context.reply("refused.nobody_to_nudge")
    elif table.nudged == table.ask_key:
        context.reply("refused.nudged_already")
    elif reachable := [line for line in idle if not line.dropped]:
        nudges = tuple(events.Nudged(line.id, table.name_of(context.id)) for line in reachable)
        context.apply(Step(replace(table, nudged=table.ask_key), nudges))
        context.reply("table.nudge_sent", names=[table.name_of(line.id) for line in reachable])
    else:
        context.reply("refused.unreachable", name=table.name_of(idle[0].id))


def forget(context: InputContext, command: Command) -> None:
    context.leave(nameless=True)
    if code := context.phone.resume_code:
        context.records.drop(Code(code))
    context.records.drop(context.phone)
    context.forgotten = context.hanging_up = True
    context.unreadable = False
    context.reply("general.forgotten")


def pace(context: InputContext, command: Command) -> None:
    wanted = context.phone.pace + (1 if command.verb is Verb.FASTER else -1)
    if wanted in _PACES:
        context.update_phone(pace=wanted)
    context.reply("general.pace", faster=command.verb is Verb.FASTER, limit=wanted not in _PACES)


def goodbye(context: InputContext, command: Command) -> None:
    table = context.table
    context.hanging_up = True
    context.reply("general.goodbye", saved=table is not None and table.phase != "over")
    # Where a clock runs, an empty seat would only lose turns and keep others waiting.
    if context.call and table and table.phase == "playing" and table.setup.timed:
        context.apply(seating.go_away(table, context.line))
