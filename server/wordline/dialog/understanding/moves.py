"""Hearing or reading the move that the game expects."""

from wordline import words
from wordline.decks.answers import readings
from wordline.decks.judges import is_the_answer, judge, looks_like_answer
from wordline.decks.question import Form
from wordline.dialog import commands
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.expectations import AnAnswer, AWord, OneOf
from wordline.dialog.understanding import answers, corrections, from_letters, word
from wordline.dialog.understanding.reading import Chance, Reading, Sure, certain, offered
from wordline.dialog.understanding.utterance import Utterance
from wordline.engine.game import refuse
from wordline.language.intents import NONE
from wordline.language.text import one_word, tokens

_SENTENCE = 4  # Words.


def could_be_move(said: Utterance, text: str) -> bool:
    """Whether some bare words would be taken as this phone's move."""
    move, question = said.expecting.move, said.expecting.question
    if isinstance(move, AWord):
        return (found := one_word(text)) is not None and move.fault(found) is None
    return question is not None and looks_like_answer(question, text)


def clear(said: Utterance) -> Reading | None:
    """A move that no sentence could outweigh: marked, spelled, a bare word, or plainly right."""
    command, move = said.command, said.expecting.move
    if not said.playing or asks_a_question(said):
        return None
    if answers.is_a_fitting_list(said):
        return doubtful(said if command.verb != Verb.NO else said.saying(f"play {said.text}"))
    if command.verb in commands.MOVES:
        is_sentence = len(tokens(command.rest)) > 1 and not (said.spoken and said.spelling)
        is_choice = isinstance(move, OneOf) and move.chosen(command.rest)
        if not is_sentence or one_word(command.rest) or is_choice or is_right(said, command.rest):
            return doubtful(said)
        if said.intent[0] not in (NONE, Verb.OOPS, *commands.MOVES):
            least = Chance.PLAIN if said.expecting.question or said.brief else Chance.POSSIBLE
            return None if said.intent[1] >= least else doubtful(said)
        return doubtful(said)
    if said.is_a_mangled_spelling:
        return doubtful(said)
    if not said.spoken and (meant := _correction(said)):
        return offered([Command(Verb.OOPS, meant)])
    if said.brief and said.text[:1].isdigit() and could_be_move(said, said.text):
        return doubtful(said)  # A number and its unit: "88 keys".
    is_choice = isinstance(move, OneOf) and move.chosen(said.bare)
    is_bare = said.spelling if said.spoken else one_word(said.bare)
    if is_bare and not is_choice and _is_a_request(said):
        return None
    return doubtful(said) if is_choice or is_bare or is_right(said, said.text) else None


def _is_a_request(said: Utterance) -> bool:
    """Whether what passes for a word is none: "gtg" by text, or speech that only sounds spelled."""
    if said.spoken:
        is_a_word = sum(len(token) == 1 for token in said.tokens) > 1
    else:
        is_a_word = words.is_word(one_word(said.bare) or "")
    if is_a_word or is_right(said, said.bare):
        return False
    is_request = said.intent[0] not in (NONE, Verb.OOPS, *commands.MOVES, *commands.SMALL_TALK)
    return is_request and said.intent[1] >= Chance.PLAIN


def _correction(said: Utterance) -> str | None:
    """The word in a text such as "no, I meant fog", or "*fog". A caller's is a reply."""
    undo = said.expecting.undo
    if not (undo and undo.words):
        return None
    if said.text.startswith("*") or said.text.endswith("*"):
        return one_word(said.text)
    wrong = next((token for token in said.tokens if token in undo.words), "")
    found = corrections.find(said, wrong) if said.tokens[1:] else None
    return one_word(found.retry) if found else None


def doubtful(said: Utterance) -> Reading | None:
    """Whatever is left, taken as a try at the move if it can be."""
    if not (said.playing and said.tokens):
        return None
    return _spoken(said) if said.spoken else _texted(said)


