"""What workers wait for: tables' deadlines, and numbers that are owed a text or a call.

Each is a sorted set scored by time: `keys.timers`, `keys.due` and `keys.rings`.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import compress

import redis

from wordline.store.keys import INDEX_LIFETIME
from wordline.store.transaction import SOCKET_SECONDS, Store, StoreDownError, Transaction

LONGEST_SLEEP = 30.0  # Seconds. A commit wakes the workers for anything sooner.
RESERVED_SECONDS = 2  # How long other workers leave a number to the one that has taken it up.
ANNOUNCE_SECONDS = 0.5  # One RESERVED_TEXTS stands for all that its process reserves for this long.
NEW_TEXTS, RESERVED_TEXTS, NEW_DEADLINE = b"", b"reserved", b"deadline"
_STOP_CHECK_SECONDS = 0.1


def set_timer(
    transaction: Transaction, index: str, member: str, at: float | None, now: float
) -> None:
    if at is None:
        remove(transaction, index, member)
        return
    transaction.writes += [
        ("ZADD", index, at, member),
        ("EXPIRE", index, INDEX_LIFETIME),
    ]
    if at - now <= LONGEST_SLEEP:
        transaction.writes.append(("PUBLISH", transaction.keys.wakeup, NEW_DEADLINE))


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
def wakeups(store: Store, stop: threading.Event) -> Iterator[Callable[[float], set[bytes]]]:
    """Gives a function that sleeps for some seconds, or until a commit says what is new."""

    def sleep(seconds: float) -> set[bytes]:
        until, message = time.monotonic() + seconds, None
        while not (message or stop.is_set()) and (left := until - time.monotonic()) > 0:
            message = channel.get_message(timeout=min(left, _STOP_CHECK_SECONDS))
        if not (message or stop.is_set()) and seconds >= LONGEST_SLEEP:
            channel.ping()  # A connection that a firewall has dropped would be just as quiet.
            if not (message := channel.get_message(timeout=SOCKET_SECONDS)):
                raise StoreDownError("the connection for wakeups has gone quiet")
        news = set()
        while message:
            if message["type"] == "message":
                news.add(message["data"])
            elif message["type"] == "subscribe":  # Anything may have been missed until now.
                news |= {NEW_TEXTS, NEW_DEADLINE}
            message = channel.get_message()
        return news

    try:
        with store.redis.pubsub() as channel:
            channel.subscribe(store.keys.wakeup)
            yield sleep
    except redis.RedisError as error:
        raise StoreDownError(str(error)) from error
