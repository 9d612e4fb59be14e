"""Answers that come amid talk, and talk that is no answer."""

import pytest
from msgspec.structs import replace

from harness.positions import LONGEST, arrange
from tests.dialog.voice.calls import FAMILY, asked, caller, cards, put, words
from wordline.decks.question import Form, MostWords, Rule
from wordline.games.wars.state import Choosing

RHYMES = replace(
    LONGEST,
    judge=MostWords(Rule(rhymes="snow"), ("toe", "dough", "so", "foe", "doe")),
    answer="toe dough",
)


def texter(rig, *question):
    ann = rig.player("Ann")
    ann.text("new wars bot relaxed")
    arrange(rig, ann, *question, partner=None)
    return ann


def test_whoever_is_asked_may_answer_plainly_after_family_talk(rig):
    car = asked(rig, table=FAMILY)
    for talk in ("come on Ann you know this one", "Ann!"):
        assert "confirm.move" not in car.say(talk).keys
    assert "Is that your final answer?" in car.say("stingy!")
    assert car.say("are you sure about that one") == ""
    car.say("yes, final answer")
    assert cards(car)


@pytest.mark.parametrize("answer", ["stingy", "stubborn"])
def test_a_texted_answer_after_a_remark_is_offered_right_or_wrong(rig, answer):
    ann = texter(rig)
    reply = ann.text(f"sorry, was making tea, {answer}")
    if "confirm.move" in reply.keys:
        assert ann.table.state.last is None
        reply = ann.text("yes")
    assert answer.upper() in reply
    assert ann.table.state.last


@pytest.mark.parametrize("table", ["new wars bot relaxed", FAMILY])
def test_a_second_thought_is_the_answer(rig, table):
    ann = asked(rig, table=table)
    assert "stubborn" in ann.say("is it strict? no no it's stubborn")


def test_the_end_of_talk_on_a_call_is_no_answer(rig):
    assert asked(rig).say("I told you we'd get there, Tuesday") == ""


@pytest.mark.parametrize("remark", ["Bless you", "Recalculating route"])
def test_two_words_of_talk_cost_no_one_word_answer(rig, remark):
    ann = texter(rig)
    ann.text(remark)
    assert ann.table.state.last is None


def test_a_list_that_fits_is_no_command(rig):
    assert "NO GO YO HO" in texter(rig, RHYMES).text("no go yo ho")


def test_a_request_is_no_list_for_having_a_word_that_fits(rig):
    assert "to pass" in texter(rig, RHYMES).text("I really don't know")


@pytest.mark.parametrize("praise", ["oh well done Edie", "clever girl", "good job Edie"])
def test_praise_is_no_answer(rig, praise):
    assert asked(rig).say(praise) == ""


def test_a_word_that_is_insisted_on_stays(rig):
    ann = caller(rig, "new axe bot", "play plums", "no no I want my word, plums")
    assert words(ann) == ["plums"]


def test_a_word_that_is_insisted_on_outlasts_another_offer(rig):
    ann = caller(rig, "new axe players Ann Bob", "play plums", "can we do the daily puzzle")
    assert "plums" in ann.say("no no I want my word, plums")
    ann.say("yes")
    assert words(ann) == ["plums"]


@pytest.mark.parametrize("plea", ["no wait they meant hill", "give him the point"])
def test_a_plea_after_a_verdict_gets_a_reason(rig, plea):
    room = caller(rig, "new quiz players Leo, Mia", "final answer banana", "yes")
    before = room.view
    assert "refused.already_marked" in room.say(plea).keys
    assert room.view == before


def test_whoever_has_just_been_asked_may_guess_in_a_question(rig):
    assert "Is that your final answer?" in asked(rig, table=FAMILY).say("is it stubborn")


def test_a_category_is_explained_when_it_is_asked_about(rig):
    ann = caller(rig, "new wars bot relaxed")
    put(ann, Choosing())
    assert "wars.categories" in ann.say("what's proofer").keys


def test_an_answer_that_fits_only_the_question_that_closed_is_called_late(rig):
    ann = rig.player("Ann")
    ann.text("new wars bot")
    arrange(rig, ann, RHYMES, partner=None)
    rig.wait(200)
    arrange(rig, ann, partner=None)
    assert "refused.too_late" in ann.text("play toe, dough, foe", after=60).keys


def test_a_final_answer_that_names_nothing_binds_nobody(rig):
    car = asked(rig, table=FAMILY)
    assert "confirm.try_again" in car.say("yeah that's our final answer").keys
    car.say("final answer stingy")
    assert cards(car)


@pytest.mark.parametrize("answered", [False, True])
def test_the_last_questions_answer_is_never_entered_for_the_next(rig, answered):
    ann, bob = rig.table_of("QUIZ", "Ann", "Bob")
    while (question := ann.table.state.question).form is not Form.WORD:
        ann.text("pass")
        bob.text("pass")
    ann.text("pass")
    bob.text("play wrong") if answered else rig.wait(200)
    assert "refused.too_late" in bob.text(f"*{question.answer}", after=20).keys
    assert "Bob" in bob.view["waiting_for"]


def test_a_starred_word_mends_a_secret_answer(rig):
    ann, bob = rig.table_of("QUIZ", "Ann", "Bob")
    while ann.table.state.question.form is not Form.WORD:
        ann.text("pass")
        bob.text("pass")
    ann.text("play emtpy")
    assert "EMPTY" in ann.text("*empty")
