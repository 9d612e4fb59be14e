"""The day's counts, in one hash. A count is everybody's, or after a colon, one phone's."""

from collections import Counter
from collections.abc import Mapping, Sequence

from wordline.store import stats
from wordline.store.keys import SPEND_LIFETIME
from wordline.store.transaction import Transaction

_BILLED = ("segments", "calls", "listens")  # These totals outlast the hash, in the stats.


def read(
    transaction: Transaction, day: str, names: Sequence[str], *, watch: bool = False
) -> Counter[str]:
    key = transaction.keys.spend(day)
    (counts,) = transaction.ask(("HMGET", key, *names), watching=[key] if watch else [])
    return Counter({name: int(count or 0) for name, count in zip(names, counts, strict=True)})


def add(transaction: Transaction, day: str, counts: Mapping[str, int]) -> None:
    key = transaction.keys.spend(day)
    if writes := [("HINCRBY", key, name, count) for name, count in counts.items() if count]:
        transaction.writes += [*writes, ("EXPIRE", key, SPEND_LIFETIME)]
    stats.add(transaction, day, {name: counts.get(name, 0) for name in _BILLED})
