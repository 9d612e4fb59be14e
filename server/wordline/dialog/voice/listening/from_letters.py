"""Hearing a word that is laid down from a player's own letters."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from wordline import hearing, words
from wordline.dialog import commands
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.expectations import FromLetters
from wordline.dialog.voice import moment
from wordline.dialog.voice.listening.spoken import Heard, SpokenInput
from wordline.dialog.voice.reading import TALK, Reading, Sure, certain, tried
from wordline.dialog.voice.state import MOST_OFFERED
from wordline.engine.game import refuse
from wordline.language.text import one_word

# Only what sounds close is offered, or a mumble would be a way to list the words in a hand.
_CLOSE = 0.25
_OUT_WITH = "|".join(WORDINGS["heard"]["going_out"])
_AFTER_A_NAME = re.compile(rf"(?i)\W*(\w+(?: \w+)??)(?: is|'s| goes)?\W+(?:{_OUT_WITH})\b(.+)")


def read(spoken: SpokenInput, letters: FromLetters) -> Reading:
    """Nothing, unless the caller has said "out with", or there is a word to beat."""
    if announcement := _announcement(spoken, letters.verb):
        spoken = spoken._replace(command=replace(announcement, verb=Verb.PLAY))
    elif not (letters.to_beat and (spoken.context.turn or spoken.command.verb == Verb.PLAY)):
        return TALK
    who = spoken.command.who
    hands = [hand for name, hand in letters.hands.items() if who in ("", name)]
    meanings = {} if announcement else moment.meanings(spoken.context)
    heard = spoken.hear(_vocabulary(letters.everyday, *hands), meanings=meanings)
    word = heard.literal.replace(" ", "")
    is_one_word = one_word(spoken.command.rest) or heard.spelled
    if spoken.is_talk(heard) or not (heard.deliberate or letters.holder(word, spoken.command.who)):
        return TALK
    if letters.to_beat and word == letters.to_beat:
        return TALK  # It can't beat itself, so that was our echo.
    if is_one_word and not word:
        return tried(refusal=refuse("offensive"))
    if offers := _offers(spoken, heard, letters):
        exact = offers[0].rest == word or any(
            g.clean and g.command.rest == offers[0].rest for g in heard.words
        )
        clear = (
            exact and heard.deliberate and not spoken.mumbled and word not in spoken.repair.refused
        )
        return tried(offers[:1], Sure.CLEAR) if clear else tried(offers)
    if is_one_word and not letters.holder(word, spoken.command.who):
        return certain(
            Command(letters.verb, word, spoken.command.who)
        )  # The game says what it lacks.
    return tried() if is_one_word else TALK


def _announcement(spoken: SpokenInput, verb: str) -> Command | None:
    """The command in "out with planet", even after a name that was misheard: "Dye is out with"."""
    if spoken.command.verb == verb:
        return spoken.command if spoken.command.rest else None
    found = _AFTER_A_NAME.fullmatch(spoken.said.speech[: commands.LONGEST])
    if found is None or spoken.command.verb == Verb.PLAY:
        return None
    names = {name: [name] for name in spoken.context.names}
    guesses = hearing.hear([found[1]], hearing.Expected(phrases=names)).guesses
    who = next((guess.value for guess in guesses if guess.chance > _CLOSE), "")
    return Command(verb, found[2], who)


@lru_cache(maxsize=64)
def _vocabulary(words_in: Callable[[str], Sequence[str]], *hands: str) -> hearing.Vocabulary:
    return hearing.Vocabulary({word for hand in hands for word in words_in(hand)[:2000]})


def _offers(spoken: SpokenInput, heard: Heard, letters: FromLetters) -> list[Command]:
    """Words that the cards make. One that isn't in the dictionary may be a bluff."""
    word = heard.literal.replace(" ", "")
    close = [guess.command.rest for guess in heard.words if guess.clean or guess.chance > _CLOSE]
    as_said = [word] if heard.spelled or word not in spoken.repair.refused else []
    found = as_said + close if words.is_word(word) else close + as_said
    if (
        heard.spelled
        and letters.holder(word, spoken.command.who)
        and word not in spoken.repair.refused
    ):
        found = as_said  # Or spelling out one's cards would be a way to have them sorted.
    holders = {each: letters.holder(each, spoken.command.who) for each in found}
    offers = [Command(letters.verb, w, who * spoken.shared) for w, who in holders.items() if who]
    return offers[:MOST_OFFERED]
