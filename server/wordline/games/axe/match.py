"""Dealing a match: two boards that give their openers the same chances."""

from random import Random

from msgspec.structs import replace

from wordline.engine.game import Step
from wordline.games.axe import lexicon, rules, search
from wordline.games.axe.state import Axe, Match, Options

SEATS = 2
SIZES = range(13, 17)


def start(options: Options, dice: Random, *, first: int = 0) -> Step[Axe]:
    roll = dice.random()  # Option A's die shows the same in both legs.

    def leg(board: int, opener: int) -> Step[Axe]:
        return rules.start(SEATS, options, Random(roll), first=opener, left=board)

    size = dice.choice(SIZES)
    dealt: dict[tuple[int, int], int] = {}
    while True:
        board = lexicon.mask("".join(dice.sample(lexicon.CONSONANTS, size)))
        chances = opening_chances(leg(board, first).state)
        if chances and dealt.setdefault(chances, board) != board:
            break
    one, other = dice.sample([dealt[chances], board], 2)
    game, events = leg(one, first)
    return Step(replace(game, match=Match(leg(other, 1 - first).state.position)), events)


def opening_chances(game: Axe) -> tuple[int, int] | None:
    """In everyday words, the most that the opener can score, and lead by after the reply."""
    among = game.options.word_filter(game.position.initial, everyday=True)
    choices = search.choices(game.left, among, [])
    return (choices[0].points, max(search.leads(choices).values())) if choices else None
