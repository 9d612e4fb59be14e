"""Wordie Wars as the conversation sees it."""

from collections.abc import Iterable, Sequence
from datetime import date

from wordline.decks.question import Level, Question
from wordline.dialog.expectations import Expecting
from wordline.dialog.game import GameDialog
from wordline.dialog.prompts import Rank, Say, say
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine.game import Event, Refusal, Strength, refuse
from wordline.games.wars import cards, commands, letters, listening, narration, position
from wordline.games.wars.game import WARS
from wordline.games.wars.state import Options, Over, Record, Wars


class WarsDialog(GameDialog[Wars, Options, Record]):
    rules = WARS
    actions = commands.ACTIONS

    def options(self, words: Sequence[str], level: Strength | None) -> Options | Refusal:
        if words:
            return refuse("unknown_option", option=words[0])
        return Options(Level(level) if level else None)

    def name_options(self, options: Options) -> list[Say]:
        return [say("wars.level", level=options.level)] if options.level else []

    def expects(self, state: Wars, view: Viewpoint) -> Expecting:
        return listening.expects(state, view)

    def news(
        self, event: Event, state: Wars, view: Viewpoint, later: Sequence[Event]
    ) -> Iterable[Say]:
        return narration.news(event, state, view, later)

    def prompt(self, state: Wars, view: Viewpoint) -> list[Say]:
        return position.prompt(state, view)

    def recap(self, state: Wars, view: Viewpoint) -> list[Say]:
        return position.recap(state, view)

    def progress(self, state: Wars, view: Viewpoint) -> Iterable[Say]:
        return position.progress(state, view)

    def score(self, state: Wars, view: Viewpoint) -> list[Say]:
        return [
            say("wars.score", Rank.ANSWER, hands=cards.hands(state, view, state.seated), me=view.me)
        ]

    def points(self, state: Wars) -> Sequence[int]:
        return [len(hand) for hand in state.hands]

    def record(self, record: Record, today: date) -> list[Say]:
        return [say("wars.record", record=record)] if record.played else []

    def last_word(self, state: Wars) -> str | None:
        laid_down = state.stage if isinstance(state.stage, Over) else state.scoop
        return laid_down.word if laid_down else None

    def last_question(self, state: Wars) -> Question | None:
        return state.last.question if state.last else None

    def warm_up(self) -> None:
        letters.words_in("aeinrst")
