import pytest

from wordline.sim import TwimlError

BACK = '<Say voice="man">Back.</Say><Gather/>'
EVENTS = 'statusCallback="/room" statusCallbackEvent="start end join leave"'


@pytest.fixture
def dial(toy):
    def dial(phone, outer='action="/back"', inner=""):
        toy.pages["/voice"] = f"<Dial {outer}><Conference {inner}>den</Conference></Dial>{BACK}"
        toy.pages["/back"] = BACK
        return phone.call(speaking_time=False)

    return dial


def test_talk_starts_with_two_and_never_reaches_the_server(toy, ann, bob, dial):
    toy.pages["/hold"] = '<Say voice="man">Hold on.</Say><Redirect>/hold</Redirect>'
    first = dial(ann, inner='waitUrl="/hold"')
    assert (first.heard, first.gather) == ("Hold on.", None)
    first.say("anybody?")
    second = dial(bob, inner='waitUrl="/hold"')
    requests = len(toy.requests)
    first.say("garden")
    second.press("1*#")
    assert (second.heard, second.unheard(), first.unheard()) == ("", [("garden", ann.number)], [])
    assert len(toy.requests) == requests


@pytest.mark.parametrize("attribute", ['muted="true"', 'startConferenceOnEnter="false"'])
def test_nothing_is_heard_from_the_muted_or_before_the_start(ann, bob, dial, attribute):
    first, second = dial(ann, inner=attribute), dial(bob, inner=attribute)
    first.say("garden")
    assert second.unheard() == []


def test_star_takes_one_out_and_the_time_limit_the_other(toy, ann, bob, dial, wait):
    outer = 'action="/back" hangupOnStar="true" timeLimit="70"'
    first, second = dial(ann, outer), dial(bob, outer)
    assert first.press("*") == "Back."
    wait(69)
    assert second.participant
    wait(1)
    assert (second.unheard(), bool(second.gather)) == ([("Back.", "")], True)
    for form in toy.forms("/back"):
        assert (form["DialCallStatus"], form["DialBridged"]) == ("answered", "true")
        assert "DialCallSid" not in form
    assert (len(toy.forms("/back")), bob.tally.costs["conference"]) == (2, 2 * 0.0018)


def test_without_an_action_the_next_verb_runs(toy, ann, dial):
    call = dial(ann, 'timeLimit="7"')
    assert (call.wait(), call.wait(), call.duration) == ("", "Back.", 7)
    assert not toy.forms("/back")


def test_a_hang_up_can_end_it_for_all_and_the_first_joiner_is_told(toy, ann, bob, dial, wait):
    first = dial(ann, inner=EVENTS)
    dial(bob, inner='endConferenceOnExit="true" statusCallback="/other"').hang_up()
    wait()
    assert first.heard == "Back."
    assert [form["CallStatus"] for form in toy.forms("/back")] == ["completed", "in-progress"]
    events = [form["StatusCallbackEvent"].partition("-")[2] for form in toy.forms("/room")]
    assert events == ["join", "join", "start", "leave", "leave", "end"]
    assert toy.forms("/room")[4]["ReasonParticipantLeft"] == "moderator_ended_conference"
    assert not toy.forms("/other")


@pytest.mark.parametrize("action_fires", [False, True])
def test_an_update_takes_a_caller_out(twilio, toy, sdk, ann, dial, wait, action_fires):
    twilio.conferences.action_after_update = action_fires
    call = dial(ann)
    sdk.calls(call.sid).update(twiml='<Response><Say voice="man">Over.</Say></Response>')
    wait()
    assert (call.unheard(), call.ended, twilio.conferences.open) == ([("Over.", "")], True, {})
    assert len(toy.forms("/back")) == action_fires


@pytest.mark.parametrize(
    ("twiml", "complaint"),
    [
        ("<Dial/>", "exactly one"),
        ("<Dial>+12025550102</Dial>", "can't hold text"),
        ("<Dial><Conference/></Dial>", "needs a name"),
        ("<Dial><Conference>a<Gather/></Conference></Dial>", "can't hold <Gather>"),
        ("<Gather><Dial/></Gather>", "can't hold <Dial>"),
        ('<Dial><Conference timeLimit="5">a</Conference></Dial>', "no attribute timeLimit"),
        ('<Dial><Conference statusCallbackEvent="join,leave">a</Conference></Dial>', "join,leave"),
        ("<Dial><Conference>of-2025550101</Conference></Dial>", "personal data"),
        ('<Dial><Conference waitUrl="/hold">a</Conference></Dial>', "can't hold <Gather>"),
    ],
)
def test_a_bad_dial_ends_the_call_with_the_cause(twilio, toy, ann, twiml, complaint):
    toy.pages = {"/voice": twiml, "/hold": "<Gather/>"}
    with pytest.raises(TwimlError, match=complaint):
        ann.call()
    assert (ann.calls[0].ended, twilio.conferences.open) == (True, {})
