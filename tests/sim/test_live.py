import pytest

from wordline.sim.live import LivePhone, NoCallError


@pytest.fixture
def live(toy, ann):
    toy.parrot()
    live = LivePhone(ann)
    live.dial()
    return live


def test_the_timeout_starts_after_the_prompt(live, toy, time):
    time.sleep(16)  # The greeting takes 1.5 s, and the timeout is 15.
    live.tick()
    assert not toy.forms("/turn")
    time.sleep(1)
    live.tick()
    assert live.log[-1].text == "Hello?"


def test_a_slow_voice_and_an_answer_under_way_hold_the_timeout(live, toy, time):
    time.sleep(60)
    live.tick(prompting=True)
    time.sleep(14)
    live.tick()
    time.sleep(2)
    live.tick(answering=True)
    assert not toy.forms("/turn")
    live.tick()
    assert len(toy.forms("/turn")) == 1


def test_words_during_a_keypad_poll_follow_a_star(live, toy):
    live.say("wait")
    live.say("fjord")
    assert toy.forms("/turn")[1]["Digits"] == "*"
    assert live.log[-1].text == "Heard fjord."


def test_a_game_that_never_listens_is_reported(live, toy):
    toy.pages["/turn"] = lambda form: toy.prompt("", "dtmf")
    live.stay_silent()
    live.say("fjord")
    assert "didn't hear" in live.log[-1].text


def test_keys_gather_until_the_finish_key_or_a_pause(live, toy, time):
    for key in "12#34":
        live.press(key)
    time.sleep(5)
    live.tick()
    assert [form["Digits"] for form in toy.forms("/turn")] == ["12", "34"]


def test_a_server_fault_is_shown_and_ends_the_call(live, toy):
    toy.pages["/turn"] = "<Shout/>"
    live.say("hi")
    assert "<Shout>" in live.log[-2].text
    with pytest.raises(NoCallError):
        live.say("hi")


def test_an_update_by_rest_is_heard_and_restarts_the_timeout(live, twilio, toy, sdk, wait):
    toy.pages["/news"] = toy.prompt("News.")
    wait(14)
    sdk.calls(live.call.sid).update(url=twilio.public_url + "/news")
    wait(5)
    live.tick()
    assert (live.log[-1].text, toy.forms("/turn")) == ("News.", [])


def test_a_ring_that_is_left_is_a_missed_call(ann, ring_ann, wait):
    live = LivePhone(ann)
    ring_ann()
    live.tick()
    wait(60)
    live.tick()
    assert [entry.text for entry in live.log] == ["Wordline is calling", "Missed call"]
    with pytest.raises(NoCallError):
        live.answer()
