"""Measure how well callers are understood, through whole calls on the Twilio stand-in.

    python -m tools.hearing bench [FOLDER...] [--misses]

Each transcript is said on a call of its own, and judged only by what the caller then hears and
by the table. Exits 1 if a target is missed over all the folders together.
"""

import resource
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

import click
import numpy as np

from harness.hearing.bench import TRANSCRIPTS, UNCAPPED, Bench, Outcome, outcomes, shares
from harness.rig import Rig, scratch_store
from wordline import hearing, service
from wordline.games import GAMES

TARGETS = {
    "by try 2, saying no": 0.85,
    "by try 3, saying no": 0.95,
    "by try 2, just retrying": 0.85,
    "by try 3, just retrying": 0.95,
    "all words": 0.60,
    "spelled": 0.78,
    "nato": 0.93,
    "command": 0.85,
    "menu": 0.80,
    "wrong word gone after no": 1,
    "talk makes no move": 1,
}


def _report(title: str, found: list[Outcome]) -> bool:
    click.echo(f"\n{title}")
    missed = False
    for measure, (met, total) in shares(found).items():
        short = met < TARGETS.get(measure, 0) * total
        missed |= short
        target = f"target {TARGETS[measure]:.0%}" if measure in TARGETS else ""
        row = f"  {measure:26}{met / total:7.1%}{met:6}/{total:<5} {target}{' MISSED' * short}"
        click.echo(row.rstrip())
    return missed


def _timed(times: list[float]) -> Callable[..., hearing.Hearing]:
    hear = hearing.hear

    def timed(*arguments: Any) -> hearing.Hearing:
        began = time.process_time()
        heard = hear(*arguments)
        if arguments[1].words:
            times.append(time.process_time() - began)
        return heard

    return timed


@click.command()
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--confidence",
    type=click.Choice(["0.9", "random", "none", "mixed"]),
    default="mixed",
    help="The Confidence sent with each transcript. Mixed sends the other three in turn.",
)
@click.option("--misses", is_flag=True, help="List what was missed.")
def main(folders: tuple[Path, ...], confidence: str, misses: bool) -> None:
    """Measure on the heard.jsonl and three-tries.jsonl in each FOLDER (default: all three sets)."""
    kinds: dict[str, Callable[[], float | None]] = {
        "0.9": lambda: 0.9,
        "random": Random(1).random,
        "none": lambda: None,
    }
    turns = cycle(kinds.values() if confidence == "mixed" else [kinds[confidence]])
    times: list[float] = []
    everything: list[Outcome] = []
    service.warm_up(GAMES)
    with (
        scratch_store() as url,
        Rig(url, **UNCAPPED) as rig,
        patch.object(hearing, "hear", _timed(times)),
    ):
        bench = Bench(rig, lambda: next(turns)())
        for folder in folders or (TRANSCRIPTS, TRANSCRIPTS / "more", TRANSCRIPTS / "held-out"):
            everything += (found := list(outcomes(bench, folder)))
            _report(folder.name, found)
        missed = _report("Together", everything)
        alone, company = bench.gathers("new axe bot"), bench.gathers("new axe players Ann Bob")
    median, p99 = 1000 * np.percentile(times, [50, 99])
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    click.echo(f"\nSpeech Gathers a clean word: {alone:.2f} alone, {company:.2f} in company")
    click.echo(f"CPU to hear a word: median {median:.1f} ms, p99 {p99:.1f} ms, of {len(times)}")
    click.echo(f"Peak memory, with the stand-in in the same process: {peak:.0f} MB")
    for outcome in sorted(everything) if misses else ():
        if outcome.account and not outcome.met:
            click.echo(f"{outcome.measure}: {outcome.account}")
    raise SystemExit(missed)
