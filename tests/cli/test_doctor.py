import os
import re
import shutil
import socket
import subprocess
import threading
import time
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

import pytest
from click.testing import CliRunner

from harness.rig import Rig
from wordline import decks, resources, words
from wordline.cli import doctor as command
from wordline.cli import main
from wordline.cli.checks import environment, spending
from wordline.cli.checks.finding import Level, ok
from wordline.settings import Settings
from wordline.sim.account import Campaign, CustomerProfile, MessagingService, TollFreeVerification
from wordline.sim.carrier import Delivery
from wordline.sim.rest import RestApi
from wordline.store.embedded import EmbeddedServer
from wordline.telephony.account import webhooks
from wordline.words import database


@pytest.fixture(scope="module")
def redis_url(tmp_path_factory):
    """A store of this file's own, since these tests reconfigure it."""
    with EmbeddedServer(tmp_path_factory.mktemp("doctor")) as server:
        yield server.url


@pytest.fixture
def doctor(rig, monkeypatch, tmp_path):
    """Runs the named checks on a healthy set-up, with the settings changed as given."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(words, "enchant_fault", lambda: None)
    for name in [name for name in os.environ if name.startswith("WORDLINE_")]:
        monkeypatch.delenv(name)
    vars(rig.stand_in.line).update(webhooks(rig.settings.public_url))
    rig.stand_in.account.services = [
        MessagingService("Quiz", [rig.stand_in.number], use_inbound_webhook_on_number=True)
    ]
    rig.stand_in.account.service.campaign = Campaign()
    rig.stand_in.account.customer_profiles = [CustomerProfile()]
    env = {name.upper(): getattr(rig.settings, name) for name in rig.settings.model_fields_set}
    env |= {"WORDLINE_OPERATOR": "Example Club", "WORDLINE_CONTACT": "club@example.com"}
    env |= {"WORDLINE_DATA_DIR": str(tmp_path / "data"), "HOST": "127.0.0.1", "DYNO": None}

    def run(*titles, **changes):
        with monkeypatch.context() as patch:
            if titles:
                patch.setattr(command, "CHECKS", [c for c in command.CHECKS if c.title in titles])
            result = CliRunner().invoke(main, ["doctor"], env=env | changes, catch_exceptions=False)
        output = result.output
        faults, warnings = (len(re.findall(f"^{w} ", output, re.M)) for w in ("fault", "warning"))
        assert result.exit_code == (1 if faults else 0)
        assert output.count("To mend: ") == faults + warnings
        assert "sesame" not in output
        assert rig.settings.twilio_auth_token not in output
        return output

    return run


@pytest.fixture
def configure(rig):
    """Change the store's configuration for one test."""
    with ExitStack() as undo:

        def change(name, value):
            redis = rig.store.redis
            undo.callback(redis.config_set, name, redis.config_get(name)[name])
            redis.config_set(name, value)

        yield change


@pytest.fixture
def dead_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def test_a_sound_set_up_passes_and_is_left_as_it_was(doctor, rig):
    output = doctor()
    assert output.endswith("0 faults, 0 warnings.\n")
    assert re.search(r"The dictionary has \d+,\d+ words", output)
    assert rig.stored_keys() == []


def test_names_every_wrong_setting_and_checks_the_rest(doctor):
    wrong = {"PORT": "eighty", "WORDLINE_TIMEZONE": "America", "WORDLINE_COUNTRIES": "Narnia"}
    output = doctor("Store", "Twilio", PUBLIC_URL="", WORDLINE_TIMER_SECS="9", **wrong)
    assert all(f"fault    {name} is wrong" in output for name in wrong)
    assert "fault    PUBLIC_URL is not set" in output
    assert "did you mean WORDLINE_TIMER_SECONDS?" in output
    assert "It takes writes" in output
    assert "The credentials work" in output


def test_a_wrong_address_is_not_replaced_by_its_default(doctor, monkeypatch, tmp_path):
    monkeypatch.setattr("wordline.telephony.rest.client", None)
    output = doctor(
        "Store", "Twilio", REDIS_URL="redis://:sesame/1@127.0.0.1", TWILIO_API_BASE_URL="nowhere"
    )
    assert "can't be checked without REDIS_URL" in output
    assert "can't be checked without TWILIO_API_BASE_URL" in output
    assert not (tmp_path / "data").exists()


def test_an_unreadable_env_file(doctor, tmp_path):
    (tmp_path / ".env").write_text("PORT=1", encoding="utf-16")
    output = doctor("Questions")
    assert "fault    .env can't be read" in output
    assert "Wordie Wars cards" in output


