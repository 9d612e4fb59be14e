from collections import Counter
from random import Random

import pytest

from wordline import words
from wordline.games.wars import letters


def test_the_deck_has_its_sixty_cards():
    copies = {7: "e", 5: "ai", 4: "onrt", 3: "dls", 2: "ucghmp", 1: "bfkvwy"}
    deck = Counter(letters.shuffled(Random(0)))
    assert deck == {letter: n for n, alike in copies.items() for letter in alike}
    assert deck.total() == 60


def test_lacking_counts_each_card_once():
    assert letters.lacking("tears", "street") == "te"


@pytest.mark.parametrize("hand", ["", "tear", "bcdfg", "aeinrst", "ttseerlo", letters.DECK[::3]])
def test_a_hand_holds_just_the_long_everyday_words_that_its_cards_spell(hand):
    near = (word for word in words.everyday_words() if len(word) >= 5 and set(hand) >= set(word))
    expected = [word for word in near if not letters.lacking(hand, word)]
    assert sorted(letters.words_in(hand)) == expected


def test_the_longest_come_first_and_the_commonest_of_them_leads():
    found = letters.words_in("sdrawet")
    assert list(map(len, found)) == sorted(map(len, found), reverse=True)
    assert letters.words_in("traeh")[0] == "heart"


def test_a_hand_of_many_decks_is_no_trouble():
    assert {"house", "telecommunications"} <= set(letters.words_in(letters.DECK * 50))
