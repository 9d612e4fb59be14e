import pytest

from wordline.engine.clock import DAY
from wordline.games.axe import daily


def finish(player):
    """Play a best line, and return the last reply."""
    for word in player.table.setup.options.puzzle.best_line:
        player.text(f"PLAY {word}")
    if player.view["phase"] == "playing":
        player.text("PASS")
    return player.last


@pytest.fixture
def ann(rig):
    ann = rig.player("Ann")
    ann.text("DAILY")
    return ann


def test_everybody_gets_the_same_puzzle_computed_once(rig, ann, monkeypatch):
    monkeypatch.setattr(daily, "puzzle", None)
    bob = rig.player("Bob")
    bob.text("daily")
    assert bob.view["left"] == ann.view["left"]


def test_the_result_is_worth_forwarding_and_spoils_nothing(ann):
    puzzle = ann.table.setup.options.puzzle
    result = finish(ann)
    assert f"Wordline Daily, Dec 25: {puzzle.par} against par {puzzle.par}" in result
    assert not {word.upper() for word in puzzle.best_line} & set(result.replace(".", " ").split())


def test_a_best_line_waits_for_the_first_try(ann):
    assert "Finish today's DAILY first" in ann.text("best line")
    ann.text("PASS")
    assert ann.table.setup.options.puzzle.best_line[0].upper() in ann.text("BEST")


def test_only_the_first_try_counts(ann):
    ann.text("NEW AXE SOLO")
    ann.text("LEAVE")
    assert "(practice)" in ann.text("DAILY")
    assert "first try is the one that counts" in finish(ann)
    assert "Last daily: 0" in ann.text("SCORE")


def test_a_finished_try_cannot_be_taken_back(ann):
    ann.text("PASS")
    assert "result is in" in ann.text("OOPS")


def test_asking_again_resumes_the_try(ann):
    word = ann.table.setup.options.puzzle.best_line[0]
    ann.text(f"PLAY {word}")
    ann.text("the daily puzzle")
    assert ann.view["seats"][0]["words"] == [word]


def test_a_streak_grows_by_the_day_and_no_reminder_is_sent(rig, ann):
    ann.text("PASS")
    for gap, streak in [(1, "2 days"), (2, "1 day")]:
        told = len(ann.texts)
        rig.wait(gap * DAY)
        assert len(ann.texts) == told
        ann.text("DAILY")
        assert f"Streak: {streak}" in ann.text("PASS")


@pytest.mark.parametrize(("zone", "day"), [("Pacific/Auckland", "Dec 26"), ("UTC", "Dec 25")])
def test_the_day_turns_in_the_operators_time_zone(make_rig, zone, day):
    assert day in make_rig(wordline_timezone=zone).player("Ann").text("DAILY")
