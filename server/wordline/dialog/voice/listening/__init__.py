"""From a transcript to a reading. Each kind of thing that a game asks for has its own module."""

from wordline import hearing
from wordline.dialog import actions, commands
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.expectations import AnAnswer, AWord, Expecting, OneOf
from wordline.dialog.voice.listening import answers, from_letters, spoken_commands, word, yes_no
from wordline.dialog.voice.listening.spoken import SpokenInput
from wordline.dialog.voice.reading import TALK, Reading, certain
from wordline.dialog.voice.state import MOST_OFFERED, Input, Repair
from wordline.language.text import one_word


def read(context: InputContext, repair: Repair, said: Input) -> Reading:
    command = actions.in_context(context, commands.parse(said.speech, context.names))
    spoken = SpokenInput(context, repair, said, spoken_commands.from_the_menu(context, command))
    if spoken.is_satnav or spoken.is_about_another:
        return TALK
    if spoken_commands.is_plain(spoken):
        return spoken_commands.plain(spoken)
    if context.line.away:
        return spoken_commands.while_paused(spoken)
    if context.table and context.table.phase == "playing":
        expecting = context.expecting
        laid_down = from_letters.read(spoken, expecting.letters) if expecting.letters else TALK
        return laid_down or _in_play(spoken, expecting)
    return spoken_commands.by_sound(spoken)


def marked(context: InputContext, speech: str, like: Command | None) -> str:
    """A word that we asked for, marked as the move that it completes or replaces was."""
    is_bare = commands.parse(speech).verb == Verb.WORDS
    if not (is_bare and (one_word(speech) or hearing.spelled_letters(speech))):
        return speech
    who = f"{like.who}: " if like and like.who else ""
    if like and like.verb in WORDINGS["take_a_word"]:
        return f"{who}{like.verb} {speech}"
    return f"{who}{Verb.PLAY} {speech}" if len(context.seats) > 1 else speech


def second_thoughts(context: InputContext, repair: Repair, said: Input) -> Reading:
    """Straight after a word went in: a spelling of the one that was meant, or an unclear no."""
    undo = context.expecting.undo
    if undo is None or len(context.seats) > 1:
        return TALK
    if hearing.spelled_letters(said.speech):
        return word.correction(
            SpokenInput(context, repair, said, commands.parse(said.speech)), undo
        )
    if not yes_no.sounds_like_no(said.speech):
        return TALK
    others = [c for c in read(context, Repair(), said).commands if c.verb == Verb.PLAY]
    return Reading((Command(Verb.OOPS), *others[: MOST_OFFERED - 1]))


def _in_play(spoken: SpokenInput, expecting: Expecting) -> Reading:
    command = spoken.command
    if isinstance(expecting.move, AWord):
        return word.read(spoken, expecting.move)
    if yes_no.is_yes(spoken.said.speech) and not spoken.shared and expecting.on_yes:
        return Reading((expecting.on_yes,))
    if command.verb in (Verb.YES, Verb.NO) and not command.rest and not expecting.undo:
        return TALK  # A late reply to a read-back, and no answer to the next question.
    if spoken.context.turn is None:
        return _off_turn(spoken)
    match expecting.move:
        case AnAnswer(question):
            return answers.read(spoken, question)
        case OneOf() as choices if choices.chosen(command.rest):
            return certain(Command(Verb.PLAY, command.rest, command.who))
    return spoken_commands.by_sound(spoken)


def _off_turn(spoken: SpokenInput) -> Reading:
    """A move out of turn goes to the game, which refuses it and says why."""
    is_move = spoken.command.verb == Verb.PLAY and one_word(spoken.command.rest)
    return certain(spoken.command) if is_move else spoken_commands.by_sound(spoken)
