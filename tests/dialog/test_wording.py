"""What the host says: names, headings, recaps, and refusals that say what to do instead."""

import re

import pytest

from harness.positions import arrange
from wordline.dialog import wording
from wordline.dialog.prompts import render, say


def opened(rig, game, guests=1):
    """A host and guests who have given no names, in a lobby."""
    host, *others = (rig.player(label) for label in "ABCD"[: guests + 1])
    host.text(f"new {game}")
    for guest in others:
        guest.text(host.view["code"])
    return host, *others


@pytest.mark.parametrize(
    ("name", "passes", "turn"),
    [
        ("Ann", "Ann passes.", "Ann's turn."),
        ("James", "James passes.", "James's turn."),
        ("Miles", "Miles passes.", "Miles's turn."),
        ("Red Team", "Red Team passes.", "Red Team's turn."),
        ("Tigers", "Tigers pass.", "Tigers' turn."),
        ("Grown Ups", "Grown Ups pass.", "Grown Ups' turn."),
        ("Children", "Children pass.", "Children's turn."),
        ("You", "You pass.", "Your turn."),
    ],
)
def test_a_name_agrees_with_its_verb(name, passes, turn):
    assert render(say("axe.passed", name=name, you=False), "speech") == passes
    assert render(say("axe.their_turn", name=name), "speech") == turn


def test_scores_keep_to_one_form():
    written, said = wording.TEXT.filters["tally"], wording.SPEECH.filters["tally"]
    assert written({"Leo": 0, "Player 3": 2}) == "Leo: 0, Player 3: 2"
    assert said({"Leo": 0, "Player 3": 2}) == "Leo has 0, Player 3 has 2"
    assert said({"Leo": 9, "Ann": 5}, "Ann") == "Leo has 9, you have 5"
    assert written({"Leo": 9, "Ann": 5}) == said({"Leo": 9, "Ann": 5}) == "Leo 9, Ann 5"


@pytest.mark.parametrize(
    ("letters", "said"), [("qwx", "Q W X"), ("jqwx", "J Q, W X"), ("hjklqwx", "H J K, L Q, W X")]
)
def test_no_letter_is_left_over_from_its_group(letters, said):
    assert wording.SPEECH.filters["briskly"](letters) == said


def test_a_host_is_asked_a_name_on_opening_a_lobby(rig):
    host, guest = rig.player("A"), rig.player("B")
    assert "table.your_name" in host.text("new axe").keys
    assert "table.your_name" not in host.text("Rose").keys
    guest.text(host.view["code"])
    host.text("go")
    assert "Rose's turn" in guest.last


def test_a_host_who_wants_only_bots_is_asked_no_more(rig):
    host = rig.player("A")
    host.text("new axe")
    assert "table.your_name" not in host.text("add bot").keys


@pytest.mark.parametrize("game", ["axe", "wars", "quiz"])
def test_nobody_is_called_by_their_own_number(rig, game):
    players = opened(rig, game, guests=2)
    players[0].text("go")
    for text in ("remove Zed", "score", "whose turn is it", "nudge", "pass", "letters", "pass"):
        for player in players:
            player.text(text)
    for number, player in enumerate(players, 1):
        read = " ".join(player.texts)
        assert f"Player {number}" not in read
        assert not re.search(r"You(?:'s| has| is)\b|(?:and|,) You\b", read)


def test_a_first_name_is_not_told_as_a_change_of_name(rig):
    host, guest = opened(rig, "axe")
    host.text("go")
    guest.text("name Margaret")
    assert "Player 2's name is Margaret." in host.text("repeat")


def test_a_text_that_names_its_game_has_no_heading(pair):
    ann, _ = pair
    assert "games.heading" not in ann.text("new wars").keys
    assert "games.heading" not in ann.text("rules").keys
    ann.text("switch bob")
    assert "games.heading" in ann.text("cab").keys


def test_a_game_that_was_set_aside_alone_earns_no_heading(rig):
    ann = rig.player("Ann")
    ann.text("new wars bot")
    ann.text("new axe solo")
    ann.text("yes")
    assert ann.text("cab").keys == ("axe.played", "axe.your_turn")


