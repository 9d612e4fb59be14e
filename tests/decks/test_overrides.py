"""The operator's overrides: reading the file, and their effect on games under way."""

import pytest

from wordline import decks, hearing, service, words
from wordline.decks import overrides
from wordline.decks.judges import judge
from wordline.decks.question import AnyWord, Category, Fixed, Form, MostMembers, Pick
from wordline.games.axe import lexicon, search
from wordline.games.wars import ending, letters

DECK = decks.built_in()
CARDS = [card for group in DECK.questions.values() for card in group]
A_WORD = next(c for c in DECK.questions[Category.REX] if isinstance(c.judge, Fixed))
A_NUMBER = next(c for c in CARDS if isinstance(c.judge, Fixed) and c.form is Form.NUMBER)
A_PICK = next(c for c in CARDS if isinstance(c.judge, Pick) and c.judge.right != 1)
A_SET = next(c for c in CARDS if isinstance(c.judge, MostMembers))
A_RULE = next(c for c in CARDS if isinstance(c.judge, AnyWord) and c.judge.rule.ends)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "overrides.txt"


@pytest.fixture
def read(path):
    def read_as_saved(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return overrides.read(path, DECK)

    return read_as_saved


def card(found, like):
    return next(each for each in found.deck.questions[like.category] if each.id == like.id)


@pytest.mark.parametrize(
    "content",
    [
        "add blorf, snarfle\nban fjord\n",
        "\ufeff# Ours\r\n\r\nADD Blorf\r\n  Add:\tsnarfle  # A toy\r\nban\xa0\u201cfjord\u201d",
        "add,blorf,snarfle\rban;fjord;\r,,\r",
        '"add","blorf"\n"add snarfle"\nban fjord\nban fjord\n',
    ],
)
def test_a_file_reads_the_same_however_it_was_typed(read, content):
    found, faults = read(content)
    assert faults == []
    assert found.edition == words.Edition({"blorf", "snarfle"}, {"fjord"})


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"allow blorf", "must start with add, ban"),
        (b"ban", "doesn't say what to ban"),
        (b"add ice cream", "Put commas between words"),
        (b"add caf\xe9", "UTF-8"),
        (b"add fjord", "both added and banned"),
        (b"add shit", "can't be added"),
        (b"withdraw rex-17", "no card has the id 'rex-17'"),
        (f"accept {A_WORD.id}", "what answer"),
        (f"accept {A_WORD.id} zebra, yak", "a line of its own"),
        (f"accept {A_NUMBER.id} zebra", "isn't the kind of answer"),
        (f"accept {A_PICK.id} zebra", "isn't the kind of answer"),
        (f"accept {A_RULE.id} zebra", "judged by a rule"),
        pytest.param(
            "withdraw " + ",".join(c.id for c in DECK.questions[Category.REX]), "no cards", id="all"
        ),
    ],
)
def test_a_fault_is_named_by_its_line(read, line, cause):
    _, (fault,) = read(b"ban fjord\n\n" + (line if isinstance(line, bytes) else line.encode()))
    assert fault.where == "line 3"
    assert cause in fault.cause


def test_a_huge_file_is_refused_unread(read):
    assert "larger than" in read("ban fjord\n" * 200_000)[1][0].cause


@pytest.mark.parametrize(("like", "answer"), [(A_WORD, "zebra"), (A_SET, "zebra"), (A_PICK, "1")])
def test_an_accepted_answer_is_right_beside_the_old(read, like, answer):
    found, _ = read(f"accept {like.id} {answer}")
    assert not judge(like, answer).right
    assert judge(card(found, like), answer).right
    assert judge(card(found, like), like.answer).right


def test_a_card_that_says_a_banned_word_is_withdrawn(read):
    assert A_WORD.id in read(f"ban {A_WORD.answer}")[0].deck.withdrawn


def test_every_index_and_judge_follows_the_edition(read):
    made_up, sample = "blorf" + A_RULE.judge.rule.ends, A_RULE.judge.samples[-1]
    found, _ = read(f"add blorf, {made_up}\nban garden, flour, {sample}")

    def opinions():
        among = lexicon.WordFilter(6, 6, "g", everyday=True)
        return [
            "garden" in {word for group in lexicon.groups(lexicon.ALL, among) for word in group},
            "garden" in letters.words_in("garden"),
            "garden" in words.suggest("gardne"),
            "garden" in hearing.any_word().words,
            "flour" in words.homophones("flower"),
            ending._in_a_dictionary("garden"),
            judge(A_RULE, sample).right,
            "blorf" not in lexicon.needs(),
            not ending._in_a_dictionary("blorf"),
            judge(A_RULE, made_up).flaw == "not_a_word",
        ]

    assert all(opinions())
    with words.using(found.edition):
        assert not any(opinions())
        assert search.choices(lexicon.ALL, lexicon.WordFilter(everyday=True), ["garden"])
    assert all(opinions())
    assert sample not in card(found, A_RULE).judge.samples


def test_the_last_good_file_stays_in_force(path, caplog):
    path.write_text("ban fjord\nnonsense")
    built = []
    loader = decks.OverridesLoader(path, DECK, lambda: built.append(words.is_word("garden")))
    assert loader().edition.banned == {"fjord"}  # At start-up, the sound lines.
    for content in ("ban garden", "ban garden\nwithdraw rex-001", "ban cat\nban"):
        path.write_text(content)
        loader.scan()
    path.unlink()
    loader.scan()
    assert loader().edition.banned == {"garden"}
    assert "rex-001" in loader().deck.withdrawn
    assert built == [True, False]  # Once for each new edition, and in that edition.
    logged = [record.fields["fault"] for record in caplog.records]
    assert ["line 2" in fault for fault in logged] == [True, True, False]


def test_a_change_reaches_a_game_under_way(make_rig, path, monkeypatch):
    # The test scans for itself, and leaves each index to be built if the game needs it.
    warmed = []
    monkeypatch.setattr(decks.OverridesLoader, "watch", lambda loader: None)
    monkeypatch.setattr(service, "warm_up", lambda games: warmed.append(words.is_word("blorf")))
    path.write_text("")
    rig = make_rig(wordline_overrides_file=path)
    ann, bob = rig.player("Ann"), rig.player("Bob")
    ann.text("NEW AXE BOT")
    assert "refused.not_a_word" in bob.text("NEW AXE SOLO").keys + bob.text("PLAY blorf").keys
    ann.text("PLAY cat")
    bots_word = ann.view["seats"][1]["words"][0]

    kept = {group[0].id for group in DECK.questions.values()}
    gone = ", ".join(each.id for each in CARDS if each.id not in kept)
    path.write_text(f"add blorf\nban cat, {bots_word}\nwithdraw {gone}")
    rig.service.env.overrides.scan()
    assert warmed == [True]

    assert "refused.not_a_word" in bob.text("PLAY cat").keys
    bob.text("PLAY blorf")
    assert bob.view["seats"][0]["score"] == 5
    assert "general.fault" not in ann.text("HINT").keys + ann.text("PASS").keys
    bob.text("NEW QUIZ SOLO")
    for _ in range(6):
        assert bob.view["question"]["id"] in kept
        bob.text("PASS", after=40)
