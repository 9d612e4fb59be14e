"""Speaking for somebody else, or about them: their moves, their turn and their seat."""

import pytest

from harness.positions import LONGEST, arrange
from tests.dialog.voice.calls import caller, words
from wordline.engine.phone import Phone

KIDS = "new axe players Dana Max Sophie"


def awaited(player):
    return player.view["waiting_for"]


@pytest.mark.parametrize(
    "speech",
    [
        "Max wants to play jump",
        "Max came up with jump",
        "aw okay play jump",
        "he's driving he says jump",
        "hello Max's word is jump",
        "okay yeah we'll go with jump",
    ],
)
def test_a_word_that_is_passed_on_or_led_up_to_is_offered(rig, speech):
    car = caller(rig, KIDS, "play garden", "yes", speech, "yes")
    assert words(car, 1) == ["jump"]


def test_a_pupils_word_is_offered_and_an_unplayable_one_explained(rig):
    ann = rig.player("Ann")
    ann.text("new axe solo")
    ann.text("Marcus came up with CLAMP")
    ann.text("yes")
    assert words(ann) == ["clamp"]
    assert "CLAMP" in ann.text("Priya says camp")
    assert words(ann) == ["clamp"]


def test_an_answer_is_entered_for_the_player_whose_it_is(rig):
    car = rig.player("Car")
    car.text("new wars players Tom Jess Di")
    arrange(rig, car, LONGEST, partner=None)
    assert "Noted for Jess" in car.text("Jess says elephant")


@pytest.mark.parametrize(
    "speech",
    [
        "Max fell asleep can we skip him",
        "skip Max",
        "he's stuck, he passes",
        "he can't think he gives up",
    ],
)
def test_somebody_on_this_phone_is_passed_for_after_a_yes(rig, speech):
    car = caller(rig, KIDS, "play garden", "yes")
    assert "to pass" in car.say(speech)
    assert awaited(car) == ["Max"]
    car.say("yes")
    assert awaited(car) == ["Sophie"]


@pytest.mark.parametrize(
    "speech", ["Max's not playing anymore", "take Max out of the game", "take him out of the game"]
)
def test_somebody_who_has_stopped_playing_is_removed_after_a_yes(rig, speech):
    car = caller(rig, KIDS, "play garden", "yes")
    assert "remove Max" in car.say(speech)
    car.say("yes")
    assert awaited(car) == ["Sophie"]


@pytest.mark.parametrize(
    "talk",
    [
        "Max pass me the map",
        "Sophie take your shoes off",
        "on Saturday the boys play rugby",
        "Mum said we should skip her party",
    ],
)
def test_talk_to_a_player_asks_for_nothing(rig, talk):
    assert caller(rig, KIDS, "play garden", "yes").say(talk) == ""


@pytest.mark.parametrize(
    "text",
    [
        "skip Bob",
        "Bob has no bars, dont wait for him",
        "they must be in a dead zone can we skip them",
    ],
)
def test_the_host_plays_on_without_a_silent_phone_until_it_is_back(rig, text):
    ann, bob, cy = rig.table_of("AXE", "Ann", "Bob", "Cy")
    ann.text("fjord")
    assert "without Bob" in ann.text(text)
    ann.text("yes")
    assert awaited(ann) == ["Cy"]
    assert "playing on without you" in bob.last
    bob.text("back")
    cy.text("clamp")
    ann.text("web")
    assert awaited(ann) == ["Bob"]


def test_a_guest_is_told_who_may_skip_or_hold(rig):
    ann, _, cy = rig.table_of("AXE", "Ann", "Bob", "Cy")
    ann.text("fjord")
    assert "refused.only_the_host_skips" in cy.text("can we skip Bob").keys
    assert "refused.only_the_host_holds" in cy.text("can we all take a break").keys
    assert awaited(ann) == ["Bob"]


@pytest.mark.parametrize(
    "texts", [["lunch time, can we all take a break"], ["I need a break", "no I mean everyone"]]
)
def test_the_host_holds_a_bigger_table_for_everybody(rig, texts):
    ann, bob, _ = rig.table_of("WARS", "Ann", "Bob", "Cy")
    assert "for everybody" in [ann.text(text) for text in texts][-1]
    assert ann.table.timed
    ann.text("yes")
    assert not ann.table.timed
    assert "table.held" in bob.last.keys


def test_the_people_in_a_car_join_together(rig):
    ann, car = rig.player("Ann"), rig.player("Car")
    ann.text("new wars")
    car.text(f"{ann.view['code']} its Tom and Jess in the blue car")
    assert [seat["name"] for seat in ann.view["seats"]][1:] == ["Tom", "Jess"]


@pytest.mark.parametrize(
    "text", ["The pandas say PLANET", "ok they want planet", "Red Pandas has planet"]
)
def test_a_teams_word_is_found_by_any_part_of_its_name(rig, text):
    room = rig.player("Room")
    room.text("new axe players Red Pandas, Tigers")
    if "confirm.move" in room.text(text).keys:
        room.text("yes")
    assert words(room) == ["planet"]


def test_a_guest_removes_only_seats_on_its_own_phone(rig):
    ann, car = rig.player("Ann"), rig.player("Car")
    ann.text("name Ann")
    ann.text("new axe")
    car.text(f"{ann.view['code']} Tom and Jess")
    assert "refused.not_host" in car.text("remove Ann").keys
    car.text("remove Jess")
    assert [seat["name"] for seat in ann.view["seats"]] == ["Ann", "Tom"]


def test_a_remark_about_a_player_spends_no_answer(rig):
    room = rig.player("Room")
    room.text("new wars players Ann Tom Lucy")
    arrange(rig, room, partner=None)
    room.text("Ann got distracted")
    assert room.table.state.last is None


def test_talk_of_ringing_turns_on_no_calls(rig):
    car = caller(rig, KIDS, "tell Dad to ring me when he's home")
    assert not rig.get(Phone, car.number).rung_by


def test_everybody_means_nothing_with_no_table(rig):
    assert "general.fault" not in caller(rig, "leave").say("no I mean everyone").keys


def test_a_call_for_somebody_else_is_a_nudge(pair):
    ann, _ = pair
    ann.text("fjord")
    assert "nudge" in ann.text("does Bob know its his turn? can you ring him")
