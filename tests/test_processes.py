"""Real `wordline` processes on loopback. The fault run does more, and times it."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import pytest
import redis

from harness.processes import Server, Valkey, Worker, environment, stand_in_for, until
from wordline.sim import over_http
from wordline.store.embedded import EmbeddedServer

STALLED = [
    b"",
    b"POST /sms HTTP/1.1\r\nHost: x\r\n",
    b"POST /sms HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n",
    b"GET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n",  # And it never closes.
]


class Site(ExitStack):
    """One `wordline serve`, on its embedded store unless the settings say otherwise."""

    def __init__(self, folder, *options, **settings):
        super().__init__()
        self.folder = folder
        self.twilio = stand_in_for(lambda *request: over_http(self.server.origin)(*request))
        self.settings = {
            "TWILIO_API_BASE_URL": self.enter_context(self.twilio.rest_api()),
            "WORDLINE_DATA_DIR": str(folder),
            "WEB_CONCURRENCY": "1",
            **settings,
        }
        self.server = self.enter_context(Server(folder / "serve.log", self.settings, *options))

    def start_game(self, number):
        phone = self.twilio.phone(number)
        assert phone.text("NEW axe bot").ok
        until(lambda: phone.inbox, "the first text")
        return phone

    def expect_outage(self):
        phone = self.twilio.phone("+12025550199")
        self.twilio.line.status_callback = ""
        with ThreadPoolExecutor(3) as pool:
            text, health = pool.submit(phone.text, "MENU"), pool.submit(self.server.health)
            call = pool.submit(phone.call, speaking_time=False)
        assert text.result().status == 503
        assert health.result() == (503, {"store": "down"})
        assert "Sorry" in call.result().heard

    def expect_text(self, phone, part):
        until(lambda: part in phone.inbox[-1].body, f"a text with {part}")

    def store_pid(self):
        url = EmbeddedServer(self.folder).url
        with suppress(redis.ConnectionError), redis.Redis.from_url(url) as client:
            return client.info("server")["process_id"]
        return None

    def terminate_during_a_send(self, process, phone):
        sending, release = threading.Event(), threading.Event()
        self.twilio.fault = lambda _: sending.set() or (release.wait(30) and None)
        told = len(phone.inbox)
        assert phone.text("SCORE").ok
        assert sending.wait(30)
        assert phone.text("LETTERS").ok
        process.terminate()
        release.set()
        assert process.wait() == 0
        assert len(phone.inbox) == told + 2
        assert not any("trace" in json.loads(line) for line in process.output.splitlines())


@pytest.fixture
def embedded(tmp_path):
    with Site(tmp_path) as site:
        site.server.wait_until_ready()
        yield site
    with EmbeddedServer(tmp_path):
        pass  # Stops a store that a failed test has left behind.


def post_bytes(server, size, *, chunked):
    body = b"Body=" + b"a" * (size - 5)
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=15)) as connection:
        with suppress(ConnectionError):  # The refusal may come before it has all been sent.
            connection.request("POST", "/sms", iter([body]) if chunked else body, headers)
        return connection.getresponse().status


def test_a_server_on_its_embedded_store_from_start_to_finish(embedded, subtests):
    site, server = embedded, embedded.server
    ann = site.start_game("+12025550101")

    with subtests.test("a request over 64 kB gets 413"):
        for chunked in (False, True):
            assert post_bytes(server, 60_000, chunked=chunked) == 403
            assert post_bytes(server, 70_000, chunked=chunked) == 413

    with subtests.test("stalled clients hold up nobody"), ExitStack() as clients:
        for start in STALLED * 10:
            client = clients.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            client.sendall(start)
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=4.5)) as twilio:
            for _ in range(3):
                twilio.request("GET", "/healthz")
                assert json.load(twilio.getresponse())["store"] == "up"

    with subtests.test("`wordline table` works beside it, and leaves the store running"):
        store = site.store_pid()
        command = [sys.executable, "-m", "wordline", "table", ann.number]
        shown = subprocess.check_output(command, env=environment(site.settings), cwd=site.folder)
        assert json.loads(shown)["game"] == "axe"
        assert site.store_pid() == store

    with subtests.test("it revives a killed store"):
        os.kill(store, signal.SIGKILL)
        until(lambda: site.store_pid() not in (None, store) and server.ready(), "a new store")
        assert ann.text("tinder").ok
        site.expect_text(ann, "TINDER")

    with subtests.test("games are kept on disk when everything is killed"):
        until(lambda: server.health()[1]["oldest_unsent_text_seconds"] == 0, "the outbox to empty")
        server.kill()
        os.kill(site.store_pid(), signal.SIGKILL)
        server.start()
        server.wait_until_ready()
        assert ann.text("OOPS").ok
        until(lambda: len(ann.inbox) == 3, "the reply")
        assert "TINDER" in ann.inbox[-1].body

    with subtests.test("SIGTERM drains it, and stops the store"):
        site.terminate_during_a_send(server, ann)
        assert site.store_pid() is None


def test_a_server_and_a_worker_on_a_store_that_fails(tmp_path, subtests):
    with (
        Valkey(tmp_path) as store,
        Site(tmp_path, "--no-worker", REDIS_URL=store.url) as site,
        Worker(tmp_path / "worker.log", site.settings) as worker,
    ):
        site.server.wait_until_ready()
        ann = site.start_game("+12025550101")

        with subtests.test("down"):
            store.kill()
            site.expect_outage()
            store.start()
            store.wait_until_ready()
            assert ann.text("tinder").ok
            site.expect_text(ann, "TINDER")

        with subtests.test("hung"):
            store.signal(signal.SIGSTOP)
            site.expect_outage()
            store.signal(signal.SIGCONT)
            assert site.server.health()[0] == 200

        with subtests.test("full"), redis.Redis.from_url(store.url) as client:
            client.config_set("maxmemory", 1)
            assert site.server.health() == (503, {"store": "full"})
            client.config_set("maxmemory", 0)

        with subtests.test("SIGTERM drains the worker"):
            site.terminate_during_a_send(worker, ann)
