"""A player's phone: it texts, keeps an inbox, calls and is rung."""

import math
import string
import threading
from collections import Counter
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from wordline.segments import segments
from wordline.sim.account import new_sid
from wordline.sim.call import Call, NoCallError
from wordline.sim.leg import Leg
from wordline.sim.ring import Ring, Unreachable, Voicemail
from wordline.sim.tally import Tally
from wordline.sim.transport import Reply
from wordline.sim.twiml import MOST_CHARACTERS, read_texts
from wordline.sim.webhooks import places

if TYPE_CHECKING:
    from wordline.sim.carrier import Carrier

_OPT_OUT = {"STOP", "STOPALL", "UNSUBSCRIBE", "CANCEL", "END", "QUIT", "REVOKE", "OPTOUT"}
_OPT_IN = {"START", "YES", "UNSTOP"}
_HELP = {"HELP", "INFO"}


class Message(NamedTuple):
    body: str
    segments: int
    at: float
    stock: bool = False  # Twilio's own answer to a keyword, which the server never sees.


def _minutes(stays: Iterable[float]) -> int:
    return sum(max(1, math.ceil(seconds / 60)) for seconds in stays)


class Phone:
    def __init__(self, carrier: "Carrier", number: str) -> None:
        self.number = number
        self.landline = False
        self.opted_out = False
        self.inbox: list[Message] = []
        self.calls: list[Call] = []  # Made or answered, by a person or by voicemail.
        self.rings: list[Ring] = []  # Every call to this phone, whatever came of it.
        self.voicemail: Voicemail | None = None
        self.unreachable: Unreachable | None = None
        self.clock = carrier.clock
        self._carrier = carrier
        self._lock = threading.Lock()
        self._read = 0
        self._segments_sent = 0

    @property
    def ring(self) -> Ring | None:
        """The call that is ringing now."""
        return next((ring for ring in self.rings if ring.ringing), None)

    @property
    def call_in_progress(self) -> Call | None:
        return next((call for call in self.calls if not call.ended), None)

    def text(self, body: str, *, sid: str | None = None) -> Reply:
        """Text the number and return the webhook's reply. Reuse a `sid` to repeat a delivery."""
        if self.landline:
            raise ValueError(f"{self.number} is a landline and can't text")
        body = body[:MOST_CHARACTERS]
        count = segments(body)
        with self._lock:
            self._segments_sent += count
        self._apply_keyword(body.strip(string.whitespace + string.punctuation).upper())

        webhooks = self._carrier.webhooks
        form = dict.fromkeys(("MessageSid", "SmsSid", "SmsMessageSid"), sid or new_sid("SM"))
        form |= places(From=self.number, To=webhooks.account.line.phone_number)
        form |= {"Body": body, "NumMedia": "0", "NumSegments": str(count), "SmsStatus": "received"}
        if service := webhooks.account.service:
            form["MessagingServiceSid"] = service.sid
        url, fallback = webhooks.account.sms_urls()
        reply = webhooks.fetch(webhooks.request(url, form), fallback)
        for text in read_texts(reply, url) if reply.ok else []:
            self._carrier.reply(text.to or self.number, text.body, text.status_callback)
        return reply

    def unread(self) -> list[Message]:
        """The texts that have come since this was last asked."""
        with self._lock:
            messages, self._read = self.inbox[self._read :], len(self.inbox)
        return messages

    def receive(self, body: str, *, stock: bool = False, at: float | None = None) -> None:
        with self._lock:
            self.inbox.append(Message(body, segments(body), at or self.clock(), stock))

    def call(
        self, *, speaking_time: bool = True, sleep: Callable[[float], None] | None = None
    ) -> Call:
        """Ring the number. The greeting is in `heard`. Without `speaking_time`, Says take none."""
        switchboard, webhooks = self._carrier.switchboard, self._carrier.webhooks
        line, (url, fallback) = webhooks.account.line, webhooks.account.voice_urls()
        leg = Leg(
            webhooks, self.number, line.phone_number, "inbound", line.status_callback, fallback
        )
        switchboard.admit(leg)
        call = Call(switchboard, leg, sleep or self._carrier.sleep, speaking_time=speaking_time)
        self.calls.append(call)
        call.start(url, {"CallStatus": "ringing", "CallToken": new_sid("")})
        return call

    def answer(
        self, *, speaking_time: bool = True, sleep: Callable[[float], None] | None = None
    ) -> Call:
        """Pick up the call that is ringing. The greeting is in `heard`."""
        return self._ringing().answer(sleep or self._carrier.sleep, speaking_time=speaking_time)

    def decline(self) -> None:
        self._ringing().decline()

    @property
    def tally(self) -> Tally:
        return Tally(
            segments_in=self._segments_sent,
            segments_out=sum(message.segments for message in self.inbox if not message.stock),
            minutes=_minutes(call.duration for call in self.calls if not call.leg.outgoing),
            speech_gathers=sum(call.speech_gathers for call in self.calls),
            characters_by_tier=dict(sum((c.characters.copy() for c in self.calls), Counter())),
            minutes_out=_minutes(call.duration for call in self.calls if call.leg.outgoing),
            machine_detections=sum(bool(call.leg.answered_by) for call in self.calls),
            conference_minutes=sum(_minutes(call.conference_seconds) for call in self.calls),
        )

    def _ringing(self) -> Ring:
        if ring := self.ring:
            return ring
        raise NoCallError("The phone isn't ringing.")

    def _apply_keyword(self, word: str) -> None:
        """Twilio answers these itself, and still calls the webhook."""
        if word in _OPT_OUT and not self.opted_out:
            self.opted_out = True
            self.receive("You are unsubscribed. Reply START to resubscribe.", stock=True)
        elif word in _OPT_IN and self.opted_out:
            self.opted_out = False
            self.receive("You are resubscribed. Reply STOP to unsubscribe.", stock=True)
        elif word in _HELP and not self.opted_out:
            self.receive("Reply STOP to unsubscribe. Msg&data rates may apply.", stock=True)
