"""What Twilio later says of a text: that it arrived, or that it was dropped."""

from contextlib import suppress

from msgspec.structs import replace

from wordline.dialog.context import InputContext
from wordline.dialog.records import UnreadableError
from wordline.dialog.sms import recap
from wordline.service import Service
from wordline.store import receipts
from wordline.store.ledger import Ledger
from wordline.store.outbox import Outbox
from wordline.store.transaction import Transaction
from wordline.telephony import errors
from wordline.telephony.sender import GUARD_SECONDS


def delivered(service: Service, number: str, turn: str) -> None:
    """The turn's clock runs from now. Only the first text that asked for it counts."""

    def note(transaction: Transaction) -> None:
        box, now = Outbox(transaction, number), service.clock()
        mailbox = box.collect()
        if mailbox.turn == turn and not mailbox.reported:
            box.save(replace(mailbox, leaves_at=0, arrives_at=now, reported=True), now)

    with suppress(UnreadableError):
        service.store.run(note)


def dropped(service: Service, sid: str, number: str, turn: str, code: int) -> None:
    """Send one recap, however many texts were dropped, and none for a recap."""

    def make_up(transaction: Transaction) -> None:
        box, now, receipt = Outbox(transaction, number), service.clock(), f"{sid}:dropped"
        if receipts.find(transaction, receipt, prefetch=[]) is not None:
            return
        mailbox = box.collect()
        if code == errors.LOOP_GUARD and not mailbox.lease:
            mailbox = replace(mailbox, not_before=now + GUARD_SECONDS)
        context = InputContext(Ledger(transaction, now), service.env, now, number)
        if not mailbox.recapped and (text := recap.text(context)):
            asked = "" if mailbox.turn == turn else mailbox.turn  # Its clock starts afresh.
            mailbox = replace(mailbox, texts=(*mailbox.texts, text), recapped=True, turn=asked)
        box.save(mailbox, now)
        receipts.save(transaction, receipt, "")

    with suppress(UnreadableError):
        service.run(make_up)
