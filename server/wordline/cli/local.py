"""`wordline demo` and `wordline play`: the whole product on this machine, without Twilio."""

import io
import logging
import secrets
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from flask import Flask
from werkzeug.serving import make_server

from wordline import logs, site
from wordline.app import create_app
from wordline.cli.running import load_environment, stopped_by_signal, wait_for_signal
from wordline.games import GAMES
from wordline.service import Service, warm_up
from wordline.settings import SettingsError, load_settings
from wordline.sim import StandIn, browser, over_http
from wordline.sim.terminal import run_terminal
from wordline.store import inspection
from wordline.store.embedded import open_store
from wordline.store.kinds import kinds_for
from wordline.worker import Worker

LOOPBACK = "127.0.0.1"
_NUMBER = "+12025550100"
_TERMINAL_PHONE = "+12025550101"
_UNCAPPED = 10**9


@click.command()
def demo() -> None:
    """Play in the browser, with no account and no settings."""
    port = load_settings().port
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise SettingsError(f"PORT {port} can't be used ({error.strerror}). Set another.") from None
    with stopped_by_signal(), listener, _everything() as (service, stand_in):
        phones = browser.create_app(
            stand_in, lambda number: inspection.describe(service.store, number)
        )
        phones.register_blueprint(site.blueprint(service.settings), url_prefix="/about")
        with _serving(phones, listener):
            threading.Thread(target=warm_up, args=[GAMES], daemon=True).start()
            click.echo(
                f"The phones are at http://{LOOPBACK}:{listener.getsockname()[1]}/ (Ctrl-C stops)"
            )
            wait_for_signal()


@click.command()
@click.option("--call", is_flag=True, help="Ring the number instead of texting it.")
def play(call: bool) -> None:
    """Play on one phone in the terminal."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Unbuffered, or a thread that is still reading would hold a lock that exit needs.
    stdin = io.FileIO(sys.stdin.fileno(), closefd=False)
    with _everything() as (service, stand_in):
        run_terminal(
            stand_in.phone(_TERMINAL_PHONE),
            call=call,
            lines=io.TextIOWrapper(stdin),
            out=sys.stdout,
            settled=lambda: inspection.all_sent(service.store),
        )


@contextmanager
def _everything() -> Iterator[tuple[Service, StandIn]]:
    """Server, worker, store and stand-in. The store is a new one, so no real game is touched."""
    logs.configure(level=logging.WARNING)
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    with ExitStack() as stack:
        listener = stack.enter_context(socket.create_server((LOOPBACK, 0)))
        origin = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
        sid, token = f"AC{secrets.token_hex(16)}", secrets.token_hex(16)
        stand_in = StandIn(sid, token, _NUMBER, origin, deliver=over_http(origin))
        stand_in.carrier.guards_loops = False
        settings = load_settings(
            twilio_account_sid=sid,
            twilio_auth_token=token,
            twilio_number=_NUMBER,
            twilio_api_base_url=stack.enter_context(stand_in.rest_api()),
            public_url=origin,
            redis_url="",
            wordline_data_dir=Path(stack.enter_context(TemporaryDirectory(prefix="wordline-"))),
            wordline_countries="US",
            wordline_daily_segments=_UNCAPPED,
            wordline_phone_daily_segments=_UNCAPPED,
        )
        env = load_environment(settings)
        service = Service(stack.enter_context(open_store(settings, kinds_for(GAMES))), env)
        stack.enter_context(_serving(create_app(service), listener))
        stack.enter_context(stand_in.agenda.running())
        stack.enter_context(Worker(service, loop_guard=False).running())
        yield service, stand_in


@contextmanager
def _serving(app: Flask, listener: socket.socket) -> Iterator[None]:
    server = make_server(LOOPBACK, 0, app, threaded=True, fd=listener.fileno())
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    try:
        yield
    finally:
        server.shutdown()
