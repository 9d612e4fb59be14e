from collections import Counter

import pytest
from msgspec.structs import replace

from tests.games.wars.playing import ANN, BEN, BOX, CAL, DEE, Table, question
from wordline.decks.question import Category, Level
from wordline.engine.game import Leave, Pass, Skip, TimeUp
from wordline.games.wars import events, letters, rules, turns
from wordline.games.wars.state import Agree, Allow, Answer, Choose, Consult, Kind

RIGHT, WRONG = Answer("cat"), Answer("dog")

# The dice


def test_both_dice_show_each_of_their_six_faces_about_as_often():
    games = [rules.start(3, seed, BOX).state for seed in range(600)]
    categories = Counter(game.category_die for game in games)
    partners = Counter(game.partner_die for game in games)
    assert (set(categories), set(partners)) == ({*Category, None}, {1, 2, 3, 4, 5, 6})
    assert all(70 < times < 130 for times in (*categories.values(), *partners.values()))


@pytest.mark.parametrize(
    ("die", "partner"), [(1, BEN), (2, CAL), (3, DEE), (4, None), (5, BEN), (6, CAL)]
)
def test_the_partner_die_counts_round_the_table_and_counts_the_roller(die, partner):
    assert Table(die=die).game.partner == partner


def test_away_seats_are_not_counted_and_do_not_roll():
    assert Table(die=3, away=(BEN,)).game.partner is None
    table = Table(die=1, away=(BEN,))
    assert table.game.partner == CAL
    assert table.move(ANN, RIGHT).game.roller == CAL


def test_on_you_choose_the_roller_picks_before_any_question_is_read():
    table = Table(None)
    assert (table.ask.kind, table.game.question) == (Kind.CHOOSE, None)
    assert table.refusal(BEN, Choose(Category.REX)) == "not_your_choice"
    assert table.refusal(ANN, RIGHT) == "no_question"
    assert table.move(ANN, Choose(Category.VERSUS)).ask.kind == Kind.CONTEST
    assert table.refusal(ANN, Choose(Category.REX)) == "nothing_to_choose"


def test_the_die_picks_when_time_runs_out_and_an_away_roller_loses_the_turn():
    table = Table(None).move(ANN, TimeUp())
    assert table.told(events.Chosen).by_die
    assert table.game.question.category is table.told(events.Chosen).category
    assert Table(None).move(ANN, Skip()).game.roller == BEN


# Answering


def test_a_right_answer_wins_a_card_each_and_play_passes_left():
    table = Table(die=2)
    top = table.game.pile[:2]
    table.move(ANN, RIGHT)
    assert table.told(events.Drew).draws == {ANN: top[0], CAL: top[1]}
    assert (table.cards, table.game.roller) == ([1, 0, 1, 0], BEN)


def test_a_solo_turn_wins_two_cards():
    assert Table(die=4).move(ANN, RIGHT).cards == [2, 0, 0, 0]


@pytest.mark.parametrize("move", [WRONG, Pass(), TimeUp(), Skip()])
def test_anything_else_wins_nothing_and_the_answer_is_told(move):
    table = Table().move(ANN, move)
    assert (table.cards, table.game.roller) == ([0, 0, 0, 0], BEN)
    assert table.told(events.Answered).question.answer == "cat"


def test_the_partner_suggests_and_the_roller_has_the_final_say():
    table = Table()
    assert (table.ask.seats, table.ask.advisers) == ((ANN, BEN), (BEN,))
    assert table.refusal(ANN, Agree()) == "nothing_to_agree"
    assert table.move(BEN, RIGHT).ask.seats == (ANN,)
    assert table.refusal(BEN, Agree()) == "nothing_to_agree"
    assert table.move(ANN, WRONG).cards == [0, 0, 0, 0]


@pytest.mark.parametrize("move", [Agree(), TimeUp()])
def test_the_latest_suggestion_stands_if_agreed_or_if_time_runs_out(move):
    assert Table().move(BEN, WRONG).move(BEN, RIGHT).move(ANN, move).cards == [1, 1, 0, 0]


def test_chat_and_other_seats_answers_cost_nothing():
    table = Table()
    assert table.refusal(ANN, Answer("hang on a sec")) == "not_an_answer"
    assert table.refusal(CAL, RIGHT) == "not_your_question"


# Us vs. Them: nearest to 100. Ann's partner is Ben, unless the die shows 4.


@pytest.mark.parametrize(
    ("die", "guesses", "cards"),
    [
        pytest.param(1, {ANN: 99, CAL: 90, DEE: 80}, [1, 1, 0, 0], id="the team wins"),
        pytest.param(4, {ANN: 99, BEN: 1, CAL: 2, DEE: 3}, [2, 0, 0, 0], id="a solo roller wins"),
        pytest.param(1, {ANN: 80, CAL: 99, DEE: 90}, [0, 0, 1, 0], id="a rival wins"),
        pytest.param(1, {ANN: 99, CAL: 101, DEE: 90}, [1, 1, 1, 0], id="the team ties"),
        pytest.param(4, {ANN: 99, BEN: 99, CAL: 2, DEE: 3}, [1, 1, 0, 0], id="a solo roller ties"),
        pytest.param(1, {ANN: 80, CAL: 99, DEE: 99}, [0, 0, 1, 1], id="rivals tie"),
        pytest.param(1, {ANN: None, CAL: None, DEE: None}, [0, 0, 0, 0], id="nobody answers"),
    ],
)
@pytest.mark.parametrize("order", [list, reversed])
def test_us_vs_them_pays_the_same_whoever_is_quickest(die, guesses, cards, order):
    table = Table(Category.VERSUS, die)
    for seat in order(guesses):
        table.move(seat, Answer(str(guesses[seat])) if guesses[seat] else Pass())
    assert (table.cards, table.game.roller) == (cards, BEN)


