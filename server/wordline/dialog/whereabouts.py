"""Telling a phone with several games which one this is, and where else it is wanted."""

from wordline.dialog.prompts import Rank, Say, say
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine import places
from wordline.engine.phone import Phone, Place


def heading(view: Viewpoint) -> list[Say]:
    """The game's name, where it could be taken for another."""
    phone = view.phone
    if phone is None or (here := phone.place_at(view.table.id)) is None:
        return []
    if phone.table == here.table and all(place.phase == "over" for place in phone.elsewhere):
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
    if here.waiting or here.clocked:
        return []
    wanted = [it for it in places.waiting(phone) if it.with_people or here.phase == "over"]
    return [pointer(phone, place) for place in wanted[:1]]


def pointer(phone: Phone, place: Place) -> Say:
    return say("games.waiting", Rank.DETAIL, place=place, handle=handle(phone, place))


def handle(phone: Phone, place: Place) -> str:
    """What to put after SWITCH: an opponent's name if that is short and theirs alone."""
    elsewhere = {name for it in phone.places if it.table != place.table for name in it.against}
    names = (name for name in place.against if name.isalpha() and name not in elsewhere)
    return next(names, str(place.number))
