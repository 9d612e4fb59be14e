"""Twilio's record of one call: its parties, its status, and the callbacks that report it."""

import itertools
from dataclasses import dataclass, field
from email.utils import formatdate

from wordline.sim.account import new_sid
from wordline.sim.webhooks import Request, Webhooks, places

LONGEST_CALL = 14_400  # Seconds.
EVENTS = {"initiated": "initiated", "ringing": "ringing", "in-progress": "answered"}  # By status.


def timestamp(seconds: float) -> str:
    return formatdate(seconds, usegmt=True).replace("GMT", "+0000")


@dataclass
class Leg:
    webhooks: Webhooks
    caller: str
    called: str
    direction: str  # "inbound" or "outbound-api".
    status_callback: str = ""
    fallback_url: str = ""
    events: frozenset[str] = frozenset({"completed"})
    status: str = "queued"
    answered_by: str = ""  # Known only with machine detection.
    sid: str = field(default_factory=lambda: new_sid("CA"))
    _sequence: "itertools.count[int]" = field(default_factory=itertools.count)

    @property
    def outgoing(self) -> bool:
        return self.direction != "inbound"

    @property
    def number(self) -> str:
        """The phone's, whichever way the call goes."""
        return self.called if self.outgoing else self.caller

    @property
    def ended(self) -> bool:
        return self.status != "queued" and self.status not in EVENTS

    def request(self, url: str, fields: dict[str, str]) -> Request:
        """A webhook with the fields that all of this call's carry."""
        form = {"CallSid": self.sid, "Direction": self.direction, "CallStatus": self.status}
        form |= places(From=self.caller, Caller=self.caller, To=self.called, Called=self.called)
        return self.webhooks.request(url, form | fields)

    def report(self, now: float, duration: float = 0) -> None:
        """Post the status callback, if it was asked for at this stage."""
        if not self.status_callback or EVENTS.get(self.status, "completed") not in self.events:
            return
        fields = {"CallbackSource": "call-progress-events", "Timestamp": timestamp(now)}
        fields["SequenceNumber"] = str(next(self._sequence))
        if self.ended:
            fields["CallDuration"] = str(round(duration))
        if self.answered_by:
            fields["AnsweredBy"] = self.answered_by
        self.webhooks.fetch(self.request(self.status_callback, fields))
