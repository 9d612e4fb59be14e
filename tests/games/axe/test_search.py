"""Each search against brute force: every everyday word and every pass, through the real rules."""

from random import Random

import pytest

from tests.games.axe.playing import Sheet, made
from wordline.engine.game import Pass
from wordline.games.axe import lexicon, rules, search
from wordline.games.axe.state import Play


def deals(size, count):
    dice = Random(size)
    return ["".join(dice.sample("bcdghklmnprstvwy", size)) for _ in range(count)]


class BruteForce:
    """The first seat's lead over the second, if any, in the points yet to be made."""

    def __init__(self):
        self.known = {}

    def best(self, game):
        if game.over:
            return 0
        if game.position not in self.known:
            words = [*rules.legal_words(game, everyday=True), None]
            leads = [self.after(game, word) for word in words]
            self.known[game.position] = min(leads) if game.position.turn else max(leads)
        return self.known[game.position]

    def after(self, game, word):
        points = len(word or "") * (-1 if game.position.turn else 1)
        return points + self.best(made(game, Play(word) if word else Pass()).state)


def everyday(game):
    return game.options.word_filter(game.position.initial, everyday=True)


@pytest.mark.parametrize("options", [{}, {"minimum": 4}, {"exact": 3}, {"exact": 5}])
@pytest.mark.parametrize("left", [*deals(5, 4), "ylwrsb"])
def test_the_best_line_can_be_played_and_nothing_scores_more(left, options):
    sheet = Sheet(1, left=left, **options)
    most = BruteForce().best(sheet.game)
    line = search.best_line(sheet.game.left, everyday(sheet.game), [])
    assert sheet.play(" ".join(line)).game.scores == [most]


def test_the_best_line_does_without_words_that_another_seat_has_had():
    shelf = lexicon.WordFilter(everyday=True)
    for left in map(lexicon.mask, ("d", "bcdfghlmnp")):
        assert "audio" in search.best_line(left, shelf, [])
        assert "audio" not in search.best_line(left, shelf, ["audio"])


@pytest.mark.parametrize("options", [{}, {"minimum": 4}, {"exact": 3}])
@pytest.mark.parametrize("left", [*deals(3, 3), *deals(5, 2)])
def test_a_duel_finds_the_greatest_lead(left, options):
    game, brute = Sheet(left=left, **options).game, BruteForce()
    word = search.duel(game.left, search.choices(game.left, everyday(game), []))
    assert game.over or brute.after(game, word) == brute.best(game)


@pytest.mark.parametrize("options", [{}, {"forwards": True}, {"backwards": True}, {"roll": 3}])
@pytest.mark.parametrize("left", deals(4, 2))
@pytest.mark.parametrize("seats", [1, 2])
def test_the_endgame_finds_the_greatest_lead_under_required_initials(seats, left, options):
    sheet = Sheet(seats, left=left + "f", **options)
    game = sheet.game if "roll" in options else sheet.play("foe").game
    brute = BruteForce()
    assert brute.after(game, search.endgame(game)) == brute.best(game)


def test_with_three_seats_the_endgame_leaves_nothing_for_the_others():
    sheet = Sheet(3, left="dt")
    word = search.endgame(sheet.game)
    assert sheet.play(word).game.over


def test_a_search_gives_up_at_its_limit():
    game = Sheet(left="lnrst").game
    with pytest.raises(search.TooDeepError):
        search.endgame(game, limit=10)
    with pytest.raises(search.TooDeepError):
        search.duel(game.left, search.choices(game.left, everyday(game), []), limit=10)
