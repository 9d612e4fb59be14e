"""Optimistic transactions: watch what is read, queue what is written, and retry on a clash.

redis-py's own helper would apply a move twice if the reply to EXEC were lost, and would retry for
ever. Here each attempt starts from its reads, so it finds its own receipt, and time is bounded.
"""

import random
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from wordline.settings import Settings
from wordline.store.keys import Keys
from wordline.store.kinds import Kinds

T = TypeVar("T")
Command = tuple[str | bytes | int | float, ...]

# A process's most, with the one that waits for wakeups. Two processes fit a hosted plan with 20.
MOST_CONNECTIONS = 9
SOCKET_SECONDS = 1.0
_POOL_SECONDS = 0.4  # The longest wait for a free connection.
_OUTAGE_SECONDS = 1.5  # No new attempt starts after this, so an outage is reported within 3 s.
_CLASH_SECONDS = 2.5
_OUTAGE_PAUSES = (0, 0.05, 0.2)  # Before each new attempt. A lost reply needs none.
_PROBE_WAIT = 0.1


class StoreDownError(Exception):
    """The store can't be reached, or can't take a write. The work may yet have been done."""


class Transaction:
    """One attempt's reads and queued writes, on a redis-py pipeline."""

    def __init__(self, pipeline: Any, keys: Keys, kinds: Kinds) -> None:
        self.keys, self.kinds = keys, kinds
        self._pipeline = pipeline
        self._read: dict[str, bytes | None] = {}
        self.writes: list[Command] = []
        self.replies: list[Any] = []  # One to each write, once they are committed.

    def fetch(self, *keys: str) -> None:
        """Watch and read several keys together, which is quicker than one by one."""
        if new := [key for key in keys if key not in self._read]:
            self._pipeline.watch(*new)
            self._read.update(zip(new, self._pipeline.mget(new), strict=True))

    def get(self, key: str) -> bytes | None:
        """Watch and read a key, unless it has been fetched already."""
        self.fetch(key)
        return self._read[key]

    def ask(self, *commands: Command) -> list[Any]:
        """Run commands now, without watching their keys."""
        # A pipeline runs each command at once while it watches, and otherwise batches them.
        replies = [self._pipeline.execute_command(*command) for command in commands]
        return replies if self._pipeline.watching else list(self._pipeline.execute())

    def commit(self) -> None:
        """Raises `redis.WatchError` if something that was read has changed since."""
        if self.writes:
            self._pipeline.multi()
            for command in self.writes:
                self._pipeline.execute_command(*command)
            self.replies = self._pipeline.execute()


class Store:
    def __init__(
        self,
        url: str,
        settings: Settings,
        kinds: Kinds,
        revive: Callable[[], None] | None = None,
    ) -> None:
        """`revive` restarts a server that this process is responsible for."""
        lax = url.startswith("rediss:") and not settings.wordline_redis_verify_tls
        self.kinds = kinds
        self.keys = Keys(settings.wordline_key_prefix, self.kinds)
        pool = redis.BlockingConnectionPool.from_url(
            url,
            max_connections=MOST_CONNECTIONS,
            timeout=_POOL_SECONDS,
            protocol=2,
            socket_timeout=SOCKET_SECONDS,
            socket_connect_timeout=SOCKET_SECONDS,
            retry=Retry(NoBackoff(), 0),
            **({"ssl_cert_reqs": "none"} if lax else {}),
        )
        self.redis: Any = redis.Redis.from_pool(pool)
        self._revive = revive
        self._outage = ""  # Why the store was last out of reach, until it answers again.
        self._probing = threading.Lock()

    def run(self, work: Callable[[Transaction], T]) -> T:
        """Do `work` and commit it. It may run more than once, so it must change nothing else."""
        began = time.monotonic()
        if self._outage:
            self._probe()
        return self._persist(work, began)

    def ask(self, *commands: Command) -> list[Any]:
        """Run commands that are safe to run twice."""
        return self.run(lambda transaction: transaction.ask(*commands))

    def close(self) -> None:
        self.redis.close()

    def _probe(self) -> None:
        """Only one thread waits on a store that is down, or requests would queue behind it."""
        if self._probing.acquire(timeout=_PROBE_WAIT):
            try:
                if self._revive:
                    self._revive()
                self._attempt(lambda transaction: transaction.ask(("PING",)))
                self._outage = ""
            except redis.RedisError as error:
                self._outage = str(error)
            finally:
                self._probing.release()
        if outage := self._outage:
            raise StoreDownError(outage)

    def _persist(self, work: Callable[[Transaction], T], began: float) -> T:
        failures = 0
        while True:
            try:
                return self._attempt(work)
            except redis.WatchError:
                if time.monotonic() - began > _CLASH_SECONDS:
                    raise StoreDownError("too many writers at once") from None
                time.sleep(random.uniform(0, 0.004))
            except redis.RedisError as error:
                if failures == len(_OUTAGE_PAUSES) or time.monotonic() - began > _OUTAGE_SECONDS:
                    if isinstance(error, redis.ConnectionError | redis.TimeoutError):
                        self._outage = str(error)
                    raise StoreDownError(str(error)) from error
                if self._revive and failures:
                    self._revive()
                time.sleep(_OUTAGE_PAUSES[failures])
                failures += 1

    def _attempt(self, work: Callable[[Transaction], T]) -> T:
        pipeline = self.redis.pipeline(transaction=False)
        try:
            transaction = Transaction(pipeline, self.keys, self.kinds)
            result = work(transaction)
            transaction.commit()
            return result
        except redis.WatchError as error:
            # redis-py also reports a connection lost during a watch this way. That is no clash.
            if isinstance(error.__context__, redis.ConnectionError | redis.TimeoutError):
                raise error.__context__ from None
            raise
        finally:
            with suppress(redis.RedisError):
                pipeline.reset()  # Ends the watch, and returns the connection to the pool.
            pipeline.reset()  # If ending the watch timed out, the first call kept the connection.
