"""Each day's use, kept for 90 days: a hash of counts, and a HyperLogLog of who played.

Neither holds a phone number, and a HyperLogLog can't be made to list what was added to it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wordline.store.keys import STATS_LIFETIME
from wordline.store.transaction import Command, Store, Transaction

_MOST_REMEMBERED = 20_000


class Day(NamedTuple):
    day: str
    phones: int
    counts: Counter[str]  # By `dialog.counting.Count`, with the totals of `spending`.

    def each(self, count: str) -> Counter[str]:
        """A count that is kept for each of several things."""
        parts = ((name.partition(":"), amount) for name, amount in self.counts.items())
        return Counter({thing: amount for (name, _, thing), amount in parts if name == count})


def add(transaction: Transaction, day: str, counts: Mapping[str, int]) -> None:
    key = transaction.keys.stats(day)
    if writes := increments(key, counts):
        transaction.writes += [*writes, ("EXPIRE", key, STATS_LIFETIME)]


class Visits:
    """Counts inputs. Once a process has counted a phone that day, its next takes one command."""

    def __init__(self) -> None:
        self._last_day: dict[str, str] = {}

    def add(
        self, transaction: Transaction, day: str, phone: str, counts: Mapping[str, int]
    ) -> None:
        """With no phone, the input is not a player's."""
        if self._last_day.get(phone) == day:
            transaction.writes += increments(transaction.keys.stats(day), counts)
            return
        add(transaction, day, counts)
        if phone:
            key = transaction.keys.phones(day)
            transaction.writes += [("PFADD", key, phone), ("EXPIRE", key, STATS_LIFETIME)]
            if len(self._last_day) > _MOST_REMEMBERED:
                self._last_day.clear()
            transaction.once_committed.append(lambda: self._last_day.update({phone: day}))


def read(store: Store, days: Sequence[str]) -> list[Day]:
    phones = store.ask(*(("PFCOUNT", store.keys.phones(day)) for day in days))
    hashes = store.ask(*(("HGETALL", store.keys.stats(day)) for day in days))
    counts = (Counter({name.decode(): int(n) for name, n in each.items()}) for each in hashes)
    return list(map(Day, days, phones, counts))


def phones_over(store: Store, days: Sequence[str]) -> int:
    """How many played on any of the days."""
    return int(store.ask(("PFCOUNT", *map(store.keys.phones, days)))[0])


def increments(key: str, counts: Mapping[str, int]) -> list[Command]:
    return [("HINCRBY", key, name, count) for name, count in counts.items() if count]
