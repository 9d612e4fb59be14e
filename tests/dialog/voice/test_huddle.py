"""Two partners on separate calls talk in a private conference."""

from collections import Counter

import pytest
from msgspec.structs import replace

from harness.positions import STINGY, arrange
from harness.transcripts import assert_transcript
from tests.dialog.voice.calls import FAMILY, asked, caller, cards, put, with_texter
from wordline import prices
from wordline.cli.usage import figures
from wordline.decks.question import Fixed
from wordline.games.wars.state import Answering
from wordline.store import stats


def partners(rig, options="", question=STINGY):
    """Ann rolls with Bob, and each has heard the question by call. Cy texts, and could go out."""
    ann = caller(rig, "my name is Ann", f"new wars {options}")
    bob, cy = caller(rig, f"join {ann.view['code']} Bob", name="Bob"), rig.player("Cy")
    cy.text(f"JOIN {ann.view['code']} Cy", after=0)
    ann.say("go")
    bob.listen()
    rig.log.append("(The dice are set: Ann and Bob.)")
    arrange(rig, ann, question, hands=("", "", "plane"))
    ann.press("*#")
    bob.press("*#")
    return ann, bob, cy


def huddling(rig, options="", question=STINGY):
    ann, bob, cy = partners(rig, options, question)
    ann.say("Can I talk to Bob?")
    bob.listen()
    assert ann.in_conference
    assert bob.in_conference
    return ann, bob, cy


def left(player, line=0):
    return player.table.lines[line].timer.ends - player.rig.clock()


def until_back(player):
    while player.in_conference:
        player.rig.advance(1)


def test_partners_talk_privately_and_come_back_to_answer(rig):
    ann, bob, cy = huddling(rig)
    assert [sum("huddle.offer" in each.keys for each in p.heard) for p in (ann, bob)] == [1, 1]
    texts = len(cy.texts)
    ann.say("Miserly? Mean?")
    bob.say("It's got to be stingy.")
    assert (ann.overheard, bob.overheard) == (["It's got to be stingy."], ["Miserly? Mean?"])
    assert len(cy.texts) == texts
    assert "huddle.over" in bob.press("*").keys
    assert "huddle.over" in ann.heard[-1].keys
    ann.say("Stingy.")
    bob.listen()
    assert cards(ann, 0)
    assert cards(ann, 1)
    assert "/voice/turn" not in rig.stand_in.webhooks.unretried
    assert_transcript(rig, "wars-huddle")


@pytest.mark.parametrize("status", ["answered", "completed"])
def test_both_are_brought_back_with_fifteen_seconds_left(rig, status):
    rig.stand_in.conferences.dial_call_status = status
    ann, bob, _ = huddling(rig)
    until_back(ann)
    assert left(ann) == pytest.approx(15, abs=1.5)
    assert ann.call.gather.speech
    assert bob.call.gather.speech
    assert "refused.huddle_too_late" in bob.say("huddle").keys


def test_with_no_clock_a_huddle_lasts_forty_five_seconds_and_there_may_be_another(rig):
    ann, bob, _ = huddling(rig, "relaxed")
    until_back(ann)
    assert ann.call.conference_seconds == [pytest.approx(45, abs=2)]
    bob.say("play stingy")
    bob.press("*48#")
    assert "wars.suggested" in ann.listen().keys
    ann.say("Are you sure?")
    assert bob.overheard == ["Are you sure?"]


def test_when_the_partner_hangs_up_the_roller_is_back_on_the_same_clock(rig):
    ann, bob, _ = huddling(rig)
    ends = ann.table.lines[0].timer.ends
    bob.hang_up()
    assert "huddle.over" in ann.heard[-1].keys
    assert ann.table.lines[0].timer.ends == ends
    assert "refused.huddle_with_no_call" in ann.say("huddle").keys
    bob.ring()
    assert not bob.in_conference


def test_when_the_roller_hangs_up_their_clock_is_held(rig):
    ann, bob, _ = huddling(rig)
    had = left(ann)
    ann.hang_up()
    assert not bob.in_conference
    rig.wait(100)
    assert STINGY.spoken in ann.ring()
    assert left(ann) == pytest.approx(had, abs=2)


def test_a_partner_who_never_joins_costs_no_turn_and_is_not_left_alone_in_the_room(rig):
    ann, bob, _ = partners(rig)
    ann.say("huddle")
    until_back(ann)
    assert left(ann) == pytest.approx(15, abs=1.5)
    bob.press("*#")
    assert not bob.in_conference
    ann.say("stingy")
    assert cards(ann)


@pytest.mark.parametrize("by_star", [True, False])
def test_when_somebody_goes_out_meanwhile_both_have_their_whole_time_to_scoop(rig, by_star):
    ann, bob, cy = huddling(rig)
    cy.text("OUT plane", after=0)
    if by_star:
        bob.press("*")
    until_back(ann)
    for line, player in enumerate((ann, bob)):
        assert {"wars.went_out", "wars.scoop"} <= set(player.heard[-1].keys)
        length = ann.table.lines[line].timer.length
        assert length - 2 <= left(ann, line) <= length + 15
    ann.say("pass")
    bob.say("pass")
    assert ann.view["winners"] == ["Cy"]


def test_the_days_cost_includes_the_conference(rig):
    ann, bob, _ = huddling(rig)
    until_back(ann)
    (day,) = stats.read(rig.store, [rig.service.env.day_key(rig.clock())])
    without = day._replace(counts=Counter({**day.counts, "conference_minutes": 0}))
    counted = figures(day, rig.settings)["dollars"] - figures(without, rig.settings)["dollars"]
    billed = sum(each.phone.tally.conference_minutes for each in (ann, bob))
    assert billed == 2
    assert counted == pytest.approx(billed * prices.CONFERENCE_MINUTE, abs=0.00011)


def test_a_retried_request_leads_to_the_same_room(rig):
    ann, _, _ = partners(rig)
    ann.say("huddle")
    first = ann.call.participant.dial
    ann.call.resend()
    assert ann.call.participant.dial == first


def test_huddle_can_be_an_answer(rig):
    question = replace(STINGY, answer="huddle", judge=Fixed(("huddle",)))
    ann, _, _ = partners(rig, question=question)
    ann.say("huddle")
    assert cards(ann)


@pytest.mark.parametrize(
    ("table", "partner", "why"),
    [
        ("new wars bot", 1, "huddle_with_a_bot"),
        ("new wars bot", None, "no_huddle"),
        (FAMILY, 1, "huddle_aloud"),
    ],
)
def test_with_nobody_to_ring_it_says_why_and_changes_nothing(rig, table, partner, why):
    ann = asked(rig, table=table, partner=partner)
    before = ann.table
    assert f"refused.{why}" in ann.say("huddle").keys
    assert ann.table == before


def test_a_texter_can_neither_ask_for_a_huddle_nor_be_asked(rig):
    ann, bob = with_texter(rig, "wars")
    assert "huddle.offer" not in put(ann, Answering(STINGY), partner=1).keys
    before = ann.table.state
    assert "playing by text" in ann.say("huddle")
    assert "refused.huddle_by_text" in bob.text("HUDDLE").keys
    assert ann.table.state == before


def test_only_a_partner_can_be_asked(rig):
    ann, _, cy = partners(rig)
    assert "refused.huddle_with_another" in ann.say("huddle with Cy").keys
    assert "refused.no_huddle" in cy.text("HUDDLE").keys
