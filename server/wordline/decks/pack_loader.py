"""The packs on offer: the shipped example, and a folder that may change while games run."""

import logging
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from stat import S_ISREG
from types import MappingProxyType
from typing import NamedTuple

from wordline import resources, words
from wordline.decks.answers import tokens
from wordline.decks.deck import Fault
from wordline.decks.pack import Pack, read_rows
from wordline.decks.watching import Loader, Stamp, stamp
from wordline.segments import to_gsm

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")

_SHIPPED = resources.QUESTIONS / "packs"
_MOST_LOGGED = 10

log = logging.getLogger(__name__)


class _LoadedFile(NamedTuple):
    stamp: Stamp
    pack: Pack
    faults: list[Fault]


class PackLoader(Loader):
    """Call it, from any thread, for the playable packs by name as of the last scan.

    A call never touches a file, so no player waits while a changed pack is read.
    """

    def __init__(self, folder: Path | None) -> None:
        super().__init__(folder)
        self._files: dict[Path, _LoadedFile] = {}
        self._packs: Mapping[str, Pack] = {}
        self._faults: list[Fault] = []
        self._unread: list[Path] = []
        self.scan()

    def __call__(self) -> Mapping[str, Pack]:
        return self._packs

    def faults(self) -> list[str]:
        """What is wrong with the files and rows that were left out."""
        return list(map(str, self._faults))

    def unread(self) -> list[Path]:
        """What the folder holds besides files of the kinds that are read."""
        return self._unread

    def scan(self) -> None:
        """Read the files that are new or changed. It never raises."""
        files: dict[Path, _LoadedFile] = {}
        packs: dict[str, Pack] = {}
        faults: list[Fault] = []
        unread: list[Path] = []
        for folder in filter(None, (_SHIPPED, self._path)):
            try:
                paths = sorted(p for p in folder.iterdir() if not p.name.startswith((".", "~$")))
            except OSError as error:
                faults.append(Fault(folder, "", f"can't be read as a folder: {error.strerror}"))
                continue
            stamps = _stamps(paths)
            unread += (path for path in paths if path not in stamps)
            own = {path: self._load(path, stamp) for path, stamp in stamps.items()}
            packs |= _by_name(own, faults)
            files |= own
        known = set(self._faults)
        _log(fault for fault in faults if fault not in known)
        self._files, self._faults, self._unread = files, faults, unread
        self._packs = MappingProxyType(dict(sorted(packs.items())))

    def _load(self, path: Path, stamp: Stamp) -> _LoadedFile:
        if (last := self._files.get(path)) and last.stamp == stamp:
            return last
        return (_read_shipped if path.parent == _SHIPPED else _read)(path, stamp)


def _read(path: Path, stamp: Stamp) -> _LoadedFile:
    if not tokens(_name(path)) or words.contains_offensive(_name(path)):
        return _LoadedFile(stamp, {}, [Fault(path, "", "needs a name that players can send")])
    try:
        pack_file = read_rows(path)
    except Exception as error:  # One bad file must not end the watch over the others.
        return _LoadedFile(stamp, {}, [Fault(path, "", f"can't be read: {error!r}")])
    return _LoadedFile(stamp, pack_file.pack, pack_file.faults)


_read_shipped = cache(_read)  # Once a process, like the cards.


def _name(path: Path) -> str:
    return " ".join(to_gsm(path.stem.lower()).split())


def _stamps(paths: Iterable[Path]) -> dict[Path, Stamp]:
    stamps = {path: stamp(path) for path in paths if path.suffix.lower() in SUFFIXES}
    # One that can't be reached has no mode, and is kept so that reading it says why.
    return {path: it for path, it in stamps.items() if S_ISREG(it.mode) or not it.mode}


def _by_name(files: Mapping[Path, _LoadedFile], faults: list[Fault]) -> dict[str, Pack]:
    """The packs with a sound row, adding to `faults`. Of two with one name, the newer wins."""
    chosen: dict[str, Path] = {}
    for path in sorted(files, key=lambda path: -files[path].stamp.modified):
        faults += files[path].faults
        if not files[path].pack:
            continue
        if (newer := chosen.setdefault("".join(tokens(_name(path))), path)) != path:
            faults.append(Fault(path, "", f"has the same name as {newer.name}, which is played"))
    return {_name(path): files[path].pack for path in chosen.values()}


def _log(faults: Iterable[Fault]) -> None:
    by_file: dict[Path, list[str]] = {}
    for fault in faults:
        by_file.setdefault(fault.file, []).append(str(fault))
    for lines in by_file.values():
        more = [f"and {len(lines) - _MOST_LOGGED} more"] * (len(lines) > _MOST_LOGGED)
        log.warning("Left out of the question packs: %s", "; ".join(lines[:_MOST_LOGGED] + more))
