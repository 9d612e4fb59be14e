"""The settings themselves."""

import os
import socket
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from ipaddress import ip_address
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from pydantic_settings import DotEnvSettingsSource

from wordline.cli.checks.finding import Finding, fault, ok, warning
from wordline.countries import country
from wordline.settings import ACCOUNT, Settings, SettingsError, load_settings

_SET_IT = "Set it in the environment or in .env. .env.example shows each setting's form."
_SOURCES = {
    "twilio_account_sid": "Copy it from Twilio's console",
    "twilio_auth_token": "Copy the primary auth token from Twilio's console",
    "twilio_number": "Put the account's number, such as +12025550100,",
    "public_url": "Put this server's https:// address",
}


class Checked(NamedTuple):
    settings: Settings  # With its default in place of each unusable one.
    unusable: frozenset[str]
    findings: list[Finding]


def read() -> Checked:
    try:
        return _checked(load_settings(require_account=True), {})
    except SettingsError:
        return _read_one_by_one()


def _read_one_by_one() -> Checked:
    """Read each setting alone, so that a wrong one hides nothing else."""
    defaults = {name: field.default for name, field in Settings.model_fields.items()}
    try:
        load_settings(**defaults)
    except SettingsError as error:
        mend = "Make it a UTF-8 text file that this user may read."
        blank = load_settings(_env_file=None, **defaults)
        return Checked(blank, frozenset(defaults), [fault(str(error), mend)])
    faults = {name: found for name in defaults if (found := _fault(name, defaults))}
    return _checked(load_settings(**{name: defaults[name] for name in faults}), faults)


def _checked(settings: Settings, faults: Mapping[str, Finding]) -> Checked:
    findings = [*faults.values(), *_host(settings)] or [ok("Every setting is well formed.")]
    findings += (*_unknown_names(), *public_url(settings), *_country(settings))
    return Checked(settings, frozenset(faults), findings)


def public_url(settings: Settings) -> Iterator[Finding]:
    """Judged by its form alone: no request is made to it."""
    if not settings.public_url or settings.twilio_api_base_url:
        return
    url = urlsplit(settings.public_url)
    mend = "Use the https:// address of your host or tunnel."
    if _is_private(url.hostname or ""):
        yield fault("PUBLIC_URL is a private address, which Twilio can't reach.", mend)
    elif url.scheme == "http":
        yield warning("PUBLIC_URL is plain HTTP, so players' numbers travel unencrypted.", mend)


def public_page(settings: Settings) -> Iterator[Finding]:
    wanted = {
        "WORDLINE_OPERATOR": (settings.wordline_operator, "the name that you register with Twilio"),
        "WORDLINE_CONTACT": (settings.wordline_contact, "an email address or a web page"),
    }
    for name, (value, what) in wanted.items():
        if value:
            yield ok(f"{name} is {value}.")
        else:
            yield warning(
                f"{name} is not set, and US carriers look for it on the public page.",
                f"Set it to {what}.",
            )


def _fault(name: str, defaults: Mapping[str, Any]) -> Finding | None:
    variable = name.upper()
    try:
        value = getattr(load_settings(**{k: v for k, v in defaults.items() if k != name}), name)
    except SettingsError as error:
        if name == "redis_url":  # The parser's complaint may quote the password.
            return fault(
                "REDIS_URL is wrong: it must be a redis://, rediss:// or unix:// URL.",
                "Copy it from the store's provider, and percent-encode any / ? or # in a password.",
            )
        named = str(error).startswith(variable)
        return fault(f"{error}." if named else f"{variable} is wrong.", _SET_IT)
    if name in ACCOUNT and not value:
        return fault(f"{variable} is not set.", f"{_SOURCES[name]} into the environment or .env.")
    return None


def _host(settings: Settings) -> Iterator[Finding]:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        with socket.socket(family) as probe:
            probe.bind((settings.host, 0))
    except (OSError, TypeError, UnicodeError) as error:
        yield fault("HOST is not an address of this machine.", "Leave it unset.", str(error))


def _unknown_names() -> Iterator[Finding]:
    known = [name.upper() for name in Settings.model_fields]
    given = {name.upper() for name in (*os.environ, *DotEnvSettingsSource(Settings).env_vars)}
    for name in sorted(given.difference(known)):
        if name.startswith("WORDLINE_"):
            (nearest,) = get_close_matches(name, known, n=1, cutoff=0)
            yield warning(f"{name} is not a setting.", f"Remove it, or did you mean {nearest}?")


def _country(settings: Settings) -> Iterator[Finding]:
    own = country(settings.twilio_number)
    if own and own not in settings.countries:
        yield warning(
            f"The number is in {own}, but texts from there are ignored.",
            f"Add {own} to WORDLINE_COUNTRIES.",
        )


def _is_private(host: str) -> bool:
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".localhost", ".local", ".internal"))
