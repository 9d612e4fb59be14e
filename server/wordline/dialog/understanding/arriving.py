"""The answers that lead to a game: which one, who is playing, their names, and a code."""

import re

from wordline.dialog import commands, menus, new_game, people, wishes
from wordline.dialog.actions import codes, lobby
from wordline.dialog.commands import Command, Verb
from wordline.dialog.understanding import meanings, moves, newcomers
from wordline.dialog.understanding.reading import Reading, certain, offered
from wordline.dialog.understanding.utterance import Utterance
from wordline.dialog.wishes import Company
from wordline.engine.table import Asked
from wordline.language import intents
from wordline.language.intents import NONE
from wordline.language.numbers import number

_A_CODE = re.compile(r"(?<![\d$.:])\d(?:[ ,-]{0,2}\d){3,5}(?![\d:])")
_A_YEAR = re.compile(r"(?i)\b(?:in|for|of|from|since) (?:19|20)\d\d\b")
_ABOUT_A_GAME = (Verb.RULES, Verb.DEFINE, Verb.SCORE, Verb.ABOUT, Verb.LEAVE, "options")
# The intents that a name, or a list of them, may pass for.
_OPEN = (NONE, Verb.CHAT, Verb.PLAY, Verb.NAME, Verb.ADD, Verb.NEW, Verb.COMPANY)
_SURE, _PLAIN = 0.8, 0.95
_SHORT = 5  # Words. So few, with a game's name among them, need no verb.


def read(said: Utterance) -> Reading | None:
    context = said.context
    is_a_move = said.playing and said.command.verb == Verb.PLAY and not context.line.asked
    if is_a_move or len(said.text) > commands.LONGEST or said.obscene:
        return None
    found = _numbered(said) or _a_code(said) or _a_rematch(said)
    if found == Command(Verb.GO) and _may_start_too_soon(said):
        return offered([Command(Verb.GO, Company.ALONE)])
    if found is None and said.playing and (late := _other_players(said)) and not moves.clear(said):
        # It would start the game again, and may be talk, or an answer.
        is_plain = said.brief or (len(said.tokens) <= _SHORT and not said.spoken)
        is_plain = is_plain or (late.verb == Verb.ADD and Verb.PLAY in said.tokens)
        is_sure = is_plain and not said.expecting.question and late.verb != Verb.PLAYERS
        is_free = late.verb == Verb.STATUS or not lobby.can_reopen(context)
        return certain(late) if is_sure or is_free else offered([late])
    if found is None and context.table and context.table.phase == "lobby":
        found = _in_a_lobby(said)
    if found is None and (not said.playing or context.line.asked is Asked.GAME):
        found = _a_game(said)
    if found and _may_not_be_names(said, found):
        return offered([found])
    return certain(found) if found else None


def _may_not_be_names(said: Utterance, command: Command) -> bool:
    """A lobby waits a long time, and any remark in it could pass for a name."""
    if command.verb == Verb.NAME:
        return not people.is_surely_name(command.rest)
    is_unasked = command.verb == Verb.PLAYERS and said.context.line.asked is not Asked.NAMES
    return is_unasked and not any(map(people.is_surely_name, people.players_in(command.rest)))


def _numbered(said: Utterance) -> Command | None:
    chosen = commands.choice_in(said.text)
    if chosen[1:] == ["one"]:  # "The second one".
        del chosen[1]
    return menus.now(said.context).get(str(number(chosen[0]))) if len(chosen) == 1 else None


def _may_start_too_soon(said: Utterance) -> bool:
    """With nobody else seated, "number one" may well be a late answer to "Which game?"."""
    return (said.spoken or not said.text.isdigit()) and not said.context.seated.table.seats[1:]


def _a_rematch(said: Utterance) -> Command | None:
    """The command that ends "That was fun, again!". As a question, it asks for a repeat."""
    if not said.over or "?" in said.text:
        return None
    last = commands.parse(re.split(r"[,.!] ", said.text)[-1])
    is_keen = last.verb == Verb.AGAIN
    return last if is_keen and not said.means(Verb.NO, Verb.GOODBYE, Verb.LEAVE) else None


def _other_players(said: Utterance) -> Command | None:
    """Who is really playing, or who else wants to, from the only phone in a game."""
    context = said.context
    if said.command.verb != Verb.WORDS or not said.tokens[1:] or context.seated.table.lines[1:]:
        return None
    is_early = lobby.can_reopen(context)
    is_keen = wishes.asks_to_play(said.text) or {Verb.ADD, Verb.JOIN} & set(said.tokens)
    if not (is_early or is_keen) or _asks_for_something_else(said):
        return None
    among = {*meanings.intents(context, said.expecting), Verb.ADD, *Company}
    intent, chance = intents.likeliest(said.chances, among, {Verb.CODE: Company.ELSEWHERE})
    is_listed = "and" in said.tokens and _are_surely_players(said.text)
    if intent == Verb.ADD and chance >= _SURE and not is_listed:
        named = newcomers.named(said)
        return Command(Verb.ADD, named) if named or not is_early else None
    if not is_early or said.shared or wishes.game_in(said.text, context):
        return None
    if is_listed:
        return Command(Verb.PLAYERS, said.text)
    if len(said.tokens) <= _SHORT and wishes.company_in(said.text, context) is Company.ALONE:
        return Command(Verb.STATUS)  # They are already.
    is_company = intent in (Company.HERE, Company.ELSEWHERE) and chance >= _SURE
    is_a_count = (people.headcount(said.text) or 1) > 1
    return Command(Verb.COMPANY, said.text) if is_company or is_a_count else None


