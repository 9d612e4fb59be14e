"""What sending texts and placing calls share: lease in the store, ask Twilio, and settle."""

import secrets
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeVar

from wordline.dialog.records import NewerError
from wordline.service import Service
from wordline.store import outbox, schedule
from wordline.store.transaction import SHARED_CONNECTIONS, StoreDownError, Transaction
from wordline.telephony.rest import Messenger

T = TypeVar("T")

_CONNECTIONS = threading.Semaphore(SHARED_CONNECTIONS // 2)  # For claims. Webhooks need the rest.


class Courier(ABC):
    """Attends to the numbers in one index. Any number of processes may do so at once."""

    def __init__(self, service: Service, index: str) -> None:
        self.index = index
        self._service, self._store, self._settings = service, service.store, service.settings
        self._messenger = Messenger(service.settings)
        self._closed = threading.Event()

    def attend(self, number: str) -> None:
        """Do what is next for the number, unless another courier has its lease."""
        try:
            self._attend(number, secrets.token_hex(8))
        except NewerError:  # Leave this number to a newer worker.
            later = self._service.clock() + outbox.RETRY_NEWER_SECONDS
            schedule.postpone(self._store, self.index, [number], later)

    def close(self) -> None:
        """Stop waiting for a store that is down."""
        self._closed.set()

    @abstractmethod
    def _attend(self, number: str, lease: str) -> None: ...

    def _run(self, work: Callable[[Transaction], T]) -> T:
        with _CONNECTIONS:
            return self._store.run(work)

    def _insist(self, work: Callable[[Transaction], T]) -> T:
        """Keep trying through an outage, since only this process knows what Twilio said.

        It is urgent: if the lease lapsed while this waited behind webhooks, a text would go twice.
        """
        while True:
            try:
                return self._store.run(work, urgent=True)
            except StoreDownError:
                if self._closed.is_set():
                    raise
                time.sleep(0.1)
