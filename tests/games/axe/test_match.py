from random import Random

import pytest
from msgspec.structs import replace

from harness import tournament
from tests.games.axe.playing import EVERY_MIX, Sheet, made
from wordline.engine.game import Leave, Strength
from wordline.games.axe import bots, lexicon, match, rules
from wordline.games.axe.state import Ended, LegEnded, Match, Options, TakeBack


def two_legs(first, second):
    sheet = Sheet(left=first)
    board = Sheet(left=second, first=1).game.position
    sheet.game = replace(sheet.game, match=Match(board))
    return sheet


def test_the_boards_differ_but_are_alike_in_size_and_in_the_openers_best_score():
    sizes = set()
    for seed in range(20):
        one = match.start(Options(), Random(seed)).state
        other = replace(one, position=one.match.second_board)
        assert one.left != other.left
        assert one.left.bit_count() == other.left.bit_count()
        best = [max(map(len, rules.legal_words(leg, everyday=True))) for leg in (one, other)]
        assert best[0] == best[1]
        sizes.add(len(lexicon.consonants(one.left)))
    assert sizes == {13, 14, 15, 16}


@pytest.mark.parametrize("options", EVERY_MIX[::13], ids=str)
def test_a_match_with_any_options_has_two_legs_and_each_player_opens_one(options):
    dice = Random(1)
    game = match.start(options, dice, first=1).state
    while not game.over:
        game = made(game, bots.move(game, Strength.MEDIUM, dice)).state
    assert (game.moves[0].seat, game.leg[0].seat) == (1, 0)
    assert game.moves[0].word
    assert game.leg[0].word


def test_total_points_win_and_a_word_may_come_again_in_the_second_leg():
    sheet = two_legs("ct", "ctd").play("cat")
    assert sheet.events[-1] == LegEnded((3, 0), opener=1)
    assert sheet.play("cat").refusal("coy").facts["culprit"] == "cat"
    sheet.play("audio")
    assert (sheet.events[-1], sheet.game.scores) == (Ended("swept"), [8, 3])
    assert sheet.game.winners == (0,)


def test_the_word_that_ended_the_first_leg_can_be_taken_back():
    sheet = two_legs("ct", "dg").play("cat").move(TakeBack(), seat=0)
    assert (sheet.left, sheet.turn) == ("ct", 0)
    assert sheet.play("coat").left == "dg"


def test_there_is_no_second_leg_once_a_player_has_left():
    assert two_legs("ct", "dg").move(Leave(), seat=1).play("cat").game.winners == (0,)


def test_hard_does_not_always_beat_itself_from_the_same_seat():
    leads = tournament.play_matches(12).leads
    assert min(leads) < 0 < max(leads)