def _texted(said: Utterance) -> Reading | None:
    command, expecting = said.command, said.expecting
    # "Play my workout playlist again" is marked, but is no answer.
    if command.verb in commands.MOVES and not (_is_talk(said) and said.talk >= Chance.PLAIN):
        return certain(command)
    bare, letters = one_word(said.bare), expecting.letters
    if bare and letters and from_letters.is_meant(letters, bare) and not is_right(said, bare):
        return offered([from_letters.laying_down(said, letters, bare)])
    if bare and expecting.question and said.text.startswith("*"):
        return certain(said.play(bare))  # It mends a typo, so it may change an entry.
    if asks_a_question(said) or not (bare or expecting.question or said.brief):
        is_choice = isinstance(expecting.move, OneOf) and expecting.move.chosen(said.bare)
        if not is_choice:
            return None
    if expecting.question and not bare and (_is_talk(said) or not could_be_move(said, said.bare)):
        return Reading(refusal=refuse("not_an_answer", form=expecting.question.form))
    return certain(Command(Verb.WORDS, said.bare, command.who))


def _spoken(said: Utterance) -> Reading | None:
    command, expecting = said.command, said.expecting
    is_marked = command.verb in commands.MOVES and one_word(command.rest)
    is_out_of_turn = command.who and command.who != said.context.view.asked_by_name
    if is_marked and is_out_of_turn and isinstance(expecting.move, AWord):
        return certain(command)  # The game says whose turn it is, so there is nothing to confirm.
    if said.context.line.away:
        return certain(Command(Verb.BACK)) if is_marked else None  # First, where the game stands.
    if expecting.letters and (laid_down := from_letters.read(said, expecting.letters)) is not None:
        return laid_down
    match expecting.move:
        case AWord() as expected:
            return word.read(said, expected)
        case AnAnswer(question):
            return answers.read(said, question)
        case OneOf() as choices if choices.chosen(said.bare):
            return certain(said.play(said.bare))
        case None if expecting.overheard:
            return answers.guess(said)
        case None if is_marked and command.verb == Verb.PLAY:
            # The game refuses it and says why, unless it takes it as a change of mind.
            changes_an_answer = said.context.seated.table.game.asks_questions
            move = said.play(one_word(command.rest) or "")
            return said.as_try([move], Sure.CLEAR if changes_an_answer else Sure.CERTAIN)
    return None


def _is_talk(said: Utterance) -> bool:
    """Whether a sentence that holds a possible answer only happens to. A wrong answer is final."""
    question = said.expecting.question
    if question is None or judge(question, said.bare).right:
        return False
    if said.brief:  # "Bless you" is no one-word answer, as "maybe hill" is.
        is_two_words = all(each[1:] for each in readings(said.bare))
        return question.form is Form.WORD and is_two_words and said.talk >= Chance.PROBABLE
    if len(said.tokens) < _SENTENCE and question.form is not Form.WORD:
        return False
    is_long_answer = question.form in (Form.PHRASE, Form.LIST) and len(said.tokens) <= 5
    is_meant = (
        said.chances.get(Verb.PLAY, 0) > Chance.POSSIBLE and len(said.tokens) <= 2 * _SENTENCE
    )
    return not ((is_meant and not is_a_long_question(said)) or is_long_answer)


def is_a_long_question(said: Utterance) -> bool:
    """Longer than "is it garden", it is asking something, whatever word it ends with."""
    return len(said.tokens) > _SENTENCE and said.tokens[0] in WORDINGS["opening_a_question"]


def is_right(said: Utterance, text: str) -> bool:
    question = said.expecting.question
    return question is not None and is_the_answer(question, text, spoken=said.spoken)


def asks_a_question(said: Utterance) -> bool:
    """As "why?" does, though WHY is a word."""
    is_question_word = " ".join(said.tokens) in WORDINGS["question_words"]
    return is_question_word and "?" in said.text and not said.spoken
