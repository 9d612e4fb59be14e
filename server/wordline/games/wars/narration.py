"""Telling of Wordie Wars. Nothing sealed is told to any line but its own."""

from collections.abc import Iterator, Sequence

from wordline.decks.question import Category, Fixed, Nearest, Pick, Question
from wordline.dialog import table_news
from wordline.dialog.prompts import Rank, Say, say
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine import events as table_events
from wordline.engine.game import Event
from wordline.games.wars import events, letters
from wordline.games.wars.state import Answering, Challenging, Choosing, Over, Scooping, Wars

_CLOSE_A_TURN = (events.Answered, events.Contested, events.WentOut, events.Rolled)


def news(event: Event, game: Wars, view: Viewpoint, later: Sequence[Event]) -> Iterator[Say]:
    match event:
        case table_events.Started():
            table = view.table
            names = [seat.name for seat in table.seats]
            yield say("wars.started", names=names, rematch=table.round > 0)
            yield from table_news.series(view)
            if table.timed and len(table.lines) == 1 and not (view.shared or table.round):
                yield say("wars.offer_relaxed")
        case events.Rolled() | events.Chosen() | events.Suggested() | events.Sealed() if any(
            isinstance(next_event, _CLOSE_A_TURN) for next_event in later
        ):
            pass  # The turn is over already, and its result says all there is to say.
        case events.Rolled(team, category, die):
            yield say("wars.rolled", Rank.TIP, category=category, die=die, **_team(team, view))
        case events.Chosen(team, _, by_die=True):
            yield say("wars.die_chose", _news_for(view, *team))
        case events.Suggested(team, answer) if view.has(*team[1:]):
            # When the result is due within one clock, that is acknowledgement enough.
            soon = (
                view.table.timed and game.question and game.question.category is not Category.VERSUS
            )
            yield say(
                "wars.suggestion_sent",
                Rank.TIP if soon else Rank.NEWS,
                answer=answer,
                **_team(team, view),
            )
        case events.Suggested(team) if view.turn and view.turn.seat == team[0]:
            if view.line.prompted == view.turn.id:  # Or else it comes with the question.
                yield from _suggestion(game, "wars.suggested", view)
        case events.Sealed(seat, answer) if view.has(seat) and not game.over:
            key = "wars.scoop_sealed" if game.scoop else "wars.sealed"
            yield say(key, answer=answer, out=game.scoop and game.scoop.word, **view.who(seat))
        case events.TimedOut(seat) if view.has(seat):
            if not any(isinstance(e, events.TimedOut) and view.has(e.seat) for e in later):
                yield say("wars.timed_out", Rank.TIP)
        case events.Answered():
            yield from _answered(event, game, view)
        case events.Contested():
            yield from _contested(event, view)
        case events.Drew(draws):
            yield from _drew(draws, game, view, later)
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
            yield from recap(game, view)
            yield from _coaching(game, view, {seat: word, **scoops})


def prompt(game: Wars, view: Viewpoint) -> list[Say]:
    turn, ask = view.turn, view.table.ask
    facts = {
        "asked": turn and view.name(turn.seat),
        "shared": view.shared,
        "seconds": view.seconds,
        "waiting": view.names(ask.seats if ask else ()),
        **_team(game.team, view),
    }
    match game.stage:
        case Choosing():
            return [
                say("wars.choose" if turn else "wars.choosing", categories=[*Category], **facts)
            ]
        case Answering() as stage:
            return _question(game, stage, view, facts)
        case Scooping(seat, word, upheld=upheld):
            facts |= {"word": word, "out": view.name(seat), "upheld": upheld}
            if turn is None:
                return [say("wars.scooping", **facts)]
            return [say("wars.scoop", hands=hands(game, view, turn.seats), **facts)]
        case Challenging(scoop, challengers):
            role = "prove" if view.has(scoop.seat) else "allow" if turn else "proving"
            facts |= {"word": scoop.word, "out": view.name(scoop.seat)}
            return [say(f"wars.{role}", challengers=view.names(challengers), **facts)]
    return [say("wars.over")]


def recap(game: Wars, view: Viewpoint) -> list[Say]:
    if isinstance(game.stage, Over):
        you = len(game.winners) == 1 and view.who(game.winners[0])["you"]
        won = say("wars.won", names=view.names(game.winners), you=you, word=game.stage.word)
        return [won, *table_news.series(view)]
    own = view.seats
    told_anyway = view.shared or (isinstance(game.stage, Scooping) and view.turn)
    told = [say("wars.recap", hand=None if told_anyway else _sorted(game.hands[own[0]]))]
    if (dispute := game.dispute) and not view.has(*dispute.team):
        told.append(say("wars.dispute", name=view.name(dispute.team[0]), answer=dispute.answer))
    return told


def hands(game: Wars, view: Viewpoint, among: list[int]) -> dict[str, str]:
    return {view.name(seat): _sorted(game.hands[seat]) for seat in among}


def _sorted(hand: str) -> str:
    return "".join(sorted(hand))


def _team(team: tuple[int, ...], view: Viewpoint) -> dict[str, object]:
    partner = team[1] if team[1:] else None
    return {
        "roller": view.name(team[0]),
        "partner": None if partner is None else view.name(partner),
        "you_roll": view.who(team[0])["you"],
        "you_partner": partner is not None and view.who(partner)["you"],
    }


