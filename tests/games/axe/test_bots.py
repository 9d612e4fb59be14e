import subprocess
import sys
from random import Random

import pytest

from harness import tournament
from tests.games.axe.playing import EVERY_MIX, Sheet, made
from wordline import words
from wordline.engine.game import Leave, Pass, Strength
from wordline.games.axe import bots, rules, search
from wordline.games.axe.state import Play


def test_bots_play_legal_everyday_words_and_pass_only_without_one():
    for number, options in enumerate(EVERY_MIX[::11]):
        dice = Random(number)
        game = rules.start(number % 4 + 1, options, dice).state
        while not game.over:
            move = bots.move(game, strength := dice.choice(list(Strength)), dice)
            if isinstance(move, Play):
                assert words.is_everyday(move.word)
            elif strength is not Strength.HARD:  # It may pass to its own advantage.
                assert not any(rules.legal_words(game, everyday=True))
            game = made(game, move).state


def test_a_bot_passes_when_only_rare_words_are_left():
    game = Sheet(left="z").game
    assert not game.over
    assert {bots.move(game, strength, Random(0)) for strength in Strength} == {Pass()}


def test_hard_plays_the_endgame_exactly():
    game = Sheet(left="cdlnprst").game
    choices = search.choices(game.left, game.options.word_filter(everyday=True), [])
    assert bots.move(game, Strength.HARD, Random(0)) == Play(search.duel(game.left, choices))


def test_hard_plays_for_the_total_once_it_is_alone():
    game = Sheet(left="dt").move(Leave(), seat=1).game
    assert bots.move(game, Strength.HARD, Random(0)) == Play("audio")


def test_no_word_opens_more_than_a_tenth_of_hards_games():
    assert max(tournament.hard_openings(200).values()) <= 20


@pytest.mark.parametrize("pairing", tournament.PAIRINGS[:2], ids=" v ".join)
def test_each_strength_beats_the_one_below_in_four_games_of_five(pairing):
    assert tournament.play_games(pairing, games=50).won >= 0.8


def test_the_tournament_prints_every_pairing(pytestconfig):
    command = [sys.executable, "-m", "tools.tournament", "--games", "2", "--matches", "2"]
    printed = subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True)
    assert all(" v ".join(pairing) in printed for pairing in tournament.PAIRINGS)
