import csv
import datetime as dt
import io
import json
import sys
import zipfile
from itertools import groupby, starmap

import openpyxl
import pytest
import xlwt
from click.testing import CliRunner

from wordline import resources
from wordline.cli.questions import questions
from wordline.decks.judges import judge, looks_like_answer
from wordline.decks.pack import read_rows
from wordline.decks.question import Category
from wordline.decks.wording import wording_faults

HEADER = ["Category", "Question", "Answer", "Spoken", "Why"]
ROWS = [
    HEADER,
    ["Word Nerd", 'Ann\'s "café", in English?', "coffee shop|diner", "", "It's French; say so."],
    ["Us vs. Them", "How many legs has a hen?", "2", "Count a hen's legs.", ""],
    ["Word Nerd", "Half of five?", "2.5", "", ""],
]


def text_of(rows, delimiter=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, **options).writerows(rows)
    return out.getvalue()


def workbook_of(rows, change=lambda sheet: None):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(out)
    return out.getvalue()


def ods_of(rows):
    """A number is a percentage, and like cells side by side are written once, as Calc does."""

    def cells(value, run):
        kind = "string" if isinstance(value, str) else f'percentage" office:value="{value}'
        return (
            f'<table:table-cell table:number-columns-repeated="{len([*run])}" '
            f'office:value-type="{kind}"><text:p>{value}</text:p></table:table-cell>'
        )

    def lines(row, run):
        inside = "".join(starmap(cells, groupby(row)))
        repeats = f'table:number-rows-repeated="{len([*run])}"'
        return f"<table:table-row {repeats}>{inside}</table:table-row>"

    body = f'<table:table table:name="Quiz">{"".join(starmap(lines, groupby(rows)))}</table:table>'
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f"<office:document {names}>{body}</office:document>")
    return out.getvalue()


def xls_of(rows):
    """A number is a percentage."""
    book, out = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Quiz")
    for y, row in enumerate(rows):
        for x, value in enumerate(row):
            shown = "General" if isinstance(value, str) else ("0%", "0.0%")[y % 2]
            sheet.write(y, x, value, xlwt.easyxf(num_format_str=shown))
    book.save(out)
    return out.getvalue()


@pytest.fixture
def read(reading):
    def read(content, name="quiz.csv"):
        found = reading(content, name)
        assert found.faults == []
        return found.pack

    return read


def only(pack):
    ((question,),) = pack.values()
    return question


def one_row(question, answer, category="Word Nerd"):
    return [HEADER[:3], [category, question, answer]]


CLEAN = text_of(ROWS)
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


def test_a_clean_file(read):
    pack = read(CLEAN)
    cafe, half = pack[Category.NERD]
    assert list(pack) == [Category.VERSUS, Category.NERD]
    assert (cafe.text, cafe.spoken, cafe.why) == (ROWS[1][1], ROWS[1][1], ROWS[1][4])
    assert cafe.judge.answers == ("coffee shop", "diner")
    assert half.answer == "2.5"
    assert pack[Category.VERSUS][0].spoken == "Count a hen's legs."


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


@pytest.mark.parametrize(
    ("cell", "announced", "sent"),
    [
        ("12.00", "12", "twelve"),
        ("1,000", "1000", "one thousand"),
        ("-5.0", "-5", "minus five"),
        ("The Nile | Nile river", "The Nile", "nile"),
        ("piñata", "piñata", "pinata"),
        ("90°", "90 degrees", "ninety degrees"),
        ("5²", "5 squared", "five squared"),
        ("10²³", "10 to the power 23", "10 to the power 23"),
        ("1½", "1 1/2", "1 1/2"),
        ("1969-07-20", "July 20, 1969", "20th of July 1969"),
        ("20/07/1969", "July 20, 1969", "7/20/1969"),
        ("4-Jul", "July 4", "july 4th"),
        (dt.date(1969, 7, 20), "July 20, 1969", "20 July 1969"),
        (dt.time(3, 30), "3:30", "3:30"),
        (0.1 + 0.2, "0.3", "0.3"),
    ],
)
def test_answers_are_recovered(read, cell, announced, sent):
    save = text_of if isinstance(cell, str) else workbook_of
    question = only(read(save(one_row("What, or when?", cell))))
    assert question.answer == announced
    for answer in (*question.judge.answers, sent):
        assert judge(question, answer).right
        assert looks_like_answer(question, answer)
    assert not judge(question, "seven").right


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (["", "Which of the following is a fish?", "cod"], "speaks of options"),
        (["", "<img src='x.png'>What is this?", "cod"], "needs its picture"),
        (["", "V2hhdCBpcyB0aGUgY2FwaXRhbD8=", "UGFyaXM="], "Base64"),
        (["Proofer", " ", "cat"], "Question is empty"),
        (["Proofer", "Q?", " | "], "Answer is empty"),
        (["Proofer", "Q" * 181, "cat"], "181 characters; the limit is 180"),
        (["Proofer", "Red", " or blue?", "red"], "more cells than the header"),
        (["Proofer", "Q?", "Stop"], "carrier keyword"),
        (["Proofer", "Q?", "cat|?"], "'?' can't be judged"),
        (["Proofer", "Q?", "cat\ndog"], "put | between answers"),
        (["Proofer", "Q?", "#NAME?"], "spreadsheet error"),
        (["Proofer", "Q?", "1.000"], "could be 1 or 1000"),
        (["Proofer", "Q?", "1.23E+11"], "shortened"),
        (["Proofer", "When?", "01/02/1990"], "day first or month first"),
        (["Proofer", "Half of one?", "2-Jan"], "date that the spreadsheet made"),
        (["Proofer", "When?", "2026-07-04 00:00:00"], "date that the spreadsheet made"),
        (["Proofer", "What is π?", "pi"], "'π', which a plain text message can't carry"),
        (["Proofer", "A cafÃ©?", "diner"], "garbled"),
        (["Proofer", "Oh shit?", "cat"], "Question has an offensive word"),
        (["Proofer", "FIRST?", "dog"], "repeats the question in row 3"),
    ],
)
def test_a_faulty_row_is_named_and_the_rest_plays(reading, row, cause):
    found = reading(text_of([["Title"], *one_row("First?", "cat", "Proofer"), [], row]))
    (fault,) = found.faults
    assert fault.where == "row 5"
    assert cause in fault.cause
    assert only(found.pack).text == "First?"


