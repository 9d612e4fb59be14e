"""What the long-running commands share."""

import signal
import threading
from contextlib import suppress

import click

from wordline.decks import DeckError
from wordline.dialog.environment import Environment
from wordline.games import GAMES
from wordline.service import environment_for
from wordline.settings import Settings


def open_house(settings: Settings) -> Environment:
    """The cards and packs. A faulty card file stops start-up."""
    try:
        return environment_for(settings, GAMES)
    except DeckError as error:
        raise click.ClickException(str(error)) from None


def wait_for_signal() -> None:
    """Return on Ctrl-C or SIGTERM."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        threading.Event().wait()