@pytest.mark.parametrize(
    ("url", "levels"),
    [
        ("https://wordline.example", []),
        ("http://wordline.example", [Level.WARNING]),
        ("http://localhost:8000", [Level.FAULT]),
        ("https://192.168.1.2", [Level.FAULT]),
    ],
)
def test_public_url_is_judged_by_its_form(url, levels):
    findings = environment.public_url(Settings(_env_file=None, public_url=url))
    assert [finding.level for finding in findings] == levels


def test_a_missing_encoder_is_a_warning(doctor, tmp_path):
    output = doctor("Sentences", WORDLINE_ENCODER=str(tmp_path))
    assert "warning  The sentence encoder can't be loaded" in output


def test_warnings_alone_pass(doctor, monkeypatch, configure):
    monkeypatch.setattr(words, "enchant_fault", lambda: "Enchant's C library is missing")
    configure("appendonly", "no")
    configure("maxclients", 15)
    output = doctor(WORDLINE_OPERATOR="", WORDLINE_CONTACT="", WORDLINE_COUNTRIES="GB")
    assert output.endswith("0 faults, 6 warnings.\n")
    assert "libenchant-2-2 hunspell-en-us" in output
    assert "no append-only file" in output
    assert "It allows 15 connections" in output


def test_a_dead_store_and_a_dead_api(doctor, dead_port):
    output = doctor(
        "Store",
        "Twilio",
        REDIS_URL=f"redis://:sesame@127.0.0.1:{dead_port}",
        TWILIO_API_BASE_URL=f"http://127.0.0.1:{dead_port}",
    )
    assert "fault    The store doesn't answer" in output
    assert "fault    Twilio's API can't be reached" in output


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("maxmemory-policy", "allkeys-lru", "fault    It evicts keys when full (allkeys-lru)"),
        ("maxmemory-policy", "volatile-ttl", "fault    It evicts keys when full (volatile-ttl)"),
        ("maxmemory", 1, "fault    The store refuses writes"),
    ],
)
def test_a_store_that_would_lose_games(doctor, configure, name, value, expected):
    configure(name, value)
    assert expected in doctor("Store")


@pytest.mark.parametrize(
    ("rule", "password", "expected"),
    [
        ("-config", "sesame", "0 faults, 0 warnings"),
        ("-info", "sesame", "warning  It won't say whether it evicts"),
        ("-@write", "sesame", "fault    The store refuses writes"),
        ("resetchannels", "sesame", "fault    The store refuses writes"),
        ("-config", "sesame2", "Correct the user name and password"),
    ],
)
def test_a_store_that_restricts_its_user(doctor, rig, redis_url, rule, password, expected):
    rig.store.ask(("ACL", "SETUSER", "club", "on", ">sesame", "~*", "&*", "+@all", rule))
    assert expected in doctor("Store", REDIS_URL=redis_url.replace("//", f"//club:{password}@"))


def test_the_embedded_store(doctor, tmp_path):
    assert "0 faults, 0 warnings" in doctor("Store", REDIS_URL="")
    (tmp_path / "file").touch()
    output = doctor("Store", REDIS_URL="", WORDLINE_DATA_DIR=str(tmp_path / "file"), DYNO="web.1")
    assert "fault    WORDLINE_DATA_DIR can't be used" in output
    assert "Heroku wipes" in output


