"""What `wordline doctor` says of the store, and of the backlog and spending recorded in it."""

import shutil
import socket
import subprocess
import time
from datetime import datetime
from pathlib import Path

import pytest

from harness.rig import Rig
from wordline.cli.checks import spending
from wordline.settings import Settings
from wordline.sim.carrier import Delivery


@pytest.fixture
def dead_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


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
    assert f"**${dollars:.0f}**" in (Path(__file__).parents[3] / "docs/deploying.md").read_text()


def test_shows_the_days_undelivered_codes(doctor, rig):
    rig.clock.now = time.time()
    for code in (30034, 30034, 30003, 30999):
        rig.stand_in.carrier.delivery = lambda to, body, code=code: Delivery(error=code)
        rig.player("Ann").text("hi", after=0)
    output = doctor("Store")
    assert "warning  2 undelivered today with code 30034: the number has no approved" in output
    assert "ok       1 undelivered today with code 30003" in output
    assert "docs/api/errors/30999" in output
