"""Simple players, who see only what `wordline table` shows, and the dictionary."""

from itertools import groupby

from wordline import words
from wordline.games.axe import rules
from wordline.games.wars import letters


def names(player):
    return [seat["name"] for seat in player.view["seats"]]


def axe_word(player, length=5):
    """The commonest legal word of about that length that sounds like no other, or None."""

    def distance(word):
        return abs(len(word) - length)

    legal = sorted(rules.legal_words(player.table.state, everyday=True), key=distance)
    for _, alike in groupby(legal, distance):  # Looking up every legal word would be slow.
        if plain := [word for word in alike if not words.homophones(word)]:
            return min(plain, key=lambda word: (-words.frequency(word), word))
    return None


def hand_word(player, name):
    """The longest everyday word in a seat's cards, or None."""
    cards = next(seat["cards"] for seat in player.view["seats"] if seat["name"] == name)
    return next(iter(letters.words_in(cards)), None)
