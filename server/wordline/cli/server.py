"""`wordline serve` and `wordline worker`."""

import ctypes
import gc
import os
import socket
from collections.abc import Callable
from contextlib import ExitStack, suppress

import click

from wordline import logs, words
from wordline.app import create_app
from wordline.cli.running import load_environment, stopped_by_signal, wait_for_signal
from wordline.games import GAMES
from wordline.service import Service, warm_up
from wordline.settings import Settings, SettingsError, load_settings
from wordline.store.embedded import open_store
from wordline.store.kinds import kinds_for
from wordline.worker import Worker

_M_ARENA_MAX = -8  # From glibc's malloc.h.


@click.command()
@click.option(
    "--no-worker", is_flag=True, help="Leave timers, texts and calls to `wordline worker`."
)
def serve(no_worker: bool) -> None:
    """Run the production server."""
    _share_one_heap()
    settings = load_settings(require_account=True)
    logs.configure([settings.twilio_auth_token])
    env = load_environment(settings)
    _check_address(settings)
    os.environ.pop("WEB_CONCURRENCY", None)  # gunicorn reads it on import, and can't take "".
    from wordline.cli.web import Gunicorn

    with open_store(settings, kinds_for(GAMES)) as store:
        service = Service(store, env)
        app = create_app(service)
        with words.using(env.overrides().edition):
            warm_up(GAMES)
        gc.freeze()  # Or the collector would copy the indexes into every forked process.
        Gunicorn(app, settings, **({} if no_worker else _worker_hooks(service))).run()


def _share_one_heap() -> None:
    """glibc gives threads heaps of their own, which grow a busy process by a quarter."""
    with suppress(AttributeError):  # Other systems have no such setting.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _worker_hooks(service: Service) -> dict[str, Callable[..., None]]:
    """gunicorn's hooks, to run a worker in each web process."""
    worker, background = Worker(service), ExitStack()
    return {
        "post_worker_init": lambda _: background.enter_context(worker.running()),
        "pre_request": lambda _process, _request: worker.hold_texts(),
        "post_request": lambda _process, _request: worker.release_texts(),
        "worker_exit": lambda _arbiter, _process: background.close(),
    }


@click.command()
def worker() -> None:
    """Fire timers, send texts and place calls. Any number may run."""
    settings = load_settings(require_account=True)
    logs.configure([settings.twilio_auth_token])
    env = load_environment(settings)
    with (
        stopped_by_signal(),
        open_store(settings, kinds_for(GAMES)) as store,
        Worker(Service(store, env)).running(),
    ):
        logs.log("worker_started")
        wait_for_signal()


def _check_address(settings: Settings) -> None:
    """Refuse a HOST that can never work. A busy port is left to gunicorn, which waits for it."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        socket.create_server((settings.host, 0), family=family).close()
    except (OSError, UnicodeError) as error:
        raise SettingsError(f"HOST is wrong: {error}") from None
