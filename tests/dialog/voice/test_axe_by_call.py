import re

import pytest
from msgspec.structs import replace

from harness.players import axe_word
from tests.dialog.voice.calls import caller, keyed, with_texter, words
from wordline.games.axe import lexicon

SOLO, BOT, SHARED = "new axe solo", "new axe bot", "new axe players Ann Bob"


def leave_only(player, consonants):
    table = player.table
    position = replace(table.state.position, lists=(lexicon.mask(consonants),))
    player.rig.put(replace(table, state=replace(table.state, position=position)))


@pytest.mark.parametrize(
    "said",
    ["Play cat.", "see a tea", "C. A. T.", "letter C, letter A, letter T", "Charlie Alpha Tango"],
)
def test_a_clear_word_is_played_and_read_back_in_one_gather(rig, said):
    ann = caller(rig, SOLO)
    assert ann.say(said).startswith("Cat")
    assert words(ann) == ["cat"]


@pytest.mark.parametrize("said", ["Tinder.", " tinder ", "How about tinder?", "Clay tinder"])
def test_a_word_that_was_not_announced_is_offered_and_silence_does_not_play_it(rig, said):
    ann = caller(rig, SOLO)
    assert "tinder" in ann.say(said)
    ann.listen()
    assert words(ann) == []
    assert "Tinder, for 6" in ann.say("Yes.")


def test_the_only_legal_homophone_is_played_and_spelled_back(rig):
    assert "Meat, M, E, A, T" in caller(rig, SOLO).say("play meet")


@pytest.mark.parametrize("reply", ["two", "the second one", "Number 2.", "K N I G H T"])
def test_night_or_knight_is_asked(rig, reply):
    ann = caller(rig, SOLO)
    assert "N, I, G, H, T" in ann.say("play night")
    assert "K, N, I, G, H, T" in ann.call.heard
    ann.say(reply)
    assert words(ann) == ["knight"]


def test_saying_night_again_settles_nothing(rig):
    ann = caller(rig, SOLO, "play night")
    assert "K, N, I, G, H, T" in ann.say("play night")
    assert words(ann) == []


@pytest.mark.parametrize(
    "no", ["No.", "oops", "no no", "Nope!", "undo", "No, that's not my word.", "wrong word"]
)
def test_no_takes_back_the_word_and_the_bots_reply(rig, no):
    ann = caller(rig, BOT, "play brand")
    assert "taken back" in ann.say(no)
    assert words(ann) == words(ann, 1) == []


@pytest.mark.parametrize("no", ["No.", "oops"])
def test_a_word_taken_back_is_not_played_or_offered_again_unless_spelled(rig, no):
    ann = caller(rig, BOT, "play brand", no)
    assert not re.search(r"(?i)brand\b", ann.say("play brand"))
    assert "Was that brand" in ann.say("B R A N D")
    assert words(ann) == []


@pytest.mark.parametrize("said", ["No, play brain.", "no no, B R A I N"])
def test_no_and_another_word_replaces_it(rig, said):
    ann = caller(rig, BOT, "play brand", said)
    assert words(ann) == ["brain"]


def test_spelling_a_like_word_after_a_wrong_play_offers_the_swap(rig):
    ann = caller(rig, BOT, "play brand")
    assert "instead" in ann.say("Brain, spelled B R A I N")
    assert words(ann) == ["brand"]
    ann.say("yes")
    assert words(ann) == ["brain"]


def test_an_unclear_no_after_a_play_offers_to_undo_it(rig):
    ann = caller(rig, BOT, "play brand")
    assert "to undo" in ann.say("Bell.")
    ann.say("yes")
    assert words(ann) == []


def test_no_undoes_after_a_silence_and_is_asked_about_after_another_command(rig):
    ann = caller(rig, BOT, "play brand")
    ann.listen()
    ann.say("score")
    assert "to undo" in ann.say("no")
    ann.say("yes")
    assert words(ann) == []


@pytest.mark.parametrize(
    "said", ["No, I told you we were going on Tuesday.", "No way!", "snow", "Yes."]
)
def test_other_speech_does_not_undo(rig, said):
    assert words(caller(rig, BOT, "play brand", said)) == ["brand"]


def test_oops_takes_back_a_word_that_ended_the_game(rig):
    ann = caller(rig, SOLO)
    leave_only(ann, "ct")
    ann.say("play cat")
    assert ann.view["phase"] == "over"
    ann.say("oops")
    assert (ann.view["phase"], words(ann)) == ("playing", [])


def test_a_word_that_would_end_the_daily_is_read_back_first(rig):
    ann = caller(rig, "daily")
    leave_only(ann, "ct")
    assert "I heard cat" in ann.say("play cat")
    assert ann.view["phase"] == "playing"


@pytest.mark.parametrize("said", ["play thick", "Thick."])
def test_a_plain_refusal_is_not_followed_by_far_fetched_offers(rig, said):
    reply = caller(rig, SOLO, "play backs").say(said)
    assert reply.startswith("Thick won't do: C was used in backs.")
    assert "1," not in reply


