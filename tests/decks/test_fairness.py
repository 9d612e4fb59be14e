"""The judge reads keys and sentences as a teacher would. The phrasings are model-written."""

import pytest

from wordline.decks.judges import Reason, given, handed_in, judge, looks_like_answer
from wordline.decks.question import (
    AnyWord,
    Category,
    Fixed,
    Level,
    MostMembers,
    MostWords,
    Nearest,
    Pick,
    Question,
    Rule,
    Spelling,
)
from wordline.language.text import tidy


def ask(how, text="Well?", category=Category.NERD):
    answer = how.answers[0] if isinstance(how, Fixed) else ""
    return Question("pack-1", category, text, text, answer, "", Level.EASY, how)


def keyed(key, text="Well?", spelling=Spelling.LOOSE, category=Category.NERD):
    return ask(Fixed((key,), spelling), text, category)


PARIS = keyed("Paris", "What is the capital of France?")
CRANE = keyed("crane", "A tall bird and a machine share which name?")
PLANETS = ask(Pick(("Venus", "Mercury", "Mars"), 2), "Which planet is nearest the sun?")
RHYMES = ask(MostWords(Rule(rhymes="blue"), ("shoe",)), "List rhymes for BLUE.")
PIECES = ask(MostMembers((("king",), ("queen",), ("rook",), ("pawn",))), "List chess pieces.")
B_WORD = ask(AnyWord(Rule(starts="b"), ("bat",)), "Find a word that starts with B.")


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        (keyed("Iran"), "iran|Irann", "Iraq|Oran"),
        (keyed("Iceland"), "Icelnad", "Ireland"),
        (keyed("Gambia"), "the Gambia", "Zambia"),
        (
            keyed("Henry VIII", "Which king had six wives?"),
            "henry 8|Henry the Eighth|king henry the 8th",
            "Henry VII|Henry|Henry the seventh|Henry XIII",
        ),
        (keyed("WWII"), "ww2|world war two|the second world war", "WWI|WWIII|world war 1"),
        (keyed("World War II"), "world war two|WW2|it was World War 2", "World War I"),
        (keyed("F#"), "f#|F sharp|it's f sharp", "F|G#|F flat"),
        (keyed("C++"), "c++|c plus plus", "C|C#"),
        (keyed("(Charles) Dickens"), "Dickens|charles dickens", "Charles|Austen"),
        (keyed("Jane Austen", "Who wrote Emma?"), "Austen|Austen wrote it", "Jane|Jane Eyre"),
        (keyed("Dickens", "Who wrote Oliver Twist?"), "Charles Dickens", "Mark Twain"),
        (keyed("New York", "Which city never sleeps?"), "new york city", "York"),
        (keyed("Africa"), "it's in Africa", "South Africa"),
        (keyed("Pacific Ocean", "Which ocean is largest?"), "the pacific", "ocean|Atlantic Ocean"),
        (keyed("platypus or echidna"), "platypus|an echidna|echidna or platypus", "otter"),
        (keyed("sofa/couch"), "sofa|couch", "chair"),
        (keyed("What is lemonade?"), "lemonade|what is lemonade", "what is cola"),
        (keyed("salt & pepper"), "pepper and salt|salt, pepper|it's pepper & salt", "salt"),
        (keyed("three hundred and sixty six"), "366|three hundred sixty-six days", "365"),
        (keyed("-5", "What is 3 minus 8?"), "negative 5|it's -5|minus five|3 minus 8 is -5", "5"),
        (keyed("1/2"), "one half|a half|half|0.5|\u00bd|1 over 2", "1/3|2|12"),
        (keyed("2.5"), "two and a half|2 1/2|two point five", "25"),
        (keyed("3rd"), "third|3", "4th"),
        (keyed("40"), "forty (40)|XL|idk like 40|20+20=40", "14|10+4=14"),
        (keyed("8 legs"), "8|eight|eight legs", "6|six legs"),
        (keyed("XIV", "Write 14 in Roman numerals."), "xiv", "14|XVI"),
        (keyed("egg", "What do hens lay?"), "eggs|hens lay eggs", "hens lay bricks"),
        (keyed("leaves"), "leaf", "loaves"),
        (keyed("mouse"), "mice", "moose"),
        (keyed("news"), "the news", "new"),
        (keyed("geese", "What is the plural of goose?"), "geese", "goose|gooses"),
        (keyed("melon", "Shuffle LEMON.", Spelling.EXACT, Category.WRIGHT), "melon", "melons"),
        (keyed("pilot"), "airline pilot", "bus driver"),
        (keyed("star", "Is the sun a star or a planet?"), "it's a star", "a planet|it's a planet"),
        (
            keyed("were", "'If I was a fish, I'd swim.' Which word is wanted?"),
            "if I were a fish",
            "if I be a fish",
        ),
        (
            keyed("c", "Which letter is spare?"),
            "get rid of a c|it has a c too many",
            "get rid of a d",
        ),
        (
            ask(AnyWord(Rule(starts="c"), ("cat",))),
            "let's do classic|I'll try cool",
            "let's do tree",
        ),
        (keyed("even", "Behead an odd number."), "seven becomes even", "five becomes hive"),
        (keyed("eye"), "I think it's an eye", "I think it's a nose"),
        (keyed("n"), "the n at the end|you need an N after the R", "the r before the n"),
        (PARIS, "not Lyon, Paris|Lyon, no wait, Paris|isn't it Paris?", "Paris, no wait, Lyon"),
        (
            PLANETS,
            "B|it's got to be Mercury|not Mars, the second one",
            "c|I'd go with Venus, I think",
        ),
        (ask(Pick(("True", "False"), 1)), "yes|t|I think that's true", "no|that is false"),
        (ask(Pick(("-5", "5", "12"), 1, also=(3,))), "-5|minus five|twelve", "5"),
    ],
)
def test_keys_are_read_as_a_teacher_means_them(question, right, wrong):
    for answer in right.split("|"):
        verdict = judge(question, answer)
        assert verdict.right, answer
        assert judge(question, verdict.shown).right, answer
        assert judge(question, answer, spoken=True).right, answer
    for answer in wrong.split("|"):
        assert not judge(question, answer).right, answer
        assert not judge(question, answer, spoken=True).right, answer
        assert looks_like_answer(question, answer), answer


