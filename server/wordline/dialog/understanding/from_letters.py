"""Hearing a word that is laid down from a player's own letters."""

import re
from collections.abc import Callable, Sequence

from wordline import hearing, words
from wordline.decks.judges import judge
from wordline.decks.question import Form
from wordline.dialog import commands
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.expectations import FromLetters
from wordline.dialog.pending import MOST_OFFERED
from wordline.dialog.understanding.reading import Chance, Reading, Stance, Sure, certain
from wordline.dialog.understanding.utterance import Heard, Utterance
from wordline.engine.game import refuse
from wordline.language.text import one_word

# Only what sounds close is offered, or a mumble would be a way to list the words in a hand.
_CLOSE = 0.25
_SMALL_WORD = 5.6  # Zipf frequency: THERE, WOULD.
_OUT_WITH = "|".join(WORDINGS["heard"]["going_out"])
_AFTER_A_NAME = re.compile(rf"(?i)\W*(\w+(?: \w+)??)(?: is|'s| goes)?\W+(?:{_OUT_WITH})\b(.+)")


def is_meant(letters: FromLetters, word: str) -> bool:
    """Whether a bare word is one that the letters make, and so probably no answer."""
    return not letters.to_beat and letters.holder(word) is not None and words.is_word(word)


def laying_down(said: Utterance, letters: FromLetters, word: str) -> Command:
    holder = letters.holder(word, said.command.who) or ""
    return Command(letters.verb, word, holder if said.shared else "")


def mentioned(said: Utterance) -> Command | None:
    """The longest word in a sentence that the player's own letters make, unless it is an answer."""
    letters, question, command = said.expecting.letters, said.expecting.question, said.command
    if letters is None or not said.tokens[1:] or command.verb not in (Verb.WORDS, *commands.MOVES):
        return None
    held = [
        token
        for token in said.tokens
        if letters.holder(token) and words.is_word(token) and words.frequency(token) < _SMALL_WORD
    ]
    word, is_out = max(held, key=len, default=""), command.verb == letters.verb
    if not word or _would_score(said, word) or _would_score(said, said.bare):
        return None
    if (is_out or letters.to_beat) and (one_word(said.bare) or said.spelling):
        return None  # It is plainly laid down, and needs no asking about.
    if not is_out and question and (question.is_contest or question.form is Form.LIST):
        return None  # Almost any word may be meant as an answer.
    is_talk = said.spoken and said.shared and not said.means(*commands.MOVES, chance=Chance.ANY)
    is_asked_about = said.means(Verb.DEFINE, Verb.LETTERS, chance=Chance.PLAIN)
    return None if is_talk or is_asked_about else laying_down(said, letters, word)


def read(said: Utterance, letters: FromLetters) -> Reading | None:
    """Nothing, unless the caller gives a word of their own, or there is one to beat."""
    bare = one_word(said.text) or ""
    if announcement := _announcement(said, letters.verb):
        who = f"{announcement.who}: " if announcement.who else ""
        said = said.saying(f"{who}{Verb.PLAY} {announcement.rest}")
    elif is_meant(letters, bare) and not _would_score(said, bare):
        return said.as_try([laying_down(said, letters, bare)])
    elif not (letters.to_beat and (said.context.turn or said.command.verb == Verb.PLAY)):
        return None
    who = said.command.who
    hands = [hand for name, hand in letters.hands.items() if who in ("", name)]
    heard = said.hear(_vocabulary(letters.everyday, *hands), commands_too=not announcement)
    word = heard.literal.replace(" ", "")
    is_one_word = one_word(said.command.rest) or heard.spelled
    if said.is_talk(heard) or not (heard.deliberate or letters.holder(word, said.command.who)):
        return None
    if letters.to_beat and word == letters.to_beat:
        return Reading(stance=Stance.ECHO)  # It can't beat itself.
    if is_one_word and not word:
        return said.as_try(refusal=refuse("offensive"))
    if offers := _offers(said, heard, letters):
        exact = offers[0].rest == word or any(
            g.clean and g.command.rest == offers[0].rest for g in heard.words
        )
        clear = (
            exact and heard.deliberate and not said.mumbled and word not in said.tries.refused_words
        )
        return said.as_try(offers[:1], Sure.CLEAR) if clear else said.as_try(offers)
    if is_one_word and not letters.holder(word, said.command.who):
        return certain(Command(letters.verb, word, who))  # The game says what it lacks.
    return said.as_try() if is_one_word else None


def _would_score(said: Utterance, word: str) -> bool:
    """As an answer, even in a contest, where almost any word does."""
    question = said.expecting.question
    return question is not None and judge(question, word, spoken=True).right


def _announcement(said: Utterance, verb: str) -> Command | None:
    """The command in "out with planet", even after a name that was misheard: "Dye is out with"."""
    if said.command.verb == verb:
        return said.command if said.command.rest else None
    if said.last_verb == verb and (one_word(said.text) or said.spelling):
        return Command(verb, said.text)  # After a bare "I'm out".
    found = _AFTER_A_NAME.fullmatch(said.text[: commands.LONGEST])
    if found is None or said.command.verb == Verb.PLAY:
        return None
    names = {name: [name] for name in said.context.names}
    guesses = hearing.hear([found[1]], hearing.Expected(phrases=names)).guesses
    who = next((guess.value for guess in guesses if guess.chance > _CLOSE), "")
    return Command(verb, found[2], who)


@words.cached(64)
def _vocabulary(words_in: Callable[[str], Sequence[str]], *hands: str) -> hearing.Vocabulary:
    return hearing.Vocabulary({word for hand in hands for word in words_in(hand)[:2000]})


def _offers(said: Utterance, heard: Heard, letters: FromLetters) -> list[Command]:
    """Words that the cards make. One that isn't in the dictionary may be a bluff."""
    word = heard.literal.replace(" ", "")
    close = [guess.command.rest for guess in heard.words if guess.clean or guess.chance > _CLOSE]
    as_said = [word] if heard.spelled or word not in said.tries.refused_words else []
    found = as_said + close if words.is_word(word) else close + as_said
    if (
        heard.spelled
        and letters.holder(word, said.command.who)
        and word not in said.tries.refused_words
    ):
        found = as_said  # Or spelling out one's cards would be a way to have them sorted.
    holders = {each: letters.holder(each, said.command.who) for each in found}
    offers = [Command(letters.verb, w, who * said.shared) for w, who in holders.items() if who]
    return offers[:MOST_OFFERED]
