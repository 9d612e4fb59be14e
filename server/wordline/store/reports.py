"""What players have reported: the latest, for 90 days, in one sorted set."""

from contextlib import suppress

from wordline.dialog.records import Report, UnreadableError
from wordline.store import codec
from wordline.store.transaction import Store, Transaction

MOST_KEPT = 1000


def add(transaction: Transaction, report: Report) -> None:
    key, kind = transaction.keys.reports, transaction.kinds[Report]
    transaction.writes += [
        ("ZADD", key, report.at, codec.encode(kind, report)),
        ("ZREMRANGEBYSCORE", key, "-inf", report.at - kind.lifetime),
        ("ZREMRANGEBYRANK", key, 0, -MOST_KEPT - 1),
        ("EXPIRE", key, kind.lifetime),
    ]


def read(store: Store, now: float) -> list[Report]:
    """Oldest first."""
    kind = store.kinds[Report]
    (members,) = store.ask(("ZRANGEBYSCORE", store.keys.reports, now - kind.lifetime, "+inf"))
    found = []
    for stored in members:
        with suppress(UnreadableError):
            found.append(codec.decode(kind, stored))
    return found
