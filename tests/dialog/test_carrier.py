"""Texts that carriers and phones send, or take for themselves."""

import pytest


def played(player):
    return [word for seat in player.view["seats"] for word in seat["words"]]


@pytest.mark.parametrize(
    "body", ["stop", "END", "Quit.", "revoke", "optout", "please stop texting me"]
)
def test_an_opt_out_is_never_scored_and_the_others_play_on(pair, body):
    ann, bob = pair
    assert ann.text(body).keys == (("general.opted_out",) if " " in body else ())
    assert "Ann is away" in bob.last
    told = len(ann.texts)
    bob.text("cab")
    ann.text("dog")
    assert (played(bob), len(ann.texts)) == (["cab"], told)


def test_start_restores_the_seat_with_a_catch_up(pair):
    ann, bob = pair
    ann.text("STOP")
    bob.text("cab")
    assert "Bob's CAB" in ann.text("START")
    bob.text("dog")
    assert "Your turn" in ann.last


def test_play_stop_scores_four(pair):
    assert "STOP +4" in pair[0].text("PLAY STOP")


@pytest.mark.parametrize("word", ["yes", "help", "info", "unstop"])
def test_other_keywords_are_not_scored(pair, word):
    assert f"PLAY {word.upper()}" in pair[0].text(word)
    assert played(pair[0]) == []


def test_what_twilio_has_answered_is_left_alone(rig, pair):
    ann, bob = pair
    told = len(ann.texts)
    for sid, (body, kind) in enumerate([("aide", "HELP"), ("basta", "STOP")]):
        rig.stand_in.post(
            "/sms", {"MessageSid": f"SM{sid}", "From": ann.number, "Body": body, "OptOutType": kind}
        )
    rig.settle()
    assert (played(ann), len(ann.texts)) == ([], told)
    assert bob.view["waiting_for"] == ["Bob"]


@pytest.mark.parametrize(
    "body",
    [
        "Liked “Ann: TINDER +6”",
        'Loved "#1"',
        "Laughed at an image",
        "Reacted 😂 to “#1 Ann”",
        "Removed a heart from “#1 Ann”",
        "\u200a\u200b👍\u200b to “\u200a#1 Ann\u200a”\u200a",
        "Le gusta “#1 Ann: TINDER +6. Ann 6, Bob 0.”",
        "I\u2019m driving with Focus turned on. "
        "I\u2019ll see your message when I get where I\u2019m going.",
        "(I'm not receiving notifications. If this is urgent, reply “urgent”.)",
        "I'm driving - Sent from My Car",
    ],
)
def test_reactions_and_automatic_replies_get_no_answer(pair, body):
    ann, _ = pair
    before = ann.table
    assert ann.text(body) == ""
    assert ann.table == before


def test_a_text_delivered_twice_under_a_new_id_is_one_move(rig):
    car = rig.player("Car")
    car.text("NEW AXE PLAYERS 3")
    car.phone.text("pass")
    rig.clock.advance(2)
    car.phone.text("pass")
    assert car.view["waiting_for"] == ["Player 2"]


def test_the_same_text_after_our_reply_is_a_new_move(rig):
    car = rig.player("Car")
    car.text("NEW AXE PLAYERS 3")
    car.text("pass")
    car.text("pass", after=1)
    assert car.view["waiting_for"] == ["Player 3"]


def test_the_same_text_after_another_phones_move_is_a_new_move(pair):
    ann, bob = pair
    for player, body in [(ann, "pass"), (bob, "cat"), (ann, "pass")]:
        player.phone.text(body)
    assert ann.view["waiting_for"] == ["Bob"]


def test_a_text_delivered_again_while_its_reply_is_being_sent_is_one_move(rig):
    ann = rig.player("Ann")
    ann.text("NEW AXE BOT")
    doubles = ["PASS"]

    def deliver_again(number):
        if doubles:
            ann.phone.text(doubles.pop())

    rig.stand_in.fault = deliver_again
    ann.text("PASS")
    assert not doubles
    assert [move.seat for move in ann.table.state.moves] == [0, 1]
