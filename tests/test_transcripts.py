"""Whole games through signed webhooks, kept in tests/transcripts/ as their players met them."""

import pytest

from harness.party import Party
from harness.players import axe_word
from harness.positions import LONGEST, arrange
from harness.transcripts import assert_transcript


def move(player):
    word = axe_word(player)
    if not player.call:
        return player.text(f"play {word}" if word else "pass", after=20)
    player.say(f"Play {word}." if word else "Pass.")
    return player.listen() if word and player.table.in_company else None


def test_axe_two_phones_by_text(rig):
    ann, bob = rig.player("Ann"), rig.player("Bob")
    ann.text("hello")
    ann.text("NEW AXE")
    ann.text("NAME Ann")
    bob.text(f"JOIN {ann.view['code']} Bob")
    ann.text("GO")
    ann.text("complete")
    ann.text("Tinder.")
    bob.text("frogs")
    bob.text("HINT")
    bob.text("HINT")
    bob.text("DEFINE")
    while ann.view["phase"] == "playing":
        move(ann if ann.view["waiting_for"] == ["Ann"] else bob)
    assert ann.view["winners"]
    ann.text("SCORE")
    bob.text("AGAIN")
    assert_transcript(rig, "axe-two-texters")


def test_axe_a_driver_against_a_bot(rig):
    ann = rig.player("Ann")
    ann.ring()
    ann.say("Axe a word against the computer.")
    ann.listen()
    ann.say("Play meet.")
    ann.say("No.")
    ann.say("Fjord, spelled F, J, O, R, D.")
    ann.say("In two hundred feet, turn left onto Main Street.")
    ann.say("What letters are left?")
    ann.say("Define fjord.")
    ann.hang_up()
    ann.ring()
    while ann.view["phase"] == "playing":
        move(ann)
    assert "fjord" in ann.view["seats"][0]["words"]
    ann.say("What's the score?")
    ann.say("Goodbye.")
    assert ann.call.ended
    assert_transcript(rig, "axe-driver-and-bot")


def test_axe_a_driver_plays_a_match(rig):
    ann = rig.player("Ann")
    ann.ring()
    ann.say("New axe match against the computer.")
    move(ann)
    ann.say("Can I use R?")
    while ann.view["phase"] == "playing":
        move(ann)
    assert ann.view["leg"] == 2
    ann.say("Goodbye.")
    assert_transcript(rig, "axe-match")


def test_axe_a_landline_against_a_texter(rig):
    sam, gran = rig.player("Sam"), rig.player("Gran", landline=True)
    sam.text("NAME Sam")
    sam.text("NEW AXE")
    gran.ring()
    gran.press(f"{sam.view['code']}#")
    gran.say("My name is Gran.")
    sam.text("GO")
    while sam.view["phase"] == "playing":
        if sam.view["waiting_for"] == ["Sam"]:
            move(sam)
            gran.listen()
        else:
            move(gran)
    assert sam.view["winners"]
    assert gran.phone.inbox == []
    assert_transcript(rig, "axe-caller-and-texter")


def test_axe_a_player_switches_channel(rig):
    ann = rig.player("Ann")
    ann.text("NEW AXE SOLO MIN 4")
    ann.text("tinder")
    ann.ring()
    ann.say("Play chumps.")
    ann.text("flaw")
    ann.listen()
    assert ann.call.ended
    assert ann.view["seats"][0]["words"] == ["tinder", "chumps", "flaw"]
    ann.text("pass")
    assert_transcript(rig, "axe-switching-channel")


def test_wars_four_phones_by_text(rig):
    names = ["Ann", "Bob", "Cy", "Di"]
    party = Party(dict(zip(names, rig.table_of("WARS", *names), strict=True)))
    party.play()
    assert party.view["winners"]
    assert_transcript(rig, "wars-four-texters")


def test_wars_a_family_on_one_speakerphone(rig):
    car = rig.player("Car")
    car.ring()
    car.say("New Wordie Wars, players Ann, Bob, Cy and Di.")
    party = Party(dict.fromkeys(["Ann", "Bob", "Cy", "Di"], car))
    party.play()
    assert party.view["winners"]
    assert_transcript(rig, "wars-speakerphone")


