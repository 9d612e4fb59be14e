"""Stopping a game for everybody in it, for good or for now, or playing on without somebody."""

from wordline.dialog.actions import seat
from wordline.dialog.commands import Command
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import Outcome, reply
from wordline.engine import play, seating
from wordline.engine.game import Refusal, refuse
from wordline.engine.table import Table


def may_end(context: InputContext) -> bool:
    """The host may, and so may either of two people, since the other couldn't play on."""
    table = context.table
    if table is None or table.phase != "playing":
        return False
    return table.host.id == context.id or table.is_a_pair


def end(context: InputContext, command: Command) -> Outcome | Refusal:
    table = context.seated.table
    if not table.in_company:
        return seat.leave(context, command)
    if not may_end(context):
        return refuse("only_the_host_ends", name=context.view.host)
    return context.apply(play.end(table, context.line))


def hold(context: InputContext, command: Command) -> Outcome | Refusal:
    """With no clock a turn waits a day or more, so it is enough to put the clock away."""
    table = context.seated.table
    if not may_end(context):
        return refuse("only_the_host_holds", name=context.view.host)
    context.apply(seating.hold(table, context.line))
    return reply("table.you_held", pair=table.is_a_pair) + Outcome(hang_up=True, promptless=True)


def can_spare_one(table: Table) -> bool:
    """Whether a phone could be skipped, and still leave two to play."""
    return table.phase == "playing" and sum(not line.away for line in table.lines) > 2


def skip(context: InputContext, command: Command) -> Outcome | Refusal:
    table = context.seated.table
    number = table.seat_named(command.rest)
    line = None if number is None else table.find_line(table.seats[number].line)
    if line is None or line.away or not can_spare_one(table):
        return seat.nudge(context, command)  # Things have changed since it was offered.
    if table.host.id != context.id:
        return refuse("only_the_host_skips", name=context.view.host, timed=table.timed)
    return context.apply(seating.skip(table, line))
