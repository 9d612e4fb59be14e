"""Sheets as other programs and their users lay them out. The questions here are model-written."""

import pytest

from wordline.decks.judges import judge
from wordline.decks.question import Category, Form

ASKED = "Which planet is red?"
KAHOOT = (
    ",Quiz template,,,,,,\n,Add your questions below.,,,,,,\n"
    ",Question - max 120 characters,Answer 1 - max 75 characters,Answer 2 - max 75 characters,"
    "Answer 3 - max 75 characters,Answer 4 - max 75 characters,"
    '"Time limit (sec) \u2013 5, 10, 20",Correct answer(s) - choose at least one\n'
)
QUIZIZZ = (
    "Question Text,Question Type,Option 1,Option 2,Option 3,Option 4,Correct Answer,"
    "Time in seconds,Image Link,Answer explanation\n"
    '"Text of the question\n(required)",Question Type,Text for option 1,,,,The correct option,,,\n'
)
BLOOKET = (
    '"Blooket\nImport Template",,,,,,,\nQuestion #,Question Text,Answer 1,Answer 2,'
    '"Answer 3\n(Optional)","Answer 4\n(Optional)","Time Limit (sec)\n(Max: 300 seconds)",'
    '"Correct Answer(s)\n(Only include Answer #)"\n'
)
LETTERED = "Question,A,B,C,D,Answer\n"
PICKS = {
    "kahoot": f"{KAHOOT}1,{ASKED},Venus,Mars,Earth,,20,2\n2,,,,,,20,\n",
    "quizizz": f"{QUIZIZZ}{ASKED},Multiple Choice,Venus,,Mars,Earth,3,30,,\n",
    "blooket": f"{BLOOKET}1,{ASKED},Venus,Mars,Earth,,20,2.0\n2,,,,,,,\n",
    "gimkit": "Gimkit Spreadsheet Import Template,,,\n"
    "Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2 (Optional)\n"
    f"{ASKED},Mars,Venus,Earth\n",
    "letter key": f"{LETTERED}{ASKED},Venus,Mars,Earth,,b\nTotal,,,,,7\n",
    "text key": f"Question,1,2,3,Correct\n{ASKED},Venus,Mars,Earth,mars\n",
    "named key": f"q,option_a,option_b,option_c,key\n{ASKED},Venus,Mars,Earth,Option B\n",
    "labelled": f"{LETTERED}{ASKED},A) Venus,B) Mars,C) Earth,,B) Mars\n",
    "reversed": f"Answer,C,B,A,Question\nA,Earth,Venus,Mars,{ASKED}\n",
    "index": f"prompt,choice1,choice2,choice3,correctIndex\n{ASKED},Mars,Venus,Earth,0\n",
    "one cell": f",MCQ,Choices,Correct\n0,{ASKED},a-> Venus || b-> Mars || c-> Earth,b\n",
    "json": f'question\toptions\tanswer\n{ASKED}\t{{"A":"Venus","B":"Mars","C":"Earth"}}\tB\n',
    "python list": f"question,answer,incorrect_answers\n{ASKED},Mars,\"['Venus', 'Earth']\"\n",
    "list runs on": f"question,correct_answer,incorrect_answers\n{ASKED},Mars,Venus,Earth\n",
    "no header": f"{ASKED},Venus,Mars,Earth,B\n",
    "no header, from open trivia": f"Space,multiple,easy,{ASKED},Mars,Venus,Earth\n",
    "bars": f"topic | question | answer 1|answer2|answer3|correction\nx|{ASKED}|Venus|Mars|Earth|b",
    "no header, key first": f"{ASKED};Mars;Venus;Mars;Earth\n",
}


@pytest.fixture
def questions(reading):
    def questions(content):
        found = reading(content)
        assert found.faults == []
        return found.questions

    return questions


