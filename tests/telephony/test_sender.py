import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from wordline.dialog.sms.compose import Text
from wordline.engine.phone import Phone
from wordline.segments import segments
from wordline.sim import Fault
from wordline.sim.carrier import RefusedError
from wordline.store import outbox
from wordline.store.inspection import all_sent, spending
from wordline.store.transaction import Store, StoreDownError
from wordline.telephony.rest import Messenger, SendResult
from wordline.telephony.sender import Sender

TODAY = date(2026, 12, 25)
HELD = "Replies resume in 30 s"


class Killed(BaseException):
    """A process's end, which nothing in it can handle."""


def post(rig, number, news="Your turn.", **more):
    texts, now = [(number, Text(rig.clock(), news, **more))], rig.clock()
    rig.store.run(lambda t: outbox.post(t, texts, now))


def fail(rig, fault, *, times=1000):
    """Make sends fail with a `Fault` or an exception. Returns the times of all the tries."""
    tries, began = [], rig.clock()

    def ask(_):
        tries.append(rig.clock() - began)
        if len(tries) > times:
            return None
        if isinstance(fault, Exception):
            raise fault
        return fault

    rig.stand_in.fault = ask
    return tries


def run_for(rig, seconds):
    rig.settle()
    for _ in range(seconds):
        rig.wait(1)


def spent(rig):
    return spending(rig.store, TODAY).get("segments", 0)


def logged(caplog, event):
    return [record.fields for record in caplog.records if record.msg == event]


def die_after_sending(rig, number, monkeypatch):
    send = Messenger.send

    def send_and_die(*message):
        send(*message)
        raise Killed

    with monkeypatch.context() as patch:
        patch.setattr(Messenger, "send", send_and_die)
        with pytest.raises(Killed):
            Sender(rig.service).attend(number)


def test_retries_start_within_two_seconds_and_back_off(rig):
    ann = rig.player("Ann")
    tries = fail(rig, Fault.SERVER_ERROR, times=7)
    post(rig, ann.number)
    run_for(rig, 100)
    assert tries == [0, 1, 3, 7, 15, 31, 61, 91]
    assert ann.texts == ["Your turn."]
    tries = fail(rig, Fault.SERVER_ERROR, times=1)
    post(rig, ann.number)
    run_for(rig, 2)
    assert tries == [0, 1]


@pytest.mark.parametrize(
    ("fault", "copies", "charged"),
    [
        (Fault.TOO_MANY_REQUESTS, 1, 1),
        (Fault.SERVER_ERROR, 1, 1),
        (RefusedError(20003, "Authenticate", 401), 1, 1),
        (RefusedError(21408, "Country not enabled"), 1, 1),
        (RefusedError(21606, "Wrong From"), 1, 1),
        (RefusedError(21611, "Queue full"), 1, 1),
        (RefusedError(0, "Gateway timeout", 504), 1, 2),
        (Fault.DROP_BEFORE, 1, 2),
        (Fault.DROP_AFTER, 2, 2),
    ],
)
def test_only_an_unknown_outcome_doubles_a_text_or_its_charge(rig, fault, copies, charged):
    ann = rig.player("Ann")
    fail(rig, fault, times=1)
    post(rig, ann.number)
    run_for(rig, 4)
    assert (len(ann.texts), spent(rig)) == (copies, charged)


def test_a_send_is_recorded_while_webhooks_hold_every_connection_that_they_can(rig):
    ann, pool, held = rig.player("Ann"), rig.store.redis.connection_pool, []
    rig.stand_in.fault = lambda _: held.extend(
        pool.get_connection() for _ in range(pool.max_connections)
    )
    post(rig, ann.number)
    sender = Sender(rig.service)
    sender.close()  # So that it gives up, rather than hang the test.
    try:
        sender.attend(ann.number)
    finally:
        for connection in held:
            pool.release(connection)
    assert held
    assert all_sent(rig.store)


