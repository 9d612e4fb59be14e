from random import Random

from tests.games.axe.playing import Sheet
from wordline import words
from wordline.engine.game import Skip
from wordline.games.axe import coach, rules


def test_a_hint_is_an_everyday_word_that_obeys_the_options():
    game = Sheet(forwards=True, exact=4).play("frog").game
    for seed in range(10):
        word = coach.hint(game, Random(seed))
        assert words.is_everyday(word)
        assert rules.fault(game, word) is None


def test_there_is_no_hint_when_only_rare_words_are_left():
    assert coach.hint(Sheet(left="z").game, Random(0)) is None


def test_a_clue_never_holds_its_word():
    hints = {coach.hint(Sheet().game, Random(seed)) for seed in range(100)}
    clues = {word: words.clue(word) for word in hints}
    assert not any(word in clue.lower().split() for word, clue in clues.items())
    assert sum(map(bool, clues.values())) > len(clues) / 2


def test_the_biggest_miss_is_the_longest_word_on_the_same_consonants():
    game = Sheet(left="dt").play("do at").game
    assert coach.biggest_miss(game, [0]) == coach.Miss("do", "audio")
    assert coach.biggest_miss(game, [1]) == coach.Miss("at", "auto")
    assert coach.biggest_miss(game, [0, 1]).points == 3


def test_a_needless_pass_is_a_miss_even_if_the_next_player_found_the_word():
    assert coach.biggest_miss(Sheet(left="d").play("- audio").game, [0]) == coach.Miss("", "audio")


def test_best_play_and_skipped_turns_miss_nothing():
    assert coach.biggest_miss(Sheet(left="d").move(Skip()).play("audio").game, [0, 1]) is None
