import json
import logging
import threading
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordline import logs
from wordline.sim import Fault

TOKEN = "a-token-for-tests"


@pytest.fixture
def read_log(capsys, monkeypatch):
    """Configure logging as the server does, and give a reader of what has been written."""
    root = logging.getLogger()
    monkeypatch.setattr(root, "handlers", [])
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    level = root.level

    def start():
        root.handlers = []  # Or pytest's own would be closed.
        logging.captureWarnings(False)  # An earlier test may have left it on.
        logs.configure([TOKEN])
        return lambda: [json.loads(line) for line in capsys.readouterr().err.splitlines()]

    yield start
    root.setLevel(level)
    logging.captureWarnings(False)


def written(value):
    record = logging.makeLogRecord({"msg": "event", "levelname": "INFO", "fields": {"it": value}})
    (line,) = logs.JsonFormatter([TOKEN]).format(record).splitlines()
    return json.loads(line)["it"]


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("+12025550142", "***0142"),
        ("+6834002", "***4002"),
        ("To=%2B12025550142&", "To=***0142&"),
        ("wordline:outbox:+12025550142", "wordline:outbox:***0142"),
        ("call (202) 555-0142 or 202.555.0143", "call ***0142 or ***0143"),
        (12025550142, "***0142"),
        ({"to": ["+12025550142"]}, "{'to': ['***0142']}"),
        (ValueError(f"bad token {TOKEN}"), "bad token ***"),
        ("rediss://:p@ss@cache.example:6380/0", "rediss://***@cache.example:6380/0"),
        ("unix:///run/store?password=hunter2&db=1", "unix:///run/store?password=***&db=1"),
        ("Authorization: Basic QUMwMDAwOmEtdG9rZW4=", "Authorization: Basic ***"),
    ],
)
def test_numbers_and_credentials_are_hidden(value, shown):
    assert written(value) == shown


@pytest.mark.parametrize(
    "value", [21610, 0.92, None, True, "2026-12-25T07:00:00.000+00:00", "127.0.0.1:8000", 'a\n"b"']
)
def test_everything_else_is_kept(value):
    assert written(value) == value


@given(st.text(), st.from_regex(r"\+[1-9][0-9]{6,14}", fullmatch=True), st.text("abc ,.'\n"))
def test_no_whole_number_gets_through(before, number, after):
    assert number not in written(before + number + after)


def test_warnings_libraries_and_dying_threads_write_json_too(read_log):
    def fail():
        raise ValueError(f"+12025550142 {TOKEN}")

    read = read_log()
    logging.getLogger("library").warning("retrying %s", "+12025550142")
    warnings.showwarning("deprecated", UserWarning, "library.py", 1)
    thread = threading.Thread(target=fail)
    thread.start()
    thread.join()
    library, warning, death = read()
    assert library["event"] == "retrying ***0142"
    assert "deprecated" in warning["event"]
    assert death["trace"].endswith("ValueError: ***0142 ***")


def test_a_troubled_game_logs_no_number_or_credential(rig, read_log):
    read = read_log()
    rig.stand_in.fault = lambda _: Fault.SERVER_ERROR
    rig.player("Ann").text("MENU")
    rig.player("Bob", "+442079460142").text("MENU")
    entries = read()
    assert {entry["event"] for entry in entries} == {"send_failed", "text_ignored"}
    assert {entry["phone"] for entry in entries} == {"***0101", "***0142"}
    assert all(entry.keys() >= {"time", "level"} for entry in entries)
    assert TOKEN not in str(entries)
