"""The `wordline` command."""

from importlib import import_module
from typing import Any

import click

from wordline.settings import SettingsError

# Each command is imported when it is run, so that none pays for another's libraries.
_MODULES = {
    "serve": "server",
    "worker": "server",
    "demo": "local",
    "play": "local",
    "table": "inspect",
    "judge": "inspect",
    "questions": "questions",
    "connect": "connect",
    "doctor": "doctor",
    "stats": "usage",
    "reports": "operating",
    "block": "operating",
    "unblock": "operating",
    "sheet": "sheet",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = getattr(
            import_module(f"{__name__}.{_MODULES[cmd_name]}"), cmd_name
        )
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SettingsError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands)
@click.version_option(package_name="wordline")
def main() -> None:
    """Word games on one phone number, by text or by call."""
