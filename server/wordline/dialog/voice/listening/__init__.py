"""From a transcript to a reading. Each kind of thing that a game asks for has its own module."""

from wordline import hearing
from wordline.dialog import actions, commands
from wordline.dialog.commands import Command, Verb
from wordline.dialog.scene import Scene
from wordline.dialog.voice import moment
from wordline.dialog.voice.listening import answers, axe, going_out, replies, requests
from wordline.dialog.voice.listening.ear import Ear
from wordline.dialog.voice.reading import TALK, Reading, certain
from wordline.dialog.voice.state import MOST_OFFERED, Input, Repair
from wordline.games.axe.state import Axe
from wordline.games.wars.state import Wars


def read(scene: Scene, repair: Repair, said: Input) -> Reading:
    command = actions.in_context(scene, commands.parse(said.speech, scene.names))
    ear = Ear(scene, repair, said, requests.from_the_menu(scene, command))
    if ear.is_satnav or ear.is_about_another:
        return TALK
    if requests.is_plain(ear):
        return requests.plain(ear)
    if scene.line.away:
        return requests.while_paused(ear)
    game = scene.table and scene.table.game
    if isinstance(game, Wars) and not game.over:
        return going_out.read(ear, game) or _in_wars(ear, game)
    if isinstance(game, Axe) and not game.over:
        return axe.read(ear, game) if scene.turn else _off_turn(ear)
    return requests.by_sound(ear)


def marked(scene: Scene, speech: str, like: Command | None) -> str:
    """A word that we asked for, marked as the move that it completes or replaces was."""
    is_bare = commands.parse(speech).verb is Verb.WORDS
    if not (is_bare and (commands.one_word(speech) or hearing.spelled_letters(speech))):
        return speech
    who = f"{like.who}: " if like and like.who else ""
    if like and like.verb is Verb.OUT:
        return f"{who}{Verb.OUT} {speech}"
    return f"{who}{Verb.PLAY} {speech}" if len(scene.seats) > 1 else speech


def second_thoughts(scene: Scene, repair: Repair, said: Input) -> Reading:
    """Straight after a word went in: a spelling of the one that was meant, or an unclear no."""
    game = scene.table and scene.table.game
    if not isinstance(game, Axe) or len(scene.seats) > 1:
        return TALK
    if hearing.spelled_letters(said.speech):
        return axe.correction(Ear(scene, repair, said, commands.parse(said.speech)), game)
    if not replies.sounds_like_no(said.speech):
        return TALK
    others = [c for c in read(scene, Repair(), said).commands if c.verb is Verb.PLAY]
    return Reading((Command(Verb.OOPS), *others[: MOST_OFFERED - 1]))


def _in_wars(ear: Ear, game: Wars) -> Reading:
    if replies.is_yes(ear.said.speech) and not ear.shared and moment.may_agree(ear.scene):
        return Reading((Command(Verb.AGREE),))
    if ear.command.verb in (Verb.YES, Verb.NO) and not ear.command.rest:
        return TALK  # A late reply to a read-back, and no answer to the next question.
    if ear.scene.turn is None:
        return _off_turn(ear)
    if game.question:
        return answers.read(ear, game.question)
    if not game.scoop and commands.category(ear.command.rest):
        return certain(Command(Verb.PLAY, ear.command.rest, ear.command.who))
    return requests.by_sound(ear)


def _off_turn(ear: Ear) -> Reading:
    """A move out of turn goes to the game, which refuses it and says why."""
    is_move = ear.command.verb is Verb.PLAY and commands.one_word(ear.command.rest)
    return certain(ear.command) if is_move else requests.by_sound(ear)
