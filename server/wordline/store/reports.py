"""What players have reported: the latest, for 90 days, in one sorted set."""

from contextlib import suppress

from wordline.dialog.records import Report, UnreadableError
from wordline.store import codec
from wordline.store.keys import STATS_LIFETIME
from wordline.store.kinds import Kind
from wordline.store.transaction import Store, Transaction

MOST_KEPT = 1000
_KIND = Kind("reports", Report, STATS_LIFETIME)


def add(transaction: Transaction, report: Report) -> None:
    key = transaction.keys.reports
    transaction.writes += [
        ("ZADD", key, report.at, codec.encode(_KIND, report)),
        ("ZREMRANGEBYSCORE", key, "-inf", report.at - _KIND.lifetime),
        ("ZREMRANGEBYRANK", key, 0, -MOST_KEPT - 1),
        ("EXPIRE", key, _KIND.lifetime),
    ]


def read(store: Store, now: float) -> list[Report]:
    """Oldest first."""
    (members,) = store.ask(("ZRANGEBYSCORE", store.keys.reports, now - _KIND.lifetime, "+inf"))
    found = []
    for stored in members:
        with suppress(UnreadableError):
            found.append(codec.decode(_KIND, stored))
    return found
