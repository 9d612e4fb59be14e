"""Sending one number's texts: lease, merge, send, settle. Opt-outs, caps and retries live here."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from wordline.dialog.prompts import render, say
from wordline.dialog.records import NewerError
from wordline.dialog.sms import compose
from wordline.dialog.sms.compose import Text
from wordline.logs import log
from wordline.segments import segments
from wordline.service import Service
from wordline.store import outbox, schedule, spending
from wordline.store.kinds import DAY
from wordline.store.mailbox import Mailbox
from wordline.store.outbox import Outbox
from wordline.store.spending import SEGMENTS
from wordline.store.transaction import StoreDownError, Transaction
from wordline.telephony import numbers
from wordline.telephony.rest import Messenger, Outcome

LEASE_SECONDS = 15
# After an outage every lease has run out, and live senders need a moment to say what they sent.
_OVERDUE_SECONDS = 2
# Twilio fails the 31st text of a run in which each follows the last by under 30 seconds.
GUARD_TEXTS = 28
GUARD_SECONDS = 31
_CAPPED_SECONDS = 60
_LONGEST_BACK_OFF = 30
_OLDEST_SENT = DAY
_MOST_KEPT = 20
_SHORTEST_VALIDITY = 30
_BILLED = (Outcome.SENT, Outcome.UNKNOWN)


class LeasedText(NamedTuple):
    """The text that a sender is about to send: the first texts of a mailbox, merged."""

    number: str
    lease: str
    text: Text
    covers: int  # How many of the mailbox's texts it merges.
    day: str  # The day whose caps it counts against.
    segments_spent: Callable[[], spending.Totals]  # That day's, this text included.


class Sender:
    def __init__(self, service: Service, *, loop_guard: bool = True) -> None:
        """Turn `loop_guard` off only against the stand-in: Twilio itself always has one."""
        self._loop_guard = loop_guard
        self._service, self._store, self._settings = service, service.store, service.settings
        self._messenger = Messenger(service.settings)
        self._closed = threading.Event()

    def attend(self, number: str) -> None:
        """Send the number's next text, if it has one and no other sender has the lease."""
        try:
            self._send_next(number)
        except NewerError:  # Leave this number to a newer worker.
            later = self._service.clock() + outbox.RETRY_NEWER_SECONDS
            schedule.postpone(self._store, self._store.keys.due, [number], later)

    def close(self) -> None:
        """Stop waiting for a store that is down."""
        self._closed.set()

    def _send_next(self, number: str) -> None:
        lease = secrets.token_hex(8)
        leased = self._store.run(lambda transaction: self._claim(transaction, number, lease))
        if leased is None:
            return
        if cap := self._cap_passed(*leased.segments_spent()):
            log("cap_reached", logging.WARNING, cap=cap, phone=number)
            self._settle(leased, None, cap)
            return
        stale_at = leased.text.stale_at
        valid_for = stale_at and max(stale_at - self._service.clock(), _SHORTEST_VALIDITY)
        outcome = self._messenger.send(number, leased.text.body, int(valid_for or 0))
        self._settle(leased, outcome)
        if outcome in (Outcome.OPTED_OUT, Outcome.LANDLINE):
            self._service.undeliverable(number, landline=outcome is Outcome.LANDLINE)

    def _claim(self, transaction: Transaction, number: str, lease: str) -> LeasedText | None:
        """Lease the next text, and count its segments against the day's caps."""
        box, now = Outbox(transaction, number), self._service.clock()
        mailbox = box.collect()
        if mailbox.lease == lease:  # This claim went through once already, and its reply was lost.
            mailbox = replace(mailbox, not_before=0)
        elif mailbox.lease and now < mailbox.not_before:
            schedule.move(transaction, transaction.keys.due, number, mailbox.not_before)
            return None
        elif mailbox.lease and not mailbox.overdue:
            overdue = replace(mailbox, overdue=True, not_before=now + _OVERDUE_SECONDS)
            box.save(overdue, now)
            return None
        elif mailbox.lease:  # Its holder is dead, and may have sent the text.
            mailbox = _released(mailbox, Outcome.UNKNOWN, now)

        waiting = _worth_sending(mailbox.texts, now) if self._may_text(transaction, number) else []
        streak = mailbox.streak if self._loop_guard and now - mailbox.sent_at < GUARD_SECONDS else 0
        footnote = render(say("general.held"), "text") if streak + 1 >= GUARD_TEXTS else ""
        leased = None
        while waiting and leased is None and now >= mailbox.not_before:
            text, covers = compose.merge(waiting, now, footnote)
            if text.body == footnote:  # Nothing but a prompt that has gone stale.
                del waiting[:covers]
            else:
                day, cost = self._service.env.day(now).isoformat(), segments(text.body)
                totals = spending.add(transaction, day, SEGMENTS, number, cost - mailbox.charged)
                leased = LeasedText(number, lease, text, covers, day, totals)
                mailbox = replace(mailbox, charged=cost, not_before=now + LEASE_SECONDS)
        mailbox = replace(
            mailbox, texts=tuple(waiting), streak=streak, lease=lease if leased else ""
        )
        box.save(mailbox if leased else replace(mailbox, charged=0), now)
        return leased

    def _may_text(self, transaction: Transaction, number: str) -> bool:
        allowed = numbers.country(number) in self._settings.countries
        return allowed and outbox.takes_texts(transaction, number)

    def _cap_passed(self, total: int, own: int) -> str:
        if own > self._settings.wordline_phone_daily_segments:
            return "WORDLINE_PHONE_DAILY_SEGMENTS"
        return "WORDLINE_DAILY_SEGMENTS" if total > self._settings.wordline_daily_segments else ""

    def _settle(self, leased: LeasedText, outcome: Outcome | None, cap: str = "") -> None:
        """Record how the send went. Keep trying through an outage, or the text would go again."""

        def settle(transaction: Transaction) -> None:
            box, now = Outbox(transaction, leased.number), self._service.clock()
            mailbox = box.collect()
            if mailbox.lease != leased.lease:
                return
            if cap:
                spending.note_cap_reached(transaction, leased.day, cap)
            if outcome not in _BILLED:
                spending.add(transaction, leased.day, SEGMENTS, leased.number, -mailbox.charged)
            box.save(_after(mailbox, leased, outcome, now), now)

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


def _released(mailbox: Mailbox, outcome: Outcome | None, now: float) -> Mailbox:
    """The mailbox without its lease, and on hold if one more text might trip the loop guard."""
    if outcome in _BILLED:
        mailbox = replace(mailbox, streak=mailbox.streak + 1, sent_at=now)
    held = mailbox.streak >= GUARD_TEXTS or outcome is Outcome.HOLD
    not_before = now + GUARD_SECONDS if held else 0
    return replace(mailbox, lease="", charged=0, overdue=False, not_before=not_before)


def _after(mailbox: Mailbox, leased: LeasedText, outcome: Outcome | None, now: float) -> Mailbox:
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
    return replace(mailbox, texts=mailbox.texts[leased.covers :], failures=0)
