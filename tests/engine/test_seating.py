"""Sitting down and getting up, on tables made by hand."""

from wordline import decks
from wordline.decks.source import QuestionSource
from wordline.engine import play, seating
from wordline.engine.game import Pass, Strength
from wordline.engine.table import Line, Setup, Table
from wordline.games.axe.game import AXE
from wordline.games.axe.state import Play
from wordline.games.wars.game import WARS

QUESTIONS = QuestionSource(150, decks.built_in().question)


def lobby(*names, game=AXE):
    table = Table("t", Setup(game, game.options_type()), 1, (), ())
    for number, name in enumerate(names):
        table = seating.sit(table, Line(str(number)), name).state
    return table


def names(table):
    return [seat.name for seat in table.seats]


def test_names_are_kept_distinct():
    table = lobby("Ann", "ann")
    assert len({name.lower() for name in names(table)}) == 2
    assert seating.rename(table, 1, "Ann").reason == "name_taken"


def test_nobody_joins_a_full_or_a_started_table():
    assert seating.add_bot(lobby(*"ABCD"), Strength.EASY).reason == "table_full"
    started = play.start(lobby("Ann"), QUESTIONS).state
    assert seating.sit(started, Line("9"), "Bob").reason == "already_started"


def test_seats_close_up_in_a_lobby_and_keep_their_numbers_in_a_game():
    table = lobby("Ann", "Bob", "Cy")
    assert names(seating.vacate(table, 0, QUESTIONS).state) == ["Bob", "Cy"]
    left = seating.vacate(play.start(table, QUESTIONS).state, 0, QUESTIONS).state
    assert (left.in_play, left.host.id, left.ask.seats) == ([1, 2], "1", (1,))


def test_a_bot_takes_a_seat_that_the_game_cannot_spare():
    table = play.start(lobby("Ann", "Bob", "Cy", game=WARS), QUESTIONS).state
    assert seating.vacate(table, 1, QUESTIONS).state.bots == (1,)


def test_somebody_away_is_skipped_and_a_table_with_nobody_waits():
    table = play.start(lobby("Ann", "Bob"), QUESTIONS).state
    table = play.run(seating.go_away(table, table.line("0")).state, QUESTIONS).state
    assert table.ask.seats == (1,)
    empty = seating.go_away(table, table.line("1")).state
    assert play.run(empty, QUESTIONS).state == empty
    assert seating.come_back(empty, empty.line("0")).state.away_seats == (1,)


def test_a_series_is_kept_by_seat_whatever_the_names():
    table = play.start(lobby("Ann", "Bob"), QUESTIONS).state
    for seat, move in [(0, Play("cat")), (1, Pass()), (0, Pass())]:
        table = play.move(table, seat, move, QUESTIONS).state
    table = seating.rename(seating.vacate(table, 1, QUESTIONS).state, 0, "Bob").state
    assert [(s.name, s.wins) for s in play.start(table, QUESTIONS).state.seats] == [("Bob", 1)]
