"""One input's view of the store: the phone that sent it, and that phone's current table."""

from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordline.dialog import notify, ring_offer, whereabouts
from wordline.dialog.environment import Environment
from wordline.dialog.expectations import Expecting
from wordline.dialog.lessons import Lessons
from wordline.dialog.outcome import DONE, Outcome, reply
from wordline.dialog.prompts import Say
from wordline.dialog.records import Records, UnreadableError
from wordline.dialog.session import TableSession
from wordline.dialog.viewpoint import Viewpoint
from wordline.dialog.voice.state import Call
from wordline.engine import clock, events, names, places, seating
from wordline.engine.game import Refusal, Step
from wordline.engine.phone import Phone
from wordline.engine.table import Line, Seat, Table

if TYPE_CHECKING:
    from wordline.dialog.game import AnyDialog


class InputContext:
    """Handlers change records through it, and `close` saves them and tells everybody."""

    def __init__(
        self,
        records: Records,
        env: Environment,
        now: float,
        phone: str,
        call: str | None = None,
        heard: int | None = None,
        *,
        at: str | None = None,
    ) -> None:
        """`at` is one of the phone's tables, to open in place of its current one."""
        self.records, self.env, self.now = records, env, now
        self.id = phone
        self.call = call  # The call that the input came by.
        self._heard = heard  # How much of that call's news log the caller had heard.
        self.session: TableSession | None = None
        self.unreadable_table: str | None = None  # Its id, if it can't be opened.
        table_id = at or self.phone.table
        try:
            table = records.get(Table, table_id) if table_id else None
        except UnreadableError:
            table, self.unreadable_table = None, table_id
        if table and table.find_line(phone):
            self.session = TableSession(records, env, now, table, phone)

    @property
    def phone(self) -> Phone:
        return self.records.get(Phone, self.id) or Phone(self.id)

    def update_phone(self, **changes: object) -> None:
        self.records.put(replace(self.phone, **changes))

    @property
    def table(self) -> Table | None:
        return self.session.table if self.session else None

    @property
    def seated(self) -> TableSession:
        """The session, for code that runs only at a table."""
        assert self.session
        return self.session

    @property
    def game(self) -> "AnyDialog | None":
        return self.env.games[self.session.table.game.id] if self.session else None

    @property
    def line(self) -> Line:
        """The phone's line at its table, or the line that it would bring to one."""
        seated = self.session and self.session.table.find_line(self.id)
        return seated or Line(self.id, self.call)

    def update_line(self, **changes: object) -> None:
        self.apply(Step(self.seated.table.with_line(replace(self.line, **changes))))

    @property
    def turn(self) -> clock.Turn | None:
        return clock.turn_of(self.session.table, self.line) if self.session else None

    @property
    def view(self) -> Viewpoint:
        phone = self.phone if self.phone.places else None
        return Viewpoint(self.seated.table, self.line, self.turn, self.env, self.now, phone)

    @property
    def expecting(self) -> Expecting:
        table, game = self.table, self.game
        if game and table and table.state and not table.ended:
            return game.expects(table.state, self.view)
        return Expecting()

    @property
    def seats(self) -> list[int]:
        return self.session.table.seats_on(self.id) if self.session else []

    @property
    def names(self) -> list[str]:
        return [self.seated.table.seats[seat].name for seat in self.seats]

    def seats_of(self, who: str) -> list[int]:
        """The seat with that name, or with none, all of this phone's."""
        named = self.seated.table.seat_named(who) if who else None
        return self.seats if named is None else [named]

    @property
    def progress(self) -> tuple[str, bool, int, int] | None:
        """Changes whenever a move is made, or a game is started or left."""
        table = self.table
        return (table.id, table.state is None, table.round, table.revision) if table else None

    @property
    def prompt_id(self) -> str:
        """Changes whenever this phone should be prompted afresh. Only ever compared whole."""
        table, turn, line = self.table, self.turn, self.line
        if table is None or line.away:
            return "away" if table else ""
        if table.state is None:
            wants_name = table.in_company and self.view.is_unnamed
            return f"{table.ask_id}.lobby{int(table.host.id == self.id)}{'?' * wants_name}"
        return turn.id if turn else table.ask_id

    @cached_property
    def unheard(self) -> str:
        """News that a caller had yet to hear when they spoke."""
        if self.call is None or self._heard is None or self.line.news <= self._heard:
            return ""
        return " ".join(self.records.news(self.call, self._heard, self.line.news))

    @property
    def lessons(self) -> Lessons:
        return Lessons(self.records, self.id)

    def count(self, *counts: str, by: int = 1) -> None:
        """Add to each of these in the day's stats."""
        self.records.count(self.env.day_key(self.now), dict.fromkeys(counts, by))

    def apply(self, step: Step[Table] | Refusal) -> Outcome | Refusal:
        if isinstance(step, Refusal):
            return step
        self.seated.apply(step)
        return DONE

    def fire_timeouts(self) -> None:
        if self.session:
            self.session.fire_timeouts()

    @property
    def last_call(self) -> Call | None:
        latest = self.phone.call or self.line.call
        return self.records.get(Call, latest) if latest else None

    @property
    def is_on_a_call(self) -> bool:
        """The report that a call has ended can be lost, but none outlasts its limit."""
        call, longest = self.last_call, self.env.settings.wordline_call_minutes * 60
        return call is not None and not call.ended and self.now < call.started + longest

    @property
    def changes_channel(self) -> bool:
        return self.line.call != self.call or self.line.dropped

    def take_channel(self) -> Outcome:
        """Move the phone's line to the channel of this input."""
        if not self.changes_channel:
            return DONE
        table, line = self.seated.table, self.line
        earlier = self.records.get(Call, line.call) if line.call else None
        if line.call and not (self.call or line.dropped):
            self.update_phone(call=line.call)  # That call goes on until its next request.
        timer = clock.hold(table, line, self.now, self.env.turn_seconds)
        deferred = line.deferred_news if line.dropped and not self.call else ()
        self.update_line(
            call=self.call,
            dropped_at=0,
            news=0,
            deferred_news=deferred,
            missed_news=(),
            timer=timer,
        )
        if line.dropped and not line.away and table.phase != "over":
            self.seated.events.append(events.CameBack(line.id, table.name_of(line.id)))
        told = DONE
        if earlier and earlier.state.offered and earlier.prompt_id == self.prompt_id:
            told = reply("call.unplayed", command=earlier.state.offered[0])
        if self.call and line.missed_news:
            told += reply("table.meanwhile", speech=" ".join(line.missed_news))
        return told

    def come_back(self) -> None:
        if self.session:
            self.apply(seating.come_back(self.session.table, self.line))

    def strike_off(self, table: str | None) -> None:
        """Take a table off the phone's list of places."""
        self.records.put(places.without(self.phone, table or ""))

    def leave(self, *, nameless: bool = False) -> None:
        """Give up the phone's seats, and with `nameless`, take its names off the score sheet."""
        session = self.session
        if session is None:
            return
        if session.table.phase == "playing" and self.line.record_before is None:
            session.count_result(self.phone)
        for seat in reversed(self.seats):
            session.apply(seating.vacate(session.table, seat, session.questions))
            table = session.table
            if nameless and table.state and not table.seats[seat].taken:
                blank = names.distinct("", [other.name for other in table.seats])
                session.apply(Step(table.with_seat(seat, Seat(blank))))
        session.close()
        self.session = None
        self.strike_off(session.table.id)
        if self.phone.table == session.table.id:
            self.update_phone(table=None)

    def close(self, outcome: Outcome | None) -> str:
        """Save everything and send the texts. Returns the speech, if the input came by call.

        With no outcome, this phone is not answered.
        """
        if self.session and self.phone.elsewhere and not self.line.has_others:
            self.update_line(has_others=True)
        if self.session and self.line.wants_ring != bool(self.phone.asked_for):
            self.update_line(wants_ring=not self.line.wants_ring)
        if outcome is None:
            return self.session.close() if self.session else ""
        if outcome.replies and self.unreadable_table and self.unreadable_table == self.phone.table:
            outcome = Outcome((Say("general.unreadable"),))
        if self.phone.places:
            outcome += whereabouts.unprompted(self, outcome)
        outcome += ring_offer.unprompted(self)
        if self.call is None and not (self.phone.greeted or outcome.forgotten):
            self.update_phone(greeted=True)
            outcome += Outcome(notice=Say("general.greeting"))
        if word := outcome.word_looked_up:
            self.update_phone(looked_up=word)
        actor = notify.Actor(self.id, self.call is not None, outcome)
        if self.session:
            speech = self.session.close(actor)
        else:
            speech = notify.tell_unseated(self.records, self.now, actor)
        if self.call and self.phone.places and self.phone.call != self.call:
            self.update_phone(call=self.call)
        elif not self.call and self.phone.call and not self.is_on_a_call:
            self.update_phone(call=None)
        return speech
