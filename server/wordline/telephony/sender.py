"""Sending one number's texts: lease, merge, send, settle. Opt-outs, caps and retries live here."""

import logging
import secrets
import threading
import time
from typing import NamedTuple

from msgspec.structs import replace

from wordline.dialog.prompts import render, say
from wordline.dialog.records import UnreadableError
from wordline.dialog.sms import compose
from wordline.dialog.sms.compose import Text
from wordline.engine.phone import Phone
from wordline.logs import log
from wordline.segments import segments
from wordline.service import Service
from wordline.store import codec, keys, outbox
from wordline.store.kinds import DAY
from wordline.store.mailbox import Mailbox
from wordline.store.transaction import Command, StoreDownError, Transaction
from wordline.telephony import numbers
from wordline.telephony.rest import Messenger, Outcome

LEASE_SECONDS = 15
# After an outage every lease has run out, and live senders need a moment to say what they sent.
_LAST_CALL_SECONDS = 2
# Twilio fails the 31st text of a run in which each follows the last by under 30 seconds.
GUARD_TEXTS = 28
GUARD_SECONDS = 31
_CAPPED_SECONDS = 60
_LONGEST_BACK_OFF = 30
_OLDEST_SENT = DAY
_MOST_KEPT = 20
_SHORTEST_VALIDITY = 30
_BILLED = (Outcome.SENT, Outcome.UNKNOWN)


class Parcel(NamedTuple):
    """One text, ready to go under a lease, that stands for the first `covers` in a mailbox."""

    number: str
    lease: str
    text: Text
    covers: int
    account: str  # The key of the day's spending.


class Sender:
    def __init__(self, service: Service, *, loop_guard: bool = True) -> None:
        """Only where Twilio is stood in for may its `loop_guard` be ignored."""
        self._loop_guard = loop_guard
        self._service, self._store, self._settings = service, service.store, service.settings
        self._messenger = Messenger(service.settings)
        self._closed = threading.Event()

    def attend(self, number: str) -> None:
        """Send the number's next text, if it has one and no other sender has the lease."""
        lease = secrets.token_hex(8)
        parcel, claim = self._store.run(lambda claim: (self._claim(claim, number, lease), claim))
        if parcel is None:
            return
        if cap := self._cap_passed(*claim.replies[:2]):
            log("cap_reached", logging.WARNING, cap=cap, phone=number)
            self._settle(parcel, None, ("HSET", parcel.account, f"reached:{cap}", 1))
            return
        stale_at = parcel.text.stale_at
        valid_for = stale_at and max(stale_at - self._service.clock(), _SHORTEST_VALIDITY)
        outcome = self._messenger.send(number, parcel.text.body, int(valid_for or 0))
        self._settle(parcel, outcome)
        if outcome in (Outcome.OPTED_OUT, Outcome.LANDLINE):
            self._service.undeliverable(number, landline=outcome is Outcome.LANDLINE)

    def close(self) -> None:
        """Stop waiting for a store that is down."""
        self._closed.set()

    def _claim(self, transaction: Transaction, number: str, lease: str) -> Parcel | None:
        """Lease the next text and charge for it. The first two replies are the new totals."""
        names, now = self._store.keys, self._service.clock()
        mailbox = outbox.collect(transaction, number)
        if mailbox.lease == lease:  # This claim went through once already, and its reply was lost.
            mailbox = replace(mailbox, not_before=0)
        elif mailbox.lease and now < mailbox.not_before:
            transaction.writes.append(("ZADD", names.due, "XX", mailbox.not_before, number))
            return None
        elif mailbox.lease and not mailbox.overdue:
            last_call = replace(mailbox, overdue=True, not_before=now + _LAST_CALL_SECONDS)
            outbox.save(transaction, last_call, now)
            return None
        elif mailbox.lease:  # Its holder is dead, and may have sent the text.
            mailbox = _released(mailbox, Outcome.UNKNOWN, now)

        waiting = _worth_sending(mailbox.texts, now) if self._may_text(transaction, number) else []
        streak = mailbox.streak if self._loop_guard and now - mailbox.sent_at < GUARD_SECONDS else 0
        footnote = render(say("general.held"), "text") if streak + 1 >= GUARD_TEXTS else ""
        parcel = None
        while waiting and parcel is None and now >= mailbox.not_before:
            text, covers = compose.merge(waiting, now, footnote)
            if text.body == footnote:  # Nothing but a prompt that has gone stale.
                del waiting[:covers]
            else:
                account = names.spend(self._service.env.day(now).isoformat())
                parcel = Parcel(number, lease, text, covers, account)
        mailbox = replace(mailbox, texts=tuple(waiting), streak=streak, lease="")
        if parcel:
            cost = segments(parcel.text.body)
            transaction.writes += _charge(parcel, cost - mailbox.charged)
            mailbox = replace(mailbox, lease=lease, charged=cost, not_before=now + LEASE_SECONDS)
        outbox.save(transaction, mailbox if parcel else replace(mailbox, charged=0), now)
        return parcel

    def _may_text(self, transaction: Transaction, number: str) -> bool:
        if numbers.country(number) not in self._settings.countries:
            return False
        (stored,) = transaction.ask(("GET", self._store.keys.record(Phone, number)))
        try:
            phone = codec.decode(transaction.kinds[Phone], stored) if stored else Phone(number)
        except UnreadableError:
            return True  # Twilio enforces an opt-out too, and the player is owed an apology.
        return not (phone.opted_out or phone.landline)

    def _cap_passed(self, total: int, own: int) -> str:
        if own > self._settings.wordline_phone_daily_segments:
            return "WORDLINE_PHONE_DAILY_SEGMENTS"
        return "WORDLINE_DAILY_SEGMENTS" if total > self._settings.wordline_daily_segments else ""

    def _settle(self, parcel: Parcel, outcome: Outcome | None, *notes: Command) -> None:
        """Record how the send went. Outlast an outage, or a sent text would go again."""

        def settle(transaction: Transaction) -> None:
            now = self._service.clock()
            mailbox = outbox.collect(transaction, parcel.number)
            if mailbox.lease != parcel.lease:
                return
            if outcome not in _BILLED:
                transaction.writes += [*notes, *_charge(parcel, -mailbox.charged)]
            outbox.save(transaction, _after(mailbox, parcel, outcome, now), now)

        while True:
            try:
                return self._store.run(settle)
            except StoreDownError:
                if self._closed.is_set():
                    raise
                time.sleep(0.1)


