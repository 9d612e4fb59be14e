"""Partners in Wordie Wars: bots that wait, second thoughts, and answers that might be allowed."""

import pytest
from msgspec.structs import replace

from harness.positions import LONGEST, STINGY, arrange
from tests.dialog.voice.calls import caller, put, silence, with_texter
from wordline.decks.question import Fixed, MostMembers, Pick, Spelling
from wordline.engine.game import Strength
from wordline.games.wars.state import Answering, Choosing

PICK = replace(STINGY, judge=Pick(("bellow", "murmur", "shriek"), 2), answer="2")
OTHER = replace(STINGY, id="rex-y", judge=Fixed(("brave",)), answer="brave")
LANDS = replace(
    LONGEST,
    judge=MostMembers((("north america",), ("south america",), ("asia",), ("europe",))),
    answer="asia europe",
)


def stage(player):
    return player.table.state.stage


def hands(player):
    return [len(hand) for hand in player.table.state.hands]


@pytest.fixture
def four(rig):
    """Ann rolls, with Bob."""
    players = rig.table_of("WARS", "Ann", "Bob", "Cy", "Di")
    arrange(rig, players[0])
    return players


@pytest.fixture
def alone(rig):
    """Ann rolls, with Bot Ada."""
    (ann,) = rig.table_of("WARS", "Ann")
    arrange(rig, ann, hands=("", "", ""))
    return ann


# A bot partner


@pytest.mark.parametrize("body", ["ASK", "ask Ada", "Ask Bot Ada", "what do you think?", "AGREE"])
def test_by_text_a_bot_partner_speaks_only_when_asked(rig, alone, body):
    assert "ASK" in alone.last
    rig.wait(150)
    assert stage(alone).suggestion is None
    assert "wars.suggestion" in alone.text(body).keys
    assert stage(alone).question == STINGY


def test_asking_somebody_else_changes_nothing(alone):
    assert "refused.not_your_partner" in alone.text("ASK Max").keys
    assert stage(alone) == Answering(STINGY)


def test_asking_a_person_or_nobody_is_explained(four):
    ann, bob, cy, _ = four
    assert "wars.thinking" in ann.text("ASK").keys
    assert "wars.suggest_first" in bob.text("ASK").keys
    assert "refused.nobody_to_ask" in cy.text("ASK").keys


def test_by_call_a_bot_partner_speaks_at_half_time(rig):
    ann = caller(rig, "new wars bot")
    assert "wars.suggestion" not in put(ann, Answering(STINGY), partner=1).keys
    at = next(at for at, speech in silence(ann, 45) if "Bot Ada" in speech)
    assert 28 <= at <= 42
    assert stage(ann).question == STINGY


def test_a_caller_may_ask_sooner(rig):
    ann = caller(rig, "new wars bot relaxed")
    put(ann, Answering(STINGY), partner=1)
    assert "Bot Ada" in ann.say("What do you think?")
    assert stage(ann).suggestion


def test_a_caller_is_told_who_answered(rig):
    ann, bob = with_texter(rig, "wars")
    put(ann, Answering(STINGY), roller=1, partner=0)
    bob.text("stingy", after=0)
    heard = ann.listen()
    assert heard.startswith("Bob")
    assert "verdict.right" in heard.keys


# Second thoughts


def test_agree_takes_the_suggestion_that_the_caller_heard(rig):
    ann, bob = with_texter(rig, "wars")
    put(ann, Answering(STINGY), partner=1)
    bob.text("PLAY stingy", after=0)
    ann.listen()
    bob.text("PLAY stormy", after=0)
    assert "verdict.right" in ann.say("agree").keys


def test_a_spelled_suggestion_is_passed_on_as_it_was_spelled(rig):
    ann, bob = with_texter(rig, "wars")
    spelled = replace(STINGY, judge=Fixed(("stingy",), Spelling.SPELLED))
    put(ann, Answering(spelled), roller=1, partner=0)
    ann.say("play S T I N J Y")
    ann.say("yes")
    assert "Ann suggests STINJY" in bob.last


def test_agree_takes_nothing_that_is_still_to_be_heard(rig):
    ann, bob = with_texter(rig, "wars")
    put(ann, Answering(STINGY), partner=1)
    bob.text("PLAY stormy", after=0)
    assert "Bob suggests stormy" in ann.say("agree")
    assert stage(ann).question == STINGY


@pytest.mark.parametrize(
    ("first", "suggestion", "correction", "after", "following"),
    [
        (STINGY, "stormy", "sticky", 1, Answering(OTHER)),
        (STINGY, "stormy", "stingy", 15, Answering(OTHER)),
        (STINGY, "stormy", "stingy", 15, Answering(LONGEST)),
        (PICK, "1", "2", 15, Choosing()),
    ],
)
def test_a_late_correction_is_not_taken_for_what_follows(
    rig, four, first, suggestion, correction, after, following
):
    ann, bob, *_ = four
    arrange(rig, ann, first)
    bob.text(suggestion)
    ann.text("AGREE")
    arrange(rig, ann, roller=1, partner=None)
    rig.put(replace(ann.table, state=replace(ann.table.state, stage=following)))
    assert "refused.late_correction" in bob.text(correction, after=after).keys
    assert stage(ann) == following
    bob.text(correction)
    assert stage(ann) != following