@pytest.fixture
def tls_url(tmp_path):
    """A store like Heroku's: TLS only, with a password and a self-signed certificate."""
    if not (shutil.which("redis-server") and shutil.which("openssl")):
        pytest.skip("a TLS store needs redis-server and openssl")
    certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=other"
    files = "-keyout key.pem -out cert.pem"
    subprocess.run(f"{certify} {files}".split(), cwd=tmp_path, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    serve = (
        f"redis-server --bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no "
        "--tls-cert-file cert.pem --tls-key-file key.pem --requirepass sesame"
    )
    with subprocess.Popen(serve.split(), cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert any("ready to accept" in row.lower() for row in server.stdout)
            yield f"rediss://:sesame@127.0.0.1:{port}"
        finally:
            server.kill()


def test_a_self_signed_store_works_through_its_setting(doctor, tls_url):
    assert "set WORDLINE_REDIS_VERIFY_TLS=false" in doctor("Store", REDIS_URL=tls_url)
    assert "0 faults" in doctor("Store", REDIS_URL=tls_url, WORDLINE_REDIS_VERIFY_TLS="false")
    with Rig(tls_url, wordline_redis_verify_tls=False) as rig:
        ann = rig.player("Ann")
        ann.text("NEW AXE SOLO")
        assert "FJORD" in ann.text("PLAY fjord")
        assert ann.view["seats"][0]["words"] == ["fjord"]


def test_a_backlog(doctor, rig):
    keys, long_ago = rig.store.keys, time.time() - 600
    rig.store.ask(("ZADD", keys.timers, long_ago, "t"), ("ZADD", keys.due, long_ago, "n"))
    output = doctor("Store")
    assert "fault    A timer is 6" in output
    assert "fault    A text has waited 6" in output


def test_a_cap_that_holds_texts_back_is_named_until_it_is_raised(doctor, make_rig):
    capped = make_rig(wordline_daily_segments=1)
    capped.clock.now = time.time()
    assert "general.capped" in capped.player("Ann").text("RULES", after=0).keys
    prefix = {"WORDLINE_KEY_PREFIX": capped.store.keys.prefix}
    output = doctor("Store", WORDLINE_DAILY_SEGMENTS="1", **prefix)
    assert "fault    WORDLINE_DAILY_SEGMENTS has been reached" in output
    assert "warning  WORDLINE_DAILY_SEGMENTS was reached earlier" in doctor("Store", **prefix)


def test_spending_is_shown_against_each_cap(doctor, rig):
    today = datetime.now(rig.settings.wordline_timezone).date().isoformat()
    spent = {"segments": 900, "segments:+12025550101": 800, "calls": 6000, "calls:withheld": 600}
    rig.store.redis.hset(rig.store.keys.spend(today), mapping=spent)
    output = doctor("Store", WORDLINE_DAILY_CALL_MINUTES="100")
    assert "ok       900 of 2,000 segments sent today" in output
    assert "warning  WORDLINE_PHONE_DAILY_SEGMENTS has been reached" in output
    assert "fault    WORDLINE_DAILY_CALL_MINUTES has been reached" in output
    assert "ok       10 of 360 minutes by one phone" in output
    assert "ok       0 of 2,000 listens today" in output
    assert "dearest possible day under these caps is $71 " in output


def test_the_docs_give_the_dearest_day_at_the_default_caps():
    dollars = spending.dearest_day(Settings(_env_file=None))
    assert f"**${dollars:.0f}**" in (Path(__file__).parents[2] / "docs/deploying.md").read_text()


def test_broken_cards_and_packs(doctor, monkeypatch, tmp_path):
    (tmp_path / "spelling.xlsx").write_text("not a workbook")
    monkeypatch.setattr(decks, "built_in", lambda: decks.deck.load(tmp_path))
    output = doctor("Questions", WORDLINE_PACKS_DIR=str(tmp_path))
    assert f"fault    {tmp_path / 'rex.toml'}" in output
    assert f"fault    {tmp_path / 'spelling.xlsx'}" in output


def test_a_missing_dictionary(doctor, monkeypatch):
    monkeypatch.setattr(database, "PATH", resources.QUESTIONS / "absent.sqlite")
    monkeypatch.setattr(database, "_connection", database._connection.__wrapped__)
    assert "fault    The dictionary can't be read" in doctor("Words")


def test_a_wrong_token_and_an_unknown_number(doctor):
    assert "fault    Twilio refuses" in doctor("Twilio", TWILIO_AUTH_TOKEN="sesame")
    assert "a stray character" in doctor("Twilio", TWILIO_AUTH_TOKEN="sesame\u200b")
    assert "not one of this account's" in doctor("Twilio", TWILIO_NUMBER="+12025550199")


@pytest.mark.parametrize(
    ("part", "field", "value", "expected"),
    [
        ("account", "type", "Trial", "fault    This is a trial account"),
        ("account", "status", "suspended", "fault    The account is suspended"),
        ("account", "services", [], "warning  The number is in no Messaging Service"),
        (
            "account",
            "services",
            [MessagingService("Q", ["+12025550100"], campaign=Campaign())],
            "fault    The Messaging Service",
        ),
        ("line", "sms_url", "https://a:sesame@old.example", "fault    The number's texts don't"),
        ("line", "voice_url", "", "fault    The number's calls don't go to"),
        ("line", "voice_method", "GET", "fault    The number's calls come by GET"),
        ("line", "sms_url", "https://wordline.example/sms", "warning  Fallbacks, retries"),
        ("line", "status_callback", "", "out of step: status_callback."),
        ("line", "trunk_sid", "TK1", "fault    A SIP trunk (TK1)"),
        ("line", "capabilities", {"sms": False}, "fault    The number can't take texts"),
    ],
)
def test_the_account_and_its_number(doctor, rig, part, field, value, expected):
    setattr(getattr(rig.stand_in, part), field, value)
    output = doctor("Twilio")
    assert expected in output
    assert output.count("To mend") == 1


def test_an_api_with_nothing_but_numbers(doctor, rig, monkeypatch):
    answer = RestApi.answer
    monkeypatch.setattr(
        RestApi,
        "answer",
        lambda api, *request: answer(api, *request) if "Incoming" in request[1] else (404, {}),
    )
    rig.stand_in.line.capabilities = None
    assert doctor("Twilio").endswith("0 faults, 2 warnings.\n")


def test_a_check_that_hangs_or_breaks_is_a_fault(doctor, monkeypatch):
    over = threading.Event()

    def hang(settings):
        yield ok("So far so good.")
        over.wait()

    monkeypatch.setattr(command, "CHECKS", [command.Check("Hangs", hang)])
    with monkeypatch.context() as patch:
        patch.setattr(command, "PATIENCE_SECONDS", 0)
        assert "didn't finish" in doctor()
    over.set()
    breaks = command.Check("Breaks", lambda settings: int(settings.twilio_auth_token))
    monkeypatch.setattr(command, "CHECKS", [breaks])
    assert "fault    This check broke" in doctor()


@pytest.mark.parametrize(
    ("campaign", "said"),
    [
        (None, "has no A2P 10DLC campaign"),
        (Campaign("IN_PROGRESS"), "Wait for the review"),
        (Campaign("FAILED", errors=[{"description": "No privacy policy"}]), "No privacy policy"),
    ],
)
def test_a_campaign_that_is_not_approved_is_a_fault(doctor, rig, campaign, said):
    rig.stand_in.account.service.campaign = campaign
    output = doctor("Twilio")
    assert said in output
    assert output.endswith("1 fault, 0 warnings.\n")


@pytest.mark.parametrize(
    ("statuses", "said"),
    [
        ([], "fault    The number has no toll-free verification"),
        (["TWILIO_REJECTED"], "submit it again"),
        (
            ["TWILIO_REJECTED", "IN_REVIEW"],
            "fault    The number's toll-free verification is IN_REV",
        ),
        (["TWILIO_REJECTED", "TWILIO_APPROVED"], "0 faults, 0 warnings"),
    ],
)
def test_a_toll_free_number_needs_its_verification(doctor, rig, statuses, said):
    rig.stand_in.line.phone_number = "+18885550100"
    rig.stand_in.account.toll_free_verifications = list(map(TollFreeVerification, statuses))
    assert said in doctor("Twilio", TWILIO_NUMBER="+18885550100")


@pytest.mark.parametrize("profiles", [[], [CustomerProfile("in-review")]])
def test_without_an_approved_profile_few_can_call(doctor, rig, profiles):
    rig.stand_in.account.customer_profiles = profiles
    output = doctor("Twilio")
    assert "only 2 calls at once" in output
    assert output.endswith("0 faults, 1 warning.\n")


def test_shows_the_days_undelivered_codes(doctor, rig):
    rig.clock.now = time.time()
    for code in (30034, 30034, 30003, 30999):
        rig.stand_in.carrier.delivery = lambda to, body, code=code: Delivery(error=code)
        rig.player("Ann").text("hi", after=0)
    output = doctor("Store")
    assert "warning  2 undelivered today with code 30034: the number has no approved" in output
    assert "ok       1 undelivered today with code 30003" in output
    assert "docs/api/errors/30999" in output


def test_checks_the_overrides_by_line(doctor, tmp_path):
    path = tmp_path / "overrides.txt"
    assert "can't be read" in doctor("Overrides", WORDLINE_OVERRIDES_FILE=str(path))
    path.write_text("add blorf, snarfle\nwithdraw rex-001\n")
    output = doctor("Overrides", WORDLINE_OVERRIDES_FILE=str(path))
    assert "Words added: 2. Words banned: 0. Cards withdrawn: 1." in output
    path.write_text("add blorf\n\nwithdraw rex-999\n")
    assert f"fault    {path}: line 3: " in doctor("Overrides", WORDLINE_OVERRIDES_FILE=str(path))
