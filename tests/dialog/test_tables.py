"""Lobbies, names, comings and goings, and idle players."""

import pytest

from harness.players import names
from wordline.engine import clock
from wordline.engine.clock import DAY
from wordline.engine.phone import Code
from wordline.segments import is_gsm


@pytest.fixture
def lobby(rig):
    ann = rig.player("Ann")
    ann.text("NAME Ann")
    ann.text("NEW AXE")
    return ann, ann.view["code"]


def test_a_bare_code_joins_and_a_name_is_remembered(rig, lobby):
    ann, code = lobby
    bob = rig.player("Bob")
    bob.text("my name is bob")
    assert "You're in, as Bob" in bob.text(code)
    assert len(code) == 4
    assert "Bob joined" in ann.last
    assert not any(bob.number[2:] in text for text in ann.texts)


def test_the_code_closes_when_play_starts(rig, lobby):
    ann, code = lobby
    ann.text("GO")
    assert "already started" in rig.player("Bob").text(f"JOIN {code}")
    assert names(ann) == ["Ann"]


def test_codes_grow_when_over_one_percent_are_in_use(rig):
    ann = rig.player("Ann")
    for code in range(1000, 1091):
        rig.put(Code(str(code), table="elsewhere"))
    ann.text("NEW WARS")
    assert len(ann.view["code"]) == 5


@pytest.mark.parametrize(("game", "seats"), [("AXE", 4), ("WARS", 8)])
def test_a_full_table_refuses_one_more(rig, game, seats):
    ann, late = rig.player("Ann"), rig.player("Late")
    ann.text(f"NEW {game}")
    for _ in range(seats - 1):
        ann.text("ADD BOT")
    assert f"seats {seats}" in late.text(f"JOIN {ann.view['code']}")
    assert late.view["game"] is None
    assert len(names(ann)) == seats


def test_five_wrong_codes_lock_a_phone_out_for_an_hour(rig, lobby):
    _, code = lobby
    eve = rig.player("Eve")
    for guess in range(5):
        assert "No table has the code" in eve.text(f"JOIN 000{guess}")
    eve.text("FORGET ME")
    assert "locked" in eve.text(f"JOIN {code}")
    rig.wait(3600)
    assert "You're in" in eve.text(f"JOIN {code}")


@pytest.mark.parametrize("command", ["GO", "ADD BOT", "REMOVE Ann"])
def test_only_the_host_runs_the_lobby(rig, lobby, command):
    ann, code = lobby
    bob = rig.player("Bob")
    bob.text(f"JOIN {code} Bob")
    assert "Only the host, Ann" in bob.text(command)
    assert (ann.view["phase"], names(ann)) == ("lobby", ["Ann", "Bob"])


def test_the_host_adds_and_removes_seats(rig, lobby):
    ann, code = lobby
    bob = rig.player("Bob")
    bob.text(f"JOIN {code} Bob")
    ann.text("ADD Cy")
    ann.text("ADD BOT HARD")
    assert names(ann) == ["Ann", "Bob", "Cy", "Bot Ada"]
    ann.text("REMOVE bob")
    assert "removed your seat" in bob.last
    assert bob.view["game"] is None
    ann.text("remove ada")
    assert names(ann) == ["Ann", "Cy"]


def test_the_hosts_role_moves_on(rig, lobby):
    ann, code = lobby
    bob = rig.player("Bob")
    bob.text(f"JOIN {code} Bob")
    ann.text("LEAVE")
    assert "Text GO" in bob.last
    bob.text("GO")
    assert bob.view["phase"] == "playing"


def test_nobody_moves_for_another_phones_seat(rig):
    ann, bob = rig.table_of("AXE", "Ann", "Bob")
    bob.text("Ann: PLAY cat")
    assert ann.view["seats"][0]["words"] == []


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("Zoë 😀", "Zoe"),
        ("mary jane", "Mary Jane"),
        ("McKay", "McKay"),
        ("O\u2019Neil", "O'Neil"),
        ("{{ 7*7 }} Al", None),
        ("<Say>hi</Say>", "Say Hi"),
        ("Al 2025550199", "Al"),
        ("Cassie", "Cassie"),
        ("李", None),
        ("fuckface", None),
        ("Bot Ada", None),
    ],
)
def test_a_name_is_short_plain_text(lobby, sent, kept):
    ann, _ = lobby
    reply = ann.text(f"NAME {sent}")
    assert names(ann) == [kept or "Ann"]
    assert is_gsm(reply)
    assert "fuck" not in reply.lower()


