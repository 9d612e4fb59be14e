"""Seeded games between the Axe-a-Word bots."""

import statistics
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from random import Random

from wordline.engine.game import Step, Strength, chance
from wordline.games.axe import bots, match, rules
from wordline.games.axe.state import Axe, Options

PAIRINGS = (
    (Strength.HARD, Strength.MEDIUM),
    (Strength.MEDIUM, Strength.EASY),
    (Strength.HARD, Strength.EASY),
)


@dataclass
class Results:
    """How the first of two bots fared."""

    leads: list[int] = field(default_factory=list)
    seconds: dict[Strength, list[float]] = field(default_factory=lambda: defaultdict(list))
    dealing: list[float] = field(default_factory=list)  # Seconds.

    @property
    def won(self) -> float:
        return statistics.fmean(lead > 0 for lead in self.leads)

    @property
    def drawn(self) -> float:
        return statistics.fmean(lead == 0 for lead in self.leads)


def play_games(pairing: tuple[Strength, Strength], games: int, seed: int = 0) -> Results:
    """Plain games, which the two open by turns."""
    results = Results()
    for number in range(games):
        dice = chance("tournament", seed, number)
        _play_out(rules.start(2, Options(), dice, first=number % 2).state, pairing, dice, results)
    return results


def play_matches(matches: int, seed: int = 0) -> Results:
    """Two-leg matches of HARD against itself. The first bot opens the first leg."""
    results = Results()
    for number in range(matches):
        dice = chance("tournament", seed, number)
        began = time.process_time()
        game = match.start(Options(), dice).state
        results.dealing.append(time.process_time() - began)
        _play_out(game, (Strength.HARD, Strength.HARD), dice, results)
    return results


def hard_openings(games: int, seed: int = 0) -> Counter[object]:
    dice = [chance("tournament", seed, number) for number in range(games)]
    return Counter(bots.move(rules.start(2, Options(), d).state, Strength.HARD, d) for d in dice)


def _play_out(
    game: Axe, pairing: tuple[Strength, Strength], dice: Random, results: Results
) -> None:
    while not game.over:
        seat = game.position.turn
        began = time.process_time()
        move = bots.move(game, pairing[seat], dice)
        results.seconds[pairing[seat]].append(time.process_time() - began)
        stepped = rules.step(game, seat, move)
        assert isinstance(stepped, Step), stepped
        game = stepped.state
    results.leads.append(game.scores[0] - game.scores[1])
