"""Hearing an answer to a question.

A right answer that was clearly heard counts at once. Anything else is read back just as it sounded,
so that no reply nudges a caller towards the answer.
"""

import re

from msgspec.structs import replace

from wordline import hearing, words
from wordline.decks import answers, judges
from wordline.decks.judges import judge
from wordline.decks.question import Form, Nearest, Pick, Question
from wordline.dialog import people
from wordline.dialog.commands import WORDINGS, Command, Verb, parse
from wordline.dialog.pending import MOST_OFFERED
from wordline.dialog.understanding import by_sound, corrections, word
from wordline.dialog.understanding.reading import Chance, Reading, Sure, certain
from wordline.dialog.understanding.utterance import Heard, Utterance
from wordline.engine.game import refuse
from wordline.engine.names import LONGEST_WORD
from wordline.language.text import tidy, tokens

_MOST_WORDS = {Form.WORD: 4, Form.PHRASE: 10, Form.LIST: 16}
_USUAL_WORDS = {Form.WORD: (1,), Form.PHRASE: (2, 3)}
_THINKING_AGAIN = frozenset(WORDINGS["mentions"]["thinking_again"])
_GUESSING = WORDINGS["mentions"]["guessing"]
_WHOSE = frozenset(WORDINGS["people"]["whose"]) - {"one", "no"}
_WORTH_OFFERING = 0.02
_SMALL_WORD = 6  # Zipf frequency: THE, YOU, WAS.
_ANY_NUMBER = Nearest(0)  # The real judge would hear "for tea" only when forty is right.


def read(said: Utterance, question: Question) -> Reading | None:
    may_be_a_word = question.form is Form.WORD and not said.is_plainly_talk
    heard = said.hear(hearing.any_word() if may_be_a_word else None)
    if reading := by_sound.harmless(heard):
        return reading
    given = _given(said, heard, question)
    reading = _right(said, heard, question, given) or _as_it_sounded(said, heard, question, given)
    return reading and _like_the_first(said, question, reading)


def guess(said: Utterance) -> Reading | None:
    """A try at another side's question. The question is no part of hearing it, so nothing leaks."""
    heard = said.hear()
    is_meant = said.command.verb in (Verb.WORDS, Verb.PLAY) and not said.is_talk(heard)
    return by_sound.harmless(heard) or (
        certain(Command(Verb.GUESS, said.bare)) if is_meant and not _is_banter(said) else None
    )


def after_a_remark(said: Utterance, clause: Utterance) -> str:
    """The answer that is the last clause of "sorry, was making tea, snake cake", right or wrong."""
    question = said.expecting.question
    if question is None or clause.command.verb not in (Verb.WORDS, Verb.PLAY, Verb.NO):
        return ""
    correction = corrections.find(clause, "")
    meant = correction.retry if correction else clause.bare
    core = min(answers.readings(meant), key=len, default=())
    if not core or said.context.seated.table.seat_named(" ".join(core)) is not None:
        return ""
    has_its_shape = len(core) in _USUAL_WORDS.get(question.form, ())
    is_telling = all(words.is_word(w) and words.frequency(w) < people.SMALL_WORD for w in core)
    # Talk goes on all through a call, so there something must show that this was for us.
    is_meant = not said.spoken or not _THINKING_AGAIN.isdisjoint(said.tokens)
    is_answer = has_its_shape and is_telling and is_meant and not _is_banter(clause)
    return " ".join(core) if is_answer else ""


def is_a_fitting_list(said: Utterance) -> bool:
    """Whether most of its words score, so that it is no command, though it be "no go yo ho"."""
    question = said.expecting.question
    if question is None or question.form is not Form.LIST or not said.tokens[1:]:
        return False
    scoring = sum(judge(question, token, spoken=said.spoken).right for token in said.tokens)
    return 2 * scoring > len(said.tokens)


def _is_banter(said: Utterance) -> bool:
    return bool(said.tokens[1:]) and said.chances.get(Verb.CHAT, 0) > Chance.LIKELY


