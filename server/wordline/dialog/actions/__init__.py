"""Carrying out a command, whichever channel it came by."""

from wordline.dialog.action import Action, Needs
from wordline.dialog.actions import (
    arriving,
    consent,
    huddle,
    info,
    line_up,
    lobby,
    moves,
    packs,
    reporting,
    ring_me,
    seat,
    small_talk,
    stopping,
    tables,
)
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import DONE, Outcome, explained, reply
from wordline.engine.game import Refusal, refuse
from wordline.engine.table import Asked

SHARED: dict[str, Action] = {
    Verb.NEW: Action(lobby.new, Needs.NOTHING, opens=lobby.is_an_order, walks_away=True),
    Verb.JOIN: Action(lobby.join, Needs.NOTHING, opens=lobby.is_another_code, walks_away=True),
    Verb.NAME: Action(seat.name, Needs.NOTHING, costly=True),
    Verb.FORGET: Action(consent.forget, Needs.NOTHING, costly=True, walks_away=True),
    Verb.SLOWER: Action(seat.pace, Needs.NOTHING),
    Verb.FASTER: Action(seat.pace, Needs.NOTHING),
    Verb.GOODBYE: Action(seat.goodbye, Needs.NOTHING, costly=True),
    Verb.SCORE: Action(info.score, Needs.NOTHING),
    Verb.DEFINE: Action(info.define, Needs.NOTHING),
    Verb.RULES: Action(info.rules, Needs.NOTHING),
    Verb.REPORT: Action(reporting.report, Needs.NOTHING),
    Verb.MENU: Action(info.menu, Needs.NOTHING),
    Verb.GO: Action(lobby.go, Needs.TABLE),
    Verb.AGAIN: Action(lobby.again, Needs.TABLE),
    Verb.ADD: Action(lobby.add, Needs.TABLE),
    Verb.REMOVE: Action(lobby.remove, Needs.TABLE, costly=True),
    Verb.RELAXED: Action(lobby.relax, Needs.TABLE, costly=True),
    Verb.PAUSE: Action(seat.pause, Needs.TABLE, costly=True),
    Verb.LEAVE: Action(seat.leave, Needs.TABLE, costly=True, walks_away=True),
    Verb.END: Action(stopping.end, costly=True),
    Verb.HOLD: Action(stopping.hold, costly=True),
    Verb.SKIP: Action(stopping.skip, costly=True),
    Verb.NUDGE: Action(seat.nudge, Needs.TABLE, costly=True),
    Verb.RING: Action(ring_me.start, Needs.NOTHING, costly=True),
    Verb.TEXT_ME: Action(ring_me.start, Needs.NOTHING, costly=True),
    Verb.DONT_RING: Action(ring_me.stop, Needs.NOTHING),
    Verb.BACK: Action(info.status, Needs.TABLE),
    Verb.REPEAT: Action(info.recap, Needs.TABLE),
    Verb.STATUS: Action(info.status, Needs.TABLE),
    Verb.KEYPAD: Action(info.keypad, Needs.NOTHING),
    Verb.READY: Action(moves.ready),
    Verb.HUDDLE: Action(huddle.start),
    Verb.GUESS: Action(small_talk.guess, for_the_ask=True),
    Verb.WAIT: Action(seat.wait, Needs.NOTHING),
    Verb.OPT_OUT: Action(consent.opt_out, Needs.NOTHING, costly=True, walks_away=True),
    Verb.PACKS: Action(packs.list_packs, Needs.NOTHING),
    Verb.GAMES: Action(tables.my_games, Needs.NOTHING, walks_away=True),
    Verb.SWITCH: Action(
        arriving.switch, Needs.NOTHING, opens=arriving.is_a_new_game, walks_away=True
    ),
    Verb.CODE: Action(info.code, Needs.TABLE),
    Verb.PICK: Action(arriving.pick, Needs.NOTHING, opens=arriving.names_a_game, walks_away=True),
    Verb.SURPRISE: Action(arriving.surprise, Needs.NOTHING, walks_away=True),
    Verb.COMPANY: Action(line_up.company, Needs.TABLE),
    Verb.PLAYERS: Action(line_up.players, Needs.TABLE),
    Verb.RESEAT: Action(line_up.ask_names, Needs.TABLE, costly=True),
    Verb.GREETING: Action(small_talk.greeting, Needs.NOTHING),
    Verb.ABOUT: Action(small_talk.about, Needs.NOTHING),
    Verb.THANKS: Action(small_talk.thanks, Needs.NOTHING),
    Verb.LISTEN: Action(small_talk.listen, Needs.NOTHING),
    Verb.PUZZLED: Action(small_talk.puzzled, Needs.NOTHING),
    **dict.fromkeys((Verb.CHAT, Verb.YES, Verb.NO), Action(small_talk.chat, Needs.NOTHING)),
}
_NEED_NO_TABLE_EXPLAINED = (Verb.WORDS, Verb.REPEAT, Verb.GO, Verb.AGAIN)
_PROBABLY_THE_WORD = (Verb.CHAT, Verb.THANKS, Verb.GREETING, Verb.WAIT, Verb.BACK, Verb.NAME)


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


def act(context: InputContext, command: Command, also: str = "") -> Outcome:
    """Carry out a command. If it may `also` have been meant as a word, say how to play that."""
    action = action_for(context, command.verb)
    if context.table is None and action.needs is not Needs.NOTHING:
        explain = command.verb not in _NEED_NO_TABLE_EXPLAINED
        return (reply("refused.no_table") if explain else DONE) + info.menu(context, command)
    if context.line.asked in (Asked.GAME, Asked.TABLE):
        context.update_line(asked=None)
    elif context.line.asked is Asked.WHO and action.needs is Needs.PLAYING:
        started = line_up.company(context, Command(Verb.COMPANY, WORDINGS["wishes"]["alone"][0]))
        if context.view.game.rules.asks_questions:  # Nobody has heard the first one yet.
            return explained(started, context.table)
    before = context.progress
    refusal = _too_early_or_late(context, action) or _no_better(context, command)
    result = refusal or action.handle(context, command)
    outcome = explained(result, context.table)
    if context.progress != before:
        instead = command.verb == Verb.OOPS and command.rest
        return outcome + act(context, Command(Verb.PLAY, command.rest)) if instead else outcome
    if isinstance(result, Refusal) and context.line.asked:
        outcome += Outcome(reprompt=True)
    is_insistent = command.again and command.verb != Verb.HINT
    is_out_of_place = isinstance(result, Refusal) or command.verb in _PROBABLY_THE_WORD
    if also and (is_insistent or is_out_of_place) and not outcome.hang_up:
        outcome += reply("general.to_play_it", word=also)
    return outcome


def _no_better(context: InputContext, command: Command) -> Refusal | None:
    """A word isn't taken back for one that couldn't be played in its place."""
    undo = context.expecting.undo if command.verb == Verb.OOPS and command.rest else None
    before = undo.before() if undo else None
    return before.fault(command.rest) if before else None


def _too_early_or_late(context: InputContext, action: Action) -> Refusal | None:
    if action.needs not in (Needs.STARTED, Needs.PLAYING):
        return None
    table = context.seated.table
    if table.phase == "lobby":
        return refuse("not_started")
    is_late = table.ended or (table.phase == "over" and action.needs is Needs.PLAYING)
    return refuse("game_over") if is_late else None
