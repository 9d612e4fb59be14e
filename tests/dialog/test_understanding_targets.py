"""A sample of `python -m tools.understanding`. Raise its floors as understanding improves."""

import pytest

from harness.understanding import bench, cases
from harness.understanding.cases import Case

FLOORS = {"text": 0.85, "call": 0.85}


def test_most_phrasings_are_understood_and_none_outside_a_game_is_ignored(rig):
    results = list(bench.run(rig, cases.phrasings("practice")[::15]))
    for channel, floor in FLOORS.items():
        tried = [result for result in results if result.channel == channel]
        missed = [(result.case.text, result.got) for result in tried if not result.right]
        assert 1 - len(missed) / len(tried) >= floor, missed
    assert not [result for result in results if result.wrongly_silent]


def test_car_talk_changes_nothing(rig):
    results = bench.run(rig, cases.talk("practice")[::17])
    faults = {result.case.text for result in results if result.wrongly_silent or not result.right}
    assert not faults


@pytest.mark.parametrize(
    ("case", "got"),
    [
        (Case("turn", "word", "play garden", "pencil"), "wrong word"),
        (Case("turn", "hint", "pass"), "pass"),
        (Case("turn", cases.NOTHING, "play garden"), "word"),
    ],
)
def test_the_bench_tells_a_wrong_result(rig, case, got):
    assert [(result.got, result.right) for result in bench.run(rig, [case])] == [(got, False)] * 2


def test_no_phrasing_is_in_both_sets():
    practice, held_out = ({*cases.phrasings(name), *cases.talk(name)} for name in cases.SETS)
    assert practice.isdisjoint(held_out)
