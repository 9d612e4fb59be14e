"""Twilio's real pace: texts that queue, arrive late, or are dropped."""

import pytest

from wordline.segments import segments
from wordline.sim import Fault
from wordline.sim.carrier import Delivery
from wordline.store import outbox
from wordline.store.inspection import all_sent


def run_for(rig, seconds, step=1):
    for _ in range(seconds // step):
        rig.wait(step)


def drop(rig, player, code, times):
    left = iter(range(times))
    rig.stand_in.carrier.delivery = lambda to, body: Delivery(
        error=code if to == player.number and next(left, None) is not None else None
    )


@pytest.mark.parametrize("code", [30036, 30022, 14107])
def test_a_dropped_text_brings_one_recap(rig, pair, code):
    ann, bob = pair
    told = len(bob.texts)
    drop(rig, bob, code, times=1)
    ann.text("tinder")
    run_for(rig, 80, 10)
    (recap,) = bob.texts[told:]
    assert "general.text_lost" in recap.keys
    assert "TINDER" in recap
    assert rig.stand_in.webhooks.unretried <= {"/sms"}


def test_a_dropped_recap_brings_no_other(rig, pair):
    ann, bob = pair
    drop(rig, bob, 30022, times=99)
    ann.text("tinder")
    run_for(rig, 200, 20)
    assert len(rig.stand_in.carrier.lost) == 2


def seconds_until_time_is_up(rig, player):
    asked, began = player.table.ask_id, rig.clock()
    while player.table.ask_id == asked:
        rig.wait(5)
    return rig.clock() - began


def test_a_clock_starts_when_its_text_leaves(rig):
    rig.stand_in.fault = lambda _: Fault.SERVER_ERROR
    ann, *_ = rig.table_of("wars", "Ann", "Bob", "Cy")
    run_for(rig, 400, 10)
    rig.stand_in.fault = lambda _: None
    assert ann.table.lines[0].missed == 0
    assert 180 <= seconds_until_time_is_up(rig, ann) <= 215


@pytest.mark.parametrize(("report", "seconds"), [(0, 280), (None, 185)])
def test_a_clock_goes_by_the_delivery_report_if_there_is_one(rig, report, seconds):
    rig.stand_in.carrier.delivery = lambda to, body: Delivery(100, report_seconds=report)
    ann, *_ = rig.table_of("wars", "Ann", "Bob", "Cy")
    assert seconds_until_time_is_up(rig, ann) == seconds


def test_twenty_timed_tables_at_a_segment_a_second(make_rig, monkeypatch):
    """A player who has read the question passes. One who hasn't sends a stray answer."""
    rig, posted, post = make_rig(wordline_segments_per_second=1), [], outbox.post
    carrier = rig.stand_in.carrier
    carrier.segments_per_second = 1
    monkeypatch.setattr(
        outbox, "post", lambda t, texts, now: posted.extend(texts) or post(t, texts, now)
    )
    tables = [[rig.player(f"{name}{n}") for name in "ABC"] for n in range(20)]
    for host, *guests in tables:
        host.phone.text("NEW WARS")
        for guest in guests:
            guest.phone.text(f"JOIN {host.view['code']}")
        host.phone.text("GO")

    def has_read_the_question(player):
        asking = [text for to, text in posted if to == player.number and text.turn]
        prompts = {text.prompt for text in asking if text.turn == asking[-1].turn}
        return any(prompt in text for prompt in prompts for text in player.texts)

    applied, refused = 0, 0
    for _ in range(12):
        for _ in range(25):
            rig.wait(1)
            assert carrier.backlog < 4
        for players in tables:
            table = players[0].table
            assert not any(line.missed for line in table.lines)
            for player in players:
                if not (table.line(player.number).timer and player.view["question"]):
                    continue
                has_read = has_read_the_question(player)
                player.phone.text("PASS" if has_read else "zebra")
                moved = player.table.revision != table.revision
                assert moved == has_read
                applied, refused = applied + moved, refused + (not moved)
                break
    while not all_sent(rig.store):
        rig.wait(1)
    rig.wait(5)
    assert min(applied, refused) >= 10
    assert carrier.lost == []
    read = {p.number: " ".join(p.texts) for p in rig.players}
    assert [text.news for to, text in posted if text.news not in read[to]] == []
    assert max(segments(text) for player in rig.players for text in player.texts) == 2


@pytest.mark.parametrize("body", ["PLAY 987", "PASS"])
@pytest.mark.parametrize(("seconds", "counts"), [(0, True), (20, False)])
def test_a_wrong_answer_just_after_a_timeout_counts_if_the_question_had_arrived(
    rig, seconds, counts, body
):
    players = rig.table_of("wars", "Ann", "Bob", "Cy")
    rig.stand_in.carrier.delivery = lambda to, body: Delivery(seconds)

    def asked_again():
        lines = players[0].table.lines
        return [
            p for p, line in zip(players, lines, strict=True) if line.left_unanswered and line.timer
        ]

    while not (asked_again() and players[0].view["question"]):
        rig.wait(5)
    player = asked_again()[0]
    revision = player.table.revision
    player.text(body, after=1)
    rig.wait(seconds)
    assert ("refused.meant_for_last" in player.last.keys) is not counts
    assert counts or player.table.revision == revision
