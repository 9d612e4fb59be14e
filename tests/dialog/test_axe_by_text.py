import pytest

from harness.players import axe_word
from wordline.segments import is_gsm, segments


def words_of(player):
    return [seat["words"] for seat in player.view["seats"]]


def play_out(*players):
    """Play everyday words until the game ends."""
    while (view := players[0].view)["phase"] == "playing":
        mover = next((p for p in players if p.label[:12] == view["waiting_for"][0]), players[0])
        mover.text(f"PLAY {word}" if (word := axe_word(mover)) else "PASS", after=31)


@pytest.fixture
def solo(rig):
    ann = rig.player("Ann")
    ann.text("NAME Ann")
    ann.text("NEW AXE SOLO")
    return ann


def test_a_stranger_moves_with_their_second_message(rig):
    ann = rig.player("Ann")
    first = ann.text("axe a word against the computer")
    assert "Reply HELP for help, STOP to opt out" in first
    assert "PLAY + word" in first
    assert "#1 You: TINDER +6. #2 Bot Ada:" in ann.text("tinder")


def test_result_and_next_prompt_travel_in_one_text(pair):
    ann, bob = pair
    before = len(bob.texts)
    ann.text("PLAY hump")
    assert bob.texts[before:] == [
        "#1 Ann: HUMP +4. Ann 4, Bob 0. Your turn: text PLAY + word. "
        "Left: B C D F G J K L N Q R S T V W X Y Z"
    ]


@pytest.mark.parametrize(
    "body", ["Tinder.", " tinder ", "PLAY: Tinder!", "t i n d e r", "play “tinder”", "Ann: tinder"]
)
def test_punctuation_and_case_hide_no_word(solo, body):
    solo.text(body)
    assert solo.view["seats"][0]["score"] == 6


def test_a_full_stop_hides_no_command(pair):
    pair[0].text("Pass.")
    assert pair[0].view["waiting_for"] == ["Bob"]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("meet", "MEET has two Es"),
        ("trap", "R was used in FROGS"),
        ("eau", "crosses off no consonant"),
        ("tindel", "isn't in the dictionary"),
        ("frogs", "played already"),
        ("ice cream", "One word"),
        ("we'd", "One word"),
        ("shit", "family game"),
    ],
)
def test_an_illegal_try_costs_nothing_and_says_why(solo, body, reason):
    solo.text("frogs")
    reply = solo.text(body)
    assert reason in reply
    assert "SHIT" not in reply
    assert words_of(solo) == [["frogs"]]
    assert solo.view["phase"] == "playing"


def test_a_mistyped_word_gets_a_legal_suggestion(solo):
    assert "Did you mean TINDER" in solo.text("tindr")


@pytest.mark.parametrize(
    "word",
    [
        "hint",
        "score",
        "rules",
        "menu",
        "back",
        "nudge",
        "go",
        "new",
        "name",
        "out",
        "join",
        "play",
        "okay",
        "thanks",
        "what",
        "nice",
        "hey",
    ],
)
def test_a_command_that_is_a_word_is_harmless_and_says_how_to_play_it(pair, word):
    ann, _ = pair
    first, second = ann.text(word), ann.text(word)
    assert word not in ("rules", "menu", "score") or "is a word too" not in first
    assert word == "hint" or f"text PLAY {word.upper()}" in second
    assert ann.view["waiting_for"] == ["Ann"]
    ann.text(f"PLAY {word}")
    assert words_of(ann) == [[word], []]


@pytest.mark.parametrize("word", ["skip", "undo", "clue", "axe", "wars", "best", "liked", "faster"])
def test_a_mere_synonym_of_a_command_is_played(solo, word):
    solo.text(word)
    assert words_of(solo) == [[word]]


def test_pause_is_asked_twice_when_it_could_be_a_word(pair):
    ann, bob = pair
    assert "PLAY PAUSE" in ann.text("pause")
    assert ann.view["waiting_for"] == ["Ann"]
    assert "paused" in ann.text("pause")
    assert bob.view["waiting_for"] == ["Bob"]


