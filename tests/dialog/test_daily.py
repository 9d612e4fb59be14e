from datetime import date

import pytest
from msgspec.structs import replace

from harness.players import axe_word
from tests.games.axe.playing import Sheet
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine.clock import DAY, turn_of
from wordline.games.axe import daily
from wordline.games.axe.standings import Standings


def finish(player):
    """Play a best line, and return the last reply."""
    for word in player.table.setup.options.puzzle.best_line:
        player.text(f"PLAY {word}")
    return give_up(player)


def give_up(player):
    for body in ("PASS", "YES"):
        if player.view["phase"] == "playing":
            player.text(body)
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
    give_up(ann)
    assert ann.table.setup.options.puzzle.best_line[0].upper() in ann.text("BEST")


def test_only_the_first_try_counts(ann):
    ann.text("LEAVE")
    assert "(practice)" in ann.text("DAILY")
    assert "first try is the one that counts" in finish(ann)
    assert "Last daily: 0" in ann.text("SCORE")


def test_a_finished_try_cannot_be_taken_back(ann):
    give_up(ann)
    assert "result is in" in ann.text("OOPS")


def test_asking_again_resumes_the_try(ann):
    word = ann.table.setup.options.puzzle.best_line[0]
    ann.text(f"PLAY {word}")
    ann.text("the daily puzzle")
    assert ann.view["seats"][0]["words"] == [word]


def test_a_streak_grows_by_the_day_and_no_reminder_is_sent(rig, ann):
    give_up(ann)
    for gap, streak in [(1, "2 days"), (2, "1 day")]:
        told = len(ann.texts)
        rig.wait(gap * DAY)
        assert len(ann.texts) == told
        ann.text("DAILY")
        assert f"Streak: {streak}" in give_up(ann)


@pytest.mark.parametrize(("zone", "day"), [("Pacific/Auckland", "Dec 26"), ("UTC", "Dec 25")])
def test_the_day_turns_in_the_operators_time_zone(make_rig, zone, day):
    assert day in make_rig(wordline_timezone=zone).player("Ann").text("DAILY")


def try_with(rig, name, words):
    """A new phone's counted try, with so many words of the best line."""
    player = rig.player(name)
    player.text("DAILY")
    for word in player.table.setup.options.puzzle.best_line[:words]:
        player.text(f"PLAY {word}")
    give_up(player)
    return player


def entered(rig):
    return sum(rig.get(Standings, "2026-12-25").players)


def test_the_opening_says_that_the_first_try_counts_and_how_many_words_it_has(ann):
    assert "first try counts" in ann.last
    assert f"in {ann.view['most_words']} words" in ann.last


def test_the_try_ends_with_its_last_word(ann):
    for _ in range(ann.view["most_words"]):
        ann.text(f"PLAY {axe_word(ann, length=2)}")
    assert ann.view["left"]
    assert ann.view["phase"] == "over"


def test_only_a_counted_pass_with_everyday_words_left_is_costly(rig, ann):
    def costly():
        table = ann.table
        line = table.lines[0]
        view = Viewpoint(table, line, turn_of(table, line), rig.service.env, rig.clock())
        return view.game.expects(table.state, view).costly

    assert costly() == ("pass",)
    rig.put(replace(ann.table, state=Sheet(1, left="z").game))
    assert costly() == ()
    give_up(ann)
    ann.text("AGAIN")
    assert costly() == ()


def test_a_result_says_where_it_stands_and_the_standing_moves_as_others_finish(rig):
    ann = try_with(rig, "Ann", 1)
    assert "First in today" in ann.last
    assert "No. 1 of 2 so far" in try_with(rig, "Bob", 2).last
    assert "Joint No. 2 of 3 so far" in try_with(rig, "Cy", 1).last
    assert "joint number 2 of 3 players so far" in ann.text("how did everyone else do")
    rig.wait(DAY)
    assert "Yesterday you scored" in ann.text("STANDING")


def test_a_phone_is_counted_once_whatever_it_does(rig, ann):
    ann.text("LEAVE")
    assert entered(rig) == 1
    for before in ("STANDING", "FORGET ME"):
        ann.text(before)
        ann.text("DAILY")
        finish(ann)
        assert entered(rig) == 1
    assert "Nobody else" in ann.text("STANDING")


def test_the_standings_hold_no_phone_number(rig):
    ann = try_with(rig, "Ann", 1)
    keys = [key for key in rig.stored_keys() if ":standings:" in key or ":entrant:" in key]
    assert len(keys) == 2
    assert not any(ann.number[-7:] in key + rig.store.redis.get(key).decode() for key in keys)


@pytest.mark.parametrize("request_", ["share my result", "where do I stand"])
def test_there_is_no_result_until_the_try_is_over(ann, request_):
    assert "refused.no_daily_result" in ann.text(request_).keys


def test_a_result_to_forward_has_the_number_and_no_word(rig):
    ann = try_with(rig, "Ann", 2)
    played = ann.view["seats"][0]["words"]
    for text in (ann.last, ann.text("SHARE")):
        assert rig.settings.twilio_number in text
        assert not any(word in text.lower() for word in played)


def test_share_is_still_a_word(rig):
    ann = rig.player("Ann")
    ann.text("NEW AXE SOLO")
    assert "SHARE +5" in ann.text("share")


def test_yesterdays_best_line_is_for_anybody_who_is_not_still_trying_it(rig, ann):
    line = ", ".join(ann.table.setup.options.puzzle.best_line).upper()
    rig.wait(DAY)
    assert line in rig.player("Bob").text("yesterday")
    assert "refused.yesterdays_first" in ann.text("yesterday").keys
    give_up(ann)
    assert "You scored 0" in ann.text("yesterday")


def test_yesterday_has_a_best_line_even_if_nobody_played(rig):
    word = daily.puzzle(date(2026, 12, 24)).best_line[0]
    assert word.upper() in rig.player("Ann").text("YESTERDAY")


def test_par_and_the_rules_are_explained_as_the_puzzle_has_them(ann):
    ann.text("DAILY")
    assert "daily.par" in ann.text("what does par mean?").keys
    assert "general.definition" in ann.text("DEFINE golf").keys
    assert "daily.rules" in ann.text("RULES").keys
    assert "wars.rules" in ann.text("RULES WARS").keys
