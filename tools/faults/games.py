"""Players, by text and by call. They read their table from the store, so no lost text stops one."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from tools.faults.network import Network
from wordline import words
from wordline.countries import country
from wordline.dialog.prompts import render, say
from wordline.dialog.records import StoredT
from wordline.engine.phone import Phone
from wordline.engine.table import Table
from wordline.games.axe import rules as axe_rules
from wordline.games.axe.state import Axe
from wordline.games.wars import letters
from wordline.games.wars.state import Kind, Wars
from wordline.sim import Call
from wordline.store import codec
from wordline.store.transaction import Store, StoreDownError

_NAMES = ("Ann", "Bob", "Cy")
_CALLING = 0.25  # Of tables, those where one player rings in.
_SILENT = 0.08  # Of questions, those left to the sand timer.
_DELAYED = 0.1  # Of texted answers, those that later texts overtake.
_SEVERAL = 0.3  # Of tables, those where a guest has a solitaire going too.
_CUT_OFF = 0.05  # Of a caller's moves.
_PASSING = 0.25
_PADDINGS = 50
_MOST_CHATTER = 150  # Texts.


class BreachError(Exception):
    """A table is not as its players left it."""


def phone_numbers() -> Iterator[str]:
    """Numbers from the range that is set aside for fiction."""
    every = (f"+1{area}55501{line:02}" for area in range(203, 990) for line in range(100))
    return (number for number in every if country(number) == "US")


def chatter(network: Network, number: str) -> None:
    """Text faster than Twilio's loop guard allows replies, until told that they are being held."""
    phone, held = network.stand_in.phone(number), render(say("general.held"), "text")
    for count in range(_MOST_CHATTER):
        phone.text("MENU" if count % 2 else "NAME Di")
        if any(held in message.body for message in phone.unread()):
            network.counts["holds for the loop guard, provoked"] += 1
            return
        if network.closed.wait(0.15):
            return


class Game(ABC):
    kind: str

    def __init__(
        self,
        numbers: list[str],
        network: Network,
        store: Store,
        dice: Random,
        names: Sequence[str] = _NAMES,
    ) -> None:
        self._network, self._store, self._dice, self._names = network, store, dice, names
        self._phones = [network.stand_in.phone(number) for number in numbers]
        self._caller: int | None = None
        self._has_two_games = False
        self._call: Call | None = None
        self._sent = itertools.count()

    def play(self) -> None:
        if self._dice.random() < _CALLING:
            self._caller = self._dice.randrange(len(self._phones))
        if self._dice.random() < _SEVERAL:
            self._has_two_games = True
            self._text(1, "NEW AXE SOLO")
            self._text(1, "play cab")
        self.start()
        for _ in self.moves():
            self._think()
        if self._call:
            self._call.hang_up()
            self._network.counts["games with a caller"] += 1
        if self._has_two_games:
            self._visit_the_solitaire()
            self._network.counts["games with a phone at two tables"] += 1

    def start(self) -> None:
        host, *guests = self._phones
        host.text(f"NAME {self._names[0]}")
        host.text(f"NEW {self.kind}")
        code = self._look().code
        for guest, name in zip(guests, self._names[1:], strict=False):
            guest.text(f"JOIN {code} {name}")
        host.text("GO")
        if (seats := len(self._look().seats)) != len(self._phones):
            raise BreachError(f"{len(self._phones)} phones were given {seats} seats")

    @abstractmethod
    def moves(self) -> Iterator[int]:
        """Play to the end, and after each step give the count of moves."""

    def _visit_the_solitaire(self) -> None:
        """Switch there and back. No move of the other game may have landed in it."""
        self._text(1, "switch 1")
        if (played := self._look(seat=1).state.played) != ["cab"]:
            raise BreachError(f"a solitaire that was left at CAB has {played}")
        self._text(1, f"switch {self._names[0]}")

    def _text(self, seat: int, move: str) -> None:
        """Never the same text twice running, which would be ignored as the carrier's double."""
        self._phones[seat].text(move + " " * (next(self._sent) % _PADDINGS))

    def _say(self, seat: int, speech: str) -> None:
        """Catch up with the news, speak, and agree to a read-back. Ring again if cut off."""
        if self._call and self._dice.random() < _CUT_OFF:
            self._network.counts["calls cut off, unreported"] += not self._call.ended
            self._call.hang_up(notify=False)
        if self._call is None or self._call.ended:
            self._call = self._phones[seat].call(speaking_time=False)
        call = self._call
        if call.gather:
            call.wait()
        if call.gather and call.gather.speech:
            call.say(speech)
        if call.gather and call.gather.speech and call.gather.num_digits == 1:
            call.press("1")

    def _phone(self, seat: int) -> Phone:
        number = self._phones[seat].number
        return self._read(Phone, number) or Phone(number)

    def _look(self, seat: int = 0) -> Table:
        if (table := self._read(Table, self._phone(seat).table or "")) is None:
            raise BreachError("NEW was acknowledged, and there is no table")
        return table

    def _read(self, kind: type[StoredT], id: str) -> StoredT | None:
        while not self._network.closed.is_set():
            try:
                (stored,) = self._store.ask(("GET", self._store.keys.record(kind, id)))
                return stored and codec.decode(self._store.kinds[kind], stored)
            except StoreDownError:
                self._think()
        raise TimeoutError("it was still being played when time ran out")

    def _think(self) -> None:
        self._network.closed.wait(self._dice.uniform(0.1, 0.4))


