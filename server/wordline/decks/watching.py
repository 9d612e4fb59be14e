"""Rereading files that may change while games run, away from any player's request."""

import os
import threading
import time
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

SECONDS_BETWEEN_SCANS = 2.0


class Stamp(NamedTuple):
    """Differs once a file has changed."""

    modified: int
    size: int
    mode: int  # Making a file readable changes neither of the others.


def stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:  # It has just gone, or can't be reached: reading it will say which.
        return Stamp(0, 0, 0)
    return Stamp(status.st_mtime_ns, status.st_size, status.st_mode)


class Loader(ABC):
    def __init__(self, path: Path | None) -> None:
        self._path = path

    @abstractmethod
    def scan(self) -> None:
        """Read whatever is new or changed. It never raises."""

    def watch(self, pause: Callable[[float], object] = time.sleep) -> None:
        """Keep scanning in a thread, here and in any forked process, while this loader is used."""
        if not self._path:
            return
        loader = weakref.ref(self)

        def scan() -> bool:
            if alive := loader():
                alive.scan()
            return alive is not None

        def keep_scanning() -> None:
            pause(SECONDS_BETWEEN_SCANS)
            while scan():
                pause(SECONDS_BETWEEN_SCANS)

        def start() -> None:
            if loader():
                threading.Thread(target=keep_scanning, name="watcher", daemon=True).start()

        start()
        if hasattr(os, "register_at_fork"):  # Threads don't survive a fork.
            os.register_at_fork(after_in_child=start)
