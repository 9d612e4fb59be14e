from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Indel

from wordline.hearing.distances import Rows

FAMILIES = ("ab", "cd", "e")
BY_FAMILY = str.maketrans("bd", "ac")
STRINGS = st.text("abcde", max_size=16)


def test_a_near_miss_or_a_gap_costs_half_as_much_as_a_far_miss():
    assert Rows(["ace", "bce", "ce", "ece"], FAMILIES).distances("ace").tolist() == [0, 2, 2, 4]


@given(st.lists(STRINGS), STRINGS)
def test_it_agrees_with_a_library_on_symbols_and_on_their_families(rows, query):
    assert Rows(rows, FAMILIES).distances(query).tolist() == [
        Indel.distance(query, row)
        + Indel.distance(query.translate(BY_FAMILY), row.translate(BY_FAMILY))
        for row in rows
    ]


def test_only_the_start_of_a_long_string_is_compared():
    assert Rows(["a" * 16 + "e"], FAMILIES).distances("a" * 40).tolist() == [0]
