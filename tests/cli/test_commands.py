"""The command line, as a user runs it."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from harness.rig import ACCOUNT
from wordline import decks, resources
from wordline.cli import main

ENVIRONMENT = {name.upper(): value for name, value in ACCOUNT.items()} | {
    "TWILIO_API_BASE_URL": "http://127.0.0.1:9"
}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_judge():
    result = CliRunner().invoke(main, ["judge"], input=b"Tinder\r\n\nmph\nqat\n\xff\n")
    assert result.stdout.splitlines()[:3] == ["Tinder\tyes", "mph\tno", "qat\tyes"]
    assert result.stdout.endswith("\tno\n")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *((name.upper(), "") for name in ACCOUNT),
        ("TWILIO_NUMBER", "555-0100"),
        ("PUBLIC_URL", "example.com/sms"),
        ("PORT", "eighty"),
        ("HOST", "a..b"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:sesame/1@127.0.0.1"),
        ("REDIS_URL", "redis://:sesame@127.0.0.1:9/0?socket_timeout=x"),
        ("REDIS_URL", "redis://:sesame@127.0.0.1:9/0?bogus=1"),
        ("WORDLINE_VOICE", "Joanna"),
        ("WORDLINE_LANGUAGE", "english"),
        ("WORDLINE_SPEECH_MODEL", "foo"),
        ("WORDLINE_TIMER_SECONDS", "0"),
        ("WORDLINE_TIMEZONE", "Mars/Olympus"),
        ("WORDLINE_COUNTRIES", "USA"),
        ("WORDLINE_DATA_DIR", f"{os.devnull}/store"),
    ],
)
def test_serve_names_a_missing_or_wrong_setting_in_one_line(name, value):
    result = CliRunner().invoke(main, ["serve"], env=ENVIRONMENT | {name: value})
    assert result.exit_code == 1
    (line,) = result.stderr.splitlines()
    assert name in line
    assert "sesame" not in line


def test_a_faulty_card_file_stops_start_up(tmp_path, monkeypatch):
    folder = shutil.copytree(resources.QUESTIONS, tmp_path / "questions")
    rex = folder / "rex.toml"
    rex.write_text(rex.read_text().replace("level =", "levl =", 1))
    monkeypatch.setattr(decks, "built_in", lambda: decks.deck.load(folder))
    result = CliRunner().invoke(main, ["serve"], env=ENVIRONMENT)
    assert result.exit_code == 1
    assert all(part in result.stderr for part in ("rex.toml", "rex-001", "levl"))


def test_table_prints_a_line_a_phone_in_order(rig):
    ann, _ = rig.table_of("WARS", "Ann", "Bob")
    env = {"REDIS_URL": rig.settings.redis_url, "WORDLINE_KEY_PREFIX": rig.store.keys.prefix}
    result = CliRunner().invoke(main, ["table", "+12025550199", ann.number], env=env)
    stranger, seated = map(json.loads, result.stdout.splitlines())
    assert stranger == {"phone": "+12025550199", "game": None}
    assert (seated["game"], seated["phase"], seated["winners"]) == ("wars", "playing", [])
    assert [seat["name"] for seat in seated["seats"]] == ["Ann", "Bob", "Bot Ada"]
    assert seated["question"] == ann.view["question"]
    assert {"score": 0, "words": [], "cards": ""}.items() <= seated["seats"][0].items()


def test_play_reads_lines_until_they_end():
    command = [sys.executable, "-m", "wordline", "play"]
    lines = "new axe solo\nplay tinder\npass\n"
    result = subprocess.run(command, input=lines, capture_output=True, text=True, timeout=120)
    assert (result.returncode, result.stderr) == (0, "")
    assert "TINDER +6" in result.stdout


def test_play_by_call_exits_cleanly_with_its_input_still_open():
    command = [sys.executable, "-m", "wordline", "play", "--call"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as play:
        play.stdin.write("new axe solo\nplay tinder\npass\ngoodbye\n")
        play.stdin.flush()
        assert (play.wait(120), play.stderr.read()) == (0, "")
        assert "Final score: 6" in play.stdout.read()


def test_gunicorn_does_not_get_to_a_wrong_setting_first():
    command, wrong = [sys.executable, "-m", "wordline", "serve"], {"WEB_CONCURRENCY": "two"}
    done = subprocess.run(command, env=os.environ | ENVIRONMENT | wrong, capture_output=True)
    assert done.stderr.startswith(b"Error: WEB_CONCURRENCY is wrong")
