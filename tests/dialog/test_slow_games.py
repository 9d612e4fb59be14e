"""Games that last for days: who may keep whom waiting, and what a caller has missed."""

import pytest

from wordline.engine.clock import DAY


@pytest.fixture
def pair(rig):
    """Ann has played by call and hung up, and it is Bob's turn."""
    ann, bob = rig.table_of("axe", "Ann", "Bob")
    ann.text("cab")
    ann.ring()
    ann.hang_up()
    return ann, bob


def test_two_people_may_take_weeks(rig, pair):
    ann, bob = pair
    bob.text("dog")
    rig.wait(20 * DAY)
    assert ann.view["waiting_for"] == ["Ann"]
    assert "Axe-a-Word with Bob. Your word cab counted, and then Bob played dog" in ann.ring()


def test_three_people_are_told_that_a_turn_passes_after_a_day(rig):
    ann, *others = rig.table_of("axe", "Ann", "Bob", "Cy")
    assert all("table.day_limit" in player.last.keys for player in (ann, *others))
    ann.ring()
    ann.hang_up()
    rig.wait(DAY + 10)
    assert "A day went by, so your turn passed." in ann.ring()


def test_a_day_doesnt_run_out_during_a_call(rig):
    ann, *_ = rig.table_of("axe", "Ann", "Bob", "Cy")
    rig.wait(DAY - 10)
    ann.ring()
    rig.wait(30)
    assert ann.view["waiting_for"] == ["Ann"]
    ann.hang_up()
    rig.wait(600)
    assert ann.view["waiting_for"] == ["Bob"]


@pytest.mark.parametrize(("did", "told"), [("PASS", "Bob passed."), ("LEAVE", "Bob left.")])
@pytest.mark.parametrize("by_call", [True, False])
def test_a_recap_says_what_the_opponent_did(pair, did, told, by_call):
    ann, bob = pair
    bob.text(did)
    assert told in (ann.ring() if by_call else ann.text("BACK"))


def test_a_recap_tells_of_a_rematch_once(rig):
    ann, bob = rig.table_of("axe", "Ann", "Bob")
    ann.text("PASS")
    ann.ring()
    ann.hang_up()
    bob.text("PASS")
    bob.text("AGAIN")
    assert "Bob began a rematch." in ann.ring()
    ann.hang_up()
    assert "rematch" not in ann.ring()


def test_a_caller_hears_what_was_missed_in_a_game_of_questions(rig):
    ann, bob = rig.table_of("quiz relaxed", "Ann", "Bob")
    ann.text("PASS")
    ann.ring()
    ann.hang_up()
    bob.text(f"PLAY {bob.view['question']['answer']}")
    assert "table.meanwhile" in ann.ring().keys


def test_a_texter_is_told_that_a_caller_is_back(pair):
    ann, bob = pair
    ann.ring()
    told = bob.text("dog")
    assert "Ann is back." in told
    assert "call ended" not in told


def test_there_is_no_rematch_once_the_only_opponent_has_left(rig):
    ann, bob = rig.table_of("axe", "Ann", "Bob")
    bob.text("LEAVE")
    ann.text("PASS")
    assert "Bob has left, so there's nobody for a rematch" in ann.text("AGAIN")
    assert ann.view["phase"] == "over"


def test_a_texter_is_not_told_hours_later_that_a_call_ended(pair):
    _, bob = pair
    assert "call ended" not in bob.text("dog", after=7200)


def test_the_menu_tells_somebody_who_is_not_asked_what_is_happening(rig):
    ann, bob = rig.table_of("axe", "Ann", "Bob")
    assert bob.text("MENU").startswith("Ann is playing now")
    assert ann.text("MENU").startswith("PLAY + word")
