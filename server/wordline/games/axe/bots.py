"""Axe-a-Word bots. They know only everyday words."""

from contextlib import suppress
from random import Random

from wordline.engine.game import Pass, Strength
from wordline.games.axe import lexicon, search
from wordline.games.axe.state import Axe, Play

# When each exact search is tried, and how much work it gets: about 20 ms at most.
SOLITAIRE_CONSONANTS = 11
DUEL_CONSONANTS, DUEL_WORDS = 12, 250_000
ENDGAME_CONSONANTS, ENDGAME_MOVES = 6, 300
_OPENINGS_WEIGHED = 40


_FAVOURITE_LENGTHS = {Strength.EASY: (3, 3, 4), Strength.MEDIUM: (4, 5, 5, 6)}


def move(game: Axe, strength: Strength, dice: Random) -> Play | Pass:
    if strength is Strength.HARD:
        word = _strongest(game, dice)
    else:
        word = word_near(game, dice.choice(_FAVOURITE_LENGTHS[strength]), dice)
    return Play(word) if word else Pass()


def word_near(game: Axe, length: int, dice: Random) -> str | None:
    """A legal everyday word, as near to `length` letters as there is."""
    among, played = game.options.word_filter(game.position.initial, everyday=True), set(game.played)
    sizes = range(among.shortest, among.longest + 1)
    for size in sorted(sizes, key=lambda size: abs(size - length)):
        groups = lexicon.groups(game.left, among._replace(shortest=size, longest=size))
        if legal := [word for group in groups for word in group if word not in played]:
            return dice.choice(legal)
    return None


def _strongest(game: Axe, dice: Random) -> str | None:
    among = game.options.word_filter(game.position.initial, everyday=True)
    choices = search.choices(game.left, among, game.played)
    if not choices:
        return None
    alone, count = game.options.own_lists or len(game.seated) == 1, game.left.bit_count()
    free_order = not (game.position.initial or game.options.direction)
    with suppress(search.TooDeepError):
        if free_order and alone and count <= SOLITAIRE_CONSONANTS:
            return search.best_line(game.left, among, game.played)[0]
        if free_order and not alone and len(game.seated) == 2 and count <= DUEL_CONSONANTS:
            return search.duel(game.left, choices, DUEL_WORDS)
        if not game.options.own_lists and count <= ENDGAME_CONSONANTS:
            return search.endgame(game, ENDGAME_MOVES)
    return _thriftiest(choices) if alone else _sharpest(game.left, choices, dice)


def _thriftiest(choices: list[search.Choice]) -> str:
    """Nobody can take these consonants, so spend each on as many vowels as it will carry."""
    return max(choices, key=lambda choice: choice.points - 2 * choice.crosses.bit_count()).word


def _sharpest(left: int, choices: list[search.Choice], dice: Random) -> str:
    """The long word that leads by most after the longest reply."""
    whim = max(left.bit_count() - 12, 1) / 2  # In points. It varies the opening, and then fades.

    def lead_after_reply(choice: search.Choice) -> float:
        taken = ~left | choice.crosses
        reply = next((reply.points for reply in choices if not reply.needs & taken), 0)
        return choice.points - reply + whim * dice.random()

    return max(choices[:_OPENINGS_WEIGHED], key=lead_after_reply).word
