"""Reading a sentence about starting a game: which one, and who is playing."""

import re
from enum import StrEnum, auto

from wordline.dialog.commands import WORDINGS
from wordline.dialog.context import InputContext
from wordline.language import intents
from wordline.language.numbers import number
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
_LIKELY = 0.6
_NAMES = {game: _any_of(ways) for game, ways in WORDINGS["games"].items()}
_DESCRIPTIONS = {game: _any_of(ways) for game, ways in WORDINGS["described"].items()}
_THE_OTHER = _any_of(_WISHES["the_other"])
_HEADCOUNT = re.compile(rf"\b(\w+) (?:{'|'.join(_WISHES['after_a_count'])})\b")
_TO_PLAY = _any_of(_WISHES["to_play"])
_INTRODUCTION = _any_of(_WISHES["introducing"])


def game_in(text: str, context: InputContext) -> str | None:
    """The game that a sentence names or describes. Of two, it is the later that is wanted."""
    said = _plain(text)
    for patterns in (_NAMES, _DESCRIPTIONS):
        found = [(m.end(), game) for game, it in patterns.items() for m in it.finditer(said)]
        if found:
            return str(max(found)[1])
    if context.game and _THE_OTHER.search(said):
        return next(game for game in context.env.games if game != context.game.id)
    return None


def company_in(text: str, context: InputContext) -> Company | None:
    """Who is playing: by a phrase that settles it, or else by the sentence's drift."""
    said = _plain(text)
    if headcount(text) == 1:
        return Company.ALONE
    if settled := next((company for company, pattern in _COMPANY if pattern.search(said)), None):
        return settled
    drift, chance = intents.likeliest(intents.chances(text, context.env.encoder), list(Company))
    if drift != intents.NONE and chance >= _LIKELY:
        return Company(drift)
    return Company.ELSEWHERE if _SOMEBODY.search(said) else None  # A lobby can take anybody.


def has_a_full_name(text: str) -> bool:
    """Whether a game is named in two words or more, as it would never be by chance."""
    return any(" " in found[0] for it in _NAMES.values() for found in it.finditer(_plain(text)))


def headcount(text: str) -> int | None:
    """The four in "there's four of us"."""
    counts = (number(found[1]) for found in _HEADCOUNT.finditer(_plain(text)))
    return next(filter(None, counts), None)


def asks_to_play(text: str) -> bool:
    return _TO_PLAY.search(_plain(text)) is not None


def introduces(text: str) -> bool:
    return _INTRODUCTION.search(_plain(text)) is not None


def _plain(text: str) -> str:
    return " ".join(tokens(text))
