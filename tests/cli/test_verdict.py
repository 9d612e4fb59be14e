import pytest
from click.testing import CliRunner

from wordline import resources
from wordline.cli import main

PACK = """Category,Question,Answer
Word Nerd,What do hens lay?,egg
Word Nerd,Which country has Tehran as its capital?,Iran
Word Nerd,What is 3 minus 8?,-5
Word Nerd,What is missing here?,
"""


@pytest.fixture
def answer(tmp_path):
    pack = tmp_path / "quiz.csv"
    pack.write_text(PACK)
    return lambda *args: CliRunner().invoke(main, ["questions", "answer", str(pack), *args])


@pytest.mark.parametrize(
    ("row", "text", "told"),
    [
        ("2", "hens lay eggs", "Taken as: eggs\nRight: a plural"),
        ("3", "Iraq", "Wrong: it isn't what the key says"),
        ("3", "Iran or Iraq", "No answer: it makes more than one guess"),
        ("4", "-5", "Right: it gives the same number"),
    ],
)
def test_an_answer_gets_its_verdict_and_reason(answer, row, text, told):
    result = answer(row, text)
    assert (result.exit_code, told in result.output) == (0, True), result.output


@pytest.mark.parametrize(("row", "cause"), [("9", "rows 2 to 4"), ("5", "is empty")])
def test_a_row_with_no_question_is_explained(answer, row, cause):
    result = answer(row, "egg")
    assert (result.exit_code, cause in result.output) == (1, True), result.output


def test_a_card_is_named_by_its_id():
    cards = str(resources.QUESTIONS / "rex.toml")
    result = CliRunner().invoke(main, ["questions", "answer", cards, "rex-069", "raisins"])
    assert "Right" in result.output
