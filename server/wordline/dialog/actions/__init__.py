"""Carrying out a command, whichever channel it came by."""

from collections.abc import Callable

from wordline.dialog import commands, orders
from wordline.dialog.actions import lobby, looking, moving, seat
from wordline.dialog.commands import Command, Verb
from wordline.dialog.scene import Scene

_ANYWHERE: dict[Verb, Callable[[Scene, Command], None]] = {
    Verb.NEW: lobby.new,
    Verb.JOIN: lobby.join,
    Verb.DAILY: lobby.daily,
    Verb.NAME: seat.name,
    Verb.FORGET: seat.forget,
    Verb.SLOWER: seat.pace,
    Verb.FASTER: seat.pace,
    Verb.GOODBYE: seat.goodbye,
    Verb.BEST: looking.best_line,
    Verb.SCORE: looking.score,
    Verb.DEFINE: looking.define,
    Verb.RULES: looking.rules,
    Verb.MENU: looking.menu,
}

_SEATED: dict[Verb, Callable[[Scene, Command], None]] = {
    Verb.GO: lobby.go,
    Verb.AGAIN: lobby.again,
    Verb.ADD: lobby.add,
    Verb.REMOVE: lobby.remove,
    Verb.RELAXED: lobby.relax,
    Verb.PAUSE: seat.pause,
    Verb.LEAVE: seat.leave,
    Verb.NUDGE: seat.nudge,
    Verb.BACK: looking.recap,
    Verb.REPEAT: looking.recap,
}

_PLAYING: dict[Verb, Callable[[Scene, Command], None]] = {
    Verb.WORDS: moving.play,
    Verb.PLAY: moving.play,
    Verb.OUT: moving.out,
    Verb.PASS: moving.plain,
    Verb.AGREE: moving.plain,
    Verb.CHALLENGE: moving.plain,
    Verb.ALLOW: moving.plain,
    Verb.READY: moving.ready,
    Verb.OOPS: moving.take_back,
    Verb.LETTERS: looking.letters,
    Verb.HINT: looking.hint,
}


def in_context(scene: Scene, command: Command) -> Command:
    """What bare words mean here. Outside a game, a code joins and a game's name starts it."""
    table, verb = scene.table, command.verb
    phase = table.phase if table else None
    if verb is Verb.GO and phase == "over":
        return Command(Verb.AGAIN)
    could_be_answer = table and phase == "playing" and table.setup.game == "wars"
    if verb is Verb.WORDS and not could_be_answer and commands.leading_code(command.rest):
        return Command(Verb.JOIN, command.rest)
    # After a game, PLAY AXE may be a move that came too late.
    if (verb is Verb.WORDS and phase in (None, "over")) or (verb is Verb.PLAY and phase is None):
        if named := orders.game_named(command.rest):
            return Command(Verb.NEW, command.rest if named[1] else f"{named[0]} bot")
        if commands.parse(command.rest).verb is Verb.DAILY:
            return Command(Verb.DAILY)
    return command


def act(scene: Scene, command: Command, also: str | None = None) -> None:
    """Carry out a command. If it was `also` a playable word, say how to play that instead."""
    table, verb = scene.table, command.verb
    if verb in _ANYWHERE:
        _ANYWHERE[verb](scene, command)
    elif table is None:
        if verb not in (Verb.WORDS, Verb.CHAT, Verb.YES, Verb.NO, Verb.REPEAT):
            scene.reply("refused.no_table")
        looking.menu(scene, command)
    elif verb in _SEATED:
        _SEATED[verb](scene, command)
    elif verb in _PLAYING:
        if table.phase == "playing" or (table.game and verb is Verb.OOPS):
            _PLAYING[verb](scene, command)
        else:
            scene.reply("refused.game_over" if table.game else "refused.not_started")
    if also and table and scene.table and table.game is scene.table.game and not scene.hanging_up:
        scene.reply("general.to_play_it", word=also)


def needs_second_thought(scene: Scene, command: Command, *, playable: bool) -> bool:
    """Whether to ask first: the command walks out on other people, or costs and may be a word."""
    table = scene.table
    if table is None or table.phase == "over":
        return False
    if table.game is None:
        is_new = command.verb in (Verb.NEW, Verb.DAILY) and lobby.would_move(scene, command)
        return is_new and len(table.lines) > 1
    if lobby.would_move(scene, command):
        return table.in_company or playable
    return command.verb is Verb.PAUSE and playable and len(table.lines) > 1
