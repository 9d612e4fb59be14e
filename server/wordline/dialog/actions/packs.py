"""Telling a player which question packs there are."""

from wordline.dialog.commands import Command
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import Outcome
from wordline.dialog.prompts import Rank, say

_MOST_NAMED = 20


def list_packs(context: InputContext, command: Command) -> Outcome:
    names = list(context.env.packs())
    told = say("packs.list", names=names[:_MOST_NAMED], more=len(names[_MOST_NAMED:]))
    return Outcome((told._replace(rank=Rank.LONG),))
