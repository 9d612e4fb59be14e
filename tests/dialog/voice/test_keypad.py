"""The keypad as a whole way to play."""

import re

import pytest

from harness.positions import STINGY
from tests.dialog.voice.calls import asked, caller, keyed, put, with_texter, words
from wordline import decks
from wordline.decks.judges import judge
from wordline.decks.question import Category, Form
from wordline.dialog.understanding import keys
from wordline.games.wars.state import Answering
from wordline.language.text import tidy

DECK = decks.built_in()
QUESTIONS = [DECK.question(card, each) for card in range(DECK.cards) for each in Category]


def by_keys(rig, *presses):
    ann = caller(rig)
    for each in presses:
        ann.press(each)
    return ann


def test_every_cards_answer_can_be_keyed():
    def is_offered(question):
        reading = keys.answer(question, keyed(tidy(question.answer))[:-1], advising=False)
        return any(judge(question, each.rest).right for each in reading.commands[:4])

    assert len(QUESTIONS) == 750
    assert [question.id for question in QUESTIONS if not is_offered(question)] == []


@pytest.mark.parametrize("answer", ["liger", "thursday", "spork", "fat cat"])
def test_an_answer_that_no_word_list_has_is_keyed_on_a_call(rig, answer):
    ann = asked(rig, next(q for q in QUESTIONS if q.answer.lower() == answer), hands=("", "", ""))
    ann.press(keyed(answer))
    assert "verdict.right" in ann.press("1").keys


def test_a_rare_word_can_be_keyed_to_go_out(rig):
    assert "going out with aviary" in asked(rig, hands=("aaivry", "", "")).press(
        f"*{keyed('aviary')}"
    )


def test_a_keyed_number_is_read_back_unless_it_is_right(rig):
    question = next(
        q for q in QUESTIONS if q.form is Form.NUMBER and q.category is not Category.VERSUS
    )
    assert "I heard 0" in asked(rig, question).press("0#")
    assert "verdict.right" in asked(rig, question).press(f"{question.answer}#").keys


def test_somebody_who_has_only_pressed_keys_is_told_keys(rig):
    ann = by_keys(rig, "1", "1")
    heard = [ann.call.heard, ann.press("*4"), ann.press("35673#"), ann.press("1"), ann.listen()]
    assert not [speech for speech in heard if re.search(r'[Ss]ay "', speech)]
    assert "one key a letter" in heard[0]
    assert "Press 1 for yes" in heard[2]
    assert not ann.call.gather.speech
    ann.press("*")
    assert ann.call.gather.speech


def test_one_key_at_the_greeting_does_not_stop_a_caller_speaking(rig):
    ann = by_keys(rig, "1", "1")
    ann.say("play tinder")
    assert words(ann) == ["tinder"]


def test_a_keypad_players_keys_act_within_five_seconds(rig):
    ann = caller(rig)
    for presses in ("1", "1", "*4", "*7"):
        assert ann.call.gather.timeout < 5
        assert ann.press(presses)


def test_a_command_pressed_twice_counts_once(rig):
    assert "You pass" in by_keys(rig, "1", "1").press("*7*7")


def test_star_and_a_digit_during_an_offer_is_the_command(rig):
    ann = caller(rig, "new axe solo", "play night")
    ann.call.press("*1", gap=1)
    assert "K, N, I, G, H, T" in ann.call.heard
    assert words(ann) == []


def test_a_pause_in_a_word_does_not_send_half_of_it(rig):
    ann, _ = with_texter(rig, "wars relaxed")
    put(ann, Answering(STINGY), roller=1)
    ann.listen()
    assert ann.press("*75") == ""
    assert "refused.no_keyed_word" in ann.press("2638#").keys


def test_a_five_digit_code_can_be_keyed_during_a_game(rig):
    assert "another table" in caller(rig, "new axe solo").press("11111#")


def test_in_a_noisy_room_keys_are_asked_for_on_the_keypad_alone(rig):
    ann = caller(rig)
    ann.call.noise = "and now the traffic news"
    for _ in range(3):
        if ann.call.gather.speech:
            began = rig.clock()
            ann.press("1")
            assert rig.clock() - began < 40
    for presses in ("1", "1", "35673#", "1"):
        assert not ann.call.gather.speech
        ann.press(presses)
    assert words(ann) == ["fjord"]


def test_speech_goes_to_a_long_form_model_for_a_bounded_time(rig):
    twiml = str(asked(rig, STINGY).call.reply.body)
    assert 'speechModel="experimental_conversations"' in twiml
    assert 'maxSpeechTime="15"' in twiml
