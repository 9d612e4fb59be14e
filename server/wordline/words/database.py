"""The shipped SQLite file: one read-only connection per process, used under one lock."""

import os
import sqlite3
import threading
from functools import cache
from pathlib import Path
from typing import Any

PATH = Path(__file__).parent / "data" / "words.sqlite"

_lock = threading.Lock()


def query(sql: str, *values: str | int) -> list[Any]:
    with _lock:
        return _connection().execute(sql, values).fetchall()


@cache
def _connection() -> sqlite3.Connection:
    if not PATH.is_file():
        raise FileNotFoundError(f"the dictionary is missing: {PATH}")
    uri = f"{PATH.resolve().as_uri()}?mode=ro&immutable=1"
    connection = sqlite3.connect(uri, uri=True, check_same_thread=False)
    connection.execute("PRAGMA cache_size = 64")  # Pages. The system's cache is shared; this isn't.
    return connection


def _start_afresh() -> None:
    _connection.cache_clear()
    _lock.release()


# A forked process must inherit neither a held lock nor its parent's connection.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_start_afresh
    )
