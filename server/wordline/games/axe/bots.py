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
    if alone:
        return _near_best(_thrift(choices), int(not game.words(game.position.turn)), dice)
    # Three points on a fresh list, to vary the opening. It fades to none by 14 consonants.
    return _near_best(search.leads(choices), max(count - 12, 0) // 3, dice)


def _thrift(choices: list[search.Choice]) -> dict[str, int]:
    """Nobody can take these consonants, so spend each on as many vowels as it will carry."""
    return {choice.word: choice.points - 2 * choice.crosses.bit_count() for choice in choices}


def _near_best(worth: dict[str, int], slack: int, dice: Random) -> str:
    least = max(worth.values()) - slack
    return dice.choice([word for word, points in worth.items() if points >= least])
