"""Hearing commands and the names on a menu: anything that is not a word or an answer."""

from wordline.dialog import actions, commands, orders
from wordline.dialog.actions import lobby, moving
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.scene import Scene
from wordline.dialog.voice import moment
from wordline.dialog.voice.listening.ear import Ear, Guess, Heard
from wordline.dialog.voice.reading import TALK, Reading, certain
from wordline.games.core import Refusal

_LIKELY = 0.9  # The chance above which a harmless command is carried out unasked.
_WORTH_ASKING = 0.25  # And below which no command is offered, where none is being waited for.
_RUNNER_UP = 0.1  # The share of the best name's chance that a second needs, at a menu.

_HARMLESS = {Verb.REPEAT, Verb.MENU, Verb.RULES, Verb.SCORE, Verb.LETTERS, Verb.HINT, Verb.BACK}
_ALWAYS_ASKED = {Verb.LEAVE, Verb.FORGET, Verb.REMOVE}
_NO_REQUEST = {Verb.WORDS, Verb.PLAY, Verb.OUT, Verb.CHAT, Verb.YES, Verb.NO}
_PACES = {Verb.SLOWER, Verb.FASTER}
_TAKE_A_NAME = {Verb.NAME, Verb.ADD, Verb.REMOVE, Verb.DEFINE, Verb.RULES}


def from_the_menu(scene: Scene, command: Command) -> Command:
    """A menu's key, said and not pressed."""
    said = commands.choice_in(command.rest)
    if scene.table is None and command.verb is Verb.WORDS and len(said) == 1:
        key = WORDINGS["keypad"]["menu"].get(str(commands.number(said[0])))
        return commands.parse(key) if key else command
    return command


def is_plain(ear: Ear) -> bool:
    """Whether the transcript is a command word for word, and not taken for a move."""
    command = ear.command
    if command.verb is Verb.OUT:
        return not command.rest and moment.can_go_out(ear.scene)
    if command.verb in _NO_REQUEST:
        return False
    if command.loose and not (ear.shared or command.verb in _PACES or moment.question(ear.scene)):
        return not moving.could_be_move(ear.scene, ear.speech)
    return True


def plain(ear: Ear) -> Reading:
    if _only_sounds_like_one(ear):
        return TALK
    if _is_garbled_order(ear) and (reading := by_sound(ear)):
        return reading
    return Reading((ear.command,)) if _is_doubtful(ear) else certain(ear.command)


def harmless(heard: Heard) -> Reading:
    """A command, heard in place of a word, that is likely and safe enough to carry out."""
    for best in heard.guesses[:1]:
        if best.command.verb in _HARMLESS and not heard.marked and _is_likely(best):
            return certain(best.command)
    return TALK


def by_sound(ear: Ear) -> Reading:
    """Where no word is expected: a name from a menu, or a command to be confirmed."""
    heard, table = ear.hear(), ear.scene.table
    if not heard.guesses or ear.obscene:
        return TALK
    if reading := harmless(heard):
        return reading
    best = heard.guesses[0]
    if ear.shared and not _is_likely(best):
        return TALK
    if table is None or table.phase == "over" or best.command.verb is Verb.PLAY:
        return _at_a_menu(heard)
    return Reading((best.command,)) if best.chance > _WORTH_ASKING else TALK


def while_paused(ear: Ear) -> Reading:
    """There is one thing to wait for, so any word or two may be it."""
    back = Command(Verb.BACK)
    if ear.command.verb in (Verb.PLAY, Verb.OUT) and commands.one_word(ear.command.rest):
        return certain(back)  # A move has to wait until they have heard where the game stands.
    may_be_back = ear.brief and not (ear.shared or ear.obscene or ear.repair.has_refused(back))
    reading = by_sound(ear)
    if may_be_back and (not reading or reading.commands[0].verb not in _HARMLESS):
        return Reading((back,))
    return reading


def _at_a_menu(heard: Heard) -> Reading:
    best, *others = heard.guesses
    if best.clean and best.command.verb not in (Verb.GOODBYE, Verb.OOPS):
        return certain(best.command)
    if heard.talk and best.chance < _WORTH_ASKING:
        return TALK
    close = [guess for guess in others[:1] if guess.chance > _RUNNER_UP * best.chance]
    return Reading(tuple(guess.command for guess in (best, *close)))


def _is_garbled_order(ear: Ear) -> bool:
    """A game's name with an option that doesn't exist, as "Axe Award" seems to be."""
    if ear.command.verb is not Verb.NEW or not ear.command.rest:
        return False
    order = orders.read(ear.command.rest, ear.scene.house.packs())
    return isinstance(order, Refusal) and order.reason in ("unknown_option", "which_game")


def _is_likely(guess: Guess) -> bool:
    return guess.clean or guess.chance > _LIKELY


def _only_sounds_like_one(ear: Ear) -> bool:
    """Talk during a game can start like a command: "Add milk to the list"."""
    command, table = ear.command, ear.scene.table
    if table is None or table.phase != "playing":
        return False
    if command.verb is Verb.JOIN and command.rest:
        return not commands.leading_code(command.rest) or (ear.shared and _is_bare_code(ear))
    if command.verb in _TAKE_A_NAME:
        return len(commands.tokens(command.rest)) > 2 and not commands.one_word(command.rest)
    says_stop = command.verb is Verb.GOODBYE and command.loose and "bye" not in ear.tokens
    return ear.shared and (says_stop or _only_implies_a_pass(ear))


def _is_doubtful(ear: Ear) -> bool:
    """Whether a mistake would cost a turn, a game or the call, and there could be one."""
    scene, command = ear.scene, ear.command
    playing = scene.table is not None and scene.table.phase == "playing"
    playable = moving.also_a_word(scene, command, ear.speech) is not None
    in_a_word = len(ear.tokens) == 1 or _is_bare_code(ear)
    return (
        command.verb in _ALWAYS_ASKED
        or (playing and command.verb is Verb.NAME)
        or (playing and in_a_word and lobby.would_move(scene, command))
        or (command.loose and command.verb is Verb.GOODBYE)
        or (command.verb is Verb.PASS and ((command.loose and playable) or _ends_the_daily(scene)))
        or (ear.mumbled and command.verb not in _HARMLESS)
        or _only_implies_a_pass(ear)
        or actions.needs_second_thought(scene, command, playable=playable)
    )


def _ends_the_daily(scene: Scene) -> bool:
    """A pass there is final, where in any other solitaire OOPS would take it back."""
    return bool(scene.table and scene.table.setup.first_try and scene.turn)


def _only_implies_a_pass(ear: Ear) -> bool:
    """As "I don't know" does, which may be thinking aloud."""
    return ear.command.verb is Verb.PASS and set(WORDINGS["heard"]["passing"]).isdisjoint(
        ear.tokens
    )


def _is_bare_code(ear: Ear) -> bool:
    return commands.leading_code(ear.speech) is not None
