"""Carrying out a command, whichever channel it came by."""

from collections.abc import Callable

from wordline.dialog import commands, new_game
from wordline.dialog.actions import info, lobby, moves, seat
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext

_ANYWHERE: dict[Verb, Callable[[InputContext, Command], None]] = {
    Verb.NEW: lobby.new,
    Verb.JOIN: lobby.join,
    Verb.DAILY: lobby.daily,
    Verb.NAME: seat.name,
    Verb.FORGET: seat.forget,
    Verb.SLOWER: seat.pace,
    Verb.FASTER: seat.pace,
    Verb.GOODBYE: seat.goodbye,
    Verb.BEST: info.best_line,
    Verb.SCORE: info.score,
    Verb.DEFINE: info.define,
    Verb.RULES: info.rules,
    Verb.MENU: info.menu,
}

_SEATED: dict[Verb, Callable[[InputContext, Command], None]] = {
    Verb.GO: lobby.go,
    Verb.AGAIN: lobby.again,
    Verb.ADD: lobby.add,
    Verb.REMOVE: lobby.remove,
    Verb.RELAXED: lobby.relax,
    Verb.PAUSE: seat.pause,
    Verb.LEAVE: seat.leave,
    Verb.NUDGE: seat.nudge,
    Verb.BACK: info.recap,
    Verb.REPEAT: info.recap,
}

_PLAYING: dict[Verb, Callable[[InputContext, Command], None]] = {
    Verb.WORDS: moves.play,
    Verb.PLAY: moves.play,
    Verb.OUT: moves.out,
    Verb.PASS: moves.plain,
    Verb.AGREE: moves.plain,
    Verb.CHALLENGE: moves.plain,
    Verb.ALLOW: moves.plain,
    Verb.READY: moves.ready,
    Verb.OOPS: moves.take_back,
    Verb.LETTERS: info.letters,
    Verb.HINT: info.hint,
}


def in_context(context: InputContext, command: Command) -> Command:
    """What bare words mean here. Outside a game, a code joins and a game's name starts it."""
    table, verb = context.table, command.verb
    phase = table.phase if table else None
    if verb is Verb.GO and phase == "over":
        return Command(Verb.AGAIN)
    could_be_answer = table and phase == "playing" and table.setup.game == "wars"
    if verb is Verb.WORDS and not could_be_answer and commands.leading_code(command.rest):
        return Command(Verb.JOIN, command.rest)
    # After a game, PLAY AXE may be a move that came too late.
    if (verb is Verb.WORDS and phase in (None, "over")) or (verb is Verb.PLAY and phase is None):
        if named := new_game.game_named(command.rest):
            return Command(Verb.NEW, command.rest if named[1] else f"{named[0]} bot")
        if commands.parse(command.rest).verb is Verb.DAILY:
            return Command(Verb.DAILY)
    return command


def act(context: InputContext, command: Command, also: str | None = None) -> None:
    """Carry out a command. If it was `also` a playable word, say how to play that instead."""
    table, verb = context.table, command.verb
    if verb in _ANYWHERE:
        _ANYWHERE[verb](context, command)
    elif table is None:
        if verb not in (Verb.WORDS, Verb.CHAT, Verb.YES, Verb.NO, Verb.REPEAT):
            context.reply("refused.no_table")
        info.menu(context, command)
    elif verb in _SEATED:
        _SEATED[verb](context, command)
    elif verb in _PLAYING:
        if table.phase == "playing" or (table.game and verb is Verb.OOPS):
            _PLAYING[verb](context, command)
        else:
            context.reply("refused.game_over" if table.game else "refused.not_started")
    if (
        also
        and table
        and context.table
        and table.game is context.table.game
        and not context.hanging_up
    ):
        context.reply("general.to_play_it", word=also)


def needs_second_thought(context: InputContext, command: Command, *, playable: bool) -> bool:
    """Whether to ask first: the command walks out on other people, or costs and may be a word."""
    table = context.table
    if table is None or table.phase == "over":
        return False
    if table.game is None:
        is_new = command.verb in (Verb.NEW, Verb.DAILY) and lobby.would_move(context, command)
        return is_new and len(table.lines) > 1
    if lobby.would_move(context, command):
        return table.in_company or playable
    return command.verb is Verb.PAUSE and playable and len(table.lines) > 1
