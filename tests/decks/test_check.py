import json

import pytest
from click.testing import CliRunner

from wordline.cli.questions import questions
from wordline.decks import DeckError, built_in
from wordline.decks.check import check
from wordline.decks.deck import card_files, load
from wordline.decks.question import Category

# A sound question of each kind: its id's prefix, and its keys.
SOUND = {
    "fixed": (
        "rex",
        {"type": "analogy", "text": "Cat is to kitten as dog is to?", "answer": "puppy"},
    ),
    "pick": (
        "rex",
        {"type": "odd one out", "text": "Odd one?", "options": "oak | elm | cod", "answer": "cod"},
    ),
    "pair": ("rex", {"type": "rhyming pair", "text": "A plump feline?", "answer": "fat cat"}),
    "synonym": (
        "rex",
        {"type": "synonym", "text": "Big, from H?", "clue": {"starts": "h"}, "answer": "huge"}
        | {"rivals": "horde | hordes | hurricane | hurricanes | hippopotamus"},
    ),
    "anagram": (
        "wright",
        {"type": "anagram", "text": "Mix LEMON.", "clue": {"anagram": "lemon"}, "answer": "melon"},
    ),
    "rule": (
        "wright",
        {"type": "contains", "text": "Go from B to K.", "rule": {"starts": "b", "ends": "k"}}
        | {"answer": "brick", "bots": "book | bank | black | break"},
    ),
    "count": (
        "proofer",
        {
            "type": "count a letter",
            "text": "How many Ss?",
            "count": "s in mississippi",
            "answer": 4,
        },
    ),
    "missing": (
        "proofer",
        {"type": "missing letter", "text": "Mend RYTHM.", "spoken": "Mend R, Y, T, H, M."}
        | {"misspelled": "rythm", "word": "rhythm", "answer": "h"},
    ),
    "ending": (
        "proofer",
        {
            "type": "pick the ending",
            "text": "Seen?",
            "stem": "vis",
            "options": "able|ible",
            "answer": "ible",
        },
    ),
    "longest": (
        "versus",
        {"type": "longest", "text": "Longest from B.", "rule": {"starts": "b"}}
        | {"answer": "beautiful", "bots": "book | bank | black | break"},
    ),
    "set": (
        "versus",
        {"type": "most from a set", "text": "Senses?", "members": "sight|smell|taste|touch|hearing"}
        | {"answer": "sight smell taste touch hearing"},
    ),
    "sum": (
        "nerd",
        {"type": "alphabet sum", "text": "Z less C x D?", "sum": "z - c * d", "answer": 14},
    ),
    "blend": (
        "nerd",
        {"type": "blend", "text": "SMOG?", "blend": "smoke + fog = smog", "answer": "fog"},
    ),
    "acronym": (
        "nerd",
        {"type": "acronym", "text": "The P of PC?", "spoken": "The P of P, C?"}
        | {"acronym": "pc = personal computer", "answer": "personal"},
    ),
}


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(each)}" for key, each in value.items()) + "}"
    return json.dumps(value)


def card(kind, number=1, **changes):
    prefix, keys = SOUND[kind]
    keys = {"level": "easy", "why": "Just so."} | keys | changes
    lines = [f"{key} = {toml(value)}\n" for key, value in keys.items() if value is not None]
    return f"[{prefix}-{number:03}]\n{''.join(lines)}"


def causes(path, *cards):
    path.write_text("".join(cards))
    return "\n".join(map(str, check([path])))


@pytest.fixture
def draft(tmp_path):
    return tmp_path / "draft.toml"


@pytest.mark.parametrize("kind", SOUND)
def test_sound_questions_pass(draft, kind):
    assert causes(draft, card(kind)) == ""


