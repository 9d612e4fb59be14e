"""People round one phone: their names are said back, and can be put right until the first move."""

import pytest

from harness.players import names
from tests.dialog.voice.calls import caller
from wordline.dialog import people


@pytest.mark.parametrize(
    ("listed", "count", "players"),
    [
        ("Tigers and Blue Sharks", 0, ["Tigers", "Blue Sharks"]),
        ("Tigers Blue Sharks", 2, ["Tigers", "Blue Sharks"]),
        ("Red Van Blue Bus", 2, ["Red Van", "Blue Bus"]),
        ("Red Blue Green", 0, ["Red", "Blue", "Green"]),
        ("Mary Ann and Bob", 2, ["Mary Ann", "Bob"]),
        ("Mary Ann and Bob", 3, ["Mary", "Ann", "Bob"]),
        ("Tom Sue, Al", 3, ["Tom", "Sue", "Al"]),
        ("I'm Jen, he's Tom and the kids are Max and Lily", 0, ["Jen", "Tom", "Max", "Lily"]),
        ("Aunt May Bob", 0, ["Aunt May", "Bob"]),
        ("nope, just Tom and me", 0, ["Tom", ""]),
    ],
)
def test_a_count_settles_where_a_name_ends(listed, count, players):
    assert people.players_in(listed, count) == players


@pytest.mark.parametrize("game", ["axe", "wars", "quiz"])
def test_the_players_are_said_back(rig, game):
    assert "Al, Cy and Di" in caller(rig).say(f"new {game} players Al, Cy, Di")


@pytest.mark.parametrize("game", ["axe", "wars", "quiz"])
@pytest.mark.parametrize(
    "denial",
    ["no", "that's not right", "no Blue Sharks is one team", "no I'm Dana", "Leo isn't playing"],
)
def test_a_denial_asks_for_the_names_again(rig, game, denial):
    room = caller(rig, f"new {game} players Leo, Blue, Sharks")
    before = room.table.state
    assert "names again" in room.say(denial)
    assert room.table.state == before
    assert "table.names" in room.say("yes").keys
    room.say("Dana and Blue Sharks")
    assert (names(room)[:2], room.view["phase"]) == (["Dana", "Blue Sharks"], "playing")


@pytest.mark.parametrize(
    ("said", "seated"),
    [
        (["no it's Leo and Maya", "yes"], ["Leo", "Maya"]),
        (["no, just Leo and Mia", "yes"], ["Leo", "Mia"]),
        (["you got the names wrong", "Tom Sue Al"], ["Tom", "Sue", "Al"]),
        (["you forgot Sam", "yes"], ["Leo", "Mia", "Jo", "Sam"]),
        (["actually Jo wants to be called Captain", "Leo, Mia and Al"], ["Leo", "Mia", "Al"]),
        (["you got the names wrong", "no"], ["Leo", "Mia", "Jo"]),
        (["Leo and Mia!", "yes"], ["Leo", "Mia", "Jo"]),
    ],
)
def test_a_list_is_put_right(rig, said, seated):
    room = caller(rig, "new quiz players Leo, Mia, Jo", *said)
    assert (names(room), room.view["phase"]) == (seated, "playing")


def test_after_the_first_move_the_seats_are_set(rig):
    room = caller(rig, "new quiz players Leo, Mia", "pass")
    assert room.say("no") == ""
    assert "refused.seats_are_set" in room.say("you got the names wrong").keys


def test_a_count_outweighs_the_mention_of_a_bot(rig):
    car = caller(rig, "new wars bot", "wait, there's three of us, we don't need a bot")
    assert "all 3" in car.say("yes")


@pytest.mark.parametrize(
    ("own", "seated"),
    [("no I'm Dana", ["Dana", "Leo", "Mia"]), ("Pat", ["Pat", "Dana", "Leo", "Mia"])],
)
def test_whoever_says_me_is_asked_a_name(rig, own, seated):
    car = caller(rig, "quiz with people with me")
    assert "your name?" in car.say("me, Dana, and then Leo and Mia")
    car.say(own)
    assert (names(car), car.view["phase"]) == (seated, "playing")


