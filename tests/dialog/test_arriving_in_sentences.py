"""Who is playing, told late, early, or in other words than we asked for."""

import pytest

from harness.players import names
from wordline.engine.phone import Phone
from wordline.language.numbers import name_of


def caller(rig, *said):
    player = rig.player("Ann")
    player.ring()
    for each in said:
        player.say(each)
    return player


def texter(rig, *said, name="Ann"):
    player = rig.player(name)
    for each in said:
        player.text(each)
    return player


@pytest.mark.parametrize(
    ("listed", "seated"),
    [
        ("red team and blue team", ["Red Team", "Blue Team"]),
        ("team 1 and team 2", ["Team 1", "Team 2"]),
        ("the Tigers and the Lions", ["Tigers", "Lions"]),
    ],
)
def test_a_class_is_seated_in_teams(rig, listed, seated):
    room = caller(rig, "we're a class, we want the quiz in two teams", "2", listed)
    assert (names(room), room.view["phase"]) == (seated, "playing")


def test_a_games_bare_name_keeps_the_company_that_was_given(rig):
    room = caller(rig, "hi this is a class, we'd like to play in two teams")
    assert "table.names" in room.say("axe a word").keys
    assert "table.names" in room.say("play frog").keys


def test_a_spoken_number_asks_before_starting_an_empty_lobby(rig):
    ann = caller(rig, "new axe")
    assert "nobody has joined" in ann.say("number one please")
    assert ann.view["phase"] == "lobby"
    ann.say("yes")
    assert ann.view["phase"] == "playing"


@pytest.mark.parametrize(
    ("said", "key"), [("other phones", "table.lobby_host"), ("there's three of us", "table.names")]
)
def test_company_may_be_told_until_the_first_move(rig, said, key):
    ann = texter(rig, "axe a word")
    assert key in ann.text(said).keys
    assert "Bot Ada" not in names(ann)
    assert "games.only" in ann.text("my games").keys
    assert rig.get(Phone, ann.number).records == {}


def test_company_is_asked_about_where_it_could_be_an_answer(rig):
    ann = texter(rig, "new quiz solo")
    assert "confirm.wanted" in ann.text("there's three of us").keys
    assert "table.names" in ann.text("yes").keys


def test_a_latecomer_is_dealt_in_until_the_first_move(rig):
    car = caller(rig, "new axe players Jen, Max", "Dad wants to play too")
    assert (names(car), car.view["phase"]) == (["Jen", "Max", "Dad"], "playing")
    car.say("pass")
    before = car.view
    assert "refused.seats_are_set" in car.say("Sam wants to play too").keys
    assert car.view == before


def test_a_latecomer_who_cant_be_seated_changes_nothing(rig):
    ann = texter(rig, "new axe bot")
    before = ann.view
    assert "refused.table_full" in ann.text("add " + ", ".join("ABCDEFGHI")).keys
    assert ann.view == before


def test_the_daily_puzzle_takes_no_company(rig):
    ann = texter(rig, "daily")
    before = ann.table.id
    ann.text("there's three of us")
    assert "refused.seats_are_set" in ann.text("add Bob").keys
    assert ann.table.id == before


def test_a_remark_may_come_before_again(rig):
    car = caller(rig, "new axe players Jen, Max", "pass", "pass", "that was fun, again!")
    assert car.view["phase"] == "playing"


def test_a_guest_may_give_two_names_and_sees_no_numbered_host(rig):
    ann, guests = texter(rig, "trivia", "3"), rig.player("Jo")
    assert "the host, you. The host will start" in guests.text(ann.view["code"])
    assert "Only the host can" in guests.text("go")
    guests.text("Jo and Tim")
    assert names(ann)[1:] == ["Jo", "Tim"]


@pytest.mark.parametrize(
    ("said", "name"),
    [("Priya", "Priya"), ("Rose", "Rose"), ("later", "Player 1"), ("typical", "Player 1")],
)
def test_a_waiting_host_may_give_a_bare_name(rig, said, name):
    assert names(texter(rig, "trivia", "3", said)) == [name]


def test_talk_in_a_lobby_is_told_that_the_table_waits(rig):
    assert caller(rig, "new axe").say("the dog ate my socks").keys[0] == "table.waits"


def test_an_answer_before_any_question_starts_the_game_and_no_more(rig):
    reply = caller(rig, "8").say("final answer extinct")
    assert "Question 1" in reply
    assert "refused.too_late" not in reply.keys


def test_switching_to_a_game_that_one_hasnt_got_opens_it(rig):
    ann = texter(rig, "new axe bot", "frog", "switch to trivia")
    assert ann.view["game"] == "wars"
    ann.text("switch to axe")
    assert ann.view["seats"][0]["words"] == ["frog"]


def test_im_out_in_a_lobby_is_leaving(rig):
    assert texter(rig, "new wars", "im out", "yes").view["game"] is None


def test_a_fond_just_me_is_no_name(rig):
    assert caller(rig, "1", "Just little old me, dear").view["phase"] == "playing"


def test_a_new_name_is_asked_about_without_its_full_stop(rig):
    assert "to Maggie?" in caller(rig, "new axe bot").say("Call me Maggie.")


@pytest.mark.parametrize("said", ["with friends", "with my grandson"])
def test_company_told_at_an_open_table_brings_its_code_again(rig, said):
    ann = texter(rig, "wordie wars w my buddies in the other car")
    code = ann.view["code"]
    assert code in ann.text(said)


def test_teams_told_when_names_are_asked_for_keep_the_table(rig):
    ann = texter(rig, "trivia", "2")
    assert "table.names" in ann.text("can we do two teams").keys
    assert len(names(ann)) == 2


