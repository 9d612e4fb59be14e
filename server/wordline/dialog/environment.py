"""What every conversation shares: the settings, the question cards and the packs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from random import Random, SystemRandom

from wordline import decks
from wordline.games.wars.state import QuestionSource
from wordline.settings import Settings


@dataclass(frozen=True)
class Environment:
    settings: Settings
    deck: decks.Deck
    packs: Callable[[], Mapping[str, decks.Pack]] = dict
    dice: Random = field(default_factory=SystemRandom)  # For codes, table ids and seeds.

    @property
    def sand(self) -> float:
        """One turn of the sand timer, in seconds."""
        return self.settings.wordline_timer_seconds

    def day(self, now: float) -> date:
        return datetime.fromtimestamp(now, self.settings.wordline_timezone).date()

    def box(self, pack: str) -> QuestionSource:
        return QuestionSource(
            self.deck.cards, self.deck.question, self.packs().get(pack, {}) if pack else {}
        )
