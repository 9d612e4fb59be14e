"""Reading what follows NEW: the game, who plays, and the options."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from wordline import words
from wordline.dialog import people
from wordline.dialog.commands import WORDINGS
from wordline.dialog.environment import Environment
from wordline.dialog.game import AnyDialog
from wordline.engine import names, seating
from wordline.engine.game import Refusal, Strength, refuse
from wordline.engine.table import Setup
from wordline.language.numbers import in_digits, number
from wordline.language.text import tokens

_WAYS = {way: word for word, ways in WORDINGS["options"].items() for way in ways}


class Order(NamedTuple):
    """A table as a player asked for it."""

    setup: Setup
    players: list[str]  # Empty names are numbered.
    bot: Strength | None
    at_once: bool  # There is no lobby.


@dataclass
class _Shared:
    """The options that every game shares, and the words left for the game itself."""

    flags: set[str] = field(default_factory=set)
    level: Strength | None = None
    pack: str = ""
    others: list[str] = field(default_factory=list)


def game_named(text: str) -> tuple[str, list[str]] | None:
    """The game that a text starts by naming, and its other words."""
    said = tokens(text)
    while said and _WAYS.get(said[0]) == "filler":
        del said[0]
    for game, ways in WORDINGS["games"].items():
        for way in map(str.split, ways):
            if said[: len(way)] == way:
                return game, said[len(way) :]
    return None


def read(text: str, env: Environment) -> Order | Refusal:
    before, *after = re.split(r"\bplayers?\b", text, maxsplit=1, flags=re.IGNORECASE)
    named = game_named(before)
    if named is None:
        return refuse("which_game")
    game, said = env.games[named[0]], named[1]
    most = game.rules.seats[-1]
    players: list[str] | Refusal = []
    if after:
        who, late_options = _until_an_option(after[0], game, env)
        count = [said.pop()] if said and not tokens(who) and number(said[-1]) else []
        players = _players(" ".join(count) or who, most)
        said += late_options
    if isinstance(players, Refusal):
        return players
    shared = _read_shared(said, env.packs())
    if isinstance(shared, Refusal):
        return shared
    setup = _setup(game, shared, env)
    if isinstance(setup, Refusal):
        return setup
    # Where a level is that of the questions, it brings a bot only to somebody who is alone.
    level_is_a_bot = shared.level and not (game.rules.asks_questions and players)
    bot = (shared.level or Strength.MEDIUM) if level_is_a_bot or "bot" in shared.flags else None
    bot = bot if game.has_bots else None
    if bot and len(players) == most:
        return refuse("table_full", seats=most)
    at_once = bool(shared.flags & {"solo", "bot"} or bot or players)
    refusal = seating.cannot_start(setup, (len(players) or 1) + bool(bot)) if at_once else None
    return refusal or Order(setup, players, bot, at_once)


def is_at_once(text: str, env: Environment) -> bool:
    """Whether the text is a whole order, which leaves nothing to ask."""
    order = read(text, env)
    return not isinstance(order, Refusal) and order.at_once


def is_a_sentence(text: str) -> bool:
    """Whether words that aren't options are a remark, and not a mistyped option."""
    said = (game_named(text) or ("", []))[1]
    return len(said) > 3 or any(
        t not in _WAYS and (t in WORDINGS["remarks"] or words.frequency(t) > people.SMALL_WORD)
        for t in said
    )


def setup_in(sentence: str, game: AnyDialog, env: Environment) -> Setup | Refusal:
    """The game with whatever options a sentence mentions. Its other words are passed over."""
    said = tokens(sentence)
    start = next((at for at in range(len(said)) if game.starts_an_option(said[at:])), len(said))
    shared = _read_shared([token for token in said if _WAYS.get(token) != "pack"], ())
    assert not isinstance(shared, Refusal)
    if game.rules.asks_questions and "pack" in said:
        packs = (_pack_named(said[at:], env.packs())[0] for at in range(len(said)))
        shared.pack = next(filter(None, packs), "")
    if not game.rules.asks_questions:
        shared.flags.discard("relaxed")
    runs = (said[start:end] for end in range(len(said), start - 1, -1))
    shared.others = next((r for r in runs if _are_options(r, game)), [])
    return _setup(game, shared, env)