@pytest.mark.parametrize(
    "frame",
    [
        "oh I know this one, it's {}",
        "not sure but maybe {}?",
        "I'm gonna say {} lol",
        "he meant {}",
        "dad says {}",
        "{} comes to mind",
        "{} I'm pretty sure",
        "hmm that has to be {} because I saw it on TV",
        "we think the answer is {}, final answer",
    ],
)
@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        (PARIS, "paris", "lyon"),
        (CRANE, "crane", "stork"),
        (keyed("12"), "12", "15"),
        (keyed("n"), "n", "t"),
        (PLANETS, "mercury", "mars"),
        (B_WORD, "banana", "cherry"),
        (PIECES, "rook pawn", "wizard dragon"),
    ],
)
def test_a_sentence_is_the_guess_in_it_right_or_wrong(frame, question, right, wrong):
    for guess in (right, wrong):
        for text, spoken in ((frame.format(guess), False), (tidy(frame.format(guess)), True)):
            verdict = judge(question, text, spoken=spoken)
            assert (verdict.right, verdict.shown) == (guess == right, guess)
            assert given(question, text, spoken=spoken) == guess


@pytest.mark.parametrize(
    ("question", "texts", "reason"),
    [
        (PARIS, "Paris or Lyon|Lyon, Paris|paris/lyon|Lyon Paris|Rome or Lyon", Reason.RIVALS),
        (PARIS, "maybe Paris, maybe Lyon|Paris and Lyon", Reason.RIVALS),
        (CRANE, "stork, crane|it's a crane or a stork|heron stork crane", Reason.RIVALS),
        (ask(Nearest(5)), "3 or 4|maybe 10, maybe 20", Reason.RIVALS),
        (PLANETS, "Mars or Mercury|1 or 2", Reason.RIVALS),
        (B_WORD, "bat or ball", Reason.RIVALS),
        (PARIS, "not Paris|I don't think it's Paris|it can't be Lyon", Reason.DENIED),
        (PLANETS, "not Mercury|anything but Mars", Reason.DENIED),
    ],
)
def test_rivals_and_denials_are_no_answer(question, texts, reason):
    for text in texts.split("|"):
        assert not looks_like_answer(question, text), text
        assert judge(question, text).reason is reason, text
        assert given(question, text, spoken=True) == ""


@pytest.mark.parametrize("question", [CRANE, keyed("12"), keyed("p"), PLANETS, RHYMES, PIECES])
def test_chat_costs_nothing(question):
    chat = """its ok|what about you?|=P|yea|i am making dinner right now|hold on one sec
    |where are the kids|can you pick up milk on the way home|whose turn is it|sorry i was driving
    |you go first|that's a tough one|im so bad at this|be there in 5 minutes"""
    assert [text for text in chat.split("|") if looks_like_answer(question, text)] == []


def test_a_near_miss_is_marked():
    assert [judge(CRANE, text).near for text in ("crate", "stork", "crane")] == [True, False, False]


def test_speech_is_given_as_it_was_heard():
    assert given(keyed("air"), "I think it's heir", spoken=True) == "heir"
    flour = keyed("flour", spelling=Spelling.SPELLED)
    assert given(flour, "it's flour", spoken=True) == ""
    assert given(flour, "flour, that's F, L, O, W, E, R", spoken=True) == "flower"


@pytest.mark.parametrize(
    "pick", [Pick(("er", "or"), 2, stem="doct"), Pick(("docter", "doctor"), 2, spelled=True)]
)
def test_a_spelling_picked_by_voice_keeps_its_verdict_once_handed_in(pick):
    question = ask(pick)
    for said, is_right in (("number two", True), ("the first one", False)):
        verdict = judge(question, handed_in(question, said, spoken=True), spoken=True)
        assert (verdict.answered, verdict.right) == (True, is_right)
