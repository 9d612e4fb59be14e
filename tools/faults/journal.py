"""Every commit that the store kept, in order, read from its append-only file."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import hiredis

from wordline.dialog.rings import Rings
from wordline.dialog.sms.compose import Text
from wordline.engine.table import Table
from wordline.games import GAMES
from wordline.store import codec
from wordline.store.kinds import kinds_for


@dataclass
class Commit:
    at: float = 0  # Known only where a table was saved.
    receipt: str = ""
    by_call: bool = False
    tables: list[Table] = field(default_factory=list)
    rings: list[Rings] = field(default_factory=list)
    texts: list[tuple[str, Text]] = field(default_factory=list)


def commits(journal: Path) -> Iterator[Commit]:
    commit, kinds = Commit(), kinds_for(GAMES)
    for command in _commands(journal):
        key, values = b"".join(command[1:2]).decode(), command[2:]
        kind, _, id = key.partition(":")[2].partition(":")
        match command[0].upper(), kind:
            case b"EXEC", _:
                yield commit
                commit = Commit()
            case b"SET", "receipt":
                commit.receipt = id
            case b"SET", "call":
                commit.by_call = True
            case b"SET", "table":
                commit.tables.append(codec.decode(kinds[Table], values[0]))
                if values[1] == b"PXAT":  # The file gives a lifetime as the moment that it ends.
                    commit.at = int(values[2]) / 1000 - kinds[Table].lifetime
            case b"SET", "ring":
                commit.rings.append(codec.decode(kinds[Rings], values[0]))
            case b"RPUSH", "outbox":
                commit.texts.append((id, codec.decode(kinds[Text], values[0])))


def _commands(journal: Path) -> Iterator[list[bytes]]:
    """A little at a time, since hiredis keeps moving all that it has yet to parse."""
    reader = hiredis.Reader()
    with journal.open("rb") as file:
        while chunk := file.read(1 << 16):
            reader.feed(chunk)
            yield from iter(reader.gets, False)