def test_an_out_of_turn_word_is_not_queued(pair):
    ann, bob = pair
    assert "It's Ann's turn" in bob.text("fjord")
    ann.text("cat")
    assert words_of(ann) == [["cat"], []]


def test_hint_gives_a_clue_and_then_its_word(solo):
    clue = solo.text("give me a hint")
    word = solo.text("give me a hint").split()[1].rstrip(".")
    assert f"{len(word)} letters, starting with {word[0]}" in clue
    assert word not in clue.upper()
    assert f"{word} +" in solo.text(f"PLAY {word}")


def test_oops_lasts_until_the_next_person_moves(pair):
    ann, bob = pair
    ann.text("cat")
    assert "CAT is taken back" in ann.text("OOPS")
    assert "Ann takes back CAT" in bob.last
    ann.text("dog")
    bob.text("hum")
    assert "Bob has moved since" in ann.text("OOPS")


def test_oops_takes_back_the_bots_reply_too(rig):
    ann = rig.player("Ann")
    ann.text("NEW AXE BOT HARD")
    ann.text("cat")
    ann.text("oops")
    assert words_of(ann) == [[], []]


def test_oops_takes_back_a_result(solo):
    solo.text("tinder")
    assert "personal best" in solo.text("PASS")
    solo.text("OOPS")
    assert solo.view["phase"] == "playing"
    solo.text("LEAVE")
    assert "No games finished" in solo.text("SCORE")


def test_a_personal_best_is_remembered(solo):
    solo.text("tinder")
    solo.text("PASS")
    solo.text("AGAIN")
    solo.text("cat")
    assert "Your best is 6" in solo.text("PASS")
    assert "Best solitaire: 6" in solo.text("SCORE")


def test_a_rematch_rotates_the_start_and_keeps_the_series(pair):
    ann, bob = pair
    for player, body in [(ann, "cat"), (bob, "pass"), (ann, "pass")]:
        player.text(body)
    assert ann.view["winners"] == ["Ann"]
    assert "Series: Ann 1, Bob 0" in bob.text("AGAIN")
    assert ann.view["waiting_for"] == ["Bob"]


def test_the_coach_names_the_move_that_gave_most_away(solo):
    solo.text("cat")
    solo.text("oh")
    assert "Coach: when you passed" in solo.text("pass")


@pytest.mark.parametrize("options", ["", "OPTION A OPTION B MIN 4", "OPTION F"])
def test_a_move_is_one_segment_a_phone_with_four_long_names(rig, options):
    names = ["Bartholomewwwww", "Maximilianaaaaa", "Christopherrrrr", "Wilhelminaaaaaa"]
    players = rig.table_of(f"AXE {options}", *names)
    start = [len(player.texts) for player in players]
    play_out(*players)
    moves = [text for p, n in zip(players, start, strict=True) for text in p.texts[n:-1]]
    assert len(moves) > 12
    assert [text for text in moves if not is_gsm(text) or segments(text) > 1] == []


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("OPTION B OPTION C", "Option B and option C clash"),
        ("option c option a", "Option A and option C clash"),
        ("MIN 5 EXACT 4", "EXACT 4 and MIN 5 clash"),
        ("MIN 11", "from 2 to 10"),
        ("EXACT", "from 2 to 10"),
        ("OPTION Z", "don't know that option"),
        ("BANANA", "BANANA isn't an option"),
        ("RELAXED", "for Wordie Wars"),
        ("PLAYERS 5", "seats 4 at most"),
        ("PLAYERS", "give their names"),
    ],
)
def test_a_bad_order_is_refused_by_name_and_the_game_is_kept(solo, order, reason):
    solo.text("cat")
    assert reason in solo.text(f"NEW AXE {order}")
    assert words_of(solo) == [["cat"]]


def test_options_come_in_any_order(rig):
    ann = rig.player("Ann")
    assert "5 letters" in ann.text("new axe exact five option F bot easy option b")
    options = ann.table.setup.options.rules
    assert (options.exact, options.own_lists, options.forwards) == (5, True, True)
    assert "must have exactly 5" in ann.text("cat")
    assert ann.table.seats[1].bot == "easy"


