"""Silence, clocks, and waiting for other people."""

from itertools import pairwise

import pytest

from harness.positions import STINGY, arrange
from tests.dialog.voice.calls import asked, caller, cards, put, silence, with_texter, words
from wordline.games.wars.state import Answering

TIMED = "new wars bot"


def left(player):
    return player.table.lines[0].timer.ends - player.rig.clock()


def stored(rig):
    keys = rig.stored_keys()
    return {key: rig.store.redis.dump(key) for key in keys}


def test_silence_is_met_with_one_rewording_and_then_a_saved_game(rig):
    ann = caller(rig, "new axe bot", "play tinder")
    (_, reworded), (ended, goodbye) = silence(ann, 600)
    assert "No rush" in reworded
    assert "saved" in goodbye
    assert 280 < ended < 340
    assert "tinder counted" in ann.ring()


@pytest.mark.parametrize("said", [("new axe solo", "pause"), (TIMED,)])
def test_a_silent_call_ends_in_about_five_minutes(rig, said):
    ann = caller(rig, *said)
    ended, goodbye = silence(ann, 600)[-1]
    assert ann.call.ended
    assert "saved" in goodbye
    assert 280 < ended < 380


def test_a_silent_stranger_hears_the_keys_once_and_is_let_go_sooner(rig):
    (_, reworded), (_, noisy), (ended, _) = silence(caller(rig), 600)
    assert "press 1" in reworded
    assert "call.noisy" in noisy.keys
    assert ended < 100


def test_a_waiting_caller_is_polled_by_keypad_without_writes_and_hears_news_at_once(rig):
    ann, bob = with_texter(rig, "axe")
    ann.say("play tinder")
    ann.say("yes")
    ann.listen()
    before = stored(rig)
    for _ in range(5):
        assert ann.listen() == ""
        assert not ann.call.gather.speech
        assert ann.call.gather.timeout <= 3
    assert stored(rig) == before
    bob.text("PLAY flash", after=0)
    assert "Bob plays flash" in ann.listen()
    assert ann.call.gather.speech
    assert ann.texts == []


def kept_waiting(rig, where):
    if where == "host":
        return caller(rig, "new axe")
    if where == "guest":
        bob = rig.player("Bob")
        bob.text("NEW AXE")
        return caller(rig, f"join {bob.view['code']} Ann")
    ann, _ = with_texter(rig, "axe")
    ann.say("play tinder")
    ann.say("yes")
    ann.listen()  # For a reply to the offer of a call.
    return ann


@pytest.mark.parametrize("where", ["host", "guest", "game"])
def test_a_caller_kept_waiting_hears_something_short_and_new_and_is_not_let_go(rig, where):
    ann = kept_waiting(rig, where)
    before, listens = stored(rig), ann.call.speech_gathers
    times, speeches = zip(*silence(ann, 380), strict=True)
    assert not ann.call.ended
    assert max(b - a for a, b in pairwise([0, *times, 380])) <= 30
    assert all(a != b and len(b.split()) < 15 for a, b in pairwise(speeches))
    assert "star" in speeches[0]
    assert ann.call.speech_gathers - listens == (where == "host")
    assert where == "host" or stored(rig) == before


def test_a_caller_is_told_of_star_when_first_left_on_the_keypad(rig):
    ann = caller(rig, "my name is Ann", "new axe")
    caller(rig, f"join {ann.view['code']} Bob", name="Bob")
    ann.say("go")
    ann.say("play tinder")
    assert "call.press_to_talk" in ann.say("yes").keys
    assert not ann.call.gather.speech


def test_the_cap_on_a_call_still_ends_a_wait(make_rig):
    ann = kept_waiting(make_rig(wordline_call_minutes=2), "game")
    assert "call.time_to_go" in silence(ann, 200)[-1][1].keys


def test_a_long_wait_does_not_count_against_the_callers_own_turn(rig):
    ann, _ = with_texter(rig, "wars relaxed")
    put(ann, Answering(STINGY), roller=1)
    rig.wait(600)
    ann.listen()
    put(ann, Answering(STINGY))
    silence(ann, 200)
    assert not ann.call.ended


def test_a_host_can_say_go_for_a_while_after_somebody_joins(rig):
    ann = kept_waiting(rig, "host")
    silence(ann, 60)
    assert not ann.call.gather.speech
    rig.player("Bob").text(f"JOIN {ann.view['code']} Bob", after=0)
    silence(ann, 60)
    ann.say("go")
    assert ann.view["phase"] == "playing"


def test_a_word_that_silence_confirmed_can_still_be_corrected_aloud(rig):
    ann, _ = with_texter(rig, "axe")
    ann.say("play tinder")
    ann.listen()
    ann.say("oops")
    assert words(ann) == []


