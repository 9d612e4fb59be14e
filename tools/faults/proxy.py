"""A TCP proxy in front of the store that lets a commit through and then cuts off its reply."""

import multiprocessing
import select
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import Any

_EXEC = b"$4\r\nEXEC\r\n"
_SPAWN = multiprocessing.get_context("spawn")


class Proxy:
    def __init__(self, store_port: int, share: float, seed: int) -> None:
        """`share` is how many of the replies to EXEC are lost, from 0 to 1."""
        self._store_port, self._share, self._dice = store_port, share, Random(seed)
        self._lost: Any = _SPAWN.Value("i", 0)

    @property
    def lost(self) -> int:
        return int(self._lost.value)

    @contextmanager
    def running(self) -> Iterator[str]:
        """Listen, and give the URL. It has its own process, so that no player slows it."""
        with socket.create_server(("127.0.0.1", 0)) as listener:
            process = _SPAWN.Process(target=self._accept, args=[listener], daemon=True)
            process.start()
            try:
                yield f"redis://127.0.0.1:{listener.getsockname()[1]}"
            finally:
                process.kill()
                process.join()

    def _accept(self, listener: socket.socket) -> None:
        while True:
            threading.Thread(target=self._relay, args=[listener.accept()[0]], daemon=True).start()

    def _relay(self, client: socket.socket) -> None:
        address = "127.0.0.1", self._store_port
        with suppress(OSError), client, socket.create_connection(address) as store:
            for end in (client, store):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                source = select.select([client, store], [], [])[0][0]
                if not (data := source.recv(1 << 16)):
                    return
                (store if source is client else client).sendall(data)
                if source is client and data.endswith(_EXEC) and self._dice.random() < self._share:
                    store.recv(1 << 16)
                    with self._lost.get_lock():
                        self._lost.value += 1
                    return