def _right(said: Utterance, heard: Heard, question: Question, given: str) -> Reading | None:
    turn = said.context.turn
    if said.mumbled or (said.shared and not heard.announced) or turn is None or turn.advising:
        return None
    if question.form in (Form.WORD, Form.PHRASE) and not heard.spelled and not said.obscene:
        given = judges.given(question, said.bare, spoken=True) or given
    if (
        not given
        or given in said.tries.refused_words
        or not judge(question, given, spoken=True).right
    ):
        return None
    if question.is_contest and not _is_addressed(said, heard, question, given):
        return None  # Almost any word is "right" there.
    is_typo = heard.spelled and not judge(question, given).right
    return None if is_typo else said.as_try([said.play(given)], Sure.CERTAIN)


def _like_the_first(said: Utterance, question: Question, reading: Reading) -> Reading:
    """With other people playing, a read-back that is turned down mustn't be a free guess."""
    first = next((each for each in said.tries.refused if each.verb == Verb.PLAY), None)
    table, turn = said.context.seated.table, said.context.turn
    plays = [each for each in reading.commands if each.verb == Verb.PLAY]
    if not (first and plays and table.in_company) or turn is None or turn.advising:
        return reading
    was_unjudged = said.shared and not any(map(_is_marked, said.tries.heard))
    is_free = was_unjudged or question.is_contest
    if is_free or any(word.are_alike(each.rest, first.rest) for each in plays):
        return reading
    return said.as_try([said.play(first.rest)], refusal=refuse("unlike_the_first"))


def _is_marked(speech: str) -> bool:
    return not set(tokens(speech)).isdisjoint(WORDINGS["heard"]["marker_words"])


def _as_it_sounded(said: Utterance, heard: Heard, question: Question, given: str) -> Reading | None:
    if not _is_addressed(said, heard, question, given):
        return None
    if said.obscene or words.contains_offensive(given):
        return said.as_try(refusal=refuse("offensive"))
    if question.form is Form.WORD and (parse(given).verb == Verb.YES or given in _WHOSE):
        return said.as_try()  # "Yes, that's our final answer" is about a word that we didn't catch.
    if not given and not heard.marked and (reading := by_sound.read(said)):
        return reading
    if not given and question.form is Form.LETTERS:
        return said.as_try(refusal=refuse("spell_it"))
    if (
        given
        and given not in said.tries.refused_words
        and _is_taken_as_given(heard, question, given)
    ):
        runs_on = question.form is Form.WORD and len(given.split()) > 2  # "Let's play outside ...".
        return said.as_try([said.play(given)], Sure.UNSURE if runs_on else _sureness(said, heard))
    offers = [
        said.play(guess.command.rest)
        for guess in heard.guesses
        if guess.command.verb == Verb.PLAY and guess.chance > _WORTH_OFFERING
    ]
    if given and (given not in said.tries.refused_words or heard.spelled or not offers):
        offers.insert(
            0 if heard.spelled and words.is_word(given) else MOST_OFFERED - 1, said.play(given)
        )
    return said.as_try(offers[:MOST_OFFERED])


def _sureness(said: Utterance, heard: Heard) -> Sure:
    is_meant = heard.marked or (heard.spelled and not said.shared)
    if said.mumbled or not is_meant or said.command.verb not in (Verb.WORDS, Verb.PLAY):
        return Sure.UNSURE
    turn = said.context.turn  # A suggestion is passed on unjudged, and can be changed.
    return Sure.CERTAIN if turn and turn.advising and heard.announced else Sure.CLEAR


