"""People who have read nothing, by text and by call."""

import pytest
from msgspec.structs import replace

from harness.players import names
from harness.positions import LONGEST, STINGY, arrange
from wordline.dialog import commands
from wordline.dialog.context import InputContext
from wordline.dialog.understanding import understand
from wordline.dialog.understanding.utterance import Utterance
from wordline.store.ledger import Ledger


@pytest.fixture(params=["text", "call"])
def person(request, rig):
    """Makes a player whose `tell` goes by the one channel or the other."""

    def make(*said, name="Ann"):
        player = rig.player(name)
        if request.param == "call":
            player.ring()
        player.tell = player.say if player.call else player.text
        for each in said:
            player.tell(each)
        return player

    return make


def words(player):
    return player.view["seats"][0]["words"]


def finished(person):
    ann = person("new axe solo", "play frog", "pass")
    assert ann.view["phase"] == "over"
    return ann


@pytest.mark.parametrize("said", ["Hello.", "hi there", "what is this", "is anybody there", "zzyx"])
def test_a_stranger_is_always_given_the_choices(person, said):
    ann = person()
    reply = ann.tell(said)
    if said == "zzyx" and "confirm.wanted" in reply.keys:  # By call, it may be a mangled name.
        reply = ann.tell("no")
    assert "general.menu" in reply.keys


def test_a_second_miss_is_answered_differently(person):
    ann = person()
    first, second = ann.tell("the dog ate my socks"), ann.tell("the cat ate my shoes")
    assert "" != first != second != ""


@pytest.mark.parametrize(
    ("said", "game"),
    [
        ("1", "axe"),
        ("the first one", "axe"),
        ("2", "wars"),
        ("trivia", "wars"),
        ("wordie wars pls", "wars"),
    ],
)
def test_two_replies_start_a_game(person, said, game):
    ann = person()
    assert "table.who" in ann.tell(said).keys
    reply = ann.tell("just me")
    assert (ann.view["game"], ann.view["phase"]) == (game, "playing")
    assert "Player 1" not in reply


def test_a_move_instead_of_an_answer_starts_the_game_alone(person):
    assert words(person("1", "play frog")) == ["frog"]


@pytest.mark.parametrize(
    ("said", "phase"),
    [
        ("Axe-a-Word against a bot", "playing"),
        ("Wordie Wars with a friend", "lobby"),
        ("I'd like to play Axe a Word with my grandson please", "lobby"),
        ("new axe with my sister", "lobby"),
    ],
)
def test_nothing_is_asked_that_has_been_said(person, said, phase):
    ann = person()
    reply = ann.tell(said)
    assert ann.view["phase"] == phase
    assert ("table.lobby_host" in reply.keys) == (phase == "lobby")
    assert "table.who" not in reply.keys


def test_company_is_remembered_until_a_game_is_picked(person):
    assert "table.lobby_host" in person("I want to play a game with my brother").tell("1").keys


def test_a_carful_is_seated_and_asked_its_names(person):
    car = person()
    assert (
        "table.names" in car.tell("there's four of us in the car, we want to play wordy wars").keys
    )
    assert len(names(car)) == 4
    assert "your name?" in car.tell("Mom, Dad, Emma and me")
    car.tell("Sam")
    assert (names(car), car.view["phase"]) == (["Sam", "Mom", "Dad", "Emma"], "playing")


@pytest.mark.parametrize(
    ("listed", "seated"),
    [
        ("Mary Ann, Bob and Cy", ["Mary Ann", "Bob", "Cy"]),
        ("Mom, Dad and me", ["Mom", "Dad", "Player 3"]),
    ],
)
def test_a_list_of_players(person, listed, seated):
    assert names(person(f"new axe players {listed}")) == seated


def test_a_lobby_in_sentences(person, rig):
    ann, tom = person("new axe"), rig.player("Tom")
    code = ann.view["code"]
    assert "table.your_name" in tom.text(f"hey gran says the code is {code}", after=0).keys
    tom.text("im tom", after=0)
    ann.tell("I'm Sarah")
    ann.tell("and Jack")
    assert code in ann.tell("what was that number again").replace(", ", "")
    ann.tell("okay everyone's here let's go")
    assert (names(ann), ann.view["phase"]) == (["Sarah", "Tom", "Jack"], "playing")


@pytest.mark.parametrize(
    ("said", "key"),
    [
        ("I'm stuck", "axe.hint_clue"),
        ("I can't think of anything", "axe.hint_clue"),
        ("give me a minute", "general.waiting"),
        ("hold on I'm merging", "general.waiting"),
        ("let's play something else", "general.menu"),
        ("who's ahead", "axe.score"),
        ("what does garden mean", "general.definition"),
        ("let's try garden", "axe.played"),
    ],
)
def test_requests_on_a_turn(person, said, key):
    assert key in person("new axe bot").tell(said).keys


@pytest.mark.parametrize(
    "said", ["resign", "I've had enough of this game", "please call me Horatio from now on"]
)
def test_what_costs_is_confirmed_and_no_changes_nothing(person, said):
    ann = person("new axe bot", "play frog")
    before = ann.view
    assert "confirm.wanted" in ann.tell(said).keys
    ann.tell("no")
    assert ann.view == before


