"""A process's connections to the store, each lent to one transaction at a time.

redis-py's pool probes the socket before every loan, which costs about as much as a round trip. A
transaction is safe to repeat, so it can afford to find out for itself that a connection has died.
"""

import threading
from contextlib import suppress
from typing import Any

import redis

MOST = 8  # So that two processes fit a hosted plan with 20.
_WAIT_SECONDS = 0.4


class Connections:
    """Not to be used before a fork, or the children would share its sockets."""

    def __init__(self, pool: Any) -> None:
        self._pool = pool
        self._idle: list[Any] = []
        self._loans = threading.Semaphore(MOST)

    def borrow(self) -> Any:
        if not self._loans.acquire(timeout=_WAIT_SECONDS):
            raise redis.TimeoutError("every connection is busy")
        with suppress(IndexError):
            return self._idle.pop()
        try:
            return self._pool.get_connection()
        except BaseException:
            self._loans.release()
            raise

    def give_back(self, connection: Any) -> None:
        self._idle.append(connection)
        self._loans.release()

    def discard(self, connection: Any) -> None:
        """Close a connection that failed, and the idle ones, which probably have too."""
        with suppress(IndexError):
            while True:
                connection.disconnect()
                self._pool.release(connection)
                connection = self._idle.pop()
        self._loans.release()
