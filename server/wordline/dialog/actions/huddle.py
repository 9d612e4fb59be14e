"""HUDDLE. `voice/huddling.py` takes the two callers in and out."""

from wordline.dialog.commands import Command
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import Outcome
from wordline.engine import huddle
from wordline.engine.game import Refusal, Step, refuse

_TO_CONNECT = 4  # Seconds, in which the caller is told how to come back.


def start(context: InputContext, command: Command) -> Outcome | Refusal:
    table, line = context.seated.table, context.line
    partner, named = huddle.partner(table, line), table.seat_named(command.rest)
    if isinstance(partner, int) and command.rest and named not in (None, partner):
        return refuse("huddle_with_another", seat=partner)
    started = huddle.start(table, line, context.now, delay=_TO_CONNECT)
    return started if isinstance(started, Refusal) else context.apply(Step(started))