def test_a_confirmation_names_who_would_be_left_and_yes_goes_ahead(pair):
    ann, _ = pair
    assert "for good" in ann.text("resign")
    ann.text("YES")
    assert ann.view["game"] is None


def test_yes_answers_only_the_last_question(pair):
    ann, _ = pair
    for body in ("resign", "score", "yes"):
        ann.text(body)
    assert ann.view["phase"] == "playing"


def test_waiting_holds_the_clock_once_a_turn_in_company(rig):
    ann, _ = rig.table_of("WARS", "Ann", "Bob")
    arrange(rig, ann)
    ends = ann.table.lines[0].timer.ends
    ann.text("hang on")
    assert ann.table.lines[0].timer.ends == ends + 120
    assert "refused.waited_already" in ann.text("give me a minute").keys


@pytest.mark.parametrize("said", ["no", "no thanks", "no, goodbye", "no let's play the other game"])
def test_declining_a_rematch_keeps_the_result(person, said):
    ann = finished(person)
    assert ann.tell(said)
    assert "Best solitaire: 4" in ann.text("MY RECORD")


@pytest.mark.parametrize("said", ["yes", "sure one more", "again"])
def test_accepting_a_rematch(person, said):
    ann = finished(person)
    ann.tell(said)
    assert (ann.view["phase"], words(ann)) == ("playing", [])


def test_asking_for_another_game_after_one(person):
    ann = finished(person)
    ann.tell("can i play the wars one now")
    assert ann.view["game"] == "wars"


@pytest.mark.parametrize("body", ["ya", "yea", "sup", "why?", "call me later"])
def test_small_talk_is_not_played(pair, body):
    ann, _ = pair
    before = ann.view
    assert ann.text(body)
    assert ann.view == before


@pytest.mark.parametrize(
    "body",
    ["PLAY fjord\nAnn Smith, Realtor", "[From web]\nfjord", "Hi!\nplay fjord\nSent from my iPhone"],
)
def test_headings_and_signatures_are_passed_over(pair, body):
    assert "FJORD +5" in pair[0].text(body)


def test_a_list_may_be_texted_a_word_to_a_line(rig):
    ann, _ = rig.table_of("WARS", "Ann", "Bob")
    arrange(rig, ann, LONGEST)
    assert "PLENTY" in ann.text("plenty\n- Ann")


@pytest.mark.parametrize("body", ["lol dont text me so fast", "couldnt stop texting my sister"])
def test_a_remark_about_texting_is_no_opt_out(pair, body):
    ann, _ = pair
    assert ann.text(body)
    assert "CAT +3" in ann.text("cat")


@pytest.mark.parametrize("body", ["please stop texting me", "STOP\nSent from my iPhone"])
def test_an_opt_out_that_twilio_did_not_take_is_confirmed_once(pair, body):
    ann, _ = pair
    assert "START" in ann.text(body)
    assert ann.text("cat") == ""


def test_a_doubtful_opt_out_is_asked_about(pair):
    ann, _ = pair
    assert "stop texting you" in ann.text("I really don't want these messages any longer")
    assert "START" in ann.text("yes")


@pytest.mark.parametrize("said", ["I can make teeth", "I've got teeth", "teeth"])
def test_a_word_in_ones_cards_offers_going_out(person, rig, said):
    ann = person("new wars bot relaxed")
    arrange(rig, ann, partner=None, hands=("eehtt", "", ""))
    if ann.call:
        ann.listen()
    assert "going out with teeth" in ann.tell(said).lower()
    ann.tell("yes")
    assert ann.table.state.stage.word == "teeth"


@pytest.mark.parametrize("body", ["its ok", "what about you?", "=P", "\U0001f600", "что это"])
def test_chat_costs_no_answer(rig, body):
    ann, _ = rig.table_of("WARS", "Ann", "Bob")
    arrange(rig, ann)
    assert ann.text(body)
    assert ann.table.state.question == STINGY


def test_the_answer_to_what_was_asked_is_never_squeezed_out(rig):
    ann, _ = rig.table_of("WARS", "Ann", "Bob")
    arrange(rig, ann, replace(STINGY, text="Which word is it? " * 13))
    assert "wars.menu" in ann.text("help").keys


@pytest.mark.parametrize(
    "said", ["", "x" * 1500, "\U0001f600" * 9, "où est la gare", "oh fuck off"]
)
@pytest.mark.parametrize("before", [(), ("new axe",), ("new axe solo", "pass")])
def test_bad_input_gets_a_short_reply_and_changes_nothing(person, before, said):
    ann = person(*before)
    view, reply = ann.view, ann.tell(said or " ")
    assert len(reply) < 320
    assert reply or not said
    assert ann.view == view
    assert not any(word in reply.lower() for word in ("fuck", "gare", "xxx"))


def test_understanding_changes_nothing(pair, rig):
    def read(transaction):
        ledger = Ledger(transaction, rig.clock())
        context = InputContext(ledger, rig.service.env, rig.clock(), pair[0].number)
        readings = [understand(Utterance(context, text)) for text in ("cat", "leave", "I'm stuck")]
        ledger.flush()
        return readings, list(transaction.writes)

    readings, writes = rig.store.run(read)
    assert [each.commands[0].verb for each in readings] == ["words", commands.Verb.LEAVE, "hint"]
    assert writes == []
