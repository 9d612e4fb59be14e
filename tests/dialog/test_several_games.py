"""One phone at several tables."""

import pytest

from wordline.engine.phone import Phone
from wordline.engine.table import Table


def challenge(host, guest, game="AXE"):
    """Start a game, in which the host has the first turn."""
    host.text(f"NAME {host.label}")
    host.text(f"NEW {game}")
    guest.text(f"JOIN {host.view['code']} {guest.label}")
    host.text("GO")


def opponents(player):
    return [seat["name"] for seat in player.view["seats"] if seat["name"] != player.label]


def words(player):
    return [word for seat in player.view["seats"] for word in seat["words"]]


def away(player):
    return [seat["name"] for seat in player.view["seats"] if seat["away"]]


@pytest.fixture
def three(rig):
    """Ann is in Bob's game and then in Cy's, and each of them is to move."""
    ann, bob, cy = map(rig.player, ("Ann", "Bob", "Cy"))
    challenge(bob, ann)
    challenge(cy, ann)
    return ann, bob, cy


@pytest.fixture
def full(rig):
    ann, *hosts = map(rig.player, ("Ann", "Bob", "Cy", "Di", "Ed", "Flo"))
    for host in hosts:
        challenge(host, ann)
    return ann, *hosts


def test_a_second_game_keeps_the_first(three):
    ann, bob, _ = three
    assert opponents(ann) == ["Cy"]
    assert bob.view["phase"] == "playing"
    listed = ann.text("MY GAMES")
    assert "1 Axe-a-Word with Bob: their turn. 2 Axe-a-Word with Cy: their turn (current)" in listed


@pytest.mark.parametrize(
    "asking", ["SWITCH BOB", "switch 1", "switch to Bob's game", "go to my game with Bob", "SWITCH"]
)
def test_switching(three, asking):
    ann, *_ = three
    assert ann.text(asking).startswith("Axe-a-Word with Bob:")
    assert opponents(ann) == ["Bob"]


def test_a_number_picks_from_the_list(three):
    ann, *_ = three
    ann.text("which games have I got going")
    ann.text("1")
    assert opponents(ann) == ["Bob"]


@pytest.mark.parametrize(
    ("asking", "refusal"),
    [
        ("SWITCH ZED", "no_such_game"),
        ("SWITCH 4", "no_such_game"),
        ("SWITCH WARS", "no_such_game"),
        ("SWITCH AXE", "which_of_them"),
    ],
)
def test_a_switch_that_fits_no_one_game_lists_them(three, asking, refusal):
    ann, *_ = three
    assert {f"refused.{refusal}", "games.list"} <= set(ann.text(asking).keys)
    assert opponents(ann) == ["Cy"]


def test_a_turn_takes_over_from_a_game_that_isnt_waiting(three):
    ann, bob, _ = three
    bob.text("cab")
    assert ann.last.startswith("Axe-a-Word with Bob:")
    assert "SWITCH" not in ann.last
    assert ann.text("dog").startswith("Axe-a-Word with Bob:")
    assert words(bob) == ["cab", "dog"]


def test_a_turn_waits_behind_a_game_in_use(three):
    ann, bob, cy = three
    cy.text("cab")
    bob.text("jam")
    assert "text SWITCH BOB" in ann.last
    assert "games.waiting" in ann.text("dog").keys
    assert (words(cy), words(bob)) == (["cab", "dog"], ["jam"])


def test_a_word_that_lands_in_the_wrong_game_is_seen_and_can_be_taken_back(rig, three):
    ann, bob, cy = three
    cy.text("cab")
    rig.wait(601)
    bob.text("jam")
    assert ann.text("dog").startswith("Axe-a-Word with Bob:")
    ann.text("OOPS")
    assert words(bob) == ["jam"]


@pytest.mark.parametrize("final", ["PASS", "LEAVE"])
def test_what_cant_be_taken_back_is_asked_about_when_two_games_have_spoken(rig, three, final):
    ann, bob, cy = three
    cy.text("cab")
    rig.wait(601)
    bob.text("jam")
    asked = ann.text(final)
    assert asked.startswith("Axe-a-Word with Bob: Do you want")
    assert bob.view["waiting_for"] == ["Ann"]
    ann.text("YES")
    assert bob.view["waiting_for"] != ["Ann"]


def test_the_daily_sits_beside_a_game(rig):
    ann = rig.player("Ann")
    ann.text("NEW AXE BOT")
    ann.text("cab")
    assert "daily.started" in ann.text("DAILY").keys
    ann.text(ann.table.setup.options.puzzle.best_line[0])
    begun = ann.table.id
    ann.text("SWITCH BOT")
    assert "cab" in words(ann)
    assert "refused.daily_first" in ann.text("BEST").keys
    ann.text("DAILY")
    assert ann.table.id == begun
    assert ann.table.setup.options.first_try


def test_a_finished_solo_game_is_not_kept(rig):
    ann = rig.player("Ann")
    ann.text("NEW AXE SOLO")
    ann.text("PASS")
    assert "games.heading" not in ann.text("NEW AXE BOT").keys
    assert "games.only" in ann.text("MY GAMES").keys


def test_a_finished_game_with_a_friend_stays_for_a_rematch(rig):
    ann, bob = rig.table_of("axe", "Ann", "Bob")
    ann.text("PASS")
    bob.text("PASS")
    ann.text("NEW AXE BOT")
    ann.text("SWITCH BOB")
    ann.text("AGAIN")
    assert bob.view["phase"] == "playing"


