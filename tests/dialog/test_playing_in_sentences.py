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
