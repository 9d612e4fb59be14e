"""Mending the embedded server's append-only file, which a power cut can leave ending in zeros."""

import logging
import os
import re
import shutil
import time
from pathlib import Path

import hiredis

from wordline.logs import log

_COMMAND = re.compile(rb"\*\d+\r\n\$\d+\r\n[A-Za-z]+\r\n")


def trim_damaged_tail(folder: Path) -> None:
    """Cut off whatever follows the last whole command, keeping a copy.

    Damage with commands after it is left alone, since trimming there would lose moves.
    """
    journals = folder.glob("appendonlydir/*.incr.aof")
    latest = max(journals, key=lambda path: int(path.name.split(".")[-3]), default=None)
    if latest is None:
        return
    data = latest.read_bytes()
    sound = _sound_length(data)
    if sound == len(data) or _COMMAND.search(data, sound + 1):
        return
    copy = shutil.copy(latest, folder / f"{latest.name}.damaged-{int(time.time())}")
    os.truncate(latest, sound)  # The server itself drops a transaction that is left unfinished.
    log("store_trimmed", logging.WARNING, bytes=len(data) - sound, copy=copy)


def _sound_length(data: bytes) -> int:
    """How many bytes at the start are whole commands."""
    reader, length = hiredis.Reader(), 0
    reader.feed(data)
    try:
        while isinstance(command := reader.gets(), list):
            packed = hiredis.pack_command(tuple(command))
            if not data.startswith(packed, length):
                break
            length += len(packed)
    except (hiredis.ProtocolError, TypeError):
        pass
    return length
