"""Carrying out a command, whichever channel it came by."""

from wordline.dialog import commands, new_game
from wordline.dialog.action import Action, Needs
from wordline.dialog.actions import info, lobby, moves, seat
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import DONE, Outcome, explained, reply
from wordline.engine.game import Refusal, refuse

SHARED: dict[str, Action] = {
    Verb.NEW: Action(lobby.new, Needs.NOTHING, opens=lobby.is_an_order, walks_away=True),
    Verb.JOIN: Action(lobby.join, Needs.NOTHING, opens=lobby.is_another_code, walks_away=True),
    Verb.NAME: Action(seat.name, Needs.NOTHING),
    Verb.FORGET: Action(seat.forget, Needs.NOTHING, walks_away=True),
    Verb.SLOWER: Action(seat.pace, Needs.NOTHING),
    Verb.FASTER: Action(seat.pace, Needs.NOTHING),
    Verb.GOODBYE: Action(seat.goodbye, Needs.NOTHING),
    Verb.SCORE: Action(info.score, Needs.NOTHING),
    Verb.DEFINE: Action(info.define, Needs.NOTHING),
    Verb.RULES: Action(info.rules, Needs.NOTHING),
    Verb.MENU: Action(info.menu, Needs.NOTHING),
    Verb.GO: Action(lobby.go, Needs.TABLE),
    Verb.AGAIN: Action(lobby.again, Needs.TABLE),
    Verb.ADD: Action(lobby.add, Needs.TABLE),
    Verb.REMOVE: Action(lobby.remove, Needs.TABLE),
    Verb.RELAXED: Action(lobby.relax, Needs.TABLE),
    Verb.PAUSE: Action(seat.pause, Needs.TABLE),
    Verb.LEAVE: Action(seat.leave, Needs.TABLE, walks_away=True),
    Verb.NUDGE: Action(seat.nudge, Needs.TABLE),
    Verb.BACK: Action(info.recap, Needs.TABLE),
    Verb.REPEAT: Action(info.recap, Needs.TABLE),
    Verb.READY: Action(moves.ready),
}
_SMALL_TALK = (Verb.CHAT, Verb.YES, Verb.NO)


def action_for(context: InputContext, verb: str) -> Action:
    """The table's game's own action, or else the shared one, or else another game's."""
    verb = Verb.PLAY if verb == Verb.WORDS else verb
    own = context.game.actions if context.game else {}
    if action := own.get(verb) or SHARED.get(verb):
        return action
    owners = [game for game in context.env.games.values() if verb in game.actions]
    if not owners:
        return Action(lambda *_: DONE, Needs.TABLE)
    action = owners[0].actions[verb]
    if action.needs is Needs.NOTHING:
        return action
    elsewhere = refuse("other_game", games=[game.id for game in owners])
    return Action(lambda *_: elsewhere, action.needs)


def opens_a_table(context: InputContext, command: Command) -> bool:
    """Whether the command is a well-formed request for another table."""
    opens = action_for(context, command.verb).opens
    return opens is not None and opens(context, command)


def in_context(context: InputContext, command: Command) -> Command:
    """What bare words mean here. Outside a game, a code joins and a game's name starts it."""
    table, verb = context.table, command.verb
    phase = table.phase if table else None
    if verb == Verb.GO and phase == "over":
        return Command(Verb.AGAIN)
    could_be_answer = table and phase == "playing" and table.game.asks_questions
    if verb == Verb.WORDS and not could_be_answer and commands.leading_code(command.rest):
        return Command(Verb.JOIN, command.rest)
    # After a game, PLAY AXE may be a move that came too late.
    if (verb == Verb.WORDS and phase in (None, "over")) or (verb == Verb.PLAY and phase is None):
        if named := new_game.game_named(command.rest):
            return Command(Verb.NEW, command.rest if named[1] else f"{named[0]} bot")
        if opens_a_table(context, inner := commands.parse(command.rest)) and not inner.rest:
            return inner
    return command


def act(context: InputContext, command: Command, also: str | None = None) -> Outcome:
    """Carry out a command. If it was `also` a playable word, say how to play that instead."""
    action, before = action_for(context, command.verb), context.progress
    if context.table is None and action.needs is not Needs.NOTHING:
        expected = command.verb in (Verb.WORDS, Verb.REPEAT, *_SMALL_TALK)
        return (DONE if expected else reply("refused.no_table")) + info.menu(context, command)
    result = _too_early_or_late(context, action) or action.handle(context, command)
    outcome = explained(result, context.table)
    if also and context.progress == before and not outcome.hang_up:
        outcome += reply("general.to_play_it", word=also)
    return outcome


def _too_early_or_late(context: InputContext, action: Action) -> Refusal | None:
    if action.needs not in (Needs.STARTED, Needs.PLAYING):
        return None
    phase = context.seated.table.phase
    if phase == "lobby":
        return refuse("not_started")
    return refuse("game_over") if phase == "over" and action.needs is Needs.PLAYING else None


def needs_second_thought(context: InputContext, command: Command, *, playable: bool) -> bool:
    """Whether to ask first: the command walks out on other people, or costs and may be a word."""
    table = context.table
    if table is None or table.phase == "over":
        return False
    if table.state is None:
        is_new = command.verb != Verb.JOIN and opens_a_table(context, command)
        return is_new and len(table.lines) > 1
    if opens_a_table(context, command):
        return table.in_company or playable
    return command.verb == Verb.PAUSE and playable and len(table.lines) > 1
