"""Telling of Axe-a-Word."""

from collections.abc import Iterator
from string import ascii_lowercase

from wordline.dialog.narration import seats
from wordline.dialog.narration.listener import Listener
from wordline.dialog.prompts import Say, say
from wordline.games.axe import coach, lexicon, state
from wordline.games.axe.state import Axe
from wordline.games.core import Event
from wordline.table import events, results
from wordline.table.phone import Record

FEW_LEFT = 7  # Consonants. A caller is read this many without asking.


def news(event: Event, game: Axe, listener: Listener) -> Iterator[Say]:
    forwardable = game.over and listener.table.setup.puzzle and not listener.line.voice
    match event:
        case state.Ended() if forwardable:
            yield from _result(game, listener)
        case _ if forwardable:
            pass  # That text must spoil nothing.
        case state.Played(seat, word, number):
            how = {"alone": game.seats == 1, "listing": game.left.bit_count() <= FEW_LEFT}
            yield say("axe.played", word=word, number=number, **how, **listener.who(seat))
        case state.Passed(seat):
            yield say("axe.passed", **listener.who(seat))
        case state.DieRolled(die):
            yield say("axe.die", die=die, letter=ascii_lowercase[die * 4 - 1])
        case state.InitialsSkipped(letters):
            yield say("axe.initials_skipped", letters=letters)
        case state.TakenBack(seat, word):
            yield say("axe.taken_back", word=word, **listener.who(seat))
        case state.Ended(why) if game.over:
            yield say("axe.ended", why=why, alone=game.seats == 1)
            yield from _result(game, listener)
            yield from _coaching(game, listener)
        case events.Started():
            yield from _opening(game, listener)


def prompt(game: Axe, listener: Listener) -> list[Say]:
    if game.over:
        daily = listener.table.setup.puzzle is not None
        return [say("axe.over", daily=daily, alone=game.seats == 1)]
    seat, mine = game.position.turn, listener.turn is not None
    left = left_for(game, listener)
    return [
        say(
            "axe.your_turn" if mine else "axe.their_turn",
            scores=scores(game, listener),
            name=listener.name(seat),
            shared=listener.shared,
            initial=game.position.initial,
            options=game.options,
            left=left,
            few=len(left) <= FEW_LEFT or listener.table.setup.puzzle is not None,
            first=mine and not game.words(seat),
        )
    ]


def recap(game: Axe, listener: Listener) -> list[Say]:
    if game.over:
        return _result(game, listener)
    last = next((move for move in reversed(game.moves) if move.word), None)
    if last is None:
        return [say("axe.recap_fresh")]
    own = next((m.word for m in reversed(game.moves) if m.word and listener.has(m.seat)), "")
    facts = {"word": last.word, "own": own, "scores": scores(game, listener), "me": listener.me}
    return [say("axe.recap", **facts, **listener.who(last.seat))]


def scores(game: Axe, listener: Listener) -> dict[str, int]:
    points = game.scores
    return {listener.name(seat): points[seat] for seat in listener.table.in_play}


def left_for(game: Axe, listener: Listener) -> str:
    """The consonants that matter to this line: under option F, its own."""
    own = listener.turn.seats if listener.turn else listener.table.seats_on(listener.line.id)
    return lexicon.consonants(game.position.left(own[0]))


def _opening(game: Axe, listener: Listener) -> Iterator[Say]:
    table = listener.table
    if puzzle := table.setup.puzzle:
        yield say("daily.started", puzzle=puzzle, practice=table.setup.practice)
        return
    names = [seat.name for seat in table.seats if seat.line != listener.line.id or listener.shared]
    rematch = table.round > 0
    yield say("axe.started", names=names, shared=listener.shared, rematch=rematch)
    yield say("axe.options", options=game.options)
    yield from seats.series(listener)
    if not rematch:
        yield say("axe.gist")


def _result(game: Axe, listener: Listener) -> list[Say]:
    table, line = listener.table, listener.line
    before = line.record_before or Record()
    if puzzle := table.setup.puzzle:
        facts = {"puzzle": puzzle, "score": game.scores[0], "lengths": [*map(len, game.played)]}
        if table.setup.practice:
            return [say("daily.practised", **facts)]
        daily = results.after(before, table, line.id).daily
        return [say("daily.finished", **facts, streak=daily and daily.streak)]
    if results.counts_for_best(table):
        return [say("axe.solitaire", score=game.scores[0], best=before.best_solitaire)]
    you = len(game.winners) == 1 and listener.who(game.winners[0])["you"]
    winners, points = listener.names(game.winners), scores(game, listener)
    won = say("axe.won", winners=winners, you=you, scores=points, me=listener.me)
    return [won, *seats.series(listener)]


def _coaching(game: Axe, listener: Listener) -> Iterator[Say]:
    own = listener.table.seats_on(listener.line.id)
    if miss := coach.biggest_miss(game, own):
        yield say("axe.coach", miss=miss)
    elif any(map(game.words, own)):
        yield say("axe.coach_content")
