"""What a command's handler returns."""

from dataclasses import dataclass

from wordline.dialog.commands import Command
from wordline.dialog.prompts import Rank, Say
from wordline.engine.game import Refusal
from wordline.engine.table import Table

_LOOK_UPS = ("general.definition", "general.undefined", "refused.not_a_word")


@dataclass(frozen=True)
class Outcome:
    """What the player is to be told. What happened at the table is told from its events."""

    replies: tuple[Say, ...] = ()
    afterwards: tuple[Say, ...] = ()  # These follow the table's news.
    promptless: bool = False  # The reply asks a question of its own, so no prompt follows it.
    puzzled: bool = False  # The input made no sense.
    reprompt: bool = False  # A caller should hear the whole prompt again.
    hang_up: bool = False
    forgotten: bool = False  # Nothing more may be stored about the phone.
    notice: Say | None = None  # What carriers ask that the text begin with.
    suggests: Command | None = None  # What a texted yes would now mean.

    def __add__(self, other: "Outcome") -> "Outcome":
        return Outcome(
            self.replies + other.replies,
            self.afterwards + other.afterwards,
            self.promptless or other.promptless,
            self.puzzled or other.puzzled,
            self.reprompt or other.reprompt,
            self.hang_up or other.hang_up,
            self.forgotten or other.forgotten,
            self.notice or other.notice,
            self.suggests or other.suggests,
        )

    @property
    def word_looked_up(self) -> str:
        """The word that was defined, or refused as not in the dictionary."""
        return next((str(it.facts["word"]) for it in self.replies if it.key in _LOOK_UPS), "")


DONE = Outcome()


def reply(key: str, rank: Rank = Rank.NEWS, /, **facts: object) -> Outcome:
    return Outcome((Say(key, facts, rank),))


def explained(result: Outcome | Refusal, table: Table | None) -> Outcome:
    """A refusal as the reply that gives its reason."""
    if isinstance(result, Outcome):
        return result
    facts = dict(result.facts)
    if table and isinstance(seat := facts.get("seat"), int):
        facts["name"] = table.seats[seat].name
    return reply(f"refused.{result.reason}", **facts)
