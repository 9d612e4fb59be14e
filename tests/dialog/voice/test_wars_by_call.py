import re

import pytest
from msgspec.structs import replace

from harness.players import hand_word
from harness.positions import LONGEST, STINGY
from tests.dialog.voice.calls import FAMILY, asked, caller, cards, keyed, put, with_texter
from wordline.decks.question import Category, Fixed, Form, MostMembers, Pick, Spelling
from wordline.games.wars.state import Answering, Choosing, Scooping


def question(judge, answer, category=Category.PROOFER):
    return replace(STINGY, judge=judge, answer=answer, category=category)


SPELL = question(Fixed(("separate",), Spelling.SPELLED), "separate")
EXACT = question(Fixed(("separate",), Spelling.EXACT), "separate")
LETTER = question(Fixed(("b",), Spelling.EXACT), "b")
NUMBER = question(Fixed(("40",)), "40")
PICK = question(Pick(("bellow", "murmur", "shriek"), 2), "2")
SPELLINGS = question(Pick(("recieve", "receive"), 2, spelled=True), "2")
PHRASE = question(Fixed(("on the ball",)), "on the ball", Category.REX)
LIST = question(MostMembers((("king",), ("queen",), ("rook",))), "king queen rook", Category.VERSUS)
HANDS = {"hands": ("aelnpt", "aelnpst", "")}


@pytest.mark.parametrize(
    ("open_question", "said", "right"),
    [
        (STINGY, "play stingy", True),
        (STINGY, "I think it's stingy", True),
        (STINGY, "S T I N G Y", True),
        (STINGY, "play sticky", False),
        (SPELL, "S E P A R A T E", True),
        (SPELL, "S E P E R A T E", False),
        (EXACT, "separate, spelled S E P E R A T E", False),
        (LETTER, "B as in boy", True),
        (LETTER, "play bravo", True),
        (LETTER, "bee", True),
        (LETTER, "D", False),
        (LETTER, "It should lose the B.", True),
        (LETTER, "It should lose the D.", False),
        (NUMBER, "forty", True),
        (NUMBER, "Play 14.", False),
        (PICK, "murmur", True),
        (PICK, "the second one", True),
        (PICK, "play three", False),
        (SPELLINGS, "R E C E I V E", True),
        (SPELLINGS, "Number two.", True),
        (SPELLINGS, "R E C I E V E", False),
        (PHRASE, "final answer on the ball", True),
        (PHRASE, "play red herring", False),
    ],
)
def test_a_right_answer_counts_at_once_and_any_other_is_read_back(rig, open_question, said, right):
    ann = asked(rig, open_question, hands=("", "", ""))
    before, reply = ann.table.state, ann.say(said)
    if not right:
        assert reply.endswith("Yes or no?")
        assert ann.table.state == before
        reply = ann.say("yes")
    assert ann.table.state != before
    assert ("verdict.solution" not in reply.keys) == right


def test_a_mumbled_right_answer_is_read_back(rig):
    assert "Was that stingy?" in asked(rig).say("play stingy", 0.2)


@pytest.mark.parametrize(
    ("open_question", "other", "transcripts"),
    [
        (
            STINGY,
            Fixed(("miserly",)),
            ["sticky", "play stanza", "stink tea"],
        ),
        (
            SPELL,
            Fixed(("rhythm",), Spelling.SPELLED),
            ["play separate", "S E P E R A T E", "sepr8"],
        ),
        (LETTER, Fixed(("d",)), ["pea", "play V", "beat"]),
        (NUMBER, Fixed(("14",)), ["fifty", "for tea", "play fifteen"]),
        (PICK, replace(PICK.judge, right=1), ["shriek", "mermaid", "three"]),
        (PHRASE, Fixed(("red herring",)), ["on the wall", "play on the bull"]),
    ],
)
def test_what_a_caller_hears_of_a_wrong_answer_does_not_depend_on_the_answer(
    rig, open_question, other, transcripts
):
    ann = caller(rig, "new wars bot relaxed")

    def reply(to, said):
        if ann.call.gather.num_digits:
            ann.press("0")
        put(ann, Answering(to))
        return ann.call.gather.hints, ann.say(said), ann.call.gather.hints, ann.call.gather.timeout

    for said in transcripts:
        assert reply(open_question, said) == reply(replace(open_question, judge=other), said)


def test_a_spread_of_the_built_in_questions_can_be_answered_by_voice(rig):
    ann, deck = caller(rig, "new wars bot relaxed"), rig.service.env.questions("")
    for card in range(0, deck.cards, 25):
        for category in set(Category) - {Category.VERSUS}:
            each = deck.question(card, category)
            put(ann, Answering(each), hands=("", "", ""))
            answer = ", ".join(each.answer.upper()) if each.form is Form.LETTERS else each.answer
            ann.say(f"Play {answer}.")
            assert len(cards(ann)) >= 2, each.id


@pytest.mark.parametrize("open_question", [SPELL, SPELLINGS])
def test_saying_a_word_is_not_spelling_it(rig, open_question):
    ann = asked(rig, open_question)
    reply = ann.say("play receive")
    assert "I heard" not in reply
    assert re.search("spell|number", reply)


