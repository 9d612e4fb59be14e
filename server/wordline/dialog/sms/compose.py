"""Composing one text in as few segments as its news needs."""

from collections.abc import Sequence

from msgspec import Struct

from wordline.dialog.prompts import Rank, Say, render
from wordline.language.text import joined
from wordline.segments import segments, to_gsm

MOST_SEGMENTS = 2


class Text(Struct, frozen=True, omit_defaults=True):
    at: float
    news: str
    prompt: str = ""  # Where the game stands. A later prompt supersedes it.
    greeting: str = ""  # The sender's name and how to opt out, which no merge may drop.
    stale_at: float | None = None  # When the prompt's question closes.
    confirms_opt_out: bool = False  # The one text that may follow an opt-out.
    turn: str = ""  # The turn that the prompt asks for, where it matters when that arrives.
    cause: str = ""  # The phone whose cap it counts against, if not the recipient.
    recap: bool = False  # It makes up for a text that Twilio dropped.
    notice: bool = False  # It says that a cap has been met.

    @property
    def body(self) -> str:
        return joined(self.greeting, self.news, self.prompt)


def compose(
    now: float,
    news: Sequence[Say],
    prompt: Sequence[Say] = (),
    *,
    repeats_prompt: bool = False,
    deferred: Sequence[str] = (),
    greeting: str = "",
    heading: Sequence[Say] = (),
    stale_at: float | None = None,
) -> Text:
    """The text for some news and a prompt. A prompt that the phone has had already may be cut."""
    sayings = [*news, *prompt]
    title = to_gsm(joined(*(render(what, "text") for what in heading)))

    def text_of(parts: Sequence[str]) -> Text:
        told, asked = joined(title, *deferred, *parts[: len(news)]), joined(*parts[len(news) :])
        return Text(now, to_gsm(told), to_gsm(asked), greeting, stale_at if asked else None)

    full = [render(what, "text") for what in sayings]
    text = text_of(full)
    if segments(text.body) == 1:
        return text
    if any(what.rank is Rank.LONG for what in news):
        return text_of(full[: len(news)])

    # Start from the least that says it all, then spend what is left of its last segment.
    parts = ["" if what.rank is Rank.TIP else render(what, "brief") for what in sayings]
    if segments(text_of(parts).body) > MOST_SEGMENTS:
        deferred = ()
        for place in _expendable(news, prompt if repeats_prompt else ()):
            if segments(text_of(parts).body) > MOST_SEGMENTS:
                parts[place] = ""
    budget = segments(text_of(parts).body)
    if budget > MOST_SEGMENTS:
        return _squeeze(text_of(parts), title, [*map(to_gsm, parts[: len(news)])])
    for place in sorted(range(len(sayings)), key=lambda place: sayings[place].rank):
        richer = [*parts[:place], full[place], *parts[place + 1 :]]
        if segments(text_of(richer).body) <= budget:
            parts = richer
    return text_of(parts)


def crowds_out(prompt: Sequence[Say], news: Sequence[Say]) -> bool:
    """Whether a prompt leaves no room for an answer, which then needs a text of its own."""
    answers = [what for what in news if what.rank is Rank.ANSWER]
    return bool(answers) and not fits([*answers, *prompt])


def fits(sayings: Sequence[Say], after: str = "") -> bool:
    """Whether they all go in one text, at their briefest and with no tips."""
    least = joined(after, *(render(what, "brief") for what in sayings if what.rank < Rank.TIP))
    return segments(to_gsm(least)) <= MOST_SEGMENTS


def made_it_into(text: Text, lesson: Say) -> bool:
    return lesson.rank is Rank.LESSON and to_gsm(render(lesson, "text")) in text.body


def _expendable(news: Sequence[Say], old_prompt: Sequence[Say]) -> list[int]:
    """The places of what may be cut, in order: asides, details, and then a prompt sent before."""
    minor = [place for place, what in enumerate(news) if what.rank > Rank.NEWS]
    has_answer = any(what.rank is Rank.ANSWER for what in news)
    prompt = range(len(news), len(news) + len(old_prompt)) if has_answer else ()
    return [*sorted(minor, key=lambda place: -news[place].rank), *prompt]


def _squeeze(frame: Text, title: str, news: list[str]) -> Text:
    """The frame with the most of `news` that fits. The oldest goes first, word by word at last."""
    news = [part for part in news if part]
    while True:
        text = Text(frame.at, joined(title, *news), frame.prompt, frame.greeting, frame.stale_at)
        if segments(text.body) <= MOST_SEGMENTS or not news:
            return text
        if len(news) > 1:
            del news[0]
        else:
            kept = news[0].removesuffix("...").rpartition(" ")[0]
            news = [kept + "..."] if kept else []
