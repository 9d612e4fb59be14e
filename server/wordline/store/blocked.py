"""The numbers that the operator has blocked. Each has a key, read along with an input's receipt."""

from wordline.engine.phone import WITHHELD
from wordline.store.keys import BLOCK_LIFETIME
from wordline.store.scanning import keys_starting
from wordline.store.transaction import Store, Transaction


def key(transaction: Transaction, phone: str) -> str:
    """Withheld numbers can't be told apart, so they are blocked all together or not at all."""
    return transaction.keys.blocked(WITHHELD if phone.startswith(WITHHELD) else phone)


def is_blocked(transaction: Transaction, phone: str) -> bool:
    return transaction.get(key(transaction, phone)) is not None


def add(store: Store, phone: str) -> None:
    store.ask(("SET", store.keys.blocked(phone), "", "EX", BLOCK_LIFETIME))


def remove(store: Store, phone: str) -> bool:
    """Returns whether it was blocked."""
    return bool(store.ask(("DEL", store.keys.blocked(phone)))[0])


def listed(store: Store) -> list[str]:
    start = store.keys.blocked("")
    batches = keys_starting(store.ask, start)
    return sorted({key.removeprefix(start) for batch in batches for key in batch})
