"""Look-ups in the shipped word list. Slurs and obscenities are not in it."""

import heapq
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from wordline.words import edition
from wordline.words.database import query

Pronunciation = tuple[str, ...]

_SPELLING = re.compile(r"[A-Za-z']{1,45}")
_PAGE = 2000


class Entry(NamedTuple):
    word: str
    everyday: bool
    frequency: float
    pronunciations: tuple[Pronunciation, ...]


class Definition(NamedTuple):
    lemma: str
    part_of_speech: str
    meaning: str


class _Row(NamedTuple):
    playable: int = 0
    everyday: int = 0
    centizipf: int = 0
    sounds: str = ""
    homophones: str = ""
    meaning: int = 0


_UNKNOWN = _Row()


def is_word(word: str) -> bool:
    """Whether the games accept it."""
    return bool(_look_up(word).playable)


def is_everyday(word: str) -> bool:
    """Whether it is common and inoffensive, so that bots, hints and questions may use it."""
    return bool(_look_up(word).everyday)


def frequency(word: str) -> float:
    """How common it is on the Zipf scale (3 is once in a million words), or 0 when unknown."""
    return _look_up(word).centizipf / 100


def pronunciations(word: str) -> tuple[Pronunciation, ...]:
    """CMUdict phones with stress digits. Names and contractions have them too."""
    return _phones(_look_up(word).sounds)


def homophones(word: str) -> tuple[str, ...]:
    """The other playable words that sound the same, commonest first."""
    banned = edition.current().banned
    return tuple(other for other in _look_up(word).homophones.split() if other not in banned)


def define(word: str) -> Definition | None:
    """The commonest family-safe meaning of the word, or of the word that it is a form of."""
    sql = "SELECT lemma, part_of_speech, meaning FROM meanings WHERE id = ?"
    rows = query(sql, _look_up(word).meaning)
    return Definition(*rows[0]) if rows else None


@edition.cached()
def everyday_words() -> tuple[str, ...]:
    banned = edition.current().banned
    rows = query("SELECT word FROM words WHERE everyday ORDER BY word")
    return tuple(word for (word,) in rows if word not in banned)


def all_words() -> Iterator[str]:
    """Every playable word, in order."""
    return (row[0] for row in _stream())


def entry(word: str) -> Entry:
    """What an index needs to know of a word, in one look-up."""
    row = _look_up(word)
    return Entry(word.lower(), bool(row.everyday), row.centizipf / 100, _phones(row.sounds))


def entries(least_frequency: float = 0) -> Iterator[Entry]:
    """Each playable word that is everyday or at least this common, in order."""
    for word, everyday, centizipf, sounds in _stream(round(100 * least_frequency)):
        yield Entry(word, bool(everyday), centizipf / 100, _phones(sounds))


def _stream(least: int = 0) -> Iterator[tuple[str, int, int, str]]:
    amended, shipped = edition.current(), _shipped(least)
    if amended == edition.SHIPPED:
        return shipped
    rows = ((word, _row(word)) for word in sorted(amended.added))
    added = (
        (word, 0, row.centizipf, row.sounds)
        for word, row in rows
        if not row.playable and row.centizipf >= least
    )
    return iter(heapq.merge((row for row in shipped if row[0] not in amended.banned), added))


def _shipped(least: int) -> Iterator[tuple[str, int, int, str]]:
    # A page at a time, so that a slow reader holds neither the lock nor the whole list.
    sql = """SELECT word, everyday, centizipf, sounds FROM words
             WHERE playable AND (everyday OR centizipf >= ?) AND word > ? ORDER BY word LIMIT ?"""
    last = ""
    while page := query(sql, least, last, _PAGE):
        yield from page
        last = page[-1][0]


def _look_up(word: str) -> _Row:
    if not _SPELLING.fullmatch(word):
        return _UNKNOWN
    word, amended = word.lower(), edition.current()
    if word in amended.banned:
        return _row(word)._replace(playable=0, everyday=0, meaning=0)
    return _row(word)._replace(playable=1) if word in amended.added else _row(word)


@lru_cache(maxsize=4096)
def _row(word: str) -> _Row:
    sql = """SELECT playable, everyday, centizipf, sounds, homophones, meaning FROM words
             WHERE word = ?"""
    rows = query(sql, word)
    return _Row(*rows[0]) if rows else _UNKNOWN


def _phones(sounds: str) -> tuple[Pronunciation, ...]:
    return tuple(tuple(sound.split()) for sound in sounds.split(",") if sound)
