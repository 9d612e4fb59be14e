"""Finding the answer in what a player sent, without padding such as "I think it's"."""

import re
from itertools import islice

from wordline.language.fillers import GRUNT, HESITATION
from wordline.language.letters import letter_named
from wordline.language.numbers import PLACES, whole_number
from wordline.language.text import tidy

Tokens = tuple[str, ...]

_WHICH_LETTER = re.compile(
    r"an?|the|another|one|two|of|first|second|third|last|final|middle|extra|spare|missing|silent"
    r"|double|capital|letter|more|add|drop|remove|needs"
)

_LEAD_IN = re.compile(
    rf"^({HESITATION}|oh|ok|okay|yes|yeah|well|so|maybe|perhaps|probably|definitely|surely|about|around"
    r"|just|only|exactly"
    r"|(i|we)(ll|d| will| would)? (think|guess|say|believe|reckon|pick|choose|go with)"
    r"|(my|our|the)( final)? (answer|guess|word) is|(final )?answer|(how|what) about"
    r"|its|thats|(it|that) (is|must be|could be|would be)|is it|there (is|are)|theres"
    r"|letter|number|option|an?|the|to|my|your) "
)
_SIGN_OFF = re.compile(
    r" (i think|i guess|maybe|perhaps|please|right|of course|thanks|lol"
    r"|is (my|our|the)( final)? (answer|guess)|final answer)$"
)
CHAT = re.compile(
    r"i|im|you|your|we|me|my|it|its|is|are|was|this|that|what|who|how|where|when|why|on|in|at|to"
    r"|of|do|dont|no|not|so|hang|wait|know|idea|sec|turn|hello|hi|there|ok|thanks"
)
# Any one of these may be part of an answer (NICE MICE), but a message of nothing else is talk.
_SMALL_TALK = re.compile(
    r"good|great|nice|luck|job|game|one|well|done|played|everyone|everybody|all|guys|folks|team|be"
    r"|right|back|too|very|hard|easy|tough|tricky|question|thank|sorry|oh|wow|hey|bye|come|go|lets"
    r"|hurry|up|hold|have|fun|got|knows|clue|sure|a|the|and|for|see|later|morning|night|try|guess"
)
_NOISE = re.compile(GRUNT + r"|lol|omg|idk|brb|dunno|(ha){2,}h?")
_LONGEST_ANSWER = 300
_MOST_PEELS = 16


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
    answer = answer[:_LONGEST_ANSWER]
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
        case (*which, name) if which and all(map(_WHICH_LETTER.fullmatch, which)):
            plural = re.fullmatch("([a-z])s", name)  # "One of the Cs"
            return plural[1] if plural else letter((name,), spoken=spoken)
        case _:
            return letter_named("".join(said)) if spoken else None


def fills(said: Tokens, room: int) -> bool:
    """Whether these words could be an answer of at most `room` words."""
    return 0 < len(said) <= room and not is_chat(said) and not any(map(_NOISE.fullmatch, said))


def is_chat(said: Tokens) -> bool:
    chat = sum(bool(CHAT.fullmatch(word)) for word in said)
    return len(said) > 1 and (chat * 2 >= len(said) or all(map(is_talk, said)))


def is_talk(word: str) -> bool:
    return bool(CHAT.fullmatch(word) or _SMALL_TALK.fullmatch(word))


def is_pleasantry(said: Tokens) -> bool:
    """Talk that would pass for an answer once peeled: "well done" is not DONE."""
    return len(said) > 1 and said[0] not in ("a", "the") and all(map(_SMALL_TALK.fullmatch, said))
