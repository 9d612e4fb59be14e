"""Telling of the table itself: the lobby, comings and goings, and the series."""

from collections.abc import Iterator

from msgspec.structs import asdict

from wordline.dialog.commands import WORDINGS
from wordline.dialog.prompts import Rank, Say, say
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine import events
from wordline.engine.game import Event
from wordline.engine.names import is_numbered
from wordline.engine.table import CROWD, Asked

_JOINERS_A_TEXT = 5  # In a crowd.

_MOST_NAMED = 3


def news(event: events.TableEvent, view: Viewpoint) -> Iterator[Say]:
    table, me = view.table, view.line.id
    facts = asdict(event)
    mine = facts["you"] = facts.pop("line", None) == me
    playing = Rank.NEWS if table.phase == "playing" and not table.crowded else Rank.ASIDE
    hosting = Rank.NEWS if table.state is None and table.host.id == me else playing
    match event:
        case events.Joined() if table.state is None:
            facts["you"] = mine and not view.shared
            if mine and table.seat_named(event.name) in (0, None):
                return  # They have just opened the table.
            facts["unnamed"] = view.is_unnamed
            is_batched = table.crowded and len(table.seats) % _JOINERS_A_TEXT
            yield Say("table.joined", facts, Rank.TIP if is_batched and not mine else hosting)
        case events.Renamed():
            facts["you"] = mine and not view.shared
            yield Say("table.renamed", facts | {"was_unnamed": is_numbered(event.old)}, Rank.ASIDE)
        case events.Left():
            yield Say("table.left", facts, hosting)
        case events.Started() if table.turns_lapse and not table.round:
            yield say("table.day_limit")
        case events.Ended():
            yield Say("table.ended", facts, Rank.ANSWER)
            yield from last_standing(view)
        case events.Held() if not mine:
            yield Say("table.held", facts | {"pair": table.is_a_pair}, Rank.ANSWER)
        case events.Missed():
            yield Say("table.missed", facts)
        case events.WentAway():
            yield Say("table.went_away", facts, Rank.NEWS if mine else hosting)
        case events.CameBack() if not mine:
            yield Say("table.came_back", facts, Rank.ASIDE)
        case events.Dropped() if not mine and (table.timed or view.line.voice):
            # With no clock, the next text may be hours away, and this would be stale by then.
            yield Say("table.dropped", facts, Rank.ASIDE)
        case events.Relaxed(busy):
            yield say("table.relaxed", Rank.ASIDE, busy=view.called(busy))
        case events.Nudged() if mine:
            yield Say("table.nudged", facts)


def missed(event: Event, view: Viewpoint) -> Iterator[Say]:
    """What is worth keeping for a caller who has hung up."""
    match event:
        case events.Rematch(name=name):
            yield say("table.rematch", name=name)
        case events.Left() | events.Held() | events.Missed() | events.Started():
            yield from news(event, view)


def outdated(happened: list[Event], view: Viewpoint) -> Iterator[Say]:
    """Of somebody's comings and goings, only the latest is worth a place in a text."""
    for event in happened:
        if isinstance(event, events.Dropped | events.CameBack | events.Left) and event.line:
            yield from news(events.Dropped(event.line, event.name), view)
            yield from news(events.CameBack(event.line, event.name), view)


def line_up(view: Viewpoint) -> list[str]:
    """The people round one phone, to be said back at the start, as they may have been misheard."""
    return view.names(view.seats) if view.shared else []


def last_standing(view: Viewpoint) -> list[Say]:
    """Who led a game that is stopping early, and the scores."""
    table = view.table
    points = view.game.points(table.state)
    most = max(points[seat] for seat in table.in_play)
    leaders = [seat for seat in table.in_play if points[seat] == most]
    named = view.names(leaders) if len(leaders) <= _MOST_NAMED else []
    is_level = leaders == table.in_play
    led = say("table.led", Rank.ANSWER, names=named, level=is_level, me=view.me)
    return [led, *view.game.parting_score(table.state, view)]


def company(view: Viewpoint) -> list[Say]:
    """Who is on the other phones, for a caller, who can't look back at a text to see."""
    table = view.table
    names = [seat.name for seat in table.seats if seat.line not in (None, view.line.id)]
    is_due = view.line.voice and 0 < len(names) <= _MOST_NAMED and table.phase == "playing"
    return [say("table.company", game=table.game.id, names=names)] if is_due else []


def who_is_here(view: Viewpoint) -> Iterator[Say]:
    """The people at the table, and which of them can't play just now."""
    table = view.table
    if table.state is None:  # A lobby's prompt lists them.
        if not (table.seats[1:] or view.line.asked):
            yield say("table.nobody_yet")
        return
    if not table.lines[1:]:
        return
    names = [view.called(seat.name) for seat in table.seats if seat.taken]
    more = len(names) - _JOINERS_A_TEXT if len(names) > CROWD else 0
    if not company(view):  # Which a caller's recap begins with.
        yield say("table.here", names=names[: len(names) - more], more=more)
    absent = [line for line in table.lines if line.away or line.dropped]
    for paused in (True, False):
        lines = (line for line in absent if line.away == paused and line.id != view.line.id)
        if gone := [table.name_of(line.id) for line in lines][:_MOST_NAMED]:
            yield say("table.not_here", names=gone, paused=paused)


def lobby(view: Viewpoint) -> list[Say]:
    table = view.table
    if view.line.asked is Asked.WHO:
        return [say("table.who", game=table.game.id)]
    if view.line.asked is Asked.NAMES:
        return [
            say("table.names", seats=len(view.seats), named=view.named, own=view.lacks_own_name)
        ]
    key = "table.lobby_host" if table.host.id == view.line.id else "table.lobby_guest"
    names = [_in_a_list(view, seat) for seat in range(len(table.seats))]
    more = len(names) - _JOINERS_A_TEXT if len(names) > CROWD else 0  # The latest are named.
    facts = {"names": names[more:], "more": more, "host": view.host, "bots": view.game.has_bots}
    lobby = say(key, game=table.game.id, code=table.code, **facts)
    chosen = view.game.name_options(table.setup.options)
    asks_a_name = [say("table.your_name", in_company=table.in_company)] * view.is_asked_a_name
    return [say("table.options", setup=table.setup, chosen=chosen), lobby, *asks_a_name]


def _in_a_list(view: Viewpoint, seat: int) -> str:
    if view.has(seat):
        return view.name(seat).lower() if view.is_unnamed else view.name(seat)
    is_host = seat == view.table.seats_on(view.table.host.id)[0]
    return WORDINGS["the_host"] if is_host and not view.host else view.name(seat)


def series(view: Viewpoint, *, from_round: int = 1) -> list[Say]:
    wins = {view.name(seat): wins for seat, wins in view.table.series.items()}
    running = view.table.round >= from_round and len(wins) > 1
    if len(wins) > CROWD:
        wins = dict(sorted(wins.items(), key=lambda each: -each[1])[:3])
    return [say("table.series", wins=wins, me=view.me)] if running else []
