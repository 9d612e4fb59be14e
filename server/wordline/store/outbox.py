"""Texts on their way out.

A move appends to a number's *outbox*, a list that it never has to read. A sender moves those texts
into the number's *mailbox*, which holds them under a lease until Twilio has taken them.
"""

import time
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from wordline.dialog.records import UnreadableError
from wordline.dialog.sms.compose import Text
from wordline.store import codec, keys
from wordline.store.mailbox import Mailbox
from wordline.store.transaction import Transaction

_LOOKS, _BETWEEN_LOOKS = 15, 0.01  # Seconds.


def post(transaction: Transaction, texts: Sequence[tuple[str, Text]], now: float) -> None:
    """Put texts in their outboxes, and wake the workers."""
    if not texts:
        return
    names, kind = transaction.keys, transaction.kinds[Text]
    due: list[str | float] = []
    for number, text in texts:
        key = names.outbox(number)
        transaction.writes += [
            ("RPUSH", key, codec.encode(kind, text)),
            ("EXPIRE", key, kind.lifetime),
        ]
        due += [now, number]
    transaction.writes += [
        ("ZADD", names.due, "NX", *due),
        ("EXPIRE", names.due, keys.INDEX_LIFETIME),
        ("PUBLISH", names.wakeup, ""),
    ]


def has_unsent(transaction: Transaction, number: str) -> bool:
    """Whether a text has yet to go. A send that ends within moments had probably gone already."""
    names = transaction.keys
    for _ in range(_LOOKS):
        waiting, stored = transaction.ask(
            ("LLEN", names.outbox(number)), ("GET", names.record(Mailbox, number))
        )
        mailbox = _mailbox(transaction, number, stored)
        if waiting or not mailbox.lease:
            break
        time.sleep(_BETWEEN_LOOKS)
    return bool(waiting or mailbox.texts)


def collect(transaction: Transaction, number: str) -> Mailbox:
    """A number's mailbox, with what has come since it was last saved."""
    names = transaction.keys
    box, outbox = names.record(Mailbox, number), names.outbox(number)
    stored, posted = transaction.watch_and_ask(
        [box, outbox], ("GET", box), ("LRANGE", outbox, 0, -1)
    )
    mailbox = _mailbox(transaction, number, stored)
    texts = list(mailbox.texts)
    for text in posted:
        with suppress(UnreadableError):  # One damaged text must not block those behind it.
            texts.append(codec.decode(transaction.kinds[Text], text))
    return replace(mailbox, texts=tuple(texts))


def save(transaction: Transaction, mailbox: Mailbox, now: float) -> None:
    """Store a mailbox that holds everything collected, and say when it next needs a sender."""
    names, kind, number = transaction.keys, transaction.kinds[Mailbox], mailbox.id
    lifetime = kind.lifetime if mailbox.texts else 60  # Long enough for the loop guard.
    transaction.writes += [
        ("SET", names.record(Mailbox, number), codec.encode(kind, mailbox), "EX", lifetime),
        ("DEL", names.outbox(number)),
    ]
    if not mailbox.texts:
        transaction.writes += [("ZREM", names.due, number), ("ZREM", names.unsent, number)]
        return
    transaction.writes += [
        ("ZADD", names.due, max(mailbox.not_before, now), number),
        ("EXPIRE", names.due, keys.INDEX_LIFETIME),
        ("ZADD", names.unsent, mailbox.texts[0].at, number),
        ("EXPIRE", names.unsent, keys.INDEX_LIFETIME),
    ]
    if mailbox.not_before <= now:  # These came during a send, when their own bell woke nobody.
        transaction.writes.append(("PUBLISH", names.wakeup, ""))


def _mailbox(transaction: Transaction, number: str, stored: bytes | None) -> Mailbox:
    try:
        return codec.decode(transaction.kinds[Mailbox], stored) if stored else Mailbox(number)
    except UnreadableError:
        return Mailbox(number)  # Texts are passing things, and a damaged box must not block more.
