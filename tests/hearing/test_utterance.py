import random
from string import ascii_lowercase

import pytest

from wordline.hearing import spelled_letters

NATO = """alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november
    oscar papa quebec romeo sierra tango uniform victor whiskey x-ray yankee zulu"""


@pytest.mark.parametrize(
    ("transcript", "letters"),
    [
        ("see a tea", "cat"),
        ("C. A. T.", "cat"),
        ("c. A t.", "cat"),
        ("ca t", "cat"),
        ("letter C, letter A, letter T", "cat"),
        ("Um, C-A-T, final answer", "cat"),
        ("The answer is C A T", "cat"),
        ("C A T, cat", "cat"),
        ("cat, C A T", "cat"),
        ("B", "b"),
        ("letter see", "c"),
        ("B as in boy", "b"),
        ("oh A K", "oak"),
        ("LY, ING.", "lying"),
        ("B, A, double L", "ball"),
        ("bee double oh kay", "book"),
        ("L-E-W-T-E-R", "letter"),
        ("C O W F W E", "coffee"),
        ("B-O-W-L", "bowl"),
        ("T O W A L", "towal"),
        ("S, double U, I, M", "swim"),
        ("V A C double U M", "vacuum"),
        ("B A N A N A", "banana"),
        ("D for dog, O for orange, G for George", "dog"),
        ("He is in Tom. A is an apple. P.S. in Boy.", "tab"),
        ("S as in Sam, K, Y as in yellow", "sky"),
        ("Charlie A T", "cat"),
        ("Delta, Oskar, Gulf", "dog"),
        ("Mike Alfer Tangle", "mat"),
        ("Night, spelled K-N-I-G-H-T", "knight"),
        ("Well, spelled W E L L", "well"),
    ],
)
def test_a_spelling_is_read_in_any_style(transcript, letters):
    assert spelled_letters(transcript) == letters


@pytest.mark.parametrize(
    ("transcript", "letters"),
    [
        ("R-E-C-I-E-V-E", "recieve"),
        ("Receive, spelled R E C I E V E", "recieve"),
        ("separate S E P E R A T E", "seperate"),
        ("B A L L L", "balll"),
        ("U N T I double L", "untill"),
        ("whiskey india echo romeo delta", "wierd"),
    ],
)
def test_a_misspelling_stays_wrong(transcript, letters):
    assert spelled_letters(transcript) == letters


def test_any_letters_come_back_as_given():
    dice = random.Random(1)
    nato = dict(zip(ascii_lowercase, NATO.split(), strict=True))
    for _ in range(20):
        letters = "".join(dice.sample(ascii_lowercase.replace("w", ""), dice.randint(2, 12)))
        for said in (
            "-".join(letters.upper()),
            " ".join(letters),
            ", ".join(nato[letter] for letter in letters),
            ", ".join(f"{letter.upper()} as in {nato[letter]}" for letter in letters),
        ):
            assert spelled_letters(said) == letters, said


@pytest.mark.parametrize(
    "transcript",
    ["", "?!", "receive", "RECEIVE", "play receive", "tea", "empty", "hotel", "I see", "I am in"],
)
def test_a_word_merely_said_is_no_spelling(transcript):
    assert spelled_letters(transcript) is None


def test_an_obscenity_is_not_handed_back():
    assert spelled_letters("S H I T") is None