def test_a_shared_phone_is_not_pointed_to_the_game_that_it_has_left(rig):
    car = rig.player("Car")
    car.text("new axe players Ann and Bob")
    car.text("cab")
    car.text("new quiz")
    car.text("yes")
    assert car.table.game.id == "quiz"
    assert not any("games.waiting" in text.keys for text in car.texts)


def test_yes_plays_the_likeliest_word_for_a_typo(pair):
    ann, _ = pair
    assert "Text YES for KEYBOARD." in ann.text("keybord")
    assert "general.reserved" not in ann.text("yes").keys
    assert list(ann.table.state.played) == ["keyboard"]


def test_waiting_on_a_clock_says_how_long_and_tells_the_host_how_to_end_it(rig):
    ann, bob = rig.table_of("QUIZ", "Ann", "Bob")
    assert re.search(r"within \d min\. .* REMOVE BOB", ann.text("nudge"))
    assert "REMOVE" not in bob.text("nudge")


def test_slower_gives_the_prompt_again(rig):
    ann = rig.player("Ann")
    ann.ring()
    ann.say("daily")
    assert "Left:" in ann.say("slower")


@pytest.mark.parametrize("game", ["quiz solo", "wars bot"])
def test_a_marked_answer_cannot_be_taken_back(rig, game):
    ann = rig.player("Ann")
    ann.text(f"new {game}")
    if game == "wars bot":
        arrange(rig, ann, partner=None)
    assert "refused.no_answer_yet" in ann.text("oops").keys
    ann.text("pass")
    assert "refused.already_marked" in ann.text("oops").keys


def test_an_answer_that_an_opponent_could_allow_may_be_objected_to(rig):
    ann, *_ = rig.table_of("WARS", "Ann", "Bob", "Cy")
    arrange(rig, ann, partner=None)
    ann.text("play miserly")
    assert "OBJECT" in ann.text("oops")


def test_a_key_is_named_once(rig):
    ann = rig.player("Ann")
    ann.ring()
    ann.press("1")
    assert ann.press("3").count("press 1") == 1
    assert ann.press("*0") == "To start, press 1. For a bot, press 2."


def test_a_lobbys_menu_has_only_what_this_phone_may_do(rig):
    host, guest = opened(rig, "axe")
    assert "REMOVE" in host.text("menu")
    assert "REMOVE" not in guest.text("menu")


def test_no_rematch_is_offered_with_nobody_to_play(pair):
    ann, bob = pair
    ann.text("pass")
    bob.text("pass")
    bob.text("leave")
    told = ann.text("again")
    assert told.keys[-2:] == ("refused.nobody_to_rematch", "table.deserted")
    assert "AGAIN" not in told


def test_somebody_who_leaves_is_told_the_score_and_then_that_they_have_no_game(pair):
    ann, _ = pair
    ann.text("cab")
    assert "Ann 3, Bob 0." in ann.text("leave")
    assert ann.text("score").keys[0] == "refused.no_table"


def test_a_status_says_who_is_here_who_has_answered_and_how_much_is_left(rig):
    ann, bob, cy = rig.table_of("QUIZ", "Ann", "Bob", "Cy")
    bob.text("pass")
    cy.text("pause")
    told = ann.text("im back")
    for part in ("you, Bob and Cy.", "Cy is paused.", "Bob has answered.", "9 more questions"):
        assert part in told
    assert "quiz.question" in told.keys


def test_a_caller_who_only_overhears_a_question_can_ask_whose_it_is(rig):
    ann, _, cy = rig.table_of("WARS", "Ann", "Bob", "Cy")
    arrange(rig, ann, partner=None)
    cy.ring()
    cy.press("*")
    assert "Ann" in (told := cy.say("I'm back"))
    assert "wars.awaited" in told.keys


def test_a_caller_is_coached_once(rig):
    ann = rig.player("Ann")
    ann.ring()
    ann.say("daily")
    ann.say("pass")
    if ann.view["phase"] == "playing":
        ann.say("yes")
    assert ann.say("best line").keys == ("daily.best_line",)
