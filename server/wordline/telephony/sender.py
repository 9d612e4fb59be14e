"""Sending one number's texts: lease, merge, send, settle. Opt-outs, caps and retries live here."""

import logging
from typing import NamedTuple

from msgspec.structs import replace

from wordline.countries import country
from wordline.dialog.prompts import render, say
from wordline.dialog.sms.compose import Text
from wordline.logs import log
from wordline.segments import segments
from wordline.service import Service
from wordline.store import pace, schedule, spending
from wordline.store.mailbox import Mailbox
from wordline.store.outbox import Outbox
from wordline.store.transaction import Transaction
from wordline.telephony import backlog
from wordline.telephony.budget import Budget, charge
from wordline.telephony.courier import Courier
from wordline.telephony.rest import SendResult

LEASE_SECONDS = 15
# After an outage every lease has run out, and live senders need a moment to say what they sent.
_OVERDUE_SECONDS = 2
# Twilio fails the 31st text of a run in which each follows the last by under 30 seconds.
GUARD_TEXTS = 28
GUARD_SECONDS = 31
_LONGEST_BACK_OFF = 30
_REPORT_SECONDS = 60  # How long a text is taken to be on its way, when a report is expected.
_BILLED = (SendResult.SENT, SendResult.UNKNOWN)


class LeasedText(NamedTuple):
    """The text that a sender is about to send: the first texts of a mailbox, merged."""

    number: str
    lease: str
    text: Text
    covers: int  # How many of the mailbox's texts it merges.
    day: str  # The day whose caps it counts against.
    asks_anew: bool  # It is the first text to ask for its turn.


class Claim(NamedTuple):
    leased: LeasedText | None = None
    cap: str = ""  # The setting that the phone has just met, if it has.


class Sender(Courier):
    def __init__(self, service: Service, *, loop_guard: bool = True) -> None:
        """Turn `loop_guard` off only against the stand-in: Twilio itself always has one."""
        super().__init__(service, service.store.keys.due)
        self._loop_guard = loop_guard

    def _attend(self, number: str, lease: str) -> None:
        claims: list[Claim] = []

        def claim(transaction: Transaction) -> Claim:
            box = Outbox(transaction, number)
            mailbox = box.collect()
            # If the lease is already ours, this is a retry of a claim that was saved.
            if mailbox.lease != lease:
                claims.append(self._claim(transaction, box, mailbox, lease))
            return claims[-1]

        leased, cap = self._run(claim)
        if cap:
            log("cap_reached", logging.WARNING, cap=cap, phone=number)
        if leased is None:
            return
        text = leased.text
        outcome = self._messenger.send(number, text.body, backlog.validity(text), text.turn)
        self._settle(leased, outcome)
        if outcome in (SendResult.OPTED_OUT, SendResult.LANDLINE):
            self._service.undeliverable(number, landline=outcome is SendResult.LANDLINE)

    def _claim(self, transaction: Transaction, box: Outbox, mailbox: Mailbox, lease: str) -> Claim:
        """Lease the next text, and count it against the day's caps and the number's pace."""
        number, now = mailbox.id, self._service.clock()
        if mailbox.lease and now < mailbox.not_before:
            schedule.move(transaction, transaction.keys.due, number, mailbox.not_before)
            return Claim()
        if mailbox.lease and not mailbox.overdue:
            box.save(replace(mailbox, overdue=True, not_before=now + _OVERDUE_SECONDS), now)
            return Claim()
        if mailbox.lease:  # Its holder is dead, and may have sent the text.
            mailbox = _released(mailbox, SendResult.UNKNOWN, now)

        texts = mailbox.texts if country(number) in self._settings.countries else ()
        if not box.takes_texts:
            texts = tuple(text for text in texts if text.confirms_opt_out)[:1]
        in_a_run = self._loop_guard and now - mailbox.sent_at < GUARD_SECONDS
        mailbox = replace(
            mailbox,
            texts=tuple(backlog.worth_sending(texts, now)),
            streak=mailbox.streak if in_a_run else 0,
        )
        if not mailbox.texts or now < mailbox.not_before:
            box.save(mailbox, now)
            return Claim()
        rate = self._settings.wordline_segments_per_second
        if rate and pace.wait(transaction, now):  # Another sender was quicker. Keep its place.
            schedule.move(transaction, transaction.keys.due, number, mailbox.texts[0].at)
            return Claim()

        day = self._service.env.day_key(now)
        budget = Budget(transaction, self._settings, day, number, mailbox.texts)
        mailbox, cap = _within(budget, mailbox, now)
        leased = None
        if mailbox.texts:
            text, covers = _merged(mailbox)
            cost = segments(text.body)
            budget.spend(text)
            leaves_at = pace.take(transaction, now, cost, rate) if rate else now
            is_new = text.turn not in ("", mailbox.turn)
            leased = LeasedText(number, lease, text, covers, day, is_new)
            mailbox = replace(
                _asking(mailbox, text.turn, leaves_at) if is_new else mailbox,
                lease=lease,
                charged=cost,
                not_before=now + LEASE_SECONDS,
            )
        budget.save()
        box.save(mailbox, now)
        return Claim(leased, cap)

    def _settle(self, leased: LeasedText, outcome: SendResult) -> None:
        def settle(transaction: Transaction) -> None:
            box, now = Outbox(transaction, leased.number), self._service.clock()
            mailbox = box.collect()
            if mailbox.lease != leased.lease:
                return
            if outcome not in _BILLED:
                refund = charge(leased.number, leased.text.cause, -mailbox.charged)
                spending.add(transaction, leased.day, refund)
            box.save(_after(mailbox, leased, outcome, now), now)

        self._insist(settle)


