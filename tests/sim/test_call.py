import pytest

from wordline.sim import TwimlError


def say(inside, voice="Polly.Joanna-Neural"):
    return f'<Say voice="{voice}">{inside}</Say>'


def test_a_call_from_greeting_to_goodbye(toy, ann):
    toy.parrot()
    call = ann.call()
    assert call.heard == "Welcome to the toy."
    assert call.say("a < b", confidence=None) == "Heard a < b."
    assert call.press("42#") == "Keyed 42."
    assert call.wait() == "Hello?"
    assert call.say("bye") == "Goodbye."
    assert call.ended
    assert "Confidence" not in toy.forms("/turn")[0]
    [status] = toy.forms("/voice/status")
    assert (status["CallStatus"], status["CallDuration"]) == ("completed", "20")
    with pytest.raises(RuntimeError, match="ended"):
        call.wait()


def test_speech_during_a_keypad_gather_is_lost(toy, ann, time):
    toy.parrot()
    call = ann.call()
    call.say("wait")
    before = time()
    assert call.say("fjord") == ""
    assert time() - before == 2
    assert "SpeechResult" not in toy.forms("/turn")[-1]
    assert call.speech_gathers == 1


@pytest.mark.parametrize(
    ("attributes", "keys", "digits", "finished", "seconds"),
    [
        ("", "12#3", "12", "#", 0),
        ("", "12", "12", "", 5),
        ('numDigits="2"', "123#", "12", "", 0),
        ('numDigits="1" finishOnKey=""', "#", "#", "", 0),
        ('actionOnEmptyResult="true"', "#", "", "#", 0),
    ],
)
def test_keys(toy, ann, attributes, keys, digits, finished, seconds):
    toy.pages["/voice"] = f'<Gather action="keys?n=1#rc=2" {attributes}/>'
    call = ann.call()
    call.press(keys)
    [form] = toy.forms("/keys")
    assert (form["Digits"], form["FinishedOnKey"], call.duration) == (digits, finished, seconds)


def test_silence_falls_through_to_the_next_verb(toy, ann):
    toy.pages = {
        "/voice": f'<Gather hints="a, b c">{say("Go")}</Gather><Redirect>/on</Redirect>',
        "/on": say("On") + "<Hangup/>" + say("Never"),
    }
    call = ann.call()
    assert (call.gather.cue, call.gather.hints) == ("Go", ("a", "b c"))
    call.wait()
    assert call.spoken == ["Go", "On"]


@pytest.mark.parametrize(("speaking_time", "seconds"), [(True, 7.5), (False, 2)])
def test_time_passes_on_the_injected_clock(toy, ann, speaking_time, seconds):
    words = 'one<break time="500ms"/><prosody rate="slow">two </prosody>' + "word " * 11
    toy.pages["/voice"] = say(words) + '<Pause length="2"/>'
    call = ann.call(speaking_time=speaking_time)
    assert call.heard.startswith("one two word")
    assert (call.duration, call.seconds_spoken) == pytest.approx((seconds, 5.5))


def test_resend_repeats_the_request_exactly(twilio, toy):
    toy.parrot()
    call = twilio.phone("anonymous").call()
    assert call.say("fjord") == call.resend()
    call.hang_up(notify=False)
    assert toy.requests[-1] == toy.requests[-2]
    assert toy.forms("/turn")[0]["From"] == "anonymous"


BAD = [
    ("<Shout/>", "can't hold <Shout>"),
    ("hello", "can't hold text"),
    ("<Say>hi</Say>", "needs a voice"),
    ("<Say", "12100"),
    (say("\x0b"), "12100"),
    (say("hi", "Joanna"), "voice='Joanna'"),
    (say(" "), "nothing to say"),
    (say("a" * 3001), "limit"),
    (say("a" * 3000) * 22, "11750"),
    (say("hi<Pause/>"), "can't hold <Pause>"),
    (say("hi<break/>", "woman"), "lacks <break>"),
    (say('hi<break time="11s"/>'), "limit is 10s"),
    (say("<emphasis>hi</emphasis>"), "lacks <emphasis>"),
    (say('<prosody pitch="low">hi</prosody>'), "lacks <prosody pitch>"),
    (say('<say-as interpret-as="characters">hi</say-as>'), "lacks <say-as>"),
    (say("<phoneme>hi</phoneme>"), "needs a ph"),
    ("<Gather><Hangup/></Gather>", "can't hold <Hangup>"),
    ('<Gather timeOut="3"/>', "no attribute timeOut"),
    ('<Gather timeout="0"/>', "timeout='0'"),
    ('<Gather timeout="2.5"/>', "timeout='2.5'"),
    ('<Gather input="dtmf,speech"/>', "input="),
    ('<Gather speechModel="phone_call" speechTimeout="auto"/>', "13335"),
    (f'<Gather hints="{"a," * 501}"/>', "500 entries"),
    (f'<Gather hints="{"a" * 101}"/>', "100 characters"),
    (f'<Gather hints="{["a", "b"]}"/>', "repr"),
    ("<Gather/><Redirect/>", "needs a URL"),
    ("<Redirect>/voice</Redirect>", "redirects"),
    (("<Response/>", {"Content-Type": "application/json"}), "12300"),
    (("", 500), "11200"),
]


@pytest.mark.parametrize(("twiml", "complaint"), BAD, ids=[complaint for _, complaint in BAD])
def test_bad_twiml_ends_the_call_with_the_cause(toy, ann, twiml, complaint):
    toy.pages["/voice"] = twiml
    with pytest.raises(TwimlError, match=complaint):
        ann.call()
    assert ann.calls[0].ended
