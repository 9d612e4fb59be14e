from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from wordline.segments import segments

CLASS = [f"Christoph{a}{b}" for a in "aeiou" for b in "lmnrst"]


@pytest.fixture
def rig(make_rig, tmp_path):
    rows = "".join(f"What is {n} plus 100?,{n + 100}\n" for n in range(12))
    (tmp_path / "sums.csv").write_text(f"Question,Answer\n{rows}")
    options = ",".join(f"It lives in the {place} for most of the year" for place in PLACES)
    rows = "".join(f"{'Think hard. ' * 8}Where is animal {n}?,{options},B\n" for n in "XY")
    (tmp_path / "long.csv").write_text(f"Question,A,B,C,D,Answer\n{rows}")
    return make_rig(wordline_packs_dir=tmp_path)


PLACES = ("sea", "desert", "forest", "city")


def answer(player):
    return player.view["question"]["answer"]


def scores(player):
    return [seat["score"] for seat in player.view["seats"]]


@pytest.mark.parametrize(
    ("body", "names", "length", "pack", "level"),
    [
        ("NEW QUIZ SOLO", 1, 10, "", None),
        ("new quiz 5 hard solo relaxed", 1, 5, "", "hard"),
        ("NEW QUIZ PACK sums 3 SOLO", 1, 3, "sums", None),
        ("new quiz solo twenty five questions", 1, 25, "", None),
        ("new quiz solo on the sums pack", 1, 10, "sums", None),
        ("NEW QUIZ 6 PLAYERS Ann, Bob", 2, 6, "", None),
        ("NEW QUIZ PLAYERS Ann, Bob 6 EASY", 2, 6, "", "easy"),
        ("NEW QUIZ PLAYERS Ann and Bob hard pack sums", 2, 10, "sums", "hard"),
        ("NEW QUIZ PLAYERS Team 1, Team 2", 2, 10, "", None),
        ("NEW QUIZ PLAYERS 3", 3, 12, "", None),
        ("a 20 question quiz on the space pack, just me", 1, 20, "space", None),
        ("can I have an easy quiz of five questions by myself", 1, 5, "", "easy"),
    ],
)
def test_options_combine(rig, body, names, length, pack, level):
    ann = rig.player("Ann")
    assert "quiz.question" in ann.text(body).keys
    quiz = ann.table.state
    assert (len(quiz.scores), quiz.length, quiz.pack) == (names, length, pack)
    assert quiz.options.level == level


@pytest.mark.parametrize(
    "body", ["NEW QUIZ 51", "new quiz solo 0", "I want a 100 question quiz, just me"]
)
def test_a_length_past_the_limit_is_refused(rig, body):
    assert "refused.quiz_length" in rig.player("Ann").text(body).keys


@pytest.mark.parametrize(
    ("body", "game"),
    [("8", "quiz"), ("the quiz one", "quiz"), ("quiz", "quiz"), ("trivia", "wars")],
)
def test_it_is_chosen_at_the_greeting(rig, body, game):
    ann = rig.player("Ann")
    assert segments(ann.text("hello")) == 2  # The carriers' notices take one.
    ann.text(body)
    assert ann.view["game"] == game


def test_a_lobby_takes_no_bot(rig):
    ann = rig.player("Ann")
    assert "BOT" not in ann.text("NEW QUIZ HARD")
    assert "refused.no_bots" in ann.text("ADD BOT").keys


@pytest.mark.parametrize("word", ["quiz", "more"])
def test_its_words_still_play_in_axe(pair, word):
    pair[0].text(word)
    assert pair[0].view["seats"][0]["words"] == [word]


def test_an_entry_is_sealed_and_only_play_changes_it(rig):
    ann, bob = rig.table_of("QUIZ PACK sums", "Ann", "Bob")
    right, told = answer(ann), len(bob.texts)
    assert "quiz.sealed" in ann.text("7").keys
    assert ann.text(right) == ann.text("8")  # Or else the reply would give the answer away.
    assert "quiz.sealed" in ann.text(f"PLAY {right}").keys
    assert (len(bob.texts), scores(bob)) == (told, [0, 0])
    assert "verdict.wrong" in bob.text("9").keys
    assert scores(bob) == [1, 0]


def test_the_clock_runs_only_with_several_phones(rig):
    ann, bob = rig.table_of("QUIZ PACK sums", "Ann", "Bob")
    cy = rig.player("Cy")
    cy.text("NEW QUIZ SOLO")
    ann.text(answer(ann))
    rig.wait(200)
    assert {"quiz.time_up", "verdict.solution", "quiz.question"} <= set(bob.last.keys)
    assert (scores(ann), ann.view["number"], cy.view["number"]) == ([1, 0], 2, 1)


def test_a_late_number_is_not_a_choice_of_game(rig):
    ann, bob = rig.table_of("QUIZ 1 PACK long", "Ann", "Bob")
    ann.text("2")
    rig.wait(200)
    bob.text("2")
    assert (bob.view["game"], bob.view["phase"]) == ("quiz", "over")


def test_alone_one_plays_against_ones_best(rig):
    ann = rig.player("Ann")
    ann.text("NEW QUIZ SOLO 1 PACK sums")
    ann.text("PASS")
    ann.text("AGAIN")
    assert "A new best" in ann.text(answer(ann))
    assert "quiz.extended" in ann.text("more").keys
    assert "2 out of 2" in ann.text(answer(ann))
    assert "quiz.record" in ann.text("SCORE").keys
    assert "quiz.extended" in ann.text("Can we have a few more questions?").keys


def test_a_long_question_keeps_the_verdict_before_it(rig):
    ann = rig.player("Ann")
    ann.text("NEW QUIZ SOLO PACK long")
    assert {"verdict.wrong", "verdict.solution", "quiz.question"} <= set(ann.text("1").keys)
    assert max(map(segments, ann.texts[-2:])) <= 2


def test_by_keypad_alone(rig):
    ann = rig.player("Ann")
    ann.text("NEW QUIZ SOLO 2 PACK sums")
    ann.ring()
    assert "verdict.right" in ann.press(f"{answer(ann)}#").keys
    assert "quiz.finished" in ann.press("*7#").keys
    assert "quiz.extended" in ann.press("9").keys


def test_thirty_phones_answering_at_once_all_count(rig):
    pupils = rig.table_of("QUIZ 2 PACK sums", *CLASS)
    for question in (1, 2):
        rig.advance(40)
        body, together = answer(pupils[0]), Barrier(len(pupils))

        def send(pupil, body=body, together=together):
            together.wait()
            return pupil.phone.text(body).status

        with ThreadPoolExecutor(len(pupils)) as threads:
            assert set(threads.map(send, pupils)) == {200}
        rig.settle()
        assert scores(pupils[0]) == [question] * 30
    assert "quiz.won" in pupils[-1].last.keys
    assert len(pupils[-1].texts) <= 5  # The seat, two questions, one acknowledgement, the result.
    assert len(pupils[0].texts) < 20
    assert "refused.not_host" in pupils[-1].text("MORE").keys
    for body in ("SCORE", "AGAIN", "SCORE", "PASS", "REPEAT"):
        pupils[0].text(body)
    assert max(segments(text) for pupil in pupils for text in pupil.texts) <= 2
