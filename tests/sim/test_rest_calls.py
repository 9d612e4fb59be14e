import pytest
import requests

from wordline.sim import Fault, RefusedError, Unreachable, Voicemail


@pytest.fixture
def place(twilio, toy, sdk, ann, wait):
    toy.parrot()

    def place(**changes):
        fields = {"to": ann.number, "from_": twilio.number, "url": twilio.public_url + "/voice"}
        call = sdk.calls.create(**fields | changes, status_callback=twilio.public_url + "/ended")
        wait()
        return call

    return place


def statuses(toy):
    return [form["CallStatus"] for form in toy.forms("/ended")]


def test_a_call_rings_is_answered_and_meets_its_time_limit(twilio, toy, ann, place, wait):
    events = ["initiated", "ringing", "answered", "completed"]
    placed = place(status_callback_event=events, machine_detection="Enable", time_limit=90)
    assert (placed.status, toy.forms("/voice")) == ("queued", [])
    assert ann.answer().say("hello") == "Heard hello."
    expected = {"Direction": "outbound-api", "From": twilio.number, "To": ann.number}
    expected |= {"CallSid": placed.sid, "CallStatus": "in-progress", "AnsweredBy": "human"}
    assert toy.forms("/voice")[0].items() >= expected.items()
    wait(100)
    assert statuses(toy) == ["initiated", "ringing", "in-progress", "completed"]
    assert placed.fetch().duration == "90"
    assert (ann.tally.minutes, ann.tally.costs["ringing"]) == (0, pytest.approx(0.028 + 0.0075))


def test_calls_that_nothing_answers_are_reported_and_free(toy, ann, place, wait):
    place(timeout=15)
    wait(14)
    place()
    wait(1)
    assert ann.ring is None
    place()
    ann.decline()
    place().update(status="canceled")
    wait()
    ann.unreachable = Unreachable.FAILED
    place()
    assert statuses(toy) == ["busy", "no-answer", "busy", "canceled", "failed"]
    assert (toy.forms("/voice"), ann.tally.dollars) == ([], 0)


@pytest.mark.parametrize(
    ("detection", "detected", "answered_by", "greeting"),
    [
        ({}, True, None, "Leave a message."),
        ({"machine_detection": "Enable"}, True, "machine_start", "Leave a message."),
        ({"machine_detection": "Enable"}, False, "human", "Leave a message."),
        ({"machine_detection": "DetectMessageEnd"}, True, "machine_end_beep", None),
    ],
)
def test_voicemail(toy, ann, place, wait, detection, detected, answered_by, greeting):
    ann.voicemail = Voicemail(greeting="Leave a message.", detected=detected)
    place(**detection)
    wait(200)
    assert toy.forms("/voice")[0].get("AnsweredBy") == answered_by
    assert [form.get("SpeechResult") for form in toy.forms("/turn")[:2]] == [greeting, None]
    assert (statuses(toy), ann.tally.minutes_out) == (["completed"], 3)


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"to": "anonymous"}, 21211),
        ({"to": "+442079460000"}, 21215),
        ({"from_": "+12025550000"}, 21210),
        ({"url": "/voice"}, 21205),
        ({"timeout": 601}, 20001),
        ({"machine_detection": "true"}, 20001),
        ({"twiml": "<Response/>"}, 20001),
        ({"status_callback_event": ["busy"]}, 21626),
    ],
)
def test_bad_calls_are_refused(twilio, ann, place, refusal, changes, code):
    twilio.account.voice_prefixes = ("+1",)
    assert (refusal(place, **changes), ann.rings) == ((400, code), [])


def test_the_limit_on_calls_at_once_counts_both_directions(twilio, ann, bob, place, refusal):
    twilio.account.calls_at_once = 1
    call = bob.call()
    assert refusal(place) == (400, 10004)
    call.hang_up()
    place()
    with pytest.raises(RefusedError, match="concurrency"):
        bob.call()


def test_faults_strike_calls_too(twilio, ann, place, refusal):
    faults = iter(Fault)
    twilio.fault = lambda to: next(faults)
    assert [refusal(place), refusal(place)] == [(429, 20429), (500, 20500)]
    for placed in (0, 1):
        with pytest.raises(requests.ConnectionError):
            place()
        assert len(ann.rings) == placed


def test_a_live_call_can_be_redirected_and_ended(twilio, toy, sdk, ann, wait, refusal):
    toy.parrot()
    toy.pages["/news"] = toy.prompt("News.")
    call = ann.call()
    update = sdk.calls(call.sid).update
    assert refusal(update, twiml="<Response><Gather/></Response>") == (400, 12100)
    assert refusal(update, twiml=" " * 4001) == (400, 32018)
    update(url=twilio.public_url + "/news")
    wait()
    assert (call.unheard(), call.say("fjord")) == ([("News.", "")], "Heard fjord.")
    update(status="completed")
    wait()
    assert call.ended
    assert refusal(update, url=twilio.public_url + "/news") == (400, 21220)
    assert refusal(sdk.calls("CA0").update, status="completed") == (404, 20404)
