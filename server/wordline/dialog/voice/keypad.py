"""Everything that can be said can be keyed: choices, codes, words, and commands after a star."""

from collections.abc import Iterable, Sequence
from functools import partial

from rapidfuzz.distance import Levenshtein

from wordline import hearing
from wordline.decks.question import Form, Question
from wordline.dialog import commands
from wordline.dialog.actions import codes
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.voice import moment
from wordline.dialog.voice.reading import Reading, Sure, certain
from wordline.engine.game import Kind, refuse
from wordline.games.axe import rules as axe_rules
from wordline.games.axe.state import Axe
from wordline.games.wars import letters
from wordline.games.wars.state import Wars

_KEYS = WORDINGS["keypad"]
_LETTERS = ("", "", "abc", "def", "ghi", "jkl", "mno", "pqrs", "tuv", "wxyz")
_KEY_FOR = {ord(letter): str(key) for key, held in enumerate(_LETTERS) for letter in held}
_LIKELIEST = str.maketrans("23456789", "aeilnsty", "01")
_SPACE = "0"
_MOST_WORDS = 9  # Offered three at a time.
_MOST_SLIPS = 3


def choice(offered: Sequence[Command], keys: str) -> Command | None:
    """An offer's number picks it, and any other digit turns them all down."""
    if len(keys) != 1 or not keys.isdigit():
        return None
    return offered[int(keys) - 1] if 0 < int(keys) <= len(offered) else Command(Verb.NO)


def read(context: InputContext, keys: str, *, greeting: bool) -> Reading:
    table, digits = context.table, keys.lstrip("*")
    if keys in _KEYS["starred"]:
        return certain(commands.parse(_KEYS["starred"][keys]))
    if not digits.isdigit():
        return certain(Command(Verb.CHAT))  # "Listen to me."
    if table is None or table.phase != "playing":
        menu = _KEYS["lobby" if table and table.game is None else "menu"]
        return certain(
            Command(Verb.JOIN, digits) if digits[1:] else commands.parse(menu.get(digits, "menu"))
        )
    if context.line.away:
        return certain(Command(Verb.BACK))
    reading = _move(context, digits, starred=keys != digits)
    if greeting and len(keys) == codes.JOIN_DIGITS:  # It may be the code of another table.
        moves = reading.commands[:2] if reading.sure is not Sure.CERTAIN else ()
        return Reading((*moves, Command(Verb.JOIN, digits)))
    return reading


def _move(context: InputContext, digits: str, *, starred: bool) -> Reading:
    game, turn = context.table and context.table.game, context.turn
    if isinstance(game, Wars) and (starred or game.scoop) and digits[1:]:
        return _offer(Verb.OUT, _held_words(digits, [game.hands[seat] for seat in context.seats]))
    if isinstance(game, Wars) and turn and game.question:
        return _answer(game.question, digits)
    if turn and turn.kind is Kind.CHOOSE:
        return certain(Command(Verb.PLAY, digits))
    if isinstance(game, Axe) and turn and digits[1:]:
        allows = partial(axe_rules.is_legal, game)
        return _offer(Verb.PLAY, hearing.keyed_words(digits, moment.axe_vocabulary(), allows))
    return certain(Command(Verb.MENU if digits == "0" else Verb.REPEAT))


def _held_words(digits: str, hands: list[str]) -> list[str]:
    def is_held(word: str) -> bool:
        return any(not letters.lacking(hand, word) for hand in hands)

    long_enough = len(digits) >= letters.SHORTEST_WORD
    return hearing.keyed_words(digits, hearing.any_word(), is_held) if long_enough else []


def _answer(question: Question, digits: str) -> Reading:
    match question.form:
        case Form.PICK | Form.NUMBER:
            return certain(Command(Verb.PLAY, digits))
        case Form.LETTER:
            return _offer(Verb.PLAY, _LETTERS[int(digits[0])])
        case Form.LETTERS:
            return _offer(Verb.PLAY, filter(None, [_spelling(digits, question.answer)]))
    parts = [hearing.keyed_words(part, hearing.any_word()) for part in digits.split(_SPACE) if part]
    return _offer(Verb.PLAY, _phrases(parts) if all(parts) else [])


def _phrases(parts: list[list[str]]) -> list[str]:
    """The commonest word on each run of keys, and then the same with one word changed."""
    firsts = [found[0] for found in parts]
    changes = sorted((rank, at) for at, found in enumerate(parts) for rank in range(len(found)))
    return [" ".join([*firsts[:at], parts[at][rank], *firsts[at + 1 :]]) for rank, at in changes]


def _spelling(digits: str, word: str) -> str:
    """The caller's spelling of a word. Refusing keys that spell no word would be a free guess."""
    spelled, keys = list(digits.translate(_LIKELIEST)), word.lower().translate(_KEY_FOR)
    if len(spelled) == len(digits) and Levenshtein.distance(digits, keys) <= _MOST_SLIPS:
        for same in Levenshtein.opcodes(digits, keys).as_matching_blocks():
            spelled[same.a : same.a + same.size] = word.lower()[same.b : same.b + same.size]
    return "".join(spelled)


def _offer(verb: Verb, found: Iterable[str]) -> Reading:
    offers = tuple(Command(verb, word) for word in dict.fromkeys(found))[:_MOST_WORDS]
    if not offers:
        return Reading(refusal=refuse("no_keyed_word"))
    return Reading(offers, Sure.UNSURE if offers[1:] else Sure.CLEAR)
