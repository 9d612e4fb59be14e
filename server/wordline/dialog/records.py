"""What a conversation needs from the store. All of it happens in one transaction, or not at all."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol, TypeVar

from wordline.dialog.sms.compose import Text


class Stored(Protocol):
    @property
    def id(self) -> str: ...


StoredT = TypeVar("StoredT", bound=Stored)


class OwnKind(NamedTuple):
    """A kind of record that a game keeps apart from its tables."""

    name: str  # Part of every such record's key, so it can never change.
    type: type[Stored]
    lifetime: int  # Seconds.
    version: int = 1
    # For each older version, the function that turns its JSON into the next version's.
    migrations: Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}


class UnreadableError(Exception):
    """A stored record can't be read. It is left as it is."""


class DamagedError(UnreadableError):
    """No version of Wordline could read the record."""


class NewerError(UnreadableError):
    """The record is in a format that a later version of Wordline wrote, and can still use."""


class Records(Protocol):
    def get(self, kind: type[StoredT], id: str) -> StoredT | None: ...

    def put(self, record: Stored, *, seconds: int | None = None) -> None:
        """Save a record for its kind's usual time, or for `seconds`."""

    def drop(self, record: Stored) -> None: ...

    def codes_in_use(self) -> int: ...

    def send(self, number: str, text: Text) -> None: ...

    def has_unsent(self, number: str) -> bool: ...

    def announce(self, call: str, number: int, speech: str) -> None:
        """Add to a call's news log."""

    def news(self, call: str, start: int, stop: int) -> list[str]: ...

    def call_seconds(self, day: str, phone: str) -> tuple[int, int]:
        """The day's time on calls: everybody's, and this phone's."""

    def add_call_seconds(self, day: str, phone: str, seconds: int) -> None: ...
