import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness import intent_examples as examples
from wordline.language import encoder, intents
from wordline.language.features import MAX_CHARACTERS
from wordline.language.text import tokens

EXAMPLES = examples.read()


def likeliest(text, among=EXAMPLES, **how):
    return intents.likeliest(intents.chances(text, encoder.load()), among, **how)


def test_the_weights_were_fitted_on_these_examples():
    assert intents.model().digest == examples.digest(), "Fit again: see prompts/intents/README.md"
    assert intents.model().intents == sorted(EXAMPLES)


def test_every_intent_has_plenty_of_examples():
    assert [intent for intent, lines in EXAMPLES.items() if len(lines) < 100] == []
    assert len(EXAMPLES["none"]) >= 1500


def test_no_example_is_given_twice():
    lines = [line.replace("{", "slot") for group in EXAMPLES.values() for line in group]
    counts = Counter(" ".join(tokens(line)) for line in lines)
    assert [line for line, count in counts.items() if count > 1] == []


def test_a_misspelt_placeholder_is_named():
    with pytest.raises(ValueError, match=r"\{nmae\} is not a placeholder"):
        list(examples.variants("call me {nmae}", 1, Random(0)))


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("Um, could you give us a little clue?", "hint"),
        ("whos winnign", "score"),
        ("Hang on a second, I'm overtaking a lorry.", "wait"),
        ("my aunt says the code is 1593", "join"),
        ("we'd love a game of wordy wars", "new"),
        ("Could you please call me Thandiwe?", "name"),
        ("PLEASE STOP SENDING ME MESSAGES", "opt_out"),
        ("take the next left after the bridge", "none"),
        ("how long should I roast a turkey", "none"),
        ("call me later", "none"),
        ("couldn't stop texting my sister", "none"),
        ("", "none"),
        ("\N{THUMBS UP SIGN}", "none"),
    ],
)
def test_a_sentence_is_placed_surely(text, intent):
    best, chance = likeliest(text)
    assert best == intent
    assert chance >= 0.6


def test_an_intent_that_is_out_of_place_counts_as_none():
    assert likeliest("what does fjord mean", ["hint", "score", "no such intent"])[0] == "none"


def test_intents_that_come_to_the_same_thing_are_pooled():
    assert likeliest("yes that's right", ["again"], same_as={"yes": "again"})[0] == "again"


def test_an_intent_may_be_favoured():
    found = {"hint": 0.3, "none": 0.7}
    assert intents.likeliest(found, ["hint"], favour={"none": 0.1})[0] == "hint"


def test_plain_sentences_are_placed_without_the_encoder():
    assert intents.likeliest(intents.chances("could you give us a clue"), EXAMPLES)[0] == "hint"


def test_a_missing_encoder_is_logged_and_the_games_still_play(make_rig, tmp_path, caplog):
    ann = make_rig(wordline_encoder=str(tmp_path)).player("Ann")
    assert "encoder_missing" in caplog.text
    ann.text("NEW AXE SOLO")
    assert "axe.hint_clue" in ann.text("give us a little clue").keys


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text(), st.sets(st.sampled_from(sorted(EXAMPLES))))
def test_any_text_gets_chances_and_slots_from_itself(text, among):
    assert likeliest(text, among)[0] in among | {"none"}
    assert sum(intents.chances(text).values()) == pytest.approx(1)
    assert intents.pick(text, "word") in text


def test_only_the_start_of_a_huge_text_is_read():
    start = "who is winning".ljust(MAX_CHARACTERS)
    assert likeliest(start + "goodbye " * 100_000) == likeliest(start)


@pytest.mark.parametrize(
    ("text", "slot", "filling"),
    [
        ("ooh let's try garden then", "word", "garden"),
        ("I said fog, not frog", "word", "fog"),
        ("omg i can make FINAL", "word", "FINAL"),
        ("What does 'quixotic' mean?", "word", "quixotic"),
        ("what does that mean", "word", ""),
        ("you can call me Mary Ann please", "name", "Mary Ann"),
        ("and zoë is playing too", "name", "zoë"),
        ("what are Xavier's cards", "name", "Xavier"),
        ("change my name", "name", ""),
        ("add a computer player", "name", ""),
        ("is T still there", "letter", "t"),
        ("what letters are left", "letter", ""),
    ],
)
def test_a_slot_is_picked_out(text, slot, filling):
    assert intents.pick(text, slot) == filling


def test_an_unknown_slot_is_named():
    with pytest.raises(ValueError, match="'colour' is not a slot"):
        intents.pick("red", "colour")


@pytest.mark.skipif(sys.platform != "linux", reason="Threads are counted in /proc.")
def test_the_encoder_starts_no_thread():
    """Its runtime's telemetry is one, and so is a thread pool. Neither survives a fork."""
    script = (
        "import os; from wordline.language import encoder;"
        "threads = lambda: len(os.listdir('/proc/self/task')); before = threads();"
        "encoder.load()(['hello']); print(threads() - before)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "0"
