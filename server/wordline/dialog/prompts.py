"""Turning a prompt's key and facts into a text or speech. `prompts/README.md` gives the format."""

import tomllib
import zlib
from collections.abc import Iterator, Mapping
from enum import IntEnum, auto
from functools import cache
from typing import Any, Literal, NamedTuple

from jinja2 import Environment, StrictUndefined, Template

from wordline.dialog import wording
from wordline.language.text import joined
from wordline.resources import PROMPTS

Form = Literal["text", "brief", "speech"]
# Where each form's wording is looked for, in order.
_SOURCES: dict[Form, tuple[str, ...]] = {
    "text": ("text", "both"),
    "brief": ("brief", "text", "both"),
    "speech": ("speech", "both"),
}


class Rank(IntEnum):
    """How much a sentence matters to somebody playing by text. A caller hears them all."""

    LONG = auto()  # Sent whole and alone, however many segments that takes.
    ANSWER = auto()  # The reply to what the player asked. Everything else is cut before it.
    NEWS = auto()  # Worth a text.
    LESSON = auto()  # Told once to a phone, by text or by call, with other news.
    DETAIL = auto()  # Goes with other news, unless the text would run to a third segment.
    ASIDE = auto()  # Kept for the next text.
    TIP = auto()  # Sent only where there is room.


class Say(NamedTuple):
    key: str
    facts: Mapping[str, object] = {}
    rank: Rank = Rank.NEWS


def say(key: str, rank: Rank = Rank.NEWS, /, **facts: object) -> Say:
    return Say(key, facts, rank)


def render(what: Say, form: Form, variety: str = "") -> str:
    """Empty where the prompt has nothing for that channel. `variety` picks among its wordings."""
    variants = _templates(what.key, form)
    if not variants:
        return ""
    pick = zlib.crc32(variety.encode()) % len(variants) if len(variants) > 1 else 0
    return " ".join(variants[pick].render(what.facts).split())


def all_keys() -> list[str]:
    return list(_entries())


def exists(key: str) -> bool:
    return key in _entries()


def speak(sayings: list[Say], variety: str = "") -> str:
    return joined(*(render(what, "speech", variety) for what in sayings))


def compile_all() -> None:
    for key in _entries():
        for form in _SOURCES:
            _templates(key, form)


@cache
def _templates(key: str, form: Form) -> list[Template]:
    entry = _entries()[key]
    source: str | list[str] = next((entry[n] for n in _SOURCES[form] if n in entry), [])
    wordings = [source] if isinstance(source, str) else source
    return [_compiled(each, by_voice=form == "speech") for each in wordings]


@cache  # Most brief wordings are the full ones, and compiling is much of start-up.
def _compiled(source: str, *, by_voice: bool) -> Template:
    environment = _environment(by_voice=by_voice)
    template = environment.from_string(source)
    template.globals = environment.globals  # A plain dict is much quicker to copy per render.
    return template


@cache
def _entries() -> dict[str, dict[str, Any]]:
    files = (tomllib.loads(path.read_text("utf-8")) for path in sorted(PROMPTS.glob("*.toml")))
    return dict(entry for file in files for entry in _flatten(file))


def _flatten(section: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    for name, value in section.items():
        if not isinstance(value, dict):
            yield prefix + name, {"both": value}
        elif value.keys() & {"both", "text", "speech"}:
            yield prefix + name, value
        else:
            yield from _flatten(value, f"{prefix}{name}.")


@cache
def _environment(*, by_voice: bool) -> Environment:
    channel = wording.SPEECH if by_voice else wording.TEXT
    environment = Environment(undefined=StrictUndefined)
    environment.filters.update(channel.filters)
    form: Form = "speech" if by_voice else "text"
    environment.filters["said"] = lambda what: render(what, form)
    environment.filters["title_of"] = lambda game: render(Say(f"{game}.title"), form)
    environment.filters["game_name"] = lambda place: render(say("games.name", place=place), form)
    environment.globals = dict(channel.names)
    return environment
