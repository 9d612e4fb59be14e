"""Sending one number's texts: lease, merge, send, settle. Opt-outs, caps and retries live here."""

import logging
import secrets
import time
from typing import NamedTuple

from msgspec.structs import replace

from wordline.dialog import texts
from wordline.dialog.prompts import render, say
from wordline.dialog.records import UnreadableError
from wordline.dialog.texts import Text
from wordline.logs import log
from wordline.segments import segments
from wordline.service import Service
from wordline.store import codec, keys, outbox
from wordline.store.outbox import Mailbox
from wordline.store.transaction import StoreDownError, Transaction
from wordline.table.phone import Phone
from wordline.telephony import numbers
from wordline.telephony.rest import Messenger, Outcome

LEASE_SECONDS = 15
# Twilio fails the 31st text of a run in which each follows the last by under 30 seconds.
GUARD_TEXTS = 28
GUARD_SECONDS = 31
_CAPPED_SECONDS = 60
_LONGEST_BACK_OFF = 60
_OLDEST_SENT = keys.DAY
_MOST_KEPT = 20
_SHORTEST_VALIDITY = 30


class Parcel(NamedTuple):
    """One text, ready to go, that stands for the first `covers` in a mailbox."""

    text: Text
    covers: int


class Sender:
    def __init__(self, service: Service, *, loop_guard: bool = True) -> None:
        """Only where Twilio is stood in for may its `loop_guard` be ignored."""
        self._loop_guard = loop_guard
        self._service, self._store, self._settings = service, service.store, service.settings
        self._messenger = Messenger(service.settings)

    def attend(self, number: str) -> None:
        """Send the number's next text, if it has one and no other sender has the lease."""
        lease = secrets.token_hex(8)
        parcel = self._store.run(lambda transaction: self._claim(transaction, number, lease))
        if parcel is None:
            return
        text, cost = parcel.text, segments(parcel.text.body)
        if cap := self._spend(number, cost):
            log("cap_reached", logging.WARNING, cap=cap, phone=number)
            self._settle(number, lease, parcel, None)
            return
        valid_for = text.stale_at and max(
            int(text.stale_at - self._service.clock()), _SHORTEST_VALIDITY
        )
        outcome = self._messenger.send(number, text.body, int(valid_for or 0))
        self._settle(number, lease, parcel, outcome)
        if outcome not in (Outcome.SENT, Outcome.UNKNOWN):
            self._spend(number, -cost)
        if outcome in (Outcome.OPTED_OUT, Outcome.LANDLINE):
            self._service.undeliverable(number, landline=outcome is Outcome.LANDLINE)

    def _claim(self, transaction: Transaction, number: str, lease: str) -> Parcel | None:
        names, now = self._store.keys, self._service.clock()
        mailbox, posted = outbox.collect(transaction, names, number)
        if mailbox.lease and mailbox.lease != lease and now < mailbox.not_before:
            transaction.writes.append(("ZADD", names.due, "XX", mailbox.not_before, number))
            return None
        waiting = [text for text in (*mailbox.texts, *posted) if now - text.at < _OLDEST_SENT]
        waiting = waiting[-_MOST_KEPT:] if self._may_text(transaction, number) else []
        streak = mailbox.streak if self._loop_guard and now - mailbox.sent_at < GUARD_SECONDS else 0
        parcel = None
        if mailbox.lease == lease or now >= mailbox.not_before:
            footnote = render(say("general.held"), "text") if streak + 1 >= GUARD_TEXTS else ""
            while waiting and parcel is None:
                parcel = Parcel(*texts.merge(waiting, now, footnote))
                if parcel.text.body == footnote:  # Nothing but a prompt that has gone stale.
                    waiting, parcel = waiting[parcel.covers :], None
        mailbox = replace(mailbox, texts=tuple(waiting), streak=streak, lease="")
        if parcel:
            mailbox = replace(mailbox, lease=lease, not_before=now + LEASE_SECONDS)
        outbox.save(transaction, names, mailbox, now)
        return parcel

    def _may_text(self, transaction: Transaction, number: str) -> bool:
        if numbers.country(number) not in self._settings.countries:
            return False
        (stored,) = transaction.ask(("GET", self._store.keys.record(Phone, number)))
        try:
            phone = codec.decode(Phone, stored) if stored else Phone(number)
        except UnreadableError:
            return True  # Twilio enforces an opt-out too, and the player is owed an apology.
        return not (phone.opted_out or phone.landline)

    def _spend(self, number: str, cost: int) -> str:
        """Count segments against the day's caps. If one would be passed, name it and count none."""
        key = self._store.keys.spend(self._service.house.day(self._service.clock()).isoformat())
        total, own, _ = self._store.ask(
            ("HINCRBY", key, "segments", cost),
            ("HINCRBY", key, f"segments:{number}", cost),
            ("EXPIRE", key, keys.SPEND_LIFETIME),
        )
        over_all = total > self._settings.wordline_daily_segments
        if cost < 0 or not (over_all or own > self._settings.wordline_phone_daily_segments):
            return ""
        cap = "WORDLINE_DAILY_SEGMENTS" if over_all else "WORDLINE_PHONE_DAILY_SEGMENTS"
        self._spend(number, -cost)
        self._store.ask(("HSET", key, f"reached:{cap}", 1))
        return cap

    def _settle(self, number: str, lease: str, parcel: Parcel, outcome: Outcome | None) -> None:
        """Record how the send went. Outlast a store restart, or a sent text would go again."""

        def settle(transaction: Transaction) -> None:
            names, now = self._store.keys, self._service.clock()
            mailbox, posted = outbox.collect(transaction, names, number)
            if mailbox.lease == lease:
                mailbox = _after(mailbox, parcel, outcome, now)
                outbox.save(
                    transaction, names, replace(mailbox, texts=(*mailbox.texts, *posted)), now
                )

        give_up = time.monotonic() + LEASE_SECONDS
        while True:
            try:
                return self._store.run(settle)
            except StoreDownError:
                if time.monotonic() > give_up:
                    raise
                time.sleep(0.1)


def _after(mailbox: Mailbox, parcel: Parcel, outcome: Outcome | None, now: float) -> Mailbox:
    """The mailbox once a send has ended that way. No outcome means that a cap stopped it."""
    mailbox = replace(mailbox, lease="", not_before=0)
    if outcome in (Outcome.SENT, Outcome.UNKNOWN):
        mailbox = replace(mailbox, streak=mailbox.streak + 1, sent_at=now)
    wait = GUARD_SECONDS if mailbox.streak >= GUARD_TEXTS or outcome is Outcome.HOLD else 0
    if outcome in (Outcome.RETRY, Outcome.UNKNOWN):
        wait = max(wait, min(2**mailbox.failures, _LONGEST_BACK_OFF))
        mailbox = replace(mailbox, failures=mailbox.failures + 1)
    elif outcome is None:
        wait = _CAPPED_SECONDS
    elif outcome is not Outcome.HOLD:
        mailbox = replace(mailbox, texts=mailbox.texts[parcel.covers :], failures=0)
    return replace(mailbox, not_before=now + wait) if wait else mailbox
