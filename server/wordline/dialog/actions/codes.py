"""Join and resume codes: hard to guess, and only a few guesses allowed."""

from collections.abc import Iterator
from contextlib import contextmanager

from wordline.dialog.context import InputContext
from wordline.dialog.records import UnreadableError
from wordline.dialog.voice.state import LONGEST_CALL
from wordline.engine.game import Refusal, refuse
from wordline.engine.phone import WITHHELD, Code, Guesses
from wordline.engine.table import Table

JOIN_DIGITS = 4
RESUME_DIGITS = 6
GUESSES_ALLOWED = 5
LOCK_SECONDS = 60 * 60
_CROWDED = 0.01  # The share of codes in use beyond which they get a digit longer.


def fresh(context: InputContext, digits: int) -> str:
    in_use = context.records.codes_in_use()
    while in_use > _CROWDED * 9 * 10 ** (digits - 1):
        digits += 1
    while True:
        code = str(context.env.dice.randrange(10 ** (digits - 1), 10**digits))
        if context.records.get(Code, code) is None:
            return code


def could_be_join_code(digits: str) -> bool:
    """Codes get longer when many are in use."""
    return len(digits) in (JOIN_DIGITS, JOIN_DIGITS + 1) and not digits.startswith("0")


def table_for(context: InputContext, digits: str) -> Table | Refusal:
    """The table behind a join code. A wrong code counts against the phone."""
    guesses = _guesses(context)
    if guesses.wrong >= GUESSES_ALLOWED:
        return refuse("locked_out")
    code = context.records.get(Code, digits)
    try:
        table = context.records.get(Table, code.table) if code and code.table else None
    except UnreadableError:
        table = None
    if table:
        return table
    wrong = _count_miss(context, guesses)
    return refuse("wrong_code", code=digits[:10], locked=wrong.wrong >= GUESSES_ALLOWED)


def phone_for(context: InputContext, digits: str) -> str | None:
    """The phone behind a resume code. A miss is for `guessing` to count.

    Withheld numbers share one lock. So that it strands nobody, each call has one try of its own,
    and their shared call minutes limit those tries.
    """
    own_try = context.phone.withheld and context.records.get(Guesses, context.id) is None
    code = context.records.get(Code, digits)
    if code and code.phone and (own_try or _guesses(context).wrong < GUESSES_ALLOWED):
        return code.phone
    if own_try:
        context.records.put(Guesses(context.id, 1, 0), seconds=LONGEST_CALL)
    return None


@contextmanager
def guessing(context: InputContext, digits: str | None) -> Iterator[None]:
    """Count a wrong resume code exactly once, whether or not the block takes it to `table_for`."""
    before = _guesses(context) if digits and not context.records.get(Code, digits) else None
    yield
    if before and before.wrong < GUESSES_ALLOWED:
        _count_miss(context, before)


def _count_miss(context: InputContext, before: Guesses) -> Guesses:
    after = Guesses(before.id, before.wrong + 1, context.now + LOCK_SECONDS)
    context.records.put(after, seconds=LOCK_SECONDS)
    return after


def _guesses(context: InputContext) -> Guesses:
    id = WITHHELD if context.phone.withheld else context.id
    guesses = context.records.get(Guesses, id)
    return guesses if guesses and context.now < guesses.until else Guesses(id, 0, 0)
