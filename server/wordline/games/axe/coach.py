"""Hints during an Axe-a-Word game, and what was missed when it ends."""

from random import Random
from typing import NamedTuple

from wordline.games.axe import bots, lexicon
from wordline.games.axe.state import Axe


class Miss(NamedTuple):
    played: str  # Empty for a pass.
    better: str

    @property
    def points(self) -> int:
        return len(self.better) - len(self.played)


def hint(game: Axe, dice: Random) -> str | None:
    """A legal everyday word that is worth a clue."""
    return bots.word_near(game, 6, dice)


def biggest_miss(game: Axe, seats: list[int]) -> Miss | None:
    """The move that gave most points away: a needless pass, or consonants spent too cheaply."""
    own = (n for n, move in enumerate(game.moves) if move.seat in seats and not move.skipped)
    misses = (miss for n in own if (miss := _miss(game, n)))
    return max(misses, key=lambda miss: miss.points, default=None)


def _miss(game: Axe, number: int) -> Miss | None:
    move = game.moves[number]
    among = game.options.word_filter(move.before.initial, everyday=True)
    if move.word:
        # On the same consonants, a longer word scores more and leaves the same list.
        same = lexicon.index(among).get(lexicon.shape(move.word).needs, ())
        rivals = [word for word in same if ("y" in word) == ("y" in move.word)]
    else:
        groups = lexicon.groups(move.before.left(move.seat), among)
        rivals = [word for group in groups for word in group]
    played = {earlier.word for earlier in game.moves[:number]}
    better = max((word for word in rivals if word not in played), key=len, default="")
    return Miss(move.word, better) if len(better) > len(move.word) else None
