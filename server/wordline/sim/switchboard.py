"""The account's calls, in both directions, and the conferences that they meet in."""

import threading
from typing import TYPE_CHECKING

from wordline.sim.agenda import Agenda
from wordline.sim.conference import Conferences
from wordline.sim.leg import Leg
from wordline.sim.refusals import RefusedError
from wordline.sim.webhooks import Webhooks

if TYPE_CHECKING:
    from wordline.sim.call import Call


class Switchboard:
    def __init__(self, webhooks: Webhooks, agenda: Agenda) -> None:
        self.webhooks = webhooks
        self.agenda = agenda
        self.conferences = Conferences(webhooks, agenda)
        self.legs: dict[str, Leg] = {}  # Every call by its SID, answered or not.
        self.calls: dict[str, Call] = {}  # Those that were answered.
        self._lock = threading.Lock()

    def admit(self, leg: Leg) -> Leg:
        """Take on a call, if the account has room for one more."""
        most = self.webhooks.account.calls_at_once
        with self._lock:
            if most is not None and sum(not other.ended for other in self.legs.values()) >= most:
                raise RefusedError(10004, "Call concurrency limit exceeded")
            self.legs[leg.sid] = leg
        return leg
