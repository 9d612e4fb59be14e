"""Putting a mishearing right, and what each state of a call makes of a yes or a no."""

import pytest

from harness.positions import LONGEST, STINGY
from tests.dialog.voice.calls import FAMILY, asked, caller, put, silence, with_texter, words
from wordline.games.wars.state import Answering


@pytest.mark.parametrize(
    "said",
    [
        "I said fog",
        "sorry, I meant fog",
        "not frog, fog",
        "Fog, not frog.",
        "Oops, make that fog.",
        "no no I said fog",
        "Change it to fog please.",
        "It should be fog.",
    ],
)
def test_any_natural_correction_swaps_the_word(rig, said):
    assert words(caller(rig, "new axe bot", "play frog", said)) == ["fog"]


def test_undo_during_an_offer_takes_back_the_word_before_it(rig):
    assert words(caller(rig, "new axe solo", "play frog", "Candle.", "undo")) == []


def test_no_cannot_undo_a_word_once_something_new_was_asked(rig):
    assert words(caller(rig, "new axe solo", "play frog", "leave", "no", "no")) == ["frog"]


def test_correcting_is_taught_once_to_a_phone(rig):
    ann = caller(rig, "new axe solo")
    assert "call.how_to_correct" in ann.say("play frog").keys
    assert "call.how_to_correct" not in ann.say("play lamp").keys


def test_a_cleanly_heard_word_is_one_offer(rig):
    assert caller(rig, "new axe solo").say("jump").startswith("Was that jump")


def test_a_cleanly_spelled_name_is_refused_before_anything_is_offered(rig):
    assert caller(rig, "new axe solo").say("L-I-N-D-A").keys[0] == "refused.not_a_word"


def test_the_second_stray_remark_of_a_turn_earns_a_tip(rig):
    ann = caller(rig, "new axe solo")
    remarks = [
        "The traffic is dreadful today.",
        "Did you pack the sandwiches?",
        "Look at those cows.",
    ]
    assert [ann.say(remark).keys[:1] for remark in remarks] == [(), ("axe.tip",), ()]


def test_in_company_a_new_try_must_sound_like_the_first(rig):
    ann, _ = with_texter(rig, "wars relaxed")
    put(ann, Answering(STINGY), hands=("", "", ""))
    ann.say("play mean")
    assert "refused.unlike_the_first" in ann.say("no, stingy").keys
    assert ann.table.state.question == STINGY


@pytest.mark.parametrize("said", ["B R O C C O L I", "broccoli", "stingy"])
def test_somebody_asked_by_name_may_answer_plainly(rig, said):
    assert "Is that your final answer?" in asked(rig, table=FAMILY).say(said)


def test_a_plain_word_in_a_roll_call_is_asked_about(rig):
    car = asked(rig, LONGEST, table=FAMILY)
    car.say("ready")
    car.say("Has anybody seen my other glove?")
    assert "Is that your final answer?" in car.say("plastic")


def test_a_second_suggestion_is_read_back(rig):
    ann, _ = with_texter(rig, "wars relaxed")
    put(ann, Answering(STINGY), roller=1, partner=0)
    ann.say("play mean")
    if not ann.call.gather.speech:
        ann.press("*")
    assert "I heard stingy" in ann.say("play stingy")


def test_goodbye_holds_a_timed_question(rig):
    ann = asked(rig, table="new wars bot")
    ann.say("goodbye")
    rig.wait(120)
    assert STINGY.spoken in ann.ring()


def test_waiting_holds_the_clock(rig):
    ann = asked(rig, table="new wars bot")
    ann.say("hold on, I'm merging")
    silence(ann, 100)
    assert ann.table.state.question == STINGY
