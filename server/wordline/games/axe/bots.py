"""Axe-a-Word bots. They know only everyday words."""

from enum import StrEnum
from random import Random

from wordline.games.axe import rules, search
from wordline.games.axe.state import Axe, Play
from wordline.games.core import Pass

# How many consonants each exact search can take while a move stays within tens of milliseconds.
DUEL_CONSONANTS = 13
SOLITAIRE_CONSONANTS = 12
ENDGAME_CONSONANTS = 5
_OPENINGS_WEIGHED = 40


class Strength(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def move(game: Axe, strength: Strength, dice: Random) -> Play | Pass:
    if strength is Strength.HARD:
        word = _strongest(game, dice)
    else:
        word = word_near(
            game, dice.choice((3, 3, 4) if strength is Strength.EASY else (5, 6)), dice
        )
    return Play(word) if word else Pass()


def word_near(game: Axe, length: int, dice: Random) -> str | None:
    """A legal everyday word, as near to `length` letters as there is."""
    legal = list(rules.legal_words(game, everyday=True))
    if not legal:
        return None
    nearest = min(set(map(len, legal)), key=lambda size: (abs(size - length), size))
    return dice.choice([word for word in legal if len(word) == nearest])


def _strongest(game: Axe, dice: Random) -> str | None:
    options, initial, count = game.options, game.position.initial, game.left.bit_count()
    shelf = options.shelf(initial, everyday=True)
    choices = search.choices(game.left, shelf, game.played)
    if not choices:
        return None
    free_order = not (initial or options.direction)
    if options.own_lists:
        if free_order and count <= SOLITAIRE_CONSONANTS:
            return search.best_line(game.left, shelf, game.played)[0]
        # Nobody can take these consonants, so spend each on as many vowels as it will carry.
        return max(choices, key=lambda choice: choice.points - 2 * choice.crosses.bit_count()).word
    if free_order and game.seats == 2 and count <= DUEL_CONSONANTS:
        return search.duel(game.left, choices)
    if count <= ENDGAME_CONSONANTS:
        return search.endgame(game)

    def lead_after_reply(choice: search.Choice) -> float:
        free = game.left & ~choice.crosses
        reply = next((points for points, needs, _, _ in choices if needs & free == needs), 0)
        return choice.points - reply + 2 * dice.random()  # The jitter varies its openings.

    return max(choices[:_OPENINGS_WEIGHED], key=lead_after_reply).word
