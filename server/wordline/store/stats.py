"""Each day's use, kept for 90 days: a hash of counts, and a HyperLogLog of who played.

Neither holds a phone number, and a HyperLogLog can't be made to list what was added to it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wordline.store.keys import STATS_LIFETIME
from wordline.store.transaction import Command, Store, Transaction


class Day(NamedTuple):
    day: str
    phones: int
    counts: Counter[str]  # By `dialog.counting.Count`, with the totals of `spending`.

    def each(self, count: str) -> Counter[str]:
        """A count that is kept for each of several things."""
        parts = ((name.partition(":"), amount) for name, amount in self.counts.items())
        return Counter({thing: amount for (name, _, thing), amount in parts if name == count})


def add(
    transaction: Transaction, day: str, counts: Mapping[str, int], *, begun: bool = False
) -> None:
    """`begun` says that the day has counts already, and so its expiry."""
    key = transaction.keys.stats(day)
    writes: list[Command] = [("HINCRBY", key, name, n) for name, n in counts.items() if n]
    if writes and not begun:
        writes.append(("EXPIRE", key, STATS_LIFETIME))
    transaction.writes += writes


def add_phone(transaction: Transaction, day: str, phone: str) -> None:
    key = transaction.keys.phones(day)
    transaction.writes += [("PFADD", key, phone), ("EXPIRE", key, STATS_LIFETIME)]


def read(store: Store, days: Sequence[str]) -> list[Day]:
    phones = store.ask(*(("PFCOUNT", store.keys.phones(day)) for day in days))
    hashes = store.ask(*(("HGETALL", store.keys.stats(day)) for day in days))
    counts = (Counter({name.decode(): int(n) for name, n in each.items()}) for each in hashes)
    return list(map(Day, days, phones, counts))


def phones_over(store: Store, days: Sequence[str]) -> int:
    """How many played on any of the days."""
    return int(store.ask(("PFCOUNT", *map(store.keys.phones, days)))[0])
