"""Hearing an answer in Wordie Wars, as it sounded.

Whether it is right plays no part, so no reply can give the answer away or nudge a caller to it.
"""

from msgspec.structs import replace

from wordline import hearing, words
from wordline.decks import answers
from wordline.decks.judges import judge
from wordline.decks.question import Category, Form, Nearest, Pick, Question
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.voice.listening import spoken_commands
from wordline.dialog.voice.listening.spoken import Heard, SpokenInput
from wordline.dialog.voice.reading import Reading, Sure, certain, tried
from wordline.dialog.voice.state import MOST_OFFERED
from wordline.engine.game import refuse
from wordline.engine.names import LONGEST_WORD
from wordline.language.text import tidy

_MOST_WORDS = {Form.WORD: 4, Form.PHRASE: 10, Form.LIST: 16}
_WORTH_OFFERING = 0.02
_SMALL_WORD = 6  # Zipf frequency: THE, YOU, WAS.
_ANY_NUMBER = Nearest(0)  # The real judge would hear "for tea" only when forty is right.


def read(spoken: SpokenInput, question: Question) -> Reading:
    if not spoken.shared and " ".join(spoken.tokens) in WORDINGS["heard"]["puzzled"]:
        return certain(Command(Verb.REPEAT))
    heard = spoken.hear(hearing.any_word() if question.form is Form.WORD else None)
    if reading := spoken_commands.harmless(heard):
        return reading
    given = _given(spoken, heard, question)
    if not _is_addressed(spoken, heard, question, given):
        return spoken_commands.by_sound(spoken)
    if spoken.obscene or words.contains_offensive(given):
        return tried(refusal=refuse("offensive"))
    if not given and not heard.marked and (reading := spoken_commands.by_sound(spoken)):
        return reading
    if not given and question.form is Form.LETTERS:
        return tried(refusal=refuse("spell_it"))
    if given and given not in spoken.repair.refused and _is_taken_as_given(heard, question, given):
        meant = (heard.deliberate or heard.marked) and spoken.command.verb != Verb.CHAT
        clear = meant and not spoken.mumbled
        return tried([spoken.play(given)], Sure.CLEAR if clear else Sure.UNSURE)
    offers = [
        spoken.play(guess.command.rest)
        for guess in heard.guesses
        if guess.command.verb == Verb.PLAY and guess.chance > _WORTH_OFFERING
    ]
    if given and (given not in spoken.repair.refused or heard.spelled or not offers):
        offers.insert(
            0 if heard.spelled and words.is_word(given) else MOST_OFFERED - 1, spoken.play(given)
        )
    return tried(offers[:MOST_OFFERED])


def _is_addressed(spoken: SpokenInput, heard: Heard, question: Question, given: str) -> bool:
    if heard.announced:
        return bool(given) or not spoken.is_talk(heard)
    if spoken.shared or spoken.obscene:
        return not spoken.is_talk(heard)
    could_be_meant = question.form is Form.LETTER or words.is_everyday(given)
    if spoken.command.verb == Verb.CHAT and not (len(spoken.tokens) == 1 and could_be_meant):
        return False
    if question.form is Form.LIST and _is_a_list(given.split()):
        return True
    if question.form not in _MOST_WORDS and given:  # Talk is never just a number or an option.
        return True
    asked_again = spoken.repair.misses > 0 and question.form is not Form.WORD
    is_short = spoken.brief or 0 < len(given.split()) <= (2 if question.form is Form.PHRASE else 1)
    return (
        heard.spelled
        or asked_again
        or is_short
        or (heard.marked and bool(given) and not heard.talk)
    )


def _is_a_list(said: list[str]) -> bool:
    """Talk has small words in it, and a list has hardly any."""
    items = [word for word in said if word != "and"]
    small = sum(words.frequency(item) >= _SMALL_WORD for item in items)
    return bool(items) and 5 * small <= len(items)


def _is_taken_as_given(heard: Heard, question: Question, given: str) -> bool:
    """Only a word that doesn't exist is mended by its sound, and never a Proofer's spelling."""
    if question.form is not Form.WORD or (heard.spelled and question.category is Category.PROOFER):
        return True
    return all(words.is_word(word) or words.pronunciations(word) for word in given.split())


def _given(spoken: SpokenInput, heard: Heard, question: Question) -> str:
    """The answer in the transcript, or nothing if it has the wrong shape for one."""
    said = spoken.command.rest if spoken.command.verb == Verb.PLAY else spoken.speech
    spelling = heard.literal if heard.spelled else ""
    match question.form:
        case Form.LETTERS:
            return spelling
        case Form.PICK:
            return _option(question, tidy(said), spelling)
        case Form.NUMBER:
            number = judge(replace(question, judge=_ANY_NUMBER), said, spoken=True).shown
            return number if number.isdigit() else ""
        case Form.LETTER:
            named = (
                answers.letter(each, spoken=True) for each in answers.readings(said, spelled=False)
            )
            return next(filter(None, named), spelling if len(spelling) == 1 else "")
        case Form.WORD if heard.spelled or (heard.marked and not heard.announced):
            found = answers.tokens(heard.literal)
        case Form.WORD | Form.PHRASE if not heard.announced or question.form is Form.WORD:
            found = min(answers.readings(said), key=len, default=())  # Less any "I think it's".
        case _:
            found = answers.tokens(said)
    fits = len(found) <= _MOST_WORDS[question.form] and all(len(w) <= LONGEST_WORD for w in found)
    return " ".join(found) if fits else ""


def _option(question: Question, said: str, spelling: str) -> str:
    """The number of the option that was named, numbered or spelled."""
    pick = question.judge
    assert isinstance(pick, Pick)
    named = judge(question, said, spoken=True).shown
    for number, option in enumerate(map(tidy, pick.options), 1):
        if spelling in (option, pick.stem + option):
            return str(number)
        # A recogniser spells a whole word rightly, whichever spelling the caller had in mind.
        if named == pick.stem + option and not (pick.spelled and option in said.split()):
            return str(number)
    return ""
