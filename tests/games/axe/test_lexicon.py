from random import Random

import pytest

from wordline import words
from wordline.games.axe import lexicon

CONSONANT_Y = """yes you yacht lawyer sawyer bowyer canyon banyan bunyip voyeur beyond shipyard
    vineyard midyear lightyear unyoke hiya riyal picayune"""
VOWEL_Y = """sky gym player royal dye lying layout payouts crayon mayor voyage buyer hyena embryo
    anyone flyover halcyon bayou trying myopia polyamide"""


@pytest.mark.parametrize("word", CONSONANT_Y.split())
def test_y_is_a_consonant_when_it_opens_a_syllable_before_a_vowel(word):
    assert lexicon.y_is_consonant(word)


@pytest.mark.parametrize("word", VOWEL_Y.split())
def test_any_other_y_is_a_vowel(word):
    assert not lexicon.y_is_consonant(word)


def test_a_consonant_y_is_sounded_as_one_except_in_the_rules_own_examples():
    said = {
        word: {phone for sounds in words.pronunciations(word) for phone in sounds}
        for word in lexicon.needs()
        if lexicon.y_is_consonant(word) and words.is_everyday(word)
    }
    silent = {word for word, phones in said.items() if phones and "Y" not in phones}
    assert len(said) > 50
    assert all(word.startswith(("lawyer", "sawyer", "voyeur", "beyond")) for word in silent)


def test_every_legal_word_is_on_the_widest_shelf():
    shelved = [word for group in lexicon.index(lexicon.WordFilter()).values() for word in group]
    assert sorted(shelved) == sorted(lexicon.needs())


@pytest.mark.parametrize("size", [3, 8, 15])
def test_the_index_finds_what_reading_the_whole_list_does(size):
    left = lexicon.mask("r" + "".join(Random(size).sample(lexicon.CONSONANTS, size)))
    found = lexicon.groups(left, lexicon.WordFilter(3, 5, everyday=True))
    expected = {
        word
        for word, needs in lexicon.needs().items()
        if not needs & ~left and 3 <= len(word) <= 5 and words.is_everyday(word)
    }
    assert {word for group in found for word in group} == expected != set()
