"""Speech as people really say it, and as a recogniser writes it down."""

from itertools import cycle

import pytest

from harness.positions import STINGY
from tests.dialog.voice.calls import FAMILY, asked, caller, put, silence, with_texter, words
from wordline import decks, hearing
from wordline.decks.question import Category, Form
from wordline.games.wars.state import Answering, Entry, Scooping
from wordline.words import is_word

DECK = decks.built_in()
QUESTIONS = [DECK.question(card, each) for card in range(DECK.cards) for each in Category]
PLANET = {"hands": ("planet", "", "")}


def first(form):
    return next(question for question in QUESTIONS if question.form is form)


@pytest.mark.parametrize(
    "reply",
    ["No, you misheard me.", "No, no, that's not what we want.", "Wait.", "Hang on a minute."],
)
@pytest.mark.parametrize("table", ["new wars bot relaxed", FAMILY])
def test_an_answer_is_not_judged_after_a_no_or_a_wait(rig, table, reply):
    ann = asked(rig, table=table)
    ann.say("Play stinky.")
    ann.say(reply)
    silence(ann, 15)
    assert ann.table.state.question == STINGY


@pytest.mark.parametrize(
    "reply",
    [
        "No, stingy.",
        "No, I think it's stingy.",
        "No, not stinky, stingy.",
        "No, stingy with a G.",
        "No, we wanted stingy instead.",
    ],
)
@pytest.mark.parametrize("table", ["new wars bot relaxed", FAMILY])
def test_a_correction_is_taken(rig, table, reply):
    ann = asked(rig, table=table)
    ann.say("Play stinky.")
    assert "stingy" in ann.say(reply).lower()
    assert ann.view["seats"][0]["cards"]


def test_a_word_that_went_straight_in_is_corrected_or_asked_about(rig):
    ann = caller(rig, "new axe solo", "Play frog.", "No, I wanted fog.")
    assert words(ann) == ["fog"]
    assert "to undo" in ann.say("No, that's some other thing.")


@pytest.mark.parametrize("said", ["No, you misheard me.", "Not frog.", "I didn't say frog."])
def test_a_word_that_is_denied_is_taken_back(rig, said):
    assert words(caller(rig, "new axe solo", "Play frog.", said)) == []


@pytest.mark.parametrize("talk", ["No, you can't have a cookie.", "That's not bad."])
def test_talk_over_a_read_back_does_not_rule_the_word_out(rig, talk):
    car = asked(rig, table=FAMILY)
    car.say("Final answer, sticky.")
    assert "sticky. Is that your final answer?" in car.say(talk)


@pytest.mark.parametrize(
    "reply", ["No, planets.", "No, Bob is out with planets.", "Bob going out with planets."]
)
def test_a_corrected_word_stays_with_its_player(rig, reply):
    car = asked(rig, table=FAMILY, hands=("planets", "planets", ""))
    car.say("Bob is out with planet.")
    assert "Bob going out with planets" in car.say(reply)


@pytest.mark.parametrize("said", ["passes", "Bob passes.", "Can you pass", "Can I pass?"])
def test_echoes_and_questions_about_passing_pass_nothing(rig, said):
    ann, _ = with_texter(rig, "axe")
    ann.say(said)
    ann.listen()
    assert ann.table.state.moves == ()


def test_the_echo_of_a_word_that_went_out_is_no_scoop(rig):
    ann = caller(rig, "new wars bot relaxed")
    put(ann, Scooping(1, "planet"), hands=("planets", "planet", ""))
    assert ann.say("out with planet") == ""


@pytest.mark.parametrize("said", ["No.", "No more snacks."])
def test_a_no_long_after_a_word_is_asked_about(rig, said):
    ann = caller(rig, "new axe solo", "Play frog.")
    silence(ann, 120)
    assert "to undo" in ann.say(said)
    assert words(ann) == ["frog"]


def test_the_word_and_then_its_letters_is_that_spelling():
    styles = cycle(["{0}, {1}.", "{0}. {1}, {0}.", "Play {0}, spelled {1}, {0}."])
    answers = {q.answer.lower() for q in QUESTIONS if is_word(q.answer) and len(q.answer) > 2}
    said = {w: next(styles).format(w.title(), " ".join(w.upper())) for w in sorted(answers)}
    assert [way for word, way in said.items() if hearing.spelled_letters(way) != word] == []


@pytest.mark.parametrize(
    "said", ["What?", "Pardon?", "Could you say that again?", "I didn't catch that."]
)
def test_asking_for_the_question_again(rig, said):
    assert STINGY.spoken in asked(rig).say(said)


