"""Every kind of record that the store holds."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from wordline.dialog.game import AnyDialog
from wordline.dialog.records import Kind, NewerError, Report
from wordline.dialog.rings import Rings
from wordline.dialog.sms.compose import Text
from wordline.dialog.voice.state import Call
from wordline.engine.clock import DAY
from wordline.engine.phone import Code, Guesses, Phone
from wordline.engine.table import Table
from wordline.store import migrations
from wordline.store.mailbox import Mailbox

T = TypeVar("T")

HOUR = 60 * 60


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


def kinds_for(games: Mapping[str, AnyDialog]) -> Kinds:
    return Kinds(
        [
            _table_kind(games),
            Kind("code", Code, 30 * DAY),
            Kind("phone", Phone, 400 * DAY, 2, {1: migrations.phone_from_1}),
            Kind("guesses", Guesses, HOUR),
            Kind("call", Call, 5 * HOUR, 2, {1: migrations.call_from_1}),
            Kind("ring", Rings, 30 * DAY),
            Kind("reports", Report, 90 * DAY),
            *(kind for game in games.values() for kind in game.stored),
            # These two stay at version 1: the first release's worker deletes any other, though it
            # ignores fields that it doesn't know.
            Kind("outbox", Text, 2 * DAY),
            Kind("mailbox", Mailbox, 2 * DAY),
        ]
    )


def _table_kind(games: Mapping[str, AnyDialog]) -> Kind[Table]:
    """A table names its game, and the game gives the types of its options and state."""

    def find_game(_: type, id: str) -> object:
        if id not in games:
            raise NewerError(f"table is of a game, {id}, that this version doesn't have")
        return games[id].rules

    decoder = msgspec.json.Decoder(Table, dec_hook=find_game)

    def decode(data: bytes) -> Table:
        table = decoder.decode(data)
        options = msgspec.convert(table.setup.options, table.game.options_type, str_keys=True)
        state = table.state and msgspec.convert(table.state, table.game.state_type, str_keys=True)
        return replace(table, setup=replace(table.setup, options=options), state=state)

    return Kind(
        "table", Table, 30 * DAY, 2, {1: migrations.table_from_1}, decode, lambda game: game.id
    )
