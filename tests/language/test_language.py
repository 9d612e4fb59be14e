from string import ascii_lowercase

import pytest

from wordline.language import letters, numbers, text


def test_tokens_lose_case_accents_and_punctuation_and_spans_keep_them():
    sent = "I\u2019m  Zoë, Player_2!"
    assert text.tokens(sent) == ["im", "zoe", "player", "2"]
    assert [span[0] for span in text.spans(sent)] == ["I\u2019m", "Zoë", "Player", "2"]


@pytest.mark.parametrize(
    ("sent", "word"),
    [("Café!", "cafe"), ("c-a-t", "cat"), ("a cat", None), ("it's", None), ("", None)],
)
def test_one_word(sent, word):
    assert text.one_word(sent) == word


@pytest.mark.parametrize(
    ("sent", "tidied"),
    [("It's  Œuf & Straße", "its oeuf and strasse"), ("-1,200.5", "minus 1200 point 5")],
)
def test_tidy(sent, tidied):
    assert text.tidy(sent) == tidied


def test_every_way_to_say_a_number_is_read_back():
    for n in range(11):
        ways = numbers.ways_to_say(n)
        assert ways[0] == numbers.name_of(n)
        assert {numbers.number(way) for way in (*ways, str(n))} == {n}


def test_numbers_in_a_command():
    assert numbers.in_digits(["won", "for", "2nd", "tree"]) == ["1", "4", "2", "tree"]
    assert numbers.number("oh") == 0
    assert numbers.number("\N{SUPERSCRIPT TWO}") is None


@pytest.mark.parametrize(
    ("said", "value"),
    [("a thousand and six", 1006), ("nineteen oh five", 1905), ("two two", None), ("ate", None)],
)
def test_whole_number(said, value):
    assert numbers.whole_number(said.split()) == value


def test_digits_are_read_aloud():
    said = [numbers.read_aloud(digits) for digits in ("42", "3rd", "207")]
    assert said == ["forty two", "third", "two zero seven"]


def test_every_letter_has_a_nato_word_an_example_and_a_key():
    for letter, word in zip(ascii_lowercase, letters.NATO, strict=True):
        assert letters.letter_named(word) == letter
        assert letters.example(letter).startswith(f"{letter.upper()} for ")
        assert letter in letters.letters_on(letters.keys_for(letter))


@pytest.mark.parametrize(
    ("token", "letter"), [("bee", "b"), ("whisky", "w"), ("Alfa", "a"), ("boy", None), ("", None)]
)
def test_letter_named(token, letter):
    assert letters.letter_named(token) == letter
