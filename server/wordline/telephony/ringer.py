"""Placing one number's call: lease, ring, settle.

A text whose fate is unknown is sent again. A call isn't, since two are worse than none.
"""

import logging
from collections.abc import Callable
from typing import TypeVar

from wordline.dialog import rings
from wordline.dialog.context import InputContext
from wordline.dialog.records import DamagedError
from wordline.dialog.voice import ringing
from wordline.logs import log
from wordline.service import Service
from wordline.store import blocked, schedule
from wordline.store.ledger import Ledger
from wordline.store.transaction import Transaction
from wordline.telephony.courier import Courier
from wordline.telephony.rest import SendResult

T = TypeVar("T")


class Ringer(Courier):
    def __init__(self, service: Service) -> None:
        super().__init__(service, service.store.keys.rings)

    def _attend(self, number: str, lease: str) -> None:
        claims: list[ringing.RingClaim] = []

        def claim(transaction: Transaction) -> ringing.RingClaim:
            def take(context: InputContext) -> ringing.RingClaim:
                # If the lease is already ours, this is a retry of a claim that was saved.
                if rings.of(context.records, number).lease != lease:
                    is_blocked = blocked.is_blocked(transaction, number)
                    claims.append(ringing.claim(context, lease, blocked=is_blocked))
                return claims[-1]

            return self._change(transaction, number, take)

        try:
            turns, cap = self._run(claim)
        except DamagedError as error:  # Whether the phone still wants calls can't be known.
            log("ring_failed", logging.WARNING, phone=number, cause=str(error))
            self._run(lambda transaction: schedule.remove(transaction, self.index, number))
            return
        if cap:
            log("cap_reached", logging.WARNING, cap=cap, phone=number)
        if not turns:
            return
        outcome = self._messenger.ring(number, lease, ringing.RING_SECONDS)

        def give_back(context: InputContext) -> None:
            ringing.not_placed(context, lease, turns, retry=outcome is SendResult.RETRY)

        if outcome not in (SendResult.SENT, SendResult.UNKNOWN):
            self._insist(lambda transaction: self._change(transaction, number, give_back))

    def _change(
        self, transaction: Transaction, number: str, work: Callable[[InputContext], T]
    ) -> T:
        ledger = Ledger(transaction, now := self._service.clock())
        result = work(InputContext(ledger, self._service.env, now, number))
        ledger.flush()
        return result
