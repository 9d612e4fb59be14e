"""Telling of Axe-a-Word."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from string import ascii_lowercase

from msgspec.structs import asdict

from wordline.dialog import table_news
from wordline.dialog.prompts import Rank, Say, say
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine import events, results
from wordline.engine.game import Event
from wordline.games.axe import coach, lexicon, match, state
from wordline.games.axe.game import AXE
from wordline.games.axe.state import Axe

FEW_LEFT = 10  # Consonants. A caller is read this many without asking.


def news(event: Event, game: Axe, view: Viewpoint, later: Sequence[Event]) -> Iterator[Say]:
    forwardable = game.over and view.table.setup.options.puzzle and not view.line.voice
    match event:
        case state.Ended() if forwardable:
            yield from _result(game, view, later)
        case _ if forwardable:
            pass  # That text must spoil nothing.
        case state.Played(seat, word, number):
            how = {"alone": game.seats == 1, "listing": _lists_what_is_left(game, view)}
            yield say("axe.played", word=word, number=number, **how, **view.who(seat))
        case state.Passed(seat):
            yield say("axe.passed", **view.who(seat))
        case state.DieRolled(die):
            yield say("axe.die", die=die, letter=ascii_lowercase[die * 4 - 1])
        case state.InitialsSkipped(letters):
            yield say("axe.initials_skipped", letters=letters)
        case state.TakenBack(seat, word):
            yield say("axe.taken_back", word=word, **view.who(seat))
        case state.LegEnded(points, opener):
            so_far = {view.name(seat): points[seat] for seat in view.table.in_play}
            yield say("axe.leg_ended", scores=so_far, me=view.me, **view.who(opener))
            yield from _board(game, view, later)
        case state.Ended(why) if game.over:
            yield say("axe.ended", Rank.DETAIL, why=why, alone=game.seats == 1)
            yield from _result(game, view, later)
            yield from _coaching(game, view)
        case events.Started():
            yield from _opening(game, view)
            yield from _board(game, view, later) if game.match else ()


def prompt(game: Axe, view: Viewpoint) -> list[Say]:
    if game.over:
        daily = view.table.setup.options.puzzle is not None
        two = sum(seat.taken for seat in view.table.seats) == game.seats == match.SEATS
        return [say("axe.over", daily=daily, alone=game.seats == 1, offer=two and not game.match)]
    seat, mine = game.position.turn, view.turn is not None
    left = left_for(game, view)
    return [
        say(
            "axe.your_turn" if mine else "axe.their_turn",
            scores=scores(game, view),
            name=view.name(seat),
            shared=view.shared,
            initial=game.position.initial,
            options=game.options,
            left=left,
            under_way=bool(game.moves),
            few=_lists_what_is_left(game, view),
            first=mine and not game.words(seat),
            teach=mine and not (game.words(seat) or view.table.round),
            to_go=game.most_words - len(game.played) if game.most_words and game.played else 0,
        )
    ]


def recap(game: Axe, view: Viewpoint) -> list[Say]:
    if game.over:
        return _result(game, view)
    since = [*takewhile(lambda move: not move.word, reversed(game.moves))][::-1]
    before = game.moves[: len(game.moves) - len(since)]
    passers = dict.fromkeys(move.seat for move in since if move.seat not in game.gone)
    passes = [say("axe.recap_pass", **view.who(seat)) for seat in passers]
    if not before:
        return [say("axe.recap_fresh"), *passes]
    last = before[-1]
    own = next((move for move in reversed(before) if view.who(move.seat)["you"]), None)
    facts = {"word": last.word, "own": own, "scores": scores(game, view), "me": view.me}
    return [say("axe.recap", **facts, **view.who(last.seat)), *passes]


def scores(game: Axe, view: Viewpoint) -> dict[str, int]:
    points = game.scores
    return {view.name(seat): points[seat] for seat in view.table.in_play}


def left_for(game: Axe, view: Viewpoint) -> str:
    """The consonants that matter to this line: under option F, its own."""
    return lexicon.consonants(game.position.left(own_seat(view)))


def own_seat(view: Viewpoint) -> int:
    return (view.turn.seats if view.turn else view.seats)[0]


def _lists_what_is_left(game: Axe, view: Viewpoint) -> bool:
    few_left = game.position.left(own_seat(view)).bit_count() <= FEW_LEFT
    return few_left or view.table.setup.options.puzzle is not None


def _board(game: Axe, view: Viewpoint, later: Sequence[Event]) -> Iterator[Say]:
    """What a dealt board lacks, which is shorter to hear than what it has."""
    listed_anyway = view.turn and _lists_what_is_left(game, view)
    if not listed_anyway and not any(isinstance(event, state.LegEnded) for event in later):
        dealt = game.leg[0].before if game.leg else game.position
        yield say("axe.board", missing=lexicon.consonants(lexicon.ALL & ~dealt.lists[0]))


def _opening(game: Axe, view: Viewpoint) -> Iterator[Say]:
    table = view.table
    if puzzle := table.setup.options.puzzle:
        yield say("daily.started", puzzle=puzzle, practice=table.setup.options.practice)
        return
    names = [seat.name for seat in table.seats if seat.line != view.line.id or view.shared]
    rematch = table.round > 0
    yield say("axe.started", names=names, shared=view.shared, rematch=rematch, match=game.match)
    yield say("axe.options", options=game.options)
    yield from _series(view)
    if not rematch:
        yield say("axe.gist", Rank.LESSON)


def _result(game: Axe, view: Viewpoint, later: Sequence[Event] = ()) -> list[Say]:
    table, line = view.table, view.line
    before = results.as_record(line.record_before, AXE)
    if puzzle := table.setup.options.puzzle:
        facts = {"puzzle": puzzle, "score": game.scores[0], "lengths": [*map(len, game.played)]}
        if table.setup.options.practice:
            return [say("daily.practised", **facts)]
        daily = AXE.record_after(before, game, table.setup.options, view.seats).daily
        return [
            say("daily.finished", **facts, streak=daily and daily.streak),
            *(say("daily.placed", **asdict(e)) for e in later if isinstance(e, state.Placed)),
            say("daily.challenge", number=view.env.settings.twilio_number),
        ]
    if game.seats == 1:
        return [say("axe.solitaire", score=game.scores[0], best=before.best_solitaire)]
    you = len(game.winners) == 1 and view.who(game.winners[0])["you"]
    winners, points = view.names(game.winners), scores(game, view)
    won = say("axe.won", winners=winners, you=you, scores=points, me=view.me)
    return [won, *_series(view)]


def _series(view: Viewpoint) -> list[Say]:
    return [said._replace(rank=Rank.DETAIL) for said in table_news.series(view)]


def _coaching(game: Axe, view: Viewpoint) -> Iterator[Say]:
    own = view.seats
    if miss := coach.biggest_miss(game, own):
        yield say("axe.coach", Rank.DETAIL, miss=miss)
    elif any(map(game.words, own)):
        yield say("axe.coach_content", Rank.TIP)