def test_a_partners_wrong_answer_to_the_next_question_is_final(rig, four):
    ann, bob, *_ = four
    bob.text("stormy")
    ann.text("AGREE")
    arrange(rig, ann, OTHER, roller=1, partner=None)
    assert "verdict.wrong" in bob.text("bossy", after=15).keys


def test_a_sealed_entry_can_be_changed_but_not_by_a_remark(rig, four):
    ann, bob, cy, di = four
    arrange(rig, ann, LONGEST)
    cy.text("plum", after=31)
    assert "in place of PLUM" in cy.text("playground")
    for remark in ("hurry", "PASS"):
        assert "refused.entry_stands" in cy.text(remark).keys
    ann.text("planet", after=31)
    di.text("PASS")
    assert hands(bob) == [0, 0, 1, 0]


def test_the_answering_side_has_no_dictionary_while_the_question_is_open(rig, four):
    ann, bob, cy, _ = four
    bob.text("stormy")
    assert "refused.define_in_question" in bob.text("DEFINE stingy").keys
    assert "general.definition" in cy.text("DEFINE stingy").keys
    arrange(rig, ann, LONGEST)
    ann.text("plum")
    for player in four:
        assert "refused.define_in_question" in player.text("DEFINE plenty").keys


# One phone


def test_a_roll_call_starts_from_the_roller(rig):
    ann = rig.player("Ann")
    ann.text("NEW WARS PLAYERS Ann Bob Cy Di")
    arrange(rig, ann, LONGEST, roller=2, partner=None)
    assert ann.view["waiting_for"] == ["Cy", "Di", "Ann", "Bob"]


@pytest.mark.parametrize(
    ("question", "entries", "cards"),
    [
        (LONGEST, ["planet", "planet", "plum"], [2, 0, 0]),
        (LANDS, ["asia europe", "europe asia", "PASS"], [2, 0, 0]),
        (LANDS, ["north america", "north america, south america, asia", "asia"], [0, 1, 0]),
    ],
)
def test_what_was_said_aloud_does_not_count_again(rig, question, entries, cards):
    ann = rig.player("Ann")
    ann.text("NEW WARS PLAYERS Ann Bob Cy")
    arrange(rig, ann, question, partner=None)
    replies = [ann.text(entry) for entry in entries]
    assert "wars.said_already" in replies[1].keys
    assert hands(ann) == cards


def test_on_separate_phones_the_same_entry_ties(rig, four):
    arrange(rig, four[0], LONGEST, partner=None)
    for player in four:
        player.text("planet", after=31)
    assert hands(four[0]) == [1, 1, 1, 1]


# Disputes


def test_opponents_hear_of_an_objection_once(four):
    ann, _, cy, di = four
    ann.text("stormy")
    assert "ALLOW" not in f"{cy.texts}{di.texts}"
    assert "wars.put_to_them" in ann.text("that should count").keys
    assert all("wars.disputable" in opponent.last.keys for opponent in (cy, di))
    told = len(cy.texts)
    assert "refused.objected_already" in ann.text("OBJECT").keys
    assert len(cy.texts) == told
    assert "refused.nothing_to_object_to" in di.text("OBJECT").keys


def test_opponents_hear_of_a_near_answer_unasked(rig, four):
    ann, _, cy, di = four
    arrange(rig, ann, replace(STINGY, judge=Fixed(("on the ball",)), answer="on the ball"))
    ann.text("PLAY on the wall")
    assert all("wars.disputable" in opponent.last.keys for opponent in (cy, di))


def test_why_explains_the_last_question(four):
    ann, _, cy, _ = four
    assert "refused.nothing_to_explain" in ann.text("why?").keys
    ann.text("stingy")
    assert "Answer: STINGY. It rhymes with dingy." in cy.text("WHY")


@pytest.mark.parametrize(("said", "told"), [("play stingy", False), ("pass", True)])
def test_a_caller_hears_why_only_after_a_miss(rig, said, told):
    ann = caller(rig, "new wars bot relaxed")
    put(ann, Answering(STINGY))
    heard = ann.say(said)
    if stage(ann) == Answering(STINGY):
        heard = ann.say("yes")
    assert ("dingy" in heard) == told
    assert "dingy" in ann.say("tell me why")


# Levels


@pytest.mark.parametrize("level", [Strength.EASY, Strength.HARD])
def test_a_level_is_that_of_the_cards_and_of_every_bot(rig, level):
    ann = rig.player("Ann")
    ann.text(f"NEW WARS {level} RELAXED")
    assert [seat.bot for seat in ann.table.seats] == [None, level, level]
    levels = set()
    for _ in range(8):
        question = ann.table.state.question
        levels |= {question.level} if question else set()
        ann.text("PASS")
    assert levels == {level}


def test_a_level_adds_no_bot_to_a_full_table(rig):
    ann = rig.player("Ann")
    ann.text("NEW WARS EASY PLAYERS 8")
    assert (len(ann.table.seats), ann.table.bots, ann.table.state.level) == (8, (), "easy")
