"""What first-time players say in the middle of a game."""

import pytest

from tests.dialog.voice.calls import asked, caller, put, words
from wordline.games.wars.state import Choosing

FAMILY = "new axe players Jen Max Lily"


def texter(rig, *said, name="Ann"):
    player = rig.player(name)
    for each in said:
        player.text(each)
    return player


def choosing(rig):
    ann = caller(rig, "new wars bot relaxed")
    put(ann, Choosing())
    return ann


def test_a_choice_may_be_named_in_a_sentence(rig):
    ann = choosing(rig)
    ann.say("let's try word nerd")
    assert ann.table.state.question.category.name == "NERD"


@pytest.mark.parametrize("said", ["anything but not word nerd", "Rex needs to go to the vet"])
def test_talk_about_a_choice_chooses_nothing(rig, said):
    ann = choosing(rig)
    ann.say(said)
    assert ann.table.state.stage == Choosing()


def test_a_wish_to_skip_somebody_else_offers_a_nudge(rig):
    ann = texter(rig, "new axe")
    texter(rig, f"join {ann.view['code']} Bob", name="Bob")
    ann.text("go")
    ann.text("play storm")
    assert "nudge" in ann.text("could we just skip this turn")
    assert "table.nudge_sent" in ann.text("yes").keys


@pytest.mark.parametrize("table", [FAMILY, "new axe solo"])
@pytest.mark.parametrize(
    "said", ["red team says storm", "our team's word is storm", "can I do storm"]
)
def test_a_word_that_is_put_forward_is_offered_alone(rig, table, said):
    ann = caller(rig, table)
    assert "that storm?" in ann.say(said)
    assert words(ann) == []
    ann.say("yes")
    assert words(ann) == ["storm"]


@pytest.mark.parametrize("said", ["Jen says storm", "um storm"])
def test_a_speakerphone_hears_the_player_who_was_asked(rig, said):
    assert "that storm?" in caller(rig, FAMILY).say(said)


def test_what_a_road_sign_says_is_no_move(rig):
    assert caller(rig, FAMILY).say("the sign says storm") == ""


def test_a_lapsed_word_says_how_to_try_again(rig):
    ann = caller(rig, FAMILY, "play jump", "did you lock the door")
    assert 'say "play"' in ann.say("did you lock the door")


def test_a_driver_who_says_so_has_no_clock(rig):
    assert not caller(rig, "new wars bot", "yeah I'm driving").table.timed


def test_a_bare_yes_to_driving_is_asked_about(rig):
    ann = caller(rig, "new wars bot")
    assert "turn the clock off" in ann.say("sure")
    assert ann.table.timed


def test_no_command_is_offered_against_a_clear_word(rig):
    heard = caller(rig, "daily", "play clamps").say("night")
    assert "night" in heard
    assert "undo" not in heard


def test_a_clue_can_be_given_up_on(rig):
    assert "axe.hint_word" in caller(rig, "new axe solo", "hint").say("just tell me").keys


def test_a_hint_may_be_asked_for_somebody_else(rig):
    assert "axe.hint_clue" in caller(rig, FAMILY).say("can Max have a hint").keys


def test_a_lone_caller_who_pauses_is_not_told_of_being_skipped(rig):
    heard = caller(rig, "new axe solo").say("can we pause this and finish later")
    assert "whenever you ring back" in heard


def test_idk_passes_a_question(rig):
    assert "Q2" in texter(rig, "new quiz solo").text("idk")


def test_a_texted_word_may_follow_an_exclamation(rig):
    assert "WED" in texter(rig, "new axe solo").text("ooh wed")


@pytest.mark.parametrize("said", ["brb getting gas", "nice one grandma!"])
def test_small_talk_may_run_on(rig, said):
    assert "general.puzzled" not in texter(rig, "new axe solo").text(said).keys


@pytest.mark.parametrize("said", ["ok thanks bye", "goodbye dear"])
def test_a_plain_farewell_is_not_asked_about(rig, said):
    assert "general.goodbye" in caller(rig, "new axe solo").say(said).keys


def test_a_farewell_on_a_speakerphone_may_be_for_somebody_else(rig):
    assert not caller(rig, FAMILY, "ok thanks bye").call.ended


@pytest.mark.parametrize("said", ["I'm stuck", "You've stumped us"])
def test_being_stuck_on_a_question_offers_a_pass(rig, said):
    assert "Do you want to pass?" in asked(rig).say(said)


def test_a_clue_that_is_asked_for_again_is_the_question(rig):
    assert "wars.no_hint" not in asked(rig).say("repeat the clue").keys


def test_a_quiz_says_how_to_get_easier_questions(rig):
    ann = caller(rig, "new quiz solo")
    assert 'say "new quiz easy"' in ann.say("what are the options")
    assert "easy questions" in ann.say("new quiz easy")


@pytest.mark.parametrize(
    "said", ["the Tigers say frog", "they say play frog", "she thinks it's frog"]
)
def test_an_answer_that_is_passed_on_is_read_back(rig, said):
    room = caller(rig, "new quiz players Tigers, Sharks")
    assert "I heard frog" in room.say(said)


@pytest.mark.parametrize(
    ("reply", "leaves"),
    [
        ("yeah I've had my fill", True),
        ("get me out of this game", True),
        ("nope, we're enjoying it", False),
        ("let's carry on playing", False),
        ("n", False),
    ],
)
def test_a_question_may_be_answered_in_other_words(rig, reply, leaves):
    ann = texter(rig, "new axe bot", "I would like to leave this game now")
    assert ("table.you_left" if leaves else "confirm.never_mind") in ann.text(reply).keys


