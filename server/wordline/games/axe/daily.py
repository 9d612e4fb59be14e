"""The daily puzzle: a few words on a few consonants, the same for everybody."""

from datetime import date
from random import Random

from msgspec import Struct

from wordline import words
from wordline.engine.game import chance
from wordline.games.axe import lexicon, search

SIZES = range(8, 13)
_EVERYDAY = lexicon.WordFilter(everyday=True)
_LONG = lexicon.WordFilter(shortest=7, longest=8, everyday=True)
_AWKWARD = "jqxz"  # One a day is a treat, and more are a chore.
_FAMILIAR = 3.5  # Zipf frequency.


class DailyResult(Struct, frozen=True):
    day: date
    score: int
    par: int
    streak: int


class Puzzle(Struct, frozen=True):
    day: date
    consonants: str
    best_line: tuple[str, ...]
    most_words: int | None = None  # Puzzles stored in format 1 have no limit.

    @property
    def id(self) -> str:
        return self.day.isoformat()

    @property
    def par(self) -> int:
        return sum(map(len, self.best_line))


def puzzle(day: date) -> Puzzle:
    """Deal until the best line is a clean sweep, with one one-consonant word at most.

    The words are limited, since on any board it would otherwise pay to spend consonants singly.
    """
    dice = chance("daily", day.isoformat())
    size = dice.choice(SIZES)
    most_words = size // 4 + 1
    while True:
        dealt = _deal(size, dice)
        line = search.best_line(dealt, _EVERYDAY, [], most_words)
        singles = sum(lexicon.needs()[word].bit_count() == 1 for word in line)
        if lexicon.mask("".join(line)) & dealt == dealt and singles <= 1:
            return Puzzle(day, lexicon.consonants(dealt), tuple(line), most_words)


def _deal(size: int, dice: Random) -> int:
    """A familiar long word's consonants, for plenty of easy words, and any others, for variety."""
    groups = list(lexicon.index(_LONG).values())
    word = dice.choice(dice.choice(groups))
    while words.frequency(word) < _FAMILIAR:
        word = dice.choice(dice.choice(groups))
    dealt = lexicon.mask(word)
    barred = dealt | lexicon.mask("".join(dice.sample(_AWKWARD, len(_AWKWARD) - 1)))
    others = [bit for bit in lexicon.BITS.values() if not bit & barred]
    return dealt | sum(dice.sample(others, size - dealt.bit_count()))
