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


def uncounted(phone: Phone, finished: Table, before: Figures) -> Phone:
    """The phone without a finished game's result, which was added to the figures `before`.

    Where a later game has been counted since, only the tallies can be taken off again.
    """
    restored, game = with_figures(phone, finished, before), finished.game
    was, became, now = (
        record_of(each, game) for each in (restored, counted(restored, finished), phone)
    )
    if now == became:
        return restored
    less = {
        name: getattr(now, name) - (getattr(became, name) - getattr(was, name))
        for name in game.tallies
    }
    return with_figures(phone, finished, msgspec.to_builtins(replace(now, **less)))


def with_figures(phone: Phone, table: Table, figures: Figures) -> Phone:
    return replace(phone, records={**phone.records, table.game.id: figures})
