from io import BytesIO

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from wordline.cli.sheet import sheet
from wordline.site.sheet import render_sheet


def test_one_page_holds_two_sheets_and_the_instructions():
    (page,) = PdfReader(BytesIO(render_sheet())).pages
    text = page.extract_text()
    assert "".join(text.split()).count("BCDFGHJKLMNPQRSTVWXYZ") == 2
    assert text.count("Points") == text.count("Total") == 8
    assert text.index("How to play") > text.rindex("Total")
    assert "highest total wins" in " ".join(text.split())


def test_the_command_writes_the_same_sheet(tmp_path):
    result = CliRunner().invoke(sheet, [str(tmp_path / "sheet.pdf")])
    assert result.exit_code == 0
    assert (tmp_path / "sheet.pdf").read_bytes() == render_sheet()


@pytest.mark.parametrize(
    ("name", "cause"), [("missing/sheet.pdf", "No such file or directory"), (".", "Is a directory")]
)
def test_an_unwritable_path_gets_one_line(tmp_path, name, cause):
    result = CliRunner().invoke(sheet, [str(tmp_path / name)])
    assert result.exit_code == 1
    assert result.output == f"Error: {tmp_path / name} can't be written: {cause}\n"