def test_the_recogniser_is_never_told_the_answer(rig):
    ann = asked(rig)
    assert "stingy" not in ann.call.gather.hints
    assert "stingy" not in ann.say("hint")


def test_an_answer_turned_down_costs_nothing(rig):
    ann = asked(rig)
    ann.say("play sticky")
    ann.say("no")
    ann.listen()
    assert ann.table.state.question == STINGY


def test_a_late_yes_is_no_answer_to_the_next_question(rig):
    assert asked(rig).say("Yes.") == ""


@pytest.mark.parametrize(("word", "right"), [("separate", True), ("seperate", False)])
def test_a_keyed_misspelling_is_read_back_like_any_other_and_stays_wrong(rig, word, right):
    ann = asked(rig, SPELL)
    assert ann.press(keyed(word)).startswith("I heard S, E, P for Peter")
    assert ("The answer is" not in ann.press("1")) == right


@pytest.mark.parametrize("said", ["Thesaurus Rex.", "three", "The Sorus Rex."])
def test_a_category_is_chosen_by_name_or_number(rig, said):
    ann = caller(rig, "new wars bot relaxed")
    put(ann, Choosing())
    if ann.say(said).endswith("Yes or no?"):
        ann.say("yes")
    assert ann.table.state.question.category is Category.REX


def test_a_partners_suggestion_is_heard_and_agreed_with(rig):
    ann, bob = with_texter(rig, "wars")
    put(ann, Answering(STINGY), partner=1)
    bob.text("PLAY stingy", after=0)
    assert "Bob suggests stingy" in ann.listen()
    assert "stingy" in ann.say("agree").lower()
    assert cards(ann)


@pytest.mark.parametrize(
    "said",
    [
        "Di is out with planet",
        "Dye is out with planet.",
        "Dee's going out with P L A N E T",
        "Di is out with plan it",
        "out with papa lima alpha november echo tango",
    ],
)
def test_anyone_on_a_speakerphone_goes_out_after_a_read_back(rig, said):
    ann = asked(rig, table=FAMILY, hands=("", "", "aelnpt"))
    assert "Di going out with planet" in ann.say(said)
    assert ann.view["out"] is None
    ann.say("yes")
    assert ann.view["out"] == {"name": "Di", "word": "planet"}


def test_a_word_that_the_cards_lack_is_refused_without_listing_what_they_make(rig):
    reply = asked(rig, **HANDS).say("out with zombie")
    assert "Zombie needs" in reply
    assert "planet" not in reply


def test_a_bluff_is_spelled_back_and_can_be_challenged(rig):
    ann = asked(rig, table=FAMILY, **HANDS)
    assert "T, E, L, P, A, N" in ann.say("Ann is out with T E L P A N")
    ann.listen()
    assert ann.view["out"]["word"] == "telpan"
    assert "isn't in my dictionary" in ann.say("challenge")


def test_a_scoop_is_read_back_and_wins(rig):
    ann = caller(rig, "new wars bot relaxed")
    put(ann, Scooping(1, "plane"), hands=("aelnpst", "aelnp", ""))
    assert "going out with planets" in ann.say("play planets")
    assert "You win with planets" in ann.say("yes")


def test_us_versus_them_is_one_think_and_then_a_roll_call(rig):
    ann = caller(rig, FAMILY)
    assert "Think it over" in put(ann, Answering(LIST))
    assert ann.say("What about the king and the queen?") == ""
    ann.say("ready")
    for name, answer in [("Ann", "king"), ("Bob", "king, queen and rook"), ("Di", "rook")]:
        assert ann.call.gather.cue.startswith(f"{name},")
        result = ann.say(f"final answer {answer}")
    assert "Bob takes that one" in result


def test_a_quiet_seat_in_a_roll_call_is_passed_over(rig):
    ann = caller(rig, FAMILY)
    put(ann, Answering(LONGEST))
    ann.say("we're ready")
    while not ann.listen():
        pass
    assert ann.call.gather.cue.startswith("Bob,")


def test_a_whole_game_by_keypad_alone(rig):
    ann = caller(rig)
    ann.press("2")
    ann.press("1")
    for _ in range(200):
        game = ann.table.state
        if game.over:
            break
        if game.scoop:
            ann.press("*7#")
        elif word := hand_word(ann, ann.view["seats"][0]["name"]):
            ann.press(f"*{keyed(word)}")
        else:
            answer = game.question.answer if game.question else "1"
            ann.press(keyed(answer))
        if ann.call.gather.num_digits:
            ann.press("1")
    assert ann.view["phase"] == "over"
    assert cards(ann)


def test_a_first_timer_is_told_what_a_partner_a_category_and_a_solo_are(rig):
    ann = caller(rig, "trivia")
    opening = ann.say("just me")
    assert "Your partner is Bot Ada. The category is " in opening
    assert len(opening.split()) <= 60
    solo = next(heard for _ in range(12) if "No partner." in (heard := ann.say("pass")))
    assert "wars.solo_means" in solo.keys


def test_a_family_is_asked_for_a_final_answer_whatever_its_form(rig):
    ann = caller(rig, FAMILY)
    rhyme = question(Fixed(("snake cake",)), "snake cake")
    assert 'Ann, say "final answer", then' in put(ann, Answering(rhyme))