@pytest.mark.parametrize("between", ["versus", "vs.", "against"])
def test_versus_parts_two_teams(rig, between):
    car = caller(rig, "let's do the plain quiz, there's four of us", f"kids {between} grown ups")
    assert (names(car), car.view["phase"]) == (["Kids", "Grown Ups"], "playing")


@pytest.mark.parametrize("said", ["im Priya btw", "call me Priya lol", "I'm Priya by the way"])
def test_an_aside_is_no_part_of_a_name(rig, said):
    assert names(texter(rig, "trivia", "3", said)) == ["Priya"]


def test_a_lone_caller_who_says_relaxed_isnt_asked_again(rig):
    assert not caller(rig, "trivia", "just me", "yeah relaxed please I'm driving").table.timed


def test_every_latecomer_in_a_list_is_seated(rig):
    car = caller(rig, "Wordie Wars please", "Mom, Jake and Lily are playing too", "yes")
    assert names(car)[1:] == ["Mom", "Jake", "Lily"]


def test_names_are_a_yes_to_starting_again(rig):
    room = caller(rig, "quiz", "we're a class of 24, in two teams", "the Lions and the Tigers")
    assert (names(room), room.view["phase"]) == (["Lions", "Tigers"], "playing")


def test_a_hesitation_after_the_marker_is_dropped(rig):
    ann = caller(rig, "new axe bot", "okay let's play um chair")
    assert ann.view["seats"][0]["words"] == ["chair"]


def test_an_aside_is_no_part_of_an_added_name(rig):
    assert names(texter(rig, "new axe", "add Jake and Lily to the game"))[1:] == ["Jake", "Lily"]


def test_a_lone_host_may_still_choose_to_play_alone(rig):
    assert texter(rig, "trivia", "2", "I want to play by myself").view["phase"] == "playing"


@pytest.mark.parametrize("remark", ["Recalculating route", "Seatbelts everyone"])
def test_a_remark_is_no_name_even_when_one_was_asked_for(rig, remark):
    ann, bob = rig.player("Ann"), rig.player("Bob")
    ann.text("new axe")
    bob.text(ann.view["code"])
    seats = ann.table.seats
    bob.text(remark)
    assert ann.table.seats == seats


@pytest.mark.parametrize(
    ("said", "seated"),
    [
        (["it's me, my wife and our two boys", "Jen, Al, Cy and Di"], ["Jen", "Al", "Cy", "Di"]),
        (["two of us", "no there's three of us, Jen, Al and Cy"], ["Jen", "Al", "Cy"]),
        (["four of us", "I'm Raj, then there's Al, Cy and gran"], ["Raj", "Al", "Cy", "Gran"]),
        (["two teams", "the Tigers and the Blue Sharks"], ["Tigers", "Blue Sharks"]),
        (["three of us", "me, Dana, and then Leo and Mia"], ["Dana", "Leo", "Mia"]),
        (["two teams", "left side and right side"], ["Left Side", "Right Side"]),
        (["three of us", "actually just me"], ["Player 1", "Bot Ada"]),
    ],
)
def test_no_seat_is_left_for_somebody_who_isnt_there(rig, said, seated):
    car = caller(rig, "1", *said)
    assert (names(car), car.view["phase"]) == (seated, "playing")


def test_names_given_straight_after_a_game_starts_are_all_the_players(rig):
    assert names(caller(rig, "quiz", "Priya and Raj", "yes")) == ["Priya", "Raj"]


def test_a_numbered_seat_can_be_removed_by_voice(rig):
    car = caller(rig, "new axe players 3", "remove player two")
    assert "table.left" in car.say("yes").keys


def test_people_round_one_phone_keep_their_seats_in_the_next_game(rig):
    room = caller(rig, "new quiz players Reds, Blues", "new quiz easy", "go")
    assert (names(room), room.table.setup.options.level.value) == (["Reds", "Blues"], "easy")
    room.say("can we play axe a word instead")
    room.say("yes")
    assert (names(room), room.view["game"]) == (["Reds", "Blues"], "axe")


@pytest.mark.parametrize(
    ("said", "game"),
    [
        (["I'd like the one where you use up letters"], "axe"),
        (["can we play the game of questions"], "wars"),
        (["we'll try the second one please, if that's all right"], "wars"),
        (["I don't mind, you choose"], "axe"),
        (["not the trivia, the other one"], "axe"),
        (["how does wordie wars work", "okay, let's try that"], "wars"),
    ],
)
def test_a_game_may_be_chosen_without_its_name(rig, said, game):
    assert caller(rig, *said).view["game"] == game


def test_the_menu_shows_that_a_headcount_was_heard(rig):
    assert "3 of you" in caller(rig).say("there's three of us in the car")


def test_a_code_may_be_spoken_within_a_sentence(rig):
    host = texter(rig, "new axe", name="Bob")
    digits = " ".join(name_of(int(digit)) for digit in host.view["code"])
    assert caller(rig, f"my son gave me a number, {digits}").view["code"] == host.view["code"]


@pytest.mark.parametrize(
    "said",
    [
        "I can't think of anything, help me out",
        "is the computer beating me",
        "order a taxi for three people at noon",
    ],
)
def test_a_game_that_has_just_begun_isnt_dealt_again_unasked(rig, said):
    ann = texter(rig, "axe a word")
    before = ann.table.id
    ann.text(said)
    assert (ann.table.id, ann.view["phase"]) == (before, "playing")


@pytest.mark.parametrize(
    "said", ["leave your brother alone", "rerouting traffic", "which films came out in 2021"]
)
def test_talk_is_no_answer_to_who_is_playing(rig, said):
    ann = caller(rig, "1")
    before = ann.table
    assert "refused.wrong_code" not in ann.say(said).keys
    assert (ann.table.seats, ann.table.state) == (before.seats, None)
