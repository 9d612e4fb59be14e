from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from wordline.sim import (
    Campaign,
    CustomerProfile,
    Delivery,
    Fault,
    MessagingService,
    TollFreeVerification,
)


@pytest.fixture
def send(twilio, sdk, ann):
    def send(**changes):
        callback = twilio.public_url + "/sms/status"
        fields = {"to": ann.number, "from_": twilio.number, "body": "hi"}
        return sdk.messages.create(**fields | changes, status_callback=callback)

    return send


def reports(twilio, toy):
    twilio.agenda.run_due()
    return [(form["MessageStatus"], form.get("ErrorCode")) for form in toy.forms("/sms/status")]


def test_a_send_arrives_and_is_reported(twilio, toy, ann, send, time):
    message = send(body="é" * 161)
    assert (message.status, message.num_segments) == ("queued", "2")
    assert message.date_created.timestamp() == time()
    assert ann.inbox == [("é" * 161, 2, time(), False)]
    assert reports(twilio, toy) == [("sent", None), ("delivered", None)]


def test_a_running_agenda_posts_callbacks_by_itself(twilio, toy, send):
    with twilio.agenda.running():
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
def test_bad_sends_are_refused(send, changes, code, refusal):
    assert refusal(send, **changes) == (400, code)


def test_a_wrong_token_is_refused(twilio, send, refusal):
    twilio.account.auth_token = "rotated"
    assert refusal(send) == (401, 20003)


@pytest.mark.parametrize(
    ("kind", "at_once", "later"),
    [("opted_out", 21610, ("failed", "21610")), ("landline", 21614, ("undelivered", "30006"))],
)
def test_unreachable_phones_fail_at_once_or_later(
    twilio, toy, ann, send, kind, at_once, later, refusal
):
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


def test_faults_strike_one_recipient(twilio, ann, send, refusal):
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


def test_the_number_can_be_found_and_pointed_elsewhere(twilio, toy, sdk, ann, refusal):
    assert sdk.incoming_phone_numbers.list(phone_number="+12025550000") == []
    [number] = sdk.incoming_phone_numbers.list(phone_number=twilio.number)
    assert number.capabilities["sms"]
    url = twilio.public_url + "/new#rc=2"
    assert refusal(number.update, sms_url="nowhere") == (400, 21402)
    assert number.update(sms_url=url, voice_application_sid="").sms_url == url
    ann.text("hi")
    assert len(toy.forms("/new")) == 1
    assert refusal(sdk.incoming_phone_numbers("PN0").fetch) == (404, 20404)


def test_the_account_and_its_services_can_be_read(twilio, sdk, send, refusal):
    twilio.account.type = "Trial"
    twilio.account.services.append(MessagingService("Campaign", [twilio.number]))
    account = sdk.api.accounts(twilio.account.sid).fetch()
    assert (account.type, account.status) == ("Trial", "active")
    assert refusal(send) == (400, 21608)
    [service] = sdk.messaging.v1.services.list()
    assert service.use_inbound_webhook_on_number is False
    assert [sender.sid for sender in service.phone_numbers.list()] == [twilio.line.sid]


def test_texts_queue_at_the_sending_rate_and_expire_there(twilio, toy, ann, send, wait, time):
    twilio.carrier.segments_per_second, start = 1, time()
    send(body="a" * 400)
    send(body="stale", validity_period=2)
    send(body="fresh", validity_period=3)
    assert (ann.inbox, twilio.carrier.backlog) == ([], 4)
    wait(2)
    assert reports(twilio, toy) == [("sent", None), ("delivered", None), ("failed", "30036")]
    wait(9)
    assert [(text.body[:5], text.at - start) for text in ann.inbox] == [("aaaaa", 2), ("fresh", 3)]
    assert twilio.carrier.lost == [(ann.number, "stale", 30036)]


def test_a_queue_of_ten_hours_takes_no_more(twilio, send, refusal):
    twilio.carrier.segments_per_second = 1 / 36_001
    send()
    assert refusal(send) == (400, 21611)


def test_a_carrier_can_be_slow_lose_a_text_or_keep_quiet(twilio, toy, ann, send, wait):
    fates = {
        "slow": Delivery(20, None, 5),
        "lost": Delivery(3, 30007),
        "quiet": Delivery(0, None, None),
    }
    twilio.carrier.delivery = lambda to, body: fates[body]
    for body in fates:
        send(body=body)
    wait(24)
    assert [text.body for text in ann.inbox] == ["quiet", "slow"]
    assert reports(twilio, toy) == [("sent", None)] * 3 + [("undelivered", "30007")]
    wait(1)
    assert reports(twilio, toy)[4:] == [("delivered", None)]


def test_registrations_can_be_read(twilio, sdk):
    account = twilio.account
    account.services += [MessagingService("A", campaign=Campaign("FAILED")), MessagingService("B")]
    account.toll_free_verifications.append(TollFreeVerification("IN_REVIEW"))
    account.customer_profiles.append(CustomerProfile("draft"))
    campaigns = [service.us_app_to_person.list() for service in sdk.messaging.v1.services.list()]
    assert [[c.campaign_status for c in found] for found in campaigns] == [["FAILED"], []]
    verifications = sdk.messaging.v1.tollfree_verifications
    [verification] = verifications.list(tollfree_phone_number_sid=twilio.line.sid)
    assert (verification.status, verification.tollfree_phone_number) == ("IN_REVIEW", twilio.number)
    assert verifications.list(tollfree_phone_number_sid="PN0") == []
    assert [profile.status for profile in sdk.trusthub.v1.customer_profiles.list()] == ["draft"]
