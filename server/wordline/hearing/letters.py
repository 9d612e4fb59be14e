"""The ways of giving a letter: "see", "letter C", "double L", "B as in boy"."""

import re
from collections import Counter
from functools import cache
from itertools import zip_longest
from string import ascii_uppercase

from wordline import words
from wordline.hearing.costs import MISTAKES
from wordline.hearing.sounds import LETTER_SOUNDS, NATO_SOUNDS, is_letter, sound_of
from wordline.language.letters import LETTER_NAMES, NATO_WORDS

_BY_SOUND = dict(zip(LETTER_SOUNDS, ascii_uppercase, strict=True))
_BY_NAME = {name: letter.upper() for name, letter in LETTER_NAMES.items()} | {"a": "A"}

_COMMON_EXAMPLES = """adam apple baker ball boy cat david dog edward egg elephant fish fox frank
    george girl goat hat henry house ice igloo jack john king kite larry lion mary monkey nancy nose
    ocean orange paul peter queen rabbit robert sam snake sugar thomas tiger tom umbrella violin
    water william yellow zebra"""
_USUAL_EXAMPLES = frozenset([*NATO_WORDS, *_COMMON_EXAMPLES.split()])

# "As in", and how it is misheard: "he is an elephant", "P.S. in Peter", "H's in house".
_LINK = re.compile(
    r"(?:^| )(?:(?P<firm>(?:as|is|was|has|S) (?:in|an|and)(?: an?| the)?|(?:as|is) a)"
    r"|for|like|in|an)$"
)
_NO_PLACE_FOR_W = re.compile("[^AEIOUa-z][^AEIOUYHRa-z]")  # between consonants, as in VACUUM
_CONFUSABLE = 5.0  # the cost up to which one letter is a likely slip for another


def named_letter(token: str) -> str | None:
    """The letter that a token is, or is the name of: C for "see"."""
    return token if is_letter(token) else _BY_NAME.get(token) or _BY_SOUND.get(sound_of(token))


def nato_letter(token: str) -> str | None:
    if token in NATO_WORDS:
        return token[0].upper()
    sound = sound_of(token)
    return ascii_uppercase[NATO_SOUNDS.index(sound)] if sound in NATO_SOUNDS else None


def looks_like_nato(word: str) -> bool:
    return any(word[:5] == nato[:5] for nato in NATO_WORDS)


def without_examples(tokens: list[str]) -> list[str]:
    """Reduce each "B as in boy" to its letter, once it is clear that this is a spelling."""
    written: list[str] = []
    pending: list[str] = []  # the tokens since the last example
    evidence = float(sum(is_letter(token) and token not in "AI" for token in tokens) > 1)
    for at, token in enumerate(tokens):
        link = _LINK.search(" ".join(pending[-3:]))
        usual = token in _USUAL_EXAMPLES
        article = token in ("a", "an", "the") and at + 1 < len(tokens)
        if is_letter(token) or article or not (link or (usual and token not in NATO_WORDS)):
            pending.append(token)
            continue
        before = pending[: -len(link[0].split())] if link else pending
        named = named_letter(before[-1].removesuffix("'s")) if before else None
        initial = token[0].upper()
        if link and named == initial:
            evidence += 2 if link["firm"] or usual or is_letter(before[-1]) else 1
        elif link and link["firm"]:
            evidence += usual + (bool(before) and is_letter(before[-1]) and before[-1] != "I")
        elif usual and token not in NATO_WORDS:
            evidence += 1 if link else 0.5
        elif not usual:
            pending.append(token)
            continue
        # Trust the example's initial over the letter, unless the example is an unusual one
        # and the two letters sound nothing alike.
        if (
            named
            and not usual
            and MISTAKES.letter[ord(named) - 65, ord(initial) - 65] > _CONFUSABLE
        ):
            initial = named
        written += [*_kept(before[:-1], whole=not written or bool(link)), initial]
        pending = []
    # Ordinary talk can contain "as in" too, so at least half the result must be letters.
    reduced = written + pending
    return reduced if evidence >= 2 and 2 * sum(map(is_letter, reduced)) >= len(reduced) else tokens


def _kept(tokens: list[str], whole: bool) -> list[str]:
    # With no "as in" heard, the tokens just before an example are its "B as in", misheard.
    return tokens if whole else tokens[:-2]


def with_doubles(tokens: list[str]) -> list[str]:
    """Write out "double L" and "letter see"."""
    written: list[str] = []
    for token, after in zip_longest(tokens, tokens[1:], fillvalue=""):
        before = written[-1] if written else ""
        letter = before in ("double", "letter", "capital") and (
            named_letter(token) or nato_letter(token)
        )
        if not letter:
            written.append(token)
        elif before != "double":
            written[-1] = letter
        elif letter == "U" and not _NO_PLACE_FOR_W.fullmatch("".join([*written[-2:-1], after])):
            written[-1] = "W"
        else:
            written[-1:] = [letter, letter]
    return written


def undouble(letters: str) -> str:
    """Read W as "double" where English has the run doubled far more often than with a W."""
    if "w" not in letters[1:-1] or words.is_word(letters):
        return letters
    mended, runs = [*letters, " "], _runs()
    for at in range(1, len(letters) - 1):
        before, letter, doubled, after = mended[at - 1 : at + 3]
        if letter == "w":
            as_double = runs[before + doubled * 2 + after] + (after == "w")
            if as_double > 10 * runs[before + letter + doubled + after]:
                mended[at] = doubled
    return "".join(mended[:-1])


@cache
def _runs() -> Counter[str]:
    """How often everyday words have each run of four letters whose second is W or is doubled."""
    runs = re.compile(r"(?=(.w..|.(\w)\2.))")
    return Counter(run for run, _ in runs.findall(" ".join(("", *words.everyday_words(), " "))))
