import os
import resource
import signal
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from harness.processes import until
from harness.rig import Rig
from wordline.app import create_app
from wordline.games import GAMES
from wordline.settings import Settings, SettingsError
from wordline.store.embedded import EmbeddedServer, open_store
from wordline.store.kinds import kinds_for
from wordline.store.transaction import Store, StoreDownError


def opened(folder):
    return open_store(Settings(_env_file=None, wordline_data_dir=folder), kinds_for(GAMES))


def pid(store):
    return store.redis.info("server")["process_id"]


def kill(store):
    victim = pid(store)
    os.kill(victim, signal.SIGKILL)
    os.waitid(os.P_PID, victim, os.WEXITED | os.WNOWAIT)


def test_records_outlast_the_server(tmp_path):
    with opened(tmp_path) as store:
        store.ask(("SET", "word", "tinder"))
        first = pid(store)
    with pytest.raises(ProcessLookupError):
        os.kill(first, 0)
    with opened(tmp_path) as store:
        assert store.ask(("GET", "word")) == [b"tinder"]


def test_users_who_start_together_share_one_server_and_the_last_stops_it(tmp_path):
    users = [EmbeddedServer(tmp_path) for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(EmbeddedServer.__enter__, users))
    store = Store(users[0].url, Settings(_env_file=None), kinds_for(GAMES))
    first = pid(store)
    for user in users:
        assert pid(store) == first
        user.__exit__()
    with pytest.raises(StoreDownError):
        store.ask(("PING",))
    assert (tmp_path / "valkey.log").read_text().count("Ready to accept") == 1


def test_a_killed_server_is_revived_with_every_write(tmp_path, monkeypatch):
    monkeypatch.setattr("wordline.store.embedded._REVIVE_SECONDS", 30)  # The machine may be busy.
    with opened(tmp_path) as store:
        for count in (1, 2):
            store.ask(("RPUSH", "words", "tinder"))
            kill(store)
            assert store.ask(("LLEN", "words")) == [count]


@pytest.mark.parametrize("name", ["games", "a folder, 100% odd?", "deep" * 40])
def test_it_is_private_in_any_folder(tmp_path, name):
    with opened(tmp_path / name) as store:
        config = store.redis.config_get("port", "unixsocket")
        assert config["port"] == "0"
        assert stat.S_IMODE(os.lstat(config["unixsocket"]).st_mode) == 0o700
    assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o700


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SettingsError, match="WORDLINE_DATA_DIR can't be used"):
        EmbeddedServer(tmp_path / "file" / "games")


def test_damaged_data_is_reported_and_kept(tmp_path):
    with opened(tmp_path) as store:
        store.ask(("SET", "word", "tinder"))
    (journal,) = tmp_path.glob("appendonlydir/*.incr.aof")
    journal.write_bytes(damaged := b"nonsense\n" + journal.read_bytes())
    with pytest.raises(SettingsError, match=r"did not start: see .*valkey\.log"), opened(tmp_path):
        pass
    assert journal.read_bytes() == damaged


@pytest.mark.parametrize(
    "tail", [bytes(4096), b"*3\r\n$3\r\nSET\r\n$4\r\nwo" + bytes(99), b"\xffx"]
)
def test_a_damaged_tail_is_trimmed_with_a_copy_and_a_warning(tmp_path, caplog, tail):
    with opened(tmp_path) as store:
        store.ask(("SET", "word", "tinder"))
    (journal,) = tmp_path.glob("appendonlydir/*.incr.aof")
    journal.write_bytes(damaged := journal.read_bytes() + tail)
    with opened(tmp_path) as store:
        assert store.ask(("GET", "word")) == [b"tinder"]
    assert [copy.read_bytes() for copy in tmp_path.glob("*.damaged-*")] == [damaged]
    assert "store_trimmed" in caplog.messages


@pytest.mark.faulty
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="It limits another process's files.")
def test_a_full_disk_fails_the_health_check_and_loses_no_move(tmp_path, monkeypatch):
    # The server inherits Python's ignoring of SIGXFSZ, so the limit fails a write as a disk would.
    monkeypatch.setattr(subprocess, "Popen", partial(subprocess.Popen, restore_signals=False))
    with EmbeddedServer(tmp_path) as server, Rig(server.url) as rig:
        ann, bob = rig.table_of("AXE", "Ann", "Bob")
        health = partial(create_app(rig.service).test_client().get, "/healthz")
        limit = partial(resource.prlimit, pid(rig.store), resource.RLIMIT_FSIZE)
        before = limit((1, limit()[1]))
        assert ann.phone.text("tinder").ok  # The write that finds the disk full is held in memory.
        assert (health().status_code, health().json) == (503, {"store": "out of disk"})
        assert bob.phone.text("chump").status == 503
        limit(before)
        until(lambda: health().status_code == 200, "the store to recover")
        assert "Ann 6, Bob 5" in bob.text("chump")
        assert b"tinder" in next(tmp_path.glob("appendonlydir/*.incr.aof")).read_bytes()
