"""The store: whether it works, whether it keeps what it is given, and what it shows of the day."""

import os
import time
from collections.abc import Iterator
from contextlib import closing

from wordline.cli.checks import spending, undelivered
from wordline.cli.checks.finding import Finding, fault, ok, warning
from wordline.games import GAMES
from wordline.settings import Settings, SettingsError
from wordline.store import inspection
from wordline.store.embedded import open_store
from wordline.store.kinds import kinds_for
from wordline.store.transaction import MOST_CONNECTIONS, Store, StoreDownError

_LATE_SECONDS = 90  # Longer than any wait that a sender chooses.
_NEARLY_FULL = 0.9
_REMEDIES = {
    "full": "Give it more memory.",
    "read-only": "Point REDIS_URL at the primary, and not at a replica.",
    "out of disk": "Free some of its disk, and check that it may write there.",
}


def store(settings: Settings) -> Iterator[Finding]:
    if not settings.redis_url and "DYNO" in os.environ:
        yield fault(
            "REDIS_URL is not set, and Heroku wipes the embedded store's disk every day.",
            "Add a Key-Value Store to the app.",
        )
    try:
        with open_store(settings, kinds_for(GAMES)) as opened, closing(opened):
            inspection.ping(opened)
            where = "REDIS_URL" if settings.redis_url else settings.wordline_data_dir
            yield ok(f"The store in {where} answers.")
            yield _write(opened)
            yield from _configuration(opened, settings)
            yield from _backlog(opened)
            yield from spending.caps(opened, settings)
            yield from undelivered.today(opened, settings)
    except SettingsError as error:
        yield fault(str(error), "Set REDIS_URL, or WORDLINE_DATA_DIR to a folder that is yours.")
    except StoreDownError as error:
        if inspection.refusal(error):
            yield _refusal(error)
        else:
            yield fault("The store doesn't answer.", _remedy(error), str(error))
    except (TypeError, ValueError) as error:  # redis-py's complaints about a URL's options.
        yield fault("REDIS_URL can't be used.", "Check its path and options.", str(error))


def _remedy(error: StoreDownError) -> str:
    if inspection.is_wrong_password(error):
        return "Correct the user name and password in REDIS_URL."
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return "For a self-signed certificate, like Heroku's, set WORDLINE_REDIS_VERIFY_TLS=false."
    if "max number of clients" in str(error):
        return "Lower WEB_CONCURRENCY, or move to a plan with more connections."
    return (
        "Start it, and check REDIS_URL's host, port and scheme (rediss:// for TLS). "
        "With REDIS_URL unset, Wordline runs a store of its own."
    )


def _write(store: Store) -> Finding:
    try:
        inspection.try_writing(store, publishing=True)
    except StoreDownError as error:
        return _refusal(error)
    return ok("It takes writes.")


def _refusal(error: StoreDownError) -> Finding:
    cause = inspection.refusal(error)
    if cause in _REMEDIES:
        return fault(f"The store refuses writes: it is {cause}.", _REMEDIES[cause], str(error))
    return fault(
        "The store refuses writes.", "Give REDIS_URL a user who may write and publish.", str(error)
    )


def _configuration(store: Store, settings: Settings) -> Iterator[Finding]:
    info = inspection.server_info(store)
    policy = info.get("maxmemory_policy")
    no_eviction = (
        "Set maxmemory-policy to noeviction (on Heroku, "
        "`heroku redis:maxmemory --policy noeviction`)."
    )
    if policy is None:
        yield warning("It won't say whether it evicts keys or keeps them on disk.", no_eviction)
    elif policy != "noeviction":
        # Every key has a lifetime, so the volatile policies spare none.
        yield fault(f"It evicts keys when full ({policy}), which would lose games.", no_eviction)
    else:
        yield ok("It never evicts a key.")

    if info.get("aof_enabled"):
        yield ok("It appends every write to disk.")
    elif "aof_enabled" in info:
        yield warning(
            "It has no append-only file: a restart loses all that no snapshot holds.",
            "Set appendonly to yes, or choose a plan with persistence.",
        )

    if (limit := info.get("maxmemory")) and info.get("used_memory", 0) > limit * _NEARLY_FULL:
        yield warning(f"Its memory is {info['used_memory'] / limit:.0%} full.", "Give it more.")

    needed = settings.web_concurrency * MOST_CONNECTIONS
    if (allowed := info.get("maxclients", needed)) < needed:
        yield warning(
            f"It allows {allowed} connections, and a busy server may open {needed}.",
            f"Each process may open {MOST_CONNECTIONS}: "
            "lower WEB_CONCURRENCY, or choose a larger plan.",
        )


def _backlog(store: Store) -> Iterator[Finding]:
    timer, text = inspection.backlog(store, time.time())
    start = "Run `wordline serve`, with `wordline worker` beside it if it has --no-worker."
    if timer > _LATE_SECONDS:
        yield fault(f"A timer is {timer:,.0f} seconds overdue.", start)
    if text > _LATE_SECONDS:
        yield fault(
            f"A text has waited {text:,.0f} seconds to be sent.",
            f"{start} If it is running, look in its log for send_failed and cap_reached.",
        )
    if max(timer, text) <= _LATE_SECONDS:
        yield ok(f"No timer or text is overdue by more than {_LATE_SECONDS} seconds.")