@pytest.mark.parametrize(
    ("said", "key"),
    [
        ("can I use a letter twice", "axe.rules"),
        ("pardon?", "axe.recap_fresh"),
        ("gtg", "general.goodbye"),
        ("how do I spell it with the buttons", "general.keypad"),
        ("add a spoonful of sugar to it", "general.puzzled"),
    ],
)
def test_what_only_looks_like_a_command_or_a_word_is_read_as_a_sentence(rig, said, key):
    ann = texter(rig, "new axe bot")
    before = ann.table
    assert key in ann.text(said).keys
    assert (ann.table.state, ann.table.seats) == (before.state, before.seats)


@pytest.mark.parametrize("said", ["not frog, fog", "*fog"])
def test_a_texted_correction_offers_the_swap(rig, said):
    ann = texter(rig, "new axe solo", "frog", said, "yes")
    assert words(ann) == ["fog"]


def test_a_word_may_be_explained(rig):
    assert words(caller(rig, "new axe solo", "stump", "stump, like a tree")) == ["stump"]


def test_a_mangled_spelling_isnt_taken_for_a_sentence(rig):
    ann = caller(rig, "new axe solo")
    assert "ring" in ann.say("ring, fill R-I and G.")


def test_a_texter_is_told_once_that_banter_isnt_passed_on(rig):
    ann = texter(rig, "name Ann", "new axe")
    bob = texter(rig, f"join {ann.view['code']} Bob", name="Bob")
    ann.text("go")
    assert "general.not_relayed" in bob.text("haha you are going down").keys
    assert "general.not_relayed" not in bob.text("wow what a great word").keys
    assert "Ann's turn" in bob.text("has she played yet")


def test_a_plea_not_to_is_never_a_yes(rig):
    ann = texter(rig, "new axe bot", "I would like to leave this game now", "don't end the game")
    assert ann.view["phase"] == "playing"


def test_a_word_that_was_passed_over_can_be_asked_for_again(rig):
    car = caller(rig, FAMILY, "play house", "play plant")
    assert "heard house" in car.say("play house")


def test_saying_the_offered_word_among_other_words_accepts_it(rig):
    ann = caller(rig, "new axe solo", "house", "yeah house, final answer")
    assert words(ann) == ["house"]


def test_a_question_accepts_nothing(rig):
    assert words(caller(rig, "new axe solo", "house", "is that good?")) == []


@pytest.mark.parametrize(
    ("said", "heard"),
    [
        ("oh dear, the roof has sprung a leak. I'll pass", "Do you want to pass, which ends"),
        ("hello, this is Harold from the farm, whose turn is it", "Your"),
        ("is fudge allowed", "Was that fudge?"),
    ],
)
def test_a_request_is_found_within_a_longer_remark(rig, said, heard):
    assert heard in caller(rig, "new axe solo").say(said)


def test_somebody_who_presses_star_is_always_answered(rig):
    ann = caller(rig, "new axe solo")
    ann.press("*")
    assert "general.missed" in ann.say("the geraniums need watering before it gets dark").keys


@pytest.mark.parametrize("game", ["axe", "wars"])
def test_a_player_is_told_how_to_get_an_easier_game(rig, game):
    assert f"{game}.levels" in texter(rig, f"new {game} bot").text("can you make it easier").keys


@pytest.mark.parametrize("said", ["I can make thinker", "can I do thinker?"])
def test_a_word_in_a_sentence_that_cant_be_played_gets_its_reason(rig, said):
    assert "was used in" in texter(rig, "new axe solo", "frog").text(said)


def test_a_word_in_a_sentence_out_of_turn_gets_its_reason(rig):
    ann = texter(rig, "new axe")
    bob = texter(rig, f"join {ann.view['code']} Bob", name="Bob")
    ann.text("go")
    assert "refused.not_your_turn" in bob.text("I'll go with weight").keys


def test_a_stray_yes_is_never_taken_for_the_answer(rig):
    car = caller(rig, "new quiz players Leo, Mia")
    assert "heard yes" not in car.say("yes final answer")


def test_a_second_thought_is_read_back(rig):
    assert "Was that brave?" in caller(rig, "new quiz solo").say("bold? no that's four. brave")


def test_a_choice_may_be_left_to_us(rig):
    assert "Proofer" in choosing(rig).say("you pick, I don't care")


@pytest.mark.parametrize(
    "said", ["I spilled it", "play my running playlist", "name the parts of a plant"]
)
def test_a_texted_remark_is_neither_an_answer_nor_a_name(rig, said):
    ann = texter(rig, "new wars bot relaxed")
    before = ann.table
    ann.text(said)
    assert (ann.table.state, ann.table.seats) == (before.state, before.seats)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("can you turn the timer off", "no_clock"),
        ("can you let Carla join", "seats_are_set"),
        ("what was the code for this game", "already_started"),
        ("I want to challenge that word", "other_game"),
    ],
)
def test_a_request_that_is_out_of_place_is_told_why(pair, text, reason):
    ann, _ = pair
    assert f"refused.{reason}" in ann.text(text).keys


@pytest.mark.parametrize("text", ["do we get vowels", "can I use the vowels again?"])
def test_a_question_about_vowels_gets_a_short_answer(pair, text):
    assert "axe.vowels" in pair[0].text(text).keys


def test_a_menus_number_may_lead_a_sentence(rig):
    ann = rig.player("Ann")
    ann.text("2. we wont be on at the same time tho, like a turn a day")
    assert (ann.view["game"], ann.view["phase"], ann.table.setup.relaxed) == ("wars", "lobby", True)
