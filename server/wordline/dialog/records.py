"""What a conversation needs from the store. All of it happens in one transaction, or not at all."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from wordline.dialog.fair_share import Usage
from wordline.dialog.sms.compose import Text
from wordline.engine.phone import Phone


class Stored(Protocol):
    @property
    def id(self) -> str: ...


StoredT = TypeVar("StoredT", bound=Stored)
T = TypeVar("T")
Migration = Callable[[dict[str, Any]], dict[str, Any]]


@dataclass(frozen=True)
class Kind(Generic[T]):
    """A kind of record: what it is called in the store, how long it lasts, and its format."""

    name: str  # Part of every such record's key, so it can never change.
    type: type[T]
    lifetime: int  # Seconds.
    version: int = 1
    # For each older version, the function that turns its JSON into the next version's.
    migrations: Mapping[int, Migration] = field(default_factory=dict)
    # For a type that msgspec can't handle alone. `decode` is given the current version's JSON.
    decode: Callable[[bytes], T] | None = None
    enc_hook: Callable[[Any], Any] | None = None

    def __post_init__(self) -> None:
        if set(self.migrations) != set(range(1, self.version)):
            raise ValueError(f"{self.name} needs one migration from each older version")


class Meter(StrEnum):
    """What a phone has a daily share of, by its name in the day's counts."""

    CALL_SECONDS = "calls"
    LISTENS = "listens"
    APOLOGIES = "apologies"
    REPORTS = "reports"


class Report(Struct, frozen=True):
    """What a player told the operator. It doesn't say who they were."""

    at: float
    game: str
    about: dict[str, str]  # Each thing that they may have meant, under a label.
    note: str


class Delivery(NamedTuple):
    """What has become of the text that asks a phone for a turn."""

    leaves_at: float = 0  # From Twilio. Infinite while it is still in our outbox.
    arrives_at: float = 0  # As best we know, or 0 if nothing is known.
    capped_at: float = 0  # When a cap stopped a text to the phone, if none has gone since.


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

    def search_tables(self, phone: str) -> list[str]:
        """The ids of the tables that mention a phone. Slow: for one whose own record is lost."""

    def send(self, number: str, text: Text) -> None: ...

    def takes_texts(self, number: str) -> bool:
        """As the sender would judge it, which it can even from some damaged records."""

    def has_unsent(self, number: str) -> bool: ...

    def delivery(self, number: str, turn: str) -> Delivery: ...

    def announce(self, call: str, number: int, speech: str) -> None:
        """Add to a call's news log."""

    def news(self, call: str, start: int, stop: int) -> list[str]: ...

    def usage(self, day: str, phone: str) -> dict[Meter, Usage]:
        """The day's counts before this input."""

    def use(self, day: str, phone: str, meter: Meter, amount: int) -> None: ...

    def count(self, day: str, counts: Mapping[str, int]) -> None:
        """Add to the day's stats."""

    def report(self, report: Report) -> None: ...


def readable_phone(records: Records, id: str, *, if_missing: Phone | None = None) -> Phone | None:
    """None for a record that can't be read, so that one player's doesn't stop the others' game."""
    try:
        return records.get(Phone, id) or if_missing
    except UnreadableError:
        return None
