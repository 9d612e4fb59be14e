"""When Twilio will have sent all that it has been given, if the number's rate is known."""

from wordline.store.kinds import HOUR
from wordline.store.transaction import Transaction

_AHEAD = 0.9  # Seconds of queue allowed at Twilio, so that the number is never idle.


def wait(transaction: Transaction, now: float) -> float:
    """The seconds until another text may be sent."""
    return max(_free_at(transaction, now) - _AHEAD - now, 0)


def take(transaction: Transaction, now: float, segments: int, rate: float) -> float:
    """Take a text's place in Twilio's queue. Returns when its last segment will leave."""
    free_at = _free_at(transaction, now) + segments / rate
    transaction.writes.append(("SET", transaction.keys.pace, free_at, "EX", HOUR))
    return free_at - 1 / rate


def _free_at(transaction: Transaction, now: float) -> float:
    return max(float(transaction.get(transaction.keys.pace) or 0), now)
