"""How many right answers to the cards count: `python -m tools.fairness`."""

import click

from harness.fairness import bench
from harness.rig import scratch_store


@click.command()
@click.option("--round", "numbers", type=click.IntRange(1, len(bench.ROUNDS)), multiple=True)
@click.option("--read-backs", is_flag=True, help="Also list the answers that needed a yes.")
def main(numbers: tuple[int, ...], read_backs: bool) -> None:
    """Text or say each round's answers, with a yes to any read-back, and list those that fail."""
    with scratch_store() as url:
        for path in [bench.ROUNDS[number - 1] for number in numbers] or bench.ROUNDS:
            results = list(bench.run(url, bench.cases(path)))
            counted = [result for result in results if result.counted]
            click.echo(
                f"{path.stem}: {len(counted)} of {len(results)} count"
                f" ({len(counted) / len(results):.1%}),"
                f" {sum(result.read_back for result in counted)} of them after a read-back"
            )
            for case, counts, read_back, replies in results:
                if not counts or (read_backs and read_back):
                    mark = "read back" if counts else "MISSED"
                    click.echo(f"  {mark} {case.card}, {case.channel}: {case.answer}")
                    click.echo(f"      {' // '.join(reply[:130] for reply in replies)}")


if __name__ == "__main__":
    main()
