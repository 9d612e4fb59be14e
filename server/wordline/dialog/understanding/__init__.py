"""What a text or a transcript means, given what is expected now. Nothing here has a side effect."""

from collections.abc import Callable

from wordline.dialog.understanding import (
    arriving,
    by_sound,
    clauses,
    cost,
    echo,
    exact,
    mentions,
    moves,
    others,
    replies,
    sentences,
)
from wordline.dialog.understanding.reading import UNPLACED, Reading
from wordline.dialog.understanding.utterance import Utterance

Rule = Callable[[Utterance], Reading | None]

# The first rule with a reading wins. Its name is kept, for the log.
_ABOUT_WHAT_WE_SAID: dict[str, Rule] = {"echo": echo.read, "reply": replies.read}
_SOMETHING_NEW: dict[str, Rule] = {
    "exact": exact.read,
    "arriving": arriving.read,
    "move with a request": clauses.move_with_a_request,
    "mention": mentions.read,
    "clear move": moves.clear,
    "marked ending": clauses.marked_ending,
    "about somebody": others.read,
    "sentence": sentences.read,
    "out of place": sentences.out_of_place,
    "last clause": clauses.last,
    "doubtful move": moves.doubtful,
    "sound": by_sound.read,
}


def understand(said: Utterance) -> Reading:
    if (meant := clauses.second_thought(said)) and (reading := _read(meant)):
        return cost.weighed(meant, clauses.in_part(reading)) if reading.commands else reading
    reading = _read(said) or replies.last_resort(said) or UNPLACED
    return clauses.after_a_no(said, reading) or reading


def _read(said: Utterance) -> Reading | None:
    return _first(_ABOUT_WHAT_WE_SAID, said) or _first(_SOMETHING_NEW, said.as_new())


def _first(rules: dict[str, Rule], said: Utterance) -> Reading | None:
    for name, rule in rules.items():
        if reading := rule(said):
            return cost.weighed(said, reading._replace(rule=name))
    return None
