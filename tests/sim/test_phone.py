import pytest

from wordline.sim import TwimlError


def test_a_text_carries_twilios_fields(twilio, toy, ann):
    ann.text("a" * 161, sid="SM1")
    [form] = toy.forms("/sms")
    expected = {"MessageSid": "SM1", "From": ann.number, "To": twilio.number, "NumSegments": "2"}
    assert form.items() >= expected.items()
    assert twilio.phone(ann.number) is ann


def test_stop_blocks_replies_until_start_and_both_reach_the_server(toy, ann):
    toy.parrot()
    for body in [" stop. ", "help", "Start", "stop please", "yes"]:
        ann.text(body)
    assert len(toy.forms("/sms")) == 5
    bodies = ["stock" if message.stock else message.body for message in ann.unread()]
    assert bodies == ["stock", "stock", "Got Start", "Got stop please", "Got yes"]
    assert ann.unread() == []


def test_a_plain_reply_is_texted_to_the_sender(toy, ann):
    toy.pages["/sms"] = ("OK", {"Content-Type": "text/plain"})
    ann.text("hi")
    assert ann.inbox[0].body == "OK"


@pytest.mark.parametrize("twiml", ["<Message/>", "<Message>a</Message>" * 11, "<Hangup/>"])
def test_bad_messaging_twiml_is_an_error(toy, ann, twiml):
    toy.pages["/sms"] = twiml
    with pytest.raises(TwimlError):
        ann.text("hi")


def test_the_tally_prices_texts_and_calls(toy, ann):
    toy.parrot()
    ann.text("help")
    call = ann.call()
    for _ in range(4):
        call.wait()
    call.hang_up()
    tally = ann.tally
    assert (tally.segments_in, tally.segments_out, tally.minutes) == (1, 1, 2)
    assert (tally.speech_gathers, tally.characters) == (5, 43)
    assert tally.dollars == pytest.approx(0.0083 + 0.0128 + 0.017 + 0.1 + 0.43 * 0.0032)
