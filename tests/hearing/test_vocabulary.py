import pytest

from wordline.hearing import Expected, Vocabulary, any_word, hear, keyed_words

KEYPAD = Vocabulary(["fjord", "hone", "gone", "home", "good", "homes", "shit", "pigs"])


def test_keys_spell_words_commonest_first():
    assert keyed_words("35673", KEYPAD) == keyed_words("35673#", KEYPAD) == ["fjord"]
    assert keyed_words("4663", KEYPAD) == ["good", "home", "gone", "hone"]
    assert keyed_words("4663", KEYPAD, lambda word: word != "good") == ["home", "gone", "hone"]


@pytest.mark.parametrize("digits", ["", "#", "10", "fjord", "7448", "9" * 500])
def test_other_keys_spell_nothing(digits):
    assert keyed_words(digits, KEYPAD) == []


def test_a_vocabulary_names_a_malformed_word():
    with pytest.raises(ValueError, match="'Fjord'"):
        Vocabulary(["Fjord"])


def test_a_word_with_no_listed_pronunciation_is_sounded_out():
    invented = Vocabulary(["phlomb", "quaftle", "zindge", "knurtion"])
    for heard, word in [("flom", "phlomb"), ("kwaftul", "quaftle"), ("nershun", "knurtion")]:
        assert hear([heard], Expected(invented)).guesses[0].value == word


def test_quiz_answers_may_repeat_letters():
    best = hear(["The answer is necessary."], Expected(any_word())).guesses[0]
    assert (best.value, best.clean) == ("necessary", True)
