import pytest

from tests.games.wars.playing import ANN, BEN, CAL, DEE, Table
from wordline import words
from wordline.decks.question import Category
from wordline.engine.game import Leave, Pass, Skip, TimeUp
from wordline.games.wars import bots, events
from wordline.games.wars.state import Allow, Answer, Challenge, Kind, Out

HANDS = ["planets", "garden", "house", "monster"]
BLUFF = "shoue"


def cal_goes_out(word, *, seats=4, **setup):
    """Off turn: the question is Ann's."""
    return Table(seats=seats, hands=HANDS[:seats], **setup).move(CAL, Out(word))


# Going out


@pytest.mark.parametrize("category", [None, Category.NERD, Category.VERSUS])
def test_anybody_may_go_out_at_any_time_and_it_cancels_the_question(category):
    table = Table(category, hands=HANDS).move(CAL, Out("house"))
    assert (table.ask.kind, table.ask.seats) == (Kind.SCOOP, (ANN, BEN, DEE))
    assert table.refusal(ANN, Answer("cat")) == "no_question"


@pytest.mark.parametrize(
    ("word", "reason"),
    [("hose", "too_short"), ("mouse", "cards_not_held"), ("houses", "cards_not_held")],
)
def test_going_out_takes_five_of_ones_own_cards_each_used_once(word, reason):
    assert Table(hands=HANDS).refusal(CAL, Out(word)) == reason


def test_an_offensive_word_cannot_be_laid_down():
    assert Table(hands=["bitch"]).refusal(ANN, Out("bitch")) == "offensive"


# The scoop


def test_the_first_out_wins_unless_a_word_is_strictly_longer():
    table = cal_goes_out("house").move(ANN, Out("plant")).move(BEN, Pass()).move(DEE, TimeUp())
    assert (table.game.winners, table.ask) == ((CAL,), None)
    assert table.refusal(ANN, Out("planets")) == "game_over"


def test_the_longest_scoop_wins_and_an_entry_may_be_improved():
    table = cal_goes_out("house").move(ANN, Out("planet")).move(BEN, Out("garden"))
    assert table.events == (events.Sealed(BEN, "garden"),)
    assert table.refusal(BEN, Out("danger")) == table.refusal(BEN, Pass()) == "no_improvement"
    table.move(ANN, Out("planets")).move(DEE, Skip())
    assert (table.game.winners, table.game.stage.word) == ((ANN,), "planets")


def test_tied_scoopers_all_win():
    table = cal_goes_out("house").move(DEE, Out("monster")).move(BEN, Out("garden"))
    assert table.move(ANN, Out("planets")).game.winners == (ANN, DEE)


def test_a_scoop_entry_is_checked_at_once():
    table = cal_goes_out("house")
    assert table.refusal(ANN, Out("plnaets")) == "not_a_word"
    assert table.refusal(ANN, Out("monster")) == "cards_not_held"
    assert table.refusal(CAL, Out("house")) == "already_out"


def test_a_bluff_that_nobody_challenges_wins():
    table = cal_goes_out(BLUFF).move(ANN, Pass()).move(BEN, Pass()).move(DEE, Pass())
    assert table.game.winners == (CAL,)


# Challenges


def test_only_another_seat_may_challenge_and_only_before_its_entry():
    assert Table().refusal(ANN, Challenge()) == "nothing_to_challenge"
    table = cal_goes_out(BLUFF).move(ANN, Out("plant")).move(BEN, Pass())
    assert table.refusal(CAL, Challenge()) == "own_word"
    assert {table.refusal(seat, Challenge()) for seat in (ANN, BEN)} == {"too_late_to_challenge"}


def test_a_real_word_stands_and_the_scoop_goes_on_with_the_same_timer():
    table = cal_goes_out("house")
    before = table.ask
    assert table.move(ANN, Challenge()).told(events.Challenged).found
    assert table.ask == before
    assert table.refusal(BEN, Challenge()) == "word_stands"


def test_a_word_that_only_the_second_dictionary_knows_stands_against_bots(monkeypatch):
    monkeypatch.setattr(words, "in_second_dictionary", lambda word: word == BLUFF)
    table = cal_goes_out(BLUFF, bots=(ANN, BEN, DEE))
    assert table.bot_moves() == (ANN, Challenge())
    assert table.game.scoop.upheld
    assert [table.bot_moves()[0] for _ in range(3)] == [ANN, BEN, DEE]
    assert table.game.over


