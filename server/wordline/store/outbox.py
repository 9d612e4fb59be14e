"""Texts on their way out.

A move appends to a number's *outbox*, a list that it never has to read. A sender moves those texts
into the number's *mailbox*, which holds them under a lease until Twilio has taken them.

A damaged text or mailbox is discarded, so that it blocks no later text. One in a newer format is
left where it is, for a newer worker.
"""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from wordline.dialog.records import DamagedError, Delivery, NewerError
from wordline.dialog.sms.compose import Text
from wordline.engine.phone import Phone
from wordline.store import codec, keys, schedule
from wordline.store.kinds import HOUR
from wordline.store.mailbox import Mailbox
from wordline.store.transaction import Command, LocalWorker, Transaction

RETRY_NEWER_SECONDS = 5  # How soon workers look again at what one of them was too old to read.
_EMPTY_LIFETIME = 60  # Seconds. An empty mailbox is kept for the loop guard's count.
_LOOKS, _BETWEEN_LOOKS = 15, 0.01  # Seconds.


class _Reachability(Struct):
    """The fields of a `Phone` that every version must keep, as any worker has to obey them."""

    opted_out: bool = False
    landline: bool = False


def post(transaction: Transaction, texts: Sequence[tuple[str, Text]], now: float) -> None:
    """Put texts in their outboxes, and tell the workers.

    A worker in this process is given the numbers directly. They are listed as reserved for it, so
    the others step in only if it is slow or dies.
    """
    if not texts:
        return
    names, kind = transaction.keys, transaction.kinds[Text]
    for number, text in texts:
        key = names.outbox(number)
        transaction.writes += [
            ("RPUSH", key, codec.encode(kind, text)),
            ("EXPIRE", key, kind.lifetime),
        ]
    numbers = list(dict.fromkeys(number for number, _ in texts))
    worker = transaction.local_worker
    due_at = now + schedule.RESERVED_SECONDS if worker else now
    transaction.writes += [
        ("ZADD", names.due, "NX", *(part for number in numbers for part in (due_at, number))),
        ("EXPIRE", names.due, keys.INDEX_LIFETIME),
    ]
    if worker:
        _hand_over(transaction, worker, numbers)
    else:
        transaction.writes.append(("PUBLISH", names.wakeup, schedule.NEW_TEXTS))


def _hand_over(transaction: Transaction, worker: LocalWorker, numbers: list[str]) -> None:
    """The other workers are told only now and then, or every move would wake them all."""
    if (now := time.monotonic()) - worker.announced_at > schedule.ANNOUNCE_SECONDS:
        transaction.writes.append(("PUBLISH", transaction.keys.wakeup, schedule.RESERVED_TEXTS))
        transaction.once_committed.append(partial(setattr, worker, "announced_at", now))
    transaction.once_committed.append(partial(worker.send, numbers))


def has_unsent(transaction: Transaction, number: str) -> bool:
    """Whether a text has yet to go. Waits briefly for a send under way, as it may have arrived."""
    names = transaction.keys
    for _ in range(_LOOKS):
        waiting, stored = transaction.ask(
            ("LLEN", names.outbox(number)), ("GET", names.record(Mailbox, number))
        )
        try:
            mailbox = _mailbox(transaction, number, stored)
        except NewerError:
            return True
        if waiting or not mailbox.lease:
            break
        time.sleep(_BETWEEN_LOOKS)
    return bool(waiting or mailbox.texts)


def delivery(transaction: Transaction, number: str, turn: str) -> Delivery:
    try:
        mailbox = Outbox(transaction, number).collect(watch=False)
    except NewerError:
        return Delivery()
    if mailbox.turn == turn:
        return Delivery(mailbox.leaves_at, mailbox.arrives_at, mailbox.capped_at)
    is_waiting = any(text.turn == turn for text in mailbox.texts)
    return Delivery(math.inf if is_waiting else 0, 0, mailbox.capped_at)


