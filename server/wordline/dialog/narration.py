"""What a line is told: the table's own news, and whatever its game has to say."""

from wordline.dialog import table_news, whereabouts
from wordline.dialog.prompts import Rank, Say, say
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine.events import TableEvent
from wordline.engine.game import Event
from wordline.engine.table import Asked


def news(events: list[Event], view: Viewpoint) -> list[Say]:
    state = view.table.state
    told: list[Say] = []
    for place, event in enumerate(events):
        if isinstance(event, TableEvent):
            told += table_news.news(event, view)
        if state:
            told += view.game.news(event, state, view, events[place + 1 :])
    return told


def missed(events: list[Event], view: Viewpoint) -> tuple[list[Say], list[Say]]:
    """What an absent caller wouldn't learn from a recap: of the table, and of its game."""
    table = view.table
    at_table = [said for event in events for said in table_news.missed(event, view)]
    if table.timed or table.phase != "playing" or view.game.recap_tells_moves:
        return at_table, []
    moves: list[Event] = [event for event in events if not isinstance(event, TableEvent)]
    return at_table, [said for said in news(moves, view) if said.rank <= Rank.NEWS]


def prompt(view: Viewpoint) -> list[Say]:
    """Where the game stands, and what the line should do."""
    if view.line.away and not view.table.ended:
        return [Say("table.away"), *whereabouts.directions(view)]
    if view.line.asked is Asked.GAME:
        return [Say("general.menu")]
    return [*_asked(view), *whereabouts.directions(view)]


def _asked(view: Viewpoint) -> list[Say]:
    table = view.table
    if table.state is None:
        return table_news.lobby(view)
    if table.phase == "over" and table.seats[1:] and sum(s.taken for s in table.seats) == 1:
        return [say("table.deserted", game=table.game.id, bots=view.game.has_bots)]
    return [say("table.play_again")] if table.ended else view.game.prompt(table.state, view)


def why_not_asked(view: Viewpoint) -> list[Say]:
    """Who is playing, for a line that has nothing to do yet."""
    ask = view.table.ask
    if ask is None or view.turn or view.line.away:
        return []
    return [Say("table.others_playing", {"names": view.names(ask.seats)})]


def recap(view: Viewpoint) -> list[Say]:
    state = view.table.state
    if state is None:
        return []
    if view.table.ended:
        return [say("table.was_ended"), *table_news.last_standing(view)]
    heading = whereabouts.heading(view) if view.line.voice else []  # Every text has one anyway.
    return [*(heading or table_news.company(view)), *view.game.recap(state, view)]


def status(view: Viewpoint) -> list[Say]:
    """The recap, and who is here, who has yet to play, and how much is left."""
    table = view.table
    if table.phase == "over":
        return recap(view)
    progress = view.game.progress(table.state, view) if table.state else ()
    more = (*table_news.who_is_here(view), *progress)
    return [*recap(view), *(said._replace(rank=Rank.DETAIL) for said in more)]
