"""Talk, echo and bad transcripts."""

import re

import pytest

from harness.hearing.bench import TRANSCRIPTS
from tests.dialog.voice.calls import FAMILY, asked, caller, put, words
from wordline.games.wars.state import Choosing, Scooping

TALK = (TRANSCRIPTS / "talk.txt").read_text().splitlines()
TABLES = [
    "new axe bot",
    "new axe players Ann Bob",
    "new wars bot relaxed",
    "new wars relaxed players Ann Bob Di",
]
# From somebody who is on the phone to us, these are fair requests.
REQUESTS = ["What has a Z and a V?", "Hang on, I'm thinking about it.", "Why are you so slow?"]
FOLLOW_UPS = ("general.missed", "confirm.lapsed")  # They close an offer that is already counted.
CONFERRING = ["How about tinder?", "I don't know", "Stop!", "maybe stingy"]
BAD = [
    " ",
    "...",
    "um " * 300,
    "play " * 400,
    "the quick brown fox jumps over the lazy dog and " * 40,
    "1234567890" * 50,
    "0",
    "play \x00\x0b<Redirect/>&\ufffe",
    "out with " + "a" * 500,
    "\u4f60\u597d \U0001f600",
    "play \u00b2",
    "no " * 100,
]
OBSCENE = [
    "fuck",
    "play fuck",
    "play F U C K",
    "out with fucker",
    "define fuck",
    "no, play shit",
    "play f***",
]


def seated(rig, table):
    return asked(rig, table=table) if "wars" in table else caller(rig, table)


@pytest.fixture(params=TABLES)
def ann(request, rig):
    return seated(rig, request.param)


@pytest.mark.parametrize("table", TABLES)
def test_talk_makes_no_move_and_seldom_draws_a_comment(rig, table):
    ann = seated(rig, table)
    before, comments = ann.table.state, []
    for line in TALK[TABLES.index(table) :: len(TABLES)]:
        if (reply := ann.say(line)) and not reply.keys[0].endswith(".tip"):
            if line not in REQUESTS and not reply.keys[0].endswith(FOLLOW_UPS):
                comments.append(line)
            ann.listen()
    assert ann.table.state == before
    assert len(comments) <= 2, comments


@pytest.mark.parametrize("table", ["new axe players Ann Bob", FAMILY])
def test_people_on_a_speakerphone_can_confer(rig, table):
    ann = seated(rig, table)
    replies = [ann.say(line) for line in CONFERRING]
    assert [reply.keys[0].split(".")[1] for reply in replies if reply] == ["tip"]


def echoes(heard):
    """The whole of what was said, and each sentence of it that is more than a word."""
    sentences = re.split(r"(?<=[.?!]) ", heard)
    return [heard, *(sentence for sentence in sentences if len(sentence.split()) > 1)]


def test_the_echo_of_a_prompt_is_ignored(ann):
    before = ann.table.state
    for echo in echoes(ann.say("repeat")):
        assert ann.say(echo) == "", echo
    assert ann.table.state == before


@pytest.mark.parametrize("stage", [Choosing(), Scooping(1, "planet")])
def test_the_echo_of_a_list_of_choices_chooses_nothing(rig, stage):
    ann = caller(rig, "new wars bot relaxed")
    heard = put(ann, stage)
    before = ann.table.state
    assert [ann.say(echo) for echo in echoes(heard)] == [""] * len(echoes(heard))
    assert ann.table.state == before


def test_the_echo_of_a_played_word_plays_nothing(rig):
    ann = caller(rig, "new axe bot")
    for echo in echoes(ann.say("play meet")):
        assert ann.say(echo) == "", echo
    assert words(ann) == ["meat"]


@pytest.mark.parametrize("echo", ["Yes or no?", "or no", "Ann, I heard tinder. Yes or no?"])
def test_a_read_back_outlasts_its_echo(rig, echo):
    ann = caller(rig, "new axe players Ann Bob", "play tinder")
    assert ann.say(echo) == ""
    assert words(ann) == []
    ann.listen()
    assert words(ann) == ["tinder"]


def test_a_read_back_drowned_for_good_is_said_not_to_have_counted(rig):
    ann = caller(rig, "new axe players Ann Bob", "play tinder")
    assert "I heard tinder" in ann.say(TALK[0])
    assert "didn't count" in ann.say(TALK[0])
    ann.listen()
    assert words(ann) == []


def test_the_echo_of_an_offer_accepts_nothing(rig):
    ann = caller(rig, "new axe solo")
    ann.say(ann.say("play night"))
    ann.say("Which number, or none?")
    assert words(ann) == []


def test_bad_transcripts_make_no_move(ann):
    before = ann.table.state
    for transcript in BAD:
        assert len(ann.say(transcript, None)) < 300, ann.call.heard
        while ann.call.gather.num_digits:
            ann.say("no")
        if not ann.call.gather.speech:  # It has asked for the keypad.
            ann.listen()
    assert ann.table.state == before


def test_an_obscenity_is_never_said_back(ann):
    before = ann.table.state
    for transcript in OBSCENE:
        reply = re.sub(r"\W", "", ann.say(transcript).lower())
        assert not re.search("fuck|shit", reply)
        ann.listen()
    assert ann.table.state == before


def test_the_greeting_survives_anything(rig):
    ann = caller(rig)
    for transcript in [*OBSCENE, *BAD]:
        assert not re.search("fuck|shit", ann.say(transcript).lower())
    assert "Axe-a-Word against" in ann.say("axe a word")
