"""The daily caps on texts: fair to those who have used little, and kind to those who meet them."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date
from itertools import cycle, islice

import pytest

from wordline.dialog.sms.compose import Text
from wordline.store import outbox
from wordline.store.inspection import all_sent, spending
from wordline.telephony.sender import Sender

CAPS = ["wordline_daily_segments", "wordline_phone_daily_segments"]
HOUR = 60 * 60
TODAY = date(2026, 12, 25)


def count_of(player):
    return f"segments:{player.number}"


def notices(player):
    return sum("general.capped" in text.keys for text in player.texts)


def sent(*players):
    return sum(player.phone.tally.segments_out for player in players)


def text_until_told(player):
    for body in islice(cycle(("RULES", "MENU")), 100):
        player.text(body, after=1)
        if notices(player):
            return
    pytest.fail("never told")


@pytest.mark.parametrize("cap", CAPS)
def test_a_phone_is_told_once_from_within_the_cap_and_nothing_goes_at_midnight(make_rig, cap):
    rig = make_rig(**{cap: 20})
    ann = rig.player("Ann")
    ann.text("NEW AXE SOLO")
    text_until_told(ann)
    assert ann.text("tinder") == ann.text("SCORE") == ""
    assert notices(ann) == 1
    assert sent(ann) == spending(rig.store, TODAY)["segments"] <= 20
    assert all_sent(rig.store)
    before = len(ann.texts)
    rig.wait(18 * HOUR)
    assert len(ann.texts) == before
    assert "TINDER" in ann.text("BACK")


def test_raising_a_cap_takes_effect_the_same_day(make_rig):
    rig = make_rig(wordline_phone_daily_segments=9)
    ann = rig.player("Ann")
    text_until_told(ann)
    rig.service.settings = rig.settings.model_copy(update={"wordline_phone_daily_segments": 99})
    ann.phone.text("NAME Ann")
    Sender(rig.service).attend(ann.number)
    assert "Hello, Ann" in ann.phone.inbox[-1].body


def test_a_capped_phones_clock_waits_and_starts_afresh_next_day(make_rig):
    rig = make_rig(wordline_phone_daily_segments=20)
    ann, *_ = rig.table_of("wars", "Ann", "Bob", "Cy")
    asked = ann.table.ask_id
    text_until_told(ann)
    for _ in range(18):
        rig.wait(HOUR)
    assert (ann.table.ask_id, ann.table.lines[0].away) == (asked, False)
    assert ann.text("BACK", after=170)
    rig.wait(170)
    assert ann.table.ask_id == asked
    rig.wait(20)
    assert ann.table.ask_id != asked


def test_a_few_phones_cannot_close_the_line(make_rig):
    rig = make_rig(wordline_daily_segments=150)
    for name in ("Ann", "Bob", "Cy"):
        text_until_told(rig.player(name))
    di = rig.player("Di")
    di.text("NEW AXE SOLO")
    assert "TINDER" in di.text("tinder")


def test_texts_count_against_the_phone_that_caused_them(rig):
    ann, *_ = players = rig.table_of("axe", "Ann", "Bob", "Cy", "Di")
    before, spent = sent(*players), spending(rig.store, TODAY)
    ann.text("tinder")
    more = [spending(rig.store, TODAY)[name] - spent[name] for name in map(count_of, players)]
    assert more == [sent(*players) - before, 0, 0, 0]
    assert more[0] > 1


def test_the_move_that_meets_a_cap_is_the_last_that_the_others_are_told_of(rig, pair):
    ann, bob = pair
    rig.store.redis.hset(rig.store.keys.spend(TODAY.isoformat()), count_of(ann), 799)
    assert "general.capped" in ann.text("tinder").keys
    assert "TINDER" in bob.last
    told = len(bob.texts)
    ann.text("OOPS")
    assert (len(bob.texts), ann.table.state.moves) == (told, ())
    assert bob.text("SCORE")


def test_the_daily_cap_holds_under_concurrent_senders_and_all_who_were_texted_are_told(make_rig):
    rig = make_rig(wordline_daily_segments=25)
    players = [rig.player(str(n)) for n in range(16)]
    for turn in range(4):
        texts = [(player.number, Text(rig.clock(), f"News {turn}.")) for player in players]
        rig.store.run(lambda t, texts=texts: outbox.post(t, texts, rig.clock()))
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(Sender(rig.service).attend, [player.number for player in players] * 2))
    rig.settle()
    assert 20 <= sent(*players) <= 25
    assert all(notices(player) == 1 for player in players if player.texts)


def test_one_second_calls_from_a_few_phones_cannot_close_the_line(make_rig):
    rig = make_rig(wordline_daily_call_minutes=100)
    pests = [rig.player(str(n)) for n in range(5)]
    heard = []
    for pest in islice(cycle(pests), 100):
        heard.append(pest.ring())
        if pest.call.gather:
            pest.hang_up()
    assert sum("call.capped" in each.keys for each in heard) == len(pests)
    assert "call.welcome" in rig.player("Ann").ring().keys


@pytest.mark.parametrize(
    "body", ["Thanks for your message, we are closed today", "xq zzv {n} blorp", "RULES"]
)
@pytest.mark.parametrize("first", ["NAME Ann", "NEW AXE BOT", "NEW WARS"])
def test_an_auto_reply_is_dropped_until_something_makes_sense(rig, first, body):
    ann = rig.player("Ann")
    ann.text(first)
    replies = [ann.text(body.format(n=n)) for n in range(12)]
    answered = [reply for reply in replies if reply]
    assert len(answered) <= 9
    assert "general.going_quiet" in answered[-1].keys
    assert ann.text("MENU")


def test_past_the_days_listens_a_call_goes_on_by_keypad(make_rig, caplog):
    rig = make_rig(wordline_daily_listens=10)
    ann = rig.player("Ann")
    ann.text("NEW AXE SOLO")
    heard = [ann.ring(), *(ann.press("*1") for _ in range(3)), *(ann.listen() for _ in range(8))]
    assert sum("call.keypad_only" in each.keys for each in heard) == 1
    assert ann.phone.tally.speech_gathers == 8
    assert "cap_reached" in caplog.messages
    ann.press("64559#")
    ann.press("1")
    assert ann.view["seats"][0]["words"] == ["milky"]
    bob = rig.player("Bob")
    bob.ring()
    assert bob.call.gather.speech


def test_wrong_codes_strand_no_withheld_caller_and_earn_one_try_a_call(rig):
    ann, guesser = rig.player("Ann", "anonymous"), rig.player("Guesser", "anonymous")
    ann.ring()
    code = "".join(filter(str.isdigit, ann.say("new axe solo").rpartition("Again")[2]))[:6]
    ann.hang_up()
    guesser.ring()
    for wrong in range(5):
        guesser.press(f"90000{wrong}#")
    assert "Welcome back" not in guesser.press(f"{code}#")
    guesser.hang_up()
    ann.ring()
    assert "Welcome back" in ann.press(f"{code}#")