@pytest.mark.parametrize("save", [text_of, workbook_of])
def test_every_fault_is_given_by_spreadsheet_row(faults, save):
    rows = [[], *one_row("Two\nlines?", "cat"), [], ["Proofer", "", ""], ["", "Q?", ""]]
    assert faults(save(rows)) == [
        "row 5: Question is empty",
        "row 5: Answer is empty",
        "row 6: Answer is empty",
    ]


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


def test_a_question_split_at_its_comma_is_caught(faults):
    (fault,) = faults("Category,Question,Answer,Spoken\nWord Nerd,In Greek, what is it?,hippo\n")
    assert fault.startswith("row 2: Answer looks like the end of the question")


@pytest.mark.parametrize("text", ["{{ 7*7 }} {% x %} {0} %s", "<Hangup/> R&D", "=1+1", '"A" is?'])
def test_text_stays_text(read, text):
    unquoted = "\n".join("\t".join(row) for row in one_row(text, "cat"))
    assert only(read(unquoted)).text == text


def test_a_caller_must_spell_a_spelling_question(read):
    question = only(read(text_of(one_row("Spell the armored rider.", "knight", "Proofer"))))
    assert judge(question, "K N I G H T", spoken=True).right
    assert not judge(question, "night", spoken=True).right


def test_the_example_is_as_well_worded_as_the_cards():
    pack = read_rows(resources.QUESTIONS / "packs" / "space.csv").pack
    assert list(pack) == list(Category)
    assert [(q.text, f) for own in pack.values() for q in own for f in wording_faults(q)] == []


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


def test_rows_below_a_bad_quote_still_play(reading):
    found = reading('Question,Answer\n"In "Up", who flies?",Carl\n"Open,cat\nPurrs?,cat\n')
    assert [fault.where for fault in found.faults] == ["row 2", "row 3"]
    assert [(row.number, row.question.text) for row in found.rows] == [(4, "Purrs?")]


@pytest.mark.parametrize(
    ("name", "category", "topic"),
    [
        ("", Category.NERD, ""),
        ("Science", Category.NERD, "Science"),
        ("Profer", Category.PROOFER, ""),
    ],
)
def test_any_category_will_do(read, name, category, topic):
    question = only(read(text_of(one_row("Purrs?", "cat", name))))
    assert (question.category, question.topic) == (category, topic)


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("Tom&#039;s &quot;pal&quot; &amp;amp; foe?", 'Tom\'s "pal" & foe?'),
        ("<div>Pumps <b><i>blood</i></b>?</div><br>", "Pumps blood?"),
        ("One<br/>two&nbsp;three?[sound:a.mp3]", "One two three?"),
        ("What is 5<sup>2</sup>?", "What is 5 squared?"),
        ("Who%20is%20Tom%27s%20pal%3F", "Who is Tom's pal?"),
        ("Is 1 < 2 and 3 > 2 by 50%?", "Is 1 < 2 and 3 > 2 by 50%?"),
        ("What do the <b> and <br> tags do?", "What do the <b> and <br> tags do?"),
    ],
)
def test_markup_is_decoded(read, cell, text):
    question = only(read(text_of(one_row(cell, "salt &amp; pepper<br>"))))
    assert (question.text, question.answer) == (text, "salt & pepper")


def test_initials_and_numerals_keep_their_capitals_by_voice(read):
    asked = "Which US state, NOT in the UK, drew the USA into World War II? Use HEART and ___."
    spoken = "Which US state, not in the UK, drew the USA into World War II? Use heart and blank."
    assert only(read(text_of(one_row(asked, "Hawaii")))).spoken == spoken
