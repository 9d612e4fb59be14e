"""Spelling suggestions, and Enchant as a second dictionary.

Enchant crashes when two threads use it, so every call holds one lock. Its C library may be
missing: then there is no second dictionary, and suggestions come from the word list alone.
"""

import os
import re
import threading
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from wordline.words import edition
from wordline.words.decency import is_offensive
from wordline.words.dictionary import everyday_words, frequency, is_everyday

_LANGUAGE = "en_US"
_ENCHANT_IDEAS = 6  # Aspell goes on for dozens, ever wilder
_LETTERS = re.compile(r"[A-Za-z]{2,30}")

_lock = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


class _Enchant(NamedTuple):
    speller: Any = None
    fault: str | None = None


def suggest(word: str, accept: Callable[[str], bool] = lambda _: True, limit: int = 3) -> list[str]:
    """The everyday words that `word` may be a misspelling of, likeliest first."""
    if not _LETTERS.fullmatch(word) or is_offensive(word):
        return []
    word = word.lower()
    return list(islice(filter(accept, _candidates(word)), max(limit, 0)))


def in_second_dictionary(word: str) -> bool:
    """Whether Enchant knows the word in lower case, and it is fit to play."""
    if (
        not _LETTERS.fullmatch(word)
        or is_offensive(word)
        or word.lower() in edition.current().banned
    ):
        return False
    with _lock:
        speller = _enchant().speller
        return speller is not None and bool(speller.check(word.lower()))


def enchant_fault() -> str | None:
    """Why Enchant can't be used, or None if it can."""
    with _lock:
        return _enchant().fault


@edition.cached(256)
def _candidates(word: str) -> tuple[str, ...]:
    near = set(_neighbours(word))
    # Enchant is slow, so it is asked only when no single slip explains the word.
    by_ear = [] if any(OSA.distance(word, other) == 1 for other in near) else _ask_enchant(word)

    def unlikeliness(other: str) -> tuple[float, str]:
        cost = OSA.distance(word, other) - frequency(other) / 10
        cost += 0.4 * (word[0] != other[0])
        cost -= 0.5 * (set(word) == set(other))  # swapped, doubled or undoubled letters
        cost -= 0.3 * (_consonants(word) == _consonants(other))
        cost -= 0.2 * (len(other) > len(word))
        if other in by_ear:
            cost -= 1 / (1 + by_ear.index(other))
        return cost, other

    return tuple(sorted(near.union(by_ear) - {word}, key=unlikeliness))


def _neighbours(word: str) -> Iterator[str]:
    slips = 1 if len(word) <= 4 else 2
    for length in range(len(word) - slips, len(word) + slips + 1):
        choices = _everyday_by_length().get(length, ())
        found = process.extract(word, choices, scorer=OSA.distance, score_cutoff=slips, limit=None)
        yield from (other for other, _, _ in found if other != word)


def _consonants(word: str) -> str:
    return re.sub(r"[aeiouy]|(.)(?=\1)", "", word)


def _ask_enchant(word: str) -> list[str]:
    with _lock:
        speller = _enchant().speller
        ideas: list[str] = [] if speller is None else speller.suggest(word)
    return [idea for idea in ideas[:_ENCHANT_IDEAS] if idea.islower() and is_everyday(idea)]


@edition.cached()
def _everyday_by_length() -> dict[int, list[str]]:
    groups: dict[int, list[str]] = {}
    for word in everyday_words():
        groups.setdefault(len(word), []).append(word)
    return groups


@cache
def _enchant() -> _Enchant:
    try:
        import enchant
    except (ImportError, OSError, AssertionError):  # it asserts that a configured path exists
        return _Enchant(fault="Enchant's C library is missing (on Debian, install libenchant-2-2)")
    try:
        return _Enchant(enchant.Dict(_LANGUAGE))
    except enchant.errors.Error:
        return _Enchant(
            fault=f"Enchant has no {_LANGUAGE} dictionary (on Debian, install hunspell-en-us)"
        )
