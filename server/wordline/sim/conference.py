"""Conferences: who is in each, when mixing starts, and the status callbacks.

What is said in one goes from phone to phone. None of it reaches the server.
"""

import itertools
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from wordline.sim.account import new_sid
from wordline.sim.agenda import Agenda
from wordline.sim.leg import Leg, timestamp
from wordline.sim.schema import TwimlError
from wordline.sim.verbs import Dial
from wordline.sim.webhooks import Webhooks


@dataclass(eq=False)
class Participant:
    leg: Leg
    dial: Dial
    conference: "Conference"
    joined_at: float
    hear: Callable[[str, str], None]  # Takes the words, and the number of who spoke them.
    dismiss: Callable[["Participant"], None]  # The conference has ended round them.


@dataclass(eq=False)
class Conference:
    name: str
    opened_by: Dial  # Only the first joiner's settings count.
    participants: list[Participant] = field(default_factory=list)
    started: bool = False
    sid: str = field(default_factory=lambda: new_sid("CF"))
    sequence: "itertools.count[int]" = field(default_factory=lambda: itertools.count(1))


class Conferences:
    def __init__(self, webhooks: Webhooks, agenda: Agenda) -> None:
        self.open: dict[str, Conference] = {}  # By name, which is account-wide.
        # Twilio's documents leave these two open, so a server must work either way.
        self.dial_call_status = "answered"  # Or "completed".
        self.action_after_update = False  # Whether a Dial that REST cuts short posts its action.
        self._webhooks = webhooks
        self._agenda = agenda
        self._lock = threading.Lock()

    def join(
        self,
        leg: Leg,
        dial: Dial,
        hear: Callable[[str, str], None],
        dismiss: Callable[[Participant], None],
    ) -> Participant:
        if leg.number.startswith("+") and leg.number[-10:] in dial.name:
            raise TwimlError("A conference's name must hold no personal data, such as a number")
        with self._lock:
            conference = self.open.setdefault(dial.name, Conference(dial.name, dial))
            present = conference.participants
            if len(present) >= conference.opened_by.max_participants:
                raise TwimlError(f"The conference {dial.name!r} is full")
            if dial.label and any(other.dial.label == dial.label for other in present):
                raise TwimlError(f"The participantLabel {dial.label!r} is already in use")
            joiner = Participant(leg, dial, conference, self._agenda.clock(), hear, dismiss)
            present.append(joiner)
            self._report(conference, "participant-join", _about(joiner))
            can_start = len(present) > 1 and any(other.dial.starts for other in present)
            if can_start and not conference.started:
                conference.started = True
                self._report(conference, "conference-start", {})
            return joiner

    def speak(self, speaker: Participant, words: str) -> None:
        with self._lock:
            if speaker.conference.started and not speaker.dial.muted:
                for other in speaker.conference.participants:
                    if other is not speaker:
                        other.hear(words, speaker.leg.number)

    def leave(self, leaver: Participant, reason: str) -> dict[str, str]:
        """Returns the fields for Dial's action, which don't say why the Dial is over."""
        conference = leaver.conference
        with self._lock:
            if leaver in conference.participants:
                self._remove(leaver, reason)
                if leaver.dial.ends_on_exit or not conference.participants:
                    self._end(conference, leaver)
        bridged = str(conference.started).lower()
        return {"DialCallStatus": self.dial_call_status, "DialBridged": bridged}

    def _end(self, conference: Conference, leaver: Participant) -> None:
        del self.open[conference.name]
        for other in conference.participants.copy():
            self._remove(other, "moderator_ended_conference")
            self._agenda.soon(partial(other.dismiss, other))
        why = "last-participant-left"
        if leaver.dial.ends_on_exit:
            why = "participant-with-end-conference-on-exit-left"
        ending = {"ReasonConferenceEnded": why, "CallSidEndingConference": leaver.leg.sid}
        self._report(conference, "conference-end", ending)

    def _remove(self, leaver: Participant, reason: str) -> None:
        leaver.conference.participants.remove(leaver)
        leaving = {"ParticipantCallStatus": leaver.leg.status, "ReasonParticipantLeft": reason}
        self._report(leaver.conference, "participant-leave", _about(leaver) | leaving)

    def _report(self, conference: Conference, event: str, fields: dict[str, str]) -> None:
        dial = conference.opened_by
        if not dial.status_callback or event.partition("-")[2] not in dial.events:
            return
        form = {
            "ConferenceSid": conference.sid,
            "FriendlyName": conference.name,
            "SequenceNumber": str(next(conference.sequence)),
            "Timestamp": timestamp(self._agenda.clock()),
            "StatusCallbackEvent": event,
        }
        request = self._webhooks.request(dial.status_callback, form | fields)
        self._agenda.soon(lambda: self._webhooks.fetch(request))


def _about(participant: Participant) -> dict[str, str]:
    dial = participant.dial
    flags = {"Muted": dial.muted, "Hold": False, "Coaching": False}
    flags |= {"StartConferenceOnEnter": dial.starts, "EndConferenceOnExit": dial.ends_on_exit}
    fields = {name: str(flag).lower() for name, flag in flags.items()}
    fields["CallSid"] = participant.leg.sid
    return fields | ({"ParticipantLabel": dial.label} if dial.label else {})