@pytest.mark.parametrize(
    ("guess", "right"), [("stingy", True), ("I think it's stingy", True), ("play sticky", False)]
)
def test_a_guess_at_anothers_question_neither_counts_nor_leaks(rig, guess, right):
    ann, bob = with_texter(rig, "wars")
    assert STINGY.spoken in put(ann, Answering(STINGY), roller=1)
    before, texts = ann.table.state, len(bob.texts)
    assert ann.say(guess).keys[0] == "call.guessed"
    assert "call.guessed_right" not in (*ann.heard[-1].keys, *ann.listen().keys)
    assert (ann.table.state, len(bob.texts)) == (before, texts)
    bob.text("PASS", after=0)
    assert ("call.guessed_right" in ann.listen().keys) == right


def test_guesses_are_listened_for_only_while_the_caller_makes_them(rig):
    ann, _ = with_texter(rig, "wars")

    def listens_to_the_next():
        arrange(rig, ann, roller=1, partner=None)
        ann.listen()
        return ann.call.gather.speech

    assert [listens_to_the_next() for _ in range(3)] == [True, True, False]
    ann.press("*")
    ann.say("stingy")
    assert listens_to_the_next()


def test_a_turn_that_came_during_a_gather_has_its_whole_clock(rig):
    ann, _ = with_texter(rig, "wars")
    put(ann, Answering(STINGY), roller=1)
    arrange(rig, ann, partner=None)
    rig.wait(5)
    assert STINGY.spoken in ann.listen()
    assert left(ann) == pytest.approx(60, abs=2)


def test_a_bots_suggestion_at_half_time_stands_for_the_first_warning(rig):
    ann = asked(rig, table=TIMED, partner=1)
    (_, first), (_, second) = silence(ann, left(ann))[:2]
    assert "suggests" in first
    assert second == "Ten seconds."


def test_a_waiting_caller_can_key_a_command_or_star_to_be_heard(rig):
    ann, _ = with_texter(rig, "axe")
    ann.say("play tinder")
    ann.say("yes")
    ann.listen()
    assert "You have 6, Bob has 0" in ann.press("*3#")
    ann.listen()
    ann.press("*")
    assert ann.call.gather.speech


@pytest.mark.parametrize(("hand", "listens"), [("aelnpt", True), ("bcdfgh", False)])
def test_off_turn_a_caller_is_listened_to_while_they_could_go_out(rig, hand, listens):
    ann, _ = with_texter(rig, "wars")
    put(ann, Answering(STINGY), roller=1, hands=(hand, "", ""))
    ann.listen()
    assert ann.call.gather.speech == listens
    assert ann.call.gather.timeout <= 5


def test_warnings_come_at_half_time_and_a_sixth_and_then_time_is_up(rig):
    ann = asked(rig, table=TIMED)
    ends = left(ann)
    (half, first), (sixth, second), (up, last) = silence(ann, ends + 4)[:3]
    assert (first, second) == ("Thirty seconds.", "Ten seconds.")
    assert "Time's up" in last
    assert ends == pytest.approx(60, abs=2)
    assert [half, sixth, up] == pytest.approx([ends - 30, ends - 10, ends + 3], abs=1.5)


def test_a_three_second_timer_still_warns_and_runs_out(make_rig):
    ann = asked(make_rig(wordline_timer_seconds=3), table=TIMED)
    heard = [speech for _, speech in silence(ann, left(ann) + 4)]
    assert "second" in heard[0]
    assert any("Time's up" in speech for speech in heard)


@pytest.mark.parametrize("sand", [60, 3])
def test_an_answer_at_the_last_moment_survives_its_read_back(make_rig, sand):
    rig = make_rig(wordline_timer_seconds=sand)
    ann = asked(rig, table=TIMED, hands=("", "", ""))
    rig.wait(left(ann) + 2)
    ann.say("play stingy")
    ann.listen()
    assert len(cards(ann)) >= 2


def test_an_answer_after_time_is_up_is_not_taken_for_the_next_question(rig):
    ann = asked(rig, table=TIMED)
    rig.wait(left(ann) + 4)
    before = ann.table.state
    reply = ann.say("play stingy")
    ann.listen()
    assert "Time's up" in reply
    assert "I heard" not in reply
    assert ann.table.state == before


def test_a_lone_caller_is_offered_no_clock(rig):
    ann = caller(rig)
    assert '"relaxed"' in ann.say("wordie wars")
    ann.say("relaxed")
    assert ann.view["timer"] is None


def test_a_dropped_call_holds_its_clock(rig):
    ann = asked(rig, table=TIMED)
    rig.wait(left(ann) - 40)
    ann.hang_up()
    rig.wait(170)
    assert STINGY.spoken in ann.ring()
    assert left(ann) == pytest.approx(40, abs=2)


def test_the_hold_ends_after_three_minutes(rig):
    ann = asked(rig, table=TIMED)
    ann.hang_up()
    rig.wait(180 + 70)
    assert ann.table.state.question != STINGY


def test_a_caller_is_told_once_how_to_be_heard_when_the_listening_stops(rig):
    ann, _ = with_texter(rig, "axe")
    ann.hang_up()
    ann.text("tinder")
    assert "ring.offer" in ann.ring().keys  # Which is listened for.
    first, *later = (speech for _, speech in silence(ann, 120))
    assert first == "Press star to talk to me. You can hang up, and the game is saved."
    assert not any("You can hang up" in speech for speech in later)