def test_a_speaker_may_turn_out_not_to_be_playing(rig):
    room = caller(rig, "quiz with people with me", "Leo, Mia and me", "oh no, I'm not playing")
    assert (names(room), room.view["phase"]) == (["Leo", "Mia"], "playing")


def test_names_may_come_one_at_a_time_and_fall_short(rig):
    car = caller(rig, "quiz for the three of us", "Tom")
    assert "I have Tom and Sue. Who else" in car.say("Sue")
    car.say("go")
    assert (names(car), car.view["phase"]) == (["Tom", "Sue"], "playing")


def test_a_speaker_with_no_name_is_called_you(rig):
    assert "Mom, Dad and you" in caller(rig).say("new quiz players Mom, Dad and me")


def test_a_phones_own_name_takes_no_seat_from_two_teams(rig):
    room = caller(rig, "my name is Ann", "quiz in two teams", "Tigers and Sharks")
    assert names(room) == ["Tigers", "Sharks"]


def test_names_that_came_with_the_game_are_not_asked_for(rig):
    car = caller(rig, "a quiz for Leo and Mia please")
    assert (names(car), car.view["phase"]) == (["Leo", "Mia"], "playing")


def test_a_family_that_came_with_the_game_is_counted(rig):
    assert "all 3" in caller(rig).say("can we play axe, it's me and my wife and our daughter")


@pytest.mark.parametrize("said", [["were the Red Van"], ["Red Van"], ["red van", "yes"]])
def test_a_name_that_was_asked_for_may_be_two_words(rig, said):
    ann = rig.player("Ann")
    for each in ("new wars", *said):
        ann.text(each)
    assert names(ann) == ["Red Van"]


@pytest.mark.parametrize(
    "said",
    [
        "No, not just me. With my son, he's in Denver",
        "I think the puzzle. No, wait, I want one I can play with my son",
    ],
)
def test_wanting_somebody_is_never_playing_alone(rig, said):
    ann = caller(rig, "just me", said)
    assert "table.lobby_host" in ann.say("1").keys


def test_somebody_in_the_puzzle_who_wants_an_opponent_is_offered_a_game(rig):
    ann = caller(rig, "daily")
    assert "a new game" in ann.say("No this isn't what I wanted, I want to play against my son")


@pytest.mark.parametrize("talk", ["Mom, he's touching me", "I'm freezing back here"])
def test_talk_is_no_answer_to_who_is_playing(rig, talk):
    car = caller(rig, "1", talk)
    assert (names(car), car.table.lines[0].asked) == (["Player 1"], "who")


def test_starting_again_is_no_repeat(rig):
    assert "general.menu" in caller(rig, "daily").say("Start again please").keys


def test_people_in_two_vehicles_get_a_code(rig):
    ann = rig.player("Ann")
    ann.text("quiz, theres 3 of us in this car and more in the van behind")
    ann.text("me (tasha), leo and ben")
    assert (names(ann), ann.view["phase"]) == (["Tasha", "Leo", "Ben"], "lobby")


@pytest.mark.parametrize("said", ["wait the van isnt in yet, how do they join", "whats the code"])
def test_a_table_opens_to_other_phones_until_the_first_move(rig, said):
    ann = rig.player("Ann")
    for each in ("new quiz players Al, Bo", said):
        ann.text(each)
    reply = ann.text("yes")
    assert ann.view["code"] in reply
    assert (names(ann), "Player 1" in reply) == (["Al", "Bo"], False)


def test_somebody_who_has_heard_of_a_game_is_asked_for_its_code(rig):
    ann = rig.player("Ann")
    assert "refused.which_code" in ann.text("hey tasha said theres a quiz we can join").keys
    assert ann.view["game"] is None


@pytest.mark.parametrize(
    ("rest", "name"), [("lets gooo", "Player 2"), ("Big Kev", "Big Kev"), ("hal", "Hal")]
)
def test_a_remark_after_a_code_is_no_name(rig, rest, name):
    ann, bob = rig.player("Ann"), rig.player("Bob")
    ann.text("new wars")
    bob.text(f"{ann.view['code']} {rest}")
    assert names(ann)[1] == name


