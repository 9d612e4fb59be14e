"""What must survive a fault, an erasure or another table: results, opt-outs, locks and calls."""

import pytest
from msgspec.structs import replace

from wordline.dialog.actions import consent
from wordline.dialog.prompts import render, say
from wordline.engine import results
from wordline.engine.phone import MOST_UNANSWERED, Guesses, Phone
from wordline.games.axe import lexicon
from wordline.games.axe.game import AXE


def challenge(host, guest):
    host.text(f"NAME {host.label}")
    host.text("NEW AXE")
    guest.text(f"JOIN {host.view['code']} {guest.label}")
    host.text("GO")


def test_oops_takes_a_result_off_the_record(rig):
    ann = rig.player("Ann")
    ann.ring()
    ann.say("new axe solo")
    table = ann.table
    position = replace(table.state.position, lists=(lexicon.mask("ct"),))
    rig.put(replace(table, state=replace(table.state, position=position)))
    ann.say("play cat")
    assert rig.get(Phone, ann.number).records["axe"]
    ann.say("oops")
    assert ann.view["phase"] == "playing"
    assert rig.get(Phone, ann.number).records["axe"] == {}


@pytest.mark.parametrize("plays_on", ["Ann", "Bob"])
def test_a_game_resumed_after_a_later_result_counts_once_and_as_it_last_ended(rig, plays_on):
    ann, bob = rig.table_of("AXE", "Ann", "Bob")
    for player, body in ((ann, "cab"), (bob, "PASS"), (ann, "PASS")):
        player.text(body)
    assert ann.view["winners"] == ["Ann"]
    keen = ann if plays_on == "Ann" else bob
    for body in ("NEW AXE SOLO", "PLAY cat", "PASS", "SWITCH 1"):
        keen.text(body)
    bob.text("PAUSE")  # Or the result would stand, as he has been told it.
    assert "axe.taken_back" in ann.text("OOPS").keys
    bob.text("BACK")
    for player, body in ((ann, "PASS"), (bob, "fjord"), (ann, "PASS"), (bob, "PASS")):
        player.text(body)
    assert ann.view["winners"] == ["Bob"]
    records = [results.record_of(rig.get(Phone, each.number), AXE) for each in (ann, bob)]
    assert [(record.played, record.won) for record in records] == [(1, 0), (1, 1)]
    assert max(record.best_solitaire for record in records) == 3


def test_a_quiz_extended_after_a_later_one_counts_once(rig):
    ann, bob = rig.table_of("QUIZ 1", "Ann", "Bob")
    for player in (ann, bob):
        player.text("PASS")
    for body in ("NEW QUIZ SOLO 1", "PASS", "SWITCH 1"):
        bob.text(body)
    ann.text("MORE")
    assert bob.view["phase"] == "playing"
    for player in (ann, bob):
        player.text("PASS")
    assert [rig.get(Phone, each.number).records["quiz"]["played"] for each in (ann, bob)] == [1, 2]


@pytest.mark.faulty
@pytest.mark.parametrize(
    ("body", "opt_out_type", "confirmations"),
    [
        ("please stop texting me", "", 1),
        ("STOP\nSent from my iPhone", "", 1),
        ("STOP", "", 0),
        ("ARRET", "STOP", 0),
    ],
)
def test_an_opt_out_holds_when_the_game_fails_on_it(
    rig, pair, monkeypatch, body, opt_out_type, confirmations
):
    ann, bob = pair
    monkeypatch.setattr(consent, "step_away_from_texts", lambda context: 1 / 0)
    ann.text("cab")
    told = len(ann.texts)
    for sid in ("SM1", "SM2"):
        rig.service.text(sid, ann.number, body, opt_out_type)
    bob.text("dog")
    assert bob.view["waiting_for"] == ["Ann"]
    assert ann.texts[told:] == [render(say("general.opted_out"), "text")] * confirmations


@pytest.mark.faulty
def test_a_damaged_record_gives_way_to_an_opt_out_that_twilio_never_saw(rig, pair):
    ann, _ = pair
    rig.store.redis.set(rig.store.keys.record(Phone, ann.number), b"junk", ex=600)
    assert not ann.text("I'm driving with Do Not Disturb While Driving turned on.")
    assert ann.text("please stop texting me").keys == ("general.opted_out",)
    assert rig.get(Phone, ann.number) == Phone(ann.number, opted_out=True)


