"""Telling of a quiz. Nothing sealed is told to any line but its own."""

from collections.abc import Iterator, Sequence

from wordline.decks.question import Form
from wordline.dialog import table_news, verdicts
from wordline.dialog.prompts import Rank, Say, say
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine import events, results
from wordline.engine.game import Event
from wordline.games.quiz import drawing
from wordline.games.quiz.game import QUIZ
from wordline.games.quiz.state import Extended, Marked, Quiz, Sealed, TimedOut

_MOST_NAMED = 4
_MOST_SCORES = 8
_LEADERS = 3
_NEED_MARKING = (Form.PHRASE, Form.LIST)
_SCORES_EVERY = 5  # Questions, by call.


def news(event: Event, quiz: Quiz, view: Viewpoint, later: Sequence[Event]) -> Iterator[Say]:
    match event:
        case events.Started():
            yield say("quiz.started", Rank.ANSWER, quiz=quiz, names=table_news.line_up(view))
            yield from table_news.series(view)
        case Extended(questions):
            yield say("quiz.extended", Rank.ANSWER, questions=questions)
        case Sealed() if view.has(event.seat) and not any(isinstance(e, Marked) for e in later):
            yield _sealed(event, quiz, view)
        case TimedOut(seat) if view.has(seat):
            # It goes with the verdict, which is at most moments away.
            closed = any(isinstance(each, Marked) for each in later)
            yield say("quiz.time_up", Rank.ANSWER if closed else Rank.ASIDE)
        case Marked():
            yield from _marked(event, quiz, view)


def prompt(quiz: Quiz, view: Viewpoint) -> list[Say]:
    if quiz.question is None:
        if not may_restart(view):
            return [say("quiz.up_to_the_host", name=view.host)]
        return [say("quiz.over", more=has_more(quiz, view))]
    if view.turn is None:
        return [say("quiz.waiting", **_some(quiz.awaited, view))]
    facts = {"quiz": quiz, "name": view.asked_by_name, "seconds": view.seconds}
    how = say("quiz.how_to_answer", Rank.LESSON, form=quiz.question.form, shared=view.shared)
    is_in_the_cue = view.shared and view.line.voice and quiz.question.form in _NEED_MARKING
    return [
        say("quiz.question", question=quiz.question, **facts),
        *([] if is_in_the_cue else [how]),
    ]


def recap(quiz: Quiz, view: Viewpoint) -> list[Say]:
    if quiz.over:
        return _ending(quiz, view)
    return [scores(quiz, view, Rank.DETAIL)] if quiz.last else []


def progress(quiz: Quiz, view: Viewpoint) -> Iterator[Say]:
    if answered := [seat for seat, entry in quiz.entries.items() if not entry.skipped]:
        yield say("quiz.answered", **_some(answered, view))
    yield say("quiz.to_come", left=quiz.length - quiz.number)


def scores(quiz: Quiz, view: Viewpoint, rank: Rank) -> Say:
    """Everybody's, or in a crowd the leaders' and this line's own."""
    if quiz.solo:
        return say("quiz.own_score", rank, score=quiz.scores[0], of=quiz.number - (not quiz.over))
    ranked = quiz.ranked
    shown = ranked[: _LEADERS if view.table.crowded else _MOST_SCORES]
    own = None if view.shared or shown == ranked else view.seats[0]
    return say(
        "quiz.scores",
        rank,
        scores={view.name(seat): quiz.scores[seat] for seat in shown},
        me=view.me,
        top=shown != ranked,
        own=None if own is None else {"score": quiz.scores[own], "place": quiz.place(own)},
        players=len(ranked),
    )


def may_restart(view: Viewpoint) -> bool:
    """In a crowd it is for the host to say, or one pupil could keep a whole class playing."""
    return not view.table.crowded or view.table.host.id == view.line.id


def has_more(quiz: Quiz, view: Viewpoint) -> bool:
    return not quiz.pack or bool(drawing.unread(quiz, view.env.questions(quiz.pack)))


def _sealed(event: Sealed, quiz: Quiz, view: Viewpoint) -> Say:
    """A crowd's answers are acknowledged by their verdict, which halves its texts."""
    is_quiet = view.table.crowded and view.table.timed
    rank = Rank.TIP if is_quiet and quiz.number > 1 and not event.replaces else Rank.NEWS
    facts = {"answer": event.answer, "replaces": event.replaces, "question": quiz.question}
    return say("quiz.sealed", rank, warn=is_quiet and quiz.number == 1, **facts)


def _marked(event: Marked, quiz: Quiz, view: Viewpoint) -> Iterator[Say]:
    question = event.question
    own = {seat: verdict for seat, verdict in event.verdicts.items() if view.has(seat)}
    missed = not any(verdict.right for verdict in own.values())
    for seat, verdict in own.items():
        yield verdicts.ruling(question, verdict, seat, view)
    if missed:
        yield verdicts.solution(question)
    yield from verdicts.why(question, quiz.question, view, missed=missed)
    if quiz.over:
        yield from _ending(quiz, view)
        return
    if view.table.crowded:
        right = sum(verdict.right for verdict in event.verdicts.values())
        yield say("quiz.how_many", Rank.TIP, right=right, of=event.answering)
    is_milestone = (quiz.number - 1) % _SCORES_EVERY == 0
    if is_milestone or not view.line.voice:
        yield scores(quiz, view, Rank.DETAIL if is_milestone else Rank.TIP)


def _ending(quiz: Quiz, view: Viewpoint) -> list[Say]:
    if quiz.solo:
        best = results.as_record(view.line.record_before, QUIZ).best(quiz.pack, quiz.length)
        return [say("quiz.finished", Rank.ANSWER, score=quiz.scores[0], of=quiz.length, best=best)]
    winners = sorted(quiz.winners, key=lambda seat: not view.has(seat))
    score = quiz.scores[winners[0]]
    won = say("quiz.won", Rank.ANSWER, score=score, me=view.me, **_some(winners, view))
    return [won, scores(quiz, view, Rank.NEWS), *table_news.series(view)]


def _some(seats: Sequence[int], view: Viewpoint) -> dict[str, object]:
    """A few names, and how many others there are."""
    named = seats if len(seats) <= _MOST_NAMED else seats[: _MOST_NAMED - 1]
    return {"names": view.names(named), "others": len(seats) - len(named)}