def test_two_players_never_share_a_name(rig, lobby):
    _, code = lobby
    other = rig.player("Other")
    other.text(f"JOIN {code} ann")
    assert names(other) == ["Ann", "Ann 2"]
    assert "is taken" in other.text("NAME Ann")
    assert names(other) == ["Ann", "Ann 2"]


def test_new_while_others_are_on_a_clock_asks_first(rig):
    ann, bob = rig.table_of("WARS", "Ann", "Bob")
    assert "while the clock runs in this game with Bob" in ann.text("NEW AXE BOT")
    ann.text("SCORE")
    assert "confirm.wanted" in ann.text("NEW AXE BOT").keys
    assert ann.view["game"] == "wars"
    ann.text("NEW AXE BOT")
    assert ann.view["game"] == "axe"
    assert "Ann" in names(bob)


def test_a_finished_table_is_shown_until_the_phone_starts_another(rig):
    ann, bob = rig.table_of("AXE", "Ann", "Bob")
    for player, body in [(ann, "cat"), (bob, "pass"), (ann, "pass")]:
        player.text(body)
    told = len(bob.texts)
    ann.text("NEW AXE SOLO")
    assert (bob.view["phase"], bob.view["winners"], len(bob.texts)) == ("over", ["Ann"], told)


def test_a_turn_has_one_nudge(rig):
    ann, bob = rig.table_of("AXE", "Ann", "Bob")
    assert "nudged Ann" in bob.text("NUDGE")
    assert ann.last.startswith("Bob is waiting for you.")
    told = len(ann.texts)
    assert "had its nudge" in bob.text("NUDGE")
    assert len(ann.texts) == told


def test_two_missed_turns_mark_a_seat_away_and_any_message_restores_it(rig):
    ann, bob, cy = rig.table_of("AXE", "Ann", "Bob", "Cy")
    rig.wait(DAY)
    assert "Ann's turn passed" in bob.last
    bob.text("cat")
    cy.text("PASS")
    rig.wait(DAY)
    assert "BACK" in ann.last
    told = len(ann.texts)
    bob.text("dog")
    cy.text("PASS")
    assert (bob.view["waiting_for"], len(ann.texts)) == (["Bob"], told)
    assert "Bob's DOG" in ann.text("hello?")
    bob.text("hum")
    cy.text("PASS")
    assert bob.view["waiting_for"] == ["Ann"]


def test_a_table_with_nobody_present_pauses_and_silence_ends_no_game(rig):
    ann, *_ = rig.table_of("AXE", "Ann", "Bob", "Cy")
    for _ in range(9):
        rig.wait(DAY)
    assert ann.view["phase"] == "playing"
    assert rig.store.redis.zcard(rig.store.keys.timers) == 0
    assert "Your turn" in ann.text("BACK")


def test_a_lone_player_is_never_hurried(rig):
    ann = rig.player("Ann")
    ann.text("NEW AXE BOT")
    rig.wait(20 * DAY)
    assert len(ann.texts) == 1
    assert "CAT +3" in ann.text("cat")


def test_forget_me_erases_the_phone(rig):
    ann, bob = rig.table_of("AXE", "Ann", "Bob")
    ann.text("cat")
    assert "erased" in ann.text("Forget me")
    assert ann.view["game"] is None
    lasting = [key for key in rig.stored_keys() if rig.store.redis.ttl(key) > 2 * DAY]
    stored = b"".join(
        rig.store.redis.get(key) for key in lasting if rig.store.redis.type(key) == b"string"
    )
    assert ann.number not in f"{lasting}{stored}"
    assert b"Ann" not in stored
    assert bob.view["phase"] == "playing"


@pytest.mark.parametrize("text", ["NEW AXE SOLO", "LEAVE", "FORGET ME", "STOP"])
def test_a_table_whose_timeout_raises_can_still_be_left(rig, monkeypatch, text):
    (ann,) = rig.table_of("WARS", "Ann")
    monkeypatch.setattr(clock, "expire", lambda *_: 1 / 0)
    rig.clock.advance(1000)
    assert ann.phone.text(text).status == 200
    assert ann.view["game"] != "wars" or ann.view["seats"][0]["away"]
