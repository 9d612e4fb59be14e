"""Inputs in several parts: second thoughts, thinking aloud, and two requests at once."""

import pytest

from harness.positions import arrange
from tests.dialog.voice.calls import FAMILY, asked, caller, cards, words


@pytest.mark.parametrize(
    "text",
    ["glitch... wait no i ment clamps", "play frog, no sorry, clamps", "dog or rather clamps"],
)
def test_a_second_thought_replaces_the_first_and_takes_nothing_back(rig, text):
    ann = rig.player("Ann")
    ann.text("new axe solo")
    ann.text("web")
    ann.text(text)
    assert words(ann) == ["web", "clamps"]


def test_a_second_thought_about_the_word_just_played_is_a_correction(rig):
    ann = caller(rig, "new axe solo", "play frog", "not frog, no wait, I meant fog")
    assert words(ann) == ["fog"]


def test_a_spelling_can_be_begun_again(rig):
    ann = asked(rig)
    ann.say("S, T, A. No, sorry, S, T, I, N, G, Y")
    assert cards(ann)


def test_a_second_thought_does_nothing_costly_unasked(rig):
    ann = caller(rig, "new axe bot")
    assert "confirm.wanted" in ann.say("overtake him, no wait, pass").keys


@pytest.mark.parametrize("speech", ["Let me see now. Garden.", "sorry, that was the GPS. garden"])
def test_a_word_after_thinking_aloud_is_offered_as_the_next(rig, speech):
    ann = caller(rig, "new axe solo", "play clip", speech, "yes")
    assert words(ann) == ["clip", "garden"]


def test_a_number_at_the_end_of_a_remark_chooses(rig):
    ann = caller(rig, "new axe solo", "play idle", "like a car engine, number one")
    assert words(ann) == ["idle"]


def test_a_move_and_a_request_are_both_done(rig):
    ann = caller(rig, "new axe solo")
    assert "axe.score" in ann.say("play frog, and what's the score").keys
    assert "axe.score" in ann.text("play clip. whats the score").keys
    assert words(ann) == ["frog", "clip"]


def test_a_word_that_was_taken_back_can_be_had_again(rig):
    ann = caller(rig, "new axe solo", "play blacksmith", "I said foxy")
    assert "blacksmith" in ann.say("no, I wanted blacksmith").lower()


def test_a_word_that_is_said_back_to_us_stays_on_offer(rig):
    ann = caller(rig, "new axe solo", "foxy", "I said foxy", "one")
    assert words(ann) == ["foxy"]


def test_after_talk_a_correction_is_asked_about(rig):
    ann = caller(rig, "new axe solo", "play frog", "did you lock the back door", "I said clip")
    assert words(ann) == ["frog"]


def test_a_word_is_looked_up_wherever_it_stands(rig):
    ann = caller(rig, "new axe solo")
    assert "twangle" in ann.say("twangle, is that a word").lower()


def test_giving_up_a_solitaire_ends_it_with_its_score(rig):
    ann = caller(rig, "new axe solo", "play frog")
    assert "ends the game" in ann.say("I'm done with this, I quit")
    ann.say("yes")
    assert ann.view["phase"] == "over"


def test_at_the_menu_slower_repeats_it_and_talk_after_hang_on_is_let_go(rig):
    ann = caller(rig)
    assert "general.menu" in ann.say("could you say that a bit slower").keys
    ann.say("hang on, I'm merging")
    assert ann.say("oh come on buddy, use your blinker") == ""


def test_an_answer_that_is_shouted_twice_is_one_answer(rig):
    assert "stingy" in asked(rig, table=FAMILY).say("it's stingy it's stingy")


def test_a_new_try_may_follow_the_reason_for_a_no(rig):
    ann = caller(rig, "new axe solo", "frog", "no that was my son talking it's fog")
    assert words(ann) == ["fog"]


def test_a_suggested_spelling_is_taken_without_undoing_the_last_word(rig):
    ann = rig.player("Ann")
    for text in ("new axe solo", "clamp", "play shoutd", "sorry, shouted"):
        ann.text(text)
    assert words(ann) == ["clamp", "shouted"]
    assert "instead of SHOUTED" in ann.text("no I meant herb")


