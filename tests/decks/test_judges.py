import random
import re

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordline.decks.judges import Flaw, attempt, judge, looks_like_answer
from wordline.decks.question import (
    AnyWord,
    BestWord,
    Category,
    Fixed,
    Form,
    Level,
    Measure,
    MostMembers,
    MostWords,
    Nearest,
    Pick,
    Question,
    Rule,
    Spelling,
)


def ask(how, answer, text="Well?"):
    return Question("rex-001", Category.REX, text, text, answer, "Because.", Level.EASY, how)


def fixed(answer, spelling=Spelling.LOOSE, text="Well?"):
    return ask(Fixed((answer,), spelling), answer, text)


AIR, STINGY, FOUR, BEE = fixed("air"), fixed("stingy"), fixed("4"), fixed("b")
FLOUR = fixed("flour", Spelling.SPELLED)
NECESSARY = fixed("necessary", Spelling.SPELLED)
CARPET = fixed("carpet", Spelling.EXACT)
BEANS = fixed("beans", text="Don't spill the ___ now.")
PAIR = fixed("funny bunny")
ODD = ask(Pick(("amble", "simmer", "blue whale"), 2), "2")
ENDING = ask(Pick(("able", "ible"), 2, "vis"), "2")
K_TO_T = ask(AnyWord(Rule(starts="k", ends="t"), ("kit", "knot")), "kept")
LONGEST = ask(BestWord(Rule(letters_of="dinosaur"), ("sand", "rain"), Measure.LONGEST), "radios")
SHORTEST = ask(BestWord(Rule(contains="zz"), ("pizza", "puzzle"), Measure.SHORTEST), "jazz")
MOST_E = ask(BestWord(Rule(), ("tree", "bed"), Measure.MOST_OF_LETTER, "e"), "cheese")
RHYMES = ask(MostWords(Rule(rhymes="moon"), ("spoon", "tune", "noon", "soon")), "spoon tune")
COLORS = ask(MostMembers((("red",), ("gray", "silver"), ("sky blue",), ("blue",))), "red gray")
NEAREST = ask(Nearest(34), "34")
BETWEEN = ask(Pick(("between you and I", "between you and me"), 2), "2")
X_AND_Y = ask(AnyWord(Rule(uses="xy"), ("sixty",)), "galaxy")
GOAT = ask(Fixed(("greatest", "greatest of all time")), "greatest")
MOOT = ask(Fixed(("moot", "moot point")), "moot")
EVERY_KIND = [AIR, FOUR, BEE, NECESSARY, PAIR, ODD, ENDING, K_TO_T]
EVERY_KIND += [LONGEST, SHORTEST, MOST_E, RHYMES, COLORS, NEAREST]


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        (AIR, "it's air|an air|Air.|A-I-R|I think it\u2019s a i r", "chair|air or wind|air wind|"),
        (AIR, "AIR, final answer", "not air|heir|aor|wind, air"),
        (STINGY, "stingey|stnigy", "sting|stinky|stinjee"),
        (CARPET, "car-pet", "carpit|car pet"),
        (fixed("color", Spelling.SPELLED), "colour|c o l o u r", "colur|collar"),
        (fixed("theater", Spelling.EXACT), "theatre", "theeter"),
        (fixed("gray"), "grey", "greys"),
        (fixed("eight", Spelling.EXACT), "8|it's 8", "9|ate"),
        (fixed("eight", Spelling.SPELLED), "eight", "8"),
        (fixed("1000"), "thousand|a thousand|one thousand", "hundred"),
        (fixed("morning"), "morning", "mourning"),
        (fixed("filed"), "filed", "filled"),
        (fixed("Caf\u00e9"), "cafe|CAF\u00c9", "cake"),
        (fixed("The Nile"), "nile|the Nile", "the"),
        (fixed("maybe"), "maybe|it's maybe", "perhaps"),
        (FOUR, "4|four|it's 4|four times|04", "for|14|3 or 4|4 5|-4|4.5"),
        (fixed("1806"), "eighteen oh six", "eighteen six|eighteen sixteen"),
        (fixed("26"), "twenty-six|twenty six", "20 6|twenty"),
        (
            fixed("1984"),
            "1,984|nineteen eighty-four|one thousand nine hundred and eighty four",
            "84",
        ),
        (BEE, "B|the letter b|b as in boy|a B", "bee|b or c|b c"),
        (fixed("a"), "a|an A|letter a", "a e"),
        (
            fixed("c"),
            "the second C|one C|an extra c|one of the Cs",
            "the extra L|second|one c or s",
        ),
        (fixed("3"), "thrice|just thrice", "once|twice"),
        (fixed("2"), "twice|only twice", "once|thrice"),
        (fixed("dragon wagon"), "dragon's wagon|a dragons wagon", "dragon's flagon|dragon's"),
        (BETWEEN, "you and me|and me|me", "you and I|you and|and"),
        (X_AND_Y, "x-ray|X-rays|xray", "x-yay|t-shirt"),
        (BEANS, "spill the beans|the beans now", "spill|peas beans"),
        (PAIR, "a funny bunny|funny-bunny|funny bunnny", "funny|bunny funny"),
        (ODD, "2|two|the second one|number 2|Simmer!|simer|2 simmer", "1|4|1 2|amble simmer|last"),
        (ENDING, "2|ible|-IBLE|visible|i b l e", "able|visable|ibel"),
        (K_TO_T, "knight|it's kit", "night|kzt|kit kept"),
    ],
)
def test_texted_answers(question, right, wrong):
    assert [a for a in right.split("|") if not judge(question, a).right] == []
    assert [a for a in wrong.split("|") if judge(question, a).right] == []


