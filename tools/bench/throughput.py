"""Axe moves a second through /sms, against the floor, in turn."""

import selectors
import socket
import time
from random import Random
from statistics import median

import click

from harness.processes import free_port
from tools.bench.bed import LOOPBACK, Bed, axe_game, memory, sms_request

CONNECTIONS = 16
TABLES = 300  # A round.
ROUNDS = 9


def run() -> None:
    dice, floor_port = Random(1), free_port()
    games = [axe_game(dice) for _ in range(200)]
    floors, ours = [], []
    with (
        Bed() as bed,
        bed.serving("tools.bench.floor", port=floor_port),
        bed.serving("wordline", "serve", "--no-worker") as pid,
    ):
        for _ in range(ROUNDS):
            tables = [
                (list(bed.table("AXE", 2).values()), dice.choice(games)) for _ in range(TABLES)
            ]
            scripts = [
                [sms_request(numbers[n % 2], f"PLAY {word}") for n, word in enumerate(words)]
                for numbers, words in tables
            ]
            floors.append(_rate(floor_port, scripts))
            ours.append(_rate(bed.port, scripts))
            for numbers, words in tables:
                scored = sum(seat["score"] for seat in bed.view(numbers[0])["seats"])
                assert scored == len("".join(words)), "a move did not count"
        click.echo(f"memory: {memory(pid)}")
    ratios = sorted(own / floor for own, floor in zip(ours, floors, strict=True))
    click.echo(f"floor {median(floors):.0f} a second, Axe moves {median(ours):.0f} a second")
    click.echo(f"ratio: median {median(ratios):.2f}, from {ratios[0]:.2f} to {ratios[-1]:.2f}")


def _rate(port: int, scripts: list[list[bytes]]) -> float:
    """Play each game down a connection of its own, which spreads them over the processes."""
    waiting = iter(scripts)

    def start_another() -> None:
        if script := next(waiting, None):
            connection, requests = socket.create_connection((LOOPBACK, port)), iter(script)
            connection.sendall(next(requests))
            ready.register(connection, selectors.EVENT_READ, (connection, requests, bytearray()))

    with selectors.DefaultSelector() as ready:
        began = time.perf_counter()
        for _ in range(CONNECTIONS):
            start_another()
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
                    start_another()
        return sum(map(len, scripts)) / (time.perf_counter() - began)