@pytest.mark.parametrize(
    ("said", "name"),
    [
        (["It's Margaret, but everybody calls me Peggy"], "Peggy"),
        (["Margaret", "No, call me Peggy please", "yes"], "Peggy"),
        (["Dorothea. D O R O T H Y"], "Dorothy"),
        (["call us Van Squad"], "Van Squad"),
        (["the red rockets", "yes"], "Red Rockets"),
    ],
)
def test_the_name_that_is_wanted_is_the_one_taken(rig, said, name):
    assert names(caller(rig, "new axe", *said)) == [name]


def test_a_game_that_is_to_last_days_has_no_clock(rig):
    ann, bob = rig.player("Ann"), rig.player("Bob")
    assert "no clock" in ann.text("I'd like a quiz with my mother over the next few days")
    bob.text(ann.view["code"])
    ann.text("go")
    assert not ann.table.timed


def test_asking_for_longer_offers_to_stop_the_clock(rig):
    ann, _ = rig.table_of("QUIZ", "Ann", "Bob")
    assert "clock off" in ann.text("Can we have longer to answer? Mum is slow")


def test_asking_after_a_player_says_who_is_here(pair):
    assert "table.here" in pair[0].text("where did bob go").keys


@pytest.mark.parametrize(
    ("said", "seated"),
    [
        (["a quiz please, can we do two teams, Red and Blue?"], ["Red", "Blue"]),
        (["a quiz for my class", "um let's just do boys and girls", "yes"], ["Boys", "Girls"]),
        (["a quiz for my class", "we have two tables: Owls and Foxes"], ["Owls", "Foxes"]),
        (["a quiz for two of us", "just me and my son Theo I'm Dan"], ["Dan", "Theo"]),
        (["a quiz for my class", "Sharks, Pandas, Table 3"], ["Sharks", "Pandas", "Table 3"]),
        (["a quiz for two of us", "it's me Dana and my husband Rob"], ["Dana", "Rob"]),
        (["new wars players Raj Di Arjun", "new wars easy"], ["Raj", "Di", "Arjun"]),
        (["we'd like the quiz please boys against girls"], ["Boys", "Girls"]),
        (
            [
                "a quiz for three of us",
                "so it's me dave my wife karen and the kid is olivia",
                "yes",
            ],
            ["Dave", "Karen", "Olivia"],
        ),
        (["a quiz for my class, we'll answer as one team"], ["Player 1"]),
        (["a quiz for my class", "the Green Dragons and the Reds"], ["Dragons", "Reds"]),
    ],
)
def test_the_players_are_found_in_a_remark(rig, said, seated):
    room = caller(rig, *said)
    assert [seat["name"] for seat in room.view["seats"]] == seated
    assert room.view["phase"] == "playing"


def test_a_name_on_offer_can_be_put_right(rig):
    ann = rig.player("Ann")
    for text in ("new axe", "Van", "no Van Squad", "yes"):
        ann.text(text)
    assert ann.view["seats"][0]["name"] == "Van Squad"


def test_a_party_that_wants_no_bot_is_kept_and_told_why_there_is_one(rig):
    room = rig.player("Room")
    for text in ("new wars players Boys Girls", "pass", "new game of wordie wars, no bots"):
        room.text(text)
    assert "wars.makes_three" in room.text("yes").keys
    assert [seat["name"] for seat in room.view["seats"]][:2] == ["Boys", "Girls"]


@pytest.mark.parametrize(
    "texts",
    [
        ["{} its Sam in the blue van"],
        ["priya told me to text {}, this is Sam in the subaru"],
        ["{} it's Sam, say hi to Tom and Priya"],
        ["{}", "bad signal. its Sam", "yes"],
        ["{}", "Sam here, signal is awful", "yes"],
    ],
)
def test_a_name_is_found_beside_a_remark(rig, texts):
    ann, sam = rig.player("Ann"), rig.player("Sam")
    ann.text("new quiz")
    for text in texts:
        sam.text(text.format(ann.view["code"]))
    assert ann.view["seats"][1]["name"] == "Sam"


def test_places_are_no_players(rig):
    car = caller(rig, "axe a word for two of us", "we're driving from Denver to Boston")
    assert car.view["phase"] == "lobby"


def test_a_persons_long_name_keeps_its_first_word(rig):
    car = caller(rig, "a quiz for two of us", "Heather Brooks, Tom")
    assert car.view["seats"][0]["name"] == "Heather"
