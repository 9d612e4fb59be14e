"""A move's cost as the store fills, a table's size, and the daily puzzle's solver."""

import statistics
import time
from datetime import date, timedelta
from random import Random

import click

from tools.bench.bed import Bed, axe_game, spread
from wordline.engine.phone import Phone
from wordline.engine.table import Table
from wordline.games import GAMES
from wordline.games.axe import daily
from wordline.service import warm_up
from wordline.store import codec

SIZES = (10_000, 100_000)
GAMES_TIMED = 400


def run() -> None:
    warm_up(GAMES)
    dice = Random(3)
    with Bed() as small, Bed() as large:
        beds = dict(zip(SIZES, (small, large), strict=True))
        costs: dict[int, list[float]] = {size: [] for size in SIZES}
        for size, bed in beds.items():
            _fill(bed, size)
        for _ in range(GAMES_TIMED):  # In turn, so that the machine's moods fall on both alike.
            words = axe_game(dice)
            for size, bed in beds.items():
                costs[size] += _timed_game(bed, words)
        for size, bed in beds.items():
            used = bed.store.redis.info("memory")["used_memory"] / 2**20
            click.echo(f"{size} tables ({used:.0f} MB): a move takes {spread(costs[size])}")
        ratio = statistics.median(costs[SIZES[1]]) / statistics.median(costs[SIZES[0]])
        click.echo(f"ratio of medians {ratio:.2f}")
        click.echo(
            f"a move takes the store {_store_time(small, dice) * 1e6:.0f} microseconds of CPU"
        )
        click.echo(f"largest eight-phone Wordie Wars table: {_largest_wars(small)} bytes")
    days = (date(2027, 1, 1) + timedelta(days=n) for n in range(365))
    times = [_timed(lambda day=day: daily.puzzle(day)) for day in days]
    click.echo(f"daily puzzle and par: {spread(times)}, worst {max(times) * 1000:.0f} ms")


def _timed(work) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _timed_game(bed: Bed, words: list[str]) -> list[float]:
    numbers = list(bed.table("AXE", 2).values())
    return [
        _timed(lambda n=n, w=w: bed.text(numbers[n % 2], f"PLAY {w}")) for n, w in enumerate(words)
    ]


def _table_key(bed: Bed, number: str) -> str:
    keys = bed.store.keys
    phone = bed.store.redis.get(keys.record(Phone, number))
    return keys.record(Table, codec.decode(bed.store.kinds[Phone], phone).table)


def _fill(bed: Bed, size: int) -> None:
    """Copies of a real table of each game, each with a timer and two phones."""
    redis, keys = bed.store.redis, bed.store.keys
    hosts = [bed.table("AXE", 2)["Ann"], bed.table("WARS", 4)["Ann"]]
    tables = [redis.get(_table_key(bed, host)) for host in hosts]
    phone = redis.get(keys.record(Phone, hosts[0]))
    for start in range(0, size, 1000):
        pipe = redis.pipeline(transaction=False)
        for n in range(start, start + 1000):
            pipe.set(keys.record(Table, f"copy{n}"), tables[n % 2], ex=3600)
            pipe.set(keys.record(Phone, f"a{n}"), phone, ex=3600)
            pipe.set(keys.record(Phone, f"b{n}"), phone, ex=3600)
            pipe.zadd(keys.timers, {f"copy{n}": time.time() + 3600 + n})
        pipe.execute()


def _store_time(bed: Bed, dice: Random) -> float:
    games = [(list(bed.table("AXE", 2).values()), axe_game(dice)) for _ in range(GAMES_TIMED)]
    before = bed.store_seconds()
    for numbers, words in games:
        for n, word in enumerate(words):
            bed.text(numbers[n % 2], f"PLAY {word}")
    return (bed.store_seconds() - before) / sum(len(words) for _, words in games)


def _largest_wars(bed: Bed) -> int:
    players = bed.table("WARS", 8)
    key, largest = _table_key(bed, players["Ann"]), 0
    for _ in range(500):
        view = bed.view(players["Ann"])
        answer = view["question"]["answer"] if view["question"] else "1"
        bed.text(players[view["waiting_for"][-1]], f"PLAY {answer}")
        bed.store.redis.delete(*map(bed.store.keys.outbox, players.values()))
        largest = max(largest, bed.store.redis.strlen(key))
    return largest
