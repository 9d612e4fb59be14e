"""Axe moves a second through /sms, against the floor, in turn."""

import selectors
import socket
import statistics
import time
from random import Random

import click

from tools.bench.bed import LOOPBACK, Bed, axe_game, memory, sms_request

CONNECTIONS = 16
TABLES = 800  # A round.
ROUNDS = 5


def run() -> None:
    dice = Random(1)
    games = [axe_game(dice) for _ in range(200)]
    ratios = []
    with Bed() as bed:
        for _ in range(ROUNDS):
            tables = [
                (list(bed.table("AXE", 2).values()), dice.choice(games)) for _ in range(TABLES)
            ]
            scripts: list[list[bytes]] = [[] for _ in range(CONNECTIONS)]
            for place, (numbers, words) in enumerate(tables):
                moves = (sms_request(numbers[n % 2], f"PLAY {w}") for n, w in enumerate(words))
                scripts[place % CONNECTIONS] += moves
            with bed.serving("tools.bench.floor"):
                floor = _rate(bed.port, scripts)
            with bed.serving("wordline", "serve", "--no-worker") as pid:
                ours, size = _rate(bed.port, scripts), memory(pid)
            for numbers, words in tables:
                scored = sum(seat["score"] for seat in bed.view(numbers[0])["seats"])
                assert scored == len("".join(words)), "a move did not count"
            ratios.append(ours / floor)
            click.echo(f"floor {floor:.0f}/s, Axe moves {ours:.0f}/s, ratio {ratios[-1]:.2f}")
    click.echo(f"median ratio {statistics.median(ratios):.2f}; memory {size}")


def _rate(port: int, scripts: list[list[bytes]]) -> float:
    """Play each script down its own connection, a request at a time."""
    with selectors.DefaultSelector() as ready:
        began = time.perf_counter()
        for script in scripts:
            connection, requests = socket.create_connection((LOOPBACK, port)), iter(script)
            connection.sendall(next(requests))
            ready.register(connection, selectors.EVENT_READ, (connection, requests, bytearray()))
        while ready.get_map():
            for key, _ in ready.select():
                connection, requests, reply = key.data
                chunk = connection.recv(4096)
                reply += chunk
                if not (chunk and reply.startswith(b"HTTP/1.1 200")):
                    raise RuntimeError(f"a request failed: {bytes(reply)!r}")
                if not reply.endswith(b"<Response />"):
                    continue
                reply.clear()
                if request := next(requests, None):
                    connection.sendall(request)
                else:
                    ready.unregister(connection)
                    connection.close()
        return sum(map(len, scripts)) / (time.perf_counter() - began)
