"""Whole games, between bots and people who do anything at all."""

from collections import Counter
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tests.games.wars.playing import BOX, Table
from wordline import decks
from wordline.decks.judges import judge
from wordline.decks.question import Category
from wordline.decks.source import QuestionSource
from wordline.engine.game import Leave, Pass, Refusal, Skip, Step, TimeUp
from wordline.games.wars import bots, letters, rules, state
from wordline.games.wars.state import (
    Agree,
    Allow,
    Answer,
    Answering,
    Challenge,
    Choose,
    Out,
)

DECK = decks.built_in()
REAL_BOX = QuestionSource(DECK.cards, DECK.question)
ODD_MOVES = [Agree(), Allow(), Challenge(), Pass(), Answer("dog"), Choose(Category.VERSUS)]


def whim(game, ask, people, dice):
    """A person's move, and whether the rules are bound to accept it."""
    luck, anybody, awaited = dice.random(), dice.choice(people), dice.choice(ask.seats)
    hand = game.hands[anybody]
    if luck < 0.01 and len(people) > 1:
        return anybody, Leave(), True
    if luck < 0.1 and awaited in people:
        return awaited, dice.choice([TimeUp(), Skip(), Pass()]), True
    if luck < 0.12:
        return anybody, Out("".join(dice.sample(hand, len(hand)))[:5]), False
    if luck < 0.5 and (found := bots.playable(game, anybody)):
        return anybody, Out(dice.choice(found)), False
    if game.question and luck > 0.25 and awaited in people:
        return awaited, Answer(game.question.answer), True
    return anybody, dice.choice(ODD_MOVES), False


def positions(seed, box):
    """Play as a table does: away seats are skipped, then bots move, and then a person does."""
    dice, seats = Random(seed), 3 + seed % 6
    robots = tuple(dice.sample(range(seats), dice.randrange(seats)))
    game = rules.start(seats, seed, box, bots=robots, first=dice.randrange(seats)).state
    if box is BOX and seed % 47:  # Most start near the end, where the rules are hardest.
        dealt = tuple(game.pile[seat : 6 * seats : seats] for seat in range(seats))
        game = replace(game, hands=dealt, pile=game.pile[6 * seats :])
    unattended = 0
    for _ in range(3000):
        yield game
        if (ask := rules.ask(game)) is None:
            return
        assert ask.seats
        assert set(ask.seats) <= set(game.seated)
        people = [seat for seat in game.seated if seat not in game.bots]
        if dice.random() < 0.03 or set(people) <= set(game.away):
            game = replace(game, away=tuple(dice.sample(people, dice.randrange(len(people)))))
        skips = ((seat, Skip()) for seat in game.away if seat in ask.seats)
        if automatic := next(skips, None) or bots.next_move(game, ask, {}):
            (seat, move), bound, unattended = automatic, True, unattended + 1
        else:
            assert set(ask.seats) & set(people)
            (seat, move, bound), unattended = whim(game, ask, people, dice), 0
        assert unattended < 150
        stepped = rules.step(game, seat, move, box)
        assert isinstance(stepped, Step if bound else (Step, Refusal)), (seed, seat, move, stepped)
        game = stepped.state if isinstance(stepped, Step) else game
    pytest.fail(f"game {seed} never ended")


def check_the_end(game):
    assert Counter("".join(game.hands) + game.pile) == Counter(letters.DECK * game.decks)
    assert len(game.seated) >= state.MIN_SEATS
    assert game.winners
    assert set(game.winners) <= set(game.seated)
    assert not letters.lacking(game.hands[game.winners[0]], game.stage.word) or game.winners[1:]
    assert not any(game.hands[seat] for seat in game.gone)


def test_a_thousand_games_all_end_with_every_card_accounted_for():
    stages = set()
    for seed in range(1000):
        for game in positions(seed, BOX):
            stages.add(type(game.stage).__name__)
        check_the_end(game)
    assert stages == {"Choosing", "Answering", "Scooping", "Challenging", "Over"}


def test_games_on_the_real_cards_can_be_stored_at_every_step():
    for seed in range(12):
        for game in positions(seed, REAL_BOX):
            assert msgspec.json.decode(msgspec.json.encode(game), type=state.Wars) == game
        check_the_end(game)


def test_the_same_seed_plays_the_same_game():
    assert list(positions(10, BOX)) == list(positions(10, BOX)) != list(positions(40, BOX))


@pytest.mark.parametrize("category", Category)
def test_a_bot_has_an_acceptable_move_for_every_question_and_is_sometimes_wrong(category):
    table = Table(category, die=3, seats=3, bots=(0,))
    game, right = table.game, 0
    for card in range(DECK.cards):
        question = DECK.question(card, category)
        table.game = replace(game, stage=Answering(question), asked=card)
        _, move = table.bot_moves()
        right += isinstance(move, Answer) and judge(question, move.answer).right
    assert 0.3 < right / DECK.cards < 0.9
