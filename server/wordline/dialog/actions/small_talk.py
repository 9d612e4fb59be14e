"""Answering somebody who is talking to us, but asking for nothing that the game can do."""

from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import DONE, Outcome, reply
from wordline.dialog.prompts import Rank


def greeting(context: InputContext, command: Command) -> Outcome:
    key = "general.hello" if context.table else "general.welcome"
    return reply(key, Rank.DETAIL) + _what_next(context)


def about(context: InputContext, command: Command) -> Outcome:
    return reply("general.about") + _what_next(context)


def thanks(context: InputContext, command: Command) -> Outcome:
    return reply("general.thanked") + (DONE if _is_playing(context) else _what_next(context))


def chat(context: InputContext, command: Command) -> Outcome:
    """A yes, a no or a remark, where no question of ours is waiting for one."""
    declines = command.verb == Verb.NO and context.table and context.table.phase == "over"
    if declines:
        return reply("general.declined")
    if not _is_playing(context):
        return _what_next(context)
    return _not_relayed(context) if command.verb == Verb.CHAT and command.rest else DONE


def puzzled(context: InputContext, command: Command) -> Outcome:
    """Say what can be done next, and the second time, say it another way."""
    table, game = context.table, context.game
    if game and _is_playing(context):
        told = Outcome((game.say("tip"),)) if command.again else reply("general.puzzled")
        told += _not_relayed(context)
    elif command.again:
        told = reply(
            "general.simply", phase=table.phase if table else None, asked=context.line.asked
        )
    elif table and table.phase == "lobby" and not context.line.asked:
        told = reply("table.waits", hosting=table.host.id == context.id)
    else:
        told = reply("general.missed" if table or context.call else "general.welcome", Rank.DETAIL)
        told += _what_next(context)
    return told + Outcome(puzzled=True)


def listen(context: InputContext, command: Command) -> Outcome:
    """A caller has pressed star to be heard."""
    return reply("call.listening")


def guess(context: InputContext, command: Command) -> Outcome:
    """The reply is the same for any guess, since the other side may be within earshot."""
    return reply("call.guessed")


def _not_relayed(context: InputContext) -> Outcome:
    """People who text a remark in a shared game tend to think that the others will see it."""
    return reply("general.not_relayed", Rank.LESSON) if context.seated.table.lines[1:] else DONE


def _is_playing(context: InputContext) -> bool:
    return context.table is not None and context.table.phase == "playing"


def _what_next(context: InputContext) -> Outcome:
    return Outcome(reprompt=True) if context.table else reply("general.menu")