@pytest.mark.parametrize("layout", PICKS)
def test_every_multiple_choice_layout_gives_the_same_pick(questions, layout):
    (question,) = questions(PICKS[layout])
    assert (sorted(question.options), question.solution) == (["Earth", "Mars", "Venus"], "Mars")
    assert question.text.startswith(f"{ASKED} 1) ")
    for n, option in enumerate(question.options, start=1):
        assert f"{n}) {option}" in question.text
        assert f": {option}." in question.spoken
        assert judge(question, str(n)).right == judge(question, option).right == (option == "Mars")


def test_right_answers_are_shuffled_the_same_way_on_every_reading(questions):
    rows = "".join(f"Pet {n}?,cat,None of the above,cod,elm\n" for n in range(20))
    sheet = f"Question,Answer,Wrong 1,Wrong 2,Wrong 3\n{rows}"
    assert {question.answer for question in questions(sheet)} == {"1", "2", "3"}
    assert {question.options[3] for question in questions(sheet)} == {"None of the above"}
    assert questions(sheet) == questions(sheet)


def test_a_number_never_names_two_options(questions):
    (question,) = questions(f"{KAHOOT}1,What is 1 + 2?,3,4,12,two,20,1\n")
    assert question.options == ("12", "two", "3", "4")
    assert [n for n in ("1", "2", "3", "4", "12") if judge(question, n).right] == ["3"]


def test_any_of_several_right_options_counts(questions):
    (question,) = questions(f'{KAHOOT}1,Name a pet.,cat,elm,dog,oak,20,"1,3"\n')
    assert [judge(question, option).right for option in question.options] == [True, False] * 2


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("What is 1 + 1?,4,3,2,1,2", "'2' could be that answer or the place of '3'"),
        ("Which is a vowel?,B,A,D,F,A", "could be that answer"),
        ("Pet?,cat,elm,,,C", "none of the options"),
        ("Pet?,cat,elm,oak,ash,dog", "none of the options"),
        ("Pet?,cat,elm,oak,ash,A) elm", "none of the options"),
        ("Pet?,cat,elm,oak,ash,0", "from 0 or from 1"),
        ("Pet?,cat,,,,A", "2 to 6 different options"),
        ("Pet?,,,,,B", "no options were found"),
        ("Red means?,go,stop,,,B", "carrier keyword"),
        (f"Pet?,cat,{'elm ' * 50},{'oak ' * 50},,A", "the limit is 300"),
    ],
)
def test_a_doubtful_pick_is_named(faults, rows, cause):
    (fault,) = faults(LETTERED + rows)
    assert fault.startswith("row 2: ")
    assert cause in fault


@pytest.mark.parametrize(("keys", "solution"), [("1 1 1", "3"), ("cat cat cat", "2")])
def test_the_other_rows_show_what_a_key_column_holds(questions, keys, solution):
    rows = "".join(f"Pet {n}?,cat,elm,oak,ash,{key}\n" for n, key in enumerate(keys.split()))
    assert questions(f"{LETTERED}{rows}How many?,4,3,2,1,2\n")[-1].solution == solution


def test_keys_count_from_0_only_where_every_row_agrees(reading):
    sheet = LETTERED + "Pet?,cat,elm,,,0\nBird?,hen,oak,,,0\nTree?,cod,ash,,,1\n"
    assert [question.solution for question in reading(sheet).questions] == ["cat", "hen", "ash"]
    assert reading(sheet + "Fish?,fir,eel,,,2\n").questions == []


def test_keys_to_options_under_unknown_headings_are_not_taken_for_answers(reading):
    found = reading(f"Question,Red,Blue,Answer\n{ASKED},Venus,Mars,2\nHow many suns?,,,1\n")
    assert [(f.where, "no options were found" in f.cause) for f in found.faults] == [
        ("row 2", True)
    ]
    assert [question.answer for question in found.questions] == ["1"]


def test_options_in_the_question_itself_will_do(questions):
    sheet = 'Question,Answer\n"Which of these is a fish: cod, elm?",cod\n'
    assert questions(sheet)[0].answer == "cod"


