"""What carriers ask of the first text and of HELP, and what must hold after STOP."""

import re
from pathlib import Path

import pytest

from wordline.engine.phone import Phone
from wordline.segments import segments

PAGE = (Path(__file__).parents[2] / "docs" / "deploying.md").read_text()
NOTICES = ("Wordline", "Msg frequency varies", "Msg&data rates may apply", "STOP")


@pytest.fixture
def rig(make_rig):
    return make_rig(wordline_contact="you@example.com")


def test_the_samples_for_pasting_are_what_is_sent(rig):
    sent = [rig.player("Ann").text("hi"), rig.player("Bob").text("HELP")]
    samples = re.findall(r"```text\n(.*?)\n```", PAGE, re.S)
    assert samples[:2] == sent
    for text in sent:
        assert all(notice in text for notice in NOTICES)
        assert "general.menu" in text.keys
        assert segments(text) == 2


@pytest.mark.parametrize("first", ["NEW WARS BOT", "NEW QUIZ SOLO", "DAILY", "RULES AXE"])
def test_the_notice_comes_first_and_once_and_pushes_nothing_out(rig, first):
    ann = rig.player("Ann")
    reply = ann.text(first)
    assert all(notice in ann.texts[0] for notice in (*NOTICES, "HELP"))
    assert reply.count("rates may apply") == 1
    assert not reply.endswith("...")
    if question := ann.view.get("question"):
        assert question["text"] in reply
    assert "rates" not in ann.text("SCORE")


def test_help_in_a_game_has_the_contact_and_the_games_commands(rig, pair):
    reply = pair[0].text("HELP")
    assert "you@example.com" in reply
    assert "axe.menu" in reply.keys
    assert "rates" not in pair[0].text("MENU")


def test_with_no_contact_help_gives_the_public_page(make_rig):
    assert "https://wordline.example" in make_rig().player("Ann").text("HELP")


def test_forget_me_erases_a_phone_that_has_stopped(rig, pair):
    ann, bob = pair
    ann.text("STOP")
    assert not ann.text("FORGET ME")
    assert rig.get(Phone, ann.number) == Phone(ann.number, opted_out=True)
    assert "Ann" not in str(bob.view)


def test_stop_during_a_call_leaves_the_seat_away_once_it_ends(rig):
    ann, bob, _ = rig.table_of("AXE", "Ann", "Bob", "Cy")
    ann.ring()
    ann.text("STOP")
    assert bob.view["waiting_for"] == ["Ann"]
    ann.hang_up()
    assert bob.view["waiting_for"] == ["Bob"]
