"""Whole quizzes through signed webhooks, kept in tests/transcripts/ as their players met them."""

from harness.transcripts import assert_transcript

SCIENCE = """\
Question,Option 1,Option 2,Option 3,Option 4,Correct answer,Category
Which planet is nearest the sun?,Venus,Mars,Mercury,Earth,3,Space
Which of these is a mammal?,Shark,Whale,Trout,Octopus,2,Animals
What is the body's largest organ?,Liver,Heart,Brain,Skin,4,The body
"""


def answer(player):
    return player.view["question"]["answer"]


def aloud(player):
    """The right answer, as a caller would give it."""
    question = player.table.state.question
    return ", ".join(question.answer.upper()) if question.form == "letters" else question.answer


def test_a_driver(rig):
    ann = rig.player("Ann")
    ann.ring()
    ann.say("Can we do the quiz one?")
    ann.say("Just me.")
    for _ in range(3):
        ann.say(f"{aloud(ann)}.")
    ann.say("In two hundred feet, turn left onto Main Street.")
    ann.say("Say that again.")
    ann.say("Pass.")
    ann.say("Why?")
    ann.hang_up()
    ann.ring()
    while ann.view["phase"] == "playing":
        assert "verdict.right" in ann.say(f"{aloud(ann)}.").keys
    assert "quiz.over" in ann.heard[-1].keys
    ann.say("More.")
    ann.say("What's the score?")
    assert (ann.view["seats"][0]["score"], ann.view["of"]) == (9, 20)
    ann.say("Goodbye.")
    assert_transcript(rig, "quiz-driver")


def test_a_speakerphone(rig):
    car = rig.player("Car")
    car.ring()
    car.say("A four question quiz on the space pack.")
    car.say("There's two of us in the car.")
    car.say("Ann and Bob.")
    car.say("Oh, we did this one at school, didn't we?")
    car.say(f"Final answer, {aloud(car)}.")
    car.say(f"{aloud(car)}.")
    car.say("Yes.")
    car.say("Pass.")
    car.say(f"Final answer, {aloud(car)}.")
    assert car.view["winners"] == ["Bob"]
    assert_transcript(rig, "quiz-speakerphone")


def test_several_phones_on_a_teachers_multiple_choice_pack(make_rig, tmp_path):
    (tmp_path / "science.csv").write_text(SCIENCE)
    rig = make_rig(wordline_packs_dir=tmp_path)
    ann, bob, cy = rig.table_of("QUIZ PACK science", "Ann", "Bob", "Cy")
    ann.text(answer(ann))
    bob.text(f"I think it's {ann.table.state.question.solution.lower()}")
    cy.text("1")
    ann.text("1")
    ann.text(f"PLAY {answer(ann)}")
    bob.text("no idea")
    rig.wait(180)
    for player in (ann, bob, cy):
        player.text(answer(player))
    assert [seat["score"] for seat in ann.view["seats"]] == [3, 2, 1]
    assert_transcript(rig, "quiz-class")


def test_a_spelling_list_by_call(make_rig, tmp_path):
    (tmp_path / "spellings.txt").write_text("island\nnecessary\nrhythm\n")
    rig = make_rig(wordline_packs_dir=tmp_path)
    ann = rig.player("Ann")
    ann.ring()
    ann.say("A quiz on the spellings pack, just me.")
    assert "refused.spell_it" in ann.say(f"{answer(ann)}.").keys
    ann.say(f"{aloud(ann)}.")
    ann.say(f"{aloud(ann)[:-3]}.")
    ann.say("Yes.")
    ann.say(f"{aloud(ann)}.")
    assert (ann.view["phase"], ann.view["seats"][0]["score"]) == ("over", 2)
    assert_transcript(rig, "quiz-spelling-list")
