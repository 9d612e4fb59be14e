"""Stopping a game for everybody in it: for good, or until another day."""

from wordline.dialog.actions import seat
from wordline.dialog.commands import Command
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import Outcome, reply
from wordline.engine import play, seating
from wordline.engine.game import Refusal, refuse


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


def hold(context: InputContext, command: Command) -> Outcome:
    """Between two people no turn is ever forfeited, so it is enough to put the clock away."""
    context.apply(seating.hold(context.seated.table, context.line))
    return reply("table.you_held") + Outcome(hang_up=True, promptless=True)
