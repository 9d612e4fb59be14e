"""What each format version stored still opens, whole, and plays on."""

import json

import pytest

from harness import stored
from wordline.dialog.records import UnreadableError
from wordline.dialog.voice.state import Call, Cursor, Input
from wordline.store import codec

CURRENT = stored.FOLDER / f"v{codec.VERSION}"


@pytest.fixture(params=range(1, codec.VERSION + 1), ids="v{}".format)
def thawed(request, rig):
    """Restore a state, and give the phones of Ann, Bob and Cy."""

    def thaw(name):
        path = stored.FOLDER / f"v{request.param}" / f"{name}.json"
        stored.thaw(rig, json.loads(path.read_text()))
        return [rig.player(name) for name in ("Ann", "Bob", "Cy")]

    return thaw


def records():
    for path in sorted(set(CURRENT.iterdir()) - {CURRENT / "shapes.json"}):
        for key, held in json.loads(path.read_text())["keys"].items():
            for record in held.get("records", [held["record"]] if "record" in held else []):
                yield stored.KINDS[key.partition(":")[0]], record


def hands(player):
    return [len(seat["cards"]) for seat in player.view["seats"]]


def test_no_stored_shape_changes_without_a_new_version():
    assert stored.shapes() == json.loads((CURRENT / "shapes.json").read_text())


def test_every_kind_of_record_is_kept_and_read_whole():
    assert {kind for kind, _ in records()} == set(stored.KINDS.values())
    for kind, record in records():
        assert json.loads(codec.encode(codec.decode(kind, json.dumps(record).encode()))) == record


def test_every_kind_of_record_is_refused_from_a_newer_version():
    for kind, record in dict(records()).items():
        with pytest.raises(UnreadableError, match="has format"):
            codec.decode(kind, json.dumps(record | {"version": codec.VERSION + 1}).encode())


def test_a_lobby_keeps_its_code_and_options_and_a_guesser_stays_locked_out(thawed):
    ann, bob, cy = thawed("lobby")
    assert "locked for an hour" in bob.text(f"JOIN {ann.view['code']} Bob")
    cy.text(f"JOIN {ann.view['code']} Cy")
    assert "own consonants" in ann.text("GO")
    assert "needs at least 4" in ann.text("cat")
    assert "Ann 6, Cy 0" in ann.text("tinder")


def test_unsent_texts_go_out_and_axe_plays_on(thawed, rig):
    ann, bob, _ = thawed("axe_with_unsent_texts")
    rig.wait(5)
    assert "TINDER +6. #2 Bob: CHUMP +5" in bob.last
    assert "Ann 10, Bob 5" in ann.text("flaw")


def test_a_finished_game_keeps_its_record_and_series(thawed):
    ann, bob, _ = thawed("axe_over")
    assert "won 1 of 1" in ann.text("SCORE")
    assert "Series: Ann 1, Bob 0" in bob.text("AGAIN")


def test_the_daily_keeps_its_puzzle_and_streak(thawed, rig):
    ann, *_ = thawed("daily")
    assert ann.table.setup.puzzle.best_line[0].upper() in ann.text("BEST LINE")
    assert "Practice score" in ann.text("PASS")
    rig.wait(24 * 60 * 60)
    ann.text("DAILY")
    assert "Streak: 2 days" in ann.text("PASS")


def test_a_call_carries_on_from_its_read_back(thawed, rig):
    ann, *_ = thawed("call_with_a_read_back")
    line = ann.table.lines[1]
    call = rig.get(Call, line.call)
    cursor = Cursor(call.response, call.said_key, line.news)
    heard = rig.service.turn(call.id, "anonymous", cursor, Input("yes"), lambda said: said.speech)
    assert "Chump, for 5" in heard
    assert [seat["words"] for seat in ann.view["seats"]] == [["tinder"], ["chump"]]


def test_you_choose_takes_a_choice(thawed):
    ann, *_ = thawed("wars_choosing")
    ann.text("1")
    assert ann.view["question"]["category"] == "Proofer"


def test_a_suggestion_can_be_agreed_to(thawed):
    ann, *_ = thawed("wars_suggestion")
    assert "STINGY is right" in ann.text("AGREE")
    assert hands(ann) == [1, 1, 0]


def test_a_sealed_answer_wins_when_the_stored_deadline_falls(thawed, rig):
    ann, *_ = thawed("wars_sealed")
    rig.wait(200)
    assert hands(ann) == [0, 0, 1]


def test_a_scoop_can_be_won(thawed):
    ann, bob, cy = thawed("wars_scoop")
    bob.text("OUT master")
    cy.text("PASS")
    assert ann.view["winners"] == ["Bob"]


def test_a_challenge_can_be_conceded(thawed):
    ann, *_ = thawed("wars_challenge")
    assert "PLNAE is eliminated" in ann.text("PASS")


def test_a_won_game_of_wars_has_a_rematch(thawed):
    ann, *_ = thawed("wars_over")
    assert ann.view["winners"] == ["Bob"]
    assert "Rematch" in ann.text("AGAIN")
