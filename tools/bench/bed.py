"""What every part of the benchmark stands on: a store, the stand-in, and real server processes."""

import os
import secrets
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import urlencode

from harness.processes import free_port
from harness.rig import ACCOUNT, scratch_store
from wordline.engine.game import Step
from wordline.games import GAMES
from wordline.games.axe import bots, rules
from wordline.games.axe.state import Options, Play
from wordline.service import Service, environment_for
from wordline.settings import Settings
from wordline.sim import StandIn, over_http, sign
from wordline.store import inspection
from wordline.store.kinds import kinds_for
from wordline.store.transaction import Store

LOOPBACK = "127.0.0.1"


class Bed(ExitStack):
    def __init__(self, **settings: Any) -> None:
        super().__init__()
        self.port = free_port()
        deliver = over_http(f"http://{LOOPBACK}:{self.port}")
        self.stand_in = StandIn(*ACCOUNT.values(), deliver=deliver, sleep=lambda seconds: None)
        self._settings = {
            **ACCOUNT,
            "host": LOOPBACK,
            "port": self.port,
            "redis_url": self.enter_context(scratch_store()),
            "twilio_api_base_url": self.enter_context(self.stand_in.rest_api()),
            "wordline_daily_segments": 10**9,
            **settings,
        }
        known = Settings(_env_file=None, **self._settings)
        self.store = Store(known.redis_url, known, kinds_for(GAMES))
        self.service = Service(self.store, environment_for(known, GAMES))
        self._numbers = (f"+1312{n}" for n in count(2_000_000))

    def number(self) -> str:
        return next(self._numbers)

    def text(self, number: str, body: str) -> None:
        """Text without going through a server, to set tables up."""
        self.service.text(secrets.token_hex(16), number, body)

    def view(self, number: str) -> dict[str, Any]:
        return inspection.describe(self.store, number, with_answer=True)

    def table(self, game: str, seats: int) -> dict[str, str]:
        """A started game. Returns each player's name and number, the host's first."""
        players = dict(
            zip(
                ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")[:seats],
                iter(self.number, ""),
                strict=False,
            )
        )
        host = players["Ann"]
        self.text(host, "NAME Ann")
        self.text(host, f"NEW {game}")
        code = self.view(host)["code"]
        for name in list(players)[1:]:
            self.text(players[name], f"JOIN {code} {name}")
        self.text(host, "GO")
        return players

    def store_seconds(self) -> float:
        """The CPU time that the store has used."""
        cpu = self.store.redis.info("cpu")
        return cpu["used_cpu_user"] + cpu["used_cpu_sys"]

    def discard_texts(self) -> None:
        keys = self.store.keys
        outboxes = list(self.store.redis.scan_iter(keys.outbox("*"), 10_000))
        self.store.redis.delete(keys.due, *outboxes)

    @contextmanager
    def serving(self, *module: str, port: int = 0) -> Iterator[int]:
        """Run `python -m module` until it answers, and give its process id."""
        settings = self._settings | {"port": port or self.port}
        env = os.environ | {name.upper(): str(value) for name, value in settings.items()}
        with subprocess.Popen(
            [sys.executable, "-m", *module], env=env, stderr=subprocess.DEVNULL
        ) as server:
            try:
                while not _healthy(settings["port"]):
                    if server.poll() is not None:
                        raise RuntimeError(f"{module} did not start")
                    time.sleep(0.1)
                time.sleep(1)  # For its other processes.
                yield server.pid
            finally:
                server.terminate()


def _healthy(port: int) -> bool:
    connection = HTTPConnection(LOOPBACK, port, timeout=30)
    try:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()


def sms_request(number: str, body: str) -> bytes:
    """A signed webhook with the fields that Twilio sends, ready for the wire."""
    form = dict.fromkeys(("MessageSid", "SmsSid", "SmsMessageSid"), f"SM{secrets.token_hex(16)}")
    form |= {"AccountSid": ACCOUNT["twilio_account_sid"], "ApiVersion": "2010-04-01"}
    form |= {"From": number, "To": ACCOUNT["twilio_number"], "Body": body}
    form |= {"NumMedia": "0", "NumSegments": "1", "SmsStatus": "received"}
    signature = sign(ACCOUNT["twilio_auth_token"], f"{ACCOUNT['public_url']}/sms", form)
    payload = urlencode(form)
    return (
        f"POST /sms HTTP/1.1\r\nHost: {LOOPBACK}\r\nX-Twilio-Signature: {signature}\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(payload)}\r\n"
        f"\r\n{payload}"
    ).encode()


def axe_game(dice: Random) -> list[str]:
    """The words of a two-seat game, as two casual players might find them."""
    game = rules.start(2, Options(), dice).state
    while not game.over and (word := bots.word_near(game, dice.randint(3, 6), dice)):
        stepped = rules.step(game, game.position.turn, Play(word))
        assert isinstance(stepped, Step)
        game = stepped.state
    return game.played


def spread(seconds: Sequence[float]) -> str:
    p99 = statistics.quantiles(seconds, n=100, method="inclusive")[-1]
    median = statistics.median(seconds)
    return f"median {median * 1000:.1f} ms, p99 {p99 * 1000:.1f} ms (n={len(seconds)})"


def memory(pid: int) -> str:
    """The resident size of a server's processes, where Linux tells it."""
    children = Path(f"/proc/{pid}/task/{pid}/children")
    if not children.exists():
        return "not measured"
    pages = (
        Path(f"/proc/{p}/statm").read_text().split()[1]
        for p in (pid, *children.read_text().split())
    )
    return ", ".join(f"{int(n) * os.sysconf('SC_PAGE_SIZE') / 2**20:.0f} MB" for n in pages)
