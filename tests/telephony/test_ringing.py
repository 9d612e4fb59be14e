"""When a call is placed for a turn, and what follows if it fails or nobody answers."""

import logging

import pytest

from tests.telephony.ringing import HOUR, NOON, play, sit_down, speak, waiting
from wordline.dialog.rings import Rings
from wordline.engine.phone import Phone
from wordline.sim import Fault
from wordline.sim.ring import Unreachable, Voicemail
from wordline.store import blocked, inspection, stats
from wordline.telephony.rest import Messenger


def minutes_counted(rig):
    return inspection.spending(rig.store, rig.service.env.day(rig.clock()))["calls"] / 60


def events(caplog):
    return " ".join(record.getMessage() for record in caplog.records)


@pytest.mark.parametrize(
    "greeting", ["Hi, it's Ann. Play your message after the tone.", "the tone"]
)
def test_voicemail_plays_nothing_and_costs_little(rig, greeting):
    ann, bob = waiting(rig)
    ann.phone.voicemail = Voicemail(greeting=greeting)
    bob.text("dog")
    table, dollars, texts = ann.table, ann.phone.tally.dollars, len(bob.texts)
    rig.wait(300)
    assert ann.phone.calls[-1].leg.outgoing
    assert (ann.table, len(bob.texts)) == (table, texts)
    assert ann.phone.tally.dollars - dollars < 0.07
    (day,) = stats.read(rig.store, [rig.service.env.day_key(rig.clock())])
    assert day.counts["minutes_out"] == ann.phone.tally.minutes_out == 1
    assert rig.get(Phone, ann.number).unanswered == 1


@pytest.mark.parametrize("unreachable", [None, *Unreachable])
def test_a_call_that_nothing_answers_is_logged_and_counts_no_minutes(rig, caplog, unreachable):
    caplog.set_level(logging.INFO)
    ann, bob = waiting(rig)
    before, ann.phone.unreachable = minutes_counted(rig), unreachable
    bob.text("dog")
    rig.wait(HOUR)
    assert len(ann.phone.rings) == 1
    assert minutes_counted(rig) == before
    assert ann.view["waiting_for"] == ["Ann"]
    assert ("failed" if unreachable is Unreachable.FAILED else "unanswered") in events(caplog)


def test_three_unanswered_in_a_row_switch_it_off_and_she_is_told(rig):
    ann, bob = waiting(rig)
    heard = []
    for his, hers in [("dog", "fix"), ("hue", "aim"), ("pea", "toe"), ("use", "eve")]:
        bob.text(his)
        rig.wait(60)
        heard.append("ring.lapsed" in ann.ring().keys)
        play(ann, hers)
        assert ann.view["waiting_for"] == ["Bob"]
        ann.hang_up()
    assert len(ann.phone.rings) == 3
    assert heard == [False, False, True, False]


def test_a_call_waits_for_the_end_of_the_quiet_hours(rig):
    ann, bob = waiting(rig)
    rig.wait(9 * HOUR)
    bob.text("dog")
    assert "quiet hours" in bob.text("NUDGE")
    rig.clock.now = NOON + 21 * HOUR - 2
    rig.wait(1)
    assert not ann.phone.rings
    rig.wait(1)
    assert ann.ringing


def test_a_turn_taken_in_the_night_gets_no_call(rig):
    ann, bob = waiting(rig)
    rig.wait(9 * HOUR)
    bob.text("dog")
    ann.ring()
    play(ann, "fix")
    ann.hang_up()
    rig.wait(14 * HOUR)
    assert not ann.phone.rings


def test_she_is_not_rung_on_the_line_but_is_if_she_leaves_her_turn_unplayed(rig):
    ann, bob = waiting(rig)
    ann.ring()
    bob.text("dog")
    rig.wait(60)
    ann.hang_up()
    assert not ann.phone.rings
    rig.wait(10 * 60)
    assert ann.ringing


def test_she_is_not_rung_on_a_call_that_she_has_texted_during(rig):
    ann, bob = waiting(rig)
    ann.ring()
    ann.text("score")
    bob.text("dog")
    assert not ann.phone.rings


def test_she_is_not_rung_while_on_a_call_at_no_table(rig):
    ann, bob = waiting(rig)
    cy = rig.player("Cy")
    cy.text("NEW AXE")
    ann.ring()
    speak(ann, f"join {cy.view['code']}")
    cy.text("REMOVE Ann")
    ann.listen()
    bob.text("dog")
    assert not rig.get(Rings, ann.number).rung


def test_a_texted_turn_points_to_its_game_once(rig):
    ann, bob = waiting(rig, asking="text me when it's my turn")
    ann.ring()
    speak(ann, "new axe solo")
    ann.hang_up()
    bob.text("dog")
    assert ann.last.count("SWITCH BOB") == 1


