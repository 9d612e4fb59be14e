import pytest

from wordline.games.axe import lexicon


def pass_out(*players):
    while (view := players[0].view)["phase"] == "playing":
        next(p for p in players if [p.label] == view["waiting_for"]).text("PASS", after=31)


@pytest.mark.parametrize(
    "order", ["match bot hard", "hard match min 4 option b", "players Ann and Bob match"]
)
def test_a_match_combines_with_other_options_and_shows_its_board(rig, order):
    ann = rig.player("Ann")
    assert "Two legs" in ann.text(f"new axe {order}")
    assert (len(ann.view["seats"]), ann.view["leg"]) == (2, 1)
    assert 13 <= len(ann.view["left"]) <= 16


@pytest.mark.parametrize("order", ["SOLO", "PLAYERS 1", "PLAYERS 3", "BOT PLAYERS Ann, Bob"])
def test_an_order_for_one_or_three_is_refused_and_the_game_is_kept(rig, order):
    ann = rig.player("Ann")
    ann.text("NEW AXE SOLO")
    before = ann.table
    assert "refused.match_for_two" in ann.text(f"NEW AXE MATCH {order}").keys
    assert ann.table == before


def test_a_lobby_neither_starts_with_one_nor_seats_a_third(rig):
    ann, bob, cy = map(rig.player, ("Ann", "Bob", "Cy"))
    assert "two-leg match" in ann.text("NEW AXE MATCH")
    assert "refused.match_for_two" in ann.text("GO").keys
    bob.text(f"JOIN {ann.view['code']} Bob")
    assert "refused.match_for_two" in cy.text(f"JOIN {ann.view['code']} Cy").keys
    assert "refused.match_for_two" in ann.text("ADD BOT").keys
    ann.text("GO")
    assert (ann.view["phase"], len(ann.view["seats"])) == ("playing", 2)


def test_one_word_accepts_the_offer_of_a_match_at_the_same_table(pair):
    ann, bob = pair
    pass_out(ann, bob)
    assert "MATCH" in bob.last
    bob.text("MATCH")
    assert "Two legs" in ann.last
    pass_out(ann, bob)
    assert ann.view["leg"] == 2
    assert "MATCH" not in ann.last


def test_no_match_is_offered_to_three_or_begun_for_them(rig):
    players = rig.table_of("AXE", "Ann", "Bob", "Cy")
    pass_out(*players)
    before = players[0].table
    assert "MATCH" not in players[0].last
    assert "refused.match_for_two" in players[0].text("MATCH").keys
    assert players[0].table == before


def test_a_match_has_no_rematch_once_the_opponent_has_left(rig):
    ann, bob = rig.table_of("AXE MATCH", "Ann", "Bob")
    pass_out(ann, bob)
    bob.text("LEAVE")
    assert "refused.nobody_to_rematch" in ann.text("AGAIN").keys


def test_a_consonant_that_was_not_dealt_is_said_to_be_so(rig):
    ann = rig.player("Ann")
    ann.text("NEW AXE MATCH BOT")
    missing = next(letter for letter in lexicon.CONSONANTS if letter not in ann.view["left"])
    assert f"{missing.upper()} isn't on this board" in ann.text(f"can I use {missing}")