def test_wars_a_mixed_table(make_rig):
    rig = make_rig(seed=2)
    ann, bob, cy = rig.player("Ann"), rig.player("Bob"), rig.player("Cy")
    ann.text("NAME Ann")
    ann.text("NEW WARS")
    bob.ring()
    bob.say(f"Join {ann.view['code']}, Bob.")
    cy.text(f"JOIN {ann.view['code']} Cy")
    ann.text("ADD BOT")
    ann.text("GO")
    party = Party({"Ann": ann, "Bob": bob, "Cy": cy})
    party.play()
    assert party.view["winners"]
    assert_transcript(rig, "wars-mixed-table")


def test_wars_one_caller_with_two_bots(make_rig):
    rig = make_rig(seed=5)
    ann = rig.player("Ann")
    ann.ring()
    ann.say("My name is Ann.")
    ann.say("Wordy Wars.")
    while "Time's up" not in ann.listen():
        pass
    party = Party({"Ann": ann})
    party.play()
    assert party.view["winners"]
    assert_transcript(rig, "wars-caller-and-bots")


def test_wars_every_way_that_a_contest_and_a_game_can_end(rig):
    ann, bob, cy, di = players = rig.table_of("WARS", "Ann", "Bob", "Cy", "Di")

    def contest(*answers):
        rig.log.append("(The dice are set: Ann and Bob, Us vs. Them.)")
        arrange(rig, ann, LONGEST, hands=("",) * 4)
        for player, answer in zip((ann, cy, di), answers, strict=True):
            player.text(answer, after=31)
        return [len(seat["cards"]) for seat in ann.view["seats"]]

    assert contest("playground", "plum", "pass") == [1, 1, 0, 0]
    assert contest("plum", "playground", "plate") == [0, 0, 1, 0]
    assert contest("planet", "plum", "please") == [1, 1, 0, 1]
    assert contest("banana", "pass", "pass") == [0, 0, 0, 0]

    rig.log.append("(The cards are set.)")
    arrange(rig, ann, hands=("plnae", "stream", "garden", "ab"))
    ann.text("OUT plnae")
    di.text("CHALLENGE")
    assert "PLNAE is eliminated" in ann.text("PASS")
    ann.text("OUT plane")
    assert "so it stands" in di.text("CHALLENGE")
    bob.text("OUT master")
    cy.text("OUT danger")
    di.text("PASS")
    assert ann.view["winners"] == ["Bob", "Cy"]

    ann.text("AGAIN")
    rig.log.append("(The cards are set.)")
    arrange(rig, ann, hands=("plane", "stream", "gardens", "ab"))
    for player, body in zip(players, ["OUT plane", "master", "dangers", "PASS"], strict=True):
        player.text(body, after=31)
    assert ann.view["winners"] == ["Cy"]
    assert_transcript(rig, "wars-contests-challenges-scoops")


@pytest.mark.parametrize("channel", ["text", "call"])
def test_the_daily_puzzle_and_the_coach(rig, channel):
    ann = rig.player("Ann")
    if channel == "call":
        ann.ring()
    send = ann.say if ann.call else ann.text
    send("daily")
    while ann.view["phase"] == "playing":
        move(ann)
        if ann.call and ann.call.gather.cue == "Yes or no?":
            ann.say("Yes.")
    assert "best line" in send("best line").lower()
    send("define")
    assert "1 day" in send("score")
    assert_transcript(rig, f"daily-by-{channel}")


@pytest.mark.parametrize("channel", ["text", "call"])
def test_a_pack(rig, channel):
    ann = rig.player("Ann")
    if channel == "call":
        ann.ring()
    send = ann.say if ann.call else ann.text
    send("name Ann")
    send("new wars bot relaxed pack space")
    asked = set()
    party = Party({"Ann": ann})
    party.play(until=lambda view: asked.add(view["question"] and view["question"]["id"]))
    pack = rig.service.env.packs()["space"]
    assert len(asked & {question.id for questions in pack.values() for question in questions}) > 2
    assert_transcript(rig, f"pack-by-{channel}")
