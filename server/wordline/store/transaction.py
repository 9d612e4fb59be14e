"""Optimistic transactions: watch what is read, queue what is written, and retry on a clash.

redis-py's own helper would apply a move twice if the reply to EXEC were lost, and would retry for
ever. Here each attempt starts from its reads, so it finds its own receipt, and time is bounded.
"""

import random
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

import redis
from hiredis import pack_command
from redis.backoff import NoBackoff
from redis.connection import AbstractConnection
from redis.retry import Retry

from wordline.settings import Settings
from wordline.store.connections import Connections
from wordline.store.keys import Keys
from wordline.store.kinds import Kinds, standard_kinds

T = TypeVar("T")
Command = tuple[str | bytes | int | float, ...]

SOCKET_SECONDS = 1.0
_OUTAGE_SECONDS = 1.5  # No new attempt starts after this, so an outage is reported within 3 s.
_CLASH_SECONDS = 2.5
_OUTAGE_PAUSES = (0, 0.05, 0.2)  # Before each new attempt. A lost reply needs none.
_PROBE_WAIT = 0.1


class StoreDownError(Exception):
    """The store can't be reached, or can't take a write. The work may yet have been done."""


class Transaction:
    def __init__(self, connection: AbstractConnection, keys: Keys, kinds: Kinds) -> None:
        self.keys, self.kinds = keys, kinds
        self._connection = connection
        self._read: dict[str, bytes | None] = {}
        self._watching = False
        self.writes: list[Command] = []
        self.replies: list[Any] = []  # One to each write, once they are committed.

    def fetch(self, *keys: str) -> None:
        """Watch and read several keys in one round trip."""
        if new := [key for key in keys if key not in self._read]:
            self._read.update(zip(new, self.watch_and_ask(new, ("MGET", *new))[0], strict=True))

    def get(self, key: str) -> bytes | None:
        self.fetch(key)
        return self._read[key]

    def watch_and_ask(self, keys: list[str], *commands: Command) -> list[Any]:
        self._watching = True
        return self.ask(("WATCH", *keys), *commands)[1:]

    def ask(self, *commands: Command) -> list[Any]:
        """Run commands now, in one round trip, watching nothing."""
        connection: Any = self._connection
        packed = [pack_command(command) for command in commands]  # type: ignore[arg-type]
        connection.send_packed_command([b"".join(packed)], check_health=False)
        return [connection.read_response() for _ in commands]

    def commit(self) -> bool:
        """False if something that was read has changed since."""
        if not self.writes:
            if self._watching:
                self.ask(("UNWATCH",))
            return True
        replies = self.ask(("MULTI",), *self.writes, ("EXEC",))[-1]
        if replies is None:
            return False
        for reply in replies:
            if isinstance(reply, Exception):
                raise reply
        self.replies = replies
        return True


class Store:
    def __init__(
        self,
        url: str,
        settings: Settings,
        revive: Callable[[], None] | None = None,
        *,
        kinds: Kinds | None = None,
    ) -> None:
        """`revive` restarts a server that this process is responsible for."""
        lax = url.startswith("rediss:") and not settings.wordline_redis_verify_tls
        self.kinds = kinds or standard_kinds()
        self.keys = Keys(settings.wordline_key_prefix, self.kinds)
        self.redis: Any = redis.Redis.from_url(
            url,
            protocol=2,
            socket_timeout=SOCKET_SECONDS,
            socket_connect_timeout=SOCKET_SECONDS,
            retry=Retry(NoBackoff(), 0),
            **({"ssl_cert_reqs": "none"} if lax else {}),
        )
        self._connections = Connections(self.redis.connection_pool)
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
                committed, result = self._attempt(work)
            except redis.RedisError as error:
                if failures == len(_OUTAGE_PAUSES) or time.monotonic() - began > _OUTAGE_SECONDS:
                    if isinstance(error, redis.ConnectionError | redis.TimeoutError):
                        self._outage = str(error)
                    raise StoreDownError(str(error)) from error
                if self._revive and failures:
                    self._revive()
                time.sleep(_OUTAGE_PAUSES[failures])
                failures += 1
                continue
            if committed:
                return result
            if time.monotonic() - began > _CLASH_SECONDS:
                raise StoreDownError("too many writers at once")
            time.sleep(random.uniform(0, 0.004))

    def _attempt(self, work: Callable[[Transaction], T]) -> tuple[bool, T]:
        connection = self._connections.borrow()
        try:
            transaction = Transaction(connection, self.keys, self.kinds)
            result = work(transaction)
            committed = transaction.commit()
        except BaseException:
            self._connections.discard(connection)  # It may hold a watch, or unread replies.
            raise
        self._connections.give_back(connection)
        return committed, result