def test_each_miss_asks_for_a_surer_way(rig):
    ann, asked, hints = caller(rig, SOLO), [], []
    for _ in range(3):
        ann.say("brand")
        asked.append(ann.say("none"))
        hints += ann.call.gather.hints
    assert "then spell it" in asked[0]
    assert "B for boy" in asked[1]
    assert "keypad" in asked[2]
    assert "foxtrot" in hints
    assert not ann.call.gather.speech


@pytest.mark.parametrize("word", ["hint", "score", "rules"])
def test_a_command_alone_is_the_command_and_after_play_is_a_word(rig, word):
    ann = caller(rig, SOLO)
    assert "is a word too" not in ann.say(word)
    assert words(ann) == []
    ann.say(f"play {word}")
    assert words(ann) == [word]


@pytest.mark.parametrize("word", ["nice", "what", "stop", "pause", "quit", "yes"])
def test_small_talk_and_stop_words_can_be_played(rig, word):
    ann = caller(rig, SOLO)
    if "1," in ann.say(f"play {word}"):
        ann.say(" ".join(word.upper()))
    assert words(ann) == [word]


def test_a_clear_pass_passes(rig):
    assert "You pass" in caller(rig, BOT).say("Pass.")


@pytest.mark.parametrize(
    ("said", "confidence"),
    [
        ("pass", 0.1),
        ("I pen.", 0.9),
        ("I don't know", 0.9),
        ("goodbye", 0.1),
        ("bye", 0.9),
        ("leave", 0.9),
        ("forget me", 0.9),
        ("daily", 0.9),
        ("4827", 0.9),
    ],
)
def test_nothing_costly_is_done_on_a_doubtful_hearing(rig, said, confidence):
    ann = caller(rig, SOLO, "play tinder")
    before = ann.table.state
    assert ann.say(said, confidence).endswith(("Yes or no?", "or none?"))
    ann.listen()
    ann.say("no")
    assert ann.table.state == before
    assert not ann.call.ended


def test_an_unclear_yes_does_not_hang_up(rig):
    ann = caller(rig, SOLO)
    ann.say("goodbye", 0.1)
    ann.say("guess")
    assert not ann.call.ended


@pytest.mark.parametrize("reply", ["Yes.", "Yeah, that's right.", "Yes or no? Yes.", None])
def test_in_company_a_word_is_read_back_and_then_played(rig, reply):
    ann, bob = with_texter(rig, "axe")
    assert "I heard tinder" in ann.say("play tinder")
    assert words(ann) == []
    ann.say(reply) if reply else ann.listen()
    assert "TINDER" in bob.last


@pytest.mark.parametrize("reply", ["No.", "Bell.", "oops", "No, it's not."])
def test_in_company_a_word_turned_down_is_never_played(rig, reply):
    ann, _ = with_texter(rig, "axe")
    ann.say("play tinder")
    ann.say(reply)
    ann.listen()
    ann.listen()
    assert words(ann) == []


def test_a_paused_caller_in_company_cannot_skip_the_read_back(rig):
    ann = caller(rig, SHARED, "pause")
    ann.say("play tinder")
    assert words(ann) == []
    assert not ann.view["seats"][0]["away"]


def test_a_speakerphone_names_who_is_asked_and_refuses_another_players_word(rig):
    ann = caller(rig, SHARED)
    assert ann.call.gather.cue.startswith("Ann,")
    assert "Ann's turn" in ann.say("Bob, play tinder")
    assert words(ann) == words(ann, 1) == []


def test_keyed_words_are_offered_three_at_a_time(rig):
    ann = caller(rig, SOLO)
    first = ann.press(keyed("pare"))
    second = ann.press("0")
    assert "3," in first
    assert "4," not in first
    assert second.endswith(("Yes or no?", "or none?"))
    assert second != first


def test_a_whole_game_by_keypad_alone(rig):
    ann = caller(rig)
    ann.press("1")
    ann.press("1")
    assert "Hint:" in ann.press("*4#")
    while ann.view["phase"] == "playing":
        before = words(ann)
        if word := axe_word(ann):
            ann.press(keyed(word))
            ann.press("1")
            assert len(words(ann)) == len(before) + 1
        else:
            ann.press("*7#")
    assert "Rematch" in ann.press("7#")


def test_a_keyed_word_can_be_taken_back(rig):
    ann = caller(rig, SOLO)
    assert "fjord" in ann.press("35673#")
    ann.press("1")
    assert "taken back" in ann.press("*6#")


def test_a_recap_tells_the_callers_last_move_even_if_it_was_a_pass(rig):
    ann = caller(rig, "new axe bot", "play house", "I pass")
    ann.hang_up()
    assert "Welcome back. You passed, and then Bot Ada played" in ann.ring()


@pytest.mark.parametrize(
    ("word", "form"), [("aliens", "a plural"), ("sailed", "past tense"), ("aching", "I, N")]
)
def test_a_hint_says_what_form_its_word_takes(rig, monkeypatch, word, form):
    monkeypatch.setattr("wordline.games.axe.coach.hint", lambda *_: word)
    assert form in caller(rig, "new axe bot").say("hint")
