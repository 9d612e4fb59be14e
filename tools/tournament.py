"""Play the Axe-a-Word bots against each other, and print win rates and move times.

    python -m tools.tournament [--games 1000] [--seed 0]

The start alternates, and a draw is not a win. Times are CPU time, with the word index built.
"""

import statistics
from collections import defaultdict

import click

from harness.tournament import PAIRINGS, play_match
from wordline.engine.game import Strength
from wordline.games.axe import lexicon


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
