"""Every key in the store, and how long it lasts. All of them expire."""

from wordline.dialog.voice.state import Call
from wordline.engine.phone import Code, Guesses, Phone
from wordline.engine.table import Table
from wordline.games.axe.daily import Puzzle

HOUR = 60 * 60
DAY = 24 * HOUR

LIFETIMES: dict[type, int] = {
    Table: 30 * DAY,
    Code: 30 * DAY,
    Phone: 400 * DAY,
    Guesses: HOUR,
    Call: 5 * HOUR,
    Puzzle: 3 * DAY,
}
RECEIPT_LIFETIME = HOUR
NEWS_LIFETIME = HOUR
OUTBOX_LIFETIME = 2 * DAY
SPEND_LIFETIME = 2 * DAY
INDEX_LIFETIME = 31 * DAY  # Longer than anything that an index lists.


class Keys:
    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self.timers = f"{prefix}timers"  # Table ids, by when a deadline next falls.
        self.codes = f"{prefix}codes"  # Codes in use, by when they lapse.
        self.due = f"{prefix}due"  # Numbers with texts to send, by when to try.
        self.unsent = f"{prefix}unsent"  # Numbers whose texts a sender has seen, by the oldest.
        self.bell = f"{prefix}bell"  # The channel that wakes senders.

    def record(self, kind: type, id: str) -> str:
        return f"{self.prefix}{kind.__name__.lower()}:{id}"

    def receipt(self, id: str) -> str:
        return f"{self.prefix}receipt:{id}"

    def news(self, call: str) -> str:
        return f"{self.prefix}news:{call}"

    def outbox(self, number: str) -> str:
        return f"{self.prefix}outbox:{number}"

    def spend(self, day: str) -> str:
        return f"{self.prefix}spend:{day}"