@pytest.mark.parametrize(
    ("kind", "changes", "cause"),
    [
        ("fixed", {"anser": "x"}, "unknown key 'anser'; did you mean 'answer'?"),
        ("fixed", {"why": None}, "missing key `why`"),
        ("fixed", {"answer": " | "}, "`answer` is empty"),
        ("fixed", {"answer": ["puppy"]}, "Expected text in quotes"),
        ("fixed", {"level": "tough"}, "use one of: easy, medium, hard"),
        ("fixed", {"type": "blend"}, "unknown Thesaurus Rex type"),
        ("fixed", {"type": "synonym"}, "needs `clue`"),
        ("fixed", {"text": "A dog? " * 16}, "the limit is 110"),
        ("fixed", {"spoken": "dog " * 29}, "the limit is 28"),
        ("fixed", {"why": "So. " * 18}, "the limit is 70"),
        ("fixed", {"text": "A dog\u2019s young?"}, "a plain text message can't carry"),
        ("fixed", {"spoken": "Dog + young?"}, "speech can't say"),
        ("fixed", {"spoken": "A young DOG?"}, "`spoken` has DOG"),
        ("fixed", {"spoken": "A dog on a lead?"}, "two pronunciations: lead"),
        ("fixed", {"why": "Oh shit."}, "`why` has an offensive word"),
        ("fixed", {"answer": "puppy | stop"}, "keyword or a command: stop"),
        ("fixed", {"text": "True or false: dogs bark?"}, "yes-or-no"),
        ("fixed", {"text": "Is a PUPPY young?"}, "`text` gives the answer away"),
        ("fixed", {"answer": "night", "spoken": "A knight?"}, "`spoken` gives the answer away"),
        ("fixed", {"answer": "pupppy"}, "not in the dictionary"),
        ("fixed", {"decoys": "puppy"}, "accepts these `decoys`"),
        ("fixed", {"answer": "it's", "spell": True}, "can't be spelled with letters alone"),
        ("pick", {"answer": "ash"}, "must repeat the right option"),
        ("pick", {"options": "cod | one | elm"}, "mistaken for another option's number"),
        ("pick", {"options": "cod | yew | ewe"}, "two options sound alike"),
        ("pair", {"answer": "big cat"}, "not two words that rhyme"),
        ("synonym", {"clue": {"start": "h"}}, "did you mean 'starts'?"),
        ("synonym", {"clue": {"starts": "h", "length": 4}}, "doesn't state length = 4"),
        ("anagram", {"answer": "mango"}, "don't fit the `clue`"),
        ("anagram", {"text": "Mix TEAM.", "clue": {"anagram": "team"}, "answer": "meat"}, "tame"),
        ("rule", {"answer": "brim"}, "its own judge refuses the answer (breaks_rule)"),
        ("rule", {"bots": "book | bank | black | brim"}, "refuses these `bots` answers: brim"),
        ("rule", {"bots": "book | bank | black | bosk"}, "not everyday words: bosk"),
        ("rule", {"rule": {"starts": "bri", "ends": "k"}}, "needs 10 everyday solutions"),
        ("count", {"answer": 3}, "the count of s in mississippi is 4"),
        ("count", {"text": "How many Ss in Mississippi?"}, "`text` shows the spelling"),
        ("missing", {"answer": "y"}, "differ by: h"),
        ("missing", {"spoken": "Mend rhythm."}, "must spell it out"),
        ("ending", {"answer": "able"}, "but these are: visible"),
        ("longest", {"answer": "bat"}, "must beat every `bots` answer"),
        ("set", {"answer": "sight smell"}, "should score 5"),
        ("set", {"text": "Senses, like touch?"}, "gives the answer away"),
        ("sum", {"answer": 92}, "comes to 14"),
        ("blend", {"blend": "smoke + fog = smug"}, "is not a piece of"),
        ("acronym", {"acronym": "pc = personal data"}, "don't run through"),
    ],
)
def test_each_fault_names_file_question_and_cause(draft, kind, changes, cause):
    report = causes(draft, card(kind, **changes))
    assert report.startswith(f"{draft}: {SOUND[kind][0]}-001: ")
    assert cause in report


def test_a_weighed_rival_is_no_fault(draft):
    keys = {"text": "Mix TEAM.", "clue": {"anagram": "team"}, "answer": "meat"}
    assert causes(draft, card("anagram", **keys, rivals="mate | tame | meta")) == ""


def test_duplicates(draft):
    assert "rex-002: has the same text as rex-001" in causes(draft, card("fixed"), card("fixed", 2))
    assert "same answer" in causes(draft, card("fixed"), card("fixed", 2, text="A young dog?"))


def test_a_category_file_must_be_full_and_varied(tmp_path):
    report = causes(tmp_path / "rex.toml", *(card("fixed", n) for n in range(46)))
    assert "has 46 playable questions; it needs 150" in report
    assert "has 46 of type 'analogy'" in report
    assert "has 0 of type 'synonym'" in report
    assert "has 0 hard questions" in report
    assert "over 45 questions open their `text` with 'cat is to'" in report


@pytest.fixture
def folder(tmp_path):
    kinds = ("count", "anagram", "fixed", "longest", "blend")
    for path, kind in zip(card_files(tmp_path), kinds, strict=True):
        path.write_text(card(kind))
    return tmp_path


def test_a_card_holds_a_question_of_each_category(folder):
    for deck in (load(folder), built_in()):
        last = [deck.question(deck.cards - 1, category) for category in Category]
        assert [question.category for question in last] == list(Category)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (card("fixed", level="tough").encode(), "rex.toml: rex-001: unknown level"),
        (b'[rex-007]\ntext = "open\n', "rex.toml: rex-007: not valid TOML"),
        (card("blend").encode(), "rex.toml: nerd-001: an id here looks like"),
        (b"\xff\xfe", "rex.toml: must be saved as UTF-8"),
        (b"", "rex.toml: holds no questions"),
    ],
)
def test_a_faulty_file_stops_loading(folder, content, message):
    (folder / "rex.toml").write_bytes(content)
    with pytest.raises(DeckError, match=message):
        load(folder)


def run(*args):
    return CliRunner().invoke(questions, list(map(str, args)))


def test_check_exits_1_on_a_fault(draft):
    assert "draft.toml: can't be read" in run("check", draft).output
    draft.write_text(card("count"))
    assert run("check", draft).exit_code == 0
    draft.write_text(card("count", answer=3))
    assert run("check", draft).exit_code == 1


def test_list_shows_a_pick_with_its_options(draft):
    draft.write_text(card("pick"))
    line = json.loads(run("list", draft).output)
    assert line["text"] == "Odd one? 1) OAK 2) ELM 3) COD"
    assert line["spoken"] == "Odd one? One: oak. Two: elm. Three: cod."
    assert (line["id"], line["category"], line["answer"]) == ("rex-001", "Thesaurus Rex", "3")


def test_solve():
    assert "commonest: melon\n" in run("solve", 'anagram = "lemon"').output
    assert run("solve", "anagram =").exit_code == 2