def test_forget_me_keeps_an_opt_out_that_twilio_never_saw(rig, pair):
    ann, _ = pair
    ann.text("please stop texting me")
    ann.text("FORGET ME")
    assert rig.get(Phone, ann.number) == Phone(ann.number, opted_out=True)
    assert not ann.text("MENU")
    assert ann.text("START")
    assert "Your turn" in ann.text("NEW AXE SOLO")


@pytest.mark.parametrize("stored", [b"junk", b'{"version": 99, "data": {}}'])
def test_an_unreadable_phone_is_left_alone_and_stops_nobody_elses_move(rig, stored):
    ann, bob, cy = map(rig.player, ("Ann", "Bob", "Cy"))
    challenge(bob, ann)
    challenge(cy, ann)
    key = rig.store.keys.record(Phone, ann.number)
    rig.store.redis.set(key, stored, ex=600)
    bob.text("cab")
    assert bob.view["waiting_for"] == ["Ann"]
    bob.text("REMOVE Ann")
    assert "Ann" not in bob.view["waiting_for"]
    assert rig.store.redis.get(key) == stored


@pytest.mark.faulty
def test_forget_me_on_a_damaged_record_gives_up_every_seat(rig):
    ann, bob, cy, di = map(rig.player, ("Ann", "Bob", "Cy", "Di"))
    challenge(bob, ann)
    challenge(cy, ann)
    ann.text("NEW AXE BOT")
    di.text("NEW AXE BOT")
    rig.store.redis.set(rig.store.keys.record(Phone, ann.number), b"junk", ex=600)
    assert "general.forgotten" in ann.text("FORGET ME").keys
    tables = [rig.store.redis.get(key) for key in rig.stored_keys() if ":table:" in key]
    assert len(tables) == 3
    assert not any(b"Ann" in table or ann.number.encode() in table for table in tables)
    assert rig.get(Phone, ann.number) is None
    assert di.view["phase"] == "playing"


@pytest.mark.faulty
def test_forget_me_keeps_an_opt_out_that_a_damaged_record_still_shows(rig):
    ann = rig.player("Ann")
    stored = b'{"version": 2, "data": {"id": 7, "opted_out": true}}'
    rig.store.redis.set(rig.store.keys.record(Phone, ann.number), stored, ex=600)
    assert not ann.text("FORGET ME")
    assert rig.get(Phone, ann.number) == Phone(ann.number, opted_out=True)


def test_a_resume_code_is_tried_only_where_a_miss_is_counted(rig):
    ann, eve = rig.player("Ann", "anonymous"), rig.player("Eve")
    ann.ring()
    ann.say("new axe solo")
    ann.say("play tinder")
    [key] = [key for key in rig.stored_keys() if ":code:" in key]
    code = key.rpartition(":")[2]
    ann.hang_up()
    eve.ring()
    assert "tinder" not in eve.say(f"define {code}")
    eve.say("join 000001")
    assert rig.get(Guesses, eve.number).wrong == 1
    assert "tinder" in eve.say(f"my code is {code}")


def test_a_wrong_resume_code_is_counted_though_it_is_taken_for_something_else(rig):
    eve = rig.player("Eve")
    eve.ring()
    assert "No table" not in eve.say("000003", 0.2)
    assert rig.get(Guesses, eve.number).wrong == 1


def test_a_turn_elsewhere_does_not_cut_off_a_caller_who_has_no_table(rig):
    ann, bob, cy = map(rig.player, ("Ann", "Bob", "Cy"))
    challenge(bob, ann)
    ann.ring()
    cy.text("NEW AXE")
    ann.say("my name is Ann")
    ann.say(f"join {cy.view['code']}")
    cy.text("REMOVE Ann", after=0)
    bob.text("cab", after=0)
    assert "call.moved" not in ann.listen().keys
    assert not ann.call.ended


def test_a_phone_with_no_table_is_told_that_ringing_has_lapsed(rig):
    ann = rig.player("Ann")
    rig.put(Phone(ann.number, greeted=True, asked_for="call", unanswered=MOST_UNANSWERED))
    assert "ring.lapsed" in ann.ring().keys
