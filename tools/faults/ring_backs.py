"""A phone at two tables that has asked to be rung, and what must hold of the calls to it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from urllib.parse import parse_qs, urlsplit

from tools.faults.checks import Figures
from tools.faults.games import AxeGame
from tools.faults.journal import Commit
from tools.faults.network import Network
from wordline.dialog.rings import TurnRef
from wordline.engine.table import Table
from wordline.sim.call import NoCallError
from wordline.store.transaction import Store

_GUEST = 1
_WAIT_FOR_A_RING = 6  # Pauses for thought.
_DECLINED, _VOICEMAIL = 0.15, 0.3  # Cumulative shares of the calls.
_GREETING = "Hello, I can't come to the phone. Please leave a message after the tone."


class TwoGames:
    """One guest plays two hosts at once. Each table's score sheet must match throughout."""

    kind = "axe, two at once with ring-backs"

    def __init__(self, numbers: list[str], network: Network, store: Store, dice: Random) -> None:
        *hosts, guest = numbers
        self._dice = dice
        self._games = [
            _RungBack([host, guest], network, store, dice, names=(name, "Di"))
            for host, name in zip(hosts, ("Ann", "Bob"), strict=True)
        ]

    def play(self) -> None:
        for game in self._games:
            game.start()
        going = [game.moves() for game in self._games]
        while going:
            if next(moves := self._dice.choice(going), None) is None:
                going.remove(moves)


class _RungBack(AxeGame):
    def _make(self, seat: int, move: str, number: int) -> None:
        if seat != _GUEST:
            if not self._phone(_GUEST).rung_by:
                self._text(_GUEST, "ring me")
            self._text_a_move(seat, move, number)
            return
        with suppress(NoCallError):
            self._take_the_call(move)
        if self._call:
            self._call.hang_up()
        if len(self._axe().moves) == number:
            self._text(seat, f"switch {self._names[0]}")
            self._text_a_move(seat, move, number)

    def _take_the_call(self, move: str) -> None:
        phone, luck = self._phones[_GUEST], self._dice.random()
        for _ in range(_WAIT_FOR_A_RING):
            if not phone.ring:
                self._think()
        if luck < _DECLINED:
            phone.decline()
            return
        self._call = call = phone.answer(speaking_time=False)
        if luck < _VOICEMAIL:
            self._network.counts["ring-backs met by voicemail"] += 1
            call.say(_GREETING)
            while not call.ended:
                call.wait()
            return
        call.press("1")
        self._network.counts["ring-backs picked up"] += 1
        if not call.ended and self._phone(_GUEST).table == self._look().id:
            self._say(_GUEST, move)

    def _is_heard(self, seat: int) -> bool:
        return seat == _GUEST


def check(commits: Sequence[Commit], network: Network, figures: Figures) -> Iterator[str]:
    """Every call was leased for a turn that was waiting, and no turn had two."""
    leases, tables = {}, dict[str, Table]()
    rung: dict[str, tuple[TurnRef, ...]] = {}
    for commit in commits:
        tables |= {table.id: table for table in commit.tables}
        for rings in commit.rings:
            if rings.lease and rings.lease not in leases:
                turns = [turn for turn in rings.rung if turn not in rung.get(rings.id, ())]
                waiting = [turn for turn in turns if turn.awaits(tables[turn.table], rings.id)]
                leases[rings.lease] = waiting
            rung[rings.id] = rings.rung
    calls: Counter[tuple[str, TurnRef]] = Counter()
    for leg in network.stand_in.carrier.switchboard.legs.values():
        if leg.outgoing:
            figures["ring-backs placed"] += 1
            (lease,) = parse_qs(urlsplit(leg.status_callback).query)["lease"]
            if not leases.get(lease):
                yield f"{leg.called} was rung with no turn waiting"
            calls.update((leg.called, turn) for turn in leases.get(lease, ()))
    for (number, turn), count in calls.items():
        if count > 1:
            yield f"{number} was rung {count} times for turn {turn.ask}"
