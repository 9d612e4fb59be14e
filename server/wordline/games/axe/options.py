"""Reading Axe-a-Word's options: A to F, by letter or by name, and MATCH."""

from collections.abc import Sequence
from typing import Any

from wordline.dialog.commands import WORDINGS
from wordline.engine.game import Refusal, refuse
from wordline.games.axe.game import Variant
from wordline.games.axe.state import Options
from wordline.language.letters import letter_named
from wordline.language.numbers import number

_WAYS = {way: word for word, ways in WORDINGS["axe_options"].items() for way in ways}
_FLAGS = {"a": "die", "b": "forwards", "c": "backwards", "f": "own_lists"}
_LENGTHS = {"d": "minimum", "e": "exact"}


def read(words: Sequence[str]) -> Variant | Refusal:
    said = list(words)
    chosen: dict[str, Any] = {}
    while said:
        token = said.pop(0)
        option = _lettered(said.pop(0) if said else "") if _WAYS.get(token) == "option" else None
        option = option or _WAYS.get(token) or _lettered(token)
        if option is None or option == "option":
            return refuse("unknown_option", option="" if option else token)
        if option in _LENGTHS.values():
            if said and _WAYS.get(said[0]) == option:  # "Option D, minimum 4"
                del said[0]
            chosen[option] = (number(said.pop(0)) if said else None) or 0
        else:
            chosen[option] = True
    match = chosen.pop("match", False)
    options = Options(**chosen)
    return options.clash() or Variant(options, match=match)


def starts_one(words: Sequence[str]) -> bool:
    first, following, *_ = (*words, "", "")
    word = _WAYS.get(first)
    if word in _LENGTHS.values():
        return bool(number(following))
    return word == "match" or (word == "option" and bool(following))


def _lettered(token: str) -> str | None:
    return (_FLAGS | _LENGTHS).get(letter_named(token) or "")
