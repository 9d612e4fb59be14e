"""A sample of `python -m tools.hearing bench`, with floors that allow for its size."""

import pytest

from harness.hearing.bench import TRANSCRIPTS, UNCAPPED, Bench, rows


def share(outcomes, *measures):
    met = [outcome.met for outcome in outcomes if outcome.measure in measures]
    return sum(met) / len(met)


@pytest.fixture
def bench(make_rig):
    return Bench(make_rig(**UNCAPPED))


def test_first_replies(bench):
    found = list(bench.heard(rows(TRANSCRIPTS / "heard.jsonl")[::4]))
    assert share(found, "all words") >= 0.55
    assert share(found, "spelled", "nato") >= 0.75
    assert share(found, "command", "menu") >= 0.75


@pytest.mark.parametrize("says_no", [True, False])
def test_three_tries(bench, says_no):
    found = list(bench.three_tries(rows(TRANSCRIPTS / "three-tries.jsonl")[::3], says_no=says_no))
    assert share(found, f"by try 3, {'saying no' if says_no else 'just retrying'}") >= 0.9
    assert all(outcome.met for outcome in found if outcome.measure == "wrong word gone after no")


def test_a_clean_word_costs_one_gather_alone_and_two_in_company(bench):
    assert bench.gathers("new axe bot") == 1
    assert bench.gathers("new axe players Ann Bob") == 2