@pytest.mark.parametrize("sixth", ["NEW AXE BOT", "DAILY", "NEW WARS"])
def test_a_sixth_live_game_is_refused(full, sixth):
    ann, *hosts = full
    assert "refused.too_many_games" in ann.text(sixth).keys
    assert all(opponents(host) == ["Ann"] and host.view["phase"] == "playing" for host in hosts)


def test_room_is_made_from_a_finished_game_and_then_a_bots(rig, full):
    ann, bob, *_ = full
    bob.text("PASS")
    ann.text("PASS")
    assert "games.made_room" not in ann.text("NEW AXE BOT").keys
    dropped = ann.table.id
    assert "games.made_room" in ann.text("DAILY").keys
    assert rig.get(Table, dropped) is None
    assert len(rig.get(Phone, ann.number).places) == 5


def test_the_days_try_is_the_last_to_make_room(rig):
    ann = rig.player("Ann")
    ann.text("DAILY")
    for _ in range(5):
        ann.text("NEW AXE BOT")
    assert "1 Daily: your turn" in ann.text("MY GAMES")


def test_a_removed_player_is_told_from_which_game(three):
    ann, bob, _ = three
    bob.text("REMOVE Ann")
    assert ann.last.startswith("Axe-a-Word with Bob: The host has removed")
    assert "games.only" in ann.text("MY GAMES").keys


def test_start_is_answered_once_however_many_games_resume(rig):
    ann = rig.player("Ann")
    for text in ("NEW AXE BOT", "DAILY", "STOP"):
        ann.text(text)
    told = ann.text("START")
    assert told.startswith("Daily:")
    assert "Bot" not in told


def test_leaving_goes_on_to_the_next_game(rig, three):
    ann, *_ = three
    assert "games.left_for_this" in ann.text("LEAVE").keys
    assert opponents(ann) == ["Bob"]
    assert "games.heading" not in ann.text("SCORE").keys


def test_an_expired_table_is_struck_off(rig, three):
    ann, bob, _ = three
    rig.store.redis.delete(rig.store.keys.record(Table, bob.table.id))
    assert "games.only" in ann.text("MY GAMES").keys


def test_stop_and_start_reach_every_table(three):
    ann, bob, cy = three
    ann.text("STOP")
    assert away(bob) == away(cy) == ["Ann"]
    ann.text("START")
    assert away(bob) == away(cy) == []


def test_a_pause_is_for_one_table_and_outlasts_a_switch_and_a_stop(three):
    ann, bob, cy = three
    ann.text("PAUSE")
    ann.text("SWITCH BOB")
    ann.text("STOP")
    ann.text("START")
    assert (away(bob), away(cy)) == ([], ["Ann"])


def test_forget_me_reaches_every_table(rig, three):
    ann, bob, cy = three
    ann.text("FORGET ME")
    assert "Ann" not in opponents(bob) + opponents(cy)
    assert rig.get(Phone, ann.number) is None


def test_only_one_game_has_a_clock(rig):
    ann, bob, cy = map(rig.player, ("Ann", "Bob", "Cy"))
    cy.text("NEW WARS")
    ann.text(f"JOIN {cy.view['code']} Ann")
    challenge(bob, ann, "WARS")
    cy.text("GO")
    assert (bob.table.timed, cy.table.timed) == (True, False)


def test_a_call_follows_a_switch_and_hears_that_tables_news(three):
    ann, bob, cy = three
    assert "Axe-a-Word with Cy." in ann.ring()
    bob.text("jam")
    assert "games.waiting" in ann.listen().keys
    assert opponents(ann) == ["Cy"]
    assert "Bob played jam" in ann.say("switch")
    cy.text("cab")
    ann.press("364#")
    assert "games.waiting" in ann.press("1").keys
    bob.text("fix")
    assert "Bob plays fix" in ann.listen()
    assert (words(bob), words(cy)) == (["jam", "fix", "dog"], ["cab"])


def test_games_are_listed_and_picked_by_keypad(three):
    ann, *_ = three
    ann.ring()
    assert "games.list" in ann.press("*00#").keys
    ann.press("1")
    assert opponents(ann) == ["Bob"]
    ann.press("*01#")
    assert opponents(ann) == ["Cy"]


def test_a_caller_rings_back_to_the_game_whose_turn_came_up(three):
    ann, bob, _ = three
    ann.ring()
    ann.press("*01#")
    ann.press("*01#")
    ann.hang_up()
    bob.text("jam")
    assert "Axe-a-Word with Bob." in ann.ring()


def test_a_text_brings_every_game_back_from_a_call(three):
    ann, _, cy = three
    ann.ring()
    ann.press("*01#")
    ann.hang_up()
    ann.text("SCORE")
    cy.text("cab")
    assert ann.last.startswith("Axe-a-Word with Cy:")


@pytest.mark.parametrize("removed_mid_call", [False, True])
def test_a_turn_by_text_never_moves_a_caller_who_is_at_no_table(three, removed_mid_call):
    ann, bob, cy = three
    if removed_mid_call:
        ann.ring()
    cy.text("REMOVE Ann")
    if not removed_mid_call:
        ann.ring()
    bob.text("jam")
    assert "text SWITCH BOB" in ann.last
    assert "Bob played jam" in ann.say("switch")


def test_a_turn_takes_over_once_a_caller_at_no_table_has_hung_up(three):
    ann, bob, cy = three
    cy.text("REMOVE Ann")
    ann.ring()
    ann.hang_up()
    bob.text("jam")
    ann.text("dog")
    assert words(bob) == ["jam", "dog"]
