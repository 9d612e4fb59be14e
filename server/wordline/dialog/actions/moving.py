"""Making a move for one of the phone's own seats."""

from msgspec.structs import replace

from wordline import words
from wordline.dialog import commands
from wordline.dialog.commands import Command, Verb
from wordline.dialog.scene import Scene
from wordline.games.axe import rules as axe_rules
from wordline.games.axe.state import Axe, Play, TakeBack
from wordline.games.core import Kind, Pass, Refusal, refuse
from wordline.games.wars.answers import tidy
from wordline.games.wars.judges import judge, looks_like_answer
from wordline.games.wars.question import Category, Form
from wordline.games.wars.state import Agree, Allow, Answer, Challenge, Choose, Out, Scooping, Wars
from wordline.table import names
from wordline.table import play as table_play

_PLAIN: dict[Verb, table_play.Move] = {
    Verb.PASS: Pass(),
    Verb.AGREE: Agree(),
    Verb.CHALLENGE: Challenge(),
    Verb.ALLOW: Allow(),
}


def play(scene: Scene, command: Command) -> None:
    """A word, an answer or a choice: whichever the game is asking for."""
    game = scene.table and scene.table.game
    if isinstance(game, Axe):
        _play_word(scene, command, game)
    elif isinstance(game, Wars) and game.scoop:
        out(scene, command)
    elif isinstance(game, Wars) and not _came_late(scene):
        _answer(scene, command, game)


def out(scene: Scene, command: Command) -> None:
    word = commands.one_word(command.rest)
    if not isinstance(scene.table and scene.table.game, Wars):
        scene.reply("refused.wars_only")
    elif word is None or len(word) > names.LONGEST_WORD:
        scene.reply("refused.out_with_what")
    else:
        _move(scene, command, Out(word), any_seat=True)


def plain(scene: Scene, command: Command) -> None:
    in_wars = isinstance(scene.table and scene.table.game, Wars)
    about_the_ask = command.verb in (Verb.PASS, Verb.AGREE)
    if not in_wars and command.verb is not Verb.PASS:
        scene.reply("refused.wars_only")
    elif not (in_wars and about_the_ask and _came_late(scene)):
        for who in _spoken_for(scene, command):
            move = _PLAIN[command.verb]
            _move(scene, replace(command, who=who), move, any_seat=not about_the_ask)


def _spoken_for(scene: Scene, command: Command) -> list[str]:
    """On a shared phone, one PASS speaks for everybody with too few cards to scoop."""
    game, turn = scene.table and scene.table.game, scene.turn
    is_bare_pass = command.verb is Verb.PASS and not command.who
    if not (is_bare_pass and turn and isinstance(game, Wars) and isinstance(game.stage, Scooping)):
        return [command.who]
    short = [seat for seat in turn.seats if len(game.hands[seat]) <= len(game.stage.word)]
    passing = short or turn.seats[:1]
    scene.reprompt |= passing != turn.seats
    return scene.listener.names(passing)


def ready(scene: Scene, command: Command) -> None:
    if scene.table and scene.turn and scene.turn.thinking:
        scene.update_line(thought=scene.table.ask_key)


def take_back(scene: Scene, command: Command) -> None:
    table = scene.table
    if table is None or not isinstance(game := table.game, Axe):
        scene.reply("refused.axe_only")
    elif game.over and table.setup.first_try:
        scene.reply("refused.daily_is_final")
    elif game.over and not all(table.seats[seat].taken for seat in table.in_play):
        scene.reply("refused.game_over")
    else:
        _move(scene, command, TakeBack(table.bots), any_seat=True)


def could_be_move(scene: Scene, text: str) -> bool:
    """Whether some bare words would be taken as this phone's move, were they not a command."""
    game = scene.table and scene.table.game
    if scene.turn is None:
        return False
    if isinstance(game, Axe):
        word = commands.one_word(text)
        return word is not None and axe_rules.fault(game, word) is None
    question = game.question if isinstance(game, Wars) else None
    return question is not None and looks_like_answer(question, text)


