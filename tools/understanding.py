"""How many model-written everyday phrasings are understood: `python -m tools.understanding`."""

from collections import Counter, defaultdict
from math import ceil
from pathlib import Path

import click

from harness.rig import Rig, scratch_store
from harness.understanding import bench, cases
from harness.understanding.bench import Result
from harness.understanding.situations import CHANNELS


@click.command()
@click.option(
    "--set",
    "sets",
    type=click.Choice(cases.SETS),
    multiple=True,
    help="Both, unless this or --clinc is given.",
)
@click.option("--misses", is_flag=True, help="List the practice set's misses.")
@click.option("--spoil-held-out", is_flag=True, help="Show held-out in the same detail.")
@click.option(
    "--clinc",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help='Measure a file of {"intent", "text"} lines with CLINC150\'s intents.',
)
def main(sets: tuple[str, ...], misses: bool, spoil_held_out: bool, clinc: Path | None) -> None:
    """Text and say each phrasing in its situation, and judge by the reply and the table.

    A phrasing is understood if it has the wanted result at once or after one confirmation.
    Mending the held-out set's misses would spoil it as a measure, so it shows only totals.
    """
    everything = []
    with scratch_store() as url, Rig(url) as rig:
        for name in sets or (() if clinc else cases.SETS):
            results = list(bench.run(rig, cases.phrasings(name) + cases.talk(name)))
            everything += results
            _totals(name, results)
            if name == "practice" or spoil_held_out:
                _confusions(results)
                if misses:
                    _misses(results)
        if clinc:
            results = list(bench.run(rig, cases.clinc(clinc)))
            everything += results
            _totals(clinc.name, results)
            for wanted, group in _grouped(results, lambda r: r.case.wanted).items():
                click.echo(f"    {wanted:12}{_by_channel(group)}")
    for channel, group in _grouped(everything, lambda r: r.channel).items():
        times = sorted(r.cpu_seconds for r in group if r.cpu_seconds is not None)
        p99 = times[ceil(len(times) * 0.99) - 1]
        click.echo(f"CPU time to understand a {channel}: {p99 * 1000:.1f} ms at p99")


def _totals(name: str, results: list[Result]) -> None:
    asked = [r for r in results if r.case.wanted != cases.NOTHING]
    talk = [r for r in results if r.case.wanted == cases.NOTHING]
    harm = Counter(f"{r.got} by {r.channel}" for r in talk if not r.right)
    click.echo(f"{name}\n  understood: {_by_channel(asked)}")
    click.echo(f"  silent outside a game: {sum(r.wrongly_silent for r in results)}")
    click.echo(f"  changed by talk: {harm.total()} of {len(talk)} {_listed(harm)}")


def _confusions(results: list[Result]) -> None:
    click.echo(f"  {'wanted':24}{'right':20}got instead")
    for row, group in _grouped(results, lambda r: f"{r.case.situation}: {r.case.wanted}").items():
        wrong = Counter(r.got for r in group if not r.right)
        right = f"{len(group) - wrong.total()}/{len(group)}"
        click.echo(f"  {row:24}{right:20}{_listed(wrong)}".rstrip())


def _misses(results: list[Result]) -> None:
    for r in results:
        if not r.right or r.wrongly_silent:
            case = r.case
            click.echo(f"  {case.situation}, {r.channel}: {case.text!r}: {case.wanted} -> {r.got}")
            click.echo(f"      {' // '.join(reply[:130] for reply in r.replies)}")


def _by_channel(results: list[Result]) -> str:
    rights = {each: [r.right for r in results if r.channel == each] for each in CHANNELS}
    return ", ".join(
        f"{sum(right) / len(right):.1%} by {channel} ({sum(right)}/{len(right)})"
        for channel, right in rights.items()
        if right
    )


def _grouped(results, key) -> dict[str, list[Result]]:
    groups = defaultdict(list)
    for result in results:
        groups[key(result)].append(result)
    return groups


def _listed(counts: Counter) -> str:
    return ", ".join(f"{name} ({n})" for name, n in counts.most_common())


if __name__ == "__main__":
    main()
