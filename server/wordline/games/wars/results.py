"""Telling how a question came out, in as few words as will do."""

from collections.abc import Iterator, Sequence

from wordline.dialog import verdicts
from wordline.dialog.prompts import Rank, Say, say
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine.game import Event
from wordline.games.wars import cards, events
from wordline.games.wars.letters import SHORTEST_WORD
from wordline.games.wars.position import team_facts
from wordline.games.wars.state import Wars
from wordline.language.letters import SOUND_ALIKE


def answered(
    event: events.Answered, game: Wars, view: Viewpoint, later: Sequence[Event]
) -> Iterator[Say]:
    team, verdict, right = event.team, event.verdict, _scored(event)
    if not game.has_person(team):  # However many turns the bots have had, they get one clause.
        again = (each for each in later if isinstance(each, events.Answered) and _scored(each))
        is_last = all(game.has_person(each.team) for each in again)
        # Near the end, a caller has hands and warnings to take in instead.
        crowded = view.line.voice and max(map(len, game.hands)) >= SHORTEST_WORD
        if right and is_last and not crowded:
            several = len(game.bots) > 1
            yield say("wars.bots_scored", Rank.ASIDE, several=several, name=view.name(team[0]))
        return
    facts = {"verdict": verdict, **team_facts(team, view)}
    if not (view.has(*team) or view.line.voice):
        if not right:  # Or else the draw tells it.
            yield say("wars.their_miss", Rank.TIP, **facts)
        return
    yield say("wars.time_up", Rank.ANSWER, timed_out=event.timed_out)
    if verdict:
        by = team[-1] if event.suggested and not view.has(team[0]) else team[0]
        yield verdicts.ruling(event.question, verdict, by, view)
    if not right:
        yield verdicts.solution(event.question)
    yield from verdicts.why(
        event.question, game.question, view, missed=not right and view.has(*team)
    )
    if event.disputable and view.has(*team) and verdict and not verdict.near:
        yield say("wars.appeal", Rank.TIP)


def contested(event: events.Contested, game: Wars, view: Viewpoint) -> Iterator[Say]:
    def side(seat: int) -> tuple[int, ...]:
        return event.team if seat == event.team[0] else (seat,)

    winners: dict[str, list[str]] = {}
    for seat in event.winners:
        winners.setdefault(event.verdicts[seat].shown, []).extend(view.names(side(seat)))
    yield say(
        "wars.contested", Rank.ANSWER, winners=winners, tie=len(event.winners) > 1, me=view.me
    )
    for seat, verdict in event.verdicts.items():
        if view.has(*side(seat)) and verdict.flaw:
            yield say("verdict.flawed", verdict=verdict, **view.who(seat))
    if not (winners and verdicts.is_open(event.question)):
        yield verdicts.solution(event.question)
    yield from verdicts.why(event.question, game.question, view, missed=not winners)


def drew(event: events.Drew, game: Wars, view: Viewpoint, later: Sequence[Event]) -> Iterator[Say]:
    """People's cards as they are won. Others' letters are more than a caller can remember."""
    told = [s for s in event.draws if view.has(s) or not (view.line.voice or s in game.bots)]
    if view.line.voice and not (game.over or game.scoop):
        told = [seat for seat in told if not _goes_without_saying(game, seat, event.draws[seat])]
    if told:
        drawn = [{"cards": event.draws[seat], **view.who(seat)} for seat in told]
        # A texter who drew is sent the whole hand, so this can go where there is no room.
        yield say("wars.drew", Rank.TIP if view.has(*told) else Rank.ASIDE, draws=drawn)
    if not (game.over or game.scoop):
        to_come = [each.draws for each in later if isinstance(each, events.Drew)]
        yield from cards.after_draw(event.draws, to_come, game, view)


def _goes_without_saying(game: Wars, seat: int, drawn: str) -> bool:
    """Whether the whole hand is about to be read, and these letters can't be misheard in it."""
    return len(game.hands[seat]) >= SHORTEST_WORD and set(drawn).isdisjoint(SOUND_ALIKE)


def _scored(event: events.Answered) -> bool:
    return event.verdict is not None and event.verdict.right
