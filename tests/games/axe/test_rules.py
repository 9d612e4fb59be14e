from itertools import islice, product
from random import Random

import msgspec
import pytest

from tests.games.axe.playing import EVERY_MIX, Sheet
from wordline import words
from wordline.engine.game import Leave, Pass, Skip, Step, TimeUp, refuse
from wordline.games.axe import lexicon, rules
from wordline.games.axe.state import (
    Axe,
    DieRolled,
    Ended,
    InitialsSkipped,
    Options,
    Play,
    TakeBack,
    TakenBack,
)

# Words


@pytest.mark.parametrize(
    "word", ["tinder", "meat", "axe", "exam", "computer", "find", "sky", "why"]
)
def test_the_rulebooks_good_words_score_a_point_a_letter(word):
    sheet = Sheet().play(word)
    assert sheet.game.scores == [len(word), 0]
    assert set(lexicon.CONSONANTS) - set(sheet.left) == set(word) - set("aeiou")


@pytest.mark.parametrize(
    ("word", "letter", "count"),
    [
        ("teem", "e", 2),
        ("complete", "e", 2),
        ("construct", "c", 2),
        ("pop", "p", 2),
        ("stress", "s", 3),
        ("pretty", "t", 2),
        ("lilly", "l", 3),
    ],
)
def test_the_rulebooks_bad_words_are_refused_for_a_repeated_letter(word, letter, count):
    assert Sheet().refusal(word) == refuse("letter_twice", word=word, letter=letter, count=count)


def test_vowels_come_back_and_consonants_do_not():
    sheet = Sheet().play("frogs hold")
    assert sheet.refusal("rat") == refuse("crossed_off", word="rat", letter="r", culprit="frogs")
    assert sheet.play("tomb").game.scores == [9, 4]


@pytest.mark.parametrize(
    ("word", "reason"),
    [("blorf", "not_a_word"), ("", "not_a_word"), ("c4t", "not_a_word"), ("shit", "offensive")],
)
def test_only_dictionary_words_are_played(word, reason):
    assert Sheet().refusal(word).reason == reason


def test_a_word_must_cross_something_off():
    assert Sheet().play("sky").refusal("aye") == refuse(
        "only_y", word="aye", letter="y", culprit="sky"
    )


def test_y_is_crossed_off_by_any_use_and_still_serves_as_a_vowel():
    sheet = Sheet().play("sky")
    assert "y" not in sheet.left
    for word in ("yet", "lawyer", "beyond"):
        assert sheet.refusal(word) == refuse("consonant_y", word=word, letter="y", culprit="sky")
    assert sheet.play("gym player").game.scores == [9, 3]


def test_a_consonant_that_was_never_dealt_is_named_as_such():
    assert Sheet(1, left="tc").refusal("cab") == refuse("not_dealt", word="cab", letter="b")


# Turns and the end


def test_seats_take_turns_from_whoever_starts():
    sheet = Sheet(3, first=2)
    assert sheet.refusal("cat", seat=0) == refuse("not_your_turn", seat=2)
    assert sheet.play("cat dogs elf").game.scores == [4, 3, 3]


def test_a_player_who_passes_is_back_in_next_turn():
    assert Sheet().play("- cat dogs").game.scores == [4, 3]


def test_the_game_ends_when_every_seat_passes_in_a_row():
    sheet = Sheet(3).play("frogs - - cat - -")
    assert not sheet.game.over
    assert sheet.play("-").events[-1] == Ended("passed")
    assert sheet.game.winners == (0,)
    assert rules.ask(sheet.game) is None
    assert sheet.refusal("din").reason == "game_over"


def test_a_pass_ends_a_solitaire():
    assert Sheet(1).play("cat -").game.over


def test_the_game_ends_when_all_21_consonants_are_gone():
    sheet = Sheet().play("blacksmith frowned vex jug zip")
    assert rules.would_end(sheet.game, "quay")
    assert sheet.play("quay").events[-1] == Ended("swept")
    assert (sheet.game.scores, sheet.game.winners) == ([16, 14], (0,))


def test_the_game_ends_when_no_word_is_left_and_level_scores_share_the_win():
    sheet = Sheet(left="ctrdgsq", minimum=5).play("cigar duets")
    assert sheet.events[-1] == Ended("stuck")
    assert sheet.game.winners == (0, 1)


def test_silence_alone_never_ends_a_game():
    sheet = Sheet()
    for _ in range(6):
        sheet.move(TimeUp())
    assert not sheet.game.over
    assert sheet.play("-").move(TimeUp()).game.over


def test_a_pass_ends_the_game_when_everybody_else_is_away():
    assert Sheet().play("cat").move(Skip()).play("-").game.over


def test_a_leaver_is_passed_over_and_cannot_win_or_move():
    sheet = Sheet(3).play("computer dog").move(Leave(), seat=0).play("fish")
    assert sheet.turn == 1
    assert sheet.refusal(Leave(), seat=0).reason == "not_your_seat"
    assert sheet.move(Leave()).play("-").game.winners == (2,)


def test_a_word_is_taken_back_with_the_bots_replies():
    sheet = Sheet().play("cat dog")
    before = sheet.game
    sheet.play("fish elm").move(TakeBack(bots=(1,)), seat=0)
    assert sheet.events == (TakenBack(0, "fish"),)
    assert (sheet.game.position, sheet.game.moves) == (before.position, before.moves)
    assert rules.ask(sheet.game).id != rules.ask(before).id


def test_a_word_stands_once_another_person_has_moved():
    assert Sheet().refusal(TakeBack()).reason == "nothing_to_take_back"
    refusal = Sheet().play("cat dog").refusal(TakeBack(), seat=0)
    assert refusal == refuse("too_late_to_take_back", seat=1)


