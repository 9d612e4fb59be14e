"""`stats`, `block`, `unblock` and `reports`, against games that were really played."""

import json
import time
from datetime import timedelta

import pytest
from click.testing import CliRunner
from redis.client import Pipeline

from wordline.cli import main
from wordline.dialog.actions import reporting
from wordline.engine.clock import DAY
from wordline.sim.carrier import Delivery
from wordline.telephony.twiml import Writer

FIXED_KEYS = (
    "day phones games_started games_finished segments_in segments_out call_minutes listens dollars"
)


@pytest.fixture
def wordline(rig, monkeypatch, tmp_path):
    """Runs a command on the rig's store, at the rig's time."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(time, "time", rig.clock)
    env = {name.upper(): getattr(rig.settings, name) for name in rig.settings.model_fields_set}

    def run(*words, exit_code=0):
        result = CliRunner().invoke(main, words, env=env, catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result.output

    return run


def today(wordline):
    return json.loads(wordline("stats", "--json", "--days", "1"))


def answer_wrongly(player):
    """Play a quiz until an answer is marked wrong. Returns its question."""
    for _ in range(9):
        question, score = player.view["question"], player.view["seats"][0]["score"]
        for guess in ("PLAY 1", "PLAY zebra", "PLAY z"):
            player.text(guess)
            if player.view["question"] != question:
                break
        if player.view["question"] != question and player.view["seats"][0]["score"] == score:
            return question
    raise AssertionError("every guess was right")


def test_stats_agree_with_what_twilio_would_bill(rig, wordline):
    ann, bob, cy = (rig.player(name) for name in ("Ann", "Bob", "Cy"))
    for body in ("NEW AXE SOLO", "PLAY fjord", "zzz qqq xxx " * 20, "PASS"):
        ann.text(body)
    bob.text("NEW WARS BOT")
    cy.ring()
    for speech in ("new axe solo", "play garden", "the weather in the mountains looks lovely"):
        cy.say(speech)
    rig.wait(70)
    cy.hang_up()

    day, tallies = today(wordline), [player.phone.tally for player in rig.players]
    assert set(FIXED_KEYS.split()) <= set(day)
    assert (day["phones"], day["games_started"], day["games_finished"]) == (3, 3, 1)
    assert (day["inputs"], day["not_understood"], day["games"]) == (8, 2, {"axe": 2, "wars": 1})
    billed = {"segments_in": "segments_in", "segments_out": "segments_out"}
    billed |= {"call_minutes": "minutes", "listens": "speech_gathers"}
    assert {key: day[key] for key in billed} == {
        key: sum(getattr(tally, name) for tally in tallies) for key, name in billed.items()
    }
    assert day["dollars"] == pytest.approx(sum(tally.dollars for tally in tallies), abs=0.005)


def test_stats_outlast_their_day_and_hold_no_number(rig, wordline):
    ann = rig.player("Ann")
    ann.text("NEW AXE SOLO")
    ann.text("SCORE", after=2 * DAY)
    days = [json.loads(line) for line in wordline("stats", "--json", "--days", "4").splitlines()]
    assert [day["phones"] for day in days] == [0, 1, 0, 1]
    assert [day["day"] for day in days] == [f"2026-12-{n}" for n in (24, 25, 26, 27)]
    table = wordline("stats").splitlines()
    assert table[7].startswith("2026-12-27")
    assert table[7].endswith("#")
    assert table[8].split()[:4] == ["In", "all", "1", "1"]

    redis = rig.store.redis
    kept = [key for key in rig.stored_keys() if ":stats:" in key or ":phones:" in key]
    assert len(kept) == 4
    for key in kept:
        assert timedelta(seconds=redis.ttl(key) + 60).days == 90
        assert ann.number[2:] not in str(redis.hgetall(key) if "stats" in key else redis.get(key))


def test_a_win_that_is_taken_back_is_not_finished_twice(rig, wordline):
    ann = rig.player("Ann")
    for body in ("NEW AXE SOLO", "PLAY fjord", "PASS", "OOPS", "PASS", "AGAIN", "PLAY cat", "PASS"):
        ann.text(body)
    day = today(wordline)
    assert (day["games_started"], day["games_finished"]) == (2, 2)


def test_a_retried_text_counts_once(rig, wordline):
    for _ in range(2):
        rig.service.text("SM1", "+12025550101", "hi")
    assert today(wordline)["segments_in"] == 1


def test_a_move_takes_two_round_trips_and_one_command_for_the_stats(rig, pair, monkeypatch):
    batches, execute = [], Pipeline.execute

    def watched(pipeline):
        batches.append([command for command, _ in pipeline.command_stack])
        return execute(pipeline)

    monkeypatch.setattr(Pipeline, "execute", watched)
    rig.clock.advance(10)
    rig.service.text("SM1", pair[0].number, "fjord")
    _, writes = batches
    assert [name for name, key, *_ in writes if ":stats:" in key or ":phones:" in key] == [
        "HINCRBY"
    ]


def test_the_cards_that_people_miss_are_named(rig, wordline):
    ann = rig.player("Ann")
    ann.text("NEW QUIZ SOLO")
    question = answer_wrongly(ann)
    assert today(wordline)["cards_missed"] == {question["id"]: 1}
    assert f"{question['id']}  1 of 1 wrong  {question['text']}" in wordline("stats")


def test_what_bots_miss_is_not_counted(rig, wordline):
    ann = rig.player("Ann")
    ann.text("NEW WARS BOT EASY")
    for _ in range(8):
        ann.text("PASS", after=40)
    assert today(wordline)["cards_missed"] == {}


def test_undelivered_texts_are_counted_by_code(rig, wordline):
    rig.stand_in.carrier.delivery = lambda to, body: Delivery(error=30034)
    rig.player("Ann").text("hi")
    rig.wait(60)
    assert today(wordline)["undelivered"] == {"30034": 1}


@pytest.mark.parametrize("days", ["0", "91", "week"])
def test_days_out_of_range_are_refused(wordline, days):
    assert "--days" in wordline("stats", "--days", days, exit_code=2)


def test_a_blocked_number_is_shut_out_and_its_table_plays_on(rig, wordline):
    ann, bob, cy = rig.table_of("AXE", "Ann", "Bob", "Cy")
    assert wordline("block", "(202) 555-0101") == f"{ann.number} is blocked.\n"
    assert wordline("block") == f"{ann.number}\n"
    had = len(ann.texts)
    ann.text("PLAY fjord")
    assert not ann.ring()
    assert "<Reject" in rig.service.call_began("CA1", ann.number, Writer(rig.settings).response)
    bob.text("PLAY cat")
    cy.text("PLAY milk")
    assert [seat["score"] for seat in bob.view["seats"]] == [0, 3, 4]
    assert len(ann.texts) == had

    assert "is unblocked" in wordline("unblock", ann.number)
    assert "was not blocked" in wordline("unblock", ann.number)
    assert "No number" in wordline("block")
    assert ann.text("BACK")


def test_a_block_ends_a_call_and_stops_waiting_texts(rig, wordline):
    ann, bob = rig.player("Ann"), rig.player("Bob")
    ann.ring()
    bob.phone.text("hi")
    wordline("block", ann.number, bob.number)
    assert not ann.say("new axe solo")
    assert ann.call.gather is None
    assert not bob.texts


def test_withheld_numbers_are_blocked_together(rig, wordline):
    wordline("block", "Withheld")
    assert not rig.player("Ann", "anonymous").ring()
    assert rig.player("Bob").ring()


@pytest.mark.parametrize("wrong", ["555-0101", "bob", "+1202555010", "", "1-800-FLOWERS", "*"])
def test_one_wrong_number_blocks_none(rig, wordline, wrong):
    assert "not a whole phone number" in wordline("block", "+12025550101", wrong, exit_code=2)
    assert rig.stored_keys() == []


def test_a_report_keeps_the_questions_and_costs_no_turn(rig, wordline):
    ann = rig.player("Ann")
    ann.text("NEW QUIZ SOLO")
    last, before = answer_wrongly(ann), ann.view
    reply = ann.text("Report: mine was right too\nand here is why")
    assert "report.sent" in reply.keys
    assert (ann.view["question"], ann.view["seats"]) == (before["question"], before["seats"])
    printed = wordline("reports")
    assert f"last question  {last['id']}" in printed
    assert f"open question  {before['question']['id']}" in printed
    assert "note           mine was right too and here is why\n" in printed
    assert ann.number[2:] not in printed


@pytest.mark.parametrize(
    ("before", "kept"),
    [
        ("PLAY fjord", "last word      FJORD"),
        ("PLAY blorf", "refused word   BLORF"),
        ("DEFINE igloo", "last meaning   IGLOO: "),
    ],
)
def test_a_bare_report_is_about_the_last_word(pair, wordline, before, kept):
    pair[0].text(before)
    assert "report.sent" in pair[0].text("REPORT").keys
    assert kept in wordline("reports")


def test_a_caller_reports_in_a_sentence(rig, wordline):
    ann = rig.player("Ann")
    ann.ring()
    ann.say("new axe solo")
    assert "report.sent" in ann.say("I'd like to report a mistake with that word").keys
    assert "a mistake with that word" in wordline("reports")


def test_a_report_of_nothing_asks_what(rig, wordline):
    assert "refused.report_what" in rig.player("Ann").text("report").keys
    assert wordline("reports") == "Nothing has been reported.\n"


def test_a_note_is_only_ever_text(rig, wordline):
    rig.player("Ann").text("REPORT \x1b[2J\x9b1m {{ 7*7 }} \u202eevil\x07 <b>café</b>")
    assert r"\x1b[2J\x9b1m {{ 7*7 }} \u202eevil\x07 <b>café</b>" in wordline("reports")


def test_reports_are_bounded_in_size_and_rate(rig, wordline):
    ann = rig.player("Ann")
    assert "only the start" in ann.text("REPORT " + "long " * 300)
    assert max(map(len, wordline("reports").splitlines())) < reporting.LONGEST_NOTE + 20
    replies = [ann.text(f"REPORT fault {n}") for n in range(reporting.A_PHONES_DAY)]
    assert "refused.enough_reports" in replies[-1].keys
    assert wordline("reports").count("  note  ") == reporting.A_PHONES_DAY
    assert "report.sent" in ann.text("REPORT again", after=DAY).keys
    rig.clock.advance(91 * DAY)
    assert "Nothing" in wordline("reports")
