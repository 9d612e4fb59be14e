"""With the worker on: 100 moves a second over 1,000 live tables, and 200 waiting callers."""

import gc
import math
import socket
import time
from concurrent.futures import Future, ThreadPoolExecutor
from random import Random
from typing import NamedTuple

import click

from tools.bench.bed import LOOPBACK, Bed, axe_game, memory, sms_request, spread
from wordline.engine import clock
from wordline.engine.phone import Phone
from wordline.engine.table import Table
from wordline.store.ledger import Ledger

RATE = 100
SECONDS = 30
TABLES = 1000
AHEAD = 50  # Moves.
IDLE_TABLES = 100  # More, whose deadlines fall during the run.
CALLERS = 200


class Sample(NamedTuple):
    numbers: list[str]
    sent: float
    answered: float


def run() -> None:
    dice = Random(2)
    with Bed(wordline_daily_call_minutes=10**6) as bed:
        tables = [bed.table("AXE", 2) if n % 2 else bed.table("WARS", 4) for n in range(TABLES)]
        scripts = {players["Ann"]: axe_game(dice) for players in tables if len(players) == 2}
        idle = [bed.table("WARS", 3) for _ in range(IDLE_TABLES)]
        bed.discard_texts()
        gc.freeze()
        with bed.serving("wordline", "serve") as pid, ThreadPoolExecutor(16) as threads:
            began = time.time() + 1
            deadlines = [
                _bring_forward(bed, t["Ann"], began + dice.uniform(1, SECONDS)) for t in idle
            ]
            store_before = bed.store_seconds()
            samples = _load(bed, threads, tables, scripts, began)
            time.sleep(2)
            click.echo(f"webhook: {spread([s.answered - s.sent for s in samples])}")
            sends = [wait for s in samples for wait in _waits(bed, s.numbers, s.sent)]
            click.echo(f"webhook to REST send: {spread(sends)}")
            late = [
                min(_waits(bed, list(t.values()), at), default=math.inf)
                for t, at in zip(idle, deadlines, strict=True)
            ]
            if missed := late.count(math.inf):
                click.echo(f"FELL BEHIND: {missed} of {len(late)} deadlines sent nothing in time")
            else:
                worst = f"worst {max(late) * 1000:.0f} ms"
                click.echo(f"deadline to REST send: {spread(late)}, {worst}")
            store_ms = (bed.store_seconds() - store_before) / len(samples) * 1000
            texts = f"{len(sends) / len(samples):.1f} texts"
            click.echo(f"a move and its {texts} take the store {store_ms:.2f} ms of CPU")
            click.echo(f"memory: {memory(pid)}")
    with Bed(wordline_daily_call_minutes=10**6) as bed, bed.serving("wordline", "serve") as pid:
        click.echo(f"writes in 5 polls by each of {CALLERS} waiting callers: {_idle_writes(bed)}")
        click.echo(f"memory: {memory(pid)}")


def _load(
    bed: Bed,
    threads: ThreadPoolExecutor,
    tables: list[dict[str, str]],
    scripts: dict[str, list[str]],
    began: float,
) -> list[Sample]:
    """Each move is worked out ahead, so that reading its table isn't timed as the server's work."""
    requests, moves = [], []
    for n in range(-AHEAD, RATE * SECONDS):
        time.sleep(max((due := began + n / RATE) - time.time(), 0))
        if n + AHEAD < RATE * SECONDS:
            requests.append(threads.submit(_request, bed, tables[(n + AHEAD) % TABLES], scripts))
        if n >= 0:
            moves.append(threads.submit(_move, bed, tables[n % TABLES], requests[n], due))
    return [move.result() for move in moves]


def _request(bed: Bed, players: dict[str, str], scripts: dict[str, list[str]]) -> bytes:
    view = bed.view(players["Ann"])
    if view["game"] == "axe":
        body = scripts[players["Ann"]].pop(0)
    else:
        body = view["question"]["answer"] if view["question"] else "1"
    return sms_request(players[view["waiting_for"][-1]], f"PLAY {body}")


def _move(bed: Bed, players: dict[str, str], request: Future[bytes], due: float) -> Sample:
    """Times count from when the move was due, so that a stall can't hide by delaying the load."""
    with socket.create_connection((LOOPBACK, bed.port)) as connection:
        connection.sendall(request.result())
        assert connection.recv(4096).startswith(b"HTTP/1.1 200")
    return Sample(list(players.values()), due, time.time())


def _waits(bed: Bed, numbers: list[str], since: float) -> list[float]:
    """How long after `since` each text came, before the table's next move."""
    inboxes = (bed.stand_in.phone(number).inbox for number in numbers)
    return [m.at - since for inbox in inboxes for m in inbox if 0 <= m.at - since < TABLES / RATE]


def _bring_forward(bed: Bed, number: str, when: float) -> float:
    """Move a table's deadline, rather than wait three minutes for it."""

    def change(transaction) -> None:
        ledger = Ledger(transaction, time.time())
        table = ledger.get(Table, ledger.get(Phone, number).table)
        for line in table.lines:
            if turn := clock.turn_of(table, line):
                keeper = clock.timekeeper(table, line, turn)
                table = clock.extend(table, line, turn, when - keeper.timer.ends)
        ledger.put(table)
        ledger.flush()

    bed.store.run(change)
    return when


def _idle_writes(bed: Bed) -> int:
    calls = []
    for _ in range(CALLERS):
        _, caller = bed.table("AXE", 2).values()
        calls.append(bed.stand_in.phone(caller).call())
    time.sleep(2)  # For the texts that setting up sent.
    before = bed.store.redis.info("persistence")["rdb_changes_since_last_save"]
    for call in calls * 5:
        call.wait()
    assert not any(call.ended or call.gather.speech for call in calls)
    return bed.store.redis.info("persistence")["rdb_changes_since_last_save"] - before
