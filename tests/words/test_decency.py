import pytest

from wordline import words

REFUSED = "fuck FUCKING clusterfuck shits bullshitting cunts wanker sluttiest kikes spics dagoes"
GUARDED = "dyke cock ass tit sex raped heroin murder corpse idiot moron crap queer"
INNOCENT = """perfect suit black nymph class cockpit assassin bass spice spicy japes raccoon snigger
niggle swank mishit mishitting shiitake cumin title analysis grape therapist retardant pussycat
Scunthorpe Dickens Dick Cassie Hancock Nigeria Pakistan Yamashita Kshitij Fukuda Essex Gaylord"""


@pytest.mark.parametrize("word", REFUSED.split())
def test_slurs_and_obscenities_are_refused(word):
    assert words.is_offensive(word)
    assert not words.is_word(word)
    assert not words.in_second_dictionary(word)
    assert words.suggest(word) == []


@pytest.mark.parametrize("word", GUARDED.split())
def test_guarded_words_are_playable_but_never_offered(word):
    assert words.is_word(word)
    assert not words.is_everyday(word)
    assert word not in words.suggest(word + word[-1], limit=50)


def test_innocent_words_and_names_pass():
    assert [word for word in INNOCENT.split() if words.contains_offensive(word)] == []
    assert not words.contains_offensive(INNOCENT)


@pytest.mark.parametrize(
    "text",
    [
        "oh shit!",
        "shit's",
        "*shit*",
        "f*ck",
        "f***",
        "f**king",
        "sh!t",
        "5h1t",
        "a$$hole",
        "s1ut",
        "shit99",
        "b1tch22",
        "shiiiit",
        "F U C K",
        "you are a s l u t",
        "s.h.i.t",
        "sh-it",
        "fu ck",
        "ass hole",
        "shitposting",
        "biotch",
        "kyke",
        "ching chong",
        "kiss my ass",
        "MrFuckface",
        "Big_Shit",
        "BigShit",
        "sh\u00eft",
        "sh\u200bit",
        "\uff53\uff48\uff49\uff54",
        "\u0441unt",
    ],
)
def test_disguises_are_seen_through(text):
    assert words.contains_offensive(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "who're you",
        "it's hit",
        "an apple's red skin",
        "music until dawn",
        "the pen is blue",
        "Left: B C D F G H J K L M N P Q R S T V W X Y Z",
        "S P I C E",
        "R A C C O O N",
        "JOIN 4827",
        "35673#",
        "3 * 4",
        "shin*",
        "*ship*",
        "McDonald",
        "my assistant",
        "Felch",
        "****",
    ],
)
def test_innocent_text_passes(text):
    assert not words.contains_offensive(text)
