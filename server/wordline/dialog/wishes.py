"""Reading a sentence about starting a game: which one, and who is playing."""

import re
from enum import StrEnum, auto

from rapidfuzz import fuzz

from wordline.dialog import people
from wordline.dialog.commands import WORDINGS
from wordline.dialog.context import InputContext
from wordline.language import intents
from wordline.language.text import tokens

_WISHES = WORDINGS["wishes"]


class Company(StrEnum):
    """Each is an intent too."""

    ALONE = auto()
    HERE = auto()  # On this phone.
    ELSEWHERE = auto()


def _any_of(patterns: list[str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


# In order: "two of us, on different phones" is not two on this one.
_COMPANY = [
    (Company.ELSEWHERE, _any_of(_WISHES["other_phones"])),
    (Company.ALONE, _any_of(_WISHES["alone"])),
    (Company.HERE, _any_of(_WISHES["here"])),
]
_SOMEBODY = _any_of(_WISHES["somebody"])
_NOT_ALONE = _any_of([f"{no} {way}" for no in _WISHES["denying"] for way in _WISHES["alone"]])
_OPPONENT = _any_of([f"{way} {who}" for way in _WISHES["wanting"] for who in _WISHES["somebody"]])
_UNHURRIED = _any_of(_WISHES["unhurried"])
_FOR_EVERYBODY = _any_of(_WISHES["for_everybody"])
_JOINING = _any_of(_WISHES["joining"])
_SURE, _LIKELY = 0.9, 0.45
_MISSPELT = 85  # Of 100: how like a game's name a word must be.
_NAMES = {game: _any_of(ways) for game, ways in WORDINGS["games"].items()}
_DESCRIPTIONS = {game: _any_of(ways) for game, ways in WORDINGS["described"].items()}
_HINTS = {game: _any_of(ways) for game, ways in WORDINGS["hinted"].items()}
_ANY_GAME = "|".join(it.pattern for it in (*_NAMES.values(), *_DESCRIPTIONS.values()))
_TURNED_DOWN = re.compile(rf"\bnot (?:the )?(?:{_ANY_GAME})")
_THE_OTHER = _any_of(_WISHES["the_other"])
_TO_PLAY = _any_of(_WISHES["to_play"])
_INTRODUCTION = _any_of(_WISHES["introducing"])


def game_in(text: str, context: InputContext) -> str | None:
    """The game that a sentence names or describes. Of two, it is the later that is wanted."""
    said = _TURNED_DOWN.sub("", _plain(text))
    for patterns in (_NAMES, _DESCRIPTIONS):
        found = [(m.end(), game) for game, it in patterns.items() for m in it.finditer(said)]
        if found:
            return str(max(found)[1])
    if context.game and _THE_OTHER.search(said):
        return next(game for game in context.env.games if game != context.game.id)
    return None


def game_hinted_at(text: str, context: InputContext) -> str | None:
    """As `game_in`, for a sentence that surely asks for a game, where less will do."""
    said = _TURNED_DOWN.sub("", _plain(text))
    if said != _plain(text) and _THE_OTHER.search(said):  # "Not trivia, the other one".
        unwanted = game_in(_plain(text).replace("not ", ""), context)
        return next(game for game in context.env.games if game != unwanted)
    misspelt = (
        game
        for game in context.env.games
        for way in (*WORDINGS["games"][game], *WORDINGS["described"].get(game, ()))
        if any(fuzz.ratio(word, way.replace(" ", "")) > _MISSPELT for word in said.split())
    )
    hinted = (game for game, pattern in _HINTS.items() if pattern.search(said))
    return game_in(text, context) or next(misspelt, None) or next(hinted, None)


def company_in(text: str, context: InputContext) -> Company | None:
    """Who is playing: by a sentence's drift where that is plain, or else by a telling phrase."""
    said, denied = _NOT_ALONE.subn("", _plain(text))
    count = people.headcount(text)
    if count == 1 and not denied:
        return Company.ALONE
    found = intents.chances(text, context.env.encoder)
    drift, chance = intents.likeliest(found, list(Company))
    chance *= drift != intents.NONE
    settled = next((company for company, pattern in _COMPANY if pattern.search(said)), None)
    if chance >= (_SURE if settled else _LIKELY) and settled is not Company.ELSEWHERE:
        settled = Company(drift)
    has_somebody = _SOMEBODY.search(said) and not people.strength_in(said.split())
    if settled is Company.ALONE and (count or denied or has_somebody or people.refuses_a_bot(text)):
        settled = Company.HERE if count else None  # "Three of us, so no bot".
    if settled is None and _is_a_party(text):
        return Company.HERE
    return settled or (Company.ELSEWHERE if has_somebody else None)  # A lobby takes all.


def _is_a_party(text: str) -> bool:
    """A speaker and one other may be miles apart, but more, or two others, are at hand."""
    listed = people.players_in(people.listed_in(text))
    return max(people.headcount(text) or 0, len(listed)) > 2 or (bool(listed) and all(listed))


def has_a_full_name(text: str) -> bool:
    """Whether a game is named in two words or more, as it would never be by chance."""
    return any(" " in found[0] for it in _NAMES.values() for found in it.finditer(_plain(text)))


def asks_to_play(text: str) -> bool:
    return _TO_PLAY.search(_plain(text)) is not None


def wants_an_opponent(text: str) -> bool:
    """As "I want to play against my son" does."""
    said = _plain(text)
    return _OPPONENT.search(said) is not None and people.strength_in(said.split()) is None


def is_unhurried(text: str) -> bool:
    """Whether a clock would spoil the game that is asked for."""
    return _UNHURRIED.search(_plain(text)) is not None


def is_for_everybody(text: str) -> bool:
    """As "can we all take a break" is."""
    return _FOR_EVERYBODY.search(_plain(text)) is not None


def is_joining(text: str) -> bool:
    """Whether the game is somebody else's."""
    return _JOINING.search(_plain(text)) is not None


def introduces(text: str) -> bool:
    return _INTRODUCTION.search(_plain(text)) is not None


def _plain(text: str) -> str:
    return " ".join(tokens(text))
