"""The packs on offer: the shipped example, and a folder that may change while games run."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from wordline import resources, words
from wordline.decks.answers import tokens
from wordline.decks.deck import DeckError, Fault
from wordline.decks.pack import Pack, read_pack
from wordline.segments import to_gsm

SECONDS_BETWEEN_SCANS = 2.0
SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")

_SHIPPED = resources.QUESTIONS / "packs"
_MOST_LOGGED = 10

log = logging.getLogger(__name__)


class _Stamp(NamedTuple):
    modified: int
    size: int
    mode: int  # Making a file readable changes neither of the others.


class _LoadedFile(NamedTuple):
    stamp: _Stamp
    pack: Pack
    faults: list[Fault]


class PackLoader:
    """Call it for the playable packs by name. It never raises, and any thread may call it."""

    def __init__(self, folder: Path | None, clock: Callable[[], float] = time.monotonic) -> None:
        self._folders = [_SHIPPED, folder] if folder else [_SHIPPED]
        self._clock = clock
        self._lock = threading.Lock()
        self._next_scan: float | None = None
        self._files: dict[Path, _LoadedFile] = {}
        self._packs: Mapping[str, Pack] = {}
        self._faults: list[Fault] = []

    def __call__(self) -> Mapping[str, Pack]:
        # Once there is something to offer, nobody waits for another thread to scan.
        if self._is_due() and self._lock.acquire(blocking=self._next_scan is None):
            try:
                if self._is_due():
                    self._scan()
                    self._next_scan = self._clock() + SECONDS_BETWEEN_SCANS
            finally:
                self._lock.release()
        return self._packs

    def faults(self) -> list[str]:
        """What is wrong with the files that were skipped."""
        self()
        return list(map(str, self._faults))

    def _is_due(self) -> bool:
        return self._next_scan is None or self._clock() >= self._next_scan

    def _scan(self) -> None:
        files: dict[Path, _LoadedFile] = {}
        packs: dict[str, Pack] = {}
        faults: list[Fault] = []
        for folder in self._folders:
            try:
                stamps = _stamps(folder)
            except OSError as error:
                faults.append(Fault(folder, "", f"can't be read as a folder: {error.strerror}"))
                continue
            own = {path: self._load(path, stamp) for path, stamp in stamps.items()}
            packs |= _by_name(own, faults)
            files |= own
        known = set(self._faults)
        _log(fault for fault in faults if fault not in known)
        self._files, self._faults = files, faults
        self._packs = MappingProxyType(dict(sorted(packs.items())))

    def _load(self, path: Path, stamp: _Stamp) -> _LoadedFile:
        if (last := self._files.get(path)) and last.stamp == stamp:
            return last
        if not tokens(_name(path)) or words.contains_offensive(_name(path)):
            return _LoadedFile(stamp, {}, [Fault(path, "", "needs a name that players can send")])
        try:
            return _LoadedFile(stamp, read_pack(path), [])
        except DeckError as error:
            return _LoadedFile(stamp, {}, list(error.faults))
        except Exception as error:  # This runs during a move, which a bad file must not fail.
            return _LoadedFile(stamp, {}, [Fault(path, "", f"can't be read: {error!r}")])


def _name(path: Path) -> str:
    return " ".join(to_gsm(path.stem.lower()).split())


def _stamps(folder: Path) -> dict[Path, _Stamp]:
    stamps = {}
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() in SUFFIXES and not path.name.startswith((".", "~$")):
            try:
                if path.is_file():
                    status = path.stat()
                    stamps[path] = _Stamp(status.st_mtime_ns, status.st_size, status.st_mode)
            except OSError:  # It has just gone, or can't be reached: reading it will say which.
                stamps[path] = _Stamp(0, 0, 0)
    return stamps


def _by_name(files: Mapping[Path, _LoadedFile], faults: list[Fault]) -> dict[str, Pack]:
    """The valid packs, adding to `faults` for the rest. Of two with one name, the newer wins."""
    chosen: dict[str, Path] = {}
    for path in sorted(files, key=lambda path: -files[path].stamp.modified):
        if files[path].faults:
            faults += files[path].faults
        elif (newer := chosen.setdefault("".join(tokens(_name(path))), path)) != path:
            faults.append(Fault(path, "", f"has the same name as {newer.name}, which is played"))
    return {_name(path): files[path].pack for path in chosen.values()}


def _log(faults: Iterable[Fault]) -> None:
    by_file: dict[Path, list[str]] = {}
    for fault in faults:
        by_file.setdefault(fault.file, []).append(str(fault))
    for lines in by_file.values():
        more = [f"and {len(lines) - _MOST_LOGGED} more"] * (len(lines) > _MOST_LOGGED)
        log.warning("Question pack left out: %s", "; ".join(lines[:_MOST_LOGGED] + more))
