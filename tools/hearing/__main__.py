from importlib import import_module
from typing import Any

import click

import tools.hearing

STEPS = {
    "make": "Make transcripts from synthetic speech.",
    "fit": "Fit hearing/costs.json to transcripts.",
    "bench": "Measure how well callers are understood.",
}


class Steps(click.Group):
    """Imports a step only to run it, because `make` needs libraries that the others don't."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> Any:
        try:
            return import_module(f"tools.hearing.{cmd_name}").main if cmd_name in STEPS else None
        except ModuleNotFoundError as error:
            raise click.ClickException(
                f"{error}. The top of tools/hearing/{cmd_name}.py says what to install."
            ) from error

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(STEPS.items()))


Steps(help=tools.hearing.__doc__)()
