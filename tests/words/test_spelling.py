import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from wordline import words

needs_enchant = pytest.mark.skipif(
    words.enchant_fault() is not None, reason=str(words.enchant_fault())
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("recieve", "receive"), ("teh", "the"), ("FORGG", "frog"), ("tommorow", "tomorrow")],
)
def test_a_slip_suggests_the_word_meant(typed, meant):
    assert meant in words.suggest(typed, limit=5)


def test_the_likeliest_word_comes_first():
    assert words.suggest("wierd", limit=1) == ["weird"]


def test_suggestions_are_other_everyday_words_that_the_caller_accepts():
    found = words.suggest("cat", accept=lambda word: "t" not in word, limit=4)
    assert len(found) == 4
    assert all(words.is_everyday(word) and "t" not in word for word in found)
    assert "cat" not in words.suggest("cat", limit=100)


@needs_enchant
def test_enchant_is_the_second_dictionary():
    assert words.in_second_dictionary("PLANET")
    assert not words.in_second_dictionary("plnaet")
    assert not words.in_second_dictionary("London")


@needs_enchant
def test_twenty_threads_share_enchant():
    def ask(word):
        garbled = f"{word[:-1]}qq"  # two slips, so that Enchant is asked
        words.suggest(garbled)
        return words.in_second_dictionary(word), words.in_second_dictionary(garbled)

    sample = [word for word in words.everyday_words() if words.frequency(word) > 5.3]
    with ThreadPoolExecutor(20) as pool:
        answers = set(pool.map(ask, [word for word in sample if len(word) > 5][:60]))
    assert answers == {(True, False)}


def test_everything_runs_without_the_c_library(tmp_path):
    script = """
from wordline import words
print(words.suggest("tommorow")[0], words.in_second_dictionary("planet"), words.enchant_fault())
"""
    env = os.environ | {"PYENCHANT_LIBRARY_PATH": str(tmp_path / "missing.so")}
    output = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
    assert output.startswith("tomorrow False ")
    assert "libenchant-2-2" in output
