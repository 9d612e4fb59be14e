"""Looking at the store from outside a conversation, for operators. Nothing here changes it."""

import time
from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

import redis

from wordline.dialog.records import StoredT, UnreadableError
from wordline.engine import view
from wordline.engine.phone import WITHHELD, Phone
from wordline.engine.table import Table
from wordline.store import codec
from wordline.store.transaction import Store, StoreDownError, Transaction


class Backlog(NamedTuple):
    oldest_overdue_timer_seconds: float
    oldest_unsent_text_seconds: float


def describe(
    store: Store, number: str, *, with_answer: bool = False, now: float | None = None
) -> dict[str, Any]:
    """A phone's table as plain data."""
    now = time.time() if now is None else now

    def look(transaction: Transaction) -> Table | None:
        phone = _read(transaction, Phone, number)
        return _read(transaction, Table, phone.table) if phone and phone.table else None

    try:
        table = store.run(look)
    except UnreadableError as error:
        return {"phone": number, "game": None, "error": str(error)}
    if not number.startswith(("+", WITHHELD)):
        return {"phone": number, "game": None, "error": "a number starts with + and its country"}
    if table is None or table.find_line(number) is None:
        return {"phone": number, "game": None}
    return {
        "phone": number,
        "host": table.host.id,
        **view.describe(table, now, with_answer=with_answer),
    }


def _read(transaction: Transaction, kind: type[StoredT], id: str) -> StoredT | None:
    (stored,) = transaction.ask(("GET", transaction.keys.record(kind, id)))
    return None if stored is None else codec.decode(transaction.kinds[kind], stored)


def backlog(store: Store, now: float) -> Backlog:
    indexes = store.keys.timers, store.keys.due, store.keys.unsent
    firsts = store.ask(*(("ZRANGE", index, 0, 0, "WITHSCORES") for index in indexes))
    timer, due, unsent = (round(max(now - float(f[1]), 0), 3) if f else 0 for f in firsts)
    return Backlog(timer, max(due, unsent))


def all_sent(store: Store) -> bool:
    return not store.ask(("ZCARD", store.keys.due))[0]


def spending(store: Store, day: date) -> dict[str, int]:
    """The day's `segments`, `listens` and `calls` (in seconds), each also per phone after a
    colon, and a `reached:SETTING:VALUE` entry for each cap that has stopped a text."""
    (counts,) = store.ask(("HGETALL", store.keys.spend(day.isoformat())))
    return {name.decode(): int(count) for name, count in counts.items()}


def ping(store: Store) -> None:
    store.ask(("PING",))


def try_writing(store: Store, *, publishing: bool = False) -> None:
    """Write as a move does, since a store may allow SET and still forbid a transaction."""
    key = store.keys.receipt("never-set")

    def write(transaction: Transaction) -> None:
        transaction.fetch(key)
        transaction.writes.append(("SET", key, "", "XX"))  # Refused as any write is, or ignored.
        if publishing:
            transaction.writes.append(("PUBLISH", store.keys.wakeup, ""))

    store.run(write)


def refusal(error: StoreDownError) -> str:
    """Why a store that answers takes no writes. Empty if it didn't answer."""
    match error.__cause__:
        case redis.OutOfMemoryError():
            return "full"
        case redis.ReadOnlyError():
            return "read-only"
        case redis.ResponseError() if "MISCONF" in str(error):
            return "out of disk"
        case redis.ResponseError():
            return "refusing writes"
    return ""


def server_info(store: Store) -> Mapping[str, Any]:
    """The server's INFO, or nothing if it won't say. Hosted stores forbid CONFIG."""
    try:
        return dict(store.redis.info())
    except redis.RedisError:
        return {}


def is_wrong_password(error: StoreDownError) -> bool:
    return isinstance(error.__cause__, redis.AuthenticationError)
