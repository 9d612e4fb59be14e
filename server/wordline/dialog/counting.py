"""What is counted for `wordline stats`. No count names a phone."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto

from wordline.engine import events
from wordline.engine.game import Event
from wordline.engine.marks import QuestionClosed
from wordline.engine.table import Table


class Count(StrEnum):
    """By its name in the store. Some are kept for each of several things, named after a colon."""

    TEXTS = auto()  # That came in, for each length in segments, so that one count gives both.
    CALLS = auto()
    UTTERANCES = auto()  # Or entries on the keypad.
    MINUTES_OUT = auto()  # Those of the day's call minutes that were on calls that we made.
    CONFERENCE_MINUTES = auto()  # For each caller in a huddle, as though it ran to its limit.
    NOT_UNDERSTOOD = auto()
    CHARACTERS = auto()  # Spoken by the host, less the few words that fill a lull.
    STARTED = auto()  # For each game.
    FINISHED = auto()  # For each game.
    RIGHT = auto()  # For each card.
    WRONG = auto()  # For each card.
    UNDELIVERED = auto()  # For each of Twilio's error codes.

    def of(self, thing: str | int) -> str:
        return f"{self}:{thing}"


def at_a_table(before: Table, after: Table, news: Sequence[Event]) -> Counter[str]:
    """Games begun and ended, and people's answers. A game that resumes is unfinished again."""
    counts: Counter[str] = Counter()
    was_over = before.phase == "over"
    for event in news:
        if isinstance(event, events.Started):
            counts[Count.STARTED.of(after.game.id)] += 1
            was_over = False
        elif isinstance(event, QuestionClosed):
            question, verdicts = event.marks
            for seat in verdicts.keys() - after.bots:
                counts[(Count.RIGHT if verdicts[seat].right else Count.WRONG).of(question.id)] += 1
    if ended := (after.phase == "over") - was_over:
        counts[Count.FINISHED.of(after.game.id)] = ended
    return counts
