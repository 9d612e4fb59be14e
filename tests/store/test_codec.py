from fractions import Fraction

import msgspec
import pytest

from wordline.dialog.records import DamagedError, Kind, NewerError
from wordline.store import codec
from wordline.store.keys import Keys
from wordline.store.kinds import Kinds


class Score(msgspec.Struct):
    points: int


MIGRATIONS = {
    1: lambda old: {"tens": old["hundreds"] * 10},
    2: lambda old: {"points": old["tens"] * 10},
}
SCORE = Kind("tally", Score, 60, version=3, migrations=MIGRATIONS)


@pytest.mark.parametrize(
    "stored",
    [
        b'{"version":1,"data":{"hundreds":2}}',
        b'{"version":2,"data":{"tens":20}}',
        b'{"version":3,"data":{"points":200}}',
    ],
)
def test_an_older_record_goes_through_each_later_migration(stored):
    read = codec.decode(SCORE, stored)
    assert codec.encode(SCORE, read) == b'{"version":3,"data":{"points":200}}'


@pytest.mark.parametrize(
    "stored",
    [
        b"\xff",
        b"[]",
        b'{"version":0,"data":{}}',
        b'{"version":1,"data":{}}',
        b'{"version":2,"data":7}',
        b'{"version":3}',
        b'{"version":3,"data":{"points":"many"}}',
    ],
)
def test_damage_is_reported_as_damage(stored):
    with pytest.raises(DamagedError, match="tally is damaged"):
        codec.decode(SCORE, stored)


@pytest.mark.parametrize("stored", [b'{"version":4,"data":7}', b'{"version":4,"packed":""}'])
def test_a_newer_record_is_not_damaged_whatever_it_holds(stored):
    with pytest.raises(NewerError):
        codec.decode(SCORE, stored)


def test_a_kind_can_bring_its_own_encoding():
    kind = Kind(
        "share", Fraction, 60, decode=lambda raw: Fraction(msgspec.json.decode(raw)), enc_hook=str
    )
    assert codec.decode(kind, codec.encode(kind, Fraction(1, 3))) == Fraction(1, 3)


def test_a_key_has_its_kinds_name_and_not_its_classes():
    assert Keys("wl:", Kinds([SCORE])).record(Score, "7") == "wl:tally:7"


def test_a_missing_migration_or_a_shared_name_is_refused():
    with pytest.raises(ValueError, match="migration"):
        Kind("tally", Score, 60, version=2)
    with pytest.raises(ValueError, match="share a name"):
        Kinds([SCORE, Kind("tally", Fraction, 60)])