def test_fill_in_rows_take_their_answers_from_the_option_columns(reading):
    found = reading(
        f"{QUIZIZZ}A ___ purrs.,Fill-in-the-Blank,cat,kitten,,,,30\nFun?,Poll,a,b,,,,30"
    )
    assert found.questions[0].judge.answers == ("cat", "kitten")
    assert "'Poll', which has no right answer" in found.faults[0].cause
    typed = reading(f"{BLOOKET}1,What purrs?,cat,kitten,,,20,,,typing\n")
    assert typed.questions[0].judge.answers == ("cat", "kitten")


@pytest.mark.parametrize(
    "sheet",
    [
        "Question,Answer\nThe sun is cold.,FALSE\n",
        "Question,Answer\nT/F: the sun is cold.,F\n",
        "Question,Correct Answer,Incorrect Answers\nThe sun is cold.,False,True\n",
        f"{KAHOOT}1,The sun is cold.,TRUE,FALSE,,,20,2\n",
    ],
)
def test_true_or_false(questions, sheet):
    (question,) = questions(sheet)
    assert question.text.lower().endswith("cold. 1) true 2) false")
    assert [judge(question, said).right for said in ("false", "2", "true")] == [True, True, False]


def test_true_may_be_an_ordinary_answer(questions):
    assert questions("Question,Answer\nWhat rhymes with blue?,true\n")[0].form is Form.WORD


def test_options_that_sound_alike_are_spelled_aloud(questions):
    (question,) = questions(f"{LETTERED}It is ___ dog.,their,there,,,A\n")
    assert question.spoken == "It is blank dog. One: T, H, E, I, R. Two: T, H, E, R, E."


CARDS = [("A small pet, known to purr", "cat"), ("A tree that grows acorns", "oak")]
FLASHCARDS = {
    "quizlet": "".join(f"{term}\t{meaning}\n" for meaning, term in CARDS),
    "meaning first": "".join(f'"{meaning}",{term}\n' for meaning, term in CARDS),
    "spare columns": "".join(f"\t{term}\t\t{meaning}\n" for meaning, term in CARDS),
    "headed": "Unit 3\nTerm;Definition\n" + "".join(f"{t};{m}\n" for m, t in CARDS),
    "anki": "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n#tags column:5\n"
    + "".join(f"x{t}\tNature\t<div>{m}</div>\t{t}<br>\tunit3\n" for m, t in CARDS),
}


@pytest.mark.parametrize("layout", FLASHCARDS)
def test_flashcards_ask_the_meaning(questions, layout):
    assert [(q.text, q.answer) for q in questions(FLASHCARDS[layout])] == CARDS


def test_a_first_card_is_not_taken_for_a_header(questions):
    assert [q.answer for q in questions("5+5, 10\n1+1, 2\n")] == ["10", "2"]
    assert [(q.topic, q.answer) for q in questions("Pets,Purrs?,cat\n")] == [("Pets", "cat")]
    assert [q.answer for q in questions("France\tParis\nPeru\tLima\n")] == ["Paris", "Lima"]


def test_an_example_sentence_does_not_show_its_word(questions):
    assert questions("Word,Meaning\noak,An oak grows acorns.\n")[0].text == "An ___ grows acorns."


def test_an_anki_cloze_is_a_blank(questions):
    (question,) = questions("#separator:tab\n{{c1::Lima::city}} is in Peru.\t\n")
    assert (question.text, question.answer) == ("___ is in Peru.", "Lima")


def test_a_spelling_list_is_asked_by_meaning(reading):
    found = reading("Week 3 spellings\nknight\n2. giraffes\nWednesday\nbecuase\nice cream\n")
    assert [q.answer for q in found.pack[Category.PROOFER]] == ["knight", "giraffes", "Wednesday"]
    assert [fault.where for fault in found.faults] == ["row 5", "row 6"]
    for question in found.questions:
        assert question.form is Form.LETTERS
        assert question.answer[:6].lower() not in question.text.lower()
        assert question.spoken.startswith(f"Spell {question.answer}")
        assert judge(question, " ".join(question.answer), spoken=True).right
    assert "neck" in found.questions[1].text


def test_prose_is_no_spelling_list(faults):
    (fault,) = faults("Put your packs here.\nAsk Sam if stuck.\nThanks\n")
    assert "has no header row" in fault
