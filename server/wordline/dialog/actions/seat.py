"""Commands about the phone's own seat and settings."""

from itertools import chain

from msgspec.structs import replace

from wordline.dialog import people, switching, table_news
from wordline.dialog.actions import ring_me, tables
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import DONE, Outcome, reply
from wordline.dialog.prompts import Say
from wordline.engine import clock, events, names, places, seating
from wordline.engine.game import Refusal, Step, refuse
from wordline.engine.table import Line

_PACES = range(-3, 4)
_WAIT_TURNS = 2  # Of the sand timer.


def name(context: InputContext, command: Command) -> Outcome | Refusal:
    if not command.rest:
        return reply("general.ask_name")
    chosen = names.tidy(people.without_an_aside(command.rest))
    if isinstance(chosen, Refusal):
        return chosen
    table = context.table
    if table is None:
        context.update_phone(name=chosen)
        return reply("general.named", name=chosen) + reply("general.menu")
    named = table.seat_named(command.who) if command.who else None
    seat = _seat_to_name(context) if named is None else named
    renamed = context.apply(seating.rename(table, seat, chosen))
    if seat == context.seats[0] and not isinstance(renamed, Refusal):
        context.update_phone(name=chosen)
    return renamed


def _seat_to_name(context: InputContext) -> int:
    """On a shared phone, the player who is being asked if they have only a number so far."""
    turn = context.turn
    return (
        turn.seat
        if turn and names.is_numbered(context.seated.table.seats[turn.seat].name)
        else context.seats[0]
    )


def pause(context: InputContext, command: Command) -> Outcome | Refusal:
    return context.apply(seating.go_away(context.seated.table, context.line))


def leave(context: InputContext, command: Command) -> Outcome | Refusal:
    session = context.seated
    seat = session.table.seat_named(command.who) if command.who and context.seats[1:] else None
    if seat is not None:
        return context.apply(seating.vacate(session.table, seat, session.questions))
    table = session.table
    scores = _parting_score(context) if table.phase == "playing" and table.revision else []
    context.leave()
    if switching.all_places(context) and (place := places.next_up(context.phone)):
        return reply("games.left_for_this") + tables.resume(context, place.table)
    return Outcome(tuple(scores)) + reply("table.you_left")


def _parting_score(context: InputContext) -> list[Say]:
    view = context.view
    if view.shared and not view.table.lines[1:]:  # Everybody is leaving.
        return table_news.last_standing(view)
    return view.game.parting_score(view.table.state, view)


def nudge(context: InputContext, command: Command) -> Outcome | Refusal:
    table = context.seated.table
    ask = table.ask
    idle = [
        line
        for line in table.lines
        if line.id != context.id and (clock.turn_of(table, line) if ask else line == table.host)
    ]
    if not idle or table.phase == "over":
        return refuse("nobody_to_nudge")
    if ask and table.timed:
        return _leave_it_to_the_clock(context, idle)
    if table.nudged == table.ask_id:
        return refuse("nudged_already")
    reachable = [line for line in idle if not line.dropped]
    rung = tuple(filter(None, (ring_me.nudge(context, line) for line in idle if line.dropped)))
    if not (reachable or rung):
        return refuse("unreachable", name=table.name_of(idle[0].id))
    nudges = tuple(events.Nudged(line.id, table.name_of(context.id)) for line in reachable)
    context.apply(Step(replace(table, nudged=table.ask_id), nudges))
    nudged = [table.name_of(line.id) for line in reachable]
    return (reply("table.nudge_sent", names=nudged) if nudged else DONE) + Outcome(rung)


def _leave_it_to_the_clock(context: InputContext, idle: list[Line]) -> Refusal:
    """How long the wait can last, and for the host, how to end it now."""
    view, table = context.view, context.seated.table
    views = (view._replace(line=line, turn=clock.turn_of(table, line)) for line in idle)
    return refuse(
        "clock_is_running",
        seconds=max(each.seconds or 0 for each in views),
        names=[table.name_of(line.id) for line in idle],
        may_remove=table.host.id == context.id and not idle[1:],
    )


def pace(context: InputContext, command: Command) -> Outcome:
    faster = command.verb == Verb.FASTER
    wanted = context.phone.pace + (1 if faster else -1)
    if wanted in _PACES:
        context.update_phone(pace=wanted)
    told = reply("general.pace", faster=faster, limit=wanted not in _PACES)
    if faster:
        return told
    # Whoever asks for slower has missed something.
    return told + (Outcome(reprompt=True) if context.table else reply("general.menu"))


def wait(context: InputContext, command: Command) -> Outcome:
    """Hold the clock: as often as is asked alone, and once a turn where others are waiting."""
    table, turn = context.table, context.turn
    if not (table and turn and table.timed):
        return reply("general.waiting", seconds=None)
    if len(table.lines) > 1 and context.line.waited_for == table.ask_id:
        return reply("refused.waited_already")
    seconds = context.env.turn_seconds * _WAIT_TURNS
    context.apply(Step(clock.extend(table, context.line, turn, seconds)))
    context.update_line(waited_for=table.ask_id)
    return reply("general.waiting", seconds=seconds)


def goodbye(context: InputContext, command: Command) -> Outcome:
    """By call this is a dropped call that was announced, so the turn and its clock are held."""
    if holds_others_up(context):
        context.apply(seating.go_away(context.seated.table, context.line))
        return reply("general.goodbye", saved=False)
    saved = context.table is not None and context.table.phase != "over"
    told = reply("general.goodbye", saved=saved) + Outcome(hang_up=True, promptless=True)
    if saved and context.view.shared and context.seated.table.revision:  # They will want to know.
        view = context.view
        return Outcome(tuple(view.game.parting_score(view.table.state, view))) + told
    return told


def holds_others_up(context: InputContext) -> bool:
    """Whether a texter who went quiet would keep others waiting for a clock to run out."""
    table = context.table
    return bool(table and table.phase == "playing" and table.shares_a_clock and not context.call)


def step_away(context: InputContext) -> None:
    """From every table, by either channel."""
    for each in chain([context], switching.elsewhere(context)):
        if each.table and not each.line.away:
            each.apply(seating.go_away(each.table, each.line))
