"""`wordline doctor` as a whole, and what it says of the settings and the files."""

import re
import threading

import pytest

from wordline import decks, resources, words
from wordline.cli import doctor as command
from wordline.cli.checks import environment
from wordline.cli.checks.finding import Level, ok
from wordline.settings import Settings
from wordline.words import database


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
    assert "question cards" in output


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


def test_checks_the_overrides_by_line(doctor, tmp_path):
    path = tmp_path / "overrides.txt"
    assert "can't be read" in doctor("Overrides", WORDLINE_OVERRIDES_FILE=str(path))
    path.write_text("add blorf, snarfle\nwithdraw rex-001\n")
    output = doctor("Overrides", WORDLINE_OVERRIDES_FILE=str(path))
    assert "Words added: 2. Words banned: 0. Cards withdrawn: 1." in output
    path.write_text("add blorf\n\nwithdraw rex-999\n")
    assert f"fault    {path}: line 3: " in doctor("Overrides", WORDLINE_OVERRIDES_FILE=str(path))