def _merged(mailbox: Mailbox) -> tuple[Text, int]:
    is_last = mailbox.streak + 1 >= GUARD_TEXTS
    return backlog.merge(mailbox.texts, render(say("general.held"), "text") if is_last else "")


def _within(budget: Budget, mailbox: Mailbox, now: float) -> tuple[Mailbox, str]:
    """Discard what a cap stops, so that it can't go at midnight. Also names a cap newly met."""
    passed = tuple(
        text
        for text in mailbox.texts
        if text.notice or (not budget.has_told and budget.may_pass_on(text))
    )
    if len(passed) < len(mailbox.texts):
        mailbox = replace(mailbox, texts=passed, capped_at=now, turn="")
    if not passed or passed[0].notice or not (cap := budget.cap_met(_merged(mailbox)[0])):
        return mailbox, ""
    notice = Text(now, render(say("general.capped"), "text"), notice=True)
    texts = (notice,) if budget.tell(cap) else ()
    return replace(mailbox, texts=texts, capped_at=now, turn=""), cap


def _asking(mailbox: Mailbox, turn: str, leaves_at: float) -> Mailbox:
    """Note the turn before its text is sent, since the answer may beat Twilio's reply to us."""
    arrives_at = leaves_at + _REPORT_SECONDS * mailbox.reported
    return replace(mailbox, turn=turn, leaves_at=leaves_at, arrives_at=arrives_at, reported=False)


def _released(mailbox: Mailbox, outcome: SendResult, now: float) -> Mailbox:
    """The mailbox without its lease, and on hold if one more text might trip the loop guard."""
    if outcome in _BILLED:
        mailbox = replace(mailbox, streak=mailbox.streak + 1, sent_at=now)
    held = mailbox.streak >= GUARD_TEXTS or outcome is SendResult.HOLD
    not_before = now + GUARD_SECONDS if held else 0
    return replace(mailbox, lease="", charged=0, overdue=False, not_before=not_before)


def _after(mailbox: Mailbox, leased: LeasedText, outcome: SendResult, now: float) -> Mailbox:
    """The mailbox once a send has ended that way."""
    mailbox, text = _released(mailbox, outcome, now), leased.text
    if outcome in (SendResult.HOLD, SendResult.RETRY, SendResult.UNKNOWN) and leased.asks_anew:
        mailbox = replace(mailbox, turn="")
    match outcome:
        case SendResult.HOLD:
            return mailbox
        case SendResult.RETRY | SendResult.UNKNOWN:
            back_off = min(2**mailbox.failures, _LONGEST_BACK_OFF)
            retry_at = max(now + back_off, mailbox.not_before)
            return replace(mailbox, not_before=retry_at, failures=mailbox.failures + 1)
    rest = mailbox.texts[leased.covers :]
    return replace(
        mailbox,
        texts=rest,
        failures=0,
        capped_at=mailbox.capped_at if text.notice else 0,
        recapped=any(each.recap for each in (text, *rest)),
    )
