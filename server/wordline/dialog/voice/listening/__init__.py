"""From a transcript to a reading. Each kind of thing that a game asks for has its own module."""

from wordline import hearing
from wordline.dialog import actions, commands
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.voice import moment
from wordline.dialog.voice.listening import answers, axe, going_out, spoken_commands, yes_no
from wordline.dialog.voice.listening.spoken import SpokenInput
from wordline.dialog.voice.reading import TALK, Reading, certain
from wordline.dialog.voice.state import MOST_OFFERED, Input, Repair
from wordline.games.axe.state import Axe
from wordline.games.wars.state import Wars


def read(context: InputContext, repair: Repair, said: Input) -> Reading:
    command = actions.in_context(context, commands.parse(said.speech, context.names))
    spoken = SpokenInput(context, repair, said, spoken_commands.from_the_menu(context, command))
    if spoken.is_satnav or spoken.is_about_another:
        return TALK
    if spoken_commands.is_plain(spoken):
        return spoken_commands.plain(spoken)
    if context.line.away:
        return spoken_commands.while_paused(spoken)
    game = context.table and context.table.game
    if isinstance(game, Wars) and not game.over:
        return going_out.read(spoken, game) or _in_wars(spoken, game)
    if isinstance(game, Axe) and not game.over:
        return axe.read(spoken, game) if context.turn else _off_turn(spoken)
    return spoken_commands.by_sound(spoken)


def marked(context: InputContext, speech: str, like: Command | None) -> str:
    """A word that we asked for, marked as the move that it completes or replaces was."""
    is_bare = commands.parse(speech).verb is Verb.WORDS
    if not (is_bare and (commands.one_word(speech) or hearing.spelled_letters(speech))):
        return speech
    who = f"{like.who}: " if like and like.who else ""
    if like and like.verb is Verb.OUT:
        return f"{who}{Verb.OUT} {speech}"
    return f"{who}{Verb.PLAY} {speech}" if len(context.seats) > 1 else speech


def second_thoughts(context: InputContext, repair: Repair, said: Input) -> Reading:
    """Straight after a word went in: a spelling of the one that was meant, or an unclear no."""
    game = context.table and context.table.game
    if not isinstance(game, Axe) or len(context.seats) > 1:
        return TALK
    if hearing.spelled_letters(said.speech):
        return axe.correction(SpokenInput(context, repair, said, commands.parse(said.speech)), game)
    if not yes_no.sounds_like_no(said.speech):
        return TALK
    others = [c for c in read(context, Repair(), said).commands if c.verb is Verb.PLAY]
    return Reading((Command(Verb.OOPS), *others[: MOST_OFFERED - 1]))


def _in_wars(spoken: SpokenInput, game: Wars) -> Reading:
    if yes_no.is_yes(spoken.said.speech) and not spoken.shared and moment.may_agree(spoken.context):
        return Reading((Command(Verb.AGREE),))
    if spoken.command.verb in (Verb.YES, Verb.NO) and not spoken.command.rest:
        return TALK  # A late reply to a read-back, and no answer to the next question.
    if spoken.context.turn is None:
        return _off_turn(spoken)
    if game.question:
        return answers.read(spoken, game.question)
    if not game.scoop and commands.category(spoken.command.rest):
        return certain(Command(Verb.PLAY, spoken.command.rest, spoken.command.who))
    return spoken_commands.by_sound(spoken)


def _off_turn(spoken: SpokenInput) -> Reading:
    """A move out of turn goes to the game, which refuses it and says why."""
    is_move = spoken.command.verb is Verb.PLAY and commands.one_word(spoken.command.rest)
    return certain(spoken.command) if is_move else spoken_commands.by_sound(spoken)
