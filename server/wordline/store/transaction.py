"""Optimistic transactions: watch what is read, queue what is written, and retry on a clash.

redis-py's own helper would apply a move twice if the reply to EXEC were lost, and would retry for
ever. Here each attempt starts from its reads, so it finds its own receipt, and time is bounded.
"""

import math
import queue
import random
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import hiredis
import redis
from redis.backoff import NoBackoff
from redis.client import Pipeline
from redis.retry import Retry

from wordline.settings import Settings
from wordline.store.keys import Keys
from wordline.store.kinds import Kinds

T = TypeVar("T")
Command = tuple[str | bytes | int | float, ...]

# A process's most, with the one that waits for wakeups. Two processes fit a hosted plan with 20.
MOST_CONNECTIONS = 9
_URGENT_CONNECTIONS = 2  # Kept for work that no flood of requests may hold up.
SHARED_CONNECTIONS = MOST_CONNECTIONS - _URGENT_CONNECTIONS
SOCKET_SECONDS = 1.0
_POOL_SECONDS = 0.4  # A thread that waits for a connection looks for an outage this often.
_OUTAGE_SECONDS = 1.2  # No new attempt starts after this, so an outage is reported within 3 s.
_BUSY_SECONDS = 3.5  # The longest wait behind other writers. Twilio waits for 4.5.
_OUTAGE_PAUSES = (0, 0.05, 0.2)  # Before each new attempt. A lost reply needs none.
_PROBE_WAIT = 0.1


class StoreDownError(Exception):
    """The store can't be reached, or can't take a write. The work may yet have been done."""


@dataclass
class LocalWorker:
    """A worker that runs in this process, and so can be handed a commit's texts directly."""

    send: Callable[[Sequence[str]], None]  # Takes the numbers that were texted.
    announced_at: float = -math.inf  # When the other workers were last told that it has some.


class _Packer:
    """redis-py's own packer first converts each argument in Python, which hiredis doesn't need."""

    def pack(self, *command: Any) -> list[bytes]:
        return [hiredis.pack_command((*command[0].split(), *command[1:]))]


class _Pipeline(Pipeline):
    """Keeps its connection, and so its watches, from one batch of commands to the next."""

    def reset(self) -> None:  # type: ignore[override]
        self.command_stack = []

    def close(self) -> None:
        with suppress(redis.RedisError):
            super().reset()  # Ends the watch, and returns the connection to the pool.
        super().reset()  # If ending the watch timed out, the first call kept the connection.


class Transaction:
    """One attempt's reads and queued writes, on a redis-py pipeline."""

    def __init__(self, pipeline: Any, store: "Store") -> None:
        self.keys, self.kinds, self.local_worker = store.keys, store.kinds, store.local_worker
        self._pipeline = pipeline
        self._read: dict[str, bytes | None] = {}
        self.writes: list[Command] = []
        self.once_committed: list[Callable[[], None]] = []

    def fetch(self, *keys: str) -> None:
        """Watch and read keys in one round trip."""
        if new := [key for key in keys if key not in self._read]:
            (values,) = self.ask(("MGET", *new), watching=new)
            self._read.update(zip(new, values, strict=True))

    def get(self, key: str) -> bytes | None:
        """Watch and read a key, unless it has been fetched already."""
        self.fetch(key)
        return self._read[key]

    def ask(self, *commands: Command, watching: Sequence[str] = ()) -> list[Any]:
        """Run commands now, in one round trip. Only the keys in `watching` are watched."""
        if watching:
            return self.ask(("WATCH", *watching), *commands)[1:]
        for command in commands:
            self._pipeline.pipeline_execute_command(*command)
        return self._pipeline.execute() if commands else []

    def commit(self) -> None:
        """Raises `redis.WatchError` if something that was read has changed since."""
        if self.writes:
            self._pipeline.multi()
            self.ask(*self.writes)
            for note in self.once_committed:
                note()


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
        pool = partial(
            redis.BlockingConnectionPool.from_url,
            url,
            timeout=_POOL_SECONDS,
            protocol=2,
            command_packer=_Packer(),
            himport_registry=False,  # Or every command is searched for an HIMPORT, never used here.
            socket_timeout=SOCKET_SECONDS,
            socket_connect_timeout=SOCKET_SECONDS,
            retry=Retry(NoBackoff(), 0),
            **({"ssl_cert_reqs": "none"} if lax else {}),
        )
        self.redis: Any = redis.Redis.from_pool(pool(max_connections=SHARED_CONNECTIONS))
        self._urgent_pool = pool(max_connections=_URGENT_CONNECTIONS)
        self.local_worker: LocalWorker | None = None
        self._revive = revive
        self._outage = ""  # Why the store was last out of reach, until it answers again.
        self._timed_out_at = -math.inf
        self._probing = threading.Lock()

    def run(self, work: Callable[[Transaction], T], urgent: bool = False) -> T:
        """Do `work` and commit it. It may run more than once, so it must change nothing else."""
        began = time.monotonic()
        pool = self._urgent_pool if urgent else self.redis.connection_pool
        if self._outage:
            self._probe(pool)
        return self._persist(work, pool, began)

    def ask(self, *commands: Command) -> list[Any]:
        """Run commands that are safe to run twice."""
        return self.run(lambda transaction: transaction.ask(*commands))

    def close(self) -> None:
        self.redis.close()
        self._urgent_pool.disconnect()

    def _probe(self, pool: Any) -> None:
        """Only one thread waits on a store that is down, or requests would queue behind it."""
        if self._probing.acquire(timeout=_PROBE_WAIT):
            try:
                if self._revive:
                    self._revive()
                self._attempt(lambda transaction: transaction.ask(("PING",)), pool)
                self._outage = ""
            except redis.RedisError as error:
                self._outage = str(error)
            finally:
                self._probing.release()
        if outage := self._outage:
            raise StoreDownError(outage)

    def _persist(self, work: Callable[[Transaction], T], pool: Any, began: float) -> T:
        failures = 0
        while True:
            try:
                return self._attempt(work, pool)
            except redis.WatchError:
                # Behind connections that are timing out, its own would only time out in its turn.
                patience = _OUTAGE_SECONDS if self._timed_out_at > began else _BUSY_SECONDS
                if self._outage or time.monotonic() - began > patience:
                    raise StoreDownError(self._outage or "too many writers at once") from None
                time.sleep(random.uniform(0, 0.004))
            except redis.RedisError as error:
                if isinstance(error, redis.TimeoutError):
                    self._timed_out_at = time.monotonic()
                if failures == len(_OUTAGE_PAUSES) or time.monotonic() - began > _OUTAGE_SECONDS:
                    if isinstance(error, redis.ConnectionError | redis.TimeoutError):
                        self._outage = str(error)
                    raise StoreDownError(str(error)) from error
                if self._revive and failures:
                    self._revive()
                time.sleep(_OUTAGE_PAUSES[failures])
                failures += 1

    def _attempt(self, work: Callable[[Transaction], T], pool: Any) -> T:
        pipeline = _Pipeline(pool, self.redis.response_callbacks, False, None)
        try:
            transaction = Transaction(pipeline, self)
            result = work(transaction)
            transaction.commit()
            return result
        except redis.WatchError as error:
            # redis-py also reports a connection lost during a watch this way. That is no clash.
            if isinstance(error.__context__, redis.ConnectionError | redis.TimeoutError):
                raise error.__context__ from None
            raise
        except redis.ConnectionError as error:
            if isinstance(error.__context__, queue.Empty):  # A busy pool is no outage.
                raise redis.WatchError(str(error)) from None
            raise
        finally:
            pipeline.close()
