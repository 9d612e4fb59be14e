"""From a transcript to what the caller may have meant, and how sure of it we are."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from wordline import hearing, words
from wordline.dialog import actions, commands
from wordline.dialog.actions import moving
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.scene import Scene
from wordline.dialog.voice import moment
from wordline.dialog.voice.state import Input, Offer, Repair
from wordline.games.axe import rules as axe_rules
from wordline.games.axe.state import Axe
from wordline.games.core import Refusal
from wordline.games.wars import letters
from wordline.games.wars.judges import judge, looks_like_answer
from wordline.games.wars.question import Category, Form, Question
from wordline.games.wars.state import Wars

MOST_OFFERED = 3
_LIKELY = 0.75  # The chance above which a harmless command is carried out unasked.
_WORTH_ASKING = 0.25  # The chance below which a command isn't offered when no word is expected.
_LOW_CONFIDENCE = 0.3
_HARMLESS = {Verb.REPEAT, Verb.MENU, Verb.RULES, Verb.SCORE, Verb.LETTERS, Verb.HINT, Verb.BACK}
_ALWAYS_ASKED = {Verb.LEAVE, Verb.FORGET, Verb.REMOVE}
_NO_COMMAND = {Verb.WORDS, Verb.PLAY, Verb.OUT, Verb.CHAT, Verb.YES, Verb.NO}


class Sure(Enum):
    CERTAIN = auto()  # Carry it out.
    CLEAR = auto()  # Read it back; a yes or a short silence carries it out.
    UNSURE = auto()  # Offer it, and wait for a yes or a number.


class Reading(NamedTuple):
    """With no commands, a try is a miss, and anything else is talk."""

    commands: tuple[Command, ...] = ()
    sure: Sure = Sure.UNSURE
    is_try: bool = False
    refusal: Refusal | None = None  # Why what was plainly said can't be played.


class _Heard(NamedTuple):
    hearing: hearing.Hearing
    guesses: list[tuple[Command, hearing.Guess]]
    meant: bool  # Marked, spelled or asked for again: surely addressed to us.


def read(scene: Scene, repair: Repair, said: Input) -> Reading:
    command = actions.in_context(scene, commands.parse(said.speech, scene.names))
    game, turn = scene.table and scene.table.game, scene.turn
    gives_way = (
        command.loose and moving.could_be_move(scene, said.speech) and not scene.listener.shared
    )
    if command.verb not in _NO_COMMAND and not gives_way:
        return _plain_command(scene, command, said)
    if (
        isinstance(game, Wars)
        and not game.over
        and (command.verb is Verb.OUT or (turn and game.scoop))
    ):
        reading = _going_out(scene, game, repair, said, command)
        if reading.commands or not command.loose:
            return reading
    if turn and isinstance(game, Axe):
        return _axe_word(scene, game, repair, said, command)
    if turn and isinstance(game, Wars) and game.question:
        return _answer(scene, game.question, repair, said, command)
    if command.verb is Verb.PLAY and not turn and commands.one_word(command.rest):
        return Reading((command,), Sure.CERTAIN)  # Out of turn, which the game will explain.
    if turn and commands.category(command.rest):
        return Reading((replace(command, verb=Verb.PLAY),), Sure.CERTAIN)
    heard = _hear(scene, repair, said.speech)
    return _command_by_sound(scene, heard) or _choice_by_sound(scene, heard)


def choice(offer: Offer, speech: str) -> Command | None:
    """The offered command that the caller picks, or NO. None if they said something else."""
    offered, no = offer.commands, Command(Verb.NO)
    command = commands.parse(speech)
    said = [token for token in commands.tokens(speech) if token not in WORDINGS["choosing"]]
    if said and all(commands.parse(token).verb is Verb.NO for token in said):
        return no
    if command.verb in (Verb.NO, Verb.OOPS) and not command.rest:
        return no
    if command.verb is Verb.YES or " ".join(said) in WORDINGS["assent"]:
        return offered[0]
    for each in offered:
        if command.verb in (Verb.WORDS, each.verb) and commands.tokens(
            command.rest
        ) == commands.tokens(each.rest):
            return each
    place = commands.number(said[0]) if len(said) == 1 and len(offered) > 1 else None
    if place and place <= len(offered):
        return offered[place - 1]
    if len(said) != 1 or command.verb not in (Verb.WORDS, Verb.CHAT):
        return None
    # One unclear word: a mangled answer to our question, unless it is more like another word.
    ways = {"no": WORDINGS["heard"]["no"], "0": WORDINGS["heard"]["yes"]}
    if len(offered) > 1:
        ways |= {
            str(n): [*ways.get(str(n), ()), WORDINGS["numbers"][n + 1][0]]
            for n in range(len(offered))
        }
    best = next(iter(hearing.hear([speech], hearing.Expected(phrases=ways)).guesses), None)
    if best is None or best.chance < _LIKELY:
        return None
    return no if best.value == "no" else offered[int(best.value)]


def _plain_command(scene: Scene, command: Command, said: Input) -> Reading:
    playing = scene.table is not None and scene.table.phase == "playing"
    about_a_name = command.verb in (Verb.NAME, Verb.ADD, Verb.REMOVE, Verb.DEFINE)
    if (
        playing
        and about_a_name
        and len(commands.tokens(command.rest)) > 2
        and not commands.one_word(command.rest)
    ):
        return Reading()  # "Add milk to the list."
    playable = moving.also_a_word(scene, command, said.speech) is not None
    doubtful = (
        command.verb in _ALWAYS_ASKED
        or (playing and command.verb is Verb.NAME)
        or (command.loose and command.verb is Verb.GOODBYE)
        or (_mumbled(said) and command.verb not in _HARMLESS)
        or actions.needs_second_thought(scene, command, playable=playable)
    )
    return Reading((command,), Sure.UNSURE if doubtful else Sure.CERTAIN)


def _axe_word(scene: Scene, game: Axe, repair: Repair, said: Input, command: Command) -> Reading:
    def allows(word: str) -> bool:
        return axe_rules.is_legal(game, word)

    heard = _hear(scene, repair, _without_name(said, command), moment.axe_vocabulary(), allows)
    if reading := _command_by_sound(scene, heard):
        return reading
    if _is_talk(scene, heard, said):
        return Reading()
    literal, clean = heard.hearing.literal, _clean_words(heard)
    if heard.hearing.spelled and literal in repair.refused and allows(literal):
        return Reading((Command(Verb.PLAY, literal),), is_try=True)  # A change of mind.
    if len(clean) == 1 and heard.meant and not _mumbled(said):
        assert scene.table
        final = scene.table.setup.puzzle is not None and axe_rules.would_end(game, clean[0].rest)
        sure = Sure.CLEAR if scene.table.in_company or final else Sure.CERTAIN
        return Reading((clean[0],), sure, is_try=True)
    if len(clean) > 1 and heard.meant:
        return Reading(tuple(clean[:MOST_OFFERED]), is_try=True)  # NIGHT or KNIGHT.
    offers = _top(command for command, _ in heard.guesses)
    explain = not clean and literal.isalpha() and (words.is_word(literal) or not offers)
    return Reading(offers, is_try=True, refusal=axe_rules.fault(game, literal) if explain else None)


def _answer(
    scene: Scene, question: Question, repair: Repair, said: Input, command: Command
) -> Reading:
    """Read an answer as it sounded. Whether it is right plays no part, so nothing leaks."""
    speech, form = _without_name(said, command), question.form
    heard = _hear(scene, repair, speech, hearing.any_word() if form is Form.WORD else None)
    if reading := _command_by_sound(scene, heard):
        return reading
    literal = heard.hearing.literal
    if command.verb is Verb.PLAY or not (heard.hearing.marked or heard.hearing.spelled):
        literal = " ".join(commands.tokens(command.rest))
    if heard.hearing.spelled and form is not Form.PICK:
        literal = heard.hearing.literal
    shaped = (
        bool(literal)
        and not words.contains_offensive(literal)
        and looks_like_answer(question, literal)
    )
    meant = heard.meant or command.verb is Verb.PLAY
    if not meant and (scene.listener.shared or (not shaped and _is_talk(scene, heard, said))):
        return Reading()

    by_sound = [command for command, _ in heard.guesses if command.verb is Verb.PLAY]
    plain = shaped
    if form is Form.LETTERS or (
        heard.hearing.spelled and question.category is Category.PROOFER and form is Form.WORD
    ):
        literal, by_sound = hearing.spelled_letters(speech) or "", []  # A misspelling stays wrong.
        plain = bool(literal) and not words.is_offensive(literal)
        if not literal:
            return Reading(refusal=Refusal("spell_it"))
    elif form is Form.WORD:
        plain = shaped and all(words.is_word(w) or words.pronunciations(w) for w in literal.split())
    elif form is Form.PICK and shaped:
        shown = judge(question, literal, spoken=True).shown
        options = (" ".join(commands.tokens(option)) for option in question.options)
        literal = next((str(n) for n, option in enumerate(options, 1) if option == shown), literal)
    elif form in (Form.NUMBER, Form.LETTER) and shaped:
        literal = judge(question, literal, spoken=True).shown
    as_said = Command(Verb.PLAY, literal, command.who)
    if plain and (literal not in repair.refused or not by_sound):
        clear = meant and literal not in repair.refused and not _mumbled(said)
        return Reading((as_said,), Sure.CLEAR if clear else Sure.UNSURE, is_try=True)
    offers = [replace(each, who=command.who) for each in by_sound]
    if shaped and literal not in repair.refused:
        offers.insert(MOST_OFFERED - 1, as_said)
    return Reading(_top(offers), is_try=True)


def _going_out(scene: Scene, game: Wars, repair: Repair, said: Input, command: Command) -> Reading:
    assert scene.table
    seats = [s for s in scene.seats if command.who in ("", scene.table.seats[s].name)]
    hands = [game.hands[seat] for seat in seats]
    announced = command.verb is Verb.OUT
    speech = command.rest if announced else _without_name(said, command)
    heard = _hear(
        scene, repair, speech, moment.hand_vocabulary(*hands), with_commands=not announced
    )
    if not announced and (reading := _command_by_sound(scene, heard)):
        return reading
    literal = heard.hearing.literal.replace(" ", "")
    held = len(literal) >= letters.SHORTEST_WORD and any(
        not letters.lacking(h, literal) for h in hands
    )
    meant = announced or heard.meant
    if not meant and (_is_talk(scene, heard, said) or not held):
        return _choice_by_sound(scene, heard)
    # Only what sounds close is offered, or a mumble would be a way to list the hand's words.
    close = [
        guess.value for _, guess in heard.guesses if guess.is_word and guess.chance > _WORTH_ASKING
    ]
    found = [literal] if held and literal not in repair.refused else []
    found = list(dict.fromkeys(found + close if words.is_word(literal) else close + found))
    offers = _top(Command(Verb.OUT, word, command.who) for word in found)
    if not offers and not command.loose and commands.one_word(speech) and not held:
        return Reading(
            (Command(Verb.OUT, speech, command.who),), Sure.CERTAIN
        )  # To be told why not.
    if meant and offers and offers[0].rest == literal:
        return Reading(offers[:1], Sure.CLEAR, is_try=True)
    return Reading(offers, is_try=True)


def _hear(
    scene: Scene,
    repair: Repair,
    speech: str,
    vocabulary: hearing.Vocabulary | None = None,
    allows: Callable[[str], bool] = lambda word: True,
    *,
    with_commands: bool = True,
) -> _Heard:
    meanings = moment.meanings(scene) if with_commands else {}
    named = {f"{c.verb} {c.rest}": c for c in meanings if label(c) not in repair.refused}
    expected = hearing.Expected(
        vocabulary,
        lambda word: word not in repair.refused and allows(word),
        {name: meanings[command] for name, command in named.items()},
    )
    heard = hearing.hear([*repair.tries, speech], expected)
    guesses = [
        (Command(Verb.PLAY, g.value) if g.is_word else named[g.value], g) for g in heard.guesses
    ]
    return _Heard(heard, guesses, heard.marked or heard.spelled)


def label(command: Command) -> str:
    """What is remembered of an offer that was turned down."""
    return command.rest or f"({command.verb})"


def _command_by_sound(scene: Scene, heard: _Heard) -> Reading | None:
    """A command that is clear enough to carry out without asking."""
    if not heard.guesses or heard.hearing.marked:
        return None
    command, guess = heard.guesses[0]
    likely = guess.clean or guess.chance > _LIKELY
    return Reading((command,), Sure.CERTAIN) if likely and command.verb in _HARMLESS else None


def _choice_by_sound(scene: Scene, heard: _Heard) -> Reading:
    """Where no word is expected: a name from a menu, or a command to be confirmed."""
    table, choices = scene.table, [(c, guess) for c, guess in heard.guesses if not guess.is_word]
    if not choices:
        return Reading()
    command, best = choices[0]
    at_a_menu = table is None or table.phase == "over" or (scene.turn and command.verb is Verb.PLAY)
    if best.clean and at_a_menu and command.verb is not Verb.GOODBYE:
        return Reading((command,), Sure.CERTAIN)
    if table and scene.listener.shared and best.chance < _LIKELY:
        return Reading()
    if at_a_menu and not heard.hearing.talk:
        return Reading(_top(c for c, _ in choices)[: 1 if best.chance > _LIKELY else 2])
    return Reading((command,)) if best.chance > _WORTH_ASKING else Reading()


def _is_talk(scene: Scene, heard: _Heard, said: Input) -> bool:
    if heard.meant:
        return heard.hearing.talk and len(commands.tokens(said.speech)) > 4
    return heard.hearing.talk or scene.listener.shared


def _clean_words(heard: _Heard) -> list[Command]:
    return [command for command, guess in heard.guesses if guess.is_word and guess.clean]


def _without_name(said: Input, command: Command) -> str:
    """The transcript, less a player's name at its start."""
    if not command.who:
        return said.speech
    return f"{WORDINGS['heard']['markers'][0]} {command.rest}"


def _mumbled(said: Input) -> bool:
    return said.confidence is not None and 0 < said.confidence < _LOW_CONFIDENCE


def _top(offers: Iterable[Command]) -> tuple[Command, ...]:
    return tuple(dict.fromkeys(offers))[:MOST_OFFERED]