def gives_way(scene: Scene, command: Command, text: str) -> bool:
    """Whether a text that reads as a command is a move after all.

    Almost any word has the shape of an answer, and a wrong one is final, so it has to be right.
    """
    game = scene.table and scene.table.game
    question = game.question if isinstance(game, Wars) and scene.turn else None
    if question is None:
        return command.loose and could_be_move(scene, text)
    if command.verb is Verb.NO and command.rest:
        return could_be_move(scene, text)
    if question.category is Category.VERSUS:  # Any valid entry is "right", and is sealed for good.
        return False
    leads = command.rest and command.verb is not Verb.PLAY and question.form is Form.PHRASE
    return bool(command.loose or leads) and judge(question, text).right


def also_a_word(scene: Scene, command: Command, text: str) -> str | None:
    """The word that a lone command could have been. No card's answer is a command proper."""
    in_axe = isinstance(scene.table and scene.table.game, Axe)
    may_be_answer = command.verb is Verb.CHAT or (command.loose and command.verb is not Verb.READY)
    if command.rest or not (in_axe or may_be_answer):
        return None
    return commands.one_word(text) if could_be_move(scene, text) else None


def _play_word(scene: Scene, command: Command, game: Axe) -> None:
    word = commands.one_word(command.rest)
    if word is None or len(word) > names.LONGEST_WORD:
        scene.reply("refused.one_word" if scene.turn else "general.puzzled")
        return
    refusal = _move(scene, command, Play(word))
    if refusal and refusal.reason == "not_a_word":
        near = words.suggest(word, lambda other: axe_rules.fault(game, other) is None, limit=2)
        scene.reply("axe.did_you_mean", words=near)


def _answer(scene: Scene, command: Command, game: Wars) -> None:
    question, turn = game.question, scene.turn
    if question is None:
        chosen = commands.category(command.rest)
        if turn and chosen is None:
            scene.reply("refused.which_category")
        else:
            _move(scene, command, Choose(chosen) if chosen else Answer(""))
        return
    answer = tidy(command.rest)
    if words.contains_offensive(command.rest):
        scene.reply("refused.offensive")
        return
    if scene.now < scene.line.owed_until and not (turn and turn.advising):
        if looks_like_answer(question, answer):
            scene.update_line(owed_until=0)
        if turn is None or not judge(question, answer).right:
            scene.reply("refused.meant_for_last", asked=turn is not None)
            return
    _move(scene, command, Answer(answer, spoken=scene.call is not None))


def _came_late(scene: Scene) -> bool:
    """Whether time ran out as this came in, so that it can't be for what is asked now."""
    assert scene.stage
    turn = scene.turn
    late = scene.stage.loaded.ask_key != scene.stage.table.ask_key
    if late or (turn and turn.key != scene.line.prompted):
        scene.reply("refused.too_late")
        return True
    return False


def _move(
    scene: Scene, command: Command, move: table_play.Move, *, any_seat: bool = False
) -> Refusal | None:
    """Move for the seat named, or the one asked, or with `any_seat` the first that can."""
    assert scene.stage
    table, turn = scene.stage.table, scene.turn
    seats = list(dict.fromkeys([*(turn.seats if turn else ()), *scene.seats]))
    if command.who:
        seats = [seat for seat in seats if table.seats[seat].name == command.who]
    refusals = []
    for seat in seats if any_seat else seats[:1]:
        stepped = table_play.step_game(table, seat, move, scene.stage.box)
        if not isinstance(stepped, Refusal):
            scene.apply(stepped)
            if turn and turn.kind is Kind.CONTEST and isinstance(move, Answer | Agree | Pass):
                scene.update_line(thought=table.ask_key)
            return None
        refusals.append(stepped)
    refusal = min(refusals, key=_remoteness, default=refuse("not_your_seat"))
    scene.refuse(refusal)
    return refusal


def _remoteness(refusal: Refusal) -> int:
    """Of several seats' refusals, the likeliest to be the player's lacks the fewest cards."""
    return len(str(refusal.facts.get("lacking", "")))
