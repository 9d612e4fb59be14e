"""A pack reads the same however it was saved, and a file that can't be read says why."""

import csv
import io
import sys
import zipfile

import pytest

from tests.decks.saving import (
    CLEAN,
    HEADER,
    ROWS,
    ods_of,
    one_row,
    only,
    text_of,
    workbook_of,
    xls_of,
)
from wordline.decks.question import Category

FORMS = {
    "semicolons and decimal commas": text_of(ROWS, ";").replace("2.5", "2,5"),
    "tabs": text_of(ROWS, "\t"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": text_of(ROWS, "\t").encode("utf-16"),
    "unmarked utf-16": CLEAN.encode("utf-16-be"),
    "windows-1252, curly": CLEAN.replace("'", "\u2019").encode("cp1252"),
    "old mac line ends": text_of(ROWS, lineterminator="\r"),
    "spaces round quotes": text_of(ROWS, quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "separator hint": "sep=;\n" + text_of(ROWS, ";"),
    "title and gaps": text_of([["Question, answer, fun"], [], *ROWS[:2], [""] * 5, *ROWS[2:]], ";"),
    "columns reversed": text_of([row[::-1] for row in ROWS]),
    "extra column": text_of([["Notes", *row] for row in ROWS] + [["Ask Sam"]]),
    "trailing separators": text_of([HEADER] + [[*row, ""] for row in ROWS[1:]]),
    "code fence": f"```csv\n{CLEAN}```\n",
    "pasted twice": CLEAN + CLEAN,
    "loose names": CLEAN.replace("Answer", " ANSWERS (use |)")
    .replace("Word Nerd", "wordnerd")
    .replace("Us vs. Them", "US VS  THEM"),
    "2.0": CLEAN.replace(",2,", ",2.0,"),
    "decomposed accent": CLEAN.replace("é", "e\u0301").replace("a hen", "a\u00a0hen"),
    "ods": ods_of(ROWS),
    "xls": xls_of(ROWS),
    "xlsx": workbook_of(
        [["Quiz"], [], *([None, *[2 if c == "2" else c for c in row]] for row in ROWS)]
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_questions(read, form):
    assert read(FORMS[form], "other.dat") == read(CLEAN)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("word", ["café", "piñata", "Müller", "à la carte", "£5", "€5"])
def test_one_accent_in_a_short_file_is_read_rightly(read, encoding, word):
    asked = f"Who said {word} first?"
    assert only(read(text_of(one_row(asked, "Ann")).encode(encoding))).text == asked


def test_a_euro_sign_in_the_wrong_encoding_is_refused(faults):
    garbled = "Who paid €5?".encode().decode("cp1252")
    assert "garbled" in faults(text_of(one_row(garbled, "Ann")))[0]


def zip_bomb():
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook_of(ROWS))) as source,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as bomb,
    ):
        for name in source.namelist():
            bomb.writestr(name, source.read(name).replace(b"Half of five?", b"x" * 25_000_000))
    return out.getvalue()


BAD_FILES = {
    "no header row": lambda: "",
    "row 2: the header has no Answer column": lambda: "Quiz\nCategory,Question\nProofer,Q?",
    "two columns are headed Answer": lambda: "Question,Answer,Correct answer\n",
    "says which option is right": lambda: "Question,Answer 1,Answer 2\nPet?,cat,dog\n",
    "add one that names the columns": lambda: "Sums,Two and two?,4,1,easy\n",
    "no questions": lambda: text_of([HEADER]),
    'row 5: a cell that starts with "': lambda: CLEAN + 'Proofer,"Open,cat\nProofer,Q?,dog\n',
    "isn't text": lambda: bytes(range(256)),
    "isn't a spreadsheet": lambda: workbook_of(ROWS)[:500],
    "limit of 5 MB": lambda: CLEAN + "\n" * 5 * 2**20,
    "over 5,000 questions": lambda: text_of([HEADER, *[ROWS[1]] * 5001]),
    "too big once unpacked": zip_bomb,
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_gets_one_fault(faults, cause):
    (fault,) = faults(BAD_FILES[cause]())
    assert cause in fault


@pytest.mark.skipif(sys.platform != "linux", reason="needs an enforced memory limit")
def test_a_value_in_the_far_corner_is_refused(faults):
    (fault,) = faults(workbook_of(ROWS, lambda sheet: sheet.cell(1_048_576, 16_384, "x")))
    assert "far-off cells" in fault


@pytest.mark.parametrize(("style", "shown"), [("0%", "7%"), ("0.0%", "7%"), ('0.00"%"', "0.07")])
def test_a_percentage_reads_as_it_is_shown(read, style, shown):
    def format_answer(sheet):
        sheet["C2"].number_format = sheet["Z9"].number_format = style

    assert only(read(workbook_of(one_row("Share?", 0.07), format_answer))).answer == shown


@pytest.mark.parametrize("saved", [ods_of, xls_of])
def test_a_percentage_in_any_workbook_reads_as_it_does_in_csv(read, saved):
    def rows(half, eighth):
        return [
            *[["", "", "", ""]] * 2,
            ["Question", "Spoken", "Why", "Answer"],
            ["What share is a half?", "", "", half],
            ["What share is an eighth?", "", "", eighth],
            ["What is a half as a decimal?", "", "", "0.5"],
        ]

    assert read(saved(rows(0.5, 0.125))) == read(text_of(rows("50%", "12.5%")))


def test_a_huge_empty_range_is_ignored(read):
    def format_corner(sheet):
        sheet.cell(1_048_576, 16_384).number_format = "0.00"

    assert read(workbook_of(ROWS, format_corner)) == read(CLEAN)


def test_visible_sheets_with_a_header_are_read_and_merged_cells_fill_down(read):
    def add_sheets(cover):
        table, hidden = cover.parent.create_sheet(), cover.parent.create_sheet()
        hidden.sheet_state = "hidden"
        for row in (*one_row("One?", "cat"), [None, "Two?", "dog"]):
            table.append(row)
            hidden.append(row)
        table.merge_cells("A2:A3")

    pack = read(workbook_of([["Read me"]], add_sheets))
    assert [question.answer for question in pack[Category.NERD]] == ["cat", "dog"]


def test_questions_on_a_sheet_with_no_header_are_not_dropped_in_silence(faults):
    def add_sheet(first):
        first.parent.create_sheet("More").append(["Word Nerd", "Two?", "dog"])

    (fault,) = faults(workbook_of(one_row("One?", "cat"), add_sheet))
    assert fault == "sheet 'More', row 1: has a question, but no header above it"
