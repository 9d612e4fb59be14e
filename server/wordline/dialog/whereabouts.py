"""Telling a phone with several games which one this is, and where else it is wanted."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordline.dialog.outcome import DONE, Outcome
from wordline.dialog.prompts import Rank, Say, render, say
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine import places
from wordline.engine.phone import Phone, Place

if TYPE_CHECKING:
    from wordline.dialog.context import InputContext


def heading(view: Viewpoint, over: Sequence[Say] = ()) -> list[Say]:
    """The game's name, where it could be taken for another and what it goes `over` lacks it."""
    phone = view.phone
    if phone is None or (here := phone.place_at(view.table.id)) is None:
        return []
    if phone.table == here.table and not any(map(_is_going, phone.elsewhere)):
        return []
    title = render(say(f"{here.title}.title"), "text")
    if any(render(it, "text").startswith(title) for it in over if it.rank <= Rank.NEWS):
        return []
    alike = [it for it in phone.places if (it.title, it.against) == (here.title, here.against)]
    return [say("games.heading", place=here, numbered=len(alike) > 1)]


def directions(view: Viewpoint) -> list[Say]:
    """How to get to this game from the current one, or from this one to another that waits."""
    phone = view.phone
    if phone is None or (here := phone.place_at(view.table.id)) is None:
        return []
    if phone.table != here.table:
        is_wanted = here.waiting or here.hosting or here.phase == "over"
        return [say("games.to_play_here", handle=handle(phone, here))] if is_wanted else []
    if here.waiting or here.clocked or _is_being_asked(view):
        return []
    wanted = [it for it in places.waiting(phone) if _holds_others_up(it) or here.phase == "over"]
    return [pointer(phone, place) for place in wanted[:1]]


def unprompted(context: "InputContext", outcome: Outcome) -> Outcome:
    """Point to a game that waits, where no prompt will: with no table, or in a call's lull."""
    phone, session = context.phone, context.session
    waiting = places.waiting(phone)
    if session is None:
        first = waiting[:1] if outcome.replies and not outcome.promptless else []
        return Outcome(tuple(pointer(phone, place) for place in first))
    new = [place for place in waiting if _holds_others_up(place) and not place.mentioned]
    if not (context.call and new) or context.turn or places.is_clocked(session.table, context.line):
        return DONE
    if _is_being_asked(context.view):
        return DONE
    told = (replace(it, mentioned=True) if it in new else it for it in phone.places)
    context.update_phone(places=tuple(told))
    if outcome.reprompt or outcome.promptless or session.events or context.unheard:
        return DONE
    return Outcome(afterwards=(pointer(phone, waiting[0]),))


def _is_going(place: Place) -> bool:
    """A game that one phone has set aside sends it nothing, so no text can be taken for its."""
    return place.phase != "over" and not (place.paused and not _holds_others_up(place))


def _holds_others_up(place: Place) -> bool:
    """People who share this phone left that game together, and need no reminding."""
    return place.with_people and bool(place.against)


def _is_being_asked(view: Viewpoint) -> bool:
    return view.line.asked is not None or view.is_asked_a_name


def pointer(phone: Phone, place: Place) -> Say:
    return say("games.waiting", Rank.DETAIL, place=place, handle=handle(phone, place))


def handle(phone: Phone, place: Place) -> str:
    """What to put after SWITCH: an opponent's name if that is short and theirs alone."""
    elsewhere = {name for it in phone.places if it.table != place.table for name in it.against}
    names = (name for name in place.against if name.isalpha() and name not in elsewhere)
    return next(names, str(place.number))
