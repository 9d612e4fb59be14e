"""Everything that can be said can be keyed: choices, codes, words, and commands after a star."""

from wordline import hearing
from wordline.dialog import commands
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.scene import Scene
from wordline.dialog.voice import moment
from wordline.dialog.voice.listening import MOST_OFFERED, Reading, Sure
from wordline.dialog.voice.state import Offer
from wordline.games.axe import rules as axe_rules
from wordline.games.axe.state import Axe
from wordline.games.core import Kind, Refusal
from wordline.games.wars import letters
from wordline.games.wars.question import Form, Question
from wordline.games.wars.state import Wars

_KEYS = WORDINGS["keypad"]
_LETTERS = ("", "", "abc", "def", "ghi", "jkl", "mno", "pqrs", "tuv", "wxyz")
_NO_WORD = Reading(refusal=Refusal("no_keyed_word"))


def choice(offer: Offer, keys: str) -> Command | None:
    """An offer's number picks it, and any other digit turns them all down."""
    if len(keys) != 1 or not keys.isdigit():
        return None
    return (
        offer.commands[int(keys) - 1] if 0 < int(keys) <= len(offer.commands) else Command(Verb.NO)
    )


def read(scene: Scene, keys: str) -> Reading:
    table, turn = scene.table, scene.turn
    game = table.game if table and table.phase == "playing" else None
    digits = keys.lstrip("*")
    if keys in _KEYS["starred"]:
        return _certain(commands.parse(_KEYS["starred"][keys]))
    if not digits.isdigit():
        return _certain(Command(Verb.CHAT))  # "Listen to me."
    if game is None:
        if len(digits) > 1:
            return _certain(Command(Verb.JOIN, digits))
        menu = _KEYS["lobby" if table and table.game is None else "menu"]
        return _certain(commands.parse(menu.get(digits, _KEYS["starred"]["*0"])))
    if isinstance(game, Wars) and (keys != digits or game.scoop) and len(digits) > 1:
        vocabulary = moment.hand_vocabulary(*(game.hands[seat] for seat in scene.seats))
        long_enough = len(digits) >= letters.SHORTEST_WORD
        return _words(Verb.OUT, hearing.keyed_words(digits, vocabulary, lambda _: long_enough))
    if turn and isinstance(game, Wars) and (turn.kind is Kind.CHOOSE or game.question):
        return _answer(game.question, digits)
    if turn and isinstance(game, Axe) and len(digits) > 1:
        vocabulary = moment.axe_vocabulary()
        found = hearing.keyed_words(digits, vocabulary, lambda word: axe_rules.is_legal(game, word))
        return _words(Verb.PLAY, found)
    return _certain(Command(Verb.MENU if digits == "0" else Verb.REPEAT))


def _answer(question: Question | None, digits: str) -> Reading:
    if question is None or question.form in (Form.PICK, Form.NUMBER):
        return _certain(Command(Verb.PLAY, digits))
    if question.form is Form.LETTER:
        offers = tuple(Command(Verb.PLAY, letter) for letter in _LETTERS[int(digits[0])])
        return Reading(offers) if offers else _NO_WORD
    # Zero is the space bar.
    parts = [
        hearing.keyed_words(p, hearing.any_word(), lambda _: True) for p in digits.split("0") if p
    ]
    if len(parts) > 1 and all(parts):
        return Reading((Command(Verb.PLAY, " ".join(found[0] for found in parts)),))
    return _words(Verb.PLAY, parts[0] if len(parts) == 1 else [])


def _words(verb: Verb, found: list[str]) -> Reading:
    if not found:
        return _NO_WORD
    offers = tuple(Command(verb, word) for word in found[: 2 * MOST_OFFERED])
    return Reading(offers, Sure.CLEAR if len(offers) == 1 else Sure.UNSURE)


def _certain(command: Command) -> Reading:
    return Reading((command,), Sure.CERTAIN)