def _asks_for_something_else(said: Utterance) -> bool:
    return said.intent[0] not in _OPEN and said.intent[1] >= _SURE


def _are_surely_players(text: str) -> bool:
    """Whether a list that nobody asked for is of people, as "salt and pepper" is not."""
    names = people.players_in(text)
    is_named = any(map(people.is_surely_name, names)) and text == people.without_an_aside(text)
    return bool(names[1:]) and is_named and people.is_a_list(text)


def _a_code(said: Utterance) -> Command | None:
    if said.playing and (said.context.seated.table.game.asks_questions or said.shared):
        return None  # It may be an answer, or anybody's remark.
    if said.command.verb == Verb.WORDS and (given := commands.leading_code(said.text)):
        is_meant = not said.playing or codes.could_be_join_code(given[0])
        return Command(Verb.JOIN, said.text) if is_meant else None
    digits = (token if number(token) is None else str(number(token)) for token in said.tokens)
    found = _A_CODE.search(said.text) or (said.spoken and _A_CODE.search(" ".join(digits)))
    is_inferred = found and said.means(Verb.JOIN, chance=0.3) and not _A_YEAR.search(said.text)
    if found and (is_inferred or {"code", "join"} & set(said.tokens)):
        name = intents.pick(said.text, "name") if wishes.introduces(said.text) else ""
        return Command(Verb.JOIN, f"{found[0]} {name}")
    return None


def _in_a_lobby(said: Utterance) -> Command | None:
    context, asked = said.context, said.context.line.asked
    if context.view.is_unnamed and asked is None and (name := _own_name(said)):
        return Command(Verb.NAME, name)
    is_free = said.command.verb == Verb.WORDS and (said.intent[0] in _OPEN or said.intent[1] < 0.7)
    names, is_list = people.players_in(said.text), people.is_a_list(said.text)
    has_a_total = bool(names[1:] and people.headcount(said.text))  # "No, four of us: ...".
    is_list = is_list and (is_free or has_a_total)
    if is_list and asked is Asked.NAMES:
        return Command(Verb.PLAYERS, said.text)
    alone = len(context.seated.table.seats) == 1 or asked is Asked.NAMES
    is_talk = len(said.tokens) > 3 and said.talk >= _PLAIN  # "Leave your sister alone".
    is_open = alone and not (is_talk or wishes.game_in(said.text, context))
    company = wishes.company_in(said.text, context) if is_open else None
    if company and (asked or (is_free and company is Company.ALONE and said.intent[0] != NONE)):
        is_named = is_list and names[1:] and company is Company.HERE
        return Command(Verb.PLAYERS if is_named else Verb.COMPANY, said.text)
    for_one_name = context.view.is_unnamed and context.seated.table.in_company
    was_asked = asked or (for_one_name and "and" in said.tokens)
    return Command(Verb.PLAYERS, said.text) if is_list and was_asked and names[1:] else None


def _own_name(said: Utterance) -> str:
    """A name from somebody who has none yet. Bare, it must be unmistakable or asked for."""
    name = people.name_in(said.text)
    if not people.could_be_name(name):
        return ""
    if name != said.text:  # It came with an introduction.
        return "" if said.talk >= _SURE and not said.brief else name
    is_expected = said.context.view.is_asked_a_name or people.is_surely_name(name)
    is_a_request = said.command.verb != Verb.WORDS or _asks_for_something_else(said)
    return name if is_expected and not (is_a_request or people.is_a_phrase(name)) else ""


def _a_game(said: Utterance) -> Command | None:
    context = said.context
    named = new_game.game_named(said.command.rest)
    is_polite = not set(said.tokens).isdisjoint(commands.WORDINGS["pleases"])
    leaves_who_open = named and not named[1] and (context.phone.wish or is_polite)
    if named and not leaves_who_open and said.command.verb in (Verb.WORDS, Verb.PLAY):
        order = said.command.rest if named[1] else f"{named[0]} bot"
        if new_game.is_at_once(order, context.env):
            return Command(Verb.NEW, order)
    if said.command.verb == Verb.PLAY and not (inner := commands.parse(said.command.rest)).rest:
        return inner if inner in menus.now(context).values() else None
    if said.means(*_ABOUT_A_GAME, chance=0.5):
        return None
    if not wishes.game_in(said.text, context):
        if _takes_up(said, context.phone.wish):
            return Command(Verb.PICK, f"{context.phone.wish} {said.text}")
        has_company = wishes.asks_to_play(said.text) and wishes.company_in(said.text, context)
        is_wish = said.intent[0] in (NONE, Verb.JOIN) and not said.means(NONE, chance=0.9)
        return Command(Verb.PICK, said.text) if has_company and is_wish else None
    if said.without_fillers[:1] == ["whats"] and not wishes.asks_to_play(said.text):
        return Command(Verb.RULES, wishes.game_in(said.text, context) or "")
    is_meant = len(said.tokens) <= _SHORT or said.intent[0] != NONE
    is_meant = is_meant or wishes.asks_to_play(said.text) or wishes.has_a_full_name(said.text)
    return Command(Verb.PICK, said.text) if is_meant else None


def _takes_up(said: Utterance, wish: str) -> bool:
    """Whether it asks for the game that was last talked of: "OK, let's try that"."""
    keen = (Verb.YES, Verb.NEW) if {"that", "it"} & set(said.tokens) else (Verb.YES,)
    return bool(wishes.game_in(wish, said.context)) and said.means(*keen, chance=0)
