"""`wordline stats`: who played, what it cost, and what went badly."""

import json
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

import click

from wordline import decks, prices
from wordline.cli.operating import printable
from wordline.cli.running import reaching_the_store
from wordline.dialog.counting import Count
from wordline.dialog.records import Meter
from wordline.settings import Settings, load_settings
from wordline.store import stats as stored
from wordline.store.keys import STATS_DAYS
from wordline.store.stats import Day

Figures = dict[str, Any]

_COLUMNS = {
    "phones": "Phones",
    "games_started": "Games",
    "games_finished": "Ended",
    "segments_in": "Seg in",
    "segments_out": "Seg out",
    "call_minutes": "Minutes",
    "listens": "Listens",
}
_SUMMED = (*_COLUMNS, "dollars", "inputs", "not_understood")
_LONGEST_BAR = 12
_MOST_CARDS = 5


@click.command()
@click.option(
    "--days",
    type=click.IntRange(1, STATS_DAYS),
    default=7,
    show_default=True,
    help="How many days, ending today.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each day.")
def stats(days: int, as_json: bool) -> None:
    """Show the last days' players, games, cost and trouble."""
    settings = load_settings()
    today = settings.day(time.time())
    dates = [(today - timedelta(ago)).isoformat() for ago in reversed(range(days))]
    with reaching_the_store(settings) as store:
        found, phones = stored.read(store, dates), stored.phones_over(store, dates)
    rows = [figures(day, settings) for day in found]
    lines = map(json.dumps, rows) if as_json else _page(found, rows, phones, settings)
    click.echo("\n".join(lines))


def figures(day: Day, settings: Settings) -> Figures:
    counts, texts = day.counts, day.each(Count.TEXTS)
    segments_in = sum(int(length) * count for length, count in texts.items())
    minutes = counts[Meter.CALL_SECONDS] // 60
    a_character = prices.HUNDRED_CHARACTERS[prices.tier(settings.wordline_voice)] / 100
    dollars = (
        segments_in * prices.SEGMENT_IN
        + counts["segments"] * prices.SEGMENT_OUT
        + (minutes - counts[Count.MINUTES_OUT]) * prices.MINUTE
        + counts[Count.MINUTES_OUT] * prices.MINUTE_OUT
        + counts[Count.CONFERENCE_MINUTES] * prices.CONFERENCE_MINUTE
        + counts[Meter.LISTENS] * prices.SPEECH_GATHER
        + counts[Count.CHARACTERS] * a_character
    )
    return {
        "day": day.day,
        "phones": day.phones,
        "games_started": day.each(Count.STARTED).total(),
        "games_finished": (+day.each(Count.FINISHED)).total(),
        "segments_in": segments_in,
        "segments_out": counts["segments"],
        "call_minutes": minutes,
        "calls": counts[Count.CALLS],
        "listens": counts[Meter.LISTENS],
        "dollars": round(dollars, 4),
        "inputs": texts.total() + counts[Count.UTTERANCES],
        "not_understood": counts[Count.NOT_UNDERSTOOD],
        "games": day.each(Count.STARTED),
        "cards_missed": day.each(Count.WRONG),
        "undelivered": day.each(Count.UNDELIVERED),
    }


def _page(days: list[Day], rows: list[Figures], phones: int, settings: Settings) -> Iterator[str]:
    total = {name: sum(row[name] for row in rows) for name in _SUMMED}
    busiest = max(row["phones"] for row in rows) or 1
    yield _line("Day", [*_COLUMNS.values(), "Dollars", "Unclear"])
    for row in rows:
        bar = "#" * -(-row["phones"] * _LONGEST_BAR // busiest)
        yield f"{_line(row['day'], _cells(row))}  {bar}".rstrip()
    yield _line("In all", _cells(total | {"phones": phones}))
    yield ""
    yield "The bars are phones. Dollars are at US list prices."
    yield "Unclear is the share of texts and speech that wasn't understood."

    def over_all(count: Count) -> Counter[str]:
        return sum((day.each(count) for day in days), Counter())

    if games := over_all(Count.STARTED):
        yield f"\nGames: {', '.join(f'{game} {n:,}' for game, n in games.most_common())}."
    if codes := over_all(Count.UNDELIVERED):
        listed = ", ".join(f"{n:,} with code {code}" for code, n in codes.most_common())
        yield f"\nUndelivered texts: {listed}."
    if wrong := over_all(Count.WRONG):
        yield "\nCards most often missed:"
        yield from _missed(wrong, over_all(Count.RIGHT), settings)


def _cells(row: Figures) -> list[str]:
    unclear = f"{row['not_understood'] / row['inputs']:.0%}" if row["inputs"] else "-"
    return [*(f"{row[name]:,}" for name in _COLUMNS), f"{row['dollars']:,.2f}", unclear]


def _line(label: str, cells: Sequence[str]) -> str:
    return f"{label:<10}" + "".join(f" {cell:>7}" for cell in cells)


def _missed(wrong: Counter[str], right: Counter[str], settings: Settings) -> Iterator[str]:
    sources = [
        decks.built_in().questions,
        *decks.PackLoader(settings.wordline_packs_dir)().values(),
    ]
    known = {each.id: each for source in sources for group in source.values() for each in group}
    for id in sorted(wrong, key=lambda id: (-wrong[id], right[id], id))[:_MOST_CARDS]:
        question = known.get(id)
        text = f"{question.text} ({question.solution})" if question else "(no longer in any pack)"
        yield f"  {id}  {wrong[id]} of {wrong[id] + right[id]} wrong  {printable(text)}"
