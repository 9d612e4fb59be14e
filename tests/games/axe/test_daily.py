import os
import subprocess
import sys
from datetime import date, timedelta

import pytest

from tests.games.axe.playing import Sheet
from wordline import words
from wordline.games.axe import daily, lexicon, rules, search
from wordline.games.axe.state import Ended

DAYS = [date(2027, 1, 1) + timedelta(days) for days in range(60)]


@pytest.fixture(scope="module")
def puzzles():
    return [daily.puzzle(day) for day in DAYS]


def test_days_are_seldom_alike_and_every_size_and_consonant_turns_up(puzzles):
    dealt = {puzzle.consonants for puzzle in puzzles}
    assert len(dealt) >= len(DAYS) - 1
    assert set(map(len, dealt)) == {8, 9, 10, 11, 12}
    assert set("".join(dealt)) == set(lexicon.CONSONANTS)


def test_the_best_line_makes_par_and_a_clean_sweep_in_everyday_words(puzzles):
    for puzzle in puzzles:
        sheet = Sheet(1, left=puzzle.consonants).play(" ".join(puzzle.best_line))
        assert (sheet.game.scores, sheet.events[-1]) == ([puzzle.par], Ended("swept"))
        assert all(map(words.is_everyday, puzzle.best_line))


def test_every_puzzle_has_plenty_of_words_and_a_long_one(puzzles):
    for puzzle in puzzles:
        found = list(rules.legal_words(Sheet(1, left=puzzle.consonants).game, everyday=True))
        assert len(found) >= 150
        assert max(map(len, found)) >= 7


def test_par_is_what_trying_every_order_of_words_gives(puzzles):
    for puzzle in [puzzle for puzzle in puzzles if len(puzzle.consonants) == 8][:3]:
        dealt = lexicon.mask(puzzle.consonants)
        ways = search.choices(dealt, lexicon.WordFilter(everyday=True), [])
        most = dict.fromkeys(_subsets(dealt), 0)
        for _ in range(puzzle.most_words):
            most = {
                left: max(
                    (w.points + most[left & ~w.crosses] for w in ways if not w.needs & ~left),
                    default=0,
                )
                for left in most
            }
        assert puzzle.par == most[dealt]


def test_no_best_line_has_two_words_of_one_consonant(puzzles):
    for puzzle in puzzles:
        assert sum(lexicon.mask(word).bit_count() == 1 for word in puzzle.best_line) <= 1


def _subsets(mask):
    subsets = [0]
    for bit in lexicon.BITS.values():
        subsets += [subset | bit for subset in subsets if bit & mask]
    return subsets


def test_another_process_deals_the_same_puzzle(puzzles):
    script = (
        f"import datetime; from wordline.games.axe import daily;print(daily.puzzle({DAYS[0]!r}))"
    )
    other = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert other.stdout.strip() == str(puzzles[0])
