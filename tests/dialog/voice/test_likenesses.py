"""What is offered for speech that only resembles a word, a name or a command."""

import pytest

from tests.dialog.voice.calls import caller, words


@pytest.mark.parametrize(
    ("said", "game"), [("Where do you want?", "Wordie Wars"), ("Afterwards...", "Axe-a-Word")]
)
def test_a_faint_likeness_to_a_name_beats_a_doubtful_sentence_at_the_menu(rig, said, game):
    reply = caller(rig).say(said)
    assert game in reply
    assert reply.endswith("Yes or no?")


@pytest.mark.parametrize("said", ["Hello.", "What is this?", "Is anybody there?"])
def test_a_plain_sentence_at_the_menu_draws_no_guess(rig, said):
    assert "Yes or no?" not in caller(rig).say(said)


def test_a_command_that_was_mangled_into_a_sentence_is_offered(rig):
    ann = caller(rig, "new axe solo")
    assert "letters left" in ann.say("Not left with a left.")
    assert "21 left" in ann.say("yes")


def test_a_sentence_that_names_its_command_beats_a_faint_likeness(rig):
    assert "pause" in caller(rig, "new axe solo").say("pause at the end")


def test_a_short_request_beats_a_faint_likeness(rig):
    assert "score" not in caller(rig, "new axe solo").say("What's that?")


@pytest.mark.parametrize(
    ("said", "word"),
    [
        ("Far, spell death, they are.", "far"),
        ("with C, echo in the room of all, down turn.", "weird"),
    ],
)
def test_a_mangled_spelling_is_no_sentence(rig, said, word):
    assert f"Was that {word}" in caller(rig, "new axe solo").say(said)


def test_a_plainly_heard_word_is_a_move_whatever_else_it_could_ask_for(rig):
    assert "B, R, E, A, K" in caller(rig, "new axe solo").say("Break.")


def test_an_ending_that_is_as_likely_as_the_word_is_offered_with_it(rig):
    assert "2, rebounds" in caller(rig, "new axe solo").say("Rebound.")


def test_a_legal_word_that_was_spelled_is_always_among_the_offers(rig):
    assert words(caller(rig, "new axe solo", "Made spelled M-I-D.", "three")) == ["mid"]


def test_a_caller_who_keeps_spelling_a_blocked_word_may_have_it_instead_of_the_last(rig):
    ann = caller(rig, "new axe solo", "Play count.", "Play tags.")
    assert ann.say("Tango alpha golf sierra.").startswith("Tags won't do")
    ann.say("yes")
    assert words(ann) == ["tags"]


def test_a_blocked_word_that_is_spelled_once_is_only_refused(rig):
    ann = caller(rig, "new axe solo", "Play count.", "Tango alpha golf sierra.", "yes")
    assert words(ann) == ["count"]
