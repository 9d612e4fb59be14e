"""Looking at the store from outside a conversation, for operators. Nothing here writes."""

import time
from datetime import date
from typing import Any, NamedTuple

from wordline.dialog.records import UnreadableError
from wordline.engine import view
from wordline.engine.phone import WITHHELD, Phone
from wordline.engine.table import Table
from wordline.store.ledger import Ledger
from wordline.store.transaction import Store, Transaction


class Backlog(NamedTuple):
    oldest_overdue_timer_seconds: float
    oldest_unsent_text_seconds: float


def describe(
    store: Store, number: str, *, with_answer: bool = False, now: float | None = None
) -> dict[str, Any]:
    """A phone's table as plain data."""
    now = time.time() if now is None else now

    def look(transaction: Transaction) -> Table | None:
        ledger = Ledger(transaction, now)
        phone = ledger.get(Phone, number)
        return ledger.get(Table, phone.table) if phone and phone.table else None

    try:
        table = store.run(look)
    except UnreadableError as error:
        return {"phone": number, "game": None, "error": str(error)}
    if not number.startswith(("+", WITHHELD)):
        return {"phone": number, "game": None, "error": "a number starts with + and its country"}
    if table is None or table.find_line(number) is None:
        return {"phone": number, "game": None}
    return {"phone": number, **view.describe(table, now, with_answer=with_answer)}


def backlog(store: Store, now: float) -> Backlog:
    indexes = store.keys.timers, store.keys.due, store.keys.unsent
    firsts = store.ask(*(("ZRANGE", index, 0, 0, "WITHSCORES") for index in indexes))
    timer, due, unsent = (round(max(now - float(f[1]), 0), 3) if f else 0 for f in firsts)
    return Backlog(timer, max(due, unsent))


def all_sent(store: Store) -> bool:
    return not store.ask(("ZCARD", store.keys.due))[0]


def spending(store: Store, day: date) -> dict[str, int]:
    """The day's `segments` and `calls` (in seconds), both also per phone after a colon, and a
    `reached:SETTING` entry for each cap that has held a text back."""
    (flat,) = store.ask(("HGETALL", store.keys.spend(day.isoformat())))
    return {name.decode(): int(count) for name, count in zip(flat[::2], flat[1::2], strict=True)}
