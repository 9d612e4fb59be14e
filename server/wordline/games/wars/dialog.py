"""Wordie Wars as the conversation sees it."""

from collections.abc import Iterable, Sequence
from datetime import date

from wordline.dialog.expectations import Expecting
from wordline.dialog.game import GameDialog
from wordline.dialog.prompts import Say, say
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine.game import Event
from wordline.games.wars import commands, letters, listening, narration
from wordline.games.wars.game import WARS
from wordline.games.wars.state import Options, Over, Record, Wars


class WarsDialog(GameDialog[Wars, Options, Record]):
    rules = WARS
    actions = commands.ACTIONS

    def expects(self, state: Wars, view: Viewpoint) -> Expecting:
        return listening.expects(state, view)

    def news(
        self, event: Event, state: Wars, view: Viewpoint, later: Sequence[Event]
    ) -> Iterable[Say]:
        return narration.news(event, state, view, later)

    def prompt(self, state: Wars, view: Viewpoint) -> list[Say]:
        return narration.prompt(state, view)

    def recap(self, state: Wars, view: Viewpoint) -> list[Say]:
        return narration.recap(state, view)

    def score(self, state: Wars, view: Viewpoint) -> list[Say]:
        return [say("wars.score", hands=narration.hands(state, view, state.seated))]

    def record(self, record: Record, today: date) -> list[Say]:
        return [say("wars.record", record=record)] if record.played else []

    def last_word(self, state: Wars) -> str | None:
        laid_down = state.stage if isinstance(state.stage, Over) else state.scoop
        return laid_down.word if laid_down else None

    def warm_up(self) -> None:
        letters.words_in("aeinrst")
