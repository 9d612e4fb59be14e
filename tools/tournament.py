"""Play the Axe-a-Word bots against each other, and print win rates and move times.

    python -m tools.tournament [--games 1000] [--matches 200] [--seed 0]

The start alternates, and a draw is not a win. Two-leg matches are HARD against itself.
Times are CPU time, with the word index built.
"""

import statistics
from collections import defaultdict

import click

from harness.tournament import PAIRINGS, hard_openings, play_games, play_matches
from wordline.engine.game import Strength
from wordline.games.axe.dialog import AxeDialog


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(min=2), default=1000, help="Games in each pairing.")
@click.option("--matches", type=click.IntRange(min=1), default=200, help="Two-leg matches.")
@click.option("--seed", type=int, default=0)
def main(games: int, matches: int, seed: int) -> None:
    AxeDialog().warm_up()
    seconds: dict[Strength, list[float]] = defaultdict(list)
    click.echo(f"{f'{games} games each':18}{'won':>7}{'drawn':>8}{'mean lead':>11}")
    for pairing in PAIRINGS:
        results = play_games(pairing, games, seed)
        lead = statistics.fmean(results.leads)
        click.echo(f"{' v '.join(pairing):18}{results.won:7.1%}{results.drawn:8.1%}{lead:11.1f}")
        for strength, times in results.seconds.items():
            seconds[strength] += times
    click.echo(f"\n{'ms a move':18}{'median':>7}{'p99':>8}{'worst':>11}")
    for strength in Strength:
        ms = sorted(1000 * taken for taken in seconds[strength])
        median, p99 = ms[len(ms) // 2], ms[len(ms) * 99 // 100]
        click.echo(f"{strength:18}{median:7.2f}{p99:8.2f}{ms[-1]:11.2f}")
    openings = hard_openings(games, seed)
    commonest = max(openings.values()) / games
    click.echo(f"\nHARD opened with {len(openings)} words, the commonest in {commonest:.1%}.")
    results = play_matches(matches, seed)
    won, decided = sum(lead > 0 for lead in results.leads), sum(map(bool, results.leads))
    click.echo(f"In {matches} matches, the first leg's opener won {won} of {decided} decided.")
    median, worst = 1000 * statistics.median(results.dealing), 1000 * max(results.dealing)
    click.echo(f"Dealing one took {median:.1f} ms (median), and {worst:.1f} at worst.")


if __name__ == "__main__":
    main()
