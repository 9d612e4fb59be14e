"""RING ME: asking to be rung on one's turn, taking the call, and stopping the calls."""

import pytest

from tests.telephony.ringing import HOUR, NOON, play, sit_down, speak, waiting
from wordline.dialog.rings import Rings
from wordline.engine.phone import Phone


def test_she_is_rung_on_her_turn_and_plays_after_a_key(rig):
    ann, bob = waiting(rig, landline=True)
    assert not ann.phone.rings
    bob.text("dog")
    greeting = ann.answer()
    assert {"ring.calling", "ring.choices"} <= set(greeting.keys)
    assert "Bob" in greeting
    assert ann.table.line(ann.number).dropped
    assert "dog" in ann.press("1").lower()
    play(ann, "fix")
    assert ann.view["waiting_for"] == ["Bob"]
    ann.hang_up()
    rig.wait(HOUR)
    assert len(ann.phone.rings) == 1
    assert rig.stand_in.webhooks.unretried <= {"/sms", "/voice", "/voice/status"}


def test_every_url_of_the_call_asks_for_retries(rig):
    ann, bob = waiting(rig)
    bob.text("dog")
    ring = ann.phone.ring
    for url in (ring.order.source, ring.leg.status_callback, ring.leg.fallback_url):
        assert "rp=5xx" in url.partition("#")[2]


@pytest.mark.parametrize(
    "word", ["Yes.", "play", "Hello?", "OK, let's play", "oh that's easy dear play joke"]
)
def test_a_word_starts_the_game_too(rig, word):
    ann, bob = waiting(rig)
    bob.text("dog")
    ann.answer()
    assert "call.welcome" in ann.say(word).keys


@pytest.mark.parametrize("speech", ["I can't play now", "sorry I'm driving and can't play"])
def test_somebody_who_cant_play_is_not_put_in_the_game(rig, speech):
    ann, bob = waiting(rig)
    bob.text("dog")
    ann.answer()
    ann.say(speech)
    assert ann.table.line(ann.number).dropped


def test_nobody_is_rung_who_did_not_ask(rig):
    ann, bob = waiting(rig, asking="")
    bob.text("dog")
    assert "refused.unreachable" in bob.text("NUDGE").keys
    assert not ann.phone.rings


def test_it_is_offered_once_to_a_caller_about_to_wait(rig):
    ann = rig.player("Ann")
    ann.ring()
    bob, heard = sit_down(rig, ann)
    assert "ring.offer" in heard.keys
    bob.text("dog")
    ann.listen()
    assert "ring.offer" not in play(ann, "fix").keys


def test_the_keypad_turns_it_on_and_off(rig):
    ann = rig.player("Ann")
    ann.ring()
    assert "8 pm to 9 am New York time" in ann.press("*02")
    assert "ring.off" in ann.press("*03").keys
    assert not rig.get(Phone, ann.number).rung_by


def test_a_sentence_is_confirmed_before_calls_begin(rig):
    ann = rig.player("Ann")
    assert "a call whenever" in ann.text("could you give me a call when I'm up")
    assert not rig.get(Phone, ann.number).rung_by
    assert "ring.on" in ann.text("yes").keys


def test_a_texter_who_asks_is_rung_as_well(rig, pair):
    ann, bob = pair
    rig.clock.now = NOON
    bob.text("RING ME")
    ann.text("cab")
    assert bob.ringing


@pytest.mark.parametrize(
    ("number", "reason"), [("anonymous", "ring_withheld"), ("+442079460000", "ring_abroad")]
)
def test_a_number_that_cannot_be_rung_is_told_why(rig, number, reason):
    ann = rig.player("Ann", number)
    ann.ring()
    assert f"refused.{reason}" in ann.say("ring me").keys


@pytest.mark.parametrize("how", ["key", "word", "call", "DONT RING ME", "STOP", "FORGET ME"])
def test_each_way_of_stopping_the_calls(rig, how):
    ann, bob = waiting(rig)
    bob.text("dog")
    ann.answer()
    if how in ("key", "word"):
        assert "ring.off" in (ann.press("9") if how == "key" else ann.say("Stop calling me.")).keys
        assert ann.call.ended
        ann.ring()
    else:
        ann.press("1")
    play(ann, "fix")
    if how == "call":
        speak(ann, "don't ring me")
    ann.hang_up()
    if how.isupper():
        ann.text(how)
    bob.text("hum")
    rig.wait(HOUR)
    assert len(ann.phone.rings) == 1
    assert (rig.get(Rings, ann.number) is None) == (how == "FORGET ME")


def test_a_mobile_may_have_a_text_instead(rig):
    ann, bob = waiting(rig, asking="text me instead")
    bob.text("dog")
    assert "general.greeting" in ann.last.keys
    assert "DOG" in ann.last
    ann.text("fix")
    assert ann.view["waiting_for"] == ["Bob"]
    assert not ann.phone.rings


def test_a_landline_that_asked_for_texts_keeps_its_turn_and_is_told(rig):
    ann, bob = waiting(rig, asking="text me", landline=True)
    bob.text("dog")
    assert ann.view["waiting_for"] == ["Ann"]
    assert "ring.lapsed" in ann.ring().keys
    assert "refused.cannot_text" in ann.say("text me").keys
