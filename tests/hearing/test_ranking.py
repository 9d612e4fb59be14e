import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordline import words
from wordline.dialog.commands import WORDINGS
from wordline.games.axe.listening import vocabulary as axe_vocabulary
from wordline.hearing import Expected, Vocabulary, hear

COMMANDS = {
    verb: WORDINGS["heard"][verb]
    for verb in ("yes", "no", "pass", "repeat", "score", "hint", "letters", "oops", "again")
}
MENU = WORDINGS["categories"]


def in_axe(*tries, allows=lambda word: True):
    return hear(tries, Expected(axe_vocabulary(), allows, COMMANDS))


def clean(hearing):
    return [guess.value for guess in hearing.guesses if guess.clean]


def offered(hearing):
    return [guess.value for guess in hearing.guesses[:3]]


@pytest.mark.parametrize(
    ("transcript", "word"),
    [
        ("Play fjord.", "fjord"),
        ("PLAY FJORD", "fjord"),
        ("Um, I'll play fjord, please.", "fjord"),
        ("My word is fjord", "fjord"),
        ("How about fjord?", "fjord"),
        ("Fjord, final answer.", "fjord"),
        ("Hang on, let me get past this truck. Play fjord.", "fjord"),
        ("Lay fjord.", "fjord"),
        ("By word is fjord", "fjord"),
        ("playfjord", "fjord"),
        ("Play fjord. " * 30, "fjord"),
        ("Pläy\u200b ｆｊｏｒｄ 🚗", "fjord"),  # noqa: RUF001
        ("play 40", "forty"),
        ("play key board", "keyboard"),
        ("play hint", "hint"),
        ("play play", "play"),
        ("play thanks", "thanks"),
        ("play meet", "meat"),
    ],
)
def test_a_marked_word_is_clean(transcript, word):
    hearing = in_axe(transcript)
    assert (hearing.marked, hearing.talk, clean(hearing)) == (True, False, [word])
    assert hearing.guesses[0].is_word


@pytest.mark.parametrize("transcript", ["Tinder.", " tinder ", "Um, tinder", "tinder tinder"])
def test_a_lone_word_is_not_marked(transcript):
    hearing = in_axe(transcript)
    assert (hearing.marked, hearing.spelled, clean(hearing)) == (False, False, ["tinder"])


def test_any_legal_word_can_be_played_however_rare():
    for word in random.Random(1).sample(axe_vocabulary().words, 40):
        assert word in clean(in_axe(f"Play {word}."))
        assert clean(in_axe("-".join(word.upper()))) == [word]


def test_homophones_are_all_clean_until_one_is_spelled():
    assert set(clean(in_axe("play night"))) == set(clean(in_axe("night"))) == {"night", "knight"}
    assert set(clean(in_axe("play 8"))) == {"eight", "ate"}
    assert clean(in_axe("night, spelled K N I G H T")) == ["knight"]


def test_the_literal_reading_need_not_be_legal():
    assert in_axe("Um, play teem.").literal == "teem"
    assert in_axe("T double E M").literal == "teem"
    assert in_axe("final answer: cat, hat, mat").literal == "cat hat mat"
    assert not in_axe("final answer: cat, hat, mat").talk


def test_a_marker_alone_names_no_word():
    hearing = in_axe("My word is...")
    assert (hearing.marked, hearing.literal) == (True, "")
    assert not any(guess.is_word for guess in hearing.guesses)


def test_a_misheard_spelling_is_mended_but_not_clean():
    hearing = in_axe("F-W-O-R-D")
    assert (hearing.spelled, clean(hearing), offered(hearing)[0]) == (True, [], "sword")


def test_a_lost_final_s_is_offered():
    assert "magnets" in offered(in_axe("Magnet."))


@pytest.mark.parametrize(
    ("transcript", "meaning"),
    [("Pass.", "pass"), ("Um, hint please", "hint"), ("No, no.", "no"), ("Play again", "again")],
)
def test_a_command_comes_before_the_word_it_also_is(transcript, meaning):
    best = in_axe(transcript).guesses[0]
    assert (best.value, best.is_word, best.clean) == (meaning, False, True)


def test_a_mangled_name_is_found():
    best = hear(["The Taurus wrecks"], Expected(phrases=COMMANDS | MENU)).guesses[0]
    assert (best.value, best.clean) == ("Thesaurus Rex", False)


def test_tries_add_up():
    for word in ("brain", "drain", "train", "grain"):
        assert offered(in_axe(f"Play {word}s.", "V-R-A-I-N"))[0] == word


def test_earlier_noise_does_no_harm():
    assert offered(in_axe("In two miles, turn left.", "", "F-W-O-R-D"))[0] == "sword"


def test_a_clean_latest_try_wins():
    assert in_axe("play pride", "P-R-I-D-E", "papa romeo", "prize").guesses[0].value == "prize"


def test_the_last_few_legal_words_are_found():
    left = {"qoph", "vex", "jinx", "waltz", "zax"} & set(axe_vocabulary().words)
    found = [g.value for g in in_axe("play sticker", allows=left.__contains__).guesses if g.is_word]
    assert set(found) <= left
    assert offered(in_axe("play walls", allows=left.__contains__))[0] == "waltz"
    assert offered(in_axe("play drinks", allows=left.__contains__))[0] == "jinx"


def test_a_refused_word_is_not_offered():
    hearing = in_axe("play pride", allows=lambda word: word != "pride")
    assert "pride" not in [guess.value for guess in hearing.guesses]


@pytest.mark.parametrize("transcript", ["play shit", "f***", "Play s***.", "S-H-I-T", "oh shit no"])
def test_an_obscenity_is_never_said_back(transcript):
    hearing = hear([transcript], Expected(Vocabulary(["shit", "ship"])))
    assert hearing.literal == ""
    assert {guess.value for guess in hearing.guesses} <= {"ship"}


def test_an_innocent_word_misheard_as_an_obscenity_is_offered():
    assert "ship" in offered(in_axe("play shit"))


def test_nothing_heard_or_expected_gives_no_guess():
    assert hear([], Expected(axe_vocabulary())).guesses == in_axe("…").guesses == ()
    assert hear(["fjord"], Expected()).guesses == ()
    assert hear(["fjord"], Expected(Vocabulary([]), phrases={"x": ["", "🚗"]})).guesses == ()


def test_one_transcript_is_not_taken_for_several():
    with pytest.raises(TypeError, match="sequence of transcripts"):
        hear("fjord", Expected())


PIECES = "play|my word is|um|double|letter|as in|for|spelled|B|W|I|a|oh|see|ING|echo|boy|it's|8|**"
JUNK = st.text() | st.lists(st.sampled_from(PIECES.split("|")), max_size=9).map(" ".join)
HAND = Expected(Vocabulary(["boy", "echo", "being", "a"]), phrases={"no": ["no"]})


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(st.lists(JUNK, max_size=3))
def test_any_transcript_gives_a_sound_hearing(tries):
    hearing = hear(tries, HAND)
    chances = [guess.chance for guess in hearing.guesses]
    assert chances == sorted(chances, reverse=True)
    assert 0 <= sum(chances) <= 1 + 1e-6
    assert not words.contains_offensive(hearing.literal)


def test_threads_hear_alike():
    transcripts = ["Lay thicker.", "F-W-O-R-D", "Delta, Oskar, Gulf", "What's this score?"] * 4
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(in_axe, transcripts)) == list(map(in_axe, transcripts))
