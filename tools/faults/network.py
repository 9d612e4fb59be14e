"""Twilio on a bad day: webhooks that fail, repeat and overtake, and sends that fail or crawl."""

import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress
from functools import partial
from random import Random
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from harness.processes import stand_in_for
from wordline.dialog.prompts import render, say
from wordline.sim import Deliver, Fault, Reply
from wordline.sim.carrier import Delivery
from wordline.sim.phone import Message
from wordline.sim.rest import RestApi
from wordline.sim.rest_server import serving
from wordline.telephony.rest import TIMEOUT_SECONDS

_REPEATED_AT_ONCE = 0.1
_REPEATED_LATER = 0.1
_FAILING = 0.1
_HANGING = 0.003
_FAILING_MID_CALL = 0.08  # Half never reach a server, and half lose its reply.
_SLOW_NUMBERS = 7  # One in so many.
_SLOW_SECONDS = 6.5  # Most of a turn by text.
_APOLOGY = render(say("general.fault"), "speech")


class Report(NamedTuple):
    """When a server was told that a question had arrived."""

    posted_at: float
    taken_at: float


class _Api(RestApi):
    """Texts and calls fail alike, but only a text has a place among the sends to its number."""

    def __init__(self, texts: RestApi, *calls) -> None:
        super().__init__(*calls)
        self._texts = texts

    def answer(self, method: str, path: str, *rest):
        is_a_text = path.endswith("/Messages.json")
        return (self._texts.answer if is_a_text else super().answer)(method, path, *rest)


class Network:
    def __init__(self, seed: int) -> None:
        self.servers: Sequence[Deliver] = ()
        self.stand_in = stand_in_for(self._deliver)
        self.stand_in.carrier.delivery = self._carry
        self.sent: defaultdict[str, list[Message]] = defaultdict(list)  # Arrived or not.
        self.reports: dict[tuple[str, str], Report] = {}  # By number and turn.
        self.breaches: list[str] = []
        self.counts: Counter[str] = Counter()
        self.statuses: set[int] = set()
        self.acknowledged: set[str] = set()  # The ids of the texts that were answered 200.
        # By number, the places in `sent` of the texts whose sender never learnt that they went.
        self.unknown: defaultdict[str, set[int]] = defaultdict(set)
        self.calm = threading.Event()  # No new faults.
        self.closed = threading.Event()
        self._dice = Random(seed)
        self._background = ThreadPoolExecutor(64, "webhook")
        self._last_sends: dict[str, tuple[int, int]] = {}  # By number, the worker and the place.
        self._failed: dict[str, Reply | None] = {}  # By request, with any reply that was lost.
        self._ambushes: dict[int, Callable[[], None]] = {}

    def rest_api(self, worker: int) -> AbstractContextManager[str]:
        """An origin for one worker, so that it is known whose send is whose."""
        carrier = self.stand_in.carrier
        texts = RestApi(carrier, partial(self._fault_in_a_text, worker))
        return serving(_Api(texts, carrier, self._fault))

    def later(self, seconds: float, action: Callable[[], object]) -> None:
        def act() -> None:
            if not self.closed.wait(seconds):
                action()

        with suppress(RuntimeError):  # The run is winding down.
            self._background.submit(act)

    def finish_webhooks(self) -> None:
        self._background.shutdown()

    def all_arrived(self) -> bool:
        sent = list(self.sent.items())
        return all(len(self.stand_in.phone(number).inbox) >= len(texts) for number, texts in sent)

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
        post = partial(self._post, path, form, headers)
        if path.startswith("/voice/turn"):
            return self._mid_call(post, headers["I-Twilio-Idempotency-Token"])
        if not path.startswith(("/sms/status", "/voice/status?")):
            return post()
        # The stand-in has one thread for all that it does later, which mustn't wait on a server.
        if form.get("MessageStatus") == "delivered":
            self.later(0, partial(self._report, post, form["To"], path))
        elif "CallSid" in form:
            self.later(0, post)
        return Reply(204, "text/plain", "")

    def _mid_call(self, post: Callable[[], Reply], request: str) -> Reply:
        """Fail a request's first attempt now and then. Its retry must get the same answer."""
        if request in self._failed:
            lost, reply = self._failed[request], post()
            if lost and lost.body != reply.body and _APOLOGY not in lost.body + reply.body:
                self.breaches.append(f"a retry got {reply.body}, and not {lost.body}")
            return reply
        if self.calm.is_set() or self._dice.random() >= _FAILING_MID_CALL:
            return post()
        self.counts["failures mid-call"] += 1
        self._failed[request] = post() if self._dice.random() < 0.5 else None
        return Reply(503, "text/plain", "A proxy failed")

    def _report(self, post: Callable[[], Reply], number: str, path: str) -> None:
        posted_at = time.time()
        post()
        for turn in parse_qs(urlsplit(path).query).get("turn", ()):
            first = self.reports.get((number, turn), Report(posted_at, time.time()))
            self.reports[number, turn] = first._replace(posted_at=min(first.posted_at, posted_at))

    def _carry(self, number: str, body: str) -> Delivery:
        """Only the slow carrier sends delivery reports, as some real ones send none."""
        self.sent[number].append(Message(body, 0, time.time()))
        if int(number) % _SLOW_NUMBERS:
            return Delivery(report_seconds=None)
        self.counts["texts on a slow carrier"] += 1
        return Delivery(_SLOW_SECONDS)

    def _post(self, path: str, form: Mapping[str, str], headers: Mapping[str, str]) -> Reply:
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

    def _fault(self, number: str) -> Fault | None:
        luck = 1 if self.calm.is_set() else self._dice.random()
        if luck < _HANGING:
            self.counts["sends failed: hung"] += 1
            self.closed.wait(TIMEOUT_SECONDS + 1)
            return Fault.DROP_BEFORE
        fault = self._dice.choice(list(Fault)) if luck < _FAILING else None
        if fault:
            self.counts[f"sends failed: {fault.name.lower().replace('_', ' ')}"] += 1
        return fault

    def _fault_in_a_text(self, worker: int, number: str) -> Fault | None:
        place, fault = len(self.sent[number]), self._fault(number)
        if fault is Fault.DROP_AFTER:
            self.unknown[number].add(place)
        elif fault is None:
            self._last_sends[number] = worker, place
            if ambush := self._ambushes.pop(worker, None):
                ambush()
        return fault
