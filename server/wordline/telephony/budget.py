"""What the day's caps allow to be sent to one number.

A text counts against the phone that caused it, and no phone receives more than it may cause. A
segment is set aside for each phone that has been texted, so that it can be told if it meets a cap.
"""

from collections import Counter
from collections.abc import Sequence

from wordline.dialog.fair_share import Usage
from wordline.dialog.sms.compose import Text
from wordline.segments import segments
from wordline.settings import Settings
from wordline.store import spending
from wordline.store.transaction import Transaction

DAILY, A_PHONES = "WORDLINE_DAILY_SEGMENTS", "WORDLINE_PHONE_DAILY_SEGMENTS"
_FOR_NEWCOMERS = 0.03  # The share of the daily cap that is kept to tell them that it is reached.
_NEAR = 200  # Segments: more than all senders have under way. This near a cap, they take turns.


def charge(number: str, cause: str, cost: int) -> dict[str, int]:
    return dict.fromkeys(("segments", f"segments:{cause or number}", f"received:{number}"), cost)


class Budget:
    def __init__(
        self,
        transaction: Transaction,
        settings: Settings,
        day: str,
        number: str,
        texts: Sequence[Text],
    ) -> None:
        self._transaction, self._day, self._number = transaction, day, number
        self._daily = settings.wordline_daily_segments
        self._a_phones = settings.wordline_phone_daily_segments
        # Named for the caps, so that raising either lets the phone be texted again.
        self._told = f"told:{self._daily}:{self._a_phones}:{number}"
        causes = {text.cause or number for text in texts} | {number}
        names = ["segments", "set_aside", f"set_aside:{number}", f"received:{number}", self._told]
        names += [f"{what}:{cause}" for cause in causes for what in ("segments", "capped_at")]
        self._counts = spending.read(transaction, day, names)
        if any(self._passed(cause, _NEAR) for cause in causes):
            self._counts = spending.read(transaction, day, names, watch=True)
        self._changes: Counter[str] = Counter()

    @property
    def has_told(self) -> bool:
        return bool(self._counts[self._told])

    def may_pass_on(self, text: Text) -> bool:
        """False for news of a phone that is past its cap. The move that met it is still told."""
        if text.cause in ("", self._number) or not self._passed(text.cause, segments(text.body)):
            return True
        name, at = f"capped_at:{text.cause}", int(text.at * 1000)
        if not self._counts[name]:
            self._counts[name] = self._changes[name] = at
        return at <= self._counts[name]

    def cap_met(self, text: Text) -> str:
        """The setting that stops this text, if one does."""
        cost, counts = segments(text.body), self._counts
        if counts[f"received:{self._number}"] + cost >= self._a_phones:
            return A_PHONES
        if self._committed + cost > self._daily * (1 - _FOR_NEWCOMERS):
            return DAILY
        return self._passed(self._number, cost) if text.cause in ("", self._number) else ""

    def tell(self, cap: str) -> bool:
        """Note that the phone has met a cap. Returns whether there is room to tell it so."""
        value = self._daily if cap == DAILY else self._a_phones
        self._changes.update({self._told: 1, f"reached:{cap}:{value}": 1})
        self._set_aside(0)
        has_room = self._counts[f"received:{self._number}"] < self._a_phones
        return has_room and self._committed <= self._daily

    def spend(self, text: Text) -> None:
        self._changes.update(charge(self._number, text.cause, segments(text.body)))
        self._set_aside(0 if text.notice else 1)

    def save(self) -> None:
        exists = self._counts["segments"] > 0
        spending.add(self._transaction, self._day, self._changes, exists=exists)

    @property
    def _committed(self) -> int:
        """The segments sent and set aside, with one for this phone."""
        counts = self._counts
        return counts["segments"] + counts["set_aside"] - counts[f"set_aside:{self._number}"] + 1

    def _passed(self, cause: str, cost: int) -> str:
        usage = Usage(self._committed, self._counts[f"segments:{cause}"]).plus(cost)
        if usage.own >= self._a_phones:
            return A_PHONES
        return DAILY if usage.exceeds(self._daily) else ""

    def _set_aside(self, count: int) -> None:
        own = f"set_aside:{self._number}"
        self._changes["set_aside"] = self._changes[own] = count - self._counts[own]
