"""A receipt is saved with an input's changes, so that a second delivery of it changes nothing."""

from wordline.store.keys import RECEIPT_LIFETIME
from wordline.store.transaction import Transaction


def find(transaction: Transaction, id: str, *, prefetch: list[str]) -> str | None:
    """The result that the input gave before, if any. `prefetch` keys are read along with it."""
    key = transaction.keys.receipt(id)
    transaction.fetch(key, *prefetch)
    result = transaction.get(key)
    return None if result is None else result.decode()


def save(transaction: Transaction, id: str, result: str) -> None:
    """An input that changed nothing needs no receipt, and gets none."""
    if transaction.writes:
        key = transaction.keys.receipt(id)
        transaction.writes.append(("SET", key, result, "EX", RECEIPT_LIFETIME))
