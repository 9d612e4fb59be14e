"""Finding the answer in what a player sent, without padding such as "I think it's"."""

import re
from functools import lru_cache
from itertools import islice

from wordline.language.fillers import HESITATION
from wordline.language.letters import letter_named
from wordline.language.numbers import PLACES, whole_number
from wordline.language.text import tidy

Tokens = tuple[str, ...]

WHICH_LETTER = re.compile(
    r"an?|the|another|one|two|of|first|second|third|last|final|middle|extra|spare|missing|silent"
    r"|double|capital|letter|more|add|drop|remove|needs"
)

_LEAD_IN = re.compile(
    rf"^({HESITATION}|oh|ok|okay|yes|yeah|well|so|maybe|perhaps|probably|definitely|surely|about|around"
    r"|just|only|exactly"
    r"|(i|we)(ll|d| will| would)? (think|guess|say|believe|reckon|pick|choose|go with)"
    r"|(lets|(i|we)(ll| will)) (do|try|say|use|go with|go for)"
    r"|(my|our|the)( final)? (answer|guess|word) is|(final )?answer|(how|what) about"
    r"|its|thats|(it|that) (is|must be|could be|would be)|is it|there (is|are)|theres"
    r"|letter|number|option|an?|the|to|my|your) "
)
_SIGN_OFF = re.compile(
    r" (i think|i guess|maybe|perhaps|please|right|of course|thanks|lol"
    r"|is (my|our|the)( final)? (answer|guess)|final answer)$"
)
LONGEST_ANSWER = 300
_MOST_PEELS = 16


@lru_cache(maxsize=1024)
def tokens(text: str) -> Tokens:
    return tuple(tidy(text).split())


def join_letters(text: str) -> str:
    """In tidy text, "its c a t" is "its cat"."""
    run = r"^[a-z] [a-z]$|\b[a-z]( [a-z]\b){2,}"
    return re.sub(run, lambda letters: letters[0].replace(" ", ""), text)


def readings(answer: str, *, spelled: bool = True) -> list[Tokens]:
    """The answer with less and less padding, ending with its core.

    Every stage is kept, because padding to one question ("maybe") is the answer to another.
    """
    answer = answer[:LONGEST_ANSWER]
    unhyphenated = re.sub(r"(?<=[^\W\d])[-\u2010\u2011](?=[^\W\d])", "", answer)
    found = [join_letters(tidy(text)) if spelled else tidy(text) for text in (unhyphenated, answer)]
    for text in islice(found, _MOST_PEELS):  # The list grows as padding comes off.
        peeled = (padding.sub("", text) for padding in (_LEAD_IN, _SIGN_OFF))
        found += [shorter for shorter in peeled if shorter not in found]
    return sorted({tuple(text.split()): None for text in found if text}, key=len, reverse=True)


def position(said: Tokens, count: int, *, spoken: bool = False) -> int | None:
    """Which of `count` options is meant by "2", "second" or "last one", from 1."""
    places = PLACES | {"last": count}
    if said[0] in places and said[1:] in ((), ("one",), ("option",)):
        chosen: int | None = places[said[0]]
    else:
        chosen = whole_number(said, spoken=spoken)
    return chosen if chosen and chosen <= count else None


def letter(said: Tokens, *, spoken: bool = False) -> str | None:
    """The one letter meant by "b", "the second B", "B as in boy" or, by voice, "bee"."""
    match said:
        case (name,) if len(name) == 1 and name.isalpha():
            return name
        case (name, "as", "in", word) | (name, "for" | "like", word):
            return word[0] if letter_named(name) == word[0] else None
        case ("double", "u" | "you") if spoken:
            return "w"
        case (*which, name) if which and all(map(WHICH_LETTER.fullmatch, which)):
            plural = re.fullmatch("([a-z])s", name)  # "One of the Cs"
            return plural[1] if plural else letter((name,), spoken=spoken)
        case _:
            return letter_named("".join(said)) if spoken else None
