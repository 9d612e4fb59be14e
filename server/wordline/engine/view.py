"""A table as plain data, for `wordline table` and the browser phones."""

from typing import Any

from wordline.engine.table import Table
from wordline.games.axe import lexicon
from wordline.games.axe.state import Axe
from wordline.games.wars.state import Wars


def describe(table: Table, now: float, *, with_answer: bool) -> dict[str, Any]:
    """Everything public. Sealed entries never appear, and the right answer only on request."""
    game, ask = table.game, table.ask
    view: dict[str, Any] = {
        "game": table.setup.game,
        "phase": table.phase,
        "code": table.code,
        "waiting_for": [table.seats[seat].name for seat in (ask.seats if ask else ())],
        "winners": [table.seats[seat].name for seat in (game.winners if game else ())],
        "seats": [_seat(table, seat) for seat in table.in_play],
    }
    if table.setup.game == "wars":
        view |= {"roller": None, "partner": None, "question": None}
    if isinstance(game, Axe):
        view["initial"] = game.position.initial or None
        if not game.options.own_lists:
            view["left"] = lexicon.consonants(game.left)
    elif isinstance(game, Wars):
        view |= _wars(table, game, now)
        if game.question and with_answer:
            view["question"]["answer"] = game.question.answer
    return view


def _seat(table: Table, number: int) -> dict[str, Any]:
    game, seat = table.game, table.seats[number]
    view = {
        "name": seat.name,
        "score": game.scores[number] if isinstance(game, Axe) else 0,
        "words": game.words(number) if isinstance(game, Axe) else [],
        "cards": "".join(sorted(game.hands[number])) if isinstance(game, Wars) else "",
        "bot": seat.bot is not None,
        "away": number in table.away_seats,
    }
    if isinstance(game, Axe) and game.options.own_lists:
        view["left"] = lexicon.consonants(game.position.left(number))
    return view


def _wars(table: Table, game: Wars, now: float) -> dict[str, Any]:
    ask, question, scoop = table.ask, game.question, game.scoop
    timers = [line.timer for line in table.lines if line.timer and table.setup.timed]
    timer = max(timers, key=lambda timer: timer.ends, default=None)
    return {
        "roller": table.seats[game.roller].name,
        "partner": None if game.partner is None else table.seats[game.partner].name,
        "question": question
        and {"id": question.id, "category": question.category.value, "text": question.text},
        "stage": ask and ask.kind.value,
        "category_die": game.category_die.value if game.category_die else "You Choose",
        "partner_die": game.partner_die,
        "out": scoop and {"name": table.seats[scoop.seat].name, "word": scoop.word},
        "timer": timer
        and {"left": max(min(timer.ends - now, timer.length), 0), "total": timer.length},
    }
