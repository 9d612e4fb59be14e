"""The answers that lead to a game: a number, a code, who is playing, and which game."""

import re

from wordline.dialog import commands, menus, new_game, people, wishes
from wordline.dialog.actions import codes
from wordline.dialog.commands import Command, Verb
from wordline.dialog.understanding import line_up
from wordline.dialog.understanding.reading import Chance, Reading, certain, offered
from wordline.dialog.understanding.utterance import Utterance
from wordline.dialog.wishes import Company
from wordline.engine.table import Asked
from wordline.language import intents
from wordline.language.intents import NONE
from wordline.language.numbers import number

_A_CODE = re.compile(r"(?<![\d$.:])\d(?:[ ,-]{0,2}\d){3,5}(?![\d:])")
_A_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_ABOUT_A_GAME = (Verb.RULES, Verb.DEFINE, Verb.SCORE, Verb.ABOUT, Verb.LEAVE, "options")
_SHORT = 5  # Words. So few, with a game's name among them, need no verb.


def read(said: Utterance) -> Reading | None:
    is_a_move = said.playing and said.command.verb == Verb.PLAY and not said.context.line.asked
    if is_a_move or len(said.text) > commands.LONGEST or said.obscene:
        return None
    return _numbered(said) or _sure(_a_code(said)) or line_up.read(said) or _sure(_a_game(said))


def _sure(command: Command | None) -> Reading | None:
    return certain(command) if command else None


def _numbered(said: Utterance) -> Reading | None:
    chosen = commands.choice_in(said.text)
    if chosen[1:] == ["one"]:  # "The second one".
        del chosen[1]
    menu = menus.now(said.context)
    first = menu.get(said.clauses[0]) if said.clauses[1:] and not said.playing else None
    if first and first.verb == Verb.PICK and not commands.leading_code(said.text):
        return certain(Command(Verb.PICK, f"{first.rest} {said.text}"))  # "2, with my sister".
    command = menu.get(str(number(chosen[0]))) if len(chosen) == 1 else None
    if command == Command(Verb.GO) and _may_start_too_soon(said):
        return offered([Command(Verb.GO, Company.ALONE)])
    return _sure(command)


def _may_start_too_soon(said: Utterance) -> bool:
    """With nobody else seated, "number one" may well be a late answer to "Which game?"."""
    return (said.spoken or not said.text.isdigit()) and not said.context.seated.table.seats[1:]


def _a_code(said: Utterance) -> Command | None:
    if said.playing and (said.context.seated.table.game.asks_questions or said.shared):
        return None  # It may be an answer, or anybody's remark.
    if said.command.verb == Verb.WORDS and (given := commands.leading_code(said.text)):
        is_meant = not said.playing or codes.could_be_join_code(given[0])
        is_named = people.listed_in(given[1]) or not people.is_a_remark(given[1])
        return Command(Verb.JOIN, said.text if is_named else given[0]) if is_meant else None
    digits = (token if number(token) is None else str(number(token)) for token in said.tokens)
    found = _A_CODE.search(said.text) or (said.spoken and _A_CODE.search(" ".join(digits)))
    is_a_year = _A_YEAR.search(said.text) and {"number", "table", "game"}.isdisjoint(said.tokens)
    is_inferred = found and not is_a_year and said.means(Verb.JOIN, chance=Chance.LIKELY)
    if found and (is_inferred or {"code", "join"} & set(said.tokens)):
        introduction = next(filter(wishes.introduces, reversed(said.clauses)), "")
        name = intents.pick(introduction, "name")
        return Command(Verb.JOIN, f"{found[0]} {name}")
    return None


def _a_game(said: Utterance) -> Command | None:
    context = said.context
    if said.playing and context.line.asked is not Asked.GAME:
        return None
    named = new_game.game_named(said.command.rest)
    is_polite = not set(said.tokens).isdisjoint(commands.WORDINGS["pleases"])
    leaves_who_open = named and not named[1] and (context.phone.wish or is_polite)
    if named and not leaves_who_open and said.command.verb in (Verb.WORDS, Verb.PLAY):
        order = said.command.rest if named[1] else f"{named[0]} bot"
        if new_game.is_at_once(order, context.env):
            return Command(Verb.NEW, order)
    if said.command.verb == Verb.PLAY and not (inner := commands.parse(said.command.rest)).rest:
        return inner if inner in menus.now(context).values() else None
    is_asked_about = said.without_fillers[:1] == ["whats"] and len(said.tokens) <= _SHORT
    if is_asked_about and (game := wishes.game_in(said.text, context)):
        return Command(Verb.RULES, game)
    if said.means(*_ABOUT_A_GAME, chance=Chance.POSSIBLE):
        return None
    if wishes.is_joining(said.text) and (context.table is None or said.over):
        return Command(Verb.JOIN)  # It asks for the code.
    if not wishes.game_in(said.text, context):
        if _takes_up(said, context.phone.wish):
            return Command(Verb.PICK, f"{context.phone.wish} {said.text}")
        if wishes.wants_an_opponent(said.text) and not said.context.table:
            return Command(Verb.PICK, said.text)
        has_company = wishes.asks_to_play(said.text) and wishes.company_in(said.text, context)
        is_talk = said.means(NONE, chance=Chance.OBVIOUS)
        is_wish = said.intent[0] in (NONE, Verb.JOIN) and not is_talk
        return Command(Verb.PICK, said.text) if has_company and is_wish else None
    is_meant = len(said.tokens) <= _SHORT or said.intent[0] != NONE
    is_meant = is_meant or wishes.asks_to_play(said.text) or wishes.has_a_full_name(said.text)
    return Command(Verb.PICK, said.text) if is_meant else None


def _takes_up(said: Utterance, wish: str) -> bool:
    """Whether it asks for the game that was last talked of: "OK, let's try that"."""
    points = bool({"that", "it"} & set(said.tokens)) and not said.means(Verb.NO, chance=Chance.ANY)
    is_keen = points and (wishes.asks_to_play(said.text) or said.intent[0] == Verb.NEW)
    return bool(wishes.game_in(wish, said.context)) and (is_keen or said.intent[0] == Verb.YES)
