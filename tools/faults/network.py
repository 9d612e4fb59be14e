"""Twilio on a bad day: webhooks that repeat and overtake each other, and sends that fail."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress
from functools import partial
from random import Random

from harness.processes import stand_in_for
from wordline.sim import Deliver, Fault, Reply
from wordline.sim.rest import RestApi
from wordline.sim.rest_server import serving
from wordline.telephony.rest import TIMEOUT_SECONDS

_REPEATED_AT_ONCE = 0.1
_REPEATED_LATER = 0.1
_FAILING = 0.1
_HANGING = 0.003


class Network:
    def __init__(self, seed: int) -> None:
        self.servers: Sequence[Deliver] = ()
        self.stand_in = stand_in_for(self._deliver)
        self.counts: Counter[str] = Counter()
        self.statuses: set[int] = set()
        self.acknowledged: set[str] = set()  # The ids of the texts that were answered 200.
        # By number, the places in its inbox of the texts whose sender never learnt that they went.
        self.unknown: defaultdict[str, set[int]] = defaultdict(set)
        self.calm = threading.Event()  # No new faults.
        self.closed = threading.Event()
        self._dice = Random(seed)
        self._background = ThreadPoolExecutor(64, "webhook")
        self._last_sends: dict[str, tuple[int, int]] = {}  # By number, the worker and the place.
        self._ambushes: dict[int, Callable[[], None]] = {}

    def rest_api(self, worker: int) -> AbstractContextManager[str]:
        """An origin for one worker, so that it is known whose send is whose."""
        return serving(RestApi(self.stand_in.carrier, partial(self._fault, worker)))

    def later(self, seconds: float, action: Callable[[], object]) -> None:
        def act() -> None:
            if not self.closed.wait(seconds):
                action()

        with suppress(RuntimeError):  # The run is winding down.
            self._background.submit(act)

    def finish_webhooks(self) -> None:
        self._background.shutdown()

    def kill_during_a_send(self, worker: int, kill: Callable[[], None]) -> None:
        """Kill a worker as Twilio takes its next text, or if it has none to send, soon anyway."""
        done = threading.Event()

        def ambush() -> None:
            kill()
            done.set()

        self._ambushes[worker] = ambush
        if not done.wait(2) and self._ambushes.pop(worker, None) is not None:
            ambush()
        done.wait()

    def write_off(self, worker: int, leased: Iterable[str]) -> None:
        """A dead worker never learnt how its sends to the numbers that it had leased went."""
        for number in leased:
            sender, place = self._last_sends.get(number, (None, 0))
            if sender == worker:
                self.unknown[number].add(place)

    def _deliver(self, path: str, form: Mapping[str, str], headers: Mapping[str, str]) -> Reply:
        """Post to any server until one takes it, perhaps to two at once, and perhaps again."""

        def post() -> Reply | None:
            with suppress(OSError):
                reply = self._dice.choice(self.servers)(path, form, headers)
                self.statuses.add(reply.status)
                if reply.ok and path == "/sms":
                    self.acknowledged.add(form["MessageSid"])
                return reply
            return None

        self.counts["webhooks"] += 1
        if self._dice.random() < _REPEATED_AT_ONCE:
            self.counts["webhooks repeated at once"] += 1
            self.later(0, post)
        while (reply := post()) is None or reply.status == 503:
            self.counts["webhooks retried after a failure"] += 1
            if self.closed.wait(0.2 if reply else 0.05):
                raise ConnectionError("The run is over")
        if self._dice.random() < _REPEATED_LATER:
            self.counts["webhooks repeated out of order"] += 1
            self.later(self._dice.uniform(0, 3), post)
        return reply

    def _fault(self, worker: int, number: str) -> Fault | None:
        place = len(self.stand_in.phone(number).inbox)
        luck = 1 if self.calm.is_set() else self._dice.random()
        if luck < _HANGING:
            self.counts["sends failed: hung"] += 1
            self.closed.wait(TIMEOUT_SECONDS + 1)
            return Fault.DROP_BEFORE
        fault = self._dice.choice(list(Fault)) if luck < _FAILING else None
        if fault:
            self.counts[f"sends failed: {fault.name.lower().replace('_', ' ')}"] += 1
        if fault is Fault.DROP_AFTER:
            self.unknown[number].add(place)
        elif fault is None:
            self._last_sends[number] = worker, place
            if ambush := self._ambushes.pop(worker, None):
                ambush()
        return fault
