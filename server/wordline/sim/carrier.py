"""Texts on their way to a phone: the queue, what is refused or lost, and the status callbacks."""

import math
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from wordline.segments import segments
from wordline.sim.account import new_sid
from wordline.sim.agenda import Agenda
from wordline.sim.phone import Phone
from wordline.sim.refusals import E164
from wordline.sim.refusals import RefusedError as RefusedError
from wordline.sim.switchboard import Switchboard
from wordline.sim.twiml import MOST_CHARACTERS
from wordline.sim.webhooks import Webhooks

OPTED_OUT = 21610
LANDLINE = 30006
LOOP = 14107
EXPIRED = 30036
LONGEST_QUEUE = 36_000  # Seconds.


class Delivery(NamedTuple):
    """What becomes of a text once it has left Twilio's queue."""

    seconds: float = 0  # Until it arrives, or is given up.
    error: int | None = None  # With a code it never arrives, and is reported `undelivered`.
    report_seconds: float | None = 0  # From then until the report. None: there is no report.


class Lost(NamedTuple):
    """A text that Twilio accepted, and that will never arrive."""

    to: str
    body: str
    error: int


class _Text(NamedTuple):
    sid: str
    to: str
    body: str
    status_callback: str


@dataclass
class _LoopGuard:
    """The count rises while texts are under 30 s apart. Past 30, texts fail for 30 s."""

    count: int = 0
    last_at: float = -math.inf

    def allows(self, now: float) -> bool:
        if now - self.last_at >= 30:
            self.count = 0
        if self.count <= 30:  # Texts that fail during a block don't prolong it.
            self.count, self.last_at = self.count + 1, now
        return self.count <= 30


class Carrier:
    """A text arrives at once, unless `segments_per_second` or `delivery` says otherwise."""

    def __init__(self, webhooks: Webhooks, agenda: Agenda, sleep: Callable[[float], None]) -> None:
        self.webhooks = webhooks
        self.clock = agenda.clock
        self.sleep = sleep
        self.switchboard = Switchboard(webhooks, agenda)
        self.segments_per_second = math.inf  # For the whole number. The excess queues, in order.
        self.delivery: Callable[[str, str], Delivery] = lambda to, body: Delivery()
        # Twilio is documented both ways for opt-outs and landlines: a 400, or a later callback.
        self.refuses_at_once = True
        self.guards_loops = True
        self.loop_guard_trips: list[str] = []  # The recipient of each text that it stopped.
        self.lost: list[Lost] = []
        self._agenda = agenda
        self._lock = threading.RLock()
        self._phones: dict[str, Phone] = {}
        self._guards: defaultdict[str, _LoopGuard] = defaultdict(_LoopGuard)
        self._free_at = -math.inf

    @property
    def backlog(self) -> float:
        """The seconds that a text sent now would wait in the queue."""
        return max(0, self._free_at - self.clock())

    def phone(self, number: str) -> Phone:
        with self._lock:
            if number not in self._phones:
                self._phones[number] = Phone(self, number)
            return self._phones[number]

    def send(
        self, to: str, body: str, status_callback: str = "", valid_for: int = LONGEST_QUEUE
    ) -> str:
        """Accept a text and return its SID, or raise RefusedError."""
        self._check(to, body)
        text = _Text(new_sid("SM"), to, body, status_callback)
        with self._lock:
            now = self.clock()
            if (error := self._obstacle(self.phone(to))) == LANDLINE:
                self._carry(text, now, Delivery(error=LANDLINE))
            elif error:
                self._fail(text, now, error)
            elif self.backlog > valid_for:
                self._fail(text, now + valid_for, EXPIRED)
            else:
                self._carry(text, self._queue(body), self.delivery(to, body))
        return text.sid

    def reply(self, to: str, body: str, status_callback: str) -> None:
        """Send a text from TwiML, where a refusal has nobody to go to."""
        with suppress(RefusedError):
            self.send(to, body, status_callback)

    def _check(self, to: str, body: str) -> None:
        if not to:
            raise RefusedError(21604, "A 'To' phone number is required.")
        if not E164.fullmatch(to):
            raise RefusedError(21211, f"Invalid 'To' Phone Number: {to}")
        if not body:
            raise RefusedError(21602, "Message body is required.")
        if len(body) > MOST_CHARACTERS:
            raise RefusedError(21617, "The message body exceeds the 1600 character limit.")
        if self.webhooks.account.type == "Trial":
            raise RefusedError(21608, f"The number {to} is unverified, and this is a trial.")
        if self.backlog > LONGEST_QUEUE:
            raise RefusedError(21611, "This 'From' number has too many queued messages.")

    def _obstacle(self, phone: Phone) -> int | None:
        """The error that the status callback will carry, if the text can't arrive."""
        if phone.opted_out:
            if self.refuses_at_once:
                raise RefusedError(OPTED_OUT, "Attempt to send to unsubscribed recipient")
            return OPTED_OUT
        if phone.landline:
            if self.refuses_at_once:
                raise RefusedError(21614, f"To number: {phone.number}, is not a mobile number")
            return LANDLINE
        if self.guards_loops and not self._guards[phone.number].allows(self.clock()):
            self.loop_guard_trips.append(phone.number)
            return LOOP
        return None

    def _queue(self, body: str) -> float:
        """Take a place in the queue, and return when the text's last segment leaves."""
        each = 1 / self.segments_per_second
        self._free_at = max(self._free_at, self.clock()) + segments(body) * each
        return self._free_at - each

    def _carry(self, text: _Text, leaves_at: float, delivery: Delivery) -> None:
        phone, ends_at = self.phone(text.to), leaves_at + delivery.seconds
        self._report(text, leaves_at, "sent")
        if delivery.error:
            self.lost.append(Lost(text.to, text.body, delivery.error))
        elif delivery.seconds or self.segments_per_second < math.inf:
            self._agenda.at(ends_at, lambda: phone.receive(text.body, at=ends_at))
        else:
            phone.receive(text.body)
        if delivery.report_seconds is not None:
            status = "undelivered" if delivery.error else "delivered"
            self._report(text, ends_at + delivery.report_seconds, status, delivery.error)

    def _fail(self, text: _Text, when: float, error: int) -> None:
        self.lost.append(Lost(text.to, text.body, error))
        self._report(text, when, "failed", error)

    def _report(self, text: _Text, when: float, status: str, error: int | None = None) -> None:
        if not text.status_callback:
            return
        form = {"MessageSid": text.sid, "SmsSid": text.sid}
        form |= {"MessageStatus": status, "SmsStatus": status}
        form |= {"To": text.to, "From": self.webhooks.account.line.phone_number}
        if error:
            form["ErrorCode"] = str(error)
        request = self.webhooks.request(text.status_callback, form)
        self._agenda.at(when, lambda: self.webhooks.fetch(request))
