"""One table, from when it is loaded until its news is out and it is saved."""

from msgspec.structs import replace

from wordline.dialog import counting, notify, rings
from wordline.dialog.environment import Environment
from wordline.dialog.records import Records, readable_phone
from wordline.dialog.sms import delivery
from wordline.dialog.viewpoint import Viewpoint
from wordline.dialog.voice.state import LONGEST_CALL, Call
from wordline.engine import clock, places, play, results, seating
from wordline.engine.game import Event, Step
from wordline.engine.phone import Code, Phone
from wordline.engine.table import Line, Table

CLOSED_CODE_SECONDS = 60 * 60  # So that a latecomer is told that play has started.
_CALLERS_GRACE = 5 * 60


class TableSession:
    def __init__(
        self, records: Records, env: Environment, now: float, table: Table, opened_by: str = ""
    ) -> None:
        self._opened_by = opened_by  # The phone whose input this is. It picks its own table.
        self.records, self.env, self.now = records, env, now
        self.table = self.loaded = table
        self.events: list[Event] = []
        self.questions = env.questions(table.setup.pack)

    def apply(self, step: Step[Table]) -> None:
        self.table = step.state
        self.events += step.events

    def fire_timeouts(self) -> None:
        if (wake := clock.wake_at(self.table)) and wake <= self.now:
            self.table = delivery.with_fair_clocks(self.records, self.table, self.now)
            self._wait_for_callers()
            self.apply(clock.expire(self.table, self.now, self.questions))
            self.run()

    def _wait_for_callers(self) -> None:
        """A turn's day doesn't run out while its player is on the line."""
        for line in self.table.lines if self.table.turns_lapse else ():
            if line.call and not line.dropped and line.timer and line.timer.ends <= self.now:
                call = self.records.get(Call, line.call)
                if call and self.now < call.started + LONGEST_CALL:  # Its end may go unreported.
                    timer = replace(line.timer, ends=self.now + _CALLERS_GRACE)
                    self.table = self.table.with_line(replace(line, timer=timer))

    def run(self) -> None:
        """Let bots move, and skip those who are away."""
        if self.table.lines:
            self.apply(play.run(self.table, self.questions))

    def close(self, actor: notify.Actor | None = None) -> str:
        """Tell every line its news and save. Returns what is to be spoken to the actor."""
        for line in self.loaded.lines:
            has_left = not self.table.find_line(line.id)
            if has_left and line.has_others and (phone := self._phone(line)):
                self.records.put(places.without(phone, self.table.id))
        if not self.table.lines:
            self.records.drop(self.table)
            self._keep_code(seconds=1)
            return ""
        self.run()
        for line in self.table.lines:
            self._keep_result(line)
        if self.table != self.loaded:
            self._keep_places()
        rings.owe_new_turns(self.records, self.table, self.now, but=self._opened_by)
        if self.events and (counts := counting.at_a_table(self.loaded, self.table, self.events)):
            self.records.count(self.env.day_key(self.now), counts)
        audience = notify.Audience(
            self.records, self.env, self.now, self.loaded, self.events, self._opened_by
        )
        self.table, speech = audience.tell(self.table, actor)
        if self.table != self.loaded:
            self.records.put(self.table)
            self._keep_code(seconds=None if self.table.state is None else CLOSED_CODE_SECONDS)
        return speech

    def count_result(self, phone: Phone) -> None:
        """Put the game, finished or not, in a phone's record and in any that the game keeps."""
        table = self.table
        self.records.put(results.counted(phone, table))
        view = Viewpoint(table, table.line(phone.id), None, self.env, self.now)
        self.events += view.game.result_counted(table.state, view, self.records)

    def _phone(self, line: Line) -> Phone | None:
        """None if it can't be read, and then it must not be written."""
        return readable_phone(self.records, line.id, if_missing=Phone(line.id, table=self.table.id))

    def _keep_places(self) -> None:
        """Note how this table stands in each phone that has others, and follow a new turn."""
        phones = (self._phone(line) for line in self.table.lines if line.has_others)
        several = {phone.id: phone for phone in phones if phone}
        for line in map(self.table.line, several):
            others = places.without(several[line.id], self.table.id).places
            if places.is_clocked(self.table, line) and any(place.clocked for place in others):
                self.apply(seating.relax(self.table, busy=self.table.name_of(line.id)))
        for line in map(self.table.line, several):
            phone = places.noted(several[line.id], self.table, line, self.now)
            turn = clock.turn_of(self.table, line)
            is_new_turn = turn and turn.id != line.prompted and line.id != self._opened_by
            if is_new_turn and phone.table != self.table.id:
                phone = places.on_a_turn_at(phone, self.table, line, self.now)
            if not phone.elsewhere:
                phone = replace(phone, places=(), in_doubt=False)
                self.table = self.table.with_line(replace(line, has_others=False))
            self.records.put(phone)

    def _keep_code(self, seconds: int | None) -> None:
        if self.table.code and self.loaded.state is None:
            self.records.put(Code(self.table.code, table=self.table.id), seconds=seconds)

    def _keep_result(self, line: Line) -> None:
        """Add a finished game to a phone's record, or take it off again if play has resumed."""
        table, before = self.table, line.record_before
        if table.phase == "over":
            if before is None and (phone := self._phone(line)):
                self.count_result(phone)
                before = phone.records.get(table.game.id, {})
                self.table = table.with_line(replace(line, record_before=before))
        elif before is not None and self.loaded.phase == "over" and (phone := self._phone(line)):
            self.records.put(results.uncounted(phone, self.loaded, before))
            self.table = table.with_line(replace(line, record_before=None))
