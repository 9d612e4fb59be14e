"""Everything that can be said can be keyed: choices, codes, words, and commands after a star."""

from collections.abc import Iterable, Sequence

from rapidfuzz.distance import Levenshtein

from wordline import hearing
from wordline.decks.question import Form, Question
from wordline.dialog import commands
from wordline.dialog.actions import codes
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.expectations import AnAnswer, AWord, FromLetters, OneOf
from wordline.dialog.voice.reading import Reading, Sure, certain
from wordline.engine.game import refuse
from wordline.language.letters import keys_for, letters_on

_KEYS = WORDINGS["keypad"]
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
        menu = _KEYS["lobby" if table and table.state is None else "menu"]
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
    expecting = context.expecting
    if (letters := expecting.letters) and (starred or letters.to_beat) and digits[1:]:
        return _offer(letters.verb, _held_words(digits, letters))
    match expecting.move:
        case AnAnswer(question):
            return _answer(question, digits)
        case OneOf():
            return certain(Command(Verb.PLAY, digits))
        case AWord() as word if digits[1:]:
            return _offer(Verb.PLAY, hearing.keyed_words(digits, word.vocabulary(), word.is_legal))
    return certain(Command(Verb.MENU if digits == "0" else Verb.REPEAT))


def _held_words(digits: str, letters: FromLetters) -> list[str]:
    if len(digits) < letters.shortest:
        return []
    return hearing.keyed_words(digits, hearing.any_word(), lambda w: bool(letters.holder(w)))


def _answer(question: Question, digits: str) -> Reading:
    match question.form:
        case Form.PICK | Form.NUMBER:
            return certain(Command(Verb.PLAY, digits))
        case Form.LETTER:
            return _offer(Verb.PLAY, letters_on(digits[0]))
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
    spelled, keys = list(digits.translate(_LIKELIEST)), keys_for(word)
    if len(spelled) == len(digits) and Levenshtein.distance(digits, keys) <= _MOST_SLIPS:
        for same in Levenshtein.opcodes(digits, keys).as_matching_blocks():
            spelled[same.a : same.a + same.size] = word.lower()[same.b : same.b + same.size]
    return "".join(spelled)


def _offer(verb: str, found: Iterable[str]) -> Reading:
    offers = tuple(Command(verb, word) for word in dict.fromkeys(found))[:_MOST_WORDS]
    if not offers:
        return Reading(refusal=refuse("no_keyed_word"))
    return Reading(offers, Sure.UNSURE if offers[1:] else Sure.CLEAR)
