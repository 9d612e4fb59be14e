"""The one write path. Each input is one transaction: read, converse, and commit with a receipt."""

import logging
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import chain
from typing import TypeVar

from wordline import decks, hearing, words
from wordline.countries import country
from wordline.decks.spelling import is_wordlike
from wordline.dialog import prompts
from wordline.dialog.actions import seat
from wordline.dialog.context import InputContext
from wordline.dialog.counting import Count
from wordline.dialog.environment import Environment
from wordline.dialog.game import AnyDialog
from wordline.dialog.records import UnreadableError
from wordline.dialog.session import TableSession
from wordline.dialog.sms import inbound
from wordline.dialog.voice import answering, calling, ringing
from wordline.dialog.voice.state import Call, Cursor, Input, Response
from wordline.engine import clock
from wordline.engine.phone import Phone
from wordline.engine.places import MOST_TABLES
from wordline.engine.table import Table
from wordline.language import encoder, intents
from wordline.logs import log
from wordline.segments import segments
from wordline.settings import Settings
from wordline.store import blocked, receipts, schedule, stats
from wordline.store.ledger import Ledger
from wordline.store.transaction import Store, StoreDownError, Transaction

T = TypeVar("T")
Render = Callable[[Response], str]

_RETRY_TABLE_SECONDS = 5 * 60
_MOST_SEEN = 20_000


def environment_for(settings: Settings, games: Mapping[str, AnyDialog]) -> Environment:
    packs = decks.PackLoader(settings.wordline_packs_dir)
    packs.watch()
    overrides = decks.OverridesLoader(
        settings.wordline_overrides_file, decks.built_in(), lambda: warm_up(games)
    )
    overrides.watch()
    return Environment(
        settings, games, overrides, packs, encoder=_encoder(settings.wordline_encoder)
    )


def _encoder(source: str) -> encoder.Encoder | None:
    try:
        return None if source == encoder.OFF else encoder.load(source)
    except Exception as error:  # Whatever is wrong with it, the games can still be played.
        log("encoder_missing", logging.WARNING, source=source, cause=str(error))
        return None


def warm_up(games: Mapping[str, AnyDialog]) -> None:
    """Build every index now, so that no player waits for one and forked processes share them."""
    for game in games.values():
        game.warm_up()
    hearing.any_word()
    intents.model()
    is_wordlike("wordlyne")
    prompts.compile_all()
    country("+12025550100")  # Loads and compiles the patterns for +1.