def test_a_connection_that_was_never_made_sent_nothing(rig):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        origin = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        messenger = Messenger(rig.settings.model_copy(update={"twilio_api_base_url": origin}))
        assert messenger.send("+12025550142", "Hello.", None) is SendResult.RETRY


@pytest.mark.parametrize("code", [21211, 21617, 29999])
def test_a_permanent_error_is_never_retried_and_blocks_no_later_text(rig, caplog, code):
    ann = rig.player("Ann")
    tries = fail(rig, RefusedError(code, "No"), times=1)
    post(rig, ann.number, "First.")
    rig.settle()
    rig.wait(600)
    assert (tries, spent(rig)) == ([0], 0)
    assert logged(caplog, "send_failed")[0]["code"] == code
    post(rig, ann.number, "Second.")
    rig.settle()
    assert ann.texts == ["Second."]


@pytest.mark.parametrize("at_once", [True, False], ids=["refused", "by callback"])
@pytest.mark.parametrize("why", ["opted_out", "landline"])
def test_a_phone_that_cannot_be_texted_is_left_alone_and_play_goes_on(rig, why, at_once):
    ann, bob, cy = rig.table_of("axe", "Ann", "Bob", "Cy")
    rig.stand_in.carrier.refuses_at_once = at_once
    setattr(bob.phone, why, True)
    ann.text("tinder")
    assert getattr(rig.get(Phone, bob.number), why)
    assert ann.view["waiting_for"] == ["Cy"]
    tried = []
    rig.stand_in.fault = tried.append
    post(rig, bob.number)
    assert "CHUM" in cy.text("chum")
    assert set(tried) == {ann.number, cy.number}


def test_texts_that_were_waiting_at_a_stop_are_never_sent(rig):
    ann = rig.player("Ann")
    tries = fail(rig, Fault.SERVER_ERROR, times=1)
    ann.text("MENU")
    ann.text("STOP", after=0)
    run_for(rig, 3)
    assert len(tries) == 1
    assert ann.text("START")


def test_only_its_confirmation_follows_an_opt_out(rig):
    ann = rig.player("Ann")
    rig.put(Phone(ann.number, opted_out=True))
    post(rig, ann.number)
    post(rig, ann.number, "No more texts.", confirms_opt_out=True)
    rig.settle()
    assert ann.texts == ["No more texts."]


def test_a_prompt_expires_with_its_question_and_news_does_not(rig):
    ann, bob = rig.player("Ann"), rig.player("Bob")
    fail(rig, Fault.SERVER_ERROR, times=2)
    post(rig, ann.number, "Bob drew an E.", prompt="Your question.", stale_at=rig.clock() + 5)
    post(rig, bob.number, "", prompt="Your question.", stale_at=rig.clock() + 5)
    rig.settle()
    rig.wait(5)
    assert (ann.texts, bob.texts) == (["Bob drew an E."], [])
    assert all_sent(rig.store)


def test_only_a_bare_prompt_may_expire_in_twilios_queue(rig, monkeypatch):
    forms = []
    monkeypatch.setattr("wordline.sim.rest.RestApi._check_send", lambda _, form: forms.append(form))
    for news, seconds in (("", 180), ("", 1), ("Bob drew an E.", 180)):
        post(rig, "+12025550142", news, prompt="Your question.", stale_at=rig.clock() + seconds)
        rig.settle()
    assert [form.get("ValidityPeriod") for form in forms] == ["180", "30", None]


def test_a_backlog_merges_with_all_its_news_and_only_the_last_prompt(rig):
    ann, news = rig.player("Ann"), [f"This is the news of move {n}." for n in range(15)]
    post(rig, ann.number, "", greeting="Reply STOP to opt out:")
    for n, each in enumerate(news):
        post(rig, ann.number, each, prompt=f"Prompt {n}.")
    rig.settle()
    assert list(map(segments, ann.texts)) == [2, 1]
    assert " ".join(ann.texts) == f"Reply STOP to opt out: {' '.join(news)} Prompt 14."


