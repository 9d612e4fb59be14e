"""Reading what follows NEW: the game, who plays, and the options."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, cast

from wordline.dialog.commands import WORDINGS, Verb, in_digits, number, parse, tokens
from wordline.engine import names
from wordline.engine.game import Refusal, refuse
from wordline.engine.table import GameName, Setup
from wordline.games.axe.bots import Strength
from wordline.games.axe.state import Options

_WAYS = {way: word for word, ways in WORDINGS["options"].items() for way in ways}
_OPTION_LETTERS = {
    way: letter for letter, ways in WORDINGS["option_letters"].items() for way in ways
}
_NO_NAME: tuple[list[str], ...] = ([], ["and"], ["are"])
_FLAGS = {"a": "die", "b": "forwards", "c": "backwards", "f": "own_lists"}
_LENGTHS = {"d": "minimum", "e": "exact"}


@dataclass
class Order:
    """A table as a player asked for it."""

    game: GameName
    options: dict[str, Any] = field(default_factory=dict)
    relaxed: bool = False
    pack: str = ""
    solo: bool = False
    bot: Strength | None = None
    players: list[str] = field(default_factory=list)  # Empty names are numbered.

    @property
    def setup(self) -> Setup:
        return Setup(self.game, Options(**self.options), self.relaxed, self.pack)

    @property
    def at_once(self) -> bool:
        return bool(self.solo or self.bot or self.players)


def game_named(text: str) -> tuple[GameName, list[str]] | None:
    """The game that a text starts by naming, and its other words."""
    said = tokens(text)
    while said and _WAYS.get(said[0]) == "filler":
        del said[0]
    for game, ways in WORDINGS["games"].items():
        for way in map(str.split, ways):
            if said[: len(way)] == way:
                return cast(GameName, game), said[len(way) :]
    return None


def strength_in(said: Iterable[str]) -> Strength | None:
    """The bot that some words ask for, if they ask for one."""
    meant = {_WAYS.get(token) for token in said}
    return next((s for s in Strength if s in meant), Strength.MEDIUM if "bot" in meant else None)


def read(text: str, packs: Iterable[str]) -> Order | Refusal:
    before, *after = re.split(r"\bplayers?\b", text, maxsplit=1, flags=re.IGNORECASE)
    named = game_named(before)
    if named is None:
        return refuse("which_game")
    order, said = Order(named[0]), named[1]
    if after:
        who, late_options = _until_an_option(after[0])
        count = [said.pop()] if said and not tokens(who) and number(said[-1]) else []
        players = _players(" ".join(count) or who, order.setup.max_seats)
        said += late_options
        if isinstance(players, Refusal):
            return players
        order.players = players
    while said:
        if refusal := _read_option(order, said, packs):
            return refusal
    if order.game == "axe" and (order.relaxed or order.pack):
        return refuse("wars_option")
    if order.game == "wars" and order.options:
        return refuse("axe_option")
    if order.bot and len(order.players) == order.setup.max_seats:
        return refuse("table_full", seats=order.setup.max_seats)
    return order.setup.options.clash() or order


def _read_option(order: Order, said: list[str], packs: Iterable[str]) -> Refusal | None:
    """Take one option off the front of `said`."""
    token = said.pop(0)
    word = _WAYS.get(token)
    if word == "option" or (word is None and token in _OPTION_LETTERS):
        letter = _OPTION_LETTERS.get(token if word is None else said.pop(0) if said else "")
        if letter is None:
            return refuse("unknown_option", option="")
        if letter in _FLAGS:
            order.options[_FLAGS[letter]] = True
            return None
        word = _LENGTHS[letter]
        if said and _WAYS.get(said[0]) == word:
            del said[0]
    match word:
        case "minimum" | "exact":
            order.options[word] = (number(said.pop(0)) if said else None) or 0
        case "pack":
            return _read_pack(order, said, packs)
        case "solo" | "relaxed":
            setattr(order, word, True)
        case "bot":
            order.bot = order.bot or Strength.MEDIUM
        case "easy" | "medium" | "hard":
            order.bot = Strength(word)
        case None:
            return refuse("unknown_option", option=token if names.printable(token) else "")
    return None


def _read_pack(order: Order, said: list[str], packs: Iterable[str]) -> Refusal | None:
    by_letters = {"".join(in_digits(tokens(name))): name for name in packs}
    for end in range(len(said), 0, -1):
        if name := by_letters.get("".join(in_digits(said[:end]))):
            order.pack = name
            del said[:end]
            return None
    return refuse("no_such_pack", packs=sorted(by_letters.values()))


def _until_an_option(text: str) -> tuple[str, list[str]]:
    """Names should come last, but nobody is called Relaxed or Option B."""
    parts = text.split()
    for place in range(len(parts)):
        first, following, *_ = rest = [*tokens(" ".join(parts[place:])), "", ""]
        word = _WAYS.get(first)
        has_length = word in _LENGTHS.values() and number(following)
        if word == "relaxed" or has_length or (word in ("option", "pack") and following):
            return " ".join(parts[:place]), rest[:-2]
    return text, []


def name_in(text: str) -> str:
    """What is left of "my name is Ann" or "thanks!" to make a name from."""
    parts = text.replace(",", " ").split()
    for way in map(str.split, WORDINGS["introductions"]):
        if tokens(" ".join(parts[: len(way)])) == way and parts[len(way) :]:
            return " ".join(parts[len(way) :])
    said = parse(text)
    is_chat = (said.verb is Verb.CHAT and not said.loose) or tokens(text) == ["please"]
    return "" if is_chat or not text.strip(" .,!") else text


def names_in(text: str) -> list[str]:
    """One name, or those in "Bob and Cy"."""
    return [part for part in re.split(r"(?i),|&|\band\b", text) if tokens(part)]


def bots_in(said: list[str]) -> int:
    """The number in "two hard bots"."""
    return (number(said[0]) or 1) if said[-1].endswith("s") else 1


def _players(text: str, most: int) -> list[str] | Refusal:
    given = [part for part in re.split(r"[\s,;&]+", text) if tokens(part) not in _NO_NAME]
    count = number(tokens(given[0])[0]) if len(given) == 1 else None
    if not given or count == 0:
        return refuse("which_players")
    if (count or len(given)) > most:
        return refuse("too_many_players", seats=most)
    tidied = [""] * count if count else [names.tidy(name) for name in given]
    return next((name for name in tidied if isinstance(name, Refusal)), cast(list[str], tidied))
