"""Play the Axe-a-Word bots against each other, and print win rates and move times.

    python tools/tournament.py [--games 1000] [--seed 0]

The start alternates, and a draw is not a win. Times are CPU time, with the word index built.
"""

import statistics
import time
from collections import defaultdict
from dataclasses import dataclass, field

import click

from wordline.engine.game import Step, chance
from wordline.games.axe import bots, lexicon, rules
from wordline.games.axe.bots import Strength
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
        game = rules.start(2, Options(), dice, first=number % 2).game
        while not game.over:
            seat = game.position.turn
            began = time.process_time()
            move = bots.move(game, pairing[seat], dice)
            match.seconds[pairing[seat]].append(time.process_time() - began)
            stepped = rules.step(game, seat, move)
            assert isinstance(stepped, Step), stepped
            game = stepped.game
        match.leads.append(game.scores[0] - game.scores[1])
    return match


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(min=2), default=1000, help="Games in each pairing.")
@click.option("--seed", type=int, default=0)
def main(games: int, seed: int) -> None:
    for everyday in (False, True):
        lexicon.index(lexicon.WordFilter(everyday=everyday))
    seconds: dict[Strength, list[float]] = defaultdict(list)
    click.echo(f"{f'{games} games each':18}{'won':>7}{'drawn':>8}{'mean lead':>11}")
    for pairing in PAIRINGS:
        match = play_match(pairing, games, seed)
        lead = statistics.fmean(match.leads)
        click.echo(f"{' v '.join(pairing):18}{match.won:7.1%}{match.drawn:8.1%}{lead:11.1f}")
        for strength, times in match.seconds.items():
            seconds[strength] += times
    click.echo(f"\n{'ms a move':18}{'median':>7}{'p99':>8}{'worst':>11}")
    for strength in Strength:
        ms = sorted(1000 * taken for taken in seconds[strength])
        median, p99 = ms[len(ms) // 2], ms[len(ms) * 99 // 100]
        click.echo(f"{strength:18}{median:7.2f}{p99:8.2f}{ms[-1]:11.2f}")


if __name__ == "__main__":
    main()