def _worth_sending(backlog: tuple[Text, ...], now: float) -> list[Text]:
    """The latest of a long backlog, and the greeting that says how to opt out."""
    recent = [text for text in backlog if now - text.at < _OLDEST_SENT]
    return [*(text for text in recent[:-_MOST_KEPT] if text.greeting), *recent[-_MOST_KEPT:]]


def _charge(parcel: Parcel, count: int) -> list[Command]:
    return [
        ("HINCRBY", parcel.account, "segments", count),
        ("HINCRBY", parcel.account, f"segments:{parcel.number}", count),
        ("EXPIRE", parcel.account, keys.SPEND_LIFETIME),
    ]


def _released(mailbox: Mailbox, outcome: Outcome | None, now: float) -> Mailbox:
    """The mailbox without its lease, and on hold if one more text might trip the loop guard."""
    if outcome in _BILLED:
        mailbox = replace(mailbox, streak=mailbox.streak + 1, sent_at=now)
    held = mailbox.streak >= GUARD_TEXTS or outcome is Outcome.HOLD
    not_before = now + GUARD_SECONDS if held else 0
    return replace(mailbox, lease="", charged=0, overdue=False, not_before=not_before)


def _after(mailbox: Mailbox, parcel: Parcel, outcome: Outcome | None, now: float) -> Mailbox:
    """The mailbox once a send has ended that way. No outcome means that a cap stopped it."""
    mailbox = _released(mailbox, outcome, now)
    match outcome:
        case None:
            return replace(mailbox, not_before=now + _CAPPED_SECONDS)
        case Outcome.HOLD:
            return mailbox
        case Outcome.RETRY | Outcome.UNKNOWN:
            retry_at = max(now + min(2**mailbox.failures, _LONGEST_BACK_OFF), mailbox.not_before)
            return replace(mailbox, not_before=retry_at, failures=mailbox.failures + 1)
    return replace(mailbox, texts=mailbox.texts[parcel.covers :], failures=0)
