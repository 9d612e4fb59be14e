"""`wordline serve` and `wordline worker`."""

import gc
import logging
import socket
from contextlib import ExitStack
from typing import Any

import click
from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from wordline import logs
from wordline.app import create_app
from wordline.cli.running import open_house, wait_for_signal
from wordline.service import Service, warm_up
from wordline.settings import Settings, SettingsError, load_settings
from wordline.store.embedded import open_store
from wordline.worker import Worker

THREADS = 8  # Per process, so that one stalled request doesn't queue the rest behind it.


@click.command()
@click.option("--no-worker", is_flag=True, help="Leave timers and texts to `wordline worker`.")
def serve(no_worker: bool) -> None:
    """Run the production server."""
    settings = load_settings(require_account=True)
    logs.configure([settings.twilio_auth_token])
    house = open_house(settings)
    _check_address(settings)
    with open_store(settings) as store:
        service, background = Service(store, house), ExitStack()
        hooks = {
            "post_worker_init": lambda _: background.enter_context(Worker(service).running()),
            "worker_exit": lambda _arbiter, _worker: background.close(),
        }
        app = create_app(service)
        warm_up()
        gc.freeze()  # Or the collector would copy the indexes into every forked process.
        Gunicorn(app, settings, **({} if no_worker else hooks)).run()


@click.command()
def worker() -> None:
    """Fire timers and send texts. Any number may run."""
    settings = load_settings(require_account=True)
    logs.configure([settings.twilio_auth_token])
    house = open_house(settings)
    with open_store(settings) as store, Worker(Service(store, house)).running():
        logs.log("worker_started")
        wait_for_signal()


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
            "worker_class": "gthread",
            "threads": THREADS,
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


def _check_address(settings: Settings) -> None:
    """Refuse a HOST that can never work. A busy port is left to gunicorn, which waits for it."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        socket.create_server((settings.host, 0), family=family).close()
    except (OSError, UnicodeError) as error:
        raise SettingsError(f"HOST is wrong: {error}") from None
