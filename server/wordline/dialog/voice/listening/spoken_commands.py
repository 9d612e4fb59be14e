"""Hearing commands and the names on a menu: anything that is not a word or an answer."""

from wordline.dialog import actions, commands, new_game
from wordline.dialog.actions import moves
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.voice.listening.spoken import Guess, Heard, SpokenInput
from wordline.dialog.voice.reading import TALK, Reading, certain
from wordline.engine.game import Refusal
from wordline.language.numbers import number
from wordline.language.text import one_word, tokens

_LIKELY = 0.9  # The chance above which a harmless command is carried out unasked.
_WORTH_ASKING = 0.25  # And below which no command is offered, where none is being waited for.
_RUNNER_UP = 0.1  # The share of the best name's chance that a second needs, at a menu.

_HARMLESS = {Verb.REPEAT, Verb.MENU, Verb.RULES, Verb.SCORE, Verb.LETTERS, Verb.HINT, Verb.BACK}
_ALWAYS_ASKED = {Verb.LEAVE, Verb.FORGET, Verb.REMOVE}
_NO_REQUEST = {Verb.WORDS, *commands.MOVES, Verb.CHAT, Verb.YES, Verb.NO}
_PACES = {Verb.SLOWER, Verb.FASTER}
_TAKE_A_NAME = {Verb.NAME, Verb.ADD, Verb.REMOVE, Verb.DEFINE, Verb.RULES}


def from_the_menu(context: InputContext, command: Command) -> Command:
    """A menu's key, said and not pressed."""
    said = commands.choice_in(command.rest)
    if context.table is None and command.verb == Verb.WORDS and len(said) == 1:
        key = WORDINGS["keypad"]["menu"].get(str(number(said[0])))
        return commands.parse(key) if key else command
    return command


def is_plain(spoken: SpokenInput) -> bool:
    """Whether the transcript is a command word for word, and not taken for a move."""
    command = spoken.command
    if command.verb in WORDINGS["take_a_word"]:
        return not command.rest and spoken.context.expecting.may_lay_down
    if command.verb in _NO_REQUEST:
        return False
    if command.loose and not (
        spoken.shared or command.verb in _PACES or spoken.context.expecting.question
    ):
        return not moves.could_be_move(spoken.context, spoken.speech)
    return True


def plain(spoken: SpokenInput) -> Reading:
    if _only_sounds_like_one(spoken):
        return TALK
    if _is_garbled_order(spoken) and (reading := by_sound(spoken)):
        return reading
    return Reading((spoken.command,)) if _is_doubtful(spoken) else certain(spoken.command)


def harmless(heard: Heard) -> Reading:
    """A command, heard in place of a word, that is likely and safe enough to carry out."""
    for best in heard.guesses[:1]:
        if best.command.verb in _HARMLESS and not heard.marked and _is_likely(best):
            return certain(best.command)
    return TALK


def by_sound(spoken: SpokenInput) -> Reading:
    """Where no word is expected: a name from a menu, or a command to be confirmed."""
    heard, table = spoken.hear(), spoken.context.table
    if not heard.guesses or spoken.obscene:
        return TALK
    if reading := harmless(heard):
        return reading
    best = heard.guesses[0]
    if spoken.shared and not _is_likely(best):
        return TALK
    if table is None or table.phase == "over" or best.command.verb == Verb.PLAY:
        return _at_a_menu(heard)
    return Reading((best.command,)) if best.chance > _WORTH_ASKING else TALK


def while_paused(spoken: SpokenInput) -> Reading:
    """There is one thing to wait for, so any word or two may be it."""
    back = Command(Verb.BACK)
    if spoken.command.verb in commands.MOVES and one_word(spoken.command.rest):
        return certain(back)  # A move has to wait until they have heard where the game stands.
    may_be_back = spoken.brief and not (
        spoken.shared or spoken.obscene or spoken.repair.has_refused(back)
    )
    reading = by_sound(spoken)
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


def _is_garbled_order(spoken: SpokenInput) -> bool:
    """A game's name with an option that doesn't exist, as "Axe Award" seems to be."""
    if spoken.command.verb != Verb.NEW or not spoken.command.rest:
        return False
    order = new_game.read(spoken.command.rest, spoken.context.env)
    return isinstance(order, Refusal) and order.reason in ("unknown_option", "which_game")


def _is_likely(guess: Guess) -> bool:
    return guess.clean or guess.chance > _LIKELY


def _only_sounds_like_one(spoken: SpokenInput) -> bool:
    """Talk during a game can start like a command: "Add milk to the list"."""
    command, table = spoken.command, spoken.context.table
    if table is None or table.phase != "playing":
        return False
    if command.verb == Verb.JOIN and command.rest:
        return not commands.leading_code(command.rest) or (spoken.shared and _is_bare_code(spoken))
    if command.verb in _TAKE_A_NAME:
        return len(tokens(command.rest)) > 2 and not one_word(command.rest)
    says_stop = command.verb == Verb.GOODBYE and command.loose and "bye" not in spoken.tokens
    return spoken.shared and (says_stop or _only_implies_a_pass(spoken))


def _is_doubtful(spoken: SpokenInput) -> bool:
    """Whether a mistake would cost a turn, a game or the call, and there could be one."""
    context, command = spoken.context, spoken.command
    playing = context.table is not None and context.table.phase == "playing"
    playable = moves.also_a_word(context, command, spoken.speech) is not None
    in_a_word = len(spoken.tokens) == 1 or _is_bare_code(spoken)
    return (
        command.verb in _ALWAYS_ASKED
        or (playing and command.verb == Verb.NAME)
        or (playing and in_a_word and actions.opens_a_table(context, command))
        or (command.loose and command.verb == Verb.GOODBYE)
        or (command.verb == Verb.PASS and command.loose and playable)
        or command.verb in context.expecting.costly
        or (spoken.mumbled and command.verb not in _HARMLESS)
        or _only_implies_a_pass(spoken)
        or actions.needs_second_thought(context, command, playable=playable)
    )


def _only_implies_a_pass(spoken: SpokenInput) -> bool:
    """As "I don't know" does, which may be thinking aloud."""
    return spoken.command.verb == Verb.PASS and set(WORDINGS["heard"]["passing"]).isdisjoint(
        spoken.tokens
    )


def _is_bare_code(spoken: SpokenInput) -> bool:
    return commands.leading_code(spoken.speech) is not None
