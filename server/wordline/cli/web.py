"""gunicorn, configured from Wordline's settings."""

import logging
import socket
import time
from contextlib import suppress
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.util import close_graceful
from gunicorn.workers.gthread import ThreadWorker

from wordline.logs import log
from wordline.settings import Settings

THREADS = 500  # A process's most. They start as needed, so a stalled client holds only its own.
STALLED_SECONDS = 10  # Twilio has given up on a request long before this.
KEEP_ALIVE_SECONDS = 95  # Longer than a proxy's (Heroku's is 90), so no request races a close.


class _Worker(ThreadWorker):  # type: ignore[misc]
    """gunicorn's threaded worker, which by itself would wait for a stalled client for ever."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._began: dict[socket.socket, float] = {}

    def handle(self, conn: Any) -> Any:
        self._began[conn.sock] = time.monotonic()
        keep_open = super().handle(conn)
        self._began.pop(conn.sock, None)
        if not keep_open:  # Wait here for the client to close, or the main loop would.
            with suppress(OSError):
                close_graceful(conn.sock.dup())
                conn.sock.shutdown(socket.SHUT_RD)
        return keep_open

    def enqueue_req(self, conn: Any) -> None:
        """A client that has had its answer and closed needs no thread."""
        if conn.initialized and not conn.parser.unreader.buf.getvalue() and _has_closed(conn.sock):
            self.nr_conns -= 1
            conn.close()
        else:
            super().enqueue_req(conn)

    def notify(self) -> None:
        """The main loop calls this at least once a second."""
        super().notify()
        too_early = time.monotonic() - STALLED_SECONDS
        if stalled := [sock for sock, began in self._began.copy().items() if began < too_early]:
            log("clients_stalled", logging.WARNING, dropped=len(stalled))
        for sock in stalled:
            self._began.pop(sock, None)
            with suppress(OSError):
                sock.shutdown(socket.SHUT_RDWR)
        if not self.alive:  # Don't let a connection that has sent nothing delay the exit.
            for conn in self.pending_conns:
                conn.timeout = 0


def _has_closed(client: socket.socket) -> bool:
    try:
        return not client.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT)
    except OSError:
        return False


class _RootLogger(Logger):  # type: ignore[misc]
    """Sends gunicorn's own messages through our formatter."""

    def setup(self, cfg: Any) -> None:
        self.loglevel = logging.INFO
        self.error_log.propagate = True


class Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: Flask, settings: Settings, **hooks: Any) -> None:
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        self._app = app
        self._options = {
            "bind": f"{host}:{settings.port}",
            "workers": settings.web_concurrency,
            "worker_class": _Worker,
            "threads": THREADS,
            "keepalive": KEEP_ALIVE_SECONDS,
            "graceful_timeout": 20,
            "logger_class": _RootLogger,
            "control_socket_disable": True,
            **hooks,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            if name in self.cfg.settings:
                self.cfg.set(name, value)

    def load(self) -> Flask:
        return self._app
