"""Making a move for one of the phone's own seats."""

from msgspec.structs import replace

from wordline import words
from wordline.decks.answers import tidy
from wordline.decks.judges import judge, looks_like_answer
from wordline.decks.question import Category, Form
from wordline.dialog import commands
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.engine import names
from wordline.engine import play as table_play
from wordline.engine.game import Kind, Pass, Refusal, refuse
from wordline.games.axe import rules as axe_rules
from wordline.games.axe.state import Axe, Play, TakeBack
from wordline.games.wars.state import Agree, Allow, Answer, Challenge, Choose, Out, Scooping, Wars

_PLAIN: dict[Verb, table_play.Move] = {
    Verb.PASS: Pass(),
    Verb.AGREE: Agree(),
    Verb.CHALLENGE: Challenge(),
    Verb.ALLOW: Allow(),
}


def play(context: InputContext, command: Command) -> None:
    """A word, an answer or a choice: whichever the game is asking for."""
    game = context.table and context.table.game
    if isinstance(game, Axe):
        _play_word(context, command, game)
    elif isinstance(game, Wars) and game.scoop:
        out(context, command)
    elif isinstance(game, Wars) and not _came_late(context):
        _answer(context, command, game)


def out(context: InputContext, command: Command) -> None:
    word = commands.one_word(command.rest)
    if not isinstance(context.table and context.table.game, Wars):
        context.reply("refused.wars_only")
    elif word is None or len(word) > names.LONGEST_WORD:
        context.reply("refused.out_with_what")
    else:
        _move(context, command, Out(word), any_seat=True)


def plain(context: InputContext, command: Command) -> None:
    in_wars = isinstance(context.table and context.table.game, Wars)
    about_the_ask = command.verb in (Verb.PASS, Verb.AGREE)
    if not in_wars and command.verb is not Verb.PASS:
        context.reply("refused.wars_only")
    elif not (in_wars and about_the_ask and _came_late(context)):
        for who in _spoken_for(context, command):
            move = _PLAIN[command.verb]
            _move(context, replace(command, who=who), move, any_seat=not about_the_ask)


def _spoken_for(context: InputContext, command: Command) -> list[str]:
    """On a shared phone, one PASS speaks for everybody with too few cards to scoop."""
    game, turn = context.table and context.table.game, context.turn
    is_bare_pass = command.verb is Verb.PASS and not command.who
    if not (is_bare_pass and turn and isinstance(game, Wars) and isinstance(game.stage, Scooping)):
        return [command.who]
    short = [seat for seat in turn.seats if len(game.hands[seat]) <= len(game.stage.word)]
    passing = short or turn.seats[:1]
    context.reprompt |= passing != turn.seats
    return context.view.names(passing)


def ready(context: InputContext, command: Command) -> None:
    if context.table and context.turn and context.turn.thinking:
        context.update_line(thought=context.table.ask_key)


def take_back(context: InputContext, command: Command) -> None:
    table = context.table
    if table is None or not isinstance(game := table.game, Axe):
        context.reply("refused.axe_only")
    elif game.over and table.setup.first_try:
        context.reply("refused.daily_is_final")
    elif game.over and not all(table.seats[seat].taken for seat in table.in_play):
        context.reply("refused.game_over")
    else:
        _move(context, command, TakeBack(table.bots), any_seat=True)


def could_be_move(context: InputContext, text: str) -> bool:
    """Whether some bare words would be taken as this phone's move, were they not a command."""
    game = context.table and context.table.game
    if context.turn is None:
        return False
    if isinstance(game, Axe):
        word = commands.one_word(text)
        return word is not None and axe_rules.fault(game, word) is None
    question = game.question if isinstance(game, Wars) else None
    return question is not None and looks_like_answer(question, text)


def gives_way(context: InputContext, command: Command, text: str) -> bool:
    """Whether a text that reads as a command is a move after all.

    Almost any word has the shape of an answer, and a wrong one is final, so it has to be right.
    """
    game = context.table and context.table.game
    question = game.question if isinstance(game, Wars) and context.turn else None
    if question is None:
        return command.loose and could_be_move(context, text)
    if command.verb is Verb.NO and command.rest:
        return could_be_move(context, text)
    if question.category is Category.VERSUS:  # Any valid entry is "right", and is sealed for good.
        return False
    leads = command.rest and command.verb is not Verb.PLAY and question.form is Form.PHRASE
    return bool(command.loose or leads) and judge(question, text).right


def also_a_word(context: InputContext, command: Command, text: str) -> str | None:
    """The word that a lone command could have been. No card's answer is a command proper."""
    in_axe = isinstance(context.table and context.table.game, Axe)
    may_be_answer = command.verb is Verb.CHAT or (command.loose and command.verb is not Verb.READY)
    if command.rest or not (in_axe or may_be_answer):
        return None
    return commands.one_word(text) if could_be_move(context, text) else None


def _play_word(context: InputContext, command: Command, game: Axe) -> None:
    word = commands.one_word(command.rest)
    if word is None or len(word) > names.LONGEST_WORD:
        context.reply("refused.one_word" if context.turn else "general.puzzled")
        return
    refusal = _move(context, command, Play(word))
    if refusal and refusal.reason == "not_a_word":
        near = words.suggest(word, lambda other: axe_rules.fault(game, other) is None, limit=2)
        context.reply("axe.did_you_mean", words=near)


def _answer(context: InputContext, command: Command, game: Wars) -> None:
    question, turn = game.question, context.turn
    if question is None:
        chosen = commands.category(command.rest)
        if turn and chosen is None:
            context.reply("refused.which_category")
        else:
            _move(context, command, Choose(chosen) if chosen else Answer(""))
        return
    answer = tidy(command.rest)
    if words.contains_offensive(command.rest):
        context.reply("refused.offensive")
        return
    if context.now < context.line.owed_until and not (turn and turn.advising):
        if looks_like_answer(question, answer):
            context.update_line(owed_until=0)
        if turn is None or not judge(question, answer).right:
            context.reply("refused.meant_for_last", asked=turn is not None)
            return
    _move(context, command, Answer(answer, spoken=context.call is not None))


def _came_late(context: InputContext) -> bool:
    """Whether time ran out as this came in, so that it can't be for what is asked now."""
    assert context.session
    turn = context.turn
    late = context.session.loaded.ask_key != context.session.table.ask_key
    if late or (turn and turn.key != context.line.prompted):
        context.reply("refused.too_late")
        return True
    return False


def _move(
    context: InputContext, command: Command, move: table_play.Move, *, any_seat: bool = False
) -> Refusal | None:
    """Move for the seat named, or the one asked, or with `any_seat` the first that can."""
    assert context.session
    table, turn = context.session.table, context.turn
    seats = list(dict.fromkeys([*(turn.seats if turn else ()), *context.seats]))
    if command.who:
        seats = [seat for seat in seats if table.seats[seat].name == command.who]
    refusals = []
    for seat in seats if any_seat else seats[:1]:
        stepped = table_play.step_game(table, seat, move, context.session.box)
        if not isinstance(stepped, Refusal):
            context.apply(stepped)
            if turn and turn.kind is Kind.CONTEST and isinstance(move, Answer | Agree | Pass):
                context.update_line(thought=table.ask_key)
            return None
        refusals.append(stepped)
    refusal = min(refusals, key=_remoteness, default=refuse("not_your_seat"))
    context.refuse(refusal)
    return refusal


def _remoteness(refusal: Refusal) -> int:
    """Of several seats' refusals, the likeliest to be the player's lacks the fewest cards."""
    return len(str(refusal.facts.get("lacking", "")))
