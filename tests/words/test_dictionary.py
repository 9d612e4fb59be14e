import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from wordline import words


def those(test, text):
    return [word for word in text.split() if test(word)]


def test_real_words_count():
    real = "a i qat adz nth cwm app vlog eau tinder fjord colour realise grey cafe FROGS quizzes"
    assert those(words.is_word, real) == real.split()


@pytest.mark.parametrize(
    "kind",
    [
        "bro chai croc gif spork glamping staycation",
        "uncopyrightable dermatoglyphics ambidextrously lumberjacks",
        "ab ed ew za bio bot koi max zen",
        "dwarves octopi foci pled mown snuck",
        "chile leant rebar mangos mockup cufflinks taqueria",
    ],
)
def test_informal_long_short_and_irregular_words_count(kind):
    assert those(words.is_word, kind) == kind.split()


def test_words_that_children_know_are_everyday():
    known = "snowman meatball meatballs lynx nerd phew cupcake cupcakes hippo icicles"
    assert those(words.is_everyday, known) == known.split()
    assert "cat" in words.define("lynx").meaning


def test_letters_abbreviations_names_and_misspellings_do_not():
    junk = "b x cs kb tbsp mph xiv etc london texas monday paris recieve heros quizes don't zzz"
    junk += " aeq psia erk kcal"
    assert those(words.is_word, junk) == []


def test_everyday_words_are_familiar_and_harmless():
    familiar = "a the frog jogged axe black suit perfect class grandma"
    assert those(words.is_everyday, familiar) == familiar.split()
    assert those(words.is_everyday, "qat cwm abaci queenlier mes hes martin colour") == []


def test_the_lists_agree_with_the_look_ups():
    everything = list(words.all_words())
    assert len(everything) > 130_000
    assert everything == sorted(set(everything))
    assert re.fullmatch("[a-z]+", "".join(everything))
    assert not any(map(words.is_offensive, everything))
    assert set(words.everyday_words()) < set(everything)
    for entry in islice(words.entries(), 0, 5000, 7):
        assert entry.everyday == words.is_everyday(entry.word)
        assert entry.frequency == words.frequency(entry.word)
        assert entry.pronunciations == words.pronunciations(entry.word)
        assert entry == words.entry(entry.word.upper())


def test_entries_can_be_limited_to_the_everyday_and_the_common():
    wanted = [
        each for each in islice(words.entries(), 5000) if each.everyday or each.frequency >= 3
    ]
    assert list(islice(words.entries(3), len(wanted))) == wanted


def test_frequency_is_on_the_zipf_scale():
    assert 8 > words.frequency("the") > 7 > words.frequency("frog") > words.frequency("adz") > 0
    assert words.frequency("xqzzy") == 0


def test_pronunciations_cover_names_and_contractions():
    assert words.pronunciations("frog") == (("F", "R", "AA1", "G"),)
    assert len(words.pronunciations("read")) == 2
    assert words.pronunciations("London")
    assert words.pronunciations("don't")


@pytest.mark.parametrize(
    ("form", "lemma", "ending"),
    [("yaks", "yak", "S"), ("fezzes", "fez", "IH0 Z"), ("yodeled", "yodel", "D")],
)
def test_regular_forms_sound_like_their_lemmas(form, lemma, ending):
    assert words.pronunciations(form)[0] == (*words.pronunciations(lemma)[0], *ending.split())


def test_homophones_are_other_playable_words_commonest_first():
    assert words.homophones("two") == ("to", "too")
    assert words.homophones("knight")[0] == "night"
    assert words.homophones("they're") == ("their", "there")


@pytest.mark.parametrize(
    ("word", "lemma", "clue"),
    [
        ("ran", "run", "move fast"),
        ("geese", "goose", "bird"),
        ("frogs", "frog", "croaks"),
        ("happier", "happy", "glad"),
        ("hoped", "hope", "wish"),
        ("hopped", "hop", "jump"),
        ("building", "building", "roof"),
        ("news", "news", "events"),
        ("tiger", "tiger", "stripes"),
        ("are", "be", "exist"),
        ("was", "be", "exist"),
        ("has", "have", "own"),
        ("it", "it", "thing"),
        ("who", "who", "person"),
        ("with", "with", "company"),
    ],
)
def test_a_word_gets_its_commonest_meaning(word, lemma, clue):
    definition = words.define(word)
    assert definition.lemma == lemma
    assert clue in definition.meaning


def test_every_everyday_word_has_a_short_clean_meaning():
    for meaning in {words.define(word).meaning for word in words.everyday_words()}:
        assert re.fullmatch(r"[ !#-~]{2,120}", meaning)
        assert not re.search(r"\bsexual|penis|prostitut|marijuana", meaning)


def test_adult_words_have_no_meaning():
    assert those(words.define, "orgasm brothel heroin fuck") == []


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text())
@example("\ud800")
@example("frog\x00")
@example("frog\n")
@example("a" * 50_000)
def test_junk_is_simply_not_a_word(text):
    junk = f"{text}\N{FROG FACE}"
    look_ups = [words.is_word, words.is_everyday, words.frequency, words.pronunciations]
    look_ups += [words.homophones, words.define, words.suggest, words.in_second_dictionary]
    assert [look_up for look_up in look_ups if look_up(junk)] == []
    assert words.contains_offensive(f"{text} wanker")


def test_threads_get_the_same_answers():
    sample = words.everyday_words()[::40]
    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(words.define, sample)) == list(map(words.define, sample))


def test_a_fork_amid_look_ups_can_look_up():
    script = """
import os, signal, threading
from wordline import words
def busy():
    while True:
        words.define("frog")
threading.Thread(target=busy, daemon=True).start()
for _ in range(10):
    if os.fork() == 0:
        signal.alarm(20)
        os._exit(words.define("geese").lemma != "goose")
    print(os.wait()[1])
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"0"] * 10
