"""Choosing what each line is told: the news of a step, and where the game stands."""

from wordline.dialog.narration import axe, seats, wars
from wordline.dialog.narration.listener import Listener
from wordline.dialog.prompts import Say
from wordline.games.axe.state import Axe
from wordline.games.core import Event
from wordline.games.wars.state import Wars


def news(events: list[Event], listener: Listener) -> list[Say]:
    game = listener.table.game
    told: list[Say] = []
    for place, event in enumerate(events):
        told += seats.news(event, listener)
        if isinstance(game, Axe):
            told += axe.news(event, game, listener)
        elif isinstance(game, Wars):
            told += wars.news(event, game, listener, events[place + 1 :])
    return told


def prompt(listener: Listener) -> list[Say]:
    """Where the game stands, and what the line should do."""
    game = listener.table.game
    if listener.line.away:
        return [Say("table.away")]
    if game is None:
        return seats.lobby(listener)
    return axe.prompt(game, listener) if isinstance(game, Axe) else wars.prompt(game, listener)


def recap(listener: Listener) -> list[Say]:
    """One sentence for somebody who has lost the thread."""
    game = listener.table.game
    if game is None:
        return []
    return axe.recap(game, listener) if isinstance(game, Axe) else wars.recap(game, listener)