def test_a_nudge_rings_for_a_turn_that_has_had_no_call(rig):
    ann, bob = waiting(rig, asking="")
    bob.text("dog")
    ann.ring()
    ann.say("ring me")
    ann.hang_up()
    assert not ann.phone.rings
    assert "ring.nudging" in bob.text("NUDGE").keys
    assert ann.ringing


def test_a_nudge_brings_no_second_call(rig):
    ann, bob = waiting(rig)
    bob.text("dog")
    rig.wait(HOUR)
    assert "ring.rung_already" in bob.text("NUDGE").keys
    assert len(ann.phone.rings) == 1


def test_two_games_share_a_call_which_opens_one_that_waits(rig):
    ann, bob = waiting(rig)
    ann.ring()
    cy, _ = sit_down(rig, ann, "Cy")
    speak(ann, "daily")
    ann.hang_up()
    rig.wait(9 * HOUR)
    bob.text("dog")
    cy.text("fix")
    rig.wait(12 * HOUR)
    assert "Cy" in ann.answer()
    assert "fix" in ann.press("1").lower()
    ann.hang_up()
    rig.wait(HOUR)
    assert len(ann.phone.rings) == 1


def test_a_key_that_comes_after_a_texted_switch_does_not_undo_it(rig):
    ann, bob = waiting(rig)
    ann.text("NEW AXE SOLO")
    solitaire = ann.view["seats"]
    ann.text("SWITCH Bob")
    ann.ring()
    ann.hang_up()
    bob.text("dog")
    rig.wait(1)
    ann.answer()
    rig.wait(1)
    ann.text("SWITCH 2")
    ann.press("1")
    assert ann.view["seats"] == solitaire


def test_a_blocked_number_is_not_rung(rig):
    ann, bob = waiting(rig)
    blocked.add(rig.store, ann.number)
    bob.text("dog")
    assert not ann.phone.rings


def test_a_phone_whose_record_is_damaged_is_not_rung_or_tried_for_ever(rig, caplog):
    ann, bob = waiting(rig)
    rig.wait(9 * HOUR)
    bob.text("dog")
    rig.store.redis.set(rig.store.keys.record(Phone, ann.number), "{", ex=HOUR)
    rig.wait(13 * HOUR)
    assert not ann.phone.rings
    assert "ring_failed" in events(caplog)
    assert not rig.store.redis.zcard(rig.store.keys.rings)


def test_no_call_is_made_past_a_cap(make_rig, caplog):
    rig = make_rig(wordline_phone_daily_call_minutes=10)
    ann, bob = waiting(rig)
    while "call.welcome" in ann.ring().keys and not ann.call.ended:
        ann.hang_up()
    caplog.clear()
    bob.text("dog")
    assert "cap_reached" in events(caplog)
    rig.wait(24 * HOUR)
    assert not ann.phone.rings


@pytest.mark.parametrize(
    ("fault", "calls"),
    [
        (Fault.TOO_MANY_REQUESTS, 1),
        (Fault.SERVER_ERROR, 1),
        (Fault.DROP_AFTER, 1),
        (Fault.DROP_BEFORE, 0),
    ],
)
def test_only_a_call_that_was_surely_not_placed_is_tried_again(rig, caplog, fault, calls):
    ann, bob = waiting(rig)
    faults = [fault]
    rig.stand_in.fault = lambda to: faults.pop() if faults and to == ann.number else None
    bob.text("dog")
    for seconds in (5, 100, HOUR):
        rig.wait(seconds)
    assert len(ann.phone.rings) == calls
    assert rig.get(Phone, ann.number).unanswered == 1
    assert "ring_failed" in events(caplog)


def test_a_refused_call_is_logged_and_loses_nothing(rig, caplog):
    ann, bob = waiting(rig)
    before, allowed = minutes_counted(rig), rig.stand_in.account.voice_prefixes
    rig.stand_in.account.voice_prefixes = ("+44",)
    bob.text("dog")
    assert "ring_failed" in events(caplog)
    assert (minutes_counted(rig), rig.get(Phone, ann.number).unanswered) == (before, 0)
    rig.stand_in.account.voice_prefixes = allowed
    bob.text("NUDGE")
    rig.wait(5)
    assert ann.ringing


def test_a_worker_that_dies_after_placing_a_call_leaves_no_second(rig, monkeypatch):
    ann, bob = waiting(rig)
    place = Messenger.ring

    def place_and_die(*call):
        place(*call)
        raise SystemExit

    with monkeypatch.context() as patched:
        patched.setattr(Messenger, "ring", place_and_die)
        with pytest.raises(SystemExit):
            bob.text("dog")
    rig.restart()
    for seconds in (5, 100, HOUR):
        rig.wait(seconds)
    assert len(ann.phone.rings) == 1
