"""How a day's players scored in the daily puzzle. No phone number is kept here."""

import hmac
from datetime import date
from typing import NamedTuple

from msgspec import Struct

from wordline.dialog.records import Records


class Standings(Struct, frozen=True):
    id: str  # The day.
    players: tuple[int, ...] = ()  # How many made each score, from 0 up.


class Entrant(Struct, frozen=True):
    """A phone is in a day's standings. Kept apart, so that FORGET ME doesn't let it in again."""

    id: str  # A keyed hash, which differs from day to day.


class Standing(NamedTuple):
    place: int
    players: int
    level: bool  # Somebody else has the same score.


def enter(records: Records, day: date, score: int, *, phone: str, secret: str) -> Standing:
    """Count a phone's score, unless it is counted already, and say where it stands."""
    players = (records.get(Standings, day.isoformat()) or Standings("")).players
    entrant = hmac.new(secret.encode(), f"{day} {phone}".encode(), "sha256").hexdigest()[:24]
    if records.get(Entrant, entrant) is None:
        padded = [*players, *[0] * (score + 1 - len(players))]
        padded[score] += 1
        players = tuple(padded)
        records.put(Entrant(entrant))
        records.put(Standings(day.isoformat(), players))
    # A phone that was forgotten may come back with a score other than the one that was counted.
    place = min(1 + sum(players[score + 1 :]), sum(players))
    return Standing(place, sum(players), sum(players[score : score + 1]) > 1)
