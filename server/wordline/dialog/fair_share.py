"""The last fifth of each daily cap is kept for phones that have used little of it."""

import math
from typing import NamedTuple

_OPEN_TO_ALL = 0.8
_ONE_TEXT = 2  # Segments. Any phone may have this much.


class Usage(NamedTuple):
    """The day's use of something that is capped."""

    total: float
    own: float  # One phone's.

    def plus(self, amount: float) -> "Usage":
        return Usage(self.total + amount, self.own + amount)

    def exceeds(self, cap: int) -> bool:
        return self.total > cap or (
            self.total > cap * _OPEN_TO_ALL and self.own > self._little(cap)
        )

    def _little(self, cap: int) -> float:
        """Enough for a game (44 of 2,000), but never so much that the next phone gets nothing."""
        return max(min(math.sqrt(cap), (cap - self.total) / 2), _ONE_TEXT)
