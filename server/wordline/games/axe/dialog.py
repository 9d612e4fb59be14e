"""Axe-a-Word as the conversation sees it."""

from collections.abc import Iterable, Sequence
from datetime import date

from wordline import hearing
from wordline.dialog.expectations import Expecting
from wordline.dialog.game import GameDialog
from wordline.dialog.prompts import Say, say
from wordline.dialog.records import OwnKind
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine.clock import DAY
from wordline.engine.game import Event, Refusal, Strength
from wordline.games.axe import commands, lexicon, listening, narration, options
from wordline.games.axe.daily import Puzzle
from wordline.games.axe.game import AXE, Record, Variant
from wordline.games.axe.state import Axe, Options


class AxeDialog(GameDialog[Axe, Variant, Record]):
    rules = AXE
    actions = commands.ACTIONS
    stored = (OwnKind("puzzle", Puzzle, lifetime=3 * DAY),)

    def options(self, words: Sequence[str], level: Strength | None) -> Variant | Refusal:
        return options.read(words)

    def starts_an_option(self, words: Sequence[str]) -> bool:
        return options.starts_one(words)

    def name_options(self, options: Variant) -> list[Say]:
        return [say("axe.chosen", options=options.rules)] if options.rules != Options() else []

    def expects(self, state: Axe, view: Viewpoint) -> Expecting:
        return listening.expects(state, view)

    def news(
        self, event: Event, state: Axe, view: Viewpoint, later: Sequence[Event]
    ) -> Iterable[Say]:
        return narration.news(event, state, view)

    def prompt(self, state: Axe, view: Viewpoint) -> list[Say]:
        return narration.prompt(state, view)

    def recap(self, state: Axe, view: Viewpoint) -> list[Say]:
        return narration.recap(state, view)

    def score(self, state: Axe, view: Viewpoint) -> list[Say]:
        scores = narration.scores(state, view)
        return [say("axe.score", scores=scores, me=view.me, words=state.played[-12:])]

    def record(self, record: Record, today: date) -> list[Say]:
        streak = record.daily.streak if record.daily and (today - record.daily.day).days < 2 else 0
        return [say("axe.record", record=record, streak=streak)] if record != Record() else []

    def last_word(self, state: Axe) -> str | None:
        return next(reversed(state.played), None)

    def warm_up(self) -> None:
        for everyday in (False, True):
            lexicon.index(lexicon.WordFilter(everyday=everyday))
        hearing.hear(["play word"], hearing.Expected(listening.vocabulary()))
