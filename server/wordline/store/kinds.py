"""The kinds of record: what each is called in the store, how long it lasts, and its format."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from wordline.dialog.sms.compose import Text
from wordline.dialog.voice.state import Call
from wordline.engine.phone import Code, Guesses, Phone
from wordline.engine.table import Table
from wordline.games.axe.daily import Puzzle
from wordline.store.mailbox import Mailbox

T = TypeVar("T")
Migration = Callable[[dict[str, Any]], dict[str, Any]]

HOUR = 60 * 60
DAY = 24 * HOUR


@dataclass(frozen=True)
class Kind(Generic[T]):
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


class Kinds:
    """The kinds that one store holds, found by their Python type."""

    def __init__(self, kinds: Iterable[Kind[Any]]) -> None:
        listed = list(kinds)
        self._by_type = {kind.type: kind for kind in listed}
        if not len(listed) == len(self._by_type) == len({kind.name for kind in listed}):
            raise ValueError("two kinds of record share a name or a type")

    def __getitem__(self, record_type: type[T]) -> Kind[T]:
        return self._by_type[record_type]

    def __iter__(self) -> Iterator[Kind[Any]]:
        return iter(self._by_type.values())


def standard_kinds() -> Kinds:
    return Kinds(
        [
            Kind("table", Table, 30 * DAY),
            Kind("code", Code, 30 * DAY),
            Kind("phone", Phone, 400 * DAY),
            Kind("guesses", Guesses, HOUR),
            Kind("call", Call, 5 * HOUR),
            Kind("puzzle", Puzzle, 3 * DAY),
            # These two stay at version 1: the first release's worker deletes any other, though it
            # ignores fields that it doesn't know.
            Kind("outbox", Text, 2 * DAY),
            Kind("mailbox", Mailbox, 2 * DAY),
        ]
    )