def _news_for(view: Viewpoint, *concerned: int) -> Rank:
    return Rank.NEWS if view.has(*concerned) else Rank.ASIDE


def _question(game: Wars, stage: Answering, view: Viewpoint, facts: dict[str, object]) -> list[Say]:
    turn = view.turn
    facts |= {
        "question": stage.question,
        "contest": stage.contest,
        "first": _is_new(game, view),
    }
    if turn is None:
        return [say("wars.overheard", **facts)]
    suggestion = _suggestion(game, "wars.suggestion", view) if turn.seat == game.roller else []
    if turn.roll_call:
        opening = not any(view.has(entry.seat) for entry in stage.entries)
        return [say("wars.roll_call", opening=opening, **facts), *suggestion]
    role = "think" if turn.thinking else "suggest" if turn.advising else "answer"
    return [say("wars.question", **facts), *(suggestion or [say(f"wars.{role}", **facts)])]


def _is_new(game: Wars, view: Viewpoint) -> bool:
    """Whether the line has yet to win a card, and so may need telling how things are done."""
    own = view.seats
    return view.table.round == 0 and not any(game.hands[seat] for seat in own)


def _suggestion(game: Wars, key: str, view: Viewpoint) -> list[Say]:
    stage = game.stage
    if not isinstance(stage, Answering) or stage.suggestion is None or game.partner is None:
        return []
    answer = stage.suggestion.answer
    if not answer and game.partner in view.table.away_seats:
        return []
    facts = {"answer": answer, "question": stage.question, "seconds": view.seconds}
    return [say(key, **facts, **_team(game.team, view))]


def _is_open(question: Question) -> bool:
    """Whether the example answer is only one of many."""
    return not isinstance(question.judge, Fixed | Pick | Nearest)


def _answered(event: events.Answered, game: Wars, view: Viewpoint) -> Iterator[Say]:
    team, verdict = event.team, event.verdict
    facts = {"verdict": verdict, "timed_out": event.timed_out, **_team(team, view)}
    people = any(view.table.seats[seat].line for seat in team)
    if not (view.has(*team) or (view.line.voice and people)):
        if not (verdict and verdict.right and not view.line.voice):  # The draw tells that.
            yield say("wars.their_result", Rank.ASIDE, **facts)
    else:
        yield say("wars.time_up", timed_out=event.timed_out)
        if verdict:
            outcome = "right" if verdict.right else "flawed" if verdict.flaw else "wrong"
            yield say(f"wars.{outcome}", form=event.question.form, **facts)
        if not (verdict and verdict.right):
            yield say("wars.solution", question=event.question, open=_is_open(event.question))
        yield say("wars.why", question=event.question)
    if event.disputable:
        key = "wars.appeal" if view.has(*team) else "wars.disputable"
        yield say(key, Rank.TIP, first=_is_new(game, view), **facts)


def _contested(event: events.Contested, view: Viewpoint) -> Iterator[Say]:
    def side(seat: int) -> list[str]:
        return view.names(event.team if seat == event.team[0] else (seat,))

    winners: dict[str, list[str]] = {}
    for seat in event.winners:
        winners.setdefault(event.verdicts[seat].shown, []).extend(side(seat))
    yield say("wars.contested", winners=winners, tie=len(event.winners) > 1, me=view.me)
    for seat, verdict in event.verdicts.items():
        mine = view.has(*(event.team if seat == event.team[0] else (seat,)))
        if mine and verdict.flaw:
            yield say("wars.flawed", verdict=verdict)
    if not (winners and _is_open(event.question)):
        yield say("wars.solution", question=event.question, open=_is_open(event.question))
    yield say("wars.why", question=event.question)


def _drew(
    draws: dict[int, str], game: Wars, view: Viewpoint, later: Sequence[Event]
) -> Iterator[Say]:
    bots = view.table.bots
    drawn = [{"cards": draws[seat], "bot": seat in bots, **view.who(seat)} for seat in draws]
    yield say("wars.drew", _news_for(view, *draws), draws=drawn)
    again = {seat for event in later if isinstance(event, events.Drew) for seat in event.draws}
    own = [seat for seat in draws if view.has(seat) and seat not in again]
    if own and not game.over:
        yield say("wars.hand", hands=hands(game, view, own), shared=view.shared)
    for seat in own:
        held = len(game.hands[seat])
        if held - len(draws[seat]) < letters.SHORTEST_WORD <= held:
            hand = _sorted(game.hands[seat])
            yield say("wars.can_go_out", hand=hand, **view.who(seat))


def _coaching(game: Wars, view: Viewpoint, laid_down: dict[int, str]) -> Iterator[Say]:
    own = view.seats
    longest = {seat: held[0] for seat in own if (held := letters.words_in(game.hands[seat]))}
    missed = [seat for seat in longest if len(longest[seat]) > len(laid_down.get(seat, ""))]
    if missed:
        seat = max(missed, key=lambda seat: len(longest[seat]))
        yield say("wars.coach", word=longest[seat], **view.who(seat))
    else:
        yield say("wars.coach_content", played=any(seat in laid_down for seat in own))
