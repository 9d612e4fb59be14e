import pytest

from wordline import words


def meaning(word):
    return words.define(word).meaning


@pytest.mark.parametrize(
    ("word", "part_of_it"),
    [
        ("cake", "sweet"),
        ("admirals", "navy"),
        ("balmy", "warm"),
        ("disabled", "condition"),
        ("dolphins", "mammal"),
    ],
)
def test_a_word_means_what_a_child_means_by_it(word, part_of_it):
    assert part_of_it in meaning(word)


def test_two_common_senses_are_both_given():
    assert "ball" in meaning("bat")
    assert "flies" in meaning("bat")
    assert meaning("bats") == meaning("bat")


def test_a_form_takes_only_the_senses_that_it_can_have():
    assert words.define("batted") == ("bat", "verb", "to hit a ball with a club")
    assert "layer" in meaning("caked")
    assert "layer" not in meaning("cake")
    assert meaning("spares").startswith("an extra one")
    assert "to give up" in meaning("spares")


def test_a_form_may_have_a_meaning_of_its_own_or_be_sent_to_its_lemma():
    assert "teeth" in meaning("braces")
    assert words.define("bragging") == words.define("brag")


def test_a_rare_words_long_meaning_is_not_cut_off():
    assert meaning("illation").endswith("rather than on the basis of direct observation")


@pytest.mark.parametrize("word", ["broads", "crazies", "dames"])
def test_a_demeaning_word_may_be_played_but_is_never_offered(word):
    assert words.is_word(word)
    assert not words.is_everyday(word)


def test_a_clue_is_one_sense():
    assert words.clue("BAT") == "a club for hitting a ball"
    assert words.clue("xqzzy") == ""


def test_no_clue_holds_its_word():
    for word in words.everyday_words():
        clue = words.clue(word).lower()
        assert clue
        assert word not in (clue if len(word) > 2 else clue.split()), clue


def test_an_inflection_says_how_a_word_differs_from_its_clue():
    forms = {"ALIENS": "plural", "mice": "plural", "sailed": "past", "arose": "past"}
    forms |= {"aching": "ing", "abides": "s", "colder": "er", "coldest": "est"}
    forms |= dict.fromkeys(("alien", "are", "xqzzy"), "")
    assert {word: words.inflection(word) for word in forms} == forms
