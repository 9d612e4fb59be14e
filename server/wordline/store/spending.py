"""The day's counts of segments sent and seconds on calls: everybody's, and each phone's."""

from collections.abc import Callable

from wordline.store.keys import SPEND_LIFETIME
from wordline.store.transaction import Transaction

SEGMENTS, CALL_SECONDS = "segments", "calls"
Totals = tuple[int, int]  # Everybody's, and one phone's.


def read(transaction: Transaction, day: str, what: str, phone: str) -> Totals:
    ((total, own),) = transaction.ask(
        ("HMGET", transaction.keys.spend(day), what, f"{what}:{phone}")
    )
    return int(total or 0), int(own or 0)


def add(
    transaction: Transaction, day: str, what: str, phone: str, count: int
) -> Callable[[], Totals]:
    """Returns a function that gives the new totals, once the transaction is committed."""
    key, first = transaction.keys.spend(day), len(transaction.writes)
    transaction.writes += [
        ("HINCRBY", key, what, count),
        ("HINCRBY", key, f"{what}:{phone}", count),
        ("EXPIRE", key, SPEND_LIFETIME),
    ]
    return lambda: (transaction.replies[first], transaction.replies[first + 1])


def note_cap_reached(transaction: Transaction, day: str, setting: str) -> None:
    transaction.writes.append(("HSET", transaction.keys.spend(day), f"reached:{setting}", 1))
