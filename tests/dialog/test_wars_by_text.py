from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.positions import LONGEST, arrange
from wordline.engine import clock

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def hands(player):
    return [len(seat["cards"]) for seat in player.view["seats"]]


def is_open(player, id="rex-x"):
    return (player.view["question"] or {}).get("id") == id


@pytest.fixture
def four(rig):
    """Ann rolls, with Bob."""
    players = rig.table_of("WARS", *NAMES[:4])
    arrange(rig, players[0])
    return players


def test_bots_fill_the_table_to_three(rig):
    (ann,) = rig.table_of("WARS", "Ann")
    assert [seat["name"] for seat in ann.view["seats"]] == ["Ann", "Bot Ada", "Bot Max"]


def test_a_suggestion_is_relayed_unjudged_and_the_roller_decides(four):
    ann, bob, *_ = four
    assert "in 3 min" in ann.last
    bob.text("PLAY stormy")
    assert "Bob suggests STORMY. AGREE, or PLAY your own" in ann.last
    assert "STINGY is right! It rhymes with dingy." in ann.text("it's stingy")
    assert hands(ann) == [1, 1, 0, 0]


def test_agree_takes_the_suggestion(four):
    ann, bob, *_ = four
    assert "no suggestion" in ann.text("AGREE")
    bob.text("stingy")
    ann.text("agree")
    assert hands(ann) == [1, 1, 0, 0]


def test_free_text_is_never_relayed(four):
    ann, bob, *_ = four
    told = len(ann.texts)
    assert "doesn't look like an answer" in bob.text("meet me at 14 Elm Street tonight")
    assert len(ann.texts) == told


def test_only_those_who_must_act_or_drew_a_card_are_texted(rig):
    players = rig.table_of("WARS RELAXED", *NAMES)
    arrange(rig, players[0])
    told = [len(player.texts) for player in players]
    players[0].text("stingy")
    texted = {p.label for p, n in zip(players, told, strict=True) if len(p.texts) > n}
    assert texted == {"Ann", "Bob", *players[0].view["waiting_for"]}
    bystander = next(p for p in players if p.label not in texted)
    assert "Ann drew" in bystander.text("LETTERS")


