"""All that Twilio does later or of its own accord, in order of time on the injected clock."""

import heapq
import itertools
import math
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from wordline.sim.schema import TwimlError

Action = Callable[[], object]


class Agenda:
    """Nothing on it happens until `run_due` is called, or unless it is `running`."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self._items: list[tuple[float, int, Action]] = []
        self._order = itertools.count()
        self._changed = threading.Condition()

    @property
    def next_at(self) -> float:
        with self._changed:
            return self._items[0][0] if self._items else math.inf

    def at(self, when: float, action: Action) -> None:
        with self._changed:
            heapq.heappush(self._items, (when, next(self._order), action))
            self._changed.notify()

    def after(self, seconds: float, action: Action) -> None:
        self.at(self.clock() + seconds, action)

    def soon(self, action: Action) -> None:
        self.after(0, action)

    def run_due(self) -> int:
        """Do what is due, and whatever that makes due. Returns how many things were done."""
        done = 0
        while action := self._take():
            action()
            done += 1
        return done

    @contextmanager
    def running(self) -> Iterator[None]:
        """Do each thing from a thread, as it falls due. The clock must keep real time."""
        stopping = False

        def run() -> None:
            while True:
                with suppress(TwimlError):  # It has ended its call, and is that call's `error`.
                    self.run_due()
                with self._changed:
                    if (idle := self.next_at - self.clock()) > 0:
                        if stopping:
                            return
                        self._changed.wait(min(idle, threading.TIMEOUT_MAX))

        thread = threading.Thread(target=run, name="agenda", daemon=True)
        thread.start()
        try:
            yield
        finally:
            with self._changed:
                stopping = True
                self._changed.notify()
            thread.join()

    def _take(self) -> Action | None:
        with self._changed:
            return heapq.heappop(self._items)[2] if self.next_at <= self.clock() else None
