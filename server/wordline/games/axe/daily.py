"""The daily puzzle: a solitaire on a few consonants, the same for everybody."""

from datetime import date
from functools import cache

from msgspec import Struct

from wordline import words
from wordline.games.axe import lexicon, search
from wordline.games.core import chance

SIZES = range(8, 13)
_EVERYDAY = lexicon.Shelf(everyday=True)
_FAMILIAR = 3.5  # Zipf frequency.


class Puzzle(Struct, frozen=True):
    day: date
    consonants: str
    best_line: tuple[str, ...]

    @property
    def id(self) -> str:
        return self.day.isoformat()

    @property
    def par(self) -> int:
        return sum(map(len, self.best_line))


def puzzle(day: date) -> Puzzle:
    """Deal the consonants of a few familiar words, so that a clean sweep is always within reach."""
    dice = chance("daily", day.isoformat())
    size, dealt = dice.choice(SIZES), 0
    while dealt.bit_count() < size:
        room = size - dealt.bit_count()
        fits = [m for m in _familiar() if not m & dealt and m.bit_count() <= room]
        dealt = dealt | dice.choice(fits) if fits else 0
    return Puzzle(day, lexicon.consonants(dealt), tuple(search.best_line(dealt, _EVERYDAY, [])))


@cache
def _familiar() -> list[int]:
    return [
        lexicon.mask(word)
        for word in words.everyday_words()
        if len(word) >= 3 and word in lexicon.needs() and words.frequency(word) >= _FAMILIAR
    ]
