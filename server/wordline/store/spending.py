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


def add(
    transaction: Transaction, day: str, counts: Mapping[str, int], *, exists: bool = False
) -> None:
    """Where the day's hashes are known to exist, they have their lifetimes already."""
    key, billed = transaction.keys.spend(day), {name: counts.get(name, 0) for name in _BILLED}
    writes = stats.increments(key, counts)
    if exists:
        transaction.writes += [*writes, *stats.increments(transaction.keys.stats(day), billed)]
    elif writes:
        transaction.writes += [*writes, ("EXPIRE", key, SPEND_LIFETIME)]
        stats.add(transaction, day, billed)
