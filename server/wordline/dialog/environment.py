"""What every conversation shares: the settings, the games, the question cards and the packs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from random import Random, SystemRandom
from typing import TYPE_CHECKING

from wordline import decks
from wordline.decks.source import QuestionSource
from wordline.language.encoder import Encoder
from wordline.settings import Settings

if TYPE_CHECKING:
    from wordline.dialog.game import AnyDialog

_HOURS_TO_LOOK = 25


@dataclass(frozen=True)
class Environment:
    settings: Settings
    games: Mapping[str, "AnyDialog"]
    overrides: Callable[[], decks.Overrides]
    packs: Callable[[], Mapping[str, decks.Pack]] = dict
    dice: Random = field(default_factory=SystemRandom)  # For codes, table ids and seeds.
    encoder: Encoder | None = None

    @property
    def deck(self) -> decks.Deck:
        return self.overrides().deck

    @property
    def turn_seconds(self) -> float:
        """One turn of the sand timer."""
        return self.settings.wordline_timer_seconds

    def day(self, now: float) -> date:
        return self.settings.day(now)

    def day_key(self, now: float) -> str:
        """The name that a day's caps and stats are kept under."""
        return self.day(now).isoformat()

    def after_quiet_hours(self, at: float) -> float:
        """The first moment from `at` at which a phone may be rung. A day on, if there is none."""
        for _ in range(_HOURS_TO_LOOK):
            local = datetime.fromtimestamp(at, self.settings.wordline_timezone)
            if local.hour not in self.settings.quiet_hours:
                break
            at = local.replace(minute=0, second=0, microsecond=0).timestamp() + 60 * 60
        return at

    def questions(self, pack: str) -> QuestionSource:
        own = self.packs().get(pack, {}) if pack else {}
        deck, name = self.deck, pack if own else ""
        return QuestionSource(deck.cards, deck.question, own, (), name, deck.withdrawn_cards)