def _takes_texts(transaction: Transaction, stored: bytes | None) -> bool:
    """False for a phone that has opted out or is a landline, whatever version its record has."""
    if stored is None:
        return True
    try:
        phone = codec.peek(_Reachability, stored)
    except DamagedError:
        with suppress(DamagedError):
            codec.decode(transaction.kinds[Phone], stored)  # Raises `NewerError` if it is newer.
        return True  # Twilio enforces an opt-out too, and the player is owed an apology.
    return not (phone.opted_out or phone.landline)


class Outbox:
    """One number's unsent texts, within one transaction."""

    def __init__(self, transaction: Transaction, number: str) -> None:
        self._transaction, self._number = transaction, number
        self._key = transaction.keys.outbox(number)
        self._mailbox_key = transaction.keys.record(Mailbox, number)
        self._posted: list[bytes] = []
        self._phone: bytes | None = None
        self._block: bytes | None = None
        self._newer: set[bytes] = set()

    def collect(self, *, watch: bool = True) -> Mailbox:
        """The mailbox, with the texts posted since it was saved. May raise `NewerError`."""
        transaction, names = self._transaction, self._transaction.keys
        phone, block = names.record(Phone, self._number), names.blocked(self._number)
        self._posted, (stored_mailbox, self._phone, self._block) = transaction.ask(
            ("LRANGE", self._key, 0, -1),
            ("MGET", self._mailbox_key, phone, block),
            watching=[self._key, self._mailbox_key] if watch else [],
        )
        mailbox = _mailbox(transaction, self._number, stored_mailbox)
        texts = list(mailbox.texts)
        for stored in self._posted:
            try:
                texts.append(codec.decode(transaction.kinds[Text], stored))
            except NewerError:
                self._newer.add(stored)
            except DamagedError:
                continue
        return replace(mailbox, texts=tuple(texts))

    @property
    def takes_texts(self) -> bool:
        """As the phone was at `collect`. May raise `NewerError`."""
        return self._block is None and _takes_texts(self._transaction, self._phone)

    def save(self, mailbox: Mailbox, now: float) -> None:
        """Store the mailbox in place of what was collected, and schedule the next sender."""
        transaction, number = self._transaction, self._number
        names, kind, writes = transaction.keys, transaction.kinds[Mailbox], transaction.writes
        lifetime = HOUR if mailbox.turn or mailbox.recapped else _EMPTY_LIFETIME
        if mailbox.texts or mailbox.capped_at:
            lifetime = kind.lifetime
        writes.append(("SET", self._mailbox_key, codec.encode(kind, mailbox), "EX", lifetime))
        if self._newer:
            writes += [("LREM", self._key, 0, each) for each in set(self._posted) - self._newer]
        elif self._posted:
            writes.append(("DEL", self._key))

        if mailbox.lease and not mailbox.overdue:  # It is listed already, and not yet held up.
            schedule.move(transaction, names.due, number, mailbox.not_before)
        elif mailbox.texts:
            self._schedule(
                max(mailbox.not_before, now), ("ZADD", names.unsent, mailbox.texts[0].at, number)
            )
            if mailbox.not_before <= now:  # Workers ignored the wakeup if a send was under way.
                writes.append(("PUBLISH", names.wakeup, schedule.NEW_TEXTS))
        elif self._newer:
            self._schedule(now + RETRY_NEWER_SECONDS, ("ZADD", names.unsent, "NX", now, number))
        else:
            writes += [("ZREM", names.due, number), ("ZREM", names.unsent, number)]

    def _schedule(self, at: float, list_as_unsent: Command) -> None:
        names = self._transaction.keys
        self._transaction.writes += [
            ("ZADD", names.due, at, self._number),
            ("EXPIRE", names.due, keys.INDEX_LIFETIME),
            list_as_unsent,
            ("EXPIRE", names.unsent, keys.INDEX_LIFETIME),
        ]


def _mailbox(transaction: Transaction, number: str, stored: bytes | None) -> Mailbox:
    try:
        return codec.decode(transaction.kinds[Mailbox], stored) if stored else Mailbox(number)
    except DamagedError:
        return Mailbox(number)
