"""Texts as people really write them."""

import pytest
from msgspec.structs import replace

from harness.players import names
from harness.positions import LONGEST, STINGY, arrange
from wordline import decks
from wordline.decks.question import Category, Rule
from wordline.dialog import commands
from wordline.dialog.commands import Verb
from wordline.games.wars.state import Choosing


@pytest.fixture
def lobby(rig):
    ann = rig.player("Ann")
    ann.text("NAME Ann")
    ann.text("NEW WARS RELAXED")
    return ann


@pytest.fixture
def asked(rig):
    players = rig.table_of("WARS", "Ann", "Bob", "Cy")
    arrange(rig, players[0])
    rig.wait(31)
    return players


@pytest.mark.parametrize(
    ("body", "name"),
    [
        ("JOIN {} I am Cy", "Cy"),
        ("{} this is Di", "Di"),
        ("Join {}, my name is Ed", "Ed"),
        ("JOIN{} as Flo", "Flo"),
        ("JOIN {} Ty", "Ty"),
        ("JOIN {} Won", "Won"),
        ("JOIN {} thanks!", "Player 2"),
        ("JOIN {} and I will be there in a minute", "Player 2"),
    ],
)
def test_joining(lobby, rig, body, name):
    assert "Options: no clock" in rig.player("Guest").text(body.format(lobby.view["code"]))
    assert names(lobby) == ["Ann", name]


def test_adding_several_at_once(lobby):
    lobby.text("add Bob, Cy and a bot too")
    lobby.text("add 2 easy bots")
    assert names(lobby) == ["Ann", "Bob", "Cy", "Bot Ada", "Bot Max", "Bot Ivy"]
    assert "full" in lobby.text("add 99999 bots")


def test_another_game_keeps_a_lobby_open(lobby, rig):
    bob = rig.player("Bob")
    bob.text(lobby.view["code"])
    assert "solitaire" in lobby.text("new axe, solo")
    assert "Ann" in names(bob)


@pytest.mark.parametrize(
    ("order", "seated", "sign"),
    [
        ("WARS PLAYERS Ann Bob Cy RELAXED", ["Ann", "Bob", "Cy"], lambda setup: setup.relaxed),
        (
            "AXE PLAYERS Min Bob option b",
            ["Min", "Bob"],
            lambda setup: setup.options.rules.forwards,
        ),
        (
            "AXE PLAYERS 2 MIN 4",
            ["Player 1", "Player 2"],
            lambda setup: setup.options.rules.minimum,
        ),
    ],
)
def test_options_after_the_names_are_not_seated(rig, order, seated, sign):
    ann = rig.player("Ann")
    ann.text(f"NEW {order}")
    assert names(ann) == seated
    assert sign(ann.table.setup)


@pytest.mark.parametrize("body", ["wait", "cards", "status", "undo", "yikes", "maybe", "k"])
def test_small_talk_and_loose_commands_cost_no_question(asked, body):
    ann, *_ = asked
    assert ann.text(body)
    assert ann.table.state.question == STINGY


def test_small_talk_is_not_sealed_in_a_contest(asked, rig):
    ann, _, cy = asked
    arrange(rig, ann, replace(LONGEST, judge=replace(LONGEST.judge, rule=Rule(starts="w"))))
    assert "to play it, text PLAY WAIT" in cy.text("wait", after=31)


def test_a_later_text_gives_the_time_that_is_left(asked):
    ann, bob, _ = asked
    assert "in 2 min" in ann.text("REPEAT", after=0)
    bob.text("stingy", after=120)
    assert "in 30 sec" in ann.last


def test_a_missed_choice_and_its_question_are_one_missed_turn(asked, rig):
    ann = asked[0]
    rig.put(replace(ann.table, state=replace(ann.table.state, stage=Choosing())))
    rig.wait(190)
    rig.wait(190)
    assert ann.table.lines[0].missed == 1


def test_a_word_in_quotation_marks_is_no_reaction(asked):
    assert "STINGY is right" in asked[0].text('"stingy" is my final answer')


def test_every_cards_answer_can_be_texted_bare(asked, rig):
    ann, deck = asked[0], decks.built_in()
    questions = [deck.question(n, each) for n in range(deck.cards) for each in Category]
    doubtful = [q for q in questions if commands.parse(q.answer).verb is not Verb.WORDS]
    assert doubtful
    for question in doubtful:
        arrange(rig, ann, question)
        reply = ann.text(question.answer, after=31)
        assert "is right" in reply or "Sealed" in reply, question.id


def test_an_opponent_can_see_a_refused_answer(asked):
    ann, _, cy = asked
    ann.text("strict")
    assert "STRICT was refused" in cy.text("REPEAT")


@pytest.mark.parametrize(
    "texts",
    [
        "Ann:STOP Bob:STOP Ann:START",
        "Ann:tinder Bob:pause Bob:pause Ann:hump Ann:pause Bob:back",
        "Ann:tinder Bob:pass Ann:pause Ann:pause",
    ],
)
def test_stepping_away_and_coming_back_end_no_game(rig, texts):
    players = dict(zip(("Ann", "Bob"), rig.table_of("AXE", "Ann", "Bob"), strict=True))
    for name, body in (text.split(":") for text in texts.split()):
        players[name].text(body)
    assert players["Ann"].view["phase"] == "playing"


def test_again_on_a_new_day_is_the_new_puzzle(rig):
    ann = rig.player("Ann")
    ann.text("DAILY")
    ann.text("PASS")
    ann.text("yes")
    assert "Dec 26: par" in ann.text("AGAIN", after=24 * 60 * 60)
