import threading

import pytest
from werkzeug.serving import make_server

from wordline.sim import MessagingService, StandIn, TwimlError, over_http, sign


def test_the_signature_matches_twilios_published_example():
    form = {
        "To": "+18005551212",
        "From": "+14158675310",
        "Digits": "1234",
        "Caller": "+14158675310",
        "CallSid": "CA1234567890ABCDE",
    }
    url = "https://example.com/myapp.php?foo=1&bar=2"
    assert sign("12345", url, form) == "L/OH5YylLD5NRKLltdqwSvS0BnU="


def test_the_sdk_accepts_the_signature_of_awkward_text(twilio, toy):
    assert twilio.post("/sms?a=%2C&b=%C3%A9", {"Body": " é🎲&=\r\n\x00", "Empty": ""}).ok
    assert toy.forms("/sms") == [{"Body": " é🎲&=\r\n\x00", "Empty": ""}]
    twilio.account.auth_token = "wrong"
    assert twilio.post("/sms", {}).status == 403


@pytest.mark.parametrize(
    ("fragment", "attempts"),
    [("", 1), ("#rc=3", 1), ("#rp=5xx", 2), ("#rc=3&rp=ct,5xx", 4), ("#rc=5&rp=all", 6)],
)
def test_the_fragment_sets_the_retry_policy(twilio, toy, ann, fragment, attempts):
    toy.pages["/sms"] = ("", 500)
    twilio.line.sms_url += fragment
    assert ann.text("hi").status == 500
    tokens = [headers["I-Twilio-Idempotency-Token"] for _, _, headers in toy.requests]
    assert tokens == tokens[:1] * attempts


def test_the_fallback_is_told_what_failed(twilio, toy, ann):
    toy.pages = {"/sms": ("", 500), "/sorry": "<Message>Sorry</Message>"}
    twilio.line.sms_fallback_url = twilio.public_url + "/sorry"
    ann.text("hi")
    [form] = toy.forms("/sorry")
    assert (form["ErrorCode"], form["ErrorUrl"]) == ("11200", twilio.line.sms_url)
    assert [message.body for message in ann.inbox] == ["Sorry"]
    assert twilio.alerts == [(twilio.line.sms_url, 500)]


def test_overrides_take_traffic_away_from_the_server(twilio, toy, ann):
    twilio.account.services.append(MessagingService("Other", [twilio.number], "https://x.example"))
    twilio.line.trunk_sid = "TK1"
    assert ann.text("hi").status == 502
    with pytest.raises(TwimlError, match="11200"):
        ann.call()
    assert not toy.forms("/sms") + toy.forms("/voice")


def test_over_http_reaches_a_server_until_it_stops(twilio, toy):
    toy.parrot()
    server = make_server("127.0.0.1", 0, toy.app)
    thread = threading.Thread(target=server.handle_request)
    thread.start()
    deliver = over_http(f"http://127.0.0.1:{server.port}")
    remote = StandIn("AC1", "token", twilio.number, twilio.public_url, deliver=deliver)
    phone = remote.phone("+12025550101")
    phone.text("café")
    thread.join()
    server.server_close()
    assert [message.body for message in phone.inbox] == ["Got café"]
    assert phone.text("again").status == 502


def test_one_503_ends_a_call_unless_that_very_url_asks_for_retries(twilio, toy, ann):
    toy.pages = {"/voice": '<Gather action="/a#rp=5xx&amp;rc=2"/>', "/a": "<Gather/>"}
    call = ann.call()
    twilio.webhooks.fail(2, path="/a")
    assert ann.text("elsewhere").ok
    call.press("1#")
    assert "/a" not in twilio.webhooks.unretried
    twilio.webhooks.fail()
    with pytest.raises(TwimlError, match="503"):
        call.press("2#")
    assert "/a" in twilio.webhooks.unretried
    assert [form["Digits"] for form in toy.forms("/a")] == ["1"]


@pytest.mark.parametrize("override", ["rc=6", "rp=503", "rt=15001", "retries=2"])
def test_a_wrong_override_is_an_error(twilio, ann, override):
    twilio.line.sms_url += f"#{override}"
    with pytest.raises(TwimlError, match=override):
        ann.text("hi")
