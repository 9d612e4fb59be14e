"""What a game brings to the conversation: words in, sentences out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any, ClassVar, Generic

from wordline.decks.question import Question
from wordline.dialog.action import Action
from wordline.dialog.commands import Command
from wordline.dialog.expectations import Expecting
from wordline.dialog.prompts import Say, say
from wordline.dialog.records import Kind, Records
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine.game import Event, Game, OptionsT, RecordT, Refusal, StateT, Strength, refuse


class GameDialog(ABC, Generic[StateT, OptionsT, RecordT]):
    """Under its id, a game's prompts must include all of `PROMPTS`."""

    PROMPTS = ("title", "rules", "menu", "reword", "tip")

    rules: Game[StateT, OptionsT, RecordT]
    actions: ClassVar[Mapping[str, Action]]  # By verb. At its own table they replace shared ones.
    has_bots = True  # Somebody who plays alone is given one.
    recap_tells_moves = False  # If not, a caller who rings back hears the news that they missed.
    stored: tuple[Kind[Any], ...] = ()  # The records that it keeps apart from its tables.

    @property
    def id(self) -> str:
        return self.rules.id

    def options(self, words: Sequence[str], level: Strength | None) -> OptionsT | Refusal:
        """The options in what followed NEW, less the words that every game shares."""
        return refuse("unknown_option", option=words[0]) if words else self.rules.options_type()

    def starts_an_option(self, words: Sequence[str]) -> bool:
        """Whether these words begin with one of this game's options, and so not with a name."""
        return False

    def name_options(self, options: OptionsT) -> list[Say]:
        return []

    @abstractmethod
    def expects(self, state: StateT, view: Viewpoint) -> Expecting:
        """What this phone may say now. It is asked of a finished game too."""

    @abstractmethod
    def news(
        self, event: Event, state: StateT, view: Viewpoint, later: Sequence[Event]
    ) -> Iterable[Say]:
        """What this phone is told of an event. `state` is from after the `later` ones."""

    @abstractmethod
    def prompt(self, state: StateT, view: Viewpoint) -> list[Say]:
        """Where the game stands, and what this phone should do."""

    @abstractmethod
    def recap(self, state: StateT, view: Viewpoint) -> list[Say]:
        """A sentence or two for somebody who has lost the thread."""

    def progress(self, state: StateT, view: Viewpoint) -> Iterable[Say]:
        """Who has yet to play and how much is left, where the recap and prompt don't say."""
        return ()

    @abstractmethod
    def score(self, state: StateT, view: Viewpoint) -> list[Say]: ...

    @abstractmethod
    def points(self, state: StateT) -> Sequence[int]:
        """How far each seat has got, to say who led a game that was stopped early."""

    def parting_score(self, state: StateT, view: Viewpoint) -> list[Say]:
        """The score for somebody who is leaving, and so gets no prompt after it."""
        return self.score(state, view)

    @abstractmethod
    def record(self, record: RecordT, today: date) -> list[Say]:
        """A phone's figures, or nothing if it has none."""

    def result_counted(self, state: StateT, view: Viewpoint, records: Records) -> Iterable[Event]:
        """Update the game's `stored` records, as this phone's result goes into its own.

        It comes when the game ends or is left, and again if play resumes and ends once more.
        """
        return ()

    def can_take_back(self, state: StateT, command: Command) -> bool:
        """Whether OOPS would undo this, were it meant for another game. If not, we ask first."""
        return False

    def last_word(self, state: StateT) -> str | None:
        """What DEFINE means when it is given no word."""
        return None

    def last_question(self, state: StateT) -> Question | None:
        """The question that closed last, which a REPORT may be about."""
        return None

    def warm_up(self) -> None:
        """Build any index now, so that no player waits for one."""

    def say(self, name: str) -> Say:
        return say(f"{self.id}.{name}")


AnyDialog = GameDialog[Any, Any, Any]
