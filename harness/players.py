"""Simple players, who see only what `wordline table` shows, and the dictionary."""

from wordline import words
from wordline.games.axe import rules
from wordline.games.wars import letters


def names(player):
    return [seat["name"] for seat in player.view["seats"]]


def axe_word(player, length=5):
    """The commonest legal word of about that length that sounds like no other, or None."""
    legal = [
        word
        for word in rules.legal_words(player.table.state, everyday=True)
        if not words.homophones(word)
    ]
    return min(
        legal,
        key=lambda word: (abs(len(word) - length), -words.frequency(word), word),
        default=None,
    )


def hand_word(player, name):
    """The longest everyday word in a seat's cards, or None."""
    cards = next(seat["cards"] for seat in player.view["seats"] if seat["name"] == name)
    return next(iter(letters.words_in(cards)), None)
