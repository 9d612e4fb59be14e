"""What a pack's row means, and how a faulty one is named."""

import datetime as dt

import pytest

from tests.decks.saving import CLEAN, ROWS, one_row, only, text_of, workbook_of
from wordline import resources
from wordline.decks.judges import judge, looks_like_answer
from wordline.decks.pack import read_rows
from wordline.decks.question import Category
from wordline.decks.wording import wording_faults


def test_a_clean_file(read):
    pack = read(CLEAN)
    cafe, half = pack[Category.NERD]
    assert list(pack) == [Category.VERSUS, Category.NERD]
    assert (cafe.text, cafe.spoken, cafe.why) == (ROWS[1][1], ROWS[1][1], ROWS[1][4])
    assert cafe.judge.answers == ("coffee shop", "diner")
    assert half.answer == "2.5"
    assert pack[Category.VERSUS][0].spoken == "Count a hen's legs."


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
