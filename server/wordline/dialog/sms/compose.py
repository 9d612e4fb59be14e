"""Composing one text in as few segments as its news needs, and merging a backlog."""

from collections.abc import Sequence

from msgspec import Struct

from wordline.dialog.prompts import Rank, Say, render
from wordline.segments import segments, to_gsm

MOST_SEGMENTS = 2


class Text(Struct, frozen=True, omit_defaults=True):
    at: float
    news: str
    prompt: str = ""  # Where the game stands. A later prompt supersedes it.
    greeting: str = ""  # The sender's name and how to opt out, which no merge may drop.
    stale_at: float | None = None  # When the prompt's question closes.

    @property
    def body(self) -> str:
        return _join(self.greeting, self.news, self.prompt)


def compose(
    now: float,
    news: Sequence[Say],
    prompt: Sequence[Say] = (),
    *,
    deferred: Sequence[str] = (),
    greeting: str = "",
    stale_at: float | None = None,
) -> Text:
    sayings = [*news, *prompt]

    def text_of(parts: Sequence[str], old: Sequence[str] = deferred) -> Text:
        told, asked = _join(*old, *parts[: len(news)]), _join(*parts[len(news) :])
        return Text(now, to_gsm(told), to_gsm(asked), greeting, stale_at if asked else None)

    full = [render(what, "text") for what in sayings]
    text = text_of(full)
    if segments(text.body) == 1:
        return text
    if any(what.rank is Rank.LONG for what in news):
        return text_of(full[: len(news)])

    # Start from the least that says it all, then spend what is left of its last segment.
    parts = ["" if what.rank is Rank.TIP else render(what, "brief") for what in sayings]
    budget = segments(text_of(parts).body)
    if budget > MOST_SEGMENTS:
        least = text_of(parts, ())
        return _squeeze(least, [*map(to_gsm, [*deferred, *parts[: len(news)]])])
    for place in sorted(range(len(sayings)), key=lambda place: sayings[place].rank):
        richer = [*parts[:place], full[place], *parts[place + 1 :]]
        if segments(text_of(richer).body) <= budget:
            parts = richer
    return text_of(parts)


def merge(backlog: Sequence[Text], now: float, footnote: str = "") -> tuple[Text, int]:
    """One text for the start of a backlog, and how many of the backlog's texts it stands for."""
    long = next((n for n, text in enumerate(backlog) if segments(text.body) > MOST_SEGMENTS), None)
    if long == 0:
        return Text(now, backlog[0].body, footnote), 1
    texts = backlog[:long]
    latest = next((text for text in reversed(texts) if text.prompt), texts[-1])
    live = latest.stale_at is None or now < latest.stale_at
    prompt = _join(latest.prompt if live else "", footnote)
    greeting = next((text.greeting for text in texts if text.greeting), "")
    frame = Text(now, "", prompt, greeting, latest.stale_at if live else None)
    return _squeeze(frame, list(dict.fromkeys(text.news for text in texts))), len(texts)


def _squeeze(frame: Text, news: list[str]) -> Text:
    """The frame with the most of `news` that fits. The oldest goes first, word by word at last."""
    news = [part for part in news if part]
    while True:
        text = Text(frame.at, _join(*news), frame.prompt, frame.greeting, frame.stale_at)
        if segments(text.body) <= MOST_SEGMENTS or not news:
            return text
        if len(news) > 1:
            del news[0]
        else:
            kept = news[0].removesuffix("...").rpartition(" ")[0]
            news = [kept + "..."] if kept else []


def _join(*parts: str) -> str:
    return " ".join(filter(None, parts))
