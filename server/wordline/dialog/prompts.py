"""Turning a prompt's key and facts into a text or speech. `prompts/README.md` gives the format."""

import tomllib
import zlib
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache
from typing import Any, Literal, NamedTuple

from jinja2 import Environment, StrictUndefined, Template

from wordline.dialog import wording
from wordline.resources import PROMPTS

Form = Literal["text", "brief", "speech"]
_FILES = ("axe", "call", "general", "refusals", "table", "wars")
_FORMS = ("both", "text", "brief", "speech")


class Rank(IntEnum):
    """How much a sentence matters to somebody playing by text. A caller hears them all."""

    NEWS = 0  # Worth a text.
    ASIDE = 1  # Kept for the next text.
    TIP = 2  # Sent only where there is room.


class Say(NamedTuple):
    key: str
    facts: Mapping[str, object] = {}
    rank: Rank = Rank.NEWS


def say(key: str, rank: Rank = Rank.NEWS, /, **facts: object) -> Say:
    return Say(key, facts, rank)


def render(what: Say, form: Form, variety: str = "") -> str:
    """Empty where the prompt has nothing for that channel. `variety` picks among its wordings."""
    variants = _templates()[what.key][form]
    if not variants:
        return ""
    pick = zlib.crc32(variety.encode()) % len(variants) if len(variants) > 1 else 0
    return " ".join(variants[pick].render(what.facts).split())


def exists(key: str) -> bool:
    return key in _templates()


def speak(sayings: list[Say], variety: str = "") -> str:
    return " ".join(filter(None, (render(what, "speech", variety) for what in sayings)))


@cache
def _templates() -> dict[str, dict[Form, list[Template]]]:
    by_text, by_voice = _environment(wording.TEXT), _environment(wording.SPEECH)
    compiled: dict[str, dict[Form, list[Template]]] = {}
    for name in _FILES:
        for key, entry in _entries(tomllib.loads((PROMPTS / f"{name}.toml").read_text("utf-8"))):
            text = _compile(by_text, entry.get("text", entry.get("both")))
            compiled[key] = {
                "text": text,
                "brief": _compile(by_text, entry["brief"]) if "brief" in entry else text,
                "speech": _compile(by_voice, entry.get("speech", entry.get("both"))),
            }
    return compiled


def _entries(section: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    for name, value in section.items():
        if not isinstance(value, dict):
            yield prefix + name, {"both": value}
        elif any(form in value for form in _FORMS):
            yield prefix + name, value
        else:
            yield from _entries(value, f"{prefix}{name}.")


def _environment(channel: wording.Channel) -> Environment:
    environment = Environment(undefined=StrictUndefined)
    environment.filters.update(channel.filters)
    environment.globals = dict(channel.names)
    return environment


def _compile(environment: Environment, source: str | list[str] | None) -> list[Template]:
    sources = [source] if isinstance(source, str) else source or []
    templates = [environment.from_string(each) for each in sources]
    for template in templates:
        template.globals = environment.globals  # A plain dict is much quicker to copy per render.
    return templates
