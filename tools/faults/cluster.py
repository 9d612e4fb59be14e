"""Two servers (one sends too), two workers and a store, and the disasters that befall them."""

import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random

from harness.processes import Server, Valkey, Worker, stand_in_for
from tools.faults.network import Network
from tools.faults.proxy import Proxy
from wordline.games import GAMES
from wordline.settings import Settings
from wordline.sim import over_http
from wordline.store import codec
from wordline.store.kinds import kinds_for
from wordline.store.mailbox import Mailbox
from wordline.store.transaction import Store

LONGEST_REFUSAL = 3  # Seconds to say that the store is down.
_LOST_REPLIES = 0.03
_BYSTANDER = "+12025550199"
_SETTINGS = {
    "WORDLINE_TIMER_SECONDS": "1",
    "WORDLINE_DAILY_SEGMENTS": "10000000",
    "WORDLINE_QUIET_HOURS": "off",
    "WORDLINE_DAILY_LISTENS": "10000000",
    "WORDLINE_DAILY_CALL_MINUTES": "10000000",
}


class Cluster(ExitStack):
    def __init__(self, folder: Path, network: Network, seed: int) -> None:
        super().__init__()
        self._folder, self._network, self._seed, self._dice = folder, network, seed, Random(seed)
        self.slowest_refusal = 0.0
        self.outages: list[tuple[float, float]] = []  # When the store went, and when it was back.
        self.breaches: list[str] = []

    def start(self) -> None:
        self.store = self.enter_context(Valkey(self._folder))
        self.direct = self.connect()
        self.proxy = Proxy(self.store.port, _LOST_REPLIES, self._seed)
        url = self.enter_context(self.proxy.running())

        def settings(place: int) -> dict[str, str]:
            api = self.enter_context(self._network.rest_api(place))
            return {**_SETTINGS, "REDIS_URL": url, "TWILIO_API_BASE_URL": api}

        self.servers = [
            self.enter_context(Server(self._folder / f"server{n}.log", settings(n), *options))
            for n, options in enumerate([(), ("--no-worker",)])
        ]
        self.workers = [
            self.enter_context(Worker(self._folder / f"worker{n}.log", settings(n))) for n in (2, 3)
        ]
        self.processes = [*self.servers, *self.workers]
        for process in (self.store, *self.processes):
            process.wait_until_ready()
        self._network.servers = [over_http(server.origin) for server in self.servers]

    def connect(self) -> Store:
        """The store, on connections of its own that don't go through the proxy."""
        return Store(self.store.url, Settings.model_construct(), kinds_for(GAMES))

    def disasters(self) -> Iterator[Callable[[], None]]:
        """For ever: each kind once, in a new order each time round."""
        kinds = [self.kill_server, self.kill_worker, self.kill_store, self.hang_store]
        while True:
            yield from self._dice.sample(kinds, len(kinds))

    def kill_server(self) -> None:
        self._kill(self._dice.choice(self.servers))

    def kill_worker(self) -> None:
        self._kill(self._dice.choice(self.workers))

    def kill_store(self) -> None:
        began = time.time()
        self.store.kill()
        self._expect_refusals()
        self.store.start()
        self.store.wait_until_ready()
        self.outages.append((began, time.time()))

    def hang_store(self) -> None:
        began = time.time()
        self.store.signal(signal.SIGSTOP)
        self._expect_refusals()
        self.store.signal(signal.SIGCONT)
        self.outages.append((began, time.time()))

    def stop(self) -> None:
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            if status := process.wait():
                self.breaches.append(f"{process.log.stem} ended with {status} on SIGTERM")

    def _kill(self, process: Server | Worker) -> None:
        place = self.processes.index(process)
        self._network.kill_during_a_send(place, process.kill)
        leased = self._leased()
        time.sleep(1)  # Its other sends may be on the wire still.
        self._network.write_off(place, leased)
        process.start()
        process.wait_until_ready()

    def _leased(self) -> list[str]:
        names = self.direct.redis.keys(self.direct.keys.record(Mailbox, "*"))
        stored = filter(None, self.direct.redis.mget(names) if names else ())
        kind = self.direct.kinds[Mailbox]
        return [box.id for each in stored if (box := codec.decode(kind, each)).lease]

    def _expect_refusals(self) -> None:
        """Ask every server three ways at once, among the players' own requests."""
        probes = [
            partial(ask, server) for ask in (_health, _text, _call) for server in self.servers
        ]
        with ThreadPoolExecutor(len(probes)) as pool:
            for probe, (refused, took) in zip(probes, pool.map(_timed, probes), strict=True):
                self.slowest_refusal = max(self.slowest_refusal, took)
                if not refused or took > LONGEST_REFUSAL:
                    fault = f"took {took:.1f} s" if refused else "was not refused"
                    self.breaches.append(f"with no store, a {probe.func.__name__[1:]} {fault}")


def _health(server: Server) -> bool:
    return server.health()[0] == 503


def _text(server: Server) -> bool:
    return stand_in_for(over_http(server.origin)).phone(_BYSTANDER).text("MENU").status == 503


def _call(server: Server) -> bool:
    stand_in = stand_in_for(over_http(server.origin))
    stand_in.line.status_callback = ""  # Only what the caller waits for is timed.
    return "Sorry" in stand_in.phone(_BYSTANDER).call(speaking_time=False).heard


def _timed(probe: Callable[[], bool]) -> tuple[bool, float]:
    began = time.monotonic()
    return probe(), time.monotonic() - began