@pytest.mark.parametrize("said", ["Slower.", "Can you slow down?"])
def test_slower_is_never_a_move(rig, said):
    for ann in (asked(rig), caller(rig, "new axe solo")):
        before = ann.table.state
        assert "a little slower" in ann.say(said)
        assert ann.table.state == before


@pytest.mark.parametrize(
    "said",
    [
        ["I'll go out with planet."],
        ["I want to go out with planet."],
        ["I'm going out. Planet."],
        ["I'm out.", "Planet."],
        ["Out with plane.", "No, I want planet instead."],
    ],
)
def test_going_out(rig, said):
    ann = asked(rig, **PLANET)
    assert "going out with planet" in [ann.say(speech) for speech in said][-1]


def test_spelling_ones_cards_does_not_sort_them(rig):
    reply = asked(rig, **PLANET).say("Out with P L E N A T.")
    assert "plenat" in reply
    assert "planet" not in reply


def test_a_bare_pass_leaves_the_scoop_open_to_those_with_the_cards(rig):
    car = caller(rig, "new wars players Ann Bob Cy Di")
    put(car, Scooping(0, "plane"), hands=("plane", "streamz", "abc", "housed"))
    assert "Bob first" in car.say("Pass.")
    car.say("Di passes.")
    assert car.view["waiting_for"] == ["Bob"]


def test_times_up_is_said_once_to_a_full_car(rig):
    car = caller(rig, "new wars players 8")
    put(car, Scooping(0, "plane"), hands=("plane", *[""] * 7))
    assert " ".join(speech for _, speech in silence(car, 80)).count("Time's up") == 1


def test_a_numbered_player_can_be_named_in_words(rig):
    car = asked(rig, table="new wars players 3", roller=2)
    assert "Player 3, I heard sticky." in car.say("Player three, play sticky.")


@pytest.mark.parametrize("said", ["The code is {}.", "I want to join game {}.", "It's {}."])
def test_joining_from_the_greeting(rig, said):
    bob = rig.player("Bob")
    bob.text("NEW AXE")
    assert "You're in" in caller(rig).say(said.format(bob.view["code"]))


def test_the_greeting_takes_a_spoken_key_and_explains_an_unknown_pack(rig):
    assert "Wordie Wars!" in caller(rig).say("Two.")
    assert "no pack" in caller(rig).say("New wars pack animals.")


def test_answers_of_each_form_in_natural_wording(rig):
    for question, said, named in (
        (STINGY, "It's a melon.", "melon"),
        (first(Form.PHRASE), "I think it's red herring.", "red herring"),
        (first(Form.LIST), "Kettle, lamp, saucer", "kettle, lamp, saucer"),
        (first(Form.LETTER), "K.", "K for king"),
        (first(Form.LETTER), "Oh.", "O for orange"),
    ):
        assert f"Was that {named}?" in asked(rig, question).say(said)


@pytest.mark.parametrize("said", ["Yes.", "Sure.", "Yeah, go with that."])
def test_yes_to_a_suggestion_agrees(rig, said):
    ann = caller(rig, "new wars bot relaxed")
    put(ann, Answering(STINGY, Entry(1, "stingy")), partner=1, hands=("", "", ""))
    ann.say(said)
    assert ann.view["seats"][0]["cards"]


def test_no_to_a_suggestion_is_not_part_of_the_answer(rig):
    ann = caller(rig, "new wars bot relaxed")
    put(ann, Answering(STINGY, Entry(1, "stingy")), partner=1)
    assert "Was that mean?" in ann.say("No, I think it's mean.")


def test_choosing_a_homophone_by_a_letter(rig):
    assert words(caller(rig, "new axe solo", "play night", "The one with a K.")) == ["knight"]


@pytest.mark.parametrize("said", ["Turn right.", "Keep left.", "Recalculating."])
def test_a_brief_satnav_is_ignored(rig, said):
    assert caller(rig, "new axe solo").say(said) == ""


def test_a_pass_that_would_end_the_daily_is_asked_about(rig):
    assert "counted try" in caller(rig, "daily").say("Pass.")


def test_nothing_follows_a_goodbye(rig):
    ann, _ = with_texter(rig, "wars")
    assert ann.say("Goodbye.").endswith("Goodbye!")


def test_a_long_wait_takes_nothing_from_the_time_to_think(rig):
    ann, bob = with_texter(rig, "axe")
    ann.say("play tinder")
    silence(ann, 270)
    bob.text("chump")
    silence(ann, 270)
    assert not ann.call.ended


def test_a_host_is_told_when_only_the_keypad_is_on(rig):
    ann = caller(rig, "new axe")
    assert silence(ann, 40)[0][1].startswith("Press 1 when you're ready to start")
