"""`wordline questions check` and `list`, given packs."""

import json

from click.testing import CliRunner

from tests.decks.saving import CLEAN
from wordline.cli.questions import questions


def test_the_commands_read_packs(tmp_path):
    good, bad = tmp_path / "good.csv", tmp_path / "bad.csv"
    good.write_bytes(CLEAN.encode())
    bad.write_text("Category,Question,Answer\nProofer,Q?,\n")
    run = CliRunner().invoke
    listed = run(questions, ["list", str(good)]).output.splitlines()
    assert [json.loads(line)["answer"] for line in listed] == ["coffee shop", "2", "2.5"]
    assert run(questions, ["check", str(good)]).exit_code == 0
    for command in ("check", "list"):
        result = run(questions, [command, str(good), str(bad), str(tmp_path / "gone.csv")])
        assert result.exit_code == 1
        assert f"{bad}: row 2: Answer is empty" in result.output
        assert "gone.csv: can't be read" in result.output


def test_list_gives_the_sound_rows_while_check_exits_1(tmp_path):
    (path := tmp_path / "pets.csv").write_text(
        "Which pet purrs?\tcat\nWhich barks?\t\nBleats?\tgoat\n"
    )
    listed, checked = (
        CliRunner().invoke(questions, [verb, str(path)]) for verb in ("list", "check")
    )
    assert [json.loads(line)["answer"] for line in listed.stdout.splitlines()] == ["cat", "goat"]
    assert (listed.exit_code, listed.stderr) == (0, f"{path}: row 2: Answer is empty\n")
    assert checked.exit_code == 1
    assert "row 1: read as Question, then Answer" in checked.output
