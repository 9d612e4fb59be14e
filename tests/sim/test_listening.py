import pytest

SAY = '<Say voice="man">' + "word " * 13 + "</Say>"  # Five seconds.


def gather(attributes="", inside=""):
    return f'<Gather action="/turn" actionOnEmptyResult="true" {attributes}>{inside}</Gather>'


def results(toy):
    return [form.get("Digits") or form.get("SpeechResult") for form in toy.forms("/turn")]


@pytest.mark.parametrize(
    ("attributes", "noise", "result", "seconds"),
    [
        ('input="dtmf speech"', "", None, 60),
        ('input="dtmf speech" maxSpeechTime="8"', "turn left", "turn left", 8),
        ('input="dtmf speech"', None, "1", 0),
        ('input="dtmf"', "turn left", "1", 0),
    ],
)
def test_noise_locks_keys_out_of_a_gather_that_listens(
    toy, ann, attributes, noise, result, seconds
):
    toy.pages["/voice"] = gather(f'numDigits="1" {attributes}')
    call = ann.call()
    call.noise = noise
    call.press("1")
    assert (results(toy), call.duration) == ([result], seconds)


def test_noise_holds_speech_and_silence_too(toy, ann):
    toy.pages["/voice"] = toy.pages["/turn"] = gather('input="speech" maxSpeechTime="10"')
    call = ann.call()
    call.noise = "and now the news"
    call.say("garden")
    call.wait()
    assert (results(toy), call.duration) == (["and now the news garden", "and now the news"], 20)


@pytest.mark.parametrize(
    ("twiml", "gap", "entries", "seconds"),
    [
        (gather('timeout="3"'), 2, ["123"], 7),
        (gather('timeout="3"'), 4, ["1", "2", "3"], 11),
        (gather('numDigits="1"'), 0, ["1"], 0),
        (gather('numDigits="2" timeout="3"'), 1, ["12", "3"], 5),
        (SAY + gather('numDigits="1"'), 3, ["1", "3"], 11),
        (gather('numDigits="1"', SAY), 3, ["1", "2", "3"], 11),
    ],
    ids=["one entry", "too slow", "too fast", "spills over", "lost in a say", "cuts a cue short"],
)
def test_keys_with_pauses_between_them(toy, ann, twiml, gap, entries, seconds):
    toy.pages["/voice"] = toy.pages["/turn"] = twiml
    call = ann.call()
    before = call.duration
    call.press("123", gap)
    assert (results(toy), call.duration - before) == (entries, pytest.approx(seconds))