def test_taking_back_the_last_move_reopens_the_game():
    assert Sheet(1).play("cat -").move(TakeBack()).play("dog").game.scores == [6]


# Options


@pytest.mark.parametrize(("roll", "initial"), list(enumerate("dhlptx", start=1)))
def test_option_a_starts_at_four_times_the_die(roll, initial):
    sheet = Sheet(roll=roll)
    assert (sheet.initial, sheet.events) == (initial, (DieRolled(roll),))


def test_option_a_with_a_four_is_p_q_r_s_t_and_then_free():
    sheet = Sheet(roll=4)
    assert sheet.refusal("cat") == refuse("wrong_initial", word="cat", letter="p")
    assert sheet.play("pie quad rib sun toe").initial == ""
    assert sheet.play("elf").initial == ""


def test_in_option_a_a_skipped_letter_uses_up_its_slot():
    sheet = Sheet(roll=3).play("lamb")
    assert (sheet.events[-1], sheet.initial) == (InitialsSkipped("m"), "n")
    assert sheet.play("net of").initial == ""


def test_option_b_follows_the_first_word_round_the_alphabet():
    sheet = Sheet(forwards=True).play("yes zip")
    assert sheet.initial == "a"
    assert sheet.play("arc bud").events[-1] == InitialsSkipped("cd")


def test_option_c_goes_backwards_round_the_alphabet():
    assert Sheet(backwards=True).play("bed art zip").initial == "y"


def test_options_a_and_b_carry_on_past_the_dies_count():
    assert Sheet(roll=1, forwards=True).play("dot elm fin").initial == "g"


def test_a_pass_hands_the_letter_on_and_two_rounds_of_passes_end_the_game():
    sheet = Sheet(forwards=True).play("cat -")
    assert sheet.initial == "d"
    assert sheet.play("-").initial == "e"
    assert sheet.play("elm - - -").initial == "g"
    assert sheet.play("-").events[-1] == Ended("passed")


def test_in_solitaire_one_pass_only_moves_a_required_initial_on():
    sheet = Sheet(1, backwards=True).play("dog -")
    assert (sheet.game.over, sheet.initial) == (False, "b")
    assert sheet.play("-").game.over


def test_options_d_and_e_hold_every_word_to_a_length():
    assert Sheet(minimum=4).play("frogs").refusal("cat") == refuse(
        "too_short", word="cat", length=4
    )
    sheet = Sheet(exact=4).play("frog")
    assert {sheet.refusal(word).reason for word in ("cat", "match")} == {"wrong_length"}


def test_option_f_gives_each_seat_its_own_list_but_no_word_twice():
    sheet = Sheet(own_lists=True).play("cat")
    assert sheet.refusal("cat").reason == "played_before"
    assert sheet.play("act").refusal("cod").facts["culprit"] == "cat"


def test_under_option_f_a_seat_with_no_word_is_skipped():
    sheet = Sheet(own_lists=True, left="ctr").play("crate at")
    assert sheet.turn == 1
    assert sheet.play("ace ore").events[-1] == Ended("swept")


@pytest.mark.parametrize(
    ("options", "clash"),
    [
        (Options(forwards=True, backwards=True), refuse("orders_clash", option="B")),
        (Options(die=True, backwards=True), refuse("orders_clash", option="A")),
        (Options(minimum=5, exact=4), refuse("lengths_clash", exact=4, minimum=5)),
        *(
            (Options(**{kind: n}), refuse("bad_length", shortest=2, longest=10))
            for kind in ("minimum", "exact")
            for n in (0, 1, 11)
        ),
    ],
)
def test_options_that_clash_are_named(options, clash):
    assert options.clash() == clash


# Any game


def random_move(game, dice):
    luck, turn = dice.random(), game.position.turn
    if luck < 0.02:
        return dice.choice(game.seated), Leave()
    if luck < 0.07:
        return dice.choice(game.seated), TakeBack(bots=(1,))
    if luck < 0.25:
        return turn, dice.choice([Pass(), Skip(), TimeUp()])
    if luck < 0.35:  # Mostly illegal, to try the refusals.
        return turn, Play(dice.choice(words.everyday_words()))
    return turn, Play(dice.choice(list(islice(rules.legal_words(game), 30))))


def check_the_score_sheet(game):
    options, played = game.options, game.played
    assert len(set(played)) == len(played)
    for word in played:
        assert len(set(word)) == len(word) == (options.exact or len(word)) >= (options.minimum or 0)
    for on_one_list in map(game.words, range(game.seats)) if options.own_lists else [played]:
        crossed = set()
        for word in on_one_list:
            consonants = set(word) - set("aeiou")
            assert consonants - crossed
            assert consonants & crossed <= (set() if lexicon.y_is_consonant(word) else {"y"})
            crossed |= consonants
    assert all(move.word.startswith(move.before.initial) for move in game.moves if move.word)


def test_random_games_under_every_mix_of_options_end_and_never_reuse_a_consonant():
    for number, (options, seats) in enumerate(product(EVERY_MIX, (1, 2, 3, 4))):
        assert options.clash() is None
        dice = Random(number)
        game = rules.start(seats, options, dice, first=dice.randrange(seats)).state
        for _ in range(500):
            if game.over:
                break
            assert game.position.turn in game.seated
            seat, move = random_move(game, dice)
            stepped = rules.step(game, seat, move)
            if isinstance(move, Play):
                assert rules.legality(game)(move.word) == isinstance(stepped, Step)
            if isinstance(stepped, Step):
                game = stepped.state
            else:
                assert isinstance(move, Play | TakeBack), stepped
        assert game.over, options
        check_the_score_sheet(game)
        assert msgspec.json.decode(msgspec.json.encode(game), type=Axe) == game
