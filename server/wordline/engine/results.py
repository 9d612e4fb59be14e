"""What a game adds to a phone's record."""

from typing import Any

import msgspec
from msgspec.structs import replace

from wordline.engine.game import Game, RecordT
from wordline.engine.phone import Figures, Phone
from wordline.engine.table import Table


def record_of(phone: Phone, game: Game[Any, Any, RecordT]) -> RecordT:
    return as_record(phone.records.get(game.id), game)


def as_record(figures: Figures | None, game: Game[Any, Any, RecordT]) -> RecordT:
    return msgspec.convert(figures or {}, game.record_type)


def counted(phone: Phone, table: Table) -> Phone:
    """The phone once this game is over, or has been left unfinished."""
    game, seats = table.game, table.seats_on(phone.id)
    record = game.record_after(record_of(phone, game), table.state, table.setup.options, seats)
    phone = replace(phone, questions_met=game.questions_met(phone.questions_met, table.state))
    return with_figures(phone, table, msgspec.to_builtins(record))


def is_latest(phone: Phone, finished: Table, before: Figures) -> bool:
    """Whether going back to `before` would take only this game's result off the phone's record."""
    restored, game = with_figures(phone, finished, before), finished.game
    return bool(record_of(counted(restored, finished), game) == record_of(phone, game))


def with_figures(phone: Phone, table: Table, figures: Figures) -> Phone:
    return replace(phone, records={**phone.records, table.game.id: figures})
