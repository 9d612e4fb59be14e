import os
import platform

import click

from tools.bench import latency, scale, throughput

PARTS = {"throughput": throughput.run, "latency": latency.run, "scale": scale.run}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    """Measure the named parts, or all of them. Everything runs on loopback."""
    click.echo(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for part in parts or PARTS:
        click.echo(f"\n== {part}")
        PARTS[part]()


main()
