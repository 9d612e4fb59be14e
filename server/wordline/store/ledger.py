"""The records that one conversation reads and writes, on one transaction."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from wordline.dialog.fair_share import Usage
from wordline.dialog.records import Delivery, Meter, Report, Stored, StoredT
from wordline.dialog.rings import Rings
from wordline.dialog.sms.compose import Text
from wordline.engine import clock
from wordline.engine.phone import WITHHELD, Code
from wordline.engine.table import Table
from wordline.store import codec, keys, outbox, reports, schedule, spending, stats
from wordline.store.scanning import keys_starting
from wordline.store.transaction import Transaction


class Ledger:
    """Implements `dialog.records.Records`. Reads see this ledger's own writes."""

    def __init__(self, transaction: Transaction, now: float, cause: str = "") -> None:
        """`cause` is the phone whose input this is, and whose cap its texts count against."""
        self._cause = _payer(cause)
        self._usage: dict[tuple[str, str], dict[Meter, Usage]] = {}
        self._transaction, self._now = transaction, now
        self._keys, self._kinds = transaction.keys, transaction.kinds
        self._records: dict[tuple[type, str], Any] = {}
        self._changed: dict[str, tuple[Stored, int]] = {}  # With its lifetime; 0 deletes it.
        self._texts: list[tuple[str, Text]] = []

    @property
    def tables(self) -> list[Table]:
        return [record for record in self._records.values() if isinstance(record, Table)]

    def get(self, kind: type[StoredT], id: str) -> StoredT | None:
        if (kind, id) not in self._records:
            stored = self._transaction.get(self._keys.record(kind, id))
            read = None if stored is None else codec.decode(self._kinds[kind], stored)
            self._records[kind, id] = read
        record: StoredT | None = self._records[kind, id]
        return record

    def put(self, record: Stored, *, seconds: int | None = None) -> None:
        key = self._keys.record(type(record), record.id)
        self._records[type(record), record.id] = record
        self._changed[key] = record, seconds or self._kinds[type(record)].lifetime

    def drop(self, record: Stored) -> None:
        key = self._keys.record(type(record), record.id)
        self._records[type(record), record.id] = None
        self._changed[key] = record, 0

    def codes_in_use(self) -> int:
        return int(self._transaction.ask(("ZCOUNT", self._keys.codes, self._now, "+inf"))[0])

    def search_tables(self, phone: str) -> list[str]:
        start, ask, found = self._keys.record(Table, ""), self._transaction.ask, set()
        for batch in keys_starting(ask, start):
            for key, stored in zip(batch, ask(("MGET", *batch))[0], strict=True):
                if stored and f'"{phone}"'.encode() in stored:
                    found.add(key.removeprefix(start))
        return sorted(found)

    def send(self, number: str, text: Text) -> None:
        if self._cause not in ("", number):
            text = replace(text, cause=self._cause)
        self._texts.append((number, text))

    def takes_texts(self, number: str) -> bool:
        box = outbox.Outbox(self._transaction, number)
        box.collect(watch=False)
        return box.takes_texts

    def has_unsent(self, number: str) -> bool:
        return outbox.has_unsent(self._transaction, number)

    def delivery(self, number: str, turn: str) -> Delivery:
        return outbox.delivery(self._transaction, number, turn)

    def announce(self, call: str, number: int, speech: str) -> None:
        key = self._keys.news(call)
        self._transaction.writes += [
            ("HSET", key, number, speech),
            ("EXPIRE", key, keys.NEWS_LIFETIME),
        ]

    def news(self, call: str, start: int, stop: int) -> list[str]:
        (entries,) = self._transaction.ask(("HMGET", self._keys.news(call), *range(start, stop)))
        return [entry.decode() for entry in entries if entry]

    def usage(self, day: str, phone: str) -> dict[Meter, Usage]:
        if (day, phone) not in self._usage:
            own = {meter: f"{meter}:{_payer(phone)}" for meter in Meter}
            counts = spending.read(self._transaction, day, [*own, *own.values()])
            self._usage[day, phone] = {m: Usage(counts[m], counts[own[m]]) for m in Meter}
        return self._usage[day, phone]

    def use(self, day: str, phone: str, meter: Meter, amount: int) -> None:
        spending.add(self._transaction, day, {meter: amount, f"{meter}:{_payer(phone)}": amount})

    def count(self, day: str, counts: Mapping[str, int]) -> None:
        stats.add(self._transaction, day, counts)

    def report(self, report: Report) -> None:
        reports.add(self._transaction, report)

    def flush(self) -> None:
        """Queue every change. All is encoded first, because MULTI can't roll back."""
        writes = self._transaction.writes
        for key, (record, seconds) in self._changed.items():
            if seconds:
                stored = codec.encode(self._kinds[type(record)], record)
                writes.append(("SET", key, stored, "EX", seconds))
            else:
                writes.append(("DEL", key))
            if isinstance(record, Table):
                wake = clock.wake_at(record) if seconds else None
                schedule.set_timer(self._transaction, self._keys.timers, record.id, wake, self._now)
            elif isinstance(record, Rings):
                due = record.due_at if seconds else None
                schedule.set_timer(self._transaction, self._keys.rings, record.id, due, self._now)
            elif isinstance(record, Code):
                writes += [
                    ("ZREMRANGEBYSCORE", self._keys.codes, "-inf", self._now),
                    ("ZADD", self._keys.codes, self._now + seconds, record.id),
                    ("EXPIRE", self._keys.codes, keys.INDEX_LIFETIME),
                ]
        outbox.post(self._transaction, self._texts, self._now)


def _payer(phone: str) -> str:
    """Withheld numbers can't be told apart, so they share one allowance."""
    return WITHHELD if phone.startswith(WITHHELD) else phone
