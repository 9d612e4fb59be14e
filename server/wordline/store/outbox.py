"""Texts on their way out.

A move appends to a number's *outbox*, a list that it never has to read. A sender moves those texts
into the number's *mailbox*, which holds them under a lease until Twilio has taken them.
"""

import time
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from wordline.dialog.records import UnreadableError
from wordline.dialog.sms.compose import Text
from wordline.store import codec, keys
from wordline.store.keys import Keys
from wordline.store.transaction import Command, Transaction

_LOOKS, _BETWEEN_LOOKS = 15, 0.01  # Seconds.


class Mailbox(Struct, frozen=True, omit_defaults=True):
    id: str  # The number.
    texts: tuple[Text, ...] = ()
    lease: str = ""  # Set while a send is under way.
    charged: int = 0  # The segments that the lease has counted against the day's caps.
    overdue: bool = False  # The lease has run out, and its holder has a last moment to report.
    not_before: float = 0  # The end of a lease, a back-off or a hold.
    failures: int = 0
    streak: int = 0  # Texts in a row that Twilio's loop guard has counted.
    sent_at: float = 0


def posting(names: Keys, texts: Sequence[tuple[str, Text]], now: float) -> list[Command]:
    """The commands that put texts in their outboxes and wake a sender."""
    if not texts:
        return []
    commands: list[Command] = []
    due: list[str | float] = []
    for number, text in texts:
        key = names.outbox(number)
        commands += [("RPUSH", key, codec.encode(text)), ("EXPIRE", key, keys.OUTBOX_LIFETIME)]
        due += [now, number]
    return [
        *commands,
        ("ZADD", names.due, "NX", *due),
        ("EXPIRE", names.due, keys.INDEX_LIFETIME),
        ("PUBLISH", names.bell, ""),
    ]


def has_unsent(transaction: Transaction, names: Keys, number: str) -> bool:
    """Whether a text has yet to go. A send that ends within moments had probably gone already."""
    for _ in range(_LOOKS):
        waiting, stored = transaction.ask(
            ("LLEN", names.outbox(number)), ("GET", names.record(Mailbox, number))
        )
        mailbox = _mailbox(number, stored)
        if waiting or not mailbox.lease:
            break
        time.sleep(_BETWEEN_LOOKS)
    return bool(waiting or mailbox.texts)


def collect(transaction: Transaction, names: Keys, number: str) -> Mailbox:
    """A number's mailbox, with what has come since it was last saved."""
    box, outbox = names.record(Mailbox, number), names.outbox(number)
    stored, posted = transaction.watch_and_ask(
        [box, outbox], ("GET", box), ("LRANGE", outbox, 0, -1)
    )
    mailbox = _mailbox(number, stored)
    texts = list(mailbox.texts)
    for text in posted:
        with suppress(UnreadableError):  # One damaged text must not block those behind it.
            texts.append(codec.decode(Text, text))
    return replace(mailbox, texts=tuple(texts))


def save(transaction: Transaction, names: Keys, mailbox: Mailbox, now: float) -> None:
    """Store a mailbox that holds everything collected, and say when it next needs a sender."""
    number = mailbox.id
    lifetime = keys.OUTBOX_LIFETIME if mailbox.texts else 60  # Long enough for the loop guard.
    transaction.writes += [
        ("SET", names.record(Mailbox, number), codec.encode(mailbox), "EX", lifetime),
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
        transaction.writes.append(("PUBLISH", names.bell, ""))


def _mailbox(number: str, stored: bytes | None) -> Mailbox:
    try:
        return codec.decode(Mailbox, stored) if stored else Mailbox(number)
    except UnreadableError:
        return Mailbox(number)  # Texts are passing things, and a damaged box must not block more.
