"""Seeded matches between the Axe-a-Word bots."""

import statistics
import time
from collections import defaultdict
from dataclasses import dataclass, field

from wordline.engine.game import Step, Strength, chance
from wordline.games.axe import bots, rules
from wordline.games.axe.state import Options

PAIRINGS = (
    (Strength.HARD, Strength.MEDIUM),
    (Strength.MEDIUM, Strength.EASY),
    (Strength.HARD, Strength.EASY),
)


@dataclass
class Match:
    """How the first of two bots fared."""

    leads: list[int] = field(default_factory=list)
    seconds: dict[Strength, list[float]] = field(default_factory=lambda: defaultdict(list))

    @property
    def won(self) -> float:
        return statistics.fmean(lead > 0 for lead in self.leads)

    @property
    def drawn(self) -> float:
        return statistics.fmean(lead == 0 for lead in self.leads)


def play_match(pairing: tuple[Strength, Strength], games: int, seed: int = 0) -> Match:
    match = Match()
    for number in range(games):
        dice = chance("tournament", seed, number)
        game = rules.start(2, Options(), dice, first=number % 2).state
        while not game.over:
            seat = game.position.turn
            began = time.process_time()
            move = bots.move(game, pairing[seat], dice)
            match.seconds[pairing[seat]].append(time.process_time() - began)
            stepped = rules.step(game, seat, move)
            assert isinstance(stepped, Step), stepped
            game = stepped.state
        match.leads.append(game.scores[0] - game.scores[1])
    return match
