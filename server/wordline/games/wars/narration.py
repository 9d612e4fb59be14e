"""Telling what has happened in Wordie Wars. Nothing sealed is told to any line but its own."""

from collections.abc import Iterator, Sequence

from wordline.dialog import table_news
from wordline.dialog.prompts import Rank, Say, say
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine import events as table_events
from wordline.engine.game import Event
from wordline.games.wars import cards, events, position, results
from wordline.games.wars.state import Entry, Wars

_CLOSE_A_TURN = (events.Answered, events.Contested, events.WentOut, events.Rolled)


def news(event: Event, game: Wars, view: Viewpoint, later: Sequence[Event]) -> Iterator[Say]:
    closed = any(isinstance(each, _CLOSE_A_TURN) for each in later)
    match event:
        case table_events.Started():
            table = view.table
            yield say(
                "wars.started", Rank.ANSWER, rematch=table.round > 0, names=table_news.line_up(view)
            )
            if table.bots and len(table.seats) == 3 and not table.round and table.in_company:
                yield say("wars.makes_three", Rank.DETAIL, name=view.name(table.bots[0]))
            yield from table_news.series(view)
            if table.timed and len(table.lines) == 1 and not (view.shared or table.round):
                yield say("wars.offer_relaxed", Rank.TIP)
        case table_events.CameBack(line) if line == view.line.id:
            yield from _catch_up(game, view)
        case events.Sealed(seat) if view.has(seat):
            yield from _sealed(event, game, view, open=not (closed or game.over))
        case events.Rolled() | events.Chosen() | events.Suggested() if closed:
            pass  # The turn is over already, and its result says all there is to say.
        case events.Rolled(team):
            first = position.is_new(game, view)
            yield say("wars.rolled", Rank.TIP, first=first, **position.team_facts(team, view))
            if view.line.voice and view.has(*team) and not team[1:]:
                yield say("wars.solo_means", Rank.LESSON)
            elif view.shared and team[1:] and all(map(view.has, team)) and game.last:
                yield say("wars.pairs_mean", Rank.LESSON)
        case events.Chosen(team, _, by_die=True):
            yield say("wars.die_chose", Rank.NEWS if view.has(*team) else Rank.ASIDE)
        case events.Suggested(team, answer) if view.has(*team[1:]):
            # When the result is due within one clock, that is acknowledgement enough.
            rank = Rank.TIP if view.table.timed else Rank.NEWS
            yield say("wars.suggestion_sent", rank, answer=answer, roller=view.name(team[0]))
        case events.Suggested(team, answer) if view.turn and view.turn.seat == team[0]:
            if view.line.prompted == view.turn.id:  # Or else it comes with the question.
                yield from position.suggestion(game, view, Entry(team[1], answer))
        case events.TimedOut(seat) if view.has(seat):
            if not any(isinstance(e, events.TimedOut) and view.has(e.seat) for e in later):
                yield say("wars.timed_out", Rank.TIP)
        case events.Answered():
            yield from results.answered(event, game, view, later)
        case events.Contested():
            yield from results.contested(event, game, view)
        case events.Drew():
            yield from results.drew(event, game, view, later)
        case events.Disputed():
            yield from _disputed(event, game, view)
        case events.AnswerAllowed(seat, answer):
            yield say("wars.answer_allowed", Rank.ASIDE, answer=answer, **view.who(seat))
        case events.Hinted(seat) if not view.has(seat):
            yield say("wars.hinted", Rank.ASIDE, name=view.name(seat))
        case events.WentOut(seat, word):
            yield say("wars.went_out", word=word, **view.who(seat))
        case events.Challenged(seat, word, found):
            yield say("wars.challenged", word=word, found=found, **view.who(seat))
        case events.WordAllowed(seat, word):
            yield say("wars.word_allowed", word=word, **view.who(seat))
        case events.Eliminated(seat, word):
            yield say("wars.eliminated", word=word, **view.who(seat))
        case events.Ended(seat, word, scoops):
            entries = {view.name(seat): word for seat, word in scoops.items()}
            scooped = seat not in game.winners
            yield say("wars.scoops", entries=entries, word=word, scooped=scooped)
            yield from position.recap(game, view)
            yield cards.coaching(game, view, {seat: word, **scoops})


def _catch_up(game: Wars, view: Viewpoint) -> Iterator[Say]:
    if (missed := game.missed.get(view.seats[0])) and not game.over:
        rivals = [seat for seat in game.seated if not view.has(seat)]
        yield say("wars.catch_up", missed=missed, hands=cards.hands(game, view, rivals))


def _sealed(event: events.Sealed, game: Wars, view: Viewpoint, *, open: bool) -> Iterator[Say]:
    who = view.who(event.seat)
    if event.repeats:
        yield say("wars.said_already", Rank.ANSWER, repeats=event.repeats)
    if open and (event.answer or not event.repeats):
        key = "wars.scoop_sealed" if game.scoop else "wars.sealed"
        out = game.scoop and game.scoop.word
        yield say(key, answer=event.answer, replaces=event.replaces, out=out, **who)


def _disputed(event: events.Disputed, game: Wars, view: Viewpoint) -> Iterator[Say]:
    judges = [seat for seat in game.present if seat not in (*event.team, *game.bots)]
    if view.has(*judges):
        name = view.name(event.team[0])
        yield say("wars.disputable", name=name, answer=event.answer, question=event.question)
    else:
        yield say("wars.put_to_them", names=view.names(judges), objected=event.objected)
