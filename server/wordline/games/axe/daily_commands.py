"""What each of the daily puzzle's commands does."""

from datetime import date, timedelta

from wordline.dialog import new_game, switching
from wordline.dialog.action import Action, Needs
from wordline.dialog.actions import info, lobby, tables
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import Outcome, explained, reply
from wordline.dialog.prompts import Rank
from wordline.engine import results
from wordline.engine.game import Refusal, refuse
from wordline.engine.table import Setup, Table
from wordline.games.axe import coach, daily, standings
from wordline.games.axe.daily import DailyResult, Puzzle
from wordline.games.axe.game import AXE, DAILY, Variant


def _daily(context: InputContext, command: Command) -> Outcome | Refusal:
    if not _needs_todays_puzzle(context, command):
        return info.recap(context, command)
    if (begun := _daily_table(context)) and _is_for_today(context, begun):
        return tables.resume(context, begun.id)
    if begun:
        switching.give_up(context, begun.id)  # First, since leaving a puzzle records it.
    if isinstance(room := tables.make_room(context), Refusal):
        return room
    puzzle, last = _puzzle_of(context, _today(context)), _last_result(context)
    variant = Variant(puzzle=puzzle, practice=last is not None and last.day >= puzzle.day)
    lobby.open_table(context, Setup(AXE, variant), [context.phone.name], lobby=False)
    return room + explained(lobby.start(context), context.table)


def _again(context: InputContext, command: Command) -> Outcome | Refusal:
    puzzle = _puzzle_in_play(context)
    if puzzle and puzzle.day != _today(context) and context.seated.table.state.over:
        return _daily(context, command)
    return lobby.again(context, command)


def _best_line(context: InputContext, command: Command) -> Outcome | Refusal:
    in_play, tried = _puzzle_in_play(context), _last_result(context)
    puzzle = in_play or (context.records.get(Puzzle, tried.day.isoformat()) if tried else None)
    if puzzle is None or _is_trying(context, puzzle.day):
        return refuse("daily_first")
    told = reply("daily.best_line", Rank.ANSWER, puzzle=puzzle)
    # A caller was coached with the result, but a texter's result may be forwarded.
    is_due = in_play and context.seated.table.phase == "over" and not context.call
    miss = coach.biggest_miss(context.seated.table.state, context.seats) if is_due else None
    return told + reply("axe.coach", Rank.DETAIL, miss=miss) if miss else told


def _yesterday(context: InputContext, command: Command) -> Outcome | Refusal:
    day, tried = _today(context) - timedelta(days=1), _last_result(context)
    if _is_trying(context, day):
        return refuse("yesterdays_first")
    score = tried.score if tried and tried.day == day else None
    return reply("daily.yesterday", Rank.ANSWER, puzzle=_puzzle_of(context, day), score=score)


def _standing(context: InputContext, command: Command) -> Outcome | Refusal:
    today, tried = _today(context), _last_result(context)
    if tried is None or (today - tried.day).days > 1 or _is_trying(context, today):
        return refuse("no_daily_result")
    secret = context.env.settings.twilio_auth_token
    place = standings.enter(
        context.records, tried.day, tried.score, phone=context.id, secret=secret
    )
    facts = {"result": tried, "today": tried.day == today, **place._asdict()}
    return reply("daily.standing", Rank.ANSWER, **facts)


def _share(context: InputContext, command: Command) -> Outcome | Refusal:
    tried = _last_result(context)
    if tried is None or _is_trying(context, _today(context)):
        return refuse("no_daily_result")
    return reply("daily.share", Rank.LONG, result=tried, number=context.env.settings.twilio_number)


def _rules(context: InputContext, command: Command) -> Outcome:
    puzzle = _puzzle_in_play(context)
    if puzzle is None or new_game.game_named(command.rest):
        return info.rules(context, command)
    return reply("daily.rules", Rank.LONG, puzzle=puzzle)


def _define(context: InputContext, command: Command) -> Outcome | Refusal:
    """At the puzzle, par means what it does here, and not what it does in golf."""
    defined, puzzle = info.define(context, command), _puzzle_in_play(context)
    is_par = isinstance(defined, Outcome) and defined.word_looked_up == "par"
    return reply("daily.par", puzzle=puzzle) if puzzle and is_par else defined


def _today(context: InputContext) -> date:
    return context.env.day(context.now)


def _last_result(context: InputContext) -> DailyResult | None:
    return results.record_of(context.phone, AXE).daily


def _puzzle_in_play(context: InputContext) -> Puzzle | None:
    options = context.table and context.table.setup.options
    return options.puzzle if isinstance(options, Variant) else None


def _is_trying(context: InputContext, day: date) -> bool:
    """Whether the phone is part way through its counted try at that day's puzzle."""
    table = _daily_table(context)
    if table is None or table.setup.options.puzzle.day != day:
        return False
    return table.phase == "playing" and table.setup.options.first_try


def _daily_table(context: InputContext) -> Table | None:
    """The phone's one table with a puzzle, whether or not it is the current one."""
    if _puzzle_in_play(context):
        return context.table
    place = next((place for place in context.phone.elsewhere if place.title == DAILY), None)
    return context.records.get(Table, place.table) if place else None


def _is_for_today(context: InputContext, table: Table) -> bool:
    return table.phase == "playing" and table.setup.options.puzzle.day == _today(context)


def _needs_todays_puzzle(context: InputContext, command: Command) -> bool:
    return not (_puzzle_in_play(context) and _is_for_today(context, context.seated.table))


def _puzzle_of(context: InputContext, day: date) -> Puzzle:
    puzzle = context.records.get(Puzzle, day.isoformat())
    if puzzle is None:
        context.records.put(puzzle := daily.puzzle(day))
    return puzzle


ACTIONS: dict[str, Action] = {
    Verb.AGAIN: Action(_again, Needs.TABLE),
    Verb.RULES: Action(_rules, Needs.NOTHING),
    Verb.DEFINE: Action(_define, Needs.NOTHING),
    "daily": Action(_daily, Needs.NOTHING, opens=_needs_todays_puzzle, walks_away=True),
    "best": Action(_best_line, Needs.NOTHING),
    "yesterday": Action(_yesterday, Needs.NOTHING),
    "standing": Action(_standing, Needs.NOTHING),
    "share": Action(_share, Needs.NOTHING),
}
