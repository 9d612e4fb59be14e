from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from twilio.request_validator import RequestValidator

from harness.rig import ACCOUNT
from wordline.dialog.commands import WORDINGS
from wordline.dialog.sms import inbound
from wordline.dialog.voice import calling
from wordline.engine.phone import Phone
from wordline.engine.table import Table
from wordline.segments import is_gsm, segments

PATHS = ["/sms", "/sms/status", "/voice", "/voice/turn", "/voice/status", "/voice/fallback"]
PATHS += ["/voice/answered"]
FORM = {"MessageSid": "SM1", "CallSid": "CA1", "From": "+12025550111", "Body": "NEW AXE SOLO"}


def post(rig, path, form, *, token=ACCOUNT["twilio_auth_token"], origin=ACCOUNT["public_url"]):
    """Signed by the SDK, and delivered over plain local http, as from behind a proxy."""
    signature = RequestValidator(token).compute_signature(origin + path, form)
    return rig.app.test_client().post(path, data=form, headers={"X-Twilio-Signature": signature})


@pytest.mark.parametrize("path", PATHS)
def test_every_post_needs_the_signature(rig, path):
    client = rig.app.test_client()
    assert client.post(path, data=FORM).status_code == 403
    assert client.post(path, data=FORM, headers={"X-Twilio-Signature": "é"}).status_code == 403
    assert post(rig, path, FORM, token="wrong").status_code == 403
    assert post(rig, path, FORM, origin="http://localhost").status_code == 403
    assert rig.stored_keys() == []


@pytest.mark.parametrize("origin", ["https://wordline.example", "https://wordline.example:443"])
def test_a_text_signed_for_the_public_url_gets_empty_twiml(rig, origin):
    response = post(rig, "/sms?a=%2C%3A", FORM, origin=origin)
    assert (response.status_code, response.mimetype) == (200, "text/xml")
    assert response.text.endswith("<Response />")


@pytest.mark.parametrize(
    ("path", "field"), [("/sms", "From"), ("/sms", "MessageSid"), ("/voice", "CallSid")]
)
def test_a_missing_field_is_named(rig, path, field):
    response = post(rig, path, {name: value for name, value in FORM.items() if name != field})
    assert response.status_code == 400
    assert field in response.text


def test_a_request_over_64_kb_is_refused(rig):
    assert post(rig, "/sms", FORM | {"Body": "a" * 65_536}).status_code == 413


@pytest.mark.parametrize(
    "body", [None, "", " \n", "😀👍", "\x00\x0b\x1b", "a" * 60_000, "{{ 7*7 }}", "</Message><Sms>"]
)
def test_an_unusable_text_gets_help_and_changes_nothing(rig, body):
    ann = rig.player("Ann")
    ann.text("NEW AXE BOT")
    before = ann.table
    form = {"MessageSid": "SM2", "From": ann.number} | ({} if body is None else {"Body": body})
    assert post(rig, "/sms", form).status_code == 200
    rig.settle()
    assert "text PLAY + word" in ann.last or "Text YES or NO" in ann.last
    assert ann.table == before


def test_one_message_twice_at_the_same_instant_is_one_move_and_one_text_a_phone(rig):
    ann, bob = rig.table_of("AXE", "Ann", "Bob")
    told = len(ann.texts), len(bob.texts)
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda _: ann.phone.text("pass", sid="SM" + "1" * 32), range(6)))
    rig.settle()
    rig.wait(60)
    ann.phone.text("pass", sid="SM" + "1" * 32)
    rig.settle()
    assert (len(ann.texts), len(bob.texts)) == (told[0] + 1, told[1] + 1)
    assert ann.view["waiting_for"] == ["Bob"]


def test_two_joins_at_the_same_instant_leave_a_phone_knowing_both_tables(rig):
    hosts, bob = [rig.player("Ann"), rig.player("Cy")], rig.player("Bob")
    for host in hosts:
        host.text("NEW AXE")
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda host: bob.phone.text(f"JOIN {host.view['code']}"), hosts))
    assert [len(host.view["seats"]) for host in hosts] == [2, 2]
    places = rig.get(Phone, bob.number).places
    assert {place.table for place in places} == {host.table.id for host in hosts}


def test_every_key_expires(rig):
    ann, *_ = rig.table_of("WARS", "Ann", "Bob")
    cy = rig.player("Cy", "anonymous")
    cy.ring()
    cy.press("9999#")
    cy.say("daily")
    ann.phone.text("RULES")
    assert len({key.split(":")[1] for key in rig.stored_keys()}) > 10
    assert [key for key in rig.stored_keys() if rig.store.redis.ttl(key) == -1] == []


