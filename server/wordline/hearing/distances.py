"""A rough edit distance from one string to tens of thousands of others, all at once."""

from collections.abc import Sequence

import numpy as np

from wordline.hearing.costs import Codes, Costs

_LONGEST = 16  # Symbols compared: one for each bit of a mask.
_BLANK = "~"


class Rows:
    """Strings of ASCII symbols, where those of one family are easily mistaken for each other."""

    def __init__(self, rows: Sequence[str], families: Sequence[str]) -> None:
        padded = "".join([row[:_LONGEST].ljust(_LONGEST, _BLANK) for row in rows])
        symbols = np.frombuffer(padded.encode(), np.uint8)
        self._lengths = np.array([min(len(row), _LONGEST) for row in rows], np.uint8)
        # For each symbol, and for its family: the places that it has in each row, as bits.
        self._own: dict[str, Codes] = {
            symbol: np.packbits(symbols == ord(symbol), bitorder="little").view("<u2")
            for symbol in "".join(families)
        }
        self._family: dict[str, Codes] = {}
        for family in families:
            places: Codes = np.bitwise_or.reduce([self._own[symbol] for symbol in family])
            self._family |= dict.fromkeys(family, places)

    def distances(self, query: str) -> Costs:
        """For each row: two for a near miss or a gap, and four for a far miss."""
        query = query[:_LONGEST]
        unmatched = self._lengths + np.float32(len(query))
        for places in (self._own, self._family):
            # The longest common subsequence, by bits: each zero is a symbol in it.
            state: Codes = np.full(len(self._lengths), 0xFFFF, np.uint16)
            for symbol in query:
                matches = state & places[symbol]
                state = np.bitwise_or(state + matches, state - matches)
            unmatched -= np.bitwise_count(~state)
        return 2 * unmatched
