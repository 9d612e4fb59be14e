"""Commands that look at the game and leave it as it is."""

from wordline import words
from wordline.dialog import commands, narration, orders
from wordline.dialog.commands import Command, Verb
from wordline.dialog.narration import axe as axe_story
from wordline.dialog.narration import wars as wars_story
from wordline.dialog.scene import Scene
from wordline.games.axe import coach
from wordline.games.axe.daily import Puzzle
from wordline.games.axe.state import Axe
from wordline.games.core import Kind, Step, chance
from wordline.games.wars import bots as wars_bots
from wordline.games.wars.state import Over, Wars
from wordline.table import events, names


def menu(scene: Scene, command: Command) -> None:
    table = scene.table
    if table is None or table.phase == "over" or command.verb is Verb.NEW:
        scene.reply("general.menu")
    else:
        scene.reply(f"general.menu_{table.setup.game if table.game else 'lobby'}")


def rules(scene: Scene, command: Command) -> None:
    named = orders.game_named(command.rest)
    game = named[0] if named else scene.table.setup.game if scene.table else "both"
    scene.reply(f"general.rules_{game}")


def recap(scene: Scene, command: Command) -> None:
    scene.replies += narration.recap(scene.listener)
    scene.reprompt = True


def letters(scene: Scene, command: Command) -> None:
    listener = scene.listener
    game = listener.table.game
    if isinstance(game, Axe):
        left = axe_story.left_for(game, listener)
        scene.reply("axe.letters", left=left, words=game.played[-12:], clearly=scene.again)
    elif isinstance(game, Wars):
        hands = wars_story.hands(game, listener, _seats_meant(scene, command))
        scene.reply("wars.letters", hands=hands, shared=listener.shared, clearly=scene.again)


def score(scene: Scene, command: Command) -> None:
    table = scene.table
    game = table.game if table and table.phase == "playing" else None
    if isinstance(game, Axe):
        scores = axe_story.scores(game, scene.listener)
        scene.reply("axe.score", scores=scores, me=scene.listener.me, words=game.played[-12:])
    elif isinstance(game, Wars):
        scene.reply("wars.score", hands=wars_story.hands(game, scene.listener, game.seated))
    else:
        record, today = scene.phone.record, scene.house.day(scene.now)
        streak = record.daily.streak if record.daily and (today - record.daily.day).days < 2 else 0
        scene.reply("general.record", record=record, streak=streak)
        if table and table.game and len(table.series) > 1:
            scene.reply("table.series", wins=table.series)


def hint(scene: Scene, command: Command) -> None:
    """A clue first, and asked again, the word."""
    assert scene.stage
    table = scene.stage.table
    if isinstance(game := table.game, Wars):
        held = {
            s: found[0]
            for s in _seats_meant(scene, command)
            if (found := wars_bots.playable(game, s))
        }
        seat = next(iter(held), _seats_meant(scene, command)[0])
        word, position = held.get(seat), game.hands[seat]
        told = events.Hinted(scene.id, table.seats[seat].name, helped=word is not None)
        scene.apply(Step(table, (told,)))
    elif isinstance(game, Axe) and scene.turn:
        seat, position = scene.turn.seat, table.ask_key
        word = coach.hint(game, chance(table.seed, position, "hint"))
    else:
        return scene.reply("refused.hint_off_turn")
    key, who = table.setup.game, scene.listener.who(seat)
    if word is None:
        return scene.reply(f"{key}.no_hint")
    if scene.line.hinted == position:
        return scene.reply(f"{key}.hint_word", word=word, **who)
    scene.update_line(hinted=position)
    clue = coach.clue(word)
    return scene.reply(f"{key}.hint_clue", length=len(word), initial=word[0], clue=clue, **who)


def define(scene: Scene, command: Command) -> None:
    said = [token for token in commands.tokens(command.rest) if token not in ("mean", "means")]
    word = commands.one_word(" ".join(said) or command.rest) if command.rest else _last_word(scene)
    if scene.turn and scene.turn.kind in (Kind.ANSWER, Kind.CONTEST):
        scene.reply("refused.define_in_question")
    elif word is None or len(word) > names.LONGEST_WORD:
        scene.reply("refused.define_what")
    elif words.is_offensive(word):
        scene.reply("refused.offensive")
    elif definition := words.define(word):
        scene.reply("general.definition", word=word, definition=definition)
    elif words.is_word(word):
        scene.reply("general.undefined", word=word)
    else:
        scene.reply("refused.not_a_word", word=word)
        scene.reply("axe.did_you_mean", words=words.suggest(word, limit=2))


def best_line(scene: Scene, command: Command) -> None:
    table, tried = scene.table, scene.phone.record.daily
    puzzle = tried and scene.records.get(Puzzle, tried.day.isoformat())
    if table and table.setup.puzzle:
        trying = table.phase == "playing" and table.setup.first_try
        puzzle = None if trying else table.setup.puzzle
    if puzzle is None:
        return scene.reply("refused.daily_first")
    scene.reply("daily.best_line", puzzle=puzzle)
    game = table.game if table and table.setup.puzzle else None
    if isinstance(game, Axe) and game.over and (miss := coach.biggest_miss(game, scene.seats)):
        scene.reply("axe.coach", miss=miss)
    return None


def _seats_meant(scene: Scene, command: Command) -> list[int]:
    named = scene.table.seat_named(command.who) if scene.table and command.who else None
    return scene.seats if named is None else [named]


def _last_word(scene: Scene) -> str | None:
    game = scene.table and scene.table.game
    if isinstance(game, Axe):
        return next(reversed(game.played), None)
    if isinstance(game, Wars):
        laid_down = game.stage if isinstance(game.stage, Over) else game.scoop
        return laid_down.word if laid_down else None
    return None
