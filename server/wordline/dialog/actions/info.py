"""Commands that look at the game and leave it as it is."""

from wordline import words
from wordline.dialog import commands, narration, new_game
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.narration import axe as axe_story
from wordline.dialog.narration import wars as wars_story
from wordline.engine import events, names
from wordline.engine.game import Kind, Step, chance
from wordline.games.axe import coach
from wordline.games.axe.daily import Puzzle
from wordline.games.axe.state import Axe
from wordline.games.wars import bots as wars_bots
from wordline.games.wars.state import Over, Wars


def menu(context: InputContext, command: Command) -> None:
    table = context.table
    if table is None or table.phase == "over" or command.verb is Verb.NEW:
        context.reply("general.menu")
    else:
        context.reply(f"general.menu_{table.setup.game if table.game else 'lobby'}")


def rules(context: InputContext, command: Command) -> None:
    named = new_game.game_named(command.rest)
    game = named[0] if named else context.table.setup.game if context.table else "both"
    context.reply(f"general.rules_{game}")


def recap(context: InputContext, command: Command) -> None:
    context.replies += narration.recap(context.view)
    context.reprompt = True


def letters(context: InputContext, command: Command) -> None:
    view = context.view
    game = view.table.game
    if isinstance(game, Axe):
        left = axe_story.left_for(game, view)
        context.reply("axe.letters", left=left, words=game.played[-12:], clearly=context.again)
    elif isinstance(game, Wars):
        hands = wars_story.hands(game, view, _seats_meant(context, command))
        context.reply("wars.letters", hands=hands, shared=view.shared, clearly=context.again)


def score(context: InputContext, command: Command) -> None:
    table = context.table
    game = table.game if table and table.phase == "playing" else None
    if isinstance(game, Axe):
        scores = axe_story.scores(game, context.view)
        context.reply("axe.score", scores=scores, me=context.view.me, words=game.played[-12:])
    elif isinstance(game, Wars):
        context.reply("wars.score", hands=wars_story.hands(game, context.view, game.seated))
    else:
        record, today = context.phone.record, context.env.day(context.now)
        streak = record.daily.streak if record.daily and (today - record.daily.day).days < 2 else 0
        context.reply("general.record", record=record, streak=streak)
        if table and table.game and len(table.series) > 1:
            context.reply("table.series", wins=table.series)


def hint(context: InputContext, command: Command) -> None:
    """A clue first, and asked again, the word."""
    assert context.session
    table = context.session.table
    if isinstance(game := table.game, Wars):
        held = {
            s: found[0]
            for s in _seats_meant(context, command)
            if (found := wars_bots.playable(game, s))
        }
        seat = next(iter(held), _seats_meant(context, command)[0])
        word, position = held.get(seat), game.hands[seat]
        told = events.Hinted(context.id, table.seats[seat].name, helped=word is not None)
        context.apply(Step(table, (told,)))
    elif isinstance(game, Axe) and context.turn:
        seat, position = context.turn.seat, table.ask_key
        word = coach.hint(game, chance(table.seed, position, "hint"))
    else:
        return context.reply("refused.hint_off_turn")
    key, who = table.setup.game, context.view.who(seat)
    if word is None:
        return context.reply(f"{key}.no_hint")
    if context.line.hinted == position:
        return context.reply(f"{key}.hint_word", word=word, **who)
    context.update_line(hinted=position)
    clue = coach.clue(word)
    return context.reply(f"{key}.hint_clue", length=len(word), initial=word[0], clue=clue, **who)


def define(context: InputContext, command: Command) -> None:
    said = [token for token in commands.tokens(command.rest) if token not in ("mean", "means")]
    word = (
        commands.one_word(" ".join(said) or command.rest) if command.rest else _last_word(context)
    )
    if context.turn and context.turn.kind in (Kind.ANSWER, Kind.CONTEST):
        context.reply("refused.define_in_question")
    elif word is None or len(word) > names.LONGEST_WORD:
        context.reply("refused.define_what")
    elif words.is_offensive(word):
        context.reply("refused.offensive")
    elif definition := words.define(word):
        context.reply("general.definition", word=word, definition=definition)
    elif words.is_word(word):
        context.reply("general.undefined", word=word)
    else:
        context.reply("refused.not_a_word", word=word)
        context.reply("axe.did_you_mean", words=words.suggest(word, limit=2))


def best_line(context: InputContext, command: Command) -> None:
    table, tried = context.table, context.phone.record.daily
    puzzle = tried and context.records.get(Puzzle, tried.day.isoformat())
    if table and table.setup.puzzle:
        trying = table.phase == "playing" and table.setup.first_try
        puzzle = None if trying else table.setup.puzzle
    if puzzle is None:
        return context.reply("refused.daily_first")
    context.reply("daily.best_line", puzzle=puzzle)
    game = table.game if table and table.setup.puzzle else None
    if isinstance(game, Axe) and game.over and (miss := coach.biggest_miss(game, context.seats)):
        context.reply("axe.coach", miss=miss)
    return None


def _seats_meant(context: InputContext, command: Command) -> list[int]:
    named = context.table.seat_named(command.who) if context.table and command.who else None
    return context.seats if named is None else [named]


def _last_word(context: InputContext) -> str | None:
    game = context.table and context.table.game
    if isinstance(game, Axe):
        return next(reversed(game.played), None)
    if isinstance(game, Wars):
        laid_down = game.stage if isinstance(game.stage, Over) else game.scoop
        return laid_down.word if laid_down else None
    return None