def test_several_people_share_one_phone(rig):
    car = rig.player("Car")
    assert "Ann's turn" in car.text("NEW AXE PLAYERS Ann, Bob and Cy")
    assert "Bob's turn" in car.text("cat")
    assert "It's Bob's turn" in car.text("Cy: dog")
    assert words_of(car) == [["cat"], [], []]


def test_define(solo):
    solo.text("frogs")
    assert solo.text("DEFINE").startswith("FROGS, from FROG: ")
    assert solo.text("what does geese mean?").startswith("GEESE, from GOOSE: ")
    assert "Did you mean" in solo.text("define necesary")
    assert "family game" in solo.text("define fuck")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("can I use R", "R was used in GARDEN."),
        ("can i still use the letter gee?", "G was used in GARDEN."),
        ("is there still a T", "T is still there."),
        ("is the letter B for boy left", "B is still there."),
        ("can I use a", "A is a vowel"),
        ("letters y", "Y was used in SKY, but it is still free as a vowel."),
        ("can I use 7", "Ask about one letter"),
        ("can I use frog", "Ask about one letter"),
    ],
)
def test_a_question_about_one_letter_is_answered_and_changes_nothing(solo, question, answer):
    solo.text("garden")
    solo.text("sky")
    before = solo.table.state
    assert answer in solo.text(question)
    assert solo.table.state == before


def test_with_own_lists_a_letter_is_looked_up_on_the_askers(rig):
    ann, bob = rig.table_of("AXE OPTION F", "Ann", "Bob")
    ann.text("garden")
    assert "R was used in GARDEN" in ann.text("can I use R")
    assert "R is still there" in bob.text("can I use R")


def test_a_caller_is_told_what_is_left_from_ten_down(rig):
    ann = rig.player("Ann")
    ann.text("NEW AXE SOLO")
    ann.text("demonstrably")
    ann.ring()
    assert "Left:" not in ann.say("Play auk, spelled A, U, K.")
    assert "Left:" in ann.say("Play via, spelled V, I, A.")
    assert len(ann.view["left"]) == 10


def test_options_are_explained_and_the_rules_and_menu_point_to_them(solo):
    explained = solo.text("OPTIONS")
    assert all(f" {letter}" in explained for letter in ("A:", "B:", "C:", "D (", "E (", "F:"))
    assert "OPTIONS" in solo.text("what are the rules")
    assert "OPTIONS" in solo.text("main menu")


def test_options_is_still_the_menu_in_another_game(rig):
    ann = rig.player("Ann")
    ann.text("NEW WARS BOT")
    assert "wars.menu" in ann.text("OPTIONS").keys


def test_with_other_people_it_is_one_take_back_a_turn(pair):
    ann, bob = pair
    for body in ("cat", "OOPS", "dog"):
        ann.text(body)
    assert "refused.one_take_back" in ann.text("OOPS").keys
    bob.text("hum")
    ann.text("rat")
    assert "axe.taken_back" in ann.text("OOPS").keys


def test_against_a_bot_take_backs_are_not_counted(rig):
    ann = rig.player("Ann")
    for body in ("NEW AXE BOT", "cat", "OOPS", "dog", "OOPS"):
        ann.text(body)
    assert words_of(ann) == [[], []]


def test_a_result_that_others_have_been_told_stands(pair):
    ann, bob = pair
    for player, body in [(ann, "cat"), (bob, "pass"), (ann, "pass")]:
        player.text(body)
    told = len(bob.texts)
    assert "refused.result_is_final" in ann.text("OOPS").keys
    assert (ann.view["winners"], len(bob.texts)) == (["Ann"], told)


def test_the_series_calls_a_nameless_player_you(rig):
    ann = rig.player("Ann")
    ann.text("NEW AXE BOT")
    play_out(ann)
    assert "Series: You " in ann.text("SCORE")


def test_after_a_game_the_score_begins_with_its_result(rig):
    ann, bob = rig.table_of("axe", "Ann", "Bob")
    for player, body in ((ann, "garden"), (bob, "PASS"), (ann, "PASS")):
        player.text(body)
    told = bob.text("SCORE")
    assert told.startswith("Ann wins! Ann 6, Bob 0.")
    assert told.count("Series") == 1
