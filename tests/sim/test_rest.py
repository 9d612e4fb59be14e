from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from twilio.base.exceptions import TwilioRestException

from wordline.sim import Fault, MessagingService


@pytest.fixture
def send(twilio, sdk, ann):
    def send(**changes):
        callback = twilio.public_url + "/sms/status"
        fields = {"to": ann.number, "from_": twilio.number, "body": "hi"}
        return sdk.messages.create(**fields | changes, status_callback=callback)

    return send


def refusal(action, **arguments):
    with pytest.raises(TwilioRestException) as caught:
        action(**arguments)
    return caught.value.status, caught.value.code


def reports(twilio, toy):
    twilio.flush_callbacks()
    return [(form["MessageStatus"], form.get("ErrorCode")) for form in toy.forms("/sms/status")]


def test_a_send_arrives_and_is_reported(twilio, toy, ann, send, time):
    message = send(body="é" * 161)
    assert (message.status, message.num_segments) == ("queued", "2")
    assert message.date_created.timestamp() == time()
    assert ann.inbox == [("é" * 161, 2, time(), False)]
    assert reports(twilio, toy) == [("sent", None), ("delivered", None)]


def test_live_callbacks_need_no_flush(twilio, toy, send):
    with twilio.live_callbacks():
        sid = send().sid
    assert [form["MessageSid"] for form in toy.forms("/sms/status")] == [sid, sid]


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"to": "anonymous"}, 21211),
        ({"body": ""}, 21602),
        ({"body": "a" * 1601}, 21617),
        ({"from_": "+12025550000"}, 21606),
        ({"validity_period": 0}, 21626),
    ],
)
def test_bad_sends_are_refused(send, changes, code):
    assert refusal(send, **changes) == (400, code)


def test_a_wrong_token_is_refused(twilio, send):
    twilio.account.auth_token = "rotated"
    assert refusal(send) == (401, 20003)


@pytest.mark.parametrize(
    ("kind", "at_once", "later"),
    [("opted_out", 21610, ("failed", "21610")), ("landline", 21614, ("undelivered", "30006"))],
)
def test_unreachable_phones_fail_at_once_or_later(twilio, toy, ann, send, kind, at_once, later):
    setattr(ann, kind, True)
    assert refusal(send) == (400, at_once)
    twilio.carrier.refuses_at_once = False
    send()
    assert reports(twilio, toy)[-1] == later
    assert ann.inbox == []


def test_the_loop_guard_counts_until_a_gap_of_thirty_seconds(twilio, toy, ann, send, time):
    for _ in range(32):
        time.sleep(29)
        send()
    assert (len(ann.inbox), twilio.loop_guard_trips) == (30, [ann.number] * 2)
    assert reports(twilio, toy)[-1] == ("failed", "14107")
    time.sleep(1)
    send()
    assert len(ann.inbox) == 31


def test_faults_strike_one_recipient(twilio, ann, send):
    faults = iter(Fault)
    twilio.fault = lambda to: next(faults) if to == ann.number else None
    assert refusal(send) == (429, 20429)
    assert refusal(send) == (500, 20500)
    assert send(to="+12025550102").status == "queued"
    for arrived in (0, 1):
        with pytest.raises(requests.ConnectionError):
            send()
        assert len(ann.inbox) == arrived


def test_concurrent_sends_all_arrive(twilio, ann, send):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: send(body=str(n)), range(20)))
    assert sorted(int(message.body) for message in ann.inbox) == list(range(20))


def test_the_number_can_be_found_and_pointed_elsewhere(twilio, toy, sdk, ann):
    assert sdk.incoming_phone_numbers.list(phone_number="+12025550000") == []
    [number] = sdk.incoming_phone_numbers.list(phone_number=twilio.number)
    assert number.capabilities["sms"]
    url = twilio.public_url + "/new#rc=2"
    assert refusal(number.update, sms_url="nowhere") == (400, 21402)
    assert number.update(sms_url=url, voice_application_sid="").sms_url == url
    ann.text("hi")
    assert len(toy.forms("/new")) == 1
    assert refusal(sdk.incoming_phone_numbers("PN0").fetch) == (404, 20404)


def test_the_account_and_its_services_can_be_read(twilio, sdk, send):
    twilio.account.type = "Trial"
    twilio.account.services.append(MessagingService("Campaign", [twilio.number]))
    account = sdk.api.accounts(twilio.account.sid).fetch()
    assert (account.type, account.status) == ("Trial", "active")
    assert refusal(send) == (400, 21608)
    [service] = sdk.messaging.v1.services.list()
    assert service.use_inbound_webhook_on_number is False
    assert [sender.sid for sender in service.phone_numbers.list()] == [twilio.line.sid]