@pytest.mark.parametrize(
    ("question", "heard", "shown"),
    [
        (AIR, "Heir.", "air"),
        (CARPET, "car pet", "carpet"),
        (fixed("selfish"), "sell fish", "selfish"),
        (fixed("ate"), "8", "ate"),
        (FOUR, "for", "4"),
        (BEE, "Bee.", "b"),
        (fixed("p"), "pee", "p"),
        (fixed("w"), "double you", "w"),
        (ODD, "to", "simmer"),
        (K_TO_T, "night", "knight"),
    ],
)
def test_speech_is_judged_by_sound(question, heard, shown):
    verdict = judge(question, heard, spoken=True)
    assert (verdict.right, verdict.shown) == (True, shown)


def test_a_word_that_was_heard_as_two_is_one():
    assert judge(fixed("kindergarten"), "kinder garden", spoken=True).right


@pytest.mark.parametrize("said", ["the pets one", "the one about pets"])
def test_an_option_may_be_pointed_at_by_one_of_its_words(said):
    assert judge(ask(Pick(("do not feed", "step on no pets", "no dogs"), 2), "2"), said).right


def test_the_recogniser_never_does_the_spelling():
    assert not judge(FLOUR, "flower", spoken=True).right
    assert not judge(ENDING, "visible", spoken=True).right
    spellings = ask(Pick(("weird", "wierd"), 1, spelled=True), "1")
    assert not judge(spellings, "weird", spoken=True).right
    assert judge(spellings, "weird").right


@pytest.mark.parametrize(
    ("question", "worst_to_best"),
    [
        (LONGEST, ["sun", "sand", "radios"]),
        (SHORTEST, ["puzzle", "pizza", "jazz"]),
        (MOST_E, ["bed", "tree", "cheese"]),
        (NEAREST, ["a hundred", "30", "thirty-five", "34"]),
        (RHYMES, ["soon soon moon", "spoon, cat and tune", "um I think noon balloon cartoon"]),
        (COLORS, ["grey silver", "sky blue, reds", "blue red sky blue"]),
    ],
)
def test_measures_rank_entries(question, worst_to_best):
    verdicts = [judge(question, answer) for answer in worst_to_best]
    scores = [verdict.score for verdict in verdicts]
    assert all(verdict.right for verdict in verdicts)
    assert scores == sorted(set(scores))


def test_only_five_entries_of_a_list_are_judged():
    assert judge(RHYMES, "cat dog hen fox spoon tune noon").shown == "spoon"


def test_a_list_repeats_only_real_words():
    assert judge(RHYMES, "cat blorp denver dog").shown == "cat dog"
    assert judge(RHYMES, "spoon blorp denver").shown == "spoon"


def test_a_hyphenated_word_is_one_entry():
    assert judge(ask(MostWords(Rule(uses="y"), ()), "yes"), "x-ray, yak").shown == "xray yak"


def test_a_rare_rhyme_may_be_spelled_like_any_known_one():
    question = ask(MostWords(Rule(rhymes="enough"), ("tough", "stuff")), "puff")
    assert judge(question, "scruff cough skiff").shown == "scruff"


def test_rhymes_allow_for_accents():
    assert judge(ask(MostWords(Rule(rhymes="cot"), ()), "hot"), "bought cat").shown == "bought"