def test_us_vs_them_answers_are_sealed_until_the_last_is_in():
    table = Table(Category.VERSUS).move(BEN, Answer("100")).move(ANN, TimeUp())
    assert table.move(CAL, Answer("7")).events == (events.Sealed(CAL, "7"),)
    assert table.refusal(BEN, Answer("9")) == "already_answered"
    assert table.move(DEE, TimeUp()).told(events.Contested).winners == (ANN,)


# Disputes


def test_an_opponent_may_allow_a_refused_answer_once():
    table = Table().move(ANN, WRONG)
    assert table.told(events.Answered).disputable
    assert table.refusal(BEN, Allow()) == "not_yours_to_allow"
    assert table.move(CAL, Allow()).cards == [1, 1, 0, 0]
    assert table.refusal(DEE, Allow()) == "nothing_to_allow"


def test_a_dispute_lapses_when_the_next_question_closes():
    table = Table().move(ANN, WRONG)
    while table.game.roller == BEN:
        table.move(table.ask.seats[0], Pass())
    assert table.refusal(CAL, Allow()) == "nothing_to_allow"


def test_there_is_no_dispute_without_an_answer_or_a_human_opponent():
    assert Table().move(ANN, Pass()).game.dispute is None
    assert Table(bots=(CAL,), away=(DEE,)).move(ANN, WRONG).game.dispute is None


# Leaving


def test_a_leavers_cards_go_under_the_pile_and_a_rollers_turn_passes():
    table = Table(hands=["abc"]).move(ANN, Leave())
    assert table.game.pile.endswith("abc")
    assert (table.cards[ANN], table.game.seated, table.game.roller) == (0, [BEN, CAL, DEE], BEN)
    assert table.refusal(ANN, Leave()) == "not_your_seat"


@pytest.mark.parametrize("category", [None, Category.NERD])
def test_a_roller_whose_partner_leaves_plays_solo(category):
    table = Table(category).move(BEN, Leave())
    assert (table.game.team, table.ask.seats) == ((ANN,), (ANN,))


def test_us_vs_them_neither_waits_for_a_leaver_nor_pays_one():
    table = Table(Category.VERSUS, seats=5).move(ANN, Answer("90")).move(CAL, Answer("100"))
    assert table.move(CAL, Leave()).move(DEE, Pass()).move(4, Leave()).cards == [1, 1, 0, 0, 0]


@pytest.mark.parametrize("category", [None, Category.NERD, Category.VERSUS])
@pytest.mark.parametrize("leaver", [ANN, BEN])
def test_below_three_seats_a_bot_takes_over_in_mid_turn(category, leaver):
    table = Table(category, seats=3).move(leaver, Leave())
    assert (table.game.bots, table.game.seated) == ((leaver,), [ANN, BEN, CAL])
    if (category, leaver) == (None, BEN):
        table.move(ANN, Choose(Category.NERD))
    elif category and leaver == ANN:
        table.move(BEN, Pass())
    if table.game.bot_is_holding_back:
        table.move(ANN, Consult())
    assert table.bot_moves()[0] == leaver


# The cards


def test_an_empty_pile_is_replaced_by_a_second_deck():
    table = Table().set(pile="q").move(ANN, RIGHT)
    assert (table.game.hands[ANN], table.game.decks) == ("q", 2)
    assert sorted(table.game.hands[BEN] + table.game.pile) == sorted(letters.DECK)


def questions_read(game, box, turns_played):
    for _ in range(turns_played):
        if game.question:
            yield game.question
        game = turns.roll(game, game.roller + 1, box).state


def cards_read(game, category, count, box=BOX):
    for _ in range(count):
        game = turns.choose(game, Choose(category), box).state
        yield int(game.question.id)


def test_unmet_questions_come_first_and_none_repeats_until_its_category_is_used_up():
    known = ({Category.REX: f"{2**100 - 1:x}"}, {Category.REX: f"{2**10 - 1:x}"})
    game = replace(rules.start(3, 1, BOX._replace(met=known)).state, heard={})
    read = list(cards_read(game, Category.REX, 299))
    assert sorted(read[:50]) == list(range(100, 150)) != read[:50]
    assert sorted(read[140:150]) == list(range(10))  # Both phones have met these.
    assert len(set(read[:150])) == len(set(read[149:])) == 150
    assert min(cards_read(game, Category.NERD, 20)) < 100


def test_a_question_that_only_bots_play_stays_unmet():
    assert Table(Category.NERD, bots=(ANN, BEN)).game.heard == {}


@pytest.mark.parametrize("level", [Level.EASY, Level.HARD])
def test_a_level_picks_the_cards_until_it_runs_out(level):
    def graded(card, category):
        return replace(question(card, category), level=list(Level)[card % 3])

    box = BOX._replace(question=graded)
    game = replace(rules.start(3, 1, box, level=level).state, heard={})
    levels = [list(Level)[card % 3] for card in cards_read(game, Category.REX, 100, box)]
    assert levels == [level] * 50 + [Level.MEDIUM] * 50


def test_a_pack_replaces_its_categories_and_the_cards_fill_the_rest():
    box = BOX._replace(pack={Category.REX: [question(f"own {n}", Category.REX) for n in range(5)]})
    read = list(questions_read(rules.start(3, 1, box).state, box, 100))
    own = [asked.id for asked in read if asked.category is Category.REX]
    assert sorted(own[:5]) == [f"own {n}" for n in range(5)] == sorted(set(own))
    assert {asked.category for asked in read if asked.id.isdigit()} == {*Category} - {Category.REX}
