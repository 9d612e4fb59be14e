"""A call's beginning and end, its codes, its retries and its caps."""

import logging
import re

import pytest

from tests.dialog.voice.calls import asked, caller, silence, with_texter, words

WITHHELD = "+266696687"


def code_in(speech):
    """A code that was read digit by digit, twice."""
    first, second = re.findall(r"\d(?:, \d){3,}", speech)[:2]
    assert first == second
    return first.replace(", ", "")


def test_a_stranger_can_move_within_twenty_seconds(rig):
    ann = caller(rig, "Axe a word.")
    assert ann.call.seconds_spoken < 20
    ann.say("play tinder")
    assert words(ann) == ["tinder"]


@pytest.mark.parametrize("how", ["keyed", "digits", "words", "join"])
def test_a_code_is_read_twice_and_can_be_keyed_or_spoken_at_the_greeting(rig, how):
    ann = caller(rig)
    code = code_in(ann.say("new axe"))
    assert code_in(ann.say("repeat")) == code == ann.view["code"]
    names = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    spoken = {"digits": f"{code}.", "join": f"join {code[:2]} {code[2:]}"}
    bob = caller(rig, name="Bob")
    if how == "keyed":
        bob.press(code)
    else:
        bob.say(spoken.get(how) or " ".join(names[int(digit)] for digit in code))
    assert len(ann.view["seats"]) == 2
    assert "joined" in ann.listen()


def test_a_code_can_be_keyed_at_the_greeting_over_a_saved_game(rig):
    code = caller(rig, "new axe").view["code"]
    bob = caller(rig, "new wars bot relaxed", name="Bob")
    bob.hang_up()
    bob.ring()
    offered = bob.press(code)
    bob.press(re.search(r"(\d), to leave|$", offered)[1] or "1")
    assert bob.view["code"] == code


@pytest.mark.parametrize("notify", [True, False])
def test_ringing_back_recaps_the_last_word(rig, notify):
    ann = caller(rig, "new axe solo", "play tinder")
    ann.hang_up(notify)
    assert "Welcome back. Your last word, tinder, counted" in ann.ring()
    ann.say("play flash")
    assert words(ann) == ["tinder", "flash"]


@pytest.mark.parametrize("notify", [True, False])
def test_a_word_cut_off_in_its_read_back_does_not_count(rig, notify):
    ann, _ = with_texter(rig, "axe")
    ann.say("play tinder")
    ann.hang_up(notify)
    assert "Tinder wasn't confirmed, so it didn't count" in ann.ring()
    ann.listen()
    assert words(ann) == []


def test_a_dropped_caller_is_not_texted_until_they_text(rig):
    ann, bob = with_texter(rig, "axe")
    ann.say("play tinder")
    ann.say("yes")
    ann.hang_up()
    bob.text("PLAY flash")
    assert ann.texts == []
    assert "FLASH" in ann.text("back")


def test_a_second_call_takes_the_game_from_the_first(rig):
    ann = caller(rig, "new axe solo")
    first = ann.call
    ann.ring()
    assert "has moved" in first.say("play tinder")
    assert first.ended
    ann.say("play flash")
    assert words(ann) == ["flash"]


@pytest.mark.parametrize("by_key", [True, False])
def test_a_withheld_number_resumes_with_its_code(rig, by_key):
    ann = caller(rig, number=WITHHELD)
    code = code_in(ann.say("new axe solo"))
    ann.say("play tinder")
    ann.hang_up()
    assert "tinder" not in ann.ring()
    assert "tinder, counted" in (ann.press(f"{code}#") if by_key else ann.say(" ".join(code)))
    assert "Flash, for 5" in ann.say("play flash")
    assert code_in(silence(ann, 600)[-1][1]) == code


def test_withheld_numbers_share_five_guesses(rig):
    ann = caller(rig, number=WITHHELD)
    code = code_in(ann.say("new axe solo"))
    for guess in range(5):
        ann.hang_up()
        ann.ring()
        assert "No table" in ann.press(f"00000{guess}#")
    assert "locked" in ann.press(f"{code}#")


def test_repeat_says_the_same_and_changes_nothing(rig):
    ann = caller(rig, "new axe bot")
    heard, before = ann.say("play tinder"), ann.table
    assert ann.say("say that again") == ann.say("repeat") == heard
    assert ann.table == before


