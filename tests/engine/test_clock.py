"""Clocks, on tables made by hand."""

import pytest
from msgspec.structs import replace

from harness.positions import LONGEST, STINGY
from wordline import decks
from wordline.decks.source import QuestionSource
from wordline.engine import clock, play
from wordline.engine.table import Line, Seat, Setup, Table, Timer
from wordline.games.wars.game import WARS
from wordline.games.wars.state import Answering, Challenging, Choosing, Options, Scooping

QUESTIONS = QuestionSource(150, decks.built_in().question)
TIMING = {"now": 1000, "delay": 5, "turn_seconds": 60}


def table_at(stage, lines="abc", *, call=None, relaxed=False):
    """Seat 0 rolls with seat 1. `lines` gives each seat's phone."""
    seats = tuple(Seat(f"P{n}", line) for n, line in enumerate(lines))
    phones = tuple(Line(id, call) for id in dict.fromkeys(lines))
    table = play.start(Table("t", Setup(WARS, Options(), relaxed), 1, seats, phones), QUESTIONS)[0]
    return replace(table, state=replace(table.state, stage=stage, roller=0, partner=1))


def timer(table, id):
    line = table.line(id)
    return clock.timer_for(table, line, clock.turn_of(table, line), **TIMING)


def started(table, id, **changes):
    line = table.line(id)
    turn = clock.turn_of(table, line)
    return table.with_line(replace(line, timer=timer(table, id), prompted=turn.id, **changes))


@pytest.mark.parametrize(
    ("stage", "call", "seconds"),
    [
        (Answering(STINGY), "CA1", 60),
        (Answering(STINGY), None, 180),
        (Challenging(Scooping(0, "plane"), (2,)), "CA1", 120),
    ],
)
def test_the_time_allowed_goes_by_the_ask_and_the_channel(stage, call, seconds):
    assert timer(table_at(stage, call=call), "a") == Timer(1005 + seconds, seconds)


@pytest.mark.parametrize(
    ("caller", "seconds"), [({}, 90), ({"dropped_at": 1}, 180), ({"away": True}, 180)]
)
def test_a_texter_has_less_time_while_a_caller_is_on_the_line(caller, seconds):
    table = table_at(Answering(STINGY))
    table = table.with_line(replace(table.line("c"), call="CA1", **caller))
    assert timer(table, "a").length == seconds


def test_a_texter_keeps_the_time_that_they_were_told_when_a_caller_rings():
    table = started(table_at(Answering(STINGY)), "a")
    table = table.with_line(replace(table.line("c"), call="CA1"))
    line = table.line("a")
    turn = clock.turn_of(table, line)
    assert clock.time_left(table, line, turn, now=1005, turn_seconds=60) == 180


def test_an_adviser_and_a_bystander_have_no_timer():
    table = table_at(Answering(STINGY))
    assert clock.turn_of(table, table.line("b")).advising
    assert (timer(table, "b"), timer(table, "c")) == (None, None)


def test_a_running_timer_is_kept_and_a_held_one_resumes_with_its_share():
    table = started(table_at(Answering(STINGY), call="CA1"), "a")
    line = table.line("a")
    assert timer(table, "a") is line.timer
    held = clock.hold(table, line, 1035, 60)
    assert held == Timer(1035 + 180 + 30, 60, held=0.5)
    assert timer(table.with_line(replace(line, timer=held)), "a") == Timer(1035, 60)


def test_nothing_expires_early_and_a_caller_has_a_little_grace():
    table = started(table_at(Answering(STINGY), call="CA1"), "a")
    assert clock.wake_at(table) == 1065 + clock.GRACE
    assert clock.expire(table, 1066, QUESTIONS).state == table
    assert clock.expire(table, 1070, QUESTIONS).state.ask_id != table.ask_id


@pytest.mark.parametrize(("stage", "away"), [(Answering(STINGY), True), (Choosing(), False)])
def test_a_second_miss_marks_a_line_away_unless_silence_is_allowed(stage, away):
    table = started(table_at(stage), "a", missed=1)
    assert clock.expire(table, 9999, QUESTIONS).state.line("a").away is away


def test_a_speakerphone_thinks_first_and_then_has_a_roll_call():
    table = started(table_at(Answering(LONGEST), "aaa", call="CA1"), "a")
    assert clock.turn_of(table, table.line("a")).thinking
    table = clock.expire(table, 9999, QUESTIONS).state
    assert clock.turn_of(table, table.line("a")).roll_call
    assert timer(table, "a").length == 20


def test_with_no_clock_only_somebody_who_keeps_others_waiting_has_a_day():
    assert timer(table_at(Answering(STINGY), relaxed=True), "a").length == clock.DAY
    assert timer(table_at(Answering(STINGY), "aaa", relaxed=True), "a") is None
