"""The mean segments per turn of four-phone Wordie Wars: `python -m tools.segments`."""

import click

from harness.party import Party
from harness.rig import Rig, scratch_store

NAMES = ["Ann", "Bob", "Cy", "Di"]


@click.command()
@click.option("--games", default=60, show_default=True)
def main(games: int) -> None:
    """Count every segment sent from GO to the winner, and divide by the questions read."""
    sent = turns = 0
    with scratch_store() as url:
        for seed in range(games):
            with Rig(url, seed=seed) as rig:
                players = rig.table_of("WARS", *NAMES)
                started = rig.clock()
                Party(dict(zip(NAMES, players, strict=True)), seed).play()
                sent += sum(m.segments for p in players for m in p.phone.inbox if m.at >= started)
                turns += players[0].table.state.cards_read
    click.echo(f"{games} games, {turns} turns, {sent} segments: {sent / turns:.2f} a turn")


if __name__ == "__main__":
    main()
