"""A phone that keeps sending the same or senseless texts, as an auto-reply does, is left alone."""

from wordline.dialog.context import InputContext
from wordline.dialog.outcome import Outcome, reply
from wordline.engine.phone import LastText

_MOST_SENSELESS, _MOST_REPEATS = 5, 8  # In a row. The last of them gets a warning.
_FORGIVEN_SECONDS = 60 * 60  # After this long, the same text is a new question.


def noted(context: InputContext, checksum: int) -> LastText:
    """This text, with how many times running it has come again and changed nothing."""
    last, session = context.phone.last_text, context.session
    revision = session.table.revision if session else 0
    is_repeat = (
        last is not None
        and (last.checksum, last.table_revision) == (checksum, revision)
        and context.now - last.at < _FORGIVEN_SECONDS
        and not (session and session.events)
    )
    return LastText(checksum, context.now, revision, last.repeats + 1 if last and is_repeat else 0)


def answer(outcome: Outcome, *, senseless: int, repeats: int) -> Outcome | None:
    """The outcome, or None if so many such texts in a row go unanswered."""
    excess = max(senseless - _MOST_SENSELESS, repeats - _MOST_REPEATS)
    if excess == 0:
        return reply("general.going_quiet")
    return outcome if excess < 0 else None
