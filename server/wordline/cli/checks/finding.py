"""What a check found, and how it is printed."""

import re
from enum import Enum
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

import click

from wordline.settings import Settings

_LONGEST_DETAIL = 300
_USER_AND_PASSWORD = re.compile(r"(?<=://)[^/\s]*@")


class Level(Enum):
    OK = "green"
    SKIPPED = "cyan"
    WARNING = "yellow"  # Games can be played.
    FAULT = "red"  # They can't, or not reliably.


class Finding(NamedTuple):
    level: Level
    text: str
    mend: str = ""
    detail: str = ""  # Another program's words, which might hold anything.


def ok(text: str) -> Finding:
    return Finding(Level.OK, text)


def skipped(text: str) -> Finding:
    return Finding(Level.SKIPPED, text)


def warning(text: str, mend: str, detail: str = "") -> Finding:
    return Finding(Level.WARNING, text, mend, detail)


def fault(text: str, mend: str, detail: str = "") -> Finding:
    return Finding(Level.FAULT, text, mend, detail)


def show(finding: Finding, settings: Settings, *, err: bool = False) -> None:
    label = click.style(f"{finding.level.name.lower():<9}", fg=finding.level.value)
    lines = [label + _one_line(finding.text)]
    if finding.detail:
        lines.append(f"{'':<9}{conceal(finding.detail, settings)[:_LONGEST_DETAIL]}")
    if finding.mend:
        lines.append(f"{'':<9}To mend: {finding.mend}")
    click.echo("\n".join(lines), err=err)


def conceal(text: str, settings: Settings) -> str:
    """Another program's words on one line, without any credential."""
    store = urlsplit(settings.redis_url)
    password = store.password or ""
    in_query = parse_qs(store.query).get("password", [])
    for secret in filter(
        None, (settings.twilio_auth_token, password, unquote(password), *in_query)
    ):
        text = text.replace(secret, "***")
    return _one_line(_USER_AND_PASSWORD.sub("***@", text))


def _one_line(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text).strip()