def test_sixty_texts_in_a_minute_all_count_and_never_trip_the_loop_guard(rig):
    ann = rig.player("Ann")
    ann.text("NEW AXE SOLO")
    rig.wait(60)
    for n in range(60):
        ann.text("OOPS" if n % 2 else "tinder", after=1)
        assert len(ann.table.state.moves) == (n + 1) % 2
    ann.text("chum", after=1)
    run_for(rig, 32)
    assert rig.stand_in.loop_guard_trips == []
    inbox = ann.phone.inbox
    (held,) = [n for n, message in enumerate(inbox) if HELD in message.body]
    assert 30 <= inbox[held + 1].at - inbox[held].at <= 32
    assert "CHUM" in ann.last


def test_texts_of_unknown_fate_count_towards_the_loop_guard(rig, monkeypatch):
    ann = rig.player("Ann")
    for n in range(40):
        post(rig, ann.number, f"News {n}.")
        if n in (1, 2, 3):
            die_after_sending(rig, ann.number, monkeypatch)
            rig.wait(15)
        elif n in (5, 6, 7):
            fail(rig, Fault.DROP_AFTER, times=1)
            rig.settle()
        rig.wait(2)
    rig.wait(31)
    assert rig.stand_in.loop_guard_trips == []
    assert "News 39." in ann.last


def test_a_text_that_the_loop_guard_refuses_goes_after_the_block(rig):
    ann = rig.player("Ann")
    tries = fail(rig, RefusedError(14107, "Rate limit"), times=1)
    post(rig, ann.number)
    run_for(rig, 32)
    assert (tries, ann.texts) == ([0, 31], ["Your turn."])


@pytest.mark.parametrize(
    ("countries", "texted"),
    [("US,CA", {"US", "CA"}), ("JM,GB", {"JM", "GB"})],
)
def test_only_the_listed_countries_are_texted(make_rig, countries, texted):
    rig = make_rig(wordline_countries=countries)
    numbers = {
        "US": "+12025550142",
        "CA": "+14165550142",
        "JM": "+18765550142",
        "DO": "+18095550142",
        "BS": "+12425550142",
        "GB": "+442079460142",
    }
    players = [rig.player(*each) for each in numbers.items()]
    for player in players:
        player.text("MENU")
        post(rig, player.number)
    rig.settle()
    assert {player.label for player in players if player.texts} == texted
    assert all_sent(rig.store)


def test_a_dead_senders_lease_lapses_within_twenty_seconds(rig, monkeypatch):
    ann = rig.player("Ann")
    post(rig, ann.number)
    die_after_sending(rig, ann.number, monkeypatch)
    run_for(rig, 14)
    assert len(ann.texts) == 1
    run_for(rig, 5)
    assert (len(ann.texts), spent(rig)) == (2, 2)


def test_an_outage_longer_than_a_lease_doubles_no_text(rig, monkeypatch):
    ann, run = rig.player("Ann"), Store.run
    sent, refused, back = threading.Event(), threading.Event(), threading.Event()

    def run_unless_cut_off(store, work, urgent=False):
        if threading.current_thread().name.startswith("cut") and sent.is_set() != back.is_set():
            refused.set()
            raise StoreDownError
        return run(store, work, urgent)

    monkeypatch.setattr(Store, "run", run_unless_cut_off)
    rig.stand_in.fault = lambda _: sent.set()
    post(rig, ann.number)
    with ThreadPoolExecutor(1, "cut off") as pool:
        attending = pool.submit(Sender(rig.service).attend, ann.number)
        assert refused.wait(10)
        rig.wait(300)  # Another sender reaches the store first.
        back.set()
        attending.result()
    run_for(rig, 5)
    assert ann.texts == ["Your turn."]
