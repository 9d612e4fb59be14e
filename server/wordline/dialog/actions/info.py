"""Commands that look at the game and leave it as it is."""

from wordline import words
from wordline.dialog import narration, new_game, table_news
from wordline.dialog.commands import Command
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import DONE, Outcome, reply
from wordline.dialog.prompts import Rank, say
from wordline.engine import names, results
from wordline.engine.game import Refusal, refuse
from wordline.language.text import one_word, tokens


def menu(context: InputContext, command: Command) -> Outcome:
    return _menu(context) + (reply("games.menu") if context.phone.elsewhere else DONE)


def _menu(context: InputContext) -> Outcome:
    table, game = context.table, context.game
    if table is None or game is None or table.phase == "over":
        return reply("general.menu") + Outcome(promptless=True)
    if table.state:
        return Outcome((*narration.why_not_asked(context.view), game.say("menu")))
    return reply("table.menu", bots=game.has_bots, hosting=table.host.id == context.id)


def code(context: InputContext, command: Command) -> Outcome | Refusal:
    table = context.seated.table
    if table.state:
        return refuse("already_started")
    context.update_line(asked=None)
    is_host = table.host.id == context.id  # Whose prompt has the code.
    return Outcome(reprompt=True) if is_host else reply("table.code", code=table.code)


def rules(context: InputContext, command: Command) -> Outcome:
    named = new_game.game_named(command.rest)
    game = context.env.games[named[0]] if named else context.game
    if named and context.table is None:
        context.update_phone(wish=named[0])  # For "let's try that".
    told = (game.say("rules") if game else say("general.rules"))._replace(rank=Rank.LONG)
    return Outcome((told,) if context.table else (told, say("general.pick_one")))


def keypad(context: InputContext, command: Command) -> Outcome:
    return reply("general.keypad", Rank.ANSWER)


def recap(context: InputContext, command: Command) -> Outcome:
    return Outcome(tuple(narration.recap(context.view)), reprompt=True)


def status(context: InputContext, command: Command) -> Outcome:
    return Outcome(tuple(narration.status(context.view)), reprompt=True)


def score(context: InputContext, command: Command) -> Outcome:
    table = context.table
    if table and table.phase == "playing":
        return Outcome(tuple(context.view.game.score(table.state, context.view)))
    today = context.env.day(context.now)
    told = [
        said
        for game in context.env.games.values()
        for said in game.record(results.record_of(context.phone, game.rules), today)
    ]
    if not (table and table.state):
        where = DONE if table else reply("refused.no_table")
        return where + Outcome(tuple(told or [say("general.no_record")]))
    view = context.view
    recap = narration.recap(view) if table.ended else view.game.recap(table.state, view)
    result = [said for said in recap if said.key != "table.series"]
    told += table_news.series(view, from_round=0)
    return Outcome((*result, *(said._replace(rank=Rank.DETAIL) for said in told)))


def define(context: InputContext, command: Command) -> Outcome | Refusal:
    said = [token for token in tokens(command.rest) if token not in ("mean", "means")]
    word = one_word(" ".join(said) or command.rest) if command.rest else _last_word(context)
    if context.expecting.question or context.expecting.closed_book:
        return refuse("define_in_question")
    if word is None or len(word) > names.LONGEST_WORD:
        return refuse("define_what")
    if words.is_offensive(word):
        return refuse("offensive")
    if definition := words.define(word):
        return reply("general.definition", word=word, definition=definition)
    if words.is_word(word):
        return reply("general.undefined", word=word)
    near = words.suggest(word, limit=2)
    return reply("refused.not_a_word", word=word) + reply("general.did_you_mean", words=near)


def _last_word(context: InputContext) -> str | None:
    table = context.table
    return context.view.game.last_word(table.state) if table and table.state else None
