"""Nobody has to hold the Letter Cards in their head."""

import pytest

from harness.positions import LONGEST, STINGY, arrange
from tests.dialog.voice.calls import caller, put
from wordline.games.wars.state import Answering
from wordline.segments import segments


@pytest.fixture
def three(rig):
    players = rig.table_of("WARS RELAXED", "Ann", "Bob", "Cy")
    arrange(rig, players[0], hands=("tee", "nab", ""))
    return players


def after_drawing(rig, hand, pile):
    """What a caller hears on winning two cards."""
    ann = caller(rig, "new wars bot relaxed")
    put(ann, Answering(STINGY), hands=(hand, "", ""), pile=pile + "k" * 40)
    heard = ann.say("play stingy")
    return heard if "verdict.right" in heard.keys else ann.say("yes")


def test_a_small_hand_is_not_read(rig):
    assert "wars.hand" not in after_drawing(rig, "te", "eh").keys


def test_a_hand_of_five_or_more_is_read_as_it_changes_with_its_vowels_first(rig):
    heard = after_drawing(rig, "kwvuf", "ik")
    assert "IUFKKVW" in "".join(filter(str.isalpha, heard))
    assert "wars.holds_a_word" not in heard.keys


def test_a_word_in_the_hand_is_flagged_but_not_named(rig):
    heard = after_drawing(rig, "tee", "th")
    assert "wars.holds_a_word" in heard.keys
    assert "teeth" not in heard.lower()


@pytest.mark.parametrize(("hand", "warned"), [("kk", False), ("kkkk", True), ("kkkkk", False)])
def test_players_are_warned_as_a_rival_comes_close(rig, three, hand, warned):
    ann, _, cy = three
    arrange(rig, ann, hands=("", hand, ""))
    ann.text("stingy")
    cy.text("LETTERS")
    assert ("Bob has 5 cards!" in " ".join(cy.texts)) == warned


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("LETTERS", "Your cards: E E T."),
        ("LETTERS bob", "Bob: A B N."),
        ("cards for everyone", "Your cards: E E T. Bob: A B N. Cy: none yet."),
        ("LETTERS E", "You have 2 cards with E."),
        ("LETTERS R", "You have no R."),
        ("LETTERS 7", "Whose cards?"),
    ],
)
def test_anybodys_cards_are_read_on_request(three, body, told):
    before = three[0].table.state
    assert told in three[0].text(body)
    assert three[0].table.state == before


def test_somebody_who_comes_back_is_caught_up(rig, three):
    ann, bob, cy = three
    cy.text("STOP")
    for _ in range(4):
        arrange(rig, ann, pile="k" * 9, hands=("", "ab", ""))
        ann.text("stingy", after=31)
    assert "You missed 4 questions. Ann has K, Bob ABK." in cy.text("START")
    assert "wars.catch_up" not in bob.text("REPEAT").keys


def test_a_first_text_keeps_the_goal_and_a_contest_its_result(make_rig):
    for seed in range(8):
        rig = make_rig(seed=seed)
        ann = rig.player("Ann")
        assert "5+ letter" in ann.text("NEW WARS BOT")
        arrange(rig, ann, LONGEST, partner=None)
        result = ann.text("playgrounds")
        assert "wars.contested" in result.keys
        assert segments(result) <= 2
