"""Every key in the store. All expire: a record after its kind's lifetime, the rest as below."""

from wordline.dialog.sms.compose import Text
from wordline.engine.clock import DAY
from wordline.store.kinds import HOUR, Kinds

RECEIPT_LIFETIME = HOUR
NEWS_LIFETIME = HOUR
SPEND_LIFETIME = 2 * DAY
STATS_DAYS = 90
STATS_LIFETIME = STATS_DAYS * DAY
BLOCK_LIFETIME = 3650 * DAY
INDEX_LIFETIME = 31 * DAY  # Longer than anything that an index lists.


class Keys:
    def __init__(self, prefix: str, kinds: Kinds) -> None:
        self.prefix, self._kinds = prefix, kinds
        self.timers = f"{prefix}timers"  # Table ids, by when a deadline next falls.
        self.codes = f"{prefix}codes"  # Codes in use, by when they lapse.
        self.due = f"{prefix}due"  # Numbers with texts to send, by when to try.
        self.unsent = f"{prefix}unsent"  # Numbers whose texts are held up, by the oldest.
        self.rings = f"{prefix}rings"  # Numbers that are owed a call, by when to try.
        self.pace = f"{prefix}pace"  # When Twilio will have sent all that it has been given.
        self.reports = f"{prefix}reports"  # What players have reported, by when.
        self.wakeup = f"{prefix}bell"  # The pub/sub channel that wakes the workers.

    def record(self, record_type: type, id: str) -> str:
        return f"{self.prefix}{self._kinds[record_type].name}:{id}"

    def receipt(self, id: str) -> str:
        return f"{self.prefix}receipt:{id}"

    def news(self, call: str) -> str:
        return f"{self.prefix}news:{call}"

    def outbox(self, number: str) -> str:
        return self.record(Text, number)

    def blocked(self, number: str) -> str:
        return f"{self.prefix}blocked:{number}"

    def stats(self, day: str) -> str:
        return f"{self.prefix}stats:{day}"

    def phones(self, day: str) -> str:
        return f"{self.prefix}phones:{day}"

    def spend(self, day: str) -> str:
        return f"{self.prefix}spend:{day}"
