"""Choosing what each line is told: the news of a step, and where the game stands."""

from wordline.dialog.narration import axe, seats, wars
from wordline.dialog.prompts import Say
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine.game import Event
from wordline.games.axe.state import Axe
from wordline.games.wars.state import Wars


def news(events: list[Event], view: Viewpoint) -> list[Say]:
    game = view.table.game
    told: list[Say] = []
    for place, event in enumerate(events):
        told += seats.news(event, view)
        if isinstance(game, Axe):
            told += axe.news(event, game, view)
        elif isinstance(game, Wars):
            told += wars.news(event, game, view, events[place + 1 :])
    return told


def prompt(view: Viewpoint) -> list[Say]:
    """Where the game stands, and what the line should do."""
    game = view.table.game
    if view.line.away:
        return [Say("table.away")]
    if game is None:
        return seats.lobby(view)
    return axe.prompt(game, view) if isinstance(game, Axe) else wars.prompt(game, view)


def recap(view: Viewpoint) -> list[Say]:
    """One sentence for somebody who has lost the thread."""
    game = view.table.game
    if game is None:
        return []
    return axe.recap(game, view) if isinstance(game, Axe) else wars.recap(game, view)
