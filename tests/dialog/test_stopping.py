"""Ending a game for everybody, holding it for two, and going without holding the others up."""

import pytest

from wordline.engine.clock import DAY
from wordline.engine.phone import Phone


@pytest.mark.parametrize("game", ["AXE", "WARS", "QUIZ"])
def test_the_host_ends_it_for_everybody_after_a_yes(rig, game):
    ann, bob, cy = rig.table_of(game, "Ann", "Bob", "Cy")
    cy.text("pause")
    assert "for everybody" in ann.text("guys we're at the restaurant, end the game")
    assert ann.view["phase"] == "playing"
    assert "table.led" in ann.text("yes").keys
    assert (ann.view["phase"], ann.view["winners"], ann.view["waiting_for"]) == ("over", [], [])
    assert all("Ann ended the game" in other.last for other in (bob, cy))
    rig.wait(DAY + 60)
    assert "Ann ended the game" in bob.last
    assert "refused.game_over" in bob.text("oops").keys
    bob.text("again")
    assert bob.view["phase"] == "playing"


def test_either_of_two_may_end_it_and_the_leader_is_named_but_wins_nothing(pair, rig):
    ann, bob = pair
    ann.text("fjord")
    assert "confirm.wanted" in bob.text("END FOR EVERYONE").keys
    assert "Ann finished in the lead" in bob.text("yes")
    assert "You finished in the lead" in ann.last
    assert "Ann finished in the lead" in bob.text("score")
    assert not rig.get(Phone, ann.number).records["axe"].get("won")


def test_a_guest_at_a_bigger_table_is_told_who_may(rig):
    _, bob, _ = rig.table_of("QUIZ", "Ann", "Bob", "Cy")
    assert "Only the host, Ann," in bob.text("can we end it for everyone")
    assert bob.view["phase"] == "playing"


def test_an_offer_to_leave_can_be_turned_into_an_end(pair):
    ann, _ = pair
    assert "END FOR EVERYONE" in ann.text("resign")
    assert "for everybody" in ann.text("no, end it for all of us")


def test_the_exact_end_the_game_still_only_leaves(rig):
    ann, bob, _ = rig.table_of("AXE", "Ann", "Bob", "Cy")
    ann.text("end the game")
    assert (ann.view["game"], bob.view["phase"]) == (None, "playing")


@pytest.mark.parametrize(
    "said", ["that's the bell, we need to stop, who won", "end the game please"]
)
def test_a_room_that_stops_hears_who_led(rig, said):
    room = rig.player("Ann")
    room.ring()
    for each in ("new axe players Leo, Mia", "play frog", "yes", said):
        room.say(each)
    assert "Leo finished in the lead" in room.say("yes")


def test_a_room_that_has_to_go_hears_the_scores(rig):
    room = rig.player("Ann")
    room.ring()
    for each in ("new axe players Leo, Mia", "play frog", "yes", "ok we have to go to lunch now"):
        room.say(each)
    assert "Leo 4" in room.say("yes")


def test_two_people_can_carry_on_tomorrow(rig):
    ann, bob = rig.table_of("WARS", "Ann", "Bob")
    before = ann.table.state
    assert "hold the game for you both" in bob.text("I have to go now, can we carry on tomorrow")
    bob.text("yes")
    assert "Bob has asked for a break" in ann.last
    rig.wait(2 * DAY)
    assert (ann.table.state, ann.table.away_seats) == (before, ())


@pytest.mark.parametrize("said", [["pause"], ["my signal is bad skip me", "yes"]])
def test_one_of_two_can_still_be_skipped(rig, said):
    ann, bob = rig.table_of("QUIZ", "Ann", "Bob")
    for each in said:
        bob.text(each)
    assert (ann.table.away_seats, ann.table.timed) == ((1,), True)


@pytest.mark.parametrize(
    "said", ["bye", "i gotta drive now, im out", "I have to dash, see you all"]
)
def test_a_texters_goodbye_holds_nobody_up(rig, said):
    ann, bob = rig.table_of("QUIZ", "Ann", "Bob")
    ann.text("pass")
    bob.text(said)
    told = ann.last
    assert "Bob is away" in told
    assert "Q2" in told


def test_a_goodbye_with_no_clock_gives_up_no_turn(pair):
    ann, _ = pair
    ann.text("goodbye")
    assert ann.view["waiting_for"] == ["Ann"]
