"""Serves the REST API on loopback.

Werkzeug's server won't do: it closes every connection, and can't drop one on purpose.
"""

import json
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from urllib.parse import parse_qs

from wordline.sim.rest import RestApi


class _Server(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, api: RestApi) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.api = api
        self.connections: set[socket.socket] = set()
        self.stopping = False

    def accept_until_stopped(self) -> None:
        while not self.stopping:
            self.handle_request()


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1  # Headers and body leave in one packet.

    def handle(self) -> None:
        self.server.connections.add(self.connection)
        try:
            with suppress(ConnectionError):
                super().handle()
        finally:
            self.server.connections.discard(self.connection)

    def finish(self) -> None:
        with suppress(ConnectionError):  # The client has gone, with a reply still to be flushed.
            super().finish()

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "0")
        if not length.isdecimal():
            self.send_error(400, "Content-Length is not a number")
            return
        path, _, query = self.path.partition("?")
        posted = self.rfile.read(int(length)).decode(errors="replace")
        given = parse_qs(f"{query}&{posted}", keep_blank_values=True)
        form = {
            name: " ".join(values) for name, values in given.items()
        }  # A list repeats its name.
        authorization = self.headers.get("Authorization", "")
        status, answer = self.server.api.answer(self.command, path, form, authorization)
        body = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self) -> None:
        self.do_POST()

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def serving(api: RestApi) -> Iterator[str]:
    """Listen on a free port, and give its origin."""
    with _Server(api) as server:
        host, port = server.socket.getsockname()
        thread = threading.Thread(target=server.accept_until_stopped, name="rest-api", daemon=True)
        thread.start()
        try:
            yield f"http://{host}:{port}"
        finally:
            server.stopping = True
            socket.create_connection((host, port)).close()  # Wakes the accept: no polling.
            thread.join()
            for connection in server.connections.copy():
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)
