"""Looking ahead in Axe-a-Word, over everyday words."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from wordline import words
from wordline.engine.game import Pass, Step
from wordline.games.axe import lexicon, rules
from wordline.games.axe.state import Axe, Play, Position

_FEW = 8  # Consonants. So few have fewer words than it is worth sifting a whole index for.
_LONGEST_WEIGHED = 60
_WORDS_A_TRY = 15  # Trying a word in a duel takes as long as looking at this many.


class Choice(Struct, frozen=True, gc=False):  # Thousands are cached: spare the collector.
    points: int
    needs: int
    crosses: int
    word: str


class TooDeepError(Exception):
    """A search needs more work than it was allowed."""


@dataclass
class _Budget:
    """Work is counted and not timed, so that a bot makes the same move on any machine."""

    left: float

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise TooDeepError


def choices(left: int, among: lexicon.WordFilter, played: list[str]) -> list[Choice]:
    """The longest word for each way of using up consonants, longest first."""
    needed = lexicon.needs()  # A word that was played may since have been banned.
    # Under option F, another seat may have had a word that this list still allows.
    if left.bit_count() <= _FEW or any(not needed.get(word, 0) & ~left for word in played):
        return _choose(left, among, set(played))
    return [choice for choice in _on_a_fresh_list(among) if not choice.needs & ~left]


@words.cached(64)
def _on_a_fresh_list(among: lexicon.WordFilter) -> list[Choice]:
    return _choose(lexicon.ALL, among, set())


def _choose(left: int, among: lexicon.WordFilter, played: set[str]) -> list[Choice]:
    found, needed = [], lexicon.needs()
    for group in lexicon.groups(left, among):
        needs = needed[group[0]]
        longest = {"y" in word: word for word in reversed(group) if word not in played}
        for has_y, word in longest.items():
            found.append(Choice(len(word), needs, needs | lexicon.Y * has_y, word))
    return sorted(found, key=lambda choice: -choice.points)


def leads(options: list[Choice]) -> dict[str, int]:
    """What each of the longest words leads by, after the longest reply."""

    def reply_to(choice: Choice) -> int:
        return next((reply.points for reply in options if not reply.needs & choice.crosses), 0)

    return {choice.word: choice.points - reply_to(choice) for choice in options[:_LONGEST_WEIGHED]}


def best_line(
    left: int, among: lexicon.WordFilter, played: list[str], most_words: float = inf
) -> list[str]:
    """The highest-scoring words for one player alone, in an order that can be played."""
    options = choices(left, among, played)
    by_lowest: dict[int, list[Choice]] = {}
    for choice in _worth_their_consonants(options) if most_words == inf else options:
        by_lowest.setdefault(choice.needs & -choice.needs, []).append(choice)

    # Order can't change the total, so the lowest consonant is either used next or never.
    @cache
    def best(free: int, words: float) -> tuple[int, tuple[str, ...]]:
        if not free or not words:
            return 0, ()
        lowest = free & -free
        total, line = best(free ^ lowest, words)
        for choice in by_lowest.get(lowest, ()):
            if not choice.needs & ~free:
                points, rest = best(free ^ choice.needs, words - 1)
                if choice.points + points > total:
                    total, line = choice.points + points, (choice.word, *rest)
        return total, line

    # The one word that needs Y must come before any that crosses it off as a vowel.
    _, line = best(left, most_words)
    return sorted(line, key=lambda word: (~lexicon.needs()[word] & lexicon.Y, -len(word)))


def _worth_their_consonants(options: list[Choice]) -> list[Choice]:
    """Without the words whose consonants would score more in a word each."""
    alone = {c.needs: c.points for c in reversed(options) if c.needs.bit_count() == 1}
    return [c for c in options if c.points >= sum([alone[b] for b in alone if c.needs & b])]


def duel(left: int, options: list[Choice], limit: float = inf) -> str | None:
    """The word that leads by most at the end between two perfect players, or None to pass.

    Looking at more than `limit` words is a `TooDeepError`.
    """
    narrowed, budget = {left: options}, _Budget(limit)

    @cache
    def can_lead(free: int, by: int) -> bool:
        return any(leading(free, by))

    def leading(free: int, by: int) -> Iterator[str]:
        """The words that lead by this much or more. No reply need lose ground: both may pass."""
        among = narrowed[free]
        for choice in among:
            if choice.points < by:
                return  # They are longest first.
            budget.spend(_WORDS_A_TRY)
            if (rest := free & ~choice.crosses) not in narrowed:
                budget.spend(len(among))
                narrowed[rest] = [reply for reply in among if not reply.needs & ~rest]
            if not can_lead(rest, choice.points - by + 1):
                yield choice.word

    margins = range(options[0].points, -1, -1) if options else ()
    return next((word for by in margins for word in leading(left, by)), None)


def endgame(game: Axe, limit: float = inf) -> str | None:
    """The best word by the full rules, for any seats and initials, late in a shared-list game.

    Each seat plays for its own lead. Trying more than `limit` moves is a `TooDeepError`.
    """
    futures: dict[Position, tuple[list[int], str | None]] = {}
    sequels: dict[tuple[int, int, int, str], list[int]] = {}
    budget = _Budget(limit)

    @cache
    def open_to(left: int, initial: str) -> list[Choice]:
        return choices(left, game.options.word_filter(initial, everyday=True), [])

    def after(now: Axe, move: Play | Pass) -> list[int]:
        budget.spend(1)
        stepped = rules.step(now, now.position.turn, move)
        assert isinstance(stepped, Step)
        return future(stepped.state)[0]

    def future(now: Axe) -> tuple[list[int], str | None]:
        """The points each seat has yet to make, and the move that leads to them."""
        if now.over:
            return [0] * now.seats, None
        position, seat = now.position, now.position.turn
        if position not in futures:
            outcomes: list[tuple[list[int], str | None]] = []
            for choice in open_to(now.left, position.initial):
                # What follows a word doesn't depend on who had passed before it.
                sequel = (now.left & ~choice.crosses, seat, position.slots, position.initial)
                if sequel not in sequels:
                    sequels[sequel] = after(now, Play(choice.word))
                points = list(sequels[sequel])
                points[seat] += choice.points
                outcomes.append((points, choice.word))
            outcomes.append((after(now, Pass()), None))
            futures[position] = max(outcomes, key=lambda outcome: _lead(outcome[0], seat))
        return futures[position]

    return future(replace(game, match=None, moves=game.leg))[1]  # A leg at a time.


def _lead(points: list[int], seat: int) -> int:
    return points[seat] - max(points[:seat] + points[seat + 1 :], default=0)