class AxeGame(Game):
    kind = "axe"

    def moves(self) -> Iterator[int]:
        """Keep a score sheet of our own, which the table's must match after every move."""
        sheet: list[tuple[int, str]] = []
        while True:
            game = self._axe()
            if (stored := [(move.seat, move.word) for move in game.moves]) != sheet:
                raise BreachError(f"the players made {sheet}, and the table has {stored}")
            if game.over:
                return
            seat, word = game.position.turn, self._axe_word(game)
            self._make(seat, f"play {word}" if word else "pass", len(sheet))
            if self._is_heard(seat) and (made := self._axe().moves[len(sheet) :]):
                word = made[0].word
            sheet.append((seat, word))
            yield len(sheet)

    def _is_heard(self, seat: int) -> bool:
        """Speech can be misheard, so such a seat goes by the result."""
        return seat == self._caller

    def _make(self, seat: int, move: str, number: int) -> None:
        """Make the move that follows the first `number`."""
        if seat == self._caller:
            while len(self._axe().moves) == number:
                self._say(seat, move)
            return
        if seat == 1 and self._has_two_games:
            self._visit_the_solitaire()
        self._text_a_move(seat, move, number)

    def _text_a_move(self, seat: int, move: str, number: int) -> None:
        self._text(seat, move)
        if len(self._axe().moves) == number and self._phone(seat).offered:
            self._text(seat, "yes")

    def _axe_word(self, game: Axe) -> str:
        legal = axe_rules.legal_words(game, everyday=True)
        plain = [word for word in itertools.islice(legal, 30) if not words.homophones(word)]
        return self._dice.choice(plain) if plain and self._dice.random() > _PASSING else ""

    def _axe(self) -> Axe:
        game = self._look().state
        if not isinstance(game, Axe):
            raise BreachError("GO was acknowledged, and the game has not started")
        return game


class WarsGame(Game):
    kind = "wars"

    def moves(self) -> Iterator[int]:
        ignored = None  # The ask that is being left to its deadline.
        while (table := self._look()).phase == "playing":
            if table.away_seats:
                self._move(table.away_seats[0], "back")
            elif table.ask_id != ignored and self._dice.random() < _SILENT:
                ignored = table.ask_id
            elif table.ask_id != ignored:
                self._move(*self._wars_move(table))
            yield table.revision

    def _wars_move(self, table: Table) -> tuple[int, str]:
        game, ask = table.state, table.ask
        assert isinstance(game, Wars)
        assert ask
        seat = ask.seats[0]
        if not game.scoop and (found := letters.words_in(game.hands[seat])):
            return seat, f"out {found[0]}"
        if game.question:
            return seat, f"play {game.question.answer}"
        return seat, "thesaurus rex" if ask.kind == Kind.CHOOSE else "pass"

    def _move(self, seat: int, move: str) -> None:
        if seat == self._caller:
            self._say(seat, move)
        elif self._dice.random() < _DELAYED:
            self._network.counts["texts delayed past later ones"] += 1
            self._network.later(self._dice.uniform(0, 2), partial(self._text, seat, move))
        else:
            self._text(seat, move)
