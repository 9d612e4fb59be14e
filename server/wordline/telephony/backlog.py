"""Merging the texts that wait for one number. All their news is kept, and the latest prompt."""

from collections.abc import Sequence

from msgspec.structs import replace

from wordline.dialog.sms.compose import MOST_SEGMENTS, Text
from wordline.engine.clock import DAY
from wordline.segments import segments

_MOST_KEPT = 20
_SHORTEST_VALIDITY = 30  # Seconds.


def worth_sending(backlog: Sequence[Text], now: float) -> list[Text]:
    """The latest of a long backlog, with the greeting that says how to opt out."""
    recent = [text for text in backlog if now - text.at < DAY]
    kept = [*(text for text in recent[:-_MOST_KEPT] if text.greeting), *recent[-_MOST_KEPT:]]
    latest = next((text for text in reversed(kept) if text.prompt), None)
    kept = [
        text
        if text is latest and not _is_stale(text, now)
        else replace(text, prompt="", stale_at=None, turn="")
        for text in kept
    ]
    return [text for text in kept if text.body]


def merge(backlog: Sequence[Text], footnote: str = "") -> tuple[Text, int]:
    """One text for as much of a backlog as fits, and how many texts it stands for."""
    for count in range(len(backlog), 0, -1):
        text = _joined(backlog[:count], footnote)
        if count == 1 or segments(text.body) <= MOST_SEGMENTS:
            break
    return text, count


def validity(text: Text) -> int | None:
    """The seconds that Twilio may queue a text for. Only a bare prompt may expire."""
    if text.stale_at is None or text.news or text.greeting:
        return None
    return int(max(text.stale_at - text.at, _SHORTEST_VALIDITY))


def _is_stale(text: Text, now: float) -> bool:
    """A turn's clock waits for its text, so only a prompt that names no turn can be too late."""
    return not text.turn and text.stale_at is not None and now >= text.stale_at


def _joined(texts: Sequence[Text], footnote: str) -> Text:
    asking = next((text for text in texts if text.prompt), texts[-1])
    latest_of_each = reversed(dict.fromkeys(text.news for text in reversed(texts)))
    return replace(
        asking,
        greeting=next((text.greeting for text in texts if text.greeting), ""),
        news=" ".join(filter(None, latest_of_each)),
        prompt=f"{asking.prompt} {footnote}".strip(),
        cause=texts[-1].cause,
        recap=all(text.recap for text in texts),
    )
