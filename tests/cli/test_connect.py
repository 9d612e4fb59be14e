import pytest
from click.testing import CliRunner

from wordline.cli import main
from wordline.sim.account import MessagingService
from wordline.sim.rest import RestApi
from wordline.telephony.twiml import RETRIES

ORIGIN = "https://wordline.example"


@pytest.fixture
def connect(rig, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    names = "twilio_account_sid twilio_auth_token twilio_number twilio_api_base_url public_url"
    env = {name.upper(): getattr(rig.settings, name) for name in names.split()}

    def run(*arguments, **changes):
        result = CliRunner().invoke(
            main, ["connect", *arguments], env=env | changes, catch_exceptions=False
        )
        assert (env | changes)["TWILIO_AUTH_TOKEN"] not in result.output
        return result

    return run


@pytest.fixture
def line(rig):
    line = rig.stand_in.line
    line.sms_url, line.voice_url, line.status_callback = "https://old.example/texts", "", ""
    line.voice_method = "GET"
    return line


@pytest.fixture
def intercept(monkeypatch):
    """Pass each of the stand-in's REST replies through `change(method, path, status, body)`."""

    def install(change):
        answer = RestApi.answer
        monkeypatch.setattr(
            RestApi,
            "answer",
            lambda api, method, path, *rest: change(
                method, path, *answer(api, method, path, *rest)
            ),
        )

    return install


def test_sets_every_webhook_and_the_number_then_plays(connect, line, rig):
    result = connect()
    assert result.exit_code == 0
    assert "warning" not in result.output
    assert line.sms_url == line.sms_fallback_url == f"{ORIGIN}/sms{RETRIES}"
    assert (line.voice_url, line.voice_method) == (f"{ORIGIN}/voice{RETRIES}", "POST")
    assert line.voice_fallback_url == f"{ORIGIN}/voice/fallback{RETRIES}"
    assert line.status_callback == f"{ORIGIN}/voice/status{RETRIES}"
    assert rig.player("Ann").text("NEW AXE SOLO")
    caller = rig.player("Bob")
    assert caller.ring()
    caller.hang_up()
    assert not rig.stand_in.alerts


def test_shows_each_field_before_and_after_but_no_password(connect, line):
    line.voice_fallback_url = "https://ann:sesame@old.example/oops"
    rows = dict(row.split(maxsplit=1) for row in connect().output.splitlines())
    assert rows["sms_url"] == f"https://old.example/texts -> {ORIGIN}/sms{RETRIES}"
    assert rows["voice_url"] == f"(not set) -> {ORIGIN}/voice{RETRIES}"
    assert rows["voice_method"] == "GET -> POST"
    assert rows["sms_method"] == "POST (unchanged)"
    assert rows["voice_fallback_url"].startswith("https://***@old.example/oops -> ")


def test_a_second_run_and_a_dry_run_write_nothing(connect, line, intercept):
    methods = []
    intercept(lambda method, path, *reply: methods.append(method) or reply)
    assert "6 of 10 fields would be" in connect("--dry-run").output
    assert "POST" not in methods
    connect()
    again = connect()
    assert methods.count("POST") == 1
    assert again.output.count("(unchanged)") == 10
    assert "already points at" in again.output


@pytest.mark.parametrize(
    ("field", "words"),
    [
        ("sms_application_sid", "TwiML App (XX1) takes the number's texts"),
        ("voice_application_sid", "TwiML App (XX1) takes the number's calls"),
        ("trunk_sid", "SIP trunk (XX1) takes the number's calls"),
    ],
)
def test_warns_of_an_override_and_leaves_it_alone(connect, line, field, words):
    setattr(line, field, "XX1")
    result = connect()
    assert result.exit_code == 0
    assert f"warning  A {words}" in result.output
    assert getattr(line, field) == "XX1"


@pytest.mark.parametrize(
    ("service", "warned"),
    [
        ({}, True),
        ({"inbound_request_url": "https://old.example/texts"}, True),
        ({"inbound_request_url": f"{ORIGIN}/sms"}, False),
        ({"use_inbound_webhook_on_number": True}, False),
        ({"phone_numbers": ["+12025550199"]}, False),
    ],
)
def test_warns_only_of_a_service_that_takes_texts_elsewhere(connect, line, rig, service, warned):
    ours = MessagingService("Quiz", **{"phone_numbers": [line.phone_number]} | service)
    rig.stand_in.account.services = [MessagingService("Other"), ours]
    result = connect()
    assert result.exit_code == 0
    assert ('warning  The Messaging Service "Quiz"' in result.output) == warned


def test_carries_on_when_services_and_fields_are_missing(connect, line, intercept):
    def sparse(method, path, status, body):
        if "Services" in path:
            return 404, {}
        number = {"sid": line.sid, "phone_number": line.phone_number}
        return status, {"incoming_phone_numbers": [number]} if method == "GET" else number

    intercept(sparse)
    result = connect()
    assert result.exit_code == 0
    assert "Messaging Services couldn't be read" in result.output
    assert line.voice_url.startswith(ORIGIN)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (
            {"TWILIO_AUTH_TOKEN": "not-the-token"},
            "refuses TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN",
        ),
        ({"TWILIO_NUMBER": "+12025550199"}, "+12025550199 is not one of this account's"),
        ({"TWILIO_NUMBER": "+1202555010"}, "+1202555010 is not one of this account's"),
        ({"PUBLIC_URL": ""}, "PUBLIC_URL must be set"),
    ],
)
def test_a_wrong_setting_is_named_and_nothing_changes(connect, line, changes, words):
    result = connect(**changes)
    assert result.exit_code == 1
    assert words in result.stderr
    assert line.sms_url == "https://old.example/texts"


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        ((400, {"code": 21402, "message": "Invalid URL"}), "Invalid URL"),
        ((500, {"message": "a-token-for-tests broke us"}), "HTTP 500"),
        ((200, ["surprise"]), "not one that Twilio's API gives"),
        ((200, {"sms_url": "https://old.example/texts"}), "didn't keep sms_url"),
    ],
)
def test_a_failed_update_is_not_called_a_success(connect, line, intercept, reply, words):
    intercept(lambda method, path, *usual: reply if method == "POST" else usual)
    result = connect()
    assert result.exit_code == 1
    assert words in result.stderr
    assert "points at" not in result.output
