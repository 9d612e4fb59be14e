"""What each format version stored still opens, whole, and plays on."""

import json

import pytest

from harness import stored
from wordline.dialog.records import NewerError
from wordline.dialog.voice.state import Call, Cursor, Input
from wordline.store import codec

FOLDERS = range(1, stored.LATEST + 1)
every_kind = pytest.mark.parametrize("kind", stored.KINDS.values(), ids=stored.KINDS)


@pytest.fixture(params=FOLDERS, ids="v{}".format)
def thawed(request, rig):
    """Restore a state, and give the phones of Ann, Bob and Cy."""

    def thaw(name):
        path = stored.FOLDER / f"v{request.param}" / f"{name}.json"
        stored.thaw(rig, json.loads(path.read_text()))
        return [rig.player(name) for name in ("Ann", "Bob", "Cy")]

    return thaw


def records(kind, folder):
    for path in sorted((stored.FOLDER / f"v{folder}").iterdir()):
        for key, held in json.loads(path.read_text()).get("keys", {}).items():
            if key.partition(":")[0] == kind.name:
                listed = [*held.get("records", ()), *map(json.loads, held.get("index", ()))]
                yield from listed or [held["record"]]


def decode(kind, record):
    return codec.decode(kind, json.dumps(record).encode())


def without_new_fields(shape, frozen):
    if not (isinstance(shape, dict) and isinstance(frozen, dict)):
        return shape
    kept = {name: without_new_fields(part, frozen.get(name)) for name, part in shape.items()}
    if fields := frozen.get("properties"):
        kept["properties"] = {name: kept["properties"].get(name) for name in fields}
    return kept


def hands(player):
    return [len(seat["cards"]) for seat in player.view["seats"]]


@every_kind
def test_no_stored_shape_changes_without_a_new_version(kind):
    frozen = [
        stored.shape_of(kind.name, shapes)
        for shapes in map(stored.frozen_shapes, FOLDERS)
        if shapes["kinds"].get(kind.name, {}).get("version") == kind.version
    ]
    assert frozen, "this version has no fixtures yet"
    for shape in frozen:
        current = stored.shape_of(kind.name, stored.shapes())
        if kind.name in ("outbox", "mailbox"):  # They may gain fields that have defaults.
            current = without_new_fields(current, shape)
        assert current == shape


@every_kind
def test_every_kind_of_record_is_kept_and_read_whole(kind):
    kept = list(records(kind, stored.LATEST))
    assert kept
    for record in kept:
        assert json.loads(codec.encode(kind, decode(kind, record))) == record


@every_kind
def test_a_record_of_any_version_can_be_saved_as_the_current_one(kind):
    for folder in FOLDERS:
        for record in records(kind, folder):
            read = decode(kind, record)
            assert codec.decode(kind, codec.encode(kind, read)) == read


@every_kind
def test_every_kind_of_record_is_refused_from_a_newer_version(kind):
    record = next(records(kind, stored.LATEST))
    with pytest.raises(NewerError, match="has format"):
        decode(kind, record | {"version": kind.version + 1})


def test_unsent_texts_stay_in_the_format_that_the_first_release_reads():
    assert stored.KINDS["outbox"].version == stored.KINDS["mailbox"].version == 1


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


def test_a_call_that_was_owed_is_placed(rig):
    stored.thaw(rig, json.loads((stored.FOLDER / "v2" / "ring_owed.json").read_text()))
    _, bob = rig.player("Ann"), rig.player("Bob")
    rig.wait(2 * 60 * 60)
    assert bob.ringing


def test_a_finished_game_keeps_its_record_and_series(thawed):
    ann, bob, _ = thawed("axe_over")
    assert "won 1 of 1" in ann.text("SCORE")
    assert "Series: Ann 1, Bob 0" in bob.text("AGAIN")


def test_a_sealed_quiz_answer_counts(rig):
    stored.thaw(rig, json.loads((stored.FOLDER / "v2" / "quiz_sealed.json").read_text()))
    ann, bob = rig.player("Ann"), rig.player("Bob")
    bob.text("PASS")
    assert [seat["score"] for seat in ann.view["seats"]] == [1, 0]


def test_the_daily_keeps_its_puzzle_and_streak(thawed, rig):
    ann, *_ = thawed("daily")
    assert ann.table.setup.options.puzzle.best_line[0].upper() in ann.text("BEST LINE")
    assert "Practice score" in ann.text("PASS")
    rig.wait(24 * 60 * 60)
    ann.text("DAILY")
    ann.text("PASS")
    assert "Streak: 2 days" in ann.text("yes")


def test_a_call_carries_on_from_its_read_back(thawed, rig):
    ann, *_ = thawed("call_with_a_read_back")
    line = ann.table.lines[1]
    call = rig.get(Call, line.call)
    cursor = Cursor(call.response, call.prompt_id, line.news)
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


def test_a_stored_game_is_kept_beside_a_new_one(thawed):
    ann, *_ = thawed("axe_with_unsent_texts")
    before = ann.table
    ann.text("DAILY")
    assert ann.table.id != before.id
    ann.text("SWITCH BOB")
    assert (ann.table.id, ann.table.state) == (before.id, before.state)
