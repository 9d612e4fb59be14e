"""Quiz as the conversation sees it."""

from collections.abc import Iterable, Sequence
from datetime import date

from wordline.decks.question import Question
from wordline.dialog.expectations import Expecting
from wordline.dialog.game import GameDialog
from wordline.dialog.prompts import Rank, Say, say
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine.game import Event, Refusal, Strength
from wordline.games.quiz import commands, narration, options
from wordline.games.quiz.game import QUIZ
from wordline.games.quiz.state import USUAL_LENGTH, Options, Quiz, Record


class QuizDialog(GameDialog[Quiz, Options, Record]):
    rules = QUIZ
    actions = commands.ACTIONS
    has_bots = False

    def options(self, words: Sequence[str], level: Strength | None) -> Options | Refusal:
        return options.read(words, level)

    def starts_an_option(self, words: Sequence[str]) -> bool:
        return options.starts_one(words)

    def name_options(self, options: Options) -> list[Say]:
        is_usual = options.length == USUAL_LENGTH and options.level is None
        return [] if is_usual else [say("quiz.options", options=options)]

    def expects(self, state: Quiz, view: Viewpoint) -> Expecting:
        return commands.expects(state, view)

    def news(
        self, event: Event, state: Quiz, view: Viewpoint, later: Sequence[Event]
    ) -> Iterable[Say]:
        return narration.news(event, state, view, later)

    def prompt(self, state: Quiz, view: Viewpoint) -> list[Say]:
        return narration.prompt(state, view)

    def recap(self, state: Quiz, view: Viewpoint) -> list[Say]:
        return narration.recap(state, view)

    def progress(self, state: Quiz, view: Viewpoint) -> Iterable[Say]:
        return narration.progress(state, view)

    def score(self, state: Quiz, view: Viewpoint) -> list[Say]:
        return [narration.scores(state, view, Rank.ANSWER)]

    def points(self, state: Quiz) -> Sequence[int]:
        return state.scores

    def record(self, record: Record, today: date) -> list[Say]:
        return [say("quiz.record", record=record)] if record.played else []

    def last_question(self, state: Quiz) -> Question | None:
        return state.last
