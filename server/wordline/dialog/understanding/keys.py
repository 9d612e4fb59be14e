"""Everything that can be said can be keyed: choices, codes, words, and commands after a star."""

import re
from collections.abc import Iterable, Iterator

from rapidfuzz.distance import Levenshtein

from wordline import hearing, words
from wordline.decks.judges import is_the_answer, judge
from wordline.decks.question import Fixed, Form, MostMembers, Question
from wordline.dialog import commands, menus
from wordline.dialog.actions import codes
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.expectations import AnAnswer, AWord, Expecting, FromLetters, OneOf
from wordline.dialog.pending import Pending
from wordline.dialog.understanding.reading import Reading, Stance, Sure, certain, offered
from wordline.engine.game import refuse
from wordline.engine.table import Asked
from wordline.language.letters import keys_for, letters_on
from wordline.language.text import tidy

STARRED: dict[str, str] = WORDINGS["keypad"]["starred"]
_LIKELIEST = str.maketrans("23456789", "aeilnsty", "01")
_SPACE = "0"
_MOST_WORDS = 9  # Offered three at a time.
_MOST_SLIPS = 3
_LONGEST_LAID_DOWN = 14


def read(context: InputContext, keys: str, pending: Pending, *, greeting: bool) -> Reading:
    keys = re.sub(r"^(\*\d)\1+$", r"\1", keys)  # Pressed again, as nothing seemed to happen.
    expecting, digits = context.expecting, keys.lstrip("*")
    if keys in STARRED:
        command = commands.parse(STARRED[keys])
        return offered([command]) if command.verb in expecting.costly else certain(command)
    if choices := pending.offered:
        if not digits.isdigit():
            return Reading(stance=Stance.HESITATES)
        if len(keys) == 1 and 0 < int(keys) <= len(choices):
            return Reading((choices[int(keys) - 1],), Sure.CERTAIN, Stance.ACCEPTS)
        if len(keys) == 1:
            return Reading(stance=Stance.DENIES)
    if not digits.isdigit():
        return certain(Command(Verb.LISTEN))
    if (menu := menus.now(context)) and len(digits) == 1:
        return certain(menu.get(digits, Command(Verb.MENU)))
    if context.table is None or context.table.phase != "playing":
        is_a_move = context.line.asked is Asked.WHO and len(digits) != codes.JOIN_DIGITS
        return certain(menu["1"] if is_a_move else Command(Verb.JOIN, digits))
    if context.line.away:
        return certain(Command(Verb.BACK))
    reading = _move(context, expecting, digits, starred=keys != digits)
    could_be_code = keys == digits and codes.could_be_join_code(digits)
    if could_be_code and (greeting or reading.refusal or expecting.move is None):
        moves = reading.commands[:2] if reading.sure is not Sure.CERTAIN else ()
        return offered([*moves, Command(Verb.JOIN, digits)])._replace(refusal=reading.refusal)
    return reading


def _move(context: InputContext, expecting: Expecting, digits: str, *, starred: bool) -> Reading:
    if (letters := expecting.letters) and (starred or letters.to_beat) and digits[1:]:
        return _offer(letters.verb, _held_words(digits, letters))
    match expecting.move:
        case AnAnswer(question):
            return answer(question, digits, advising=bool(context.turn and context.turn.advising))
        case OneOf():
            return certain(Command(Verb.PLAY, digits))
        case AWord() as word if digits[1:]:
            return _offer(Verb.PLAY, hearing.keyed_words(digits, word.vocabulary(), word.is_legal))
    return certain(Command(Verb.MENU if digits == "0" else Verb.REPEAT))


def _held_words(digits: str, letters: FromLetters) -> list[str]:
    """Every word on those keys that a hand makes, however rare, the commonest first."""

    def spellings(keys: str, hand: str) -> Iterator[str]:
        for letter in set(letters_on(keys[0])) & set(hand):
            rests = spellings(keys[1:], hand.replace(letter, "", 1)) if keys[1:] else [""]
            yield from (letter + rest for rest in rests)

    if not letters.shortest <= len(digits) <= _LONGEST_LAID_DOWN:
        return []
    if max(map(len, letters.hands.values())) > _LONGEST_LAID_DOWN:  # Too many orders to try.
        return hearing.keyed_words(digits, hearing.any_word(), lambda w: bool(letters.holder(w)))
    made = {each for hand in letters.hands.values() for each in spellings(digits, hand)}
    return sorted(filter(words.is_word, made), key=lambda word: (-words.frequency(word), word))


def answer(question: Question, digits: str, *, advising: bool) -> Reading:
    match question.form:
        case Form.PICK | Form.NUMBER:
            is_right = is_the_answer(question, digits)
            sure = Sure.CERTAIN if is_right and not advising else Sure.CLEAR
            return offered([Command(Verb.PLAY, digits)], sure)
        case Form.LETTER:
            return _offer(Verb.PLAY, letters_on(digits[0]))
        case Form.LETTERS:
            return _offer(Verb.PLAY, filter(None, [_spelling(digits, question.answer)]))
    known = _answers_by_keys(question)
    if whole := known.get(digits.replace(_SPACE, "")):
        return _offer(Verb.PLAY, [whole])
    parts = [_words_on(part, question, known) for part in digits.split(_SPACE) if part]
    return _offer(Verb.PLAY, _phrases(parts) if all(parts) else [])


def _answers_by_keys(question: Question) -> dict[str, str]:
    """The answers that a card lists. They may be names or coinages that no dictionary has."""
    how, listed = question.judge, [question.answer]
    if isinstance(how, Fixed):
        listed += how.answers
    elif isinstance(how, MostMembers):
        listed += [name for member in how.members for name in member]
    answers = [tidy(answer) for answer in listed]
    if question.form is Form.LIST:
        answers += answers[0].split()
    return {keys_for(each).replace(" ", "").replace(_SPACE, ""): each for each in answers[::-1]}


def _words_on(digits: str, question: Question, known: dict[str, str]) -> list[str]:
    """Somebody who keys a right word meant that one, and not another on the same keys."""
    found = [*filter(None, [known.get(digits)]), *hearing.keyed_words(digits, hearing.any_word())]
    return sorted(dict.fromkeys(found), key=lambda word: not judge(question, word).right)


def _phrases(parts: list[list[str]]) -> list[str]:
    """The likeliest word on each run of keys, and then the same with one word changed."""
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
    offers = [Command(verb, word) for word in dict.fromkeys(found)][:_MOST_WORDS]
    if not offers:
        return Reading(refusal=refuse("no_keyed_word"))
    return offered(offers, Sure.UNSURE if offers[1:] else Sure.CLEAR)