def _is_addressed(said: Utterance, heard: Heard, question: Question, given: str) -> bool:
    if heard.announced:
        return bool(given) or not said.is_talk(heard)
    if said.obscene or (said.brief and _is_banter(said) and not judge(question, given).right):
        return False
    if said.shared:
        is_a_guess = said.was_just_asked and " ".join(said.without_fillers[:-1]) in _GUESSING
        is_short = bool(given) and (said.brief or is_a_guess) and said.command.verb == Verb.WORDS
        return not said.is_talk(heard) or (is_short and _may_answer_plainly(said, given))
    could_be_meant = question.form is Form.LETTER or words.is_everyday(given)
    if said.command.verb not in (Verb.WORDS, Verb.PLAY, Verb.NO) and not (
        len(said.tokens) == 1 and could_be_meant
    ):
        return False
    if question.form is Form.LIST and (_is_a_list(given.split()) or _is_listed(said.bare)):
        return True
    if question.form not in _MOST_WORDS and given:  # Talk is hardly ever a number or an option.
        return not (said.tokens[-1] == "one" and said.tokens[3:] and said.talk >= Chance.PLAIN)
    asked_again = said.tries.misses > 0 and question.form is not Form.WORD
    is_short = said.brief or 0 < len(given.split()) <= (2 if question.form is Form.PHRASE else 1)
    return (
        heard.spelled
        or asked_again
        or is_short
        or (heard.marked and bool(given) and not heard.talk)
    )


def _may_answer_plainly(said: Utterance, given: str) -> bool:
    """Once the others have had their say, it takes a lone word that is no name or small talk."""
    turn, table = said.context.turn, said.context.seated.table
    if said.was_just_asked or turn is None or turn.thinking:
        return said.was_just_asked
    is_lone = " " not in given and words.frequency(given) < people.SMALL_WORD
    return is_lone and len(said.without_fillers) == 1 and table.seat_named(given) is None


def _is_a_list(text: list[str]) -> bool:
    """Talk has small words in it, and a list has hardly any."""
    items = [word for word in text if word != "and"]
    small = sum(words.frequency(item) >= _SMALL_WORD for item in items)
    return bool(items) and 5 * small <= len(items)


def _is_listed(text: str) -> bool:
    """Whether it has a list's pauses, as "go, toe, dough, no and so" does."""
    items = [tokens(item) for item in re.split(r",|\band\b", text)]
    return len(items) > 3 and all(len(item) <= 1 for item in items)


def _is_taken_as_given(heard: Heard, question: Question, given: str) -> bool:
    """Only a word that doesn't exist is mended by its sound, and never a Proofer's spelling."""
    if question.form is not Form.WORD or (heard.spelled and question.tests_spelling):
        return True
    return all(words.is_word(word) or words.pronunciations(word) for word in given.split())


def _given(said: Utterance, heard: Heard, question: Question) -> str:
    """The answer in the transcript, or nothing if it has the wrong shape for one."""
    text = said.command.rest if said.command.verb in (Verb.PLAY, Verb.NO) else said.speech
    spelling = heard.literal if heard.spelled else ""
    match question.form:
        case Form.LETTERS:
            return spelling
        case Form.PICK:
            return _option(question, tidy(text), spelling)
        case Form.NUMBER:
            number = judge(replace(question, judge=_ANY_NUMBER), text, spoken=True).shown
            return number if number.isdigit() else ""
        case Form.LETTER:
            named = (
                answers.letter(each, spoken=True) for each in answers.readings(text, spelled=False)
            )
            bare = next(filter(None, named), spelling if len(spelling) == 1 else "")
            return bare or judges.given(question, text, spoken=True)
        case Form.WORD if heard.spelled or (heard.marked and not heard.announced):
            found = tokens(heard.literal)
        case Form.WORD | Form.PHRASE if not heard.announced or question.form is Form.WORD:
            found = [*min(answers.readings(text), key=len, default=())]  # Less "I think it's".
        case _:
            found = tokens(text)
    fits = len(found) <= _MOST_WORDS[question.form] and all(len(w) <= LONGEST_WORD for w in found)
    return " ".join(found) if fits else ""


def _option(question: Question, text: str, spelling: str) -> str:
    """The number of the option that was named, numbered or spelled."""
    pick = question.judge
    assert isinstance(pick, Pick)
    named = judge(question, text, spoken=True).shown
    for number, option in enumerate(map(tidy, pick.options), 1):
        if spelling in (option, pick.stem + option):
            return str(number)
        # A recogniser spells a whole word rightly, whichever spelling the caller had in mind.
        if named == pick.stem + option and not (pick.spelled and option in text.split()):
            return str(number)
    return ""
