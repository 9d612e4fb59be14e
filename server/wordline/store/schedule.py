"""The two things that workers wait for: tables' deadlines, and numbers with texts to send.

Each is a sorted set scored by time: `keys.timers` and `keys.due`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import compress

import redis

from wordline.store.transaction import Store, StoreDownError, Transaction


def due(store: Store, index: str, now: float, most: int) -> tuple[list[str], float | None]:
    """The members whose time has come, and the time of the next one after them."""
    members, upcoming = store.ask(
        ("ZRANGEBYSCORE", index, "-inf", now, "LIMIT", 0, most),
        ("ZRANGEBYSCORE", index, f"({now}", "+inf", "WITHSCORES", "LIMIT", 0, 1),
    )
    return [member.decode() for member in members], float(upcoming[1]) if upcoming else None


def move(transaction: Transaction, index: str, member: str, to: float) -> None:
    """Change a member's time, if it is still listed."""
    transaction.writes.append(("ZADD", index, "XX", to, member))


def remove(transaction: Transaction, index: str, member: str) -> None:
    transaction.writes.append(("ZREM", index, member))


def postpone(store: Store, index: str, members: list[str], until: float) -> list[str]:
    """Change members' times at once. Returns those that are listed and had another time."""
    changed = store.ask(*(("ZADD", index, "XX", "CH", until, member) for member in members))
    return list(compress(members, changed))


@contextmanager
def wakeups(store: Store) -> Iterator[Callable[[float], None]]:
    """Gives a function that sleeps for some seconds, or until a commit has texts to send."""

    def sleep(seconds: float) -> None:
        message = channel.get_message(timeout=seconds)
        while message:
            message = channel.get_message()

    try:
        with store.redis.pubsub() as channel:
            channel.subscribe(store.keys.wakeup)
            yield sleep
    except redis.RedisError as error:
        raise StoreDownError(str(error)) from error
