"""What each command does in Axe-a-Word."""

from wordline import words
from wordline.dialog.action import Action, Needs
from wordline.dialog.actions import hints, info, lobby, moves
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import Outcome, explained, reply
from wordline.engine import names, results
from wordline.engine.game import Pass, Refusal, chance, refuse
from wordline.engine.table import Setup
from wordline.games.axe import coach, daily, narration, rules
from wordline.games.axe.daily import Puzzle
from wordline.games.axe.game import AXE, Variant
from wordline.games.axe.state import Axe, Play, TakeBack
from wordline.language.text import one_word


def _play(context: InputContext, command: Command) -> Outcome | Refusal:
    game: Axe = context.seated.table.state
    word = one_word(command.rest)
    if word is None or len(word) > names.LONGEST_WORD:
        return refuse("one_word") if context.turn else reply("general.puzzled")
    played = moves.make(context, Play(word), command.who)
    if isinstance(played, Refusal) and played.reason == "not_a_word":
        near = words.suggest(word, lambda other: rules.fault(game, other) is None, limit=2)
        return explained(played, None) + reply("general.did_you_mean", words=near)
    return played


def _pass(context: InputContext, command: Command) -> Outcome | Refusal:
    return moves.make(context, Pass(), command.who)


def _take_back(context: InputContext, command: Command) -> Outcome | Refusal:
    table = context.seated.table
    if table.phase == "over" and table.setup.options.first_try:
        return refuse("daily_is_final")
    if table.phase == "over" and not all(table.seats[seat].taken for seat in table.in_play):
        return refuse("game_over")
    return moves.make(context, TakeBack(table.bots), command.who, any_seat=True)


def _letters(context: InputContext, command: Command) -> Outcome:
    game: Axe = context.seated.table.state
    left = narration.left_for(game, context.view)
    return reply("axe.letters", left=left, words=game.played[-12:], clearly=command.again)


def _hint(context: InputContext, command: Command) -> Outcome | Refusal:
    table = context.seated.table
    if context.turn is None:
        return refuse("hint_off_turn")
    word = coach.hint(table.state, chance(table.seed, table.ask_id, "hint"))
    if word is None:
        return reply("axe.no_hint")
    clue = reply("axe.hint_clue", length=len(word), initial=word[0], clue=coach.clue(word))
    return hints.in_two_steps(context, table.ask_id, clue, reply("axe.hint_word", word=word))


def _daily(context: InputContext, command: Command) -> Outcome | Refusal:
    if not _needs_todays_puzzle(context, command):
        return info.recap(context, command)
    context.leave()  # First, since leaving a puzzle records it.
    puzzle, last = _todays_puzzle(context), results.record_of(context.phone, AXE).daily
    variant = Variant(puzzle=puzzle, practice=last is not None and last.day >= puzzle.day)
    lobby.open_table(context, Setup(AXE, variant), [context.phone.name], lobby=False)
    return lobby.start(context)


def _again(context: InputContext, command: Command) -> Outcome | Refusal:
    puzzle = _puzzle_in_play(context)
    if puzzle and puzzle.day != context.env.day(context.now) and context.seated.table.state.over:
        return _daily(context, command)
    return lobby.again(context, command)


def _best_line(context: InputContext, command: Command) -> Outcome | Refusal:
    if (puzzle := _puzzle_in_play(context)) is None:
        tried = results.record_of(context.phone, AXE).daily
        puzzle = context.records.get(Puzzle, tried.day.isoformat()) if tried else None
        return reply("daily.best_line", puzzle=puzzle) if puzzle else refuse("daily_first")
    table = context.seated.table
    if table.phase == "playing" and table.setup.options.first_try:
        return refuse("daily_first")
    told = reply("daily.best_line", puzzle=puzzle)
    miss = coach.biggest_miss(table.state, context.seats) if table.phase == "over" else None
    return told + reply("axe.coach", miss=miss) if miss else told


def _puzzle_in_play(context: InputContext) -> Puzzle | None:
    options = context.table and context.table.setup.options
    return options.puzzle if isinstance(options, Variant) else None


def _needs_todays_puzzle(context: InputContext, command: Command) -> bool:
    puzzle = _puzzle_in_play(context)
    if puzzle is None or context.seated.table.phase != "playing":
        return True
    return puzzle.day != context.env.day(context.now)


def _todays_puzzle(context: InputContext) -> Puzzle:
    day = context.env.day(context.now)
    puzzle = context.records.get(Puzzle, day.isoformat())
    if puzzle is None:
        context.records.put(puzzle := daily.puzzle(day))
    return puzzle


ACTIONS: dict[str, Action] = {
    Verb.PLAY: Action(_play, for_the_ask=True),
    Verb.PASS: Action(_pass, for_the_ask=True),
    Verb.OOPS: Action(_take_back, Needs.STARTED),
    Verb.LETTERS: Action(_letters),
    Verb.HINT: Action(_hint),
    Verb.AGAIN: Action(_again, Needs.TABLE),
    "daily": Action(_daily, Needs.NOTHING, opens=_needs_todays_puzzle, walks_away=True),
    "best": Action(_best_line, Needs.NOTHING),
}
