"""What the commands that use the store share."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from wordline.decks import DeckError
from wordline.dialog.environment import Environment
from wordline.games import GAMES
from wordline.service import environment_for
from wordline.settings import Settings
from wordline.store.embedded import open_store
from wordline.store.kinds import kinds_for
from wordline.store.transaction import Store, StoreDownError

_NAP_SECONDS = 0.2


def load_environment(settings: Settings) -> Environment:
    """The cards and packs. A faulty card file stops start-up."""
    try:
        return environment_for(settings, GAMES)
    except DeckError as error:
        raise click.ClickException(str(error)) from None


@contextmanager
def reaching_the_store(settings: Settings) -> Iterator[Store]:
    """The store, for a command that gives up if it is down."""
    with open_store(settings, kinds_for(GAMES)) as store:
        try:
            yield store
        except StoreDownError as error:
            raise click.ClickException(f"The store doesn't answer: {error}") from None


@contextmanager
def stopped_by_signal() -> Iterator[None]:
    """Ctrl-C or SIGTERM ends the block quietly, closing whatever it has opened so far."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        yield


def wait_for_signal() -> None:
    """Sleep in naps: the system may give a signal to another thread, which wouldn't wake ours."""
    while True:
        time.sleep(_NAP_SECONDS)