def test_a_challenger_may_allow_the_word_and_the_scoop_resumes():
    table = cal_goes_out(BLUFF).move(BEN, Out("garden")).move(ANN, Challenge())
    assert (table.ask.kind, table.ask.seats) == (Kind.CHALLENGE, (CAL, ANN))
    assert table.refusal(DEE, Out("monster")) == "under_challenge"
    assert {table.refusal(seat, Allow()) for seat in (CAL, DEE)} == {"not_the_challenger"}
    assert table.move(ANN, Allow()).ask.seats == (ANN, DEE)
    assert table.refusal(DEE, Challenge()) == "word_stands"
    assert table.move(ANN, Pass()).move(DEE, Pass()).game.winners == (BEN,)


@pytest.mark.parametrize(
    ("seat", "move"), [(CAL, Pass()), (CAL, TimeUp()), (CAL, Skip()), (ANN, Pass()), (ANN, Skip())]
)
def test_otherwise_the_word_is_eliminated_and_the_interrupted_roller_rolls_again(seat, move):
    table = cal_goes_out(BLUFF).move(BEN, Out("garden")).move(ANN, Challenge()).move(seat, move)
    assert table.told(events.Eliminated) == events.Eliminated(CAL, BLUFF)
    assert table.told(events.Rolled).team[0] == ANN
    assert table.game.hands == tuple(HANDS)
    assert table.set(hands=("house",) * 4).refusal(DEE, Out(BLUFF)) == "word_eliminated"
    assert table.move(CAL, Out("house")).game.scoop.entries == ()


def test_a_second_challenger_joins_and_either_may_allow():
    table = cal_goes_out(BLUFF).move(ANN, Challenge()).move(DEE, Challenge())
    assert table.refusal(DEE, Challenge()) == "under_challenge"
    assert table.move(ANN, Pass()).move(DEE, Allow()).game.scoop.upheld


def test_a_bot_challenges_a_bluff_and_the_people_may_allow_it():
    table = cal_goes_out(BLUFF, bots=(BEN,), away=(DEE,))
    assert table.bot_moves() == (BEN, Challenge())
    assert bots.next_move(table.game, table.ask, {}) is None
    assert table.ask.advisers == (ANN,)


def test_there_is_no_wait_when_no_person_could_allow_it():
    table = cal_goes_out(BLUFF, bots=(ANN, BEN), away=(DEE,))
    table.bot_moves()
    assert table.game.eliminated == (BLUFF,)


# Leaving


@pytest.mark.parametrize("seats", [3, 4])
@pytest.mark.parametrize("challenged", [False, True])
def test_play_goes_on_when_the_player_who_went_out_leaves(seats, challenged):
    table = cal_goes_out(BLUFF, seats=seats)
    if challenged:
        table.move(ANN, Challenge())
    table.move(CAL, Leave())
    assert (table.game.scoop, table.game.roller, table.game.eliminated) == (None, ANN, ())


def test_a_leavers_scoop_goes_with_their_cards():
    table = cal_goes_out("house").move(ANN, Out("planets")).move(BEN, Pass()).move(ANN, Leave())
    assert table.move(DEE, Pass()).game.winners == (CAL,)


def test_the_scoop_does_not_wait_for_a_leaver():
    table = cal_goes_out("house").move(ANN, Pass()).move(BEN, Pass())
    assert table.move(DEE, Leave()).game.winners == (CAL,)


def test_a_bot_that_takes_over_in_the_scoop_has_no_cards_and_passes():
    table = cal_goes_out("house", seats=3).move(ANN, Out("planets")).move(ANN, Leave())
    assert table.bot_moves() == (ANN, Pass())


@pytest.mark.parametrize("seats", [3, 4])
def test_a_challenge_outlives_a_bystander_but_is_won_when_its_last_challenger_leaves(seats):
    table = cal_goes_out(BLUFF, seats=seats).move(ANN, Challenge())
    assert table.move(BEN, Leave()).ask.seats == (CAL, ANN)
    assert table.move(ANN, Leave()).game.eliminated == (BLUFF,)