@pytest.mark.parametrize(
    ("seat", "body", "reason"),
    [
        (2, "PLAY stingy", "This question is Ann's"),
        (0, "😀😀", "didn't follow that"),
        (0, "the dog has been sick on my shoes", "doesn't look like an answer"),
        (0, "OUT planet", "no cards yet"),
        (0, "OUT cat", "needs at least 5"),
        (2, "CHALLENGE", "nothing to challenge"),
        (2, "ALLOW", "no refused answer"),
        (0, "DEFINE stingy", "No dictionary"),
        (0, "MATCH", "That's for Axe-a-Word"),
        (0, "thanks", "PLAY + answer"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(four, seat, body, reason):
    before = four[0].table.state
    assert reason in four[seat].text(body)
    assert four[0].table.state == before


def test_a_deadline_fires_with_nobody_there_and_a_waiting_suggestion_stands(rig, four):
    ann, bob, *_ = four
    bob.text("stingy")
    rig.wait(170)
    assert is_open(ann)
    rig.wait(20)
    assert "Time's up. STINGY is right!" in ann.last
    assert hands(ann) == [1, 1, 0, 0]


def test_an_answer_that_beats_the_worker_is_still_late(rig, four):
    ann, *_ = four
    rig.clock.advance(200)
    ann.phone.text("stingy")
    rig.settle()
    assert "too late" in ann.last
    assert hands(ann) == [0, 0, 0, 0]


def test_the_timer_setting_scales_the_clock(make_rig):
    rig = make_rig(wordline_timer_seconds=5)
    ann, *_ = rig.table_of("WARS", *NAMES[:3])
    arrange(rig, ann)
    assert "15 sec" in ann.last
    assert 15 < clock.wake_at(ann.table) - rig.clock() <= 25


def test_a_relaxed_table_has_no_clock(rig):
    ann, *_ = rig.table_of("WARS RELAXED", *NAMES[:3])
    arrange(rig, ann)
    assert " min" not in ann.last
    rig.wait(clock.DAY - 60)
    assert is_open(ann)


def test_a_lone_player_who_goes_quiet_pauses_the_table(rig):
    (ann,) = rig.table_of("WARS", "Ann")
    for _ in range(5):
        rig.wait(200)
    assert "BACK" in ann.last
    assert clock.wake_at(ann.table) is None
    ann.text("BACK")
    assert clock.wake_at(ann.table) > rig.clock() + 180


def test_an_opponent_may_allow_a_refused_answer(four):
    ann, bob, cy, _ = four
    ann.text("stinting")
    assert "Only an opponent" in bob.text("ALLOW")
    assert "You allow STINTING" in cy.text("ALLOW")
    assert hands(ann) == [1, 1, 0, 0]


def test_entries_stay_sealed(rig, four):
    ann, bob, cy, di = four
    arrange(rig, ann, LONGEST)
    assert "Noted: PLAYGROUND" in cy.text("playground")
    for command in ("SCORE", "REPEAT", "LETTERS"):
        di.text(command)
    assert "playground" not in f"{ann.texts}{bob.texts}{di.texts}{di.view}".lower()
    ann.text("plum")
    assert "PLAYGROUND" in di.text("pass")
    assert hands(ann) == [0, 0, 1, 0]


def test_eight_answers_at_the_same_instant_all_count(rig):
    players = rig.table_of("WARS", *NAMES)
    arrange(rig, players[0], LONGEST, partner=None)
    with ThreadPoolExecutor(8) as threads:
        replies = list(threads.map(lambda player: player.phone.text("PLAY planet"), players))
    assert [reply.status for reply in replies] == [200] * 8
    assert hands(players[0]) == [1] * 8


def test_a_teacher_with_eight_pupils_takes_a_roll_call(rig):
    teacher = rig.player("Teacher")
    teacher.text(f"NEW WARS PLAYERS {' '.join(NAMES)}")
    arrange(rig, teacher, LONGEST)
    assert "Cy, your answer" in teacher.text("plum")
    teacher.text("Hal: playground")
    for _ in range(5):
        teacher.text("plate")
    assert hands(teacher) == [0] * 7 + [1]


def test_hint_helps_with_cards_only_and_the_table_is_told(rig, four):
    ann, bob, *_ = four
    assert "never help with a question" in ann.text("HINT")
    arrange(rig, ann, hands=("plenat", "", "", ""))
    assert "6 letters, starting with P" in ann.text("HINT")
    told = len(bob.texts)
    for _ in range(5):
        assert "PLANET" in ann.text("HINT")
    assert len(bob.texts) == told
    assert bob.text("LETTERS").count("Ann took a hint") == 1


def test_going_out_off_turn_cancels_the_question_and_a_longer_word_scoops(rig, four):
    ann, bob, cy, di = four
    arrange(rig, ann, hands=("", "stream", "plane", "ab"))
    cy.text("OUT plane")
    assert ann.view["question"] is None
    assert "isn't in the dictionary" in bob.text("OUT strema")
    assert "MASTER is noted" in bob.text("master")
    ann.text("PASS")
    assert "MASTER" not in f"{ann.texts}{cy.texts}"
    di.text("PASS")
    assert ann.view["winners"] == ["Bob"]
    assert "Wordie Wars: won 1 of 1" in bob.text("SCORE")


def test_a_challenger_may_allow_a_word_that_the_dictionary_lacks(rig, four):
    ann, bob, cy, _ = four
    arrange(rig, ann, hands=("plnae", "", "", ""))
    ann.text("OUT plnae")
    bob.text("CHALLENGE")
    assert "within 6 min" in ann.last
    assert "Only a challenger" in cy.text("ALLOW")
    bob.text("ALLOW")
    rig.wait(200)
    assert ann.view["winners"] == ["Ann"]


def test_a_challenged_word_is_eliminated_when_its_time_runs_out(rig, four):
    ann, bob, *_ = four
    arrange(rig, ann, hands=("", "plnae", "", ""))
    bob.text("OUT plnae")
    ann.text("CHALLENGE")
    rig.wait(355)
    assert ann.view["stage"] == "challenge"
    rig.wait(15)
    assert ann.view["roller"] == "Ann"
    assert "eliminated" in bob.text("OUT plnae")
    assert hands(ann) == [0, 5, 0, 0]


def test_a_bot_takes_a_seat_that_the_game_cannot_spare(rig):
    ann, bob, cy = rig.table_of("WARS", *NAMES[:3])
    cy.text("LEAVE")
    assert "Cy left, and Bot Ada takes the seat" in ann.last
    ann.text("LEAVE")
    bob.text("LEAVE")
    assert not [key for key in rig.stored_keys() if ":table:" in key]


def test_a_phone_meets_no_question_twice_from_one_game_to_the_next(rig):
    ann, met = rig.player("Ann"), []
    for _ in range(25):
        ann.text("NEW WARS BOT RELAXED", after=40)
        for _ in range(4):
            met += [question.id] if (question := ann.table.state.question) else []
            ann.text("PASS", after=40)
    assert len(set(met)) == len(met) > 70
