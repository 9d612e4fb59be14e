"""Reading a quiz's own option: how many questions."""

from collections.abc import Sequence

from wordline.decks.question import Level
from wordline.dialog.commands import WORDINGS
from wordline.engine.game import Refusal, Strength, refuse
from wordline.games.quiz.state import MAX_LENGTH, USUAL_LENGTH, Options
from wordline.language.numbers import whole_number

_UNITS = WORDINGS["after_a_length"]
_LONGEST_NUMBER = 2  # Words: "twenty five".


def read(words: Sequence[str], level: Strength | None) -> Options | Refusal:
    count = [word for word in words if word not in _UNITS]
    length = whole_number(count) if count else USUAL_LENGTH
    if length is None or (len(count) > 1 and any(map(str.isdigit, count))):
        unknown = next((word for word in count if whole_number([word]) is None), count[-1])
        return refuse("unknown_option", option=unknown)
    if not 1 <= length <= MAX_LENGTH:
        return refuse("quiz_length", most=MAX_LENGTH)
    return Options(length, Level(level) if level else None)


def starts_one(words: Sequence[str]) -> bool:
    """As "20 questions" does. A bare number may be how many are playing."""
    return any(
        words[end] in _UNITS and whole_number(words[:end]) is not None
        for end in range(1, min(_LONGEST_NUMBER + 1, len(words)))
    )
