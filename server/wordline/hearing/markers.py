"""The words around a try: fillers ("um") and markers ("play", "my word is")."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
from rapidfuzz.distance import Levenshtein

from wordline import words
from wordline.hearing.costs import NEVER, Codes, Costs, align, codes, columns
from wordline.hearing.sounds import is_letter, sound_of
from wordline.hearing.tokens import tokenise
from wordline.language.fillers import HESITATION

MARKER = 1.5  # the cost of there being a marker, before any mangling
MARKER_GIVE = 0.8  # scales the cost of mishearing a marker, which is said carelessly
# The everyday markers are also known by sound, when mangled.
_USUAL = ("play", "i play", "my word is", "how about", "final answer", "the answer is")
_ANNOUNCEMENT = (
    r"(?:(?:i|we)(?:'ll| will|'d like to| would like to| want to| wanna|'m going to)? |let's )?play"
    r"(?: the word(?= ))?|(?:i'm|we're) playing|(?:no )?i said"
    r"|(?:i|we)'ll (?:go with|try|say)"
    r"|(?:(?:my|our|the) )?final answer(?: is)?|(?:my|our|the) (?:word|answer)(?: is|'s)"
)
_MARKER = rf"{_ANNOUNCEMENT}|(?:how|what) about"
_ANNOUNCING = re.compile(rf"(?:{_ANNOUNCEMENT})(?: |$)")
_LEADING = re.compile(rf"(?:(?:{_MARKER})(?: |$))")
_AFTER_CHATTER = re.compile(
    rf"(?:[,.?!] *(?={_MARKER})|\b(?=(?:my word is|(?:my )?final answer|the answer is)\b))"
    r"(?=[^,.?!]*\w)",
    re.IGNORECASE,
)
_STALLING = r"let me (?:see|think)|let's see"
_ONLY_STALLING = re.compile(f"{HESITATION}|{_STALLING}")
_OPENER = re.compile(
    rf"(?:{HESITATION}|oh|ok|okay|well|so|alright|please|maybe|is it|it's|it is|that's"
    rf"|i think(?: it's| it is)?|{_STALLING}"
    r"|i'd like(?: to)?|i want to|(?:can|could|may) i(?: have| get)?) "
)
_CLOSER = re.compile(
    rf" (?:{HESITATION}|please|thanks|thank you|then|i think|i guess|(final answer))$"
)


def last_marked_clause(text: str) -> str:
    """What follows any chatter: "play fjord" in "Hang on, let me look. Play fjord"."""
    starts = [match.end() for match in _AFTER_CHATTER.finditer(text)]
    clause = text[starts[-1] :] if starts else text
    tokens = tokenise(clause)
    rest = tokens[marker_length(tokens) :]
    return clause if len(rest) == 1 or sum(map(is_letter, rest)) > 1 else text


def without_fillers(tokens: list[str]) -> tuple[list[str], bool]:
    """The tokens that matter, and whether "final answer" came after them."""
    marked = False
    while (match := _OPENER.match(_text(tokens))) and not _spells_on(tokens):
        tokens = tokens[len(match[0].split()) :]
    if _ONLY_STALLING.fullmatch(_text(tokens)) and not any(map(is_letter, tokens)):
        return [], False
    while match := _CLOSER.search(_text(tokens)):
        rest = tokens[: -len(match[0].split())]
        if _LEADING.fullmatch(_text(rest)):  # "play thanks"
            break
        tokens, marked = rest, marked or bool(match[1])
    # A marker fused to its word: "playfjord".
    for at, token in enumerate(tokens[:2]):
        if token.startswith("play") and not words.is_word(token) and words.is_word(token[4:]):
            return [*tokens[:at], "play", token[4:], *tokens[at + 1 :]], marked
    return tokens, marked


def announces(tokens: Sequence[str]) -> bool:
    """Whether the first tokens are exactly a marker, other than a tentative "how about"."""
    return _ANNOUNCING.match(_text(tokens)) is not None


def marker_length(tokens: Sequence[str]) -> int:
    """How many of the first tokens are a marker, exact or barely mangled."""
    if match := _LEADING.match(_text(tokens)):
        return len(match[0].split())
    near = []
    for length in range(1, min(4, len(tokens))):
        sound = "".join(map(sound_of, tokens[:length]))
        for marker in _usual_sounds():
            distance = Levenshtein.distance(sound, marker)
            if distance <= max(1, len(marker) // 3) and not is_letter(tokens[length - 1]):
                near.append((distance / len(marker), length))
    return min(near)[1] if near else 0


def lead_ins(sound: str) -> tuple[Costs, Costs]:
    """The cost of `sound`, up to each point, being a marker; and of its being "um"."""
    start = np.full(len(sound) + 1, NEVER, np.float32)
    start[0] = 0
    costs = MARKER + MARKER_GIVE * align(_lead_in_sounds(), codes(sound), start)
    return costs[:, :-1].min(axis=1), costs[:, -1]


def _text(tokens: Sequence[str]) -> str:
    return " ".join(tokens).lower()


def _spells_on(tokens: Sequence[str]) -> bool:
    """Whether the first token is part of a spelling: "oh A K", "well spelled W E L L"."""
    if len(tokens) < 3 or re.fullmatch(HESITATION, tokens[0]):
        return False
    return tokens[1].startswith("spel") or (tokens[0] == "oh" and len(sound_of(tokens[1])) < 3)


@cache
def _usual_sounds() -> list[str]:
    return ["".join(map(sound_of, marker.split())) for marker in _USUAL]


@cache
def _lead_in_sounds() -> Codes:
    return columns([*_usual_sounds(), sound_of("um")])
