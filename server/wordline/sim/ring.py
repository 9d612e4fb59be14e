"""An outgoing call until somebody or something answers it, or it is given up."""

import threading
from collections.abc import Callable
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from wordline.sim.call import Call, NoCallError
from wordline.sim.leg import Leg
from wordline.sim.switchboard import Switchboard
from wordline.sim.verbs import Verb

if TYPE_CHECKING:
    from wordline.sim.phone import Phone


class Unreachable(Enum):
    """Why a phone doesn't so much as ring."""

    BUSY = auto()
    FAILED = auto()


class Voicemail(NamedTuple):
    """It talks over the first Gather, is silent through the rest, and in the end hangs up."""

    after: float = 20  # Seconds of ringing.
    greeting: str = "Hi, I can't come to the phone. Please leave a message after the tone."
    detected: bool = True  # Otherwise machine detection takes it for a person.
    seconds: float = 180  # The longest message.


class Order(NamedTuple):
    """What the REST request asked for."""

    source: str | list[Verb]  # A URL, or inline TwiML.
    timeout: int
    time_limit: int
    machine_detection: str


class Ring:
    """The phone starts to ring when the agenda next runs. `leg.status` says how it went."""

    def __init__(self, switchboard: Switchboard, leg: Leg, phone: "Phone", order: Order) -> None:
        self.leg = leg
        self.order = order
        self.at = switchboard.agenda.clock()
        self._switchboard = switchboard
        self._agenda = switchboard.agenda
        self._phone = phone
        self._lock = threading.RLock()
        self._agenda.soon(self._start)

    @property
    def ringing(self) -> bool:
        return self.leg.status == "ringing"

    def answer(self, sleep: Callable[[float], None], *, speaking_time: bool = True) -> Call:
        with self._lock:
            if not self.ringing:
                raise NoCallError("The phone has stopped ringing.")
            call = Call(self._switchboard, self.leg, sleep, speaking_time=speaking_time)
            return self._connect(call, "human")

    def decline(self) -> None:
        """Send the call to voicemail, or without one give the busy tone."""
        if voicemail := self._phone.voicemail:
            self._record(voicemail)
        else:
            self.give_up("busy")

    def give_up(self, status: str) -> None:
        with self._lock:
            if not self.leg.ended and self.leg.status != "in-progress":
                self._become(status)

    def _start(self) -> None:
        phone = self._phone
        with self._lock:
            if self.leg.ended:
                return
            self._become("initiated")
            if phone.unreachable:
                self._become(phone.unreachable.name.lower())
            elif phone.ring or phone.call_in_progress:
                self._become("busy")
            else:
                self._become("ringing")
                self._agenda.after(self.order.timeout, lambda: self.give_up("no-answer"))
                if voicemail := phone.voicemail:
                    self._agenda.after(voicemail.after, lambda: self._record(voicemail))

    def _become(self, status: str) -> None:
        self.leg.status = status
        self.leg.report(self._agenda.clock())

    def _connect(self, call: Call, answered_by: str) -> Call:
        self._phone.calls.append(call)
        self._agenda.after(self.order.time_limit, call.hang_up)
        if self.order.machine_detection:
            self.leg.answered_by = answered_by
        fields = {"AnsweredBy": answered_by} if self.order.machine_detection else {}
        call.start(self.order.source, fields)
        return call

    def _record(self, voicemail: Voicemail) -> None:
        answered_by, greeting = "machine_start", voicemail.greeting
        if not voicemail.detected:
            answered_by = "human"
        elif self.order.machine_detection == "DetectMessageEnd":
            answered_by, greeting = "machine_end_beep", ""
        with self._lock:
            if self.ringing:
                call = Call(self._switchboard, self.leg, sleep=lambda seconds: None)
                self._agenda.after(voicemail.seconds, call.hang_up)
                self._sit_through(self._connect(call, answered_by), greeting)

    def _sit_through(self, call: Call, words: str) -> None:
        def respond() -> None:
            if not call.ended:
                call.say(words)
                self._sit_through(call, "")

        if call.gather:
            self._agenda.after(call.prompt_seconds + call.gather.timeout, respond)