def _are_options(said: list[str], game: AnyDialog) -> bool:
    """Whether the game knows these words, though it may refuse what they ask for."""
    options = game.options(said, None)
    return not isinstance(options, Refusal) or options.reason != "unknown_option"


def is_solitaire(said: Iterable[str]) -> bool:
    return not set(said).isdisjoint(WORDINGS["solitaire"])


def _setup(game: AnyDialog, shared: _Shared, env: Environment) -> Setup | Refusal:
    options, relaxed = game.options(shared.others, shared.level), "relaxed" in shared.flags
    if isinstance(options, Refusal):
        if options.reason != "unknown_option":
            return options
        others = (other for other in env.games.values() if other is not game)
        if owners := [other.id for other in others if other.starts_an_option(shared.others)]:
            return refuse("other_games_option", games=owners)
        unknown = str(options.facts["option"])
        return refuse("unknown_option", option=unknown if names.printable(unknown) else "")
    if (relaxed or shared.pack) and not game.rules.asks_questions:
        owners = [other.id for other in env.games.values() if other.rules.asks_questions]
        return refuse("question_option", games=owners)
    return Setup(game.rules, options, relaxed, shared.pack)


def _read_shared(said: list[str], packs: Iterable[str]) -> _Shared | Refusal:
    shared = _Shared()
    while said:
        token, *said = said
        if said[:1] == ["a"] and token in WORDINGS["before_an_opponent"]:
            del said[0]  # "Against a bot" is not option A.
        match word := _WAYS.get(token):
            case None:
                shared.others.append(token)
            case "pack":
                shared.pack, said = _pack_named(said, packs)
                if not shared.pack:  # "The space pack".
                    shared.pack, shared.others = _pack_ending(shared.others, packs)
                if not shared.pack:
                    return refuse("no_such_pack", packs=sorted(packs))
            case "easy" | "medium" | "hard":
                shared.level = Strength(word)
            case _:
                shared.flags.add(word)
    return shared


def _pack_named(said: Sequence[str], packs: Iterable[str]) -> tuple[str, list[str]]:
    """The pack that these words begin with, and the words after it."""
    by_letters = {"".join(in_digits(tokens(name))): name for name in packs}
    for end in range(len(said), 0, -1):
        if name := by_letters.get("".join(in_digits(said[:end]))):
            return name, list(said[end:])
    return "", list(said)


def _pack_ending(said: list[str], packs: Iterable[str]) -> tuple[str, list[str]]:
    """The pack that these words end with, and the words before it."""
    for start in range(len(said)):
        name, after = _pack_named(said[start:], packs)
        if name and not after:
            return name, said[:start]
    return "", said


def _until_an_option(text: str, game: AnyDialog, env: Environment) -> tuple[str, list[str]]:
    """Names should come last, but nobody is called Relaxed or Option B."""
    parts = text.split()
    for place in range(len(parts)):
        rest = tokens(" ".join(parts[place:]))
        word = _WAYS.get(rest[0]) if rest else None
        is_shared = word == "relaxed" or (word == "pack" and rest[1:])
        if (
            is_shared
            or any(each.starts_an_option(rest) for each in env.games.values())
            or (place and rest and _sets_the_questions(rest[0], parts[:place], game))
        ):
            return " ".join(parts[:place]), rest
    return text, []


def _sets_the_questions(token: str, before: list[str], game: AnyDialog) -> bool:
    """Whether a word after some names is a level or a count. In "Team 1, Team 2" it is neither."""
    if not game.rules.asks_questions:
        return False
    if not token.isdigit():
        return _WAYS.get(token) in tuple(Strength)
    numbered = int(token) == 1 or any(map(str.isdigit, tokens(" ".join(before[1:]))))
    return not numbered and not isinstance(game.options([token], None), Refusal)


def bots_in(said: list[str]) -> int:
    """The number in "two hard bots"."""
    return (number(said[0]) or 1) if said[-1].endswith("s") else 1


def _players(text: str, most: int) -> list[str] | Refusal:
    given = people.players_in(text)
    count = number(tokens(given[0])[0]) if len(given) == 1 and given[0] else None
    if not given or count == 0:
        return refuse("which_players")
    if (count or len(given)) > most:
        return refuse("too_many_players", seats=most)
    if count:
        return [""] * count
    tidied = [name and names.tidy(name) for name in given]
    return next((name for name in tidied if isinstance(name, Refusal)), cast(list[str], tidied))
