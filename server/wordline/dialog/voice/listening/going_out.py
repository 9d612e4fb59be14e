"""Hearing a word that goes out, or that is entered in a scoop."""

import re

from msgspec.structs import replace

from wordline import hearing, words
from wordline.dialog import commands
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.voice import moment
from wordline.dialog.voice.listening.spoken import Heard, SpokenInput
from wordline.dialog.voice.reading import TALK, Reading, Sure, certain, tried
from wordline.dialog.voice.state import MOST_OFFERED
from wordline.engine.game import refuse
from wordline.games.wars import letters
from wordline.games.wars.state import Wars

# Only what sounds close is offered, or a mumble would be a way to list the words in a hand.
_CLOSE = 0.25
_OUT_WITH = "|".join(WORDINGS["heard"]["going_out"])
_AFTER_A_NAME = re.compile(rf"(?i)\W*(\w+(?: \w+)??)(?: is|'s| goes)?\W+(?:{_OUT_WITH})\b(.+)")


def read(spoken: SpokenInput, game: Wars) -> Reading:
    """Nothing, unless the caller has said "out with", or a scoop is waiting for a word."""
    if announcement := _announcement(spoken):
        spoken = spoken._replace(command=replace(announcement, verb=Verb.PLAY))
    elif not (game.scoop and (spoken.context.turn or spoken.command.verb is Verb.PLAY)):
        return TALK
    hands = _hands(spoken, game)
    meanings = {} if announcement else moment.meanings(spoken.context)
    heard = spoken.hear(moment.hand_vocabulary(*hands.values()), meanings=meanings)
    word = heard.literal.replace(" ", "")
    is_one_word = commands.one_word(spoken.command.rest) or heard.spelled
    if spoken.is_talk(heard) or not (heard.deliberate or _holder(hands, word)):
        return TALK
    if game.scoop and word == game.scoop.word:
        return TALK  # It can't beat itself, so that was our echo.
    if is_one_word and not word:
        return tried(refusal=refuse("offensive"))
    if offers := _offers(spoken, heard, hands):
        exact = offers[0].rest == word or any(
            g.clean and g.command.rest == offers[0].rest for g in heard.words
        )
        clear = (
            exact and heard.deliberate and not spoken.mumbled and word not in spoken.repair.refused
        )
        return tried(offers[:1], Sure.CLEAR) if clear else tried(offers)
    if is_one_word and not _holder(hands, word):
        return certain(Command(Verb.OUT, word, spoken.command.who))  # The game says what it lacks.
    return tried() if is_one_word else TALK


def _announcement(spoken: SpokenInput) -> Command | None:
    """The command in "out with planet", even after a name that was misheard: "Dye is out with"."""
    if spoken.command.verb is Verb.OUT:
        return spoken.command if spoken.command.rest else None
    found = _AFTER_A_NAME.fullmatch(spoken.said.speech[: commands.LONGEST])
    if found is None or spoken.command.verb is Verb.PLAY:
        return None
    names = {name: [name] for name in spoken.context.names}
    guesses = hearing.hear([found[1]], hearing.Expected(phrases=names)).guesses
    who = next((guess.value for guess in guesses if guess.chance > _CLOSE), "")
    return Command(Verb.OUT, found[2], who)


def _hands(spoken: SpokenInput, game: Wars) -> dict[str, str]:
    """The cards of the player who was named, or else of everybody on the line."""
    named = zip(spoken.context.names, spoken.context.seats, strict=True)
    return {name: game.hands[seat] for name, seat in named if spoken.command.who in ("", name)}


def _holder(hands: dict[str, str], word: str) -> str | None:
    holders = (name for name, hand in hands.items() if not letters.lacking(hand, word))
    return next(holders, None) if len(word) >= letters.SHORTEST_WORD else None


def _offers(spoken: SpokenInput, heard: Heard, hands: dict[str, str]) -> list[Command]:
    """Words that the cards make. One that isn't in the dictionary may be a bluff."""
    word = heard.literal.replace(" ", "")
    close = [guess.command.rest for guess in heard.words if guess.clean or guess.chance > _CLOSE]
    as_said = [word] if heard.spelled or word not in spoken.repair.refused else []
    found = as_said + close if words.is_word(word) else close + as_said
    if heard.spelled and _holder(hands, word) and word not in spoken.repair.refused:
        found = as_said  # Or spelling out one's cards would be a way to have them sorted.
    holders = {each: _holder(hands, each) for each in found}
    offers = [Command(Verb.OUT, w, who * spoken.shared) for w, who in holders.items() if who]
    return offers[:MOST_OFFERED]
