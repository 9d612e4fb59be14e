"""Telling how an answer was judged, in any game that asks questions."""

from collections.abc import Iterator

from wordline.decks.judges import Verdict
from wordline.decks.question import Fixed, Nearest, Pick, Question
from wordline.dialog.prompts import Rank, Say, say
from wordline.dialog.viewpoint import Viewpoint

_LONGEST_WAIT = 140  # Characters of why and next question together that a caller will sit through.


def ruling(question: Question, verdict: Verdict, seat: int, view: Viewpoint) -> Say:
    outcome = "right" if verdict.right else "flawed" if verdict.flaw else "wrong"
    return say(
        f"verdict.{outcome}", Rank.ANSWER, verdict=verdict, form=question.form, **view.who(seat)
    )


def solution(question: Question) -> Say:
    return say("verdict.solution", Rank.ANSWER, question=question, open=is_open(question))


def why(
    question: Question, following: Question | None, view: Viewpoint, *, missed: bool
) -> Iterator[Say]:
    """A text gives it where there is room. A caller hears it after a miss, if it is short."""
    if not view.line.voice:
        yield say("verdict.why", Rank.TIP, question=question)
    elif missed and len(question.why + (following.spoken if following else "")) <= _LONGEST_WAIT:
        yield say("verdict.why", question=question)


def explanation(question: Question) -> tuple[Say, ...]:
    """The reply to WHY."""
    return solution(question), say("verdict.why", Rank.ANSWER, question=question)


def is_open(question: Question) -> bool:
    """Whether the example answer is only one of many."""
    return not isinstance(question.judge, Fixed | Pick | Nearest)