def test_healthz_reports_what_is_overdue(rig):
    ann = rig.player("Ann")
    ann.phone.text("NEW WARS BOT")
    rig.clock.advance(200)
    assert rig.app.test_client().get("/healthz").json == {
        "store": "up",
        "oldest_overdue_timer_seconds": 17,
        "oldest_unsent_text_seconds": 200,
    }


def test_the_stand_in_and_its_phones_are_never_mounted(rig):
    routes = {rule.rule for rule in rig.app.url_map.iter_rules()}
    assert routes == {*PATHS, "/", "/healthz", "/score-sheet.pdf", "/site.css", "/icon.svg"}


@pytest.mark.faulty
def test_a_fault_in_a_text_is_apologised_for(rig, monkeypatch):
    ann = rig.player("Ann")
    ann.text("NEW AXE SOLO")
    with monkeypatch.context() as patch:
        patch.setattr(inbound, "receive", lambda *_: 1 / 0)
        assert "Nothing is lost" in ann.text("cat")
    assert "CAT +3" in ann.text("cat")


@pytest.mark.faulty
def test_a_fault_in_a_call_is_apologised_for_and_the_call_goes_on(rig, monkeypatch):
    ann = rig.player("Ann")
    ann.ring()
    ann.say("new axe solo")
    with monkeypatch.context() as patch:
        patch.setattr(calling, "turn", lambda *_: 1 / 0)
        assert "Your game is safe" in ann.say("play fjord")
    ann.listen()
    ann.say("play fjord")
    assert ann.view["seats"][0]["words"] == ["fjord"]


@pytest.mark.parametrize("stored", [b"\xff not json", b'{"version": 99, "data": {}}'])
def test_an_unreadable_table_is_kept_and_its_player_told(rig, stored):
    ann = rig.player("Ann")
    ann.text("NEW AXE SOLO")
    key = rig.store.keys.record(Table, ann.table.id)
    rig.store.redis.set(key, stored, ex=60)
    assert "can't be opened" in ann.text("cat")
    assert "Your turn" in ann.text("NEW AXE SOLO")
    assert rig.store.redis.get(key) == stored


@pytest.mark.faulty
def test_an_unreadable_phone_is_kept_until_it_asks_to_be_forgotten(rig):
    ann = rig.player("Ann")
    rig.store.redis.set(rig.store.keys.record(Phone, ann.number), b"junk", ex=60)
    assert "FORGET ME" in ann.text("NEW AXE SOLO")
    ann.text("forget me")
    assert "Your turn" in ann.text("NEW AXE SOLO")


WAYS = sorted(
    {
        way
        for part in ("alone", "loose", "leading", "options", "games")
        for ways in WORDINGS[part].values()
        for way in ways
    }
)
PIECES = st.one_of(
    st.sampled_from(WAYS),
    st.sampled_from(["players", "Ann", "Bob:", "cat", "3", "4827", "²", "٣"]),
    st.text(max_size=8),
)
MESSAGES = st.lists(PIECES, min_size=1, max_size=4).map(" ".join)


@pytest.mark.parametrize("game", ["AXE", "WARS"])
def test_any_texts_get_short_plain_answers(rig, game):
    players = rig.table_of(game, "Ann", "Bob")

    @settings(max_examples=75)
    @given(st.sampled_from(players), MESSAGES)
    def fuzz(player, body):
        player.text(body, after=31)

    fuzz()
    texts = [text for player in players for text in player.texts]
    assert all(is_gsm(text) for text in texts)
    assert all(
        segments(text) <= 2 or "Axe-a-Word: take" in text or "Wars: dice" in text for text in texts
    )


def test_any_fields_get_no_500(rig):
    names = [
        "MessageSid",
        "CallSid",
        "From",
        "To",
        "Body",
        "Digits",
        "SpeechResult",
        "Confidence",
        "CallStatus",
        "CallDuration",
        "ErrorCode",
        "OptOutType",
    ]
    values = st.one_of(
        MESSAGES, st.sampled_from(["+12025550111", "CA1", "completed", "21610", "nan", "-1", "*"])
    )
    queries = st.dictionaries(
        st.sampled_from(["response", "key", "news", "quiet", "warned"]),
        st.sampled_from(["0", "1", "-1", "x", "9" * 30]),
    )

    @settings(max_examples=200)
    @given(st.sampled_from(PATHS), queries, st.dictionaries(st.sampled_from(names), values))
    def fuzz(path, query, changes):
        url = f"{path}?{urlencode(query)}" if query else path
        assert post(rig, url, FORM | changes).status_code in (200, 204, 400)

    fuzz()
