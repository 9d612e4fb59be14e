"""The overrides in force, from a file that may change while games run."""

import logging
from collections.abc import Callable
from pathlib import Path

from wordline import words
from wordline.decks import overrides
from wordline.decks.deck import Deck, Fault
from wordline.decks.overrides import Overrides
from wordline.decks.watching import Loader, Stamp, stamp
from wordline.logs import log

_MOST_LOGGED = 10


class OverridesLoader(Loader):
    """Call it, from any thread, for the overrides as of the last scan. It touches no file then.

    A faulty file leaves the last good one in force. At start-up there is none, so its sound lines
    are used: neither a line that won't start nor bans that lapse would be better.
    """

    def __init__(
        self, path: Path | None, deck: Deck, build_indexes: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__(path)
        self._deck, self._build_indexes = deck, build_indexes
        self._in_force = Overrides(words.SHIPPED, deck)
        self._stamp: Stamp | None = None
        self.faults: list[Fault] = []
        self.scan()

    def __call__(self) -> Overrides:
        return self._in_force

    def scan(self) -> None:
        if self._path is None or (now := stamp(self._path)) == self._stamp:
            return
        try:
            found, self.faults = overrides.read(self._path, self._deck)
            if self._stamp is None or not self.faults:
                self._in_force = self._indexed(found)
        except Exception as error:  # One bad file must not end the watch.
            self.faults = [Fault(self._path, "", f"can't be used: {error!r}")]
        self._stamp = now
        for fault in self.faults[:_MOST_LOGGED]:
            log("overrides_faulty", logging.WARNING, fault=str(fault))

    def _indexed(self, found: Overrides) -> Overrides:
        if found.edition == self._in_force.edition:
            return found._replace(edition=self._in_force.edition)
        with words.using(found.edition):
            self._build_indexes()
        return found