@pytest.mark.parametrize(
    "speech",
    [
        "okay I'm back play five",
        "you hung up on me I said five",
        "play Jake no that's a name play five",
    ],
)
def test_a_move_that_is_marked_at_the_end_of_a_remark_is_offered(rig, speech):
    assert words(caller(rig, "new axe solo", speech, "yes")) == ["five"]


@pytest.mark.parametrize("talk", ["tell the kids to go and play outside", "hey Siri play jazz"])
def test_play_as_a_plain_verb_marks_nothing(rig, talk):
    assert "confirm.move" not in caller(rig, "new axe players Ann Bob").say(talk).keys


@pytest.mark.parametrize("text", ["ugh hard. quiz?", "no lol quiz is my word", "ok fine quiz"])
def test_a_playable_word_is_not_taken_for_another_game(rig, text):
    ann = rig.player("Ann")
    for each in ("new axe solo", text, "yes"):
        ann.text(each)
    assert words(ann) == ["quiz"]


def test_a_no_that_runs_on_is_still_a_no(rig):
    car = caller(rig, "new axe players Ann Bob", "end for everyone")
    assert "confirm.never_mind" in car.say("no don't end it we'll see how we get on").keys


def test_an_answer_that_follows_a_no_is_not_lost(rig):
    ann = rig.player("Ann")
    ann.text("new wars bot")
    arrange(rig, ann, partner=None)
    assert "confirm.wanted" in ann.text("we are stopping for gas can we pause").keys
    assert "STINGY" in ann.text("no wait nvm. its stingy")


def test_a_choice_may_be_followed_by_a_gloss(rig):
    ann = caller(rig, "new axe solo", "play horse", "the first one like the animal")
    assert words(ann) == ["horse"]


def test_a_word_is_not_taken_back_for_one_that_cant_be_played(rig):
    ann = rig.player("Ann")
    for text in ("new axe solo", "house", "flag", "no I meant flight"):
        ann.text(text)
    assert "HOUSE" in ann.text("yes")
    assert words(ann) == ["house", "flag"]


def test_playing_later_plays_no_word(pair):
    ann, _ = pair
    ann.text("busy now, play later")
    assert words(ann) == []


@pytest.mark.parametrize(
    "speech",
    ["hello are you still there", "hello can the boys steal it", "hi we want to finish our game"],
)
def test_a_hello_on_a_speakerphone_is_always_answered(rig, speech):
    assert asked(rig, table=FAMILY).say(speech)


def test_a_word_that_was_read_back_survives_an_aside(rig):
    car = caller(rig, "new axe players Ann Bob", "play glaze")
    assert "glaze" in car.say("what's the score")
    car.say("yes")
    assert words(car) == ["glaze"]


def test_the_word_in_capitals_is_the_correction_and_can_be_corrected(rig):
    room = rig.player("Room")
    for text in ("new axe players Tigers Owls", "stack"):
        room.text(text)
    assert "STINKY instead" in room.text(
        "Oops, Tigers actually said STINKY, I typed it wrong. Can I undo?"
    )
    assert "STICKY instead" in room.text("no, sticky instead of stack")


def test_what_is_wanted_instead_of_an_offer_is_offered(rig):
    ann = caller(rig, "new axe players Ann Bob", "play frog")
    assert "to pass" in ann.say("no that's not my word, I'll pass")


@pytest.mark.parametrize("text", ["gauze!! they got it", "is Z still left lol. GAUZE"])
def test_a_word_that_stands_out_of_a_text_is_offered(rig, text):
    ann = rig.player("Ann")
    for each in ("new axe solo", text, "yes"):
        ann.text(each)
    assert words(ann) == ["gauze"]


def test_keep_going_names_no_answer(rig):
    ann = asked(rig)
    ann.say("we're pulling in for gas can you pause for a minute")
    assert "going" not in ann.say("no we're back let's keep going")


def test_a_letter_named_after_a_word_doesnt_hide_it(rig):
    assert "knight" in caller(rig, "new axe players Al Di").say("play knight with a k")
