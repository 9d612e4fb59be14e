"""Axe-a-Word as the conversation sees it."""

from collections.abc import Iterable, Sequence
from datetime import date

from wordline import hearing
from wordline.dialog.commands import Command, Verb
from wordline.dialog.expectations import Expecting
from wordline.dialog.game import GameDialog
from wordline.dialog.prompts import Rank, Say, say
from wordline.dialog.records import Kind, Records
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine.clock import DAY
from wordline.engine.game import Event, Refusal, Strength
from wordline.games.axe import (
    commands,
    daily_commands,
    lexicon,
    listening,
    narration,
    options,
    rules,
    search,
    standings,
)
from wordline.games.axe.daily import Puzzle
from wordline.games.axe.game import AXE, Record, Variant
from wordline.games.axe.state import Axe, Options, Placed, Play
from wordline.language.text import one_word


class AxeDialog(GameDialog[Axe, Variant, Record]):
    rules = AXE
    actions = commands.ACTIONS | daily_commands.ACTIONS
    recap_tells_moves = True
    stored = (
        Kind("puzzle", Puzzle, 3 * DAY, version=2, migrations={1: dict}),
        Kind("standings", standings.Standings, 3 * DAY),
        Kind("entrant", standings.Entrant, 3 * DAY),
    )

    def options(self, words: Sequence[str], level: Strength | None) -> Variant | Refusal:
        return options.read(words)

    def starts_an_option(self, words: Sequence[str]) -> bool:
        return options.starts_one(words)

    def name_options(self, options: Variant) -> list[Say]:
        chosen = say("axe.chosen", options=options.rules, match=options.match)
        return [chosen] if options.match or options.rules != Options() else []

    def expects(self, state: Axe, view: Viewpoint) -> Expecting:
        return listening.expects(state, view)

    def news(
        self, event: Event, state: Axe, view: Viewpoint, later: Sequence[Event]
    ) -> Iterable[Say]:
        return narration.news(event, state, view, later)

    def prompt(self, state: Axe, view: Viewpoint) -> list[Say]:
        return narration.prompt(state, view)

    def recap(self, state: Axe, view: Viewpoint) -> list[Say]:
        return narration.recap(state, view)

    def score(self, state: Axe, view: Viewpoint) -> list[Say]:
        scores = narration.scores(state, view)
        words, puzzle = state.played[-12:], view.table.setup.options.puzzle
        return [
            say("axe.score", Rank.ANSWER, scores=scores, me=view.me, words=words, puzzle=puzzle)
        ]

    def parting_score(self, state: Axe, view: Viewpoint) -> list[Say]:
        return [say("axe.last_score", scores=narration.scores(state, view), me=view.me)]

    def points(self, state: Axe) -> Sequence[int]:
        return state.scores

    def record(self, record: Record, today: date) -> list[Say]:
        streak = record.daily.streak if record.daily and (today - record.daily.day).days < 2 else 0
        return [say("axe.record", record=record, streak=streak)] if record != Record() else []

    def result_counted(self, state: Axe, view: Viewpoint, records: Records) -> Iterable[Event]:
        variant: Variant = view.table.setup.options
        if variant.puzzle is None or variant.practice:
            return ()
        day, secret = variant.puzzle.day, view.env.settings.twilio_auth_token
        place = standings.enter(records, day, state.scores[0], phone=view.line.id, secret=secret)
        return [Placed(*place)]

    def can_take_back(self, state: Axe, command: Command) -> bool:
        if command.verb not in (Verb.PLAY, Verb.WORDS):
            return False
        stepped = rules.step(state, state.position.turn, Play(one_word(command.rest) or ""))
        return isinstance(stepped, Refusal) or not stepped.state.over

    def last_word(self, state: Axe) -> str | None:
        return next((move.word for move in reversed(state.moves) if move.word), None)

    def warm_up(self) -> None:
        for everyday in (False, True):
            lexicon.index(lexicon.WordFilter(everyday=everyday))
        search.choices(lexicon.ALL, lexicon.WordFilter(everyday=True), [])
        hearing.hear(["play word"], hearing.Expected(listening.vocabulary()))
