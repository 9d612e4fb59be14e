"""Telling each line what has happened, once and by its own channel, and starting its clock."""

from typing import NamedTuple

from msgspec.structs import replace

from wordline.dialog import narration, table_news, whereabouts, wording
from wordline.dialog.environment import Environment
from wordline.dialog.lessons import Lessons
from wordline.dialog.outcome import Outcome
from wordline.dialog.prompts import Rank, Say, render, speak
from wordline.dialog.records import Records, readable_phone
from wordline.dialog.sms import compose, delivery
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine import clock, events
from wordline.engine.game import Event
from wordline.engine.table import Asked, Line, Table
from wordline.segments import to_gsm

_MOST_DEFERRED = 4
_DELIVERY_MOST = 10  # Seconds.
_POLL_DELAY = 3  # Seconds until a waiting caller next asks for news.


class Actor(NamedTuple):
    """The phone whose input is being answered."""

    id: str
    voice: bool
    outcome: Outcome

    @property
    def replies(self) -> list[Say]:
        """What was asked for comes before anything else when a text must shrink."""
        told = self.outcome.replies
        return [
            each._replace(rank=Rank.ANSWER) if each.rank is Rank.NEWS else each for each in told
        ]


class Audience(NamedTuple):
    records: Records
    env: Environment
    now: float
    loaded: Table
    events: list[Event]
    opened_by: str  # The phone whose input this is, though that may be answered at another table.

    def tell(self, table: Table, actor: Actor | None) -> tuple[Table, str]:
        """The table with its lines up to date, and what is to be spoken to the actor."""
        lines, spoken = [], ""
        for line in table.lines:
            acting = actor if actor and actor.id == line.id else None
            phone = readable_phone(self.records, line.id) if line.has_others else None
            view = Viewpoint(table, line, clock.turn_of(table, line), self.env, self.now, phone)
            news = narration.news(self.events, view) if acting or self._hears(line) else []
            if acting:
                news = [*acting.replies, *news, *acting.outcome.afterwards]
            if line.dropped and not acting:
                view = view._replace(line=self._with_missed_news(view))
            if line.voice:
                line, speech = self._by_call(view, news, acting)
                spoken += speech
            else:
                line = self._by_text(view, news, acting)
            lines.append(line)
        return replace(table, lines=tuple(lines)), spoken

    def _hears(self, line: Line) -> bool:
        """A line that is away is told so if that wasn't its own doing, and then only of an end."""
        if line.dropped or not line.away:
            return not line.dropped
        for event in self.events:
            match event:
                case events.WentAway(line.id) if event.missed or event.skipped:
                    return True
                case events.Ended() if not line.stopped:
                    return True
        return False

    def _with_missed_news(self, view: Viewpoint) -> Line:
        """A caller who has hung up is told on coming back, whether by call or by text."""
        line = view.line
        at_table, in_game = narration.missed(self.events, view)
        if not (at_table or in_game):
            return line
        written = filter(None, (render(what, "brief") for what in at_table))
        spoken = filter(None, (speak(at_table), speak(in_game)))
        return replace(
            line,
            deferred_news=(*line.deferred_news, *written)[-_MOST_DEFERRED:],
            missed_news=(*line.missed_news, *spoken)[-_MOST_DEFERRED:],
        )

    def _by_call(self, view: Viewpoint, news: list[Say], actor: Actor | None) -> tuple[Line, str]:
        table, line = view.table, view.line
        speech = speak(Lessons(self.records, line.id).teach_aloud(news), table.ask_id)
        delay = 0.0
        if table.timed and view.turn:
            phone = readable_phone(self.records, line.id)
            prompt = speak(narration.prompt(view))
            delay = wording.reading_time(f"{speech} {prompt}", phone.pace if phone else 0)
        if actor:
            return self._prompted(view, delay), speech
        line = self._prompted(view, delay + _POLL_DELAY)
        if speech and line.call:
            self.records.announce(line.call, line.news, speech)
            line = replace(line, news=line.news + 1)
        return line, ""

    def _by_text(self, view: Viewpoint, news: list[Say], actor: Actor | None) -> Line:
        table, was, turn = view.table, view.line, view.turn
        # A long code sends about a segment a second, so a big table's texts take longer.
        line = self._prompted(view, min(2 + len(table.lines), _DELIVERY_MOST))
        if actor or self._left_unanswered(was, line):
            line = replace(line, left_unanswered=not actor)
        if line.deferred_news:
            outdated = {render(what, "brief") for what in table_news.outdated(self.events, view)}
            kept = tuple(each for each in line.deferred_news if each not in outdated)
            line = replace(line, deferred_news=kept)
        asked = turn is not None and turn.id != was.prompted
        # A move that only earns a tip, such as a suggestion, is answered by its result.
        owed_reply = actor and (
            actor.replies or not news or any(n.rank is not Rank.TIP for n in news)
        )
        is_due = owed_reply or asked or any(what.rank <= Rank.NEWS for what in news)
        looks_away = line.id == self.opened_by and view.phone and view.phone.table != table.id
        if looks_away or not is_due:
            kept_ranks = (Rank.NEWS, Rank.ASIDE)
            asides = (render(what, "brief") for what in news if what.rank in kept_ranks)
            return replace(
                line, deferred_news=(*line.deferred_news, *filter(None, asides))[-_MOST_DEFERRED:]
            )
        lessons = Lessons(self.records, line.id)
        has_own_question = actor and actor.outcome.promptless
        news = lessons.untaught(news)
        prompt = [] if has_own_question and not asked else lessons.untaught(narration.prompt(view))
        greeting = _greeting(self.records, self.now, actor, [*news, *prompt])
        if asked and compose.crowds_out(prompt, news):
            self.records.send(line.id, compose.compose(self.now, news))
            news = []
        # A question of ours may be about no game.
        is_headed = line.asked is not Asked.GAME and not (has_own_question and not prompt)
        text = compose.compose(
            self.now,
            news,
            prompt,
            repeats_prompt=not asked,
            deferred=line.deferred_news if self.loaded.state else (),
            greeting=greeting,
            heading=whereabouts.heading(view, [*news, *prompt]) if is_headed else [],
            stale_at=line.timer.ends if line.timer and table.timed else None,
        )
        lessons.teach(each for each in (*news, *prompt) if compose.made_it_into(text, each))
        self.records.send(line.id, delivery.tracked(text, view))
        return replace(line, deferred_news=())

    def _prompted(self, view: Viewpoint, delay: float) -> Line:
        table, line, turn, env, now, _ = view
        timer = clock.timer_for(
            table, line, turn, now=now, delay=delay, turn_seconds=env.turn_seconds
        )
        if line.asked is Asked.TABLE and turn and turn.id != line.prompted:
            line = replace(line, asked=None)  # A number may now be an answer.
        return replace(line, timer=timer, prompted=turn.id if turn else "")

    def _left_unanswered(self, was: Line, line: Line) -> bool:
        """Whether a question has just closed on a line that had yet to answer it."""
        if not was.prompted or was.prompted == line.prompted:
            return False
        ask = self.loaded.ask
        return ask is not None and ask.clock.late_answers


def tell_unseated(records: Records, now: float, actor: Actor) -> str:
    told = [*actor.replies, *actor.outcome.afterwards]
    if actor.voice:
        return speak(told)
    greeting = _greeting(records, now, actor, told)
    records.send(actor.id, compose.compose(now, told, greeting=greeting))
    return ""


def _greeting(records: Records, now: float, actor: Actor | None, rest: list[Say]) -> str:
    """The carriers' notice to begin a text with. One that would push anything out goes first."""
    if not (actor and actor.outcome.notice):
        return ""
    notice = to_gsm(render(actor.outcome.notice, "text"))
    if compose.fits(rest, after=notice):
        return notice
    records.send(actor.id, compose.Text(now, "", greeting=notice))
    return ""
