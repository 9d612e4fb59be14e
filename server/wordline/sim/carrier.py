"""Texts on their way to a phone: what is refused, what fails later, and the status callbacks."""

import re
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue

from wordline.sim.account import new_sid
from wordline.sim.phone import Phone
from wordline.sim.twiml import MOST_CHARACTERS
from wordline.sim.webhooks import Request, Webhooks

OPTED_OUT = 21610
LANDLINE = 30006
LOOP = 14107
_E164 = re.compile(r"\+[1-9][0-9]{6,14}")


class RefusedError(Exception):
    """A request that Twilio turns down at once."""

    def __init__(self, code: int, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.code = code
        self.status = status


@dataclass
class _LoopGuard:
    """The count rises while texts are under 30 s apart. Past 30, texts fail for 30 s."""

    count: int = 0
    last_at: float = float("-inf")

    def allows(self, now: float) -> bool:
        if now - self.last_at >= 30:
            self.count = 0
        if self.count <= 30:  # Texts that fail during a block don't prolong it.
            self.count, self.last_at = self.count + 1, now
        return self.count <= 30


class Carrier:
    def __init__(
        self, webhooks: Webhooks, clock: Callable[[], float], sleep: Callable[[float], None]
    ) -> None:
        self.webhooks = webhooks
        self.clock = clock
        self.sleep = sleep
        # Twilio is documented both ways for opt-outs and landlines: a 400, or a later callback.
        self.refuses_at_once = True
        self.guards_loops = True
        self.loop_guard_trips: list[str] = []  # The recipient of each text that it stopped.
        self._lock = threading.RLock()
        self._phones: dict[str, Phone] = {}
        self._guards: defaultdict[str, _LoopGuard] = defaultdict(_LoopGuard)
        self._callbacks: SimpleQueue[Request | None] = SimpleQueue()

    def phone(self, number: str) -> Phone:
        with self._lock:
            if number not in self._phones:
                self._phones[number] = Phone(self, number)
            return self._phones[number]

    def send(self, to: str, body: str, status_callback: str = "") -> str:
        """Accept a text and return its SID, or raise RefusedError."""
        self._check(to, body)
        sid = new_sid("SM")
        with self._lock:
            phone = self.phone(to)
            error = self._obstacle(phone)
            if error is None:
                phone.receive(body)
            if status_callback:
                self._report(status_callback, sid, to, error)
        return sid

    def reply(self, to: str, body: str, status_callback: str) -> None:
        """Send a text from TwiML, where a refusal has nobody to go to."""
        with suppress(RefusedError):
            self.send(to, body, status_callback)

    def flush_callbacks(self) -> int:
        """Post the waiting status callbacks, and return how many there were."""
        posted = 0
        with suppress(Empty):
            while request := self._callbacks.get_nowait():
                self.webhooks.fetch(request)
                posted += 1
        return posted

    @contextmanager
    def live_callbacks(self) -> Iterator[None]:
        """Post status callbacks from a thread, as they arise."""

        def post() -> None:
            while request := self._callbacks.get():
                self.webhooks.fetch(request)

        thread = threading.Thread(target=post, name="status-callbacks", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._callbacks.put(None)
            thread.join()

    def _check(self, to: str, body: str) -> None:
        if not to:
            raise RefusedError(21604, "A 'To' phone number is required.")
        if not _E164.fullmatch(to):
            raise RefusedError(21211, f"Invalid 'To' Phone Number: {to}")
        if not body:
            raise RefusedError(21602, "Message body is required.")
        if len(body) > MOST_CHARACTERS:
            raise RefusedError(21617, "The message body exceeds the 1600 character limit.")
        if self.webhooks.account.type == "Trial":
            raise RefusedError(21608, f"The number {to} is unverified, and this is a trial.")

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

    def _report(self, url: str, sid: str, to: str, error: int | None) -> None:
        path = {None: ["sent", "delivered"], LANDLINE: ["sent", "undelivered"]}
        for status in path.get(error, ["failed"]):
            form = {"MessageSid": sid, "SmsSid": sid, "MessageStatus": status, "SmsStatus": status}
            form |= {"To": to, "From": self.webhooks.account.line.phone_number}
            if error and status != "sent":
                form["ErrorCode"] = str(error)
            self._callbacks.put(self.webhooks.request(url, form))
