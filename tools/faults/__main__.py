"""Play many games on real processes while everything around them fails, and check what is left.

\b
    python -m tools.faults                  # 300 games.
    python -m tools.faults --short          # About a minute, for CI.
    python -m tools.faults --moves 30000    # Until so many texts have been acknowledged.

The seed fixes the plan and the odds, but not how processes interleave. Exits 1 on a breach.
"""

import itertools
import math
import signal
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from pathlib import Path
from random import Random

import click

from harness.processes import until
from tools.faults import capped, checks, journal, ring_backs
from tools.faults.cluster import Cluster
from tools.faults.games import AxeGame, Game, WarsGame, chatter, phone_numbers
from tools.faults.network import Network
from wordline.store import inspection
from wordline.store.transaction import Store

_FEWEST_DISASTERS = 4  # One of each kind.
_LAST_TEXTS_SECONDS = 90  # A dead worker's lease, then a hold for the loop guard, and to spare.
_SHORT_GAMES = 24
_MOST_SHOWN = 20
_CHATTERBOX = "+12025550198"
_FEWEST_MOVES = 10  # In a game, on average.
_SECONDS_A_GAME = 3
_NEEDED = (
    "replies to EXEC lost",
    "deadlines fired by a worker",
    "texts delivered",
    "texts on a slow carrier",
    "failures mid-call",
    "ring-backs picked up",
    "calls refused at a cap",
)


@click.command(help=__doc__)
@click.option("--games", default=300, type=click.IntRange(2, 20_000), show_default=True)
@click.option("--short", is_flag=True, help=f"Play no more than {_SHORT_GAMES} games.")
@click.option("--moves", type=click.IntRange(100, 100_000), help="In place of --games.")
@click.option("--at-once", default=30, type=click.IntRange(1), show_default=True)
@click.option("--lull", default=3, show_default=True, help="Seconds between kills and freezes.")
@click.option("--seed", default=1, show_default=True)
@click.option("--limit", type=int, help="Seconds allowed for the games: by default, 900 or more.")
def main(
    games: int,
    short: bool,
    moves: int | None,
    at_once: int,
    lull: int,
    seed: int,
    limit: int | None,
) -> None:
    games = moves // _FEWEST_MOVES if moves else games
    games = min(games, _SHORT_GAMES) if short else games
    limit = limit or max(900, games * _SECONDS_A_GAME)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    figures: checks.Figures = defaultdict(int)
    began = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="wordline-faults-") as folder:
        run = _run(Path(folder), games, moves or math.inf, at_once, lull, seed, limit, figures)
        breaches = list(run)
    figures["seconds"] = round(time.monotonic() - began)
    for name, figure in sorted(figures.items()):
        click.echo(f"{figure:>8}  {name}")
    for breach in breaches[:_MOST_SHOWN]:
        click.echo(f"BREACH: {breach}")
    click.echo(f"{len(breaches)} breaches, with seed {seed}")
    sys.exit(bool(breaches))


def _run(
    folder: Path,
    count: int,
    moves: float,
    at_once: int,
    lull: int,
    seed: int,
    limit: int,
    figures: checks.Figures,
) -> Iterator[str]:
    network = Network(seed)
    with Cluster(folder, network, seed) as cluster, ExitStack() as stack:
        cluster.start()
        store = cluster.connect()
        stack.enter_context(network.stand_in.agenda.running())
        players = stack.enter_context(ThreadPoolExecutor(at_once + 2, "game"))
        stack.callback(network.closed.set)
        capped.spend_most(store)
        others = [
            players.submit(chatter, network, _CHATTERBOX),
            players.submit(capped.overspend, network),
        ]

        def play(game: Game | ring_backs.TwoGames) -> None:
            if len(network.acknowledged) < moves:
                game.play()
                network.counts[f"games finished: {game.kind}"] += 1

        games = {players.submit(play, game): game for game in _games(count, seed, network, store)}

        give_up = time.monotonic() + limit
        for done, disaster in enumerate(cluster.disasters()):
            playing = wait([*others, *games], lull).not_done
            if time.monotonic() > give_up or (not playing and done >= _FEWEST_DISASTERS):
                break
            disaster()
            figures[f"disasters: {disaster.__name__.replace('_', ' ')}"] += 1

        network.calm.set()
        if playing:
            network.closed.set()
        for number, (played, game) in enumerate(games.items()):
            if error := played.exception():
                yield f"game {number}, of {game.kind}: {error}"
        for other in others:
            other.result()
        network.finish_webhooks()
        calm_from = time.time()
        try:
            until(lambda: inspection.all_sent(store), "the last texts", _LAST_TEXTS_SECONDS)
            until(network.all_arrived, "the slow carrier")
        except TimeoutError as error:
            yield str(error)
        cluster.stop()

        commits = list(journal.commits(cluster.store.journal))
        logs = [process.log for process in cluster.processes]
        yield from cluster.breaches
        yield from (f"a webhook got {status}" for status in network.statuses - {200, 204, 503})
        yield from checks.moves(commits, network, figures)
        yield from checks.deadlines(commits, cluster.outages, calm_from, figures)
        yield from checks.texts(commits, network, logs, figures, but=capped.NUMBER)
        yield from checks.slow_texts(commits, network, figures)
        yield from checks.calls(network)
        yield from ring_backs.check(commits, network, figures)
        yield from capped.check(network, figures)
        yield from checks.keys(store, figures)
        yield from checks.logs(logs)
        figures.update(network.counts)
        figures["replies to EXEC lost"] = cluster.proxy.lost
        figures["slowest refusal with no store, s"] = round(cluster.slowest_refusal, 2)
        for needed in _NEEDED:
            if not figures[needed]:
                yield f"there were no {needed}, so the run shows nothing about them"


def _games(
    count: int, seed: int, network: Network, store: Store
) -> Iterator[Game | ring_backs.TwoGames]:
    numbers = phone_numbers()
    kinds = itertools.cycle((WarsGame, AxeGame, WarsGame, ring_backs.TwoGames))
    for place, kind in zip(range(count), kinds, strict=False):
        dice = Random(f"{seed}.{place}")
        phones = dice.randint(2, 3) if kind is AxeGame else 3
        yield kind(list(itertools.islice(numbers, phones)), network, store, dice)


if __name__ == "__main__":
    main()
