"""What the engine and the dialog rely on, held for every listed game."""

import json
import re
from datetime import date
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

import wordline
from wordline.dialog import narration, prompts
from wordline.dialog.commands import WORDINGS
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine import clock, play, results, seating, view
from wordline.engine.game import Leave, Pass, Refusal, Skip, Step, Strength, TimeUp
from wordline.engine.phone import Phone
from wordline.engine.table import Line, Seat, Setup, Table
from wordline.games import GAMES
from wordline.service import environment_for
from wordline.settings import Settings
from wordline.store import codec
from wordline.store.kinds import kinds_for

ENV = environment_for(Settings(_env_file=None), GAMES)
QUESTIONS = ENV.questions("")
KINDS = kinds_for(GAMES)
pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def lobby(game, seed, people=2, bots=1):
    lines = tuple(Line(f"+1202555010{n}", "CA1" if n else None) for n in range(people))
    seats = [Seat(name, line.id) for name, line in zip(("Ann", "Bob", "Cy"), lines, strict=False)]
    seats += [Seat("Bot Ada", bot=Strength.MEDIUM)] * bots * game.has_bots
    return Table("t", Setup(game.rules, game.options([], None)), seed, tuple(seats), lines)


def positions(game, seed):
    """Each step of a game whose people pass, dawdle or play as a bot would."""
    dice = Random(seed)
    step = play.start(lobby(game, seed), QUESTIONS)
    for _ in range(2000):
        ran = play.run(step.state, QUESTIONS)
        table = ran.state
        yield Step(table, step.events + ran.events)
        if (ask := table.ask) is None:
            return
        seat = dice.choice([seat for seat in ask.seats if seat not in table.bots])
        as_bot = table.seating._replace(bots={seat: Strength.MEDIUM})
        found = game.rules.bot_move(table.state, ask, as_bot, dice) if dice.random() < 0.7 else None
        step = play.move(table, *(found or (seat, dice.choice([Pass(), TimeUp()]))), QUESTIONS)
        assert isinstance(step, Step), step
    pytest.fail("the game never ended")


@pytest.mark.parametrize("seed", range(3))
def test_random_play_ends_and_every_position_is_stored_shown_and_told(game, seed):
    for table, events in positions(game, seed):
        assert codec.decode(KINDS[Table], codec.encode(KINDS[Table], table)) == table
        assert json.loads(json.dumps(view.describe(table, 0, with_answer=False)))["game"] == game.id
        assert (table.ask is None) == table.state.over
        for line in table.lines:
            seen = Viewpoint(table, line, clock.turn_of(table, line), ENV, 0)
            told = [*narration.news(list(events), seen), *narration.recap(seen)]
            told += [*narration.prompt(seen), game.expects(table.state, seen).cue]
            assert any(prompts.render(each, "speech" if line.voice else "text") for each in told)
    assert set(table.state.winners) <= set(table.in_play)
    record = results.record_of(results.counted(Phone(table.lines[0].id), table), game.rules)
    assert prompts.speak(game.record(record, date(2026, 12, 25)))
    assert play.start(table, QUESTIONS).state.phase == "playing"


def test_whoever_is_asked_may_be_skipped_timed_out_or_leave(game):
    for table, _ in list(positions(game, 7))[:-1]:
        for seat in set(table.ask.seats) - set(table.bots):
            for move in (Skip(), TimeUp(), Leave()):
                assert isinstance(play.move(table, seat, move, QUESTIONS), Step)


def test_the_same_seed_plays_the_same_game(game):
    assert list(positions(game, 1)) == list(positions(game, 1))


def test_a_finished_game_refuses_a_move(game):
    table = list(positions(game, 2))[-1].state
    assert isinstance(play.move(table, 0, Pass(), QUESTIONS), Refusal)


def test_bots_fill_the_table_and_a_leaver_holds_nothing_up(game):
    table = play.start(lobby(game, 1, bots=0), QUESTIONS).state
    assert len(table.seats) in game.rules.seats
    table = play.run(seating.vacate(table, 0, QUESTIONS).state, QUESTIONS).state
    assert table.ask is None or 1 in table.ask.seats


def test_a_lobby_has_a_view_and_a_new_phone_no_record(game):
    assert view.describe(replace(lobby(game, 1), code="1234"), 0, with_answer=True)["code"]
    assert not game.record(game.rules.record_type(), date(2026, 12, 25))


def test_it_has_its_prompts_and_names(game):
    assert all(prompts.exists(game.say(name).key) for name in game.PROMPTS)
    assert game.id in WORDINGS["games"][game.id]


def test_shared_code_never_names_it(game):
    root = Path(wordline.__file__).parent
    shared = (
        path
        for path in root.rglob("*.py")
        if path.relative_to(root).parts[0] not in ("games", "cli", "site", "sim")
        and path.name != "migrations.py"
    )
    name = re.compile(rf"""["'.]{game.id}["'.]|\b{type(game.rules).__name__}\b|\b{game.id}_""")
    assert [path.name for path in shared if name.search(path.read_text())] == []