class Service:
    def __init__(
        self, store: Store, env: Environment, clock: Callable[[], float] = time.time
    ) -> None:
        self.store, self.env, self.clock = store, env, clock
        self.settings = env.settings
        self._visits = stats.Visits()
        # By phone and then by table, the keys that an input is likely to need, to read at once.
        self._last_seen: dict[str, dict[str, list[str]]] = {}

    def text(self, sid: str, number: str, body: str, opt_out_type: str = "") -> None:
        """Take a text. If the game itself fails on it, the player is told, and nothing changes."""

        def receive(ledger: Ledger, now: float) -> str:
            inbound.receive(InputContext(ledger, self.env, now, number), body, opt_out_type)
            return ""

        def apologise(ledger: Ledger, now: float) -> str:
            inbound.apologise(ledger, self.env, now, number, body, opt_out_type)
            return ""

        counts = {Count.TEXTS.of(segments(body)): 1}
        try:
            self._once(sid, number, receive, *self._likely_keys(number), counts=counts)
        except StoreDownError:
            raise
        except Exception:
            log("text_failed", logging.ERROR, trace=True, phone=number)
            self._once(sid, number, apologise, counts=counts)

    def call_began(self, sid: str, caller: str, render: Render) -> str:
        return self._speak(
            sid,
            0,
            caller,
            render,
            lambda ledger, now: calling.ring(ledger, self.env, now, sid, caller),
        )

    def answered(self, sid: str, number: str, lease: str, render: Render) -> str:
        """Somebody or something has answered a call that we placed."""

        def converse(ledger: Ledger, now: float) -> Response:
            return answering.answered(ledger, self.env, now, sid, number, lease)

        return self._speak(sid, 0, number, render, converse)

    def turn(self, sid: str, caller: str, cursor: Cursor, said: Input, render: Render) -> str:
        def converse(ledger: Ledger, now: float) -> Response:
            take = answering.turn if cursor.unanswered else calling.turn
            return take(ledger, self.env, now, sid, caller, cursor, said)

        return self._speak(sid, cursor.response, caller, render, converse, said)

    def call_ended(self, sid: str, seconds: int | None) -> None:
        self._change(lambda ledger, now: calling.end(ledger, self.env, now, sid, seconds))

    def ring_ended(self, number: str, lease: str, *, billed: bool) -> None:
        def release(ledger: Ledger, now: float) -> None:
            ringing.release(InputContext(ledger, self.env, now, number), lease, billed=billed)

        self._change(release)

    def undeliverable(self, number: str, *, landline: bool) -> None:
        def mark(ledger: Ledger, now: float) -> None:
            if ledger.get(Phone, number):
                inbound.undeliverable(
                    InputContext(ledger, self.env, now, number), landline=landline
                )

        self._change(mark)

    def undelivered(self, sid: str, code: int) -> None:
        """Count a text that Twilio reports as undelivered."""

        def count(transaction: Transaction) -> None:
            if receipts.find(transaction, receipt := f"{sid}:undelivered", prefetch=[]) is None:
                day = self.env.day_key(self.clock())
                stats.add(transaction, day, {Count.UNDELIVERED.of(code): 1})
                receipts.save(transaction, receipt, "")

        self.run(count)

    def block(self, number: str) -> None:
        """Shut a phone out, and let its tables play on without it."""

        def step_away(ledger: Ledger, now: float) -> None:
            context = InputContext(ledger, self.env, now, number)
            if context.table or context.phone.elsewhere:
                seat.step_away(context)
                context.close(None)

        blocked.add(self.store, number)
        with suppress(UnreadableError):
            self._change(step_away)

    def wake(self, table_id: str) -> None:
        """Fire a table's deadlines. If that fails, try later, so as not to hold up others."""
        timers = self.store.keys.timers

        def fire(transaction: Transaction) -> None:
            ledger = Ledger(transaction, now := self.clock())
            table = ledger.get(Table, table_id)
            if table is None:
                schedule.remove(transaction, timers, table_id)
            elif (wake := clock.wake_at(table)) is None or wake <= now:
                session = TableSession(ledger, self.env, now, table)
                session.fire_timeouts()
                session.close()
                ledger.put(session.table)
            else:
                schedule.move(transaction, timers, table_id, wake)
            ledger.flush()

        try:
            self.run(fire)
        except StoreDownError:
            raise
        except Exception:
            log("table_failed", logging.ERROR, trace=True, table=table_id)
            schedule.postpone(self.store, timers, [table_id], self.clock() + _RETRY_TABLE_SECONDS)

    def _speak(
        self,
        sid: str,
        number: int,
        caller: str,
        render: Render,
        converse: Callable[[Ledger, float], Response],
        said: Input | None = None,
    ) -> str:
        responses: list[Response] = []

        def respond(ledger: Ledger, now: float) -> str:
            responses.append(response := converse(ledger, now))
            spoken = len(response.speech) + len(response.gather.cue if response.gather else "")
            if spoken and not response.fills_a_lull:
                ledger.count(self.env.day_key(now), {Count.CHARACTERS: spoken})
            return render(response)

        phone = calling.phone_id(caller, sid)
        likely = [self.store.keys.record(Call, sid), *self._likely_keys(phone)]
        counts: dict[str, int] = {Count.CALLS: 1} if said is None else {}
        twiml = self._once(f"{sid}:{number}", phone, respond, *likely, counts=counts)
        if not twiml:  # Only a call that has yet to be answered can be rejected, which is free.
            return render(Response("", busy=said is None))
        for response in responses[-1:]:
            if response.cap:
                log("cap_reached", logging.WARNING, cap=response.cap, phone=caller)
            if said and said.speech and self.settings.wordline_log_transcripts:
                log(
                    "transcript",
                    heard=said.speech,
                    confidence=said.confidence,
                    reading=response.reading,
                )
        return twiml

    def _likely_keys(self, phone: str) -> list[str]:
        seen = chain.from_iterable(self._last_seen.get(phone, {}).values())
        return list(dict.fromkeys([self.store.keys.record(Phone, phone), *seen]))

    def _remember_tables(self, tables: list[Table]) -> None:
        if len(self._last_seen) > _MOST_SEEN:
            self._last_seen.clear()
        key = self.store.keys.record
        for table in tables:
            phones = [key(Phone, line.id) for line in table.lines if line.has_others]
            for line in table.lines:
                seen = self._last_seen.get(line.id, {}) if line.has_others else {}
                others = [each for each in seen.items() if each[0] != table.id]
                latest = (table.id, [key(Table, table.id), *phones])
                self._last_seen[line.id] = dict([*others, latest][-MOST_TABLES:])

    def _once(
        self,
        receipt_id: str,
        phone: str,
        work: Callable[[Ledger, float], str],
        *likely: str,
        counts: Mapping[str, int] = {},
    ) -> str:
        """Do the work unless it has been done, and either way give its result.

        A blocked phone's result is empty. Its `counts` still go in the stats, as Twilio bills them.
        """

        def attempt(transaction: Transaction) -> str:
            prefetch = [blocked.key(transaction, phone), *likely]
            if (earlier := receipts.find(transaction, receipt_id, prefetch=prefetch)) is not None:
                return earlier
            result, now = "", self.clock()
            if plays := not blocked.is_blocked(transaction, phone):
                ledger = Ledger(transaction, now, cause=phone)
                result = work(ledger, now)
                ledger.flush()
                self._remember_tables(ledger.tables)
            if counts:
                day = self.env.day_key(now)
                self._visits.add(transaction, day, phone if plays else "", counts)
            receipts.save(transaction, receipt_id, result)
            return result

        return self.run(attempt)

    def _change(self, work: Callable[[Ledger, float], T]) -> T:
        """Do work that is safe to do twice."""

        def attempt(transaction: Transaction) -> T:
            ledger = Ledger(transaction, now := self.clock())
            result = work(ledger, now)
            ledger.flush()
            return result

        return self.run(attempt)

    def run(self, work: Callable[[Transaction], T]) -> T:
        """One transaction, under one edition of the dictionary."""
        with words.using(self.env.overrides().edition):
            return self.store.run(work)