@pytest.mark.parametrize("said", ["play sticky", "sticky"])
def test_repeat_repeats_an_offer_and_keeps_it(rig, said):
    ann = asked(rig, table="new wars bot")
    offer, before = ann.say(said), ann.table
    assert ann.say("repeat") == offer
    assert ann.table == before
    assert "stingy" in ann.say("yes")
    assert ann.table.state != before.state


def test_repeat_leaves_a_paused_game_paused(rig):
    ann = caller(rig, "new axe solo", "pause", "repeat")
    assert ann.view["seats"][0]["away"]
    ann.say("resume")
    assert not ann.view["seats"][0]["away"]


def test_a_retried_webhook_gets_the_same_reply_and_moves_once(rig):
    ann = caller(rig, "new axe bot")
    heard, after = ann.say("play tinder"), ann.table
    assert ann.call.resend() == heard
    assert ann.table == after


@pytest.mark.parametrize("fields", [{"SpeechResult": "play flash"}, {}])
def test_a_stale_webhook_neither_moves_nor_confirms(rig, fields):
    ann = caller(rig, "new axe players Ann Bob")
    stale = ann.call.gather.action.removeprefix(rig.settings.public_url)
    ann.listen()
    ann.say("play tinder")
    assert rig.stand_in.post(stale, {"CallSid": ann.call.sid, "From": ann.number, **fields}).ok
    assert words(ann) == []
    ann.say("yes")
    assert words(ann) == ["tinder"]


@pytest.mark.faulty
def test_a_no_lost_to_a_fault_is_not_taken_for_silence(rig, monkeypatch):
    ann = caller(rig, "new axe players Ann Bob", "play tinder")
    with monkeypatch.context() as broken:
        broken.setattr(rig.store, "run", lambda work: 1 / 0)
        assert "Sorry" in ann.call.say("no")
    assert "I heard tinder" in ann.listen()
    assert words(ann) == []


def test_the_pace_is_remembered(rig):
    ann = caller(rig, "slower", "slower", "faster")
    ann.hang_up()
    ann.ring()
    assert 'rate="85%"' in str(ann.call.reply.body)


@pytest.mark.parametrize(
    "cap",
    [
        {"wordline_call_minutes": 2},
        {"wordline_call_listens": 6},
        {"wordline_daily_call_minutes": 2},
        {"wordline_phone_daily_call_minutes": 2},
    ],
)
def test_a_cap_ends_the_call_kindly_and_is_logged(make_rig, caplog, cap):
    rig = make_rig(**cap)
    ann = caller(rig, "new axe solo", "play tinder")
    for _ in range(6):
        if not ann.call.ended:
            rig.wait(40)
            ann.say("score")
    assert ann.call.ended
    assert "limit" in ann.call.heard
    assert "saved" in ann.call.heard
    assert next(iter(cap)).upper() in str([vars(record) for record in caplog.records])
    ann.ring()
    assert ann.call.ended == ("daily" in next(iter(cap)))
    assert words(ann) == ["tinder"]


@pytest.mark.parametrize("opted_in", [True, False])
def test_transcripts_are_logged_only_on_request_and_without_the_number(make_rig, caplog, opted_in):
    caplog.set_level(logging.INFO)
    ann = caller(make_rig(wordline_log_transcripts=opted_in), "new axe solo", "Play meet.")
    logged = str([vars(record) for record in caplog.records if record.msg == "transcript"])
    assert ("Play meet." in logged) == ("play meat" in logged) == opted_in
    assert ann.number[-7:] not in logged


def test_a_capped_phone_gets_a_busy_tone_and_cannot_use_up_the_day(make_rig):
    rig = make_rig(wordline_daily_call_minutes=5, wordline_phone_daily_call_minutes=1)
    ann = caller(rig)
    ann.hang_up()
    heard = [ann.ring() for _ in range(10)]
    assert "this phone has used up" in heard[0]
    assert heard[2:] == [""] * 8
    assert "This is Wordline" in caller(rig, name="Bob").call.heard


@pytest.mark.parametrize("said", ["can you repeat the question", "whose turn is it"])
def test_asking_for_the_question_leaves_out_the_last_result(rig, said):
    ann = caller(rig, "new quiz solo", "pass")
    assert "The answer is" in ann.say("say that again")
    assert ann.say(said).startswith("Question 2.")
