"""The worker: fires deadlines, sends texts and places calls. Any number may run, in any process."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

from wordline.logs import log
from wordline.service import Service
from wordline.store import pace, schedule
from wordline.store.transaction import LocalWorker, StoreDownError
from wordline.telephony.courier import Courier
from wordline.telephony.rest import MOST_AT_ONCE
from wordline.telephony.ringer import Ringer
from wordline.telephony.sender import Sender

_BATCH = 100
_BUSY_SLEEP = 0.02
_RECHECK_SLEEP = 0.5
_AFTER_FAULT = 60
_DRAIN_SECONDS = 3  # With the slowest send after it, still inside a platform's grace period.


class Worker:
    def __init__(self, service: Service, *, loop_guard: bool = True) -> None:
        self._service, self._store = service, service.store
        self._sender = Sender(service, loop_guard=loop_guard)
        self._ringer = Ringer(service)
        self._rate = service.settings.wordline_segments_per_second
        self._batch = min(math.ceil(self._rate or _BATCH), _BATCH)
        self._stopping = threading.Event()
        self._new_deadline = threading.Event()
        self._busy: dict[Courier, list[str]] = {self._sender: [], self._ringer: []}
        self._send: Callable[[Sequence[str]], None] = lambda numbers: None
        self._held: dict[int, list[str]] = {}  # By the thread whose request has texted them.

    def tick(self) -> None:
        """Do everything that is due now, on this thread."""
        while self._fire_timers() == 0:
            pass
        for courier in (self._ringer, self._sender):  # A ring may go as a text.
            while due := self._due_numbers(courier)[0]:
                self._busy[courier] += due
                for number in due:
                    self._attend(courier, number)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Work in the background. On the way out, finish the sends that are under way."""
        with ThreadPoolExecutor(MOST_AT_ONCE, "sender") as senders:
            loops = [
                threading.Thread(
                    target=self._repeat,
                    args=[lambda: self._sweep(senders)],
                    name="timers",
                    daemon=True,
                ),
                threading.Thread(
                    target=self._repeat,
                    args=[lambda: self._dispatch(senders)],
                    name="outbox",
                    daemon=True,
                ),
            ]
            for loop in loops:
                loop.start()
            if not self._rate:  # At a set pace, every text takes its turn in the store.
                self._send = partial(self._start, self._sender, senders)
                self._store.local_worker = LocalWorker(self._send_here)
            try:
                yield
            finally:
                self._store.local_worker = None
                self._stopping.set()
                self._new_deadline.set()
                for loop in loops:
                    loop.join()
                self._drain(senders)

    def hold_texts(self) -> None:
        """Keep back this thread's texts until its webhook has been answered.

        Senders share the interpreter with it, so starting them first would delay the answer.
        """
        self._held[threading.get_ident()] = []

    def release_texts(self) -> None:
        self._send(self._held.pop(threading.get_ident(), ()))

    def _send_here(self, numbers: Sequence[str]) -> None:
        if (held := self._held.get(threading.get_ident())) is None:
            self._send(numbers)
        else:
            held += numbers

    def _drain(self, senders: ThreadPoolExecutor) -> None:
        """Send the replies to the last requests served. The rest wait for the next worker."""
        give_up = time.monotonic() + _DRAIN_SECONDS
        while time.monotonic() < give_up:
            was_idle = not self._busy[self._sender]
            try:
                due, _ = self._hand_out(self._sender, senders)
            except StoreDownError:
                due = []
            if was_idle and not due:
                break
            time.sleep(_BUSY_SLEEP)
        self._sender.close()
        self._ringer.close()
        senders.shutdown(cancel_futures=True)

    def _repeat(self, step: Callable[[], None]) -> None:
        down = False
        while not self._stopping.is_set():
            try:
                step()
                down = False
            except StoreDownError as error:
                if not down:
                    log("store_down", logging.ERROR, cause=str(error))
                down = True
                self._stopping.wait(0.2)
            except Exception:
                log("worker_failed", logging.ERROR, trace=True)
                self._stopping.wait(1)

    def _sweep(self, senders: ThreadPoolExecutor) -> None:
        """Calls are looked for along with deadlines, so that a text costs no look for them."""
        sleep = min(self._fire_timers(), self._hand_out(self._ringer, senders)[1])
        if self._new_deadline.wait(sleep):
            self._new_deadline.clear()

    def _fire_timers(self) -> float:
        """Returns how long there is to sleep."""
        due, sleep = self._due(self._store.keys.timers)
        for table in due:
            self._service.wake(table)
        return 0 if due else sleep

    def _dispatch(self, senders: ThreadPoolExecutor) -> None:
        """Hand out what is due, then sleep until a commit has new texts or a retry falls due."""
        with schedule.wakeups(self._store, self._stopping) as sleep:
            look_at = alert_until = 0.0
            while not self._stopping.is_set():
                if (seconds := look_at - time.monotonic()) <= 0:
                    _, seconds = self._hand_out(self._sender, senders)
                    if time.monotonic() < alert_until:
                        seconds = min(seconds, _RECHECK_SLEEP)
                    look_at = time.monotonic() + seconds
                news = sleep(seconds)
                if schedule.NEW_DEADLINE in news:
                    self._new_deadline.set()
                if schedule.NEW_TEXTS in news:
                    look_at = 0
                if schedule.RESERVED_TEXTS in news:
                    alert_until = time.monotonic() + 2 * schedule.ANNOUNCE_SECONDS
                    look_at = min(look_at, time.monotonic() + _RECHECK_SLEEP)

    def _hand_out(self, courier: Courier, senders: ThreadPoolExecutor) -> tuple[list[str], float]:
        """Returns the numbers that were due, and how long there is to sleep."""
        busy = set(self._busy[courier])
        due, sleep = self._due_numbers(courier)
        free = [number for number in due if number not in busy]
        if free:
            self._start(courier, senders, self._reserve(courier, free))
        if due or busy:  # A send may set a time to retry, or its worker may die.
            more = len(free) < len(due) or len(due) == self._batch
            sleep = min(sleep, _BUSY_SLEEP if more else _RECHECK_SLEEP)
        return due, sleep

    def _reserve(self, courier: Courier, numbers: list[str]) -> list[str]:
        """Of these numbers, those that no other worker has just taken up.

        Workers wake together and postpone a number to the same whole second, which changes it only
        for the first. This only saves work: it is the lease that stops a text going twice.
        """
        until = int(self._service.clock()) + schedule.RESERVED_SECONDS
        return schedule.postpone(self._store, courier.index, numbers, until)

    def _start(self, courier: Courier, senders: ThreadPoolExecutor, numbers: Sequence[str]) -> None:
        for number in numbers:
            self._busy[courier].append(number)
            with suppress(RuntimeError):  # The senders have stopped. The next worker will find it.
                senders.submit(self._attend, courier, number)

    def _attend(self, courier: Courier, number: str) -> None:
        try:
            courier.attend(number)
        except StoreDownError:
            pass  # What it is owed is still there, and the loops have logged the outage.
        except Exception:
            log("mailbox_failed", logging.ERROR, trace=True, phone=number)
            later = self._service.clock() + _AFTER_FAULT
            schedule.postpone(self._store, courier.index, [number], later)
        finally:
            self._busy[courier].remove(number)

    def _due_numbers(self, courier: Courier) -> tuple[list[str], float]:
        """At a set pace, the numbers wait here in order, and their texts merge meanwhile."""
        if courier is self._ringer:
            return self._due(courier.index)
        if self._rate and (wait := self._store.run(lambda t: pace.wait(t, self._service.clock()))):
            return [], wait
        return self._due(courier.index, self._batch)

    def _due(self, index: str, most: int = _BATCH) -> tuple[list[str], float]:
        """The members of an index whose time has come, and the seconds until the next one's."""
        now = self._service.clock()
        due, upcoming = schedule.due(self._store, index, now, most)
        return due, min((upcoming or math.inf) - now, schedule.LONGEST_SLEEP)
