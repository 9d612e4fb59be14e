"""Putting a Wordie Wars table into a known position."""

from msgspec.structs import replace

from wordline.decks.question import BestWord, Category, Fixed, Level, Measure, Question, Rule
from wordline.games.wars.state import Answering

STINGY = Question(
    "rex-x", Category.REX, "Tight with money, starting ST?", "Tight with money?", "stingy",
    "It rhymes with dingy.", Level.EASY, Fixed(("stingy",)),
)  # fmt: skip
LONGEST = Question(
    "versus-x", Category.VERSUS, "Longest word starting PL?", "Longest word from P, L?", "plenty",
    "There are plenty.", Level.EASY,
    BestWord(Rule(starts="pl"), ("plum", "plate"), Measure.LONGEST),
)  # fmt: skip


def arrange(rig, player, question=STINGY, *, roller=0, partner=1, **changes):
    """Open `question`, and have every line prompted for it as if it had just been rolled."""
    table = player.table
    game = replace(
        table.state,
        stage=Answering(question),
        roller=roller,
        partner=partner,
        asked=table.state.asked + 100,
        **changes,
    )
    rig.put(
        replace(
            table,
            state=game,
            lines=tuple(replace(line, timer=None, prompted="") for line in table.lines),
        )
    )
    rig.service.wake(table.id)
    rig.settle()
