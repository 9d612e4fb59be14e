"""The working state of one input: a phone, its table, and what has happened and been said."""

from msgspec.structs import replace

from wordline.dialog import notify
from wordline.dialog.environment import Environment
from wordline.dialog.prompts import Rank, Say
from wordline.dialog.records import Records, UnreadableError
from wordline.dialog.viewpoint import Viewpoint
from wordline.dialog.voice.state import Call
from wordline.engine import clock, names, play, results, seating
from wordline.engine.game import Event, Refusal, Step
from wordline.engine.phone import Code, Phone
from wordline.engine.table import Line, Seat, Table
from wordline.games.wars.state import QuestionSource

CLOSED_CODE_SECONDS = 60 * 60  # So that a latecomer is told that play has started.


class TableSession:
    """One table, from when it is loaded until its news is out and it is saved."""

    def __init__(self, records: Records, env: Environment, now: float, table: Table) -> None:
        self.records, self.env, self.now = records, env, now
        self.table = self.loaded = table
        self.events: list[Event] = []
        self.box: QuestionSource = env.box(table.setup.pack)
        if (wake := clock.wake_at(table)) and wake <= now:
            self.apply(clock.expire(table, now, self.box))
            self.run()

    def apply(self, step: Step[Table]) -> None:
        self.table = step.game
        self.events += step.events

    def run(self) -> None:
        if self.table.lines:
            self.apply(play.run(self.table, self.box))

    def close(self, actor: notify.Actor | None = None) -> str:
        """Tell every line its news and save. Returns what is to be spoken to the actor."""
        if not self.table.lines:
            self.records.drop(self.table)
            self._keep_code(seconds=1)
            return ""
        self.run()
        self._keep_results()
        audience = notify.Audience(self.records, self.env, self.now, self.loaded, self.events)
        self.table, speech = audience.tell(self.table, actor)
        if self.table != self.loaded:
            self.records.put(self.table)
            self._keep_code(seconds=None if self.table.game is None else CLOSED_CODE_SECONDS)
        return speech

    def _keep_code(self, seconds: int | None) -> None:
        if self.table.code and self.loaded.game is None:
            self.records.put(Code(self.table.code, table=self.table.id), seconds=seconds)

    def _keep_results(self) -> None:
        """Add a finished game to each phone's record, or take it off again after an OOPS."""
        over = self.table.phase == "over"
        for line in self.table.lines:
            if over == (line.record_before is not None):
                continue
            phone = self.records.get(Phone, line.id) or Phone(line.id, table=self.table.id)
            if line.record_before is None:
                record = results.after(phone.record, self.table, line.id)
                before = replace(phone.record, cards_met=())  # They would double a table's size.
            else:
                record, before = replace(line.record_before, cards_met=phone.record.cards_met), None
            self.records.put(replace(phone, record=record))
            self.table = self.table.with_line(replace(line, record_before=before))


