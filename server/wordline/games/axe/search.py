"""Looking ahead in Axe-a-Word, over everyday words."""

from functools import cache
from typing import NamedTuple

from wordline.games.axe import lexicon, rules
from wordline.games.axe.state import Axe, Play, Position
from wordline.games.core import Pass, Step


class Choice(NamedTuple):
    points: int
    needs: int
    crosses: int
    word: str


def choices(left: int, shelf: lexicon.Shelf, played: list[str]) -> list[Choice]:
    """The longest word for each way of using up consonants, longest first."""
    found = []
    for group in lexicon.groups(left, shelf):
        longest: dict[bool, str] = {}
        for word in group:
            if word not in played:
                longest.setdefault("y" in word, word)
        for has_y, word in longest.items():
            needs = lexicon.needs()[word]
            found.append(Choice(len(word), needs, needs | lexicon.Y * has_y, word))
    return sorted(found, reverse=True)


def best_line(left: int, shelf: lexicon.Shelf, played: list[str]) -> list[str]:
    """The highest-scoring words for one player alone, in an order that can be played."""
    by_lowest: dict[int, list[Choice]] = {}
    for choice in choices(left, shelf, played):
        by_lowest.setdefault(choice.needs & -choice.needs, []).append(choice)

    # Order can't change the total, so the lowest consonant is either used next or never.
    @cache
    def best(free: int) -> tuple[int, tuple[str, ...]]:
        if not free:
            return 0, ()
        lowest = free & -free
        total, line = best(free ^ lowest)
        for points, needs, _, word in by_lowest.get(lowest, ()):
            if needs & free == needs and points + (rest := best(free ^ needs))[0] > total:
                total, line = points + rest[0], (word, *rest[1])
        return total, line

    # The one word that needs Y must come before any that crosses it off as a vowel.
    return sorted(best(left)[1], key=lambda word: (~lexicon.needs()[word] & lexicon.Y, -len(word)))


def duel(left: int, options: list[Choice]) -> str | None:
    """The word that leads by most at the end between two perfect players, or None to pass."""
    leads: dict[int, int] = {}

    def lead(free: int, among: list[Choice]) -> int:
        if free not in leads:
            among = [choice for choice in among if choice.needs & free == choice.needs]
            best = 0  # When every word loses ground, both pass.
            for points, _, crosses, _ in among:
                if points <= best:
                    break  # Longest first, and the reply never leads by less than nothing.
                best = max(best, points - lead(free & ~crosses, among))
            leads[free] = best
        return leads[free]

    goal = lead(left, options)
    best = (c.word for c in options if c.points - lead(left & ~c.crosses, options) == goal)
    return next(best, None)


def endgame(game: Axe) -> str | None:
    """The best word by the full rules, for any seats and initials. Only for very few consonants."""
    futures: dict[Position, tuple[list[int], str | None]] = {}

    def future(now: Axe) -> tuple[list[int], str | None]:
        """The points each seat has yet to make, and the move that leads to them."""
        if now.over:
            return [0] * now.seats, None
        if now.position not in futures:
            seat = now.position.turn
            shelf = now.options.shelf(now.position.initial, everyday=True)
            outcomes = []
            for word in (*(choice.word for choice in choices(now.left, shelf, [])), None):
                stepped = rules.step(now, seat, Play(word) if word else Pass())
                assert isinstance(stepped, Step)
                points = list(future(stepped.game)[0])
                points[seat] += len(word or "")
                outcomes.append((points, word))
            futures[now.position] = max(outcomes, key=lambda o: _lead(o[0], seat))
        return futures[now.position]

    return future(game)[1]


def _lead(points: list[int], seat: int) -> int:
    return points[seat] - max(points[:seat] + points[seat + 1 :], default=0)
