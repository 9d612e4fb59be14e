"""gunicorn, configured from Wordline's settings."""

import logging
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from wordline.settings import Settings

THREADS = 8  # Per process, so that one stalled request doesn't queue the rest behind it.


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