@pytest.mark.parametrize(
    ("question", "answer", "flaw"),
    [
        (LONGEST, "dinos aur x", Flaw.NOT_ONE_WORD),
        (LONGEST, "sonid", Flaw.NOT_A_WORD),
        (LONGEST, "sounds", Flaw.BREAKS_RULE),
        (LONGEST, "dinosaur", Flaw.IN_THE_QUESTION),
        (MOST_E, "cat", Flaw.BREAKS_RULE),
        (NEAREST, "lots", Flaw.NOT_A_NUMBER),
        (COLORS, "plaid", Flaw.NOT_IN_THE_SET),
        (AIR, "wind", None),
    ],
)
def test_a_refusal_gives_its_reason(question, answer, flaw):
    verdict = judge(question, answer)
    assert (verdict.right, verdict.flaw) == (False, flaw)


@pytest.mark.parametrize("answer", ["shit", "s h i t", "it's s-h-i-t"])
def test_an_obscenity_is_not_counted_or_repeated(answer):
    question = ask(AnyWord(Rule(starts="s", ends="t"), ()), "sit")
    verdict = judge(question, answer)
    assert (verdict.right, verdict.shown, verdict.flaw) == (False, "", Flaw.OFFENSIVE)
    assert not looks_like_answer(question, answer)


@pytest.mark.parametrize(
    ("question", "answers", "chat"),
    [
        (STINGY, "stingy|mean|it's cheap|stinjy", "hang on a sec|asdfgh|hmm|5551234|?|meet me"),
        (NECESSARY, "neccesary|n e s e s a r y|needed", "no idea at all|zzzzzz"),
        (FOUR, "3|seven|900", "banana|call me on 5"),
        (BEE, "q|the letter z|the second C|the extra L|one C", "banana|7|the last one"),
        (GOAT, "golden|goodest of all time", "good luck everyone|dinner smells lovely|nice one"),
        (MOOT, "mute|mute point", "good point|pizza tonight"),
        (AIR, "x-ray|x ray|good", "good night"),
        (fixed("step on no pets"), "never odd or even", "good luck everyone|be right back"),
        (PAIR, "nice mice|good wood", "good luck|well done"),
        (COLORS, "plaid stripes|red blorp", "blorp flarn|plaid denver|good luck everyone"),
        (ODD, "1|amble|third|whale", "7|banana"),
        (ENDING, "visable|able", "banana"),
        (PAIR, "silly rabbit|hare", "what is this|i do not know"),
        (RHYMES, "cat dog|spoon", "what do i do|hang on a sec|qqq www"),
    ],
)
def test_answers_are_told_from_chat(question, answers, chat):
    assert [a for a in answers.split("|") if not looks_like_answer(question, a)] == []
    assert [a for a in chat.split("|") if looks_like_answer(question, a)] == []


@pytest.mark.parametrize("question", EVERY_KIND)
def test_bots_are_right_or_wrong_as_asked(question):
    rng = random.Random(1)
    for _ in range(20):
        assert judge(question, attempt(question, rng, right=True)).right
        if (miss := attempt(question, rng, right=False)) is not None:
            assert looks_like_answer(question, miss)
            assert judge(question, miss).score < judge(question, question.answer).score


@pytest.mark.parametrize("question", EVERY_KIND)
def test_a_question_survives_storage(question):
    assert msgspec.json.decode(msgspec.json.encode(question), type=Question) == question


def test_forms_and_solutions():
    forms = [q.form for q in (AIR, FLOUR, BEE, FOUR, ODD, PAIR, RHYMES)]
    assert forms == list(Form)
    assert [q.solution for q in (AIR, ODD, ENDING)] == ["air", "simmer", "visible"]


PIECES = [
    "a",
    "i",
    "the",
    "its",
    "air",
    "heir",
    "4",
    "for",
    "hundred",
    "and",
    "bee",
    "night",
    "spoon",
    "red",
    "sky",
    "blue",
    "2",
    ",",
    "-",
    "²",
]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(
    st.sampled_from(EVERY_KIND),
    st.text(max_size=20) | st.lists(st.sampled_from(PIECES), max_size=4).map(" ".join),
    st.booleans(),
)
def test_any_input_gets_a_tidy_verdict_that_holds_when_texted_back(question, answer, spoken):
    verdict = judge(question, answer, spoken=spoken)
    assert re.fullmatch("[a-z0-9 ]*", verdict.shown)
    assert looks_like_answer(question, answer) or not verdict.right
    if verdict.right:
        assert judge(question, verdict.shown) == verdict


@pytest.mark.parametrize("said", ["whiskey", "whisky", "alfa", "juliett", "x-ray"])
def test_a_nato_word_names_its_letter_however_it_is_spelled(said):
    assert judge(fixed(said[0]), said, spoken=True).right