class InputContext:
    """One input from one phone. Actions change it, and `close` tells everybody."""

    def __init__(self, records: Records, env: Environment, now: float, phone_id: str) -> None:
        self.records, self.env, self.now = records, env, now
        self.id = phone_id
        self.call: str | None = None  # The call that the input came by.
        self.replies: list[Say] = []
        self.session: TableSession | None = None
        self.unreadable = False
        self.again = False  # The same command as last time.
        self.reprompt = False  # A caller should hear the whole prompt again.
        self.hanging_up = False
        self.forgotten = False
        self._enter(self.phone.table)

    @property
    def phone(self) -> Phone:
        return self.records.get(Phone, self.id) or Phone(self.id)

    def update_phone(self, **changes: object) -> None:
        self.records.put(replace(self.phone, **changes))

    @property
    def table(self) -> Table | None:
        return self.session.table if self.session else None

    @property
    def line(self) -> Line:
        """The phone's line at its table, or the line that it would bring to one."""
        seated = self.session and self.session.table.find_line(self.id)
        return seated or Line(self.id, self.call)

    def update_line(self, **changes: object) -> None:
        assert self.session
        self.session.table = self.session.table.with_line(replace(self.line, **changes))

    @property
    def turn(self) -> clock.Turn | None:
        return clock.turn_of(self.session.table, self.line) if self.session else None

    @property
    def view(self) -> Viewpoint:
        assert self.session
        return Viewpoint(self.session.table, self.line, self.turn, self.env.sand, self.now)

    @property
    def seats(self) -> list[int]:
        return self.session.table.seats_on(self.id) if self.session else []

    @property
    def names(self) -> list[str]:
        return [self.session.table.seats[seat].name for seat in self.seats] if self.session else []

    def reply(self, key: str, rank: Rank = Rank.NEWS, /, **facts: object) -> None:
        self.replies.append(Say(key, facts, rank))

    def refuse(self, refusal: Refusal) -> None:
        facts = dict(refusal.facts)
        if self.table and isinstance(seat := facts.get("seat"), int):
            facts["name"] = self.table.seats[seat].name
        self.reply(f"refused.{refusal.reason}", **facts)

    def apply(self, step: Step[Table] | Refusal) -> bool:
        """Take a step, or tell the player why not."""
        if isinstance(step, Refusal):
            self.refuse(step)
            return False
        assert self.session
        self.session.apply(step)
        return True

    def arrive(self, call: str | None) -> bool:
        """Move the phone's line to the channel of this input. True if it had been elsewhere."""
        self.call = call
        line = self.line
        if self.session is None or line.call == call:
            return False
        earlier = self.records.get(Call, line.call) if line.call else None
        if earlier and earlier.offer and earlier.offer.key == self.session.table.ask_key:
            self.reply("call.unplayed", command=earlier.offer.commands[0])
        timer = clock.hold(self.session.table, line, self.now, self.env.sand)
        self.update_line(call=call, dropped_at=0, news=0, folded=(), timer=timer)
        return True

    def come_back(self) -> bool:
        """Restore the phone's seats. True if they were away."""
        line = self.line
        if self.session:
            self.apply(seating.come_back(self.session.table, line))
        return line.away

    def move_to(self, table: Table) -> None:
        self.leave()
        self.session = TableSession(self.records, self.env, self.now, table)
        self.unreadable = False
        self.update_phone(table=table.id)

    def leave(self, *, nameless: bool = False) -> None:
        """Give up the phone's seats, and with `nameless`, take its names off the score sheet."""
        stage = self.session
        if stage is None:
            return
        if stage.table.phase == "playing":
            self.update_phone(record=results.after(self.phone.record, stage.table, self.id))
        for seat in reversed(self.seats):
            stage.apply(seating.vacate(stage.table, seat, stage.box))
            if nameless and stage.table.game and not stage.table.seats[seat].taken:
                blank = names.distinct("", [other.name for other in stage.table.seats])
                stage.table = stage.table.with_seat(seat, Seat(blank))
        stage.close()
        self.session = None
        self.update_phone(table=None)

    def close(self, *, answer: bool = True) -> str:
        """Save everything and send the texts. Returns the speech, if the input came by call."""
        if self.unreadable and self.replies:
            self.replies = [Say("general.unreadable")]
        greet = answer and self.call is None and not self.phone.greeted and not self.forgotten
        if greet:
            self.update_phone(greeted=True)
        actor = (
            notify.Actor(self.id, self.call is not None, self.replies, greet) if answer else None
        )
        if self.session:
            return self.session.close(actor)
        return notify.tell_unseated(self.records, self.now, actor) if actor else ""

    def _enter(self, table_id: str | None) -> None:
        try:
            table = self.records.get(Table, table_id) if table_id else None
        except UnreadableError:
            self.unreadable = True
            return
        if table and table.find_line(self.id):
            self.session = TableSession(self.records, self.env, self.now, table)
