"""The answers that lead to a game: which one, who is playing, their names, and a code."""

import re

from wordline.dialog import commands, menus, new_game, wishes
from wordline.dialog.actions import codes
from wordline.dialog.commands import Command, Verb
from wordline.dialog.understanding.reading import Reading, certain
from wordline.dialog.understanding.utterance import Utterance
from wordline.engine.table import Asked
from wordline.language import intents
from wordline.language.numbers import number

_A_CODE = re.compile(r"(?<![\d$.:])\d(?:[ ,-]{0,2}\d){3,5}(?![\d:])")
_ABOUT_A_GAME = (Verb.RULES, Verb.DEFINE, Verb.SCORE, Verb.ABOUT, Verb.LEAVE, "options")
_SHORT = 5  # Words. So few, with a game's name among them, need no verb.


def read(said: Utterance) -> Reading | None:
    context = said.context
    if said.obscene or len(said.text) > commands.LONGEST:
        return None
    found = _numbered(said) or _a_code(said)
    if found is None and context.table and context.table.phase == "lobby":
        found = _in_a_lobby(said)
    if found is None and (not said.playing or context.line.asked is Asked.GAME):
        found = _a_game(said)
    return certain(found) if found else None


def _numbered(said: Utterance) -> Command | None:
    chosen = commands.choice_in(said.text)
    if chosen[1:] == ["one"]:  # "The second one".
        del chosen[1]
    return menus.now(said.context).get(str(number(chosen[0]))) if len(chosen) == 1 else None


def _a_code(said: Utterance) -> Command | None:
    if said.playing and (said.context.seated.table.game.asks_questions or said.shared):
        return None  # It may be an answer, or anybody's remark.
    if said.command.verb == Verb.WORDS and (given := commands.leading_code(said.text)):
        is_meant = not said.playing or codes.could_be_join_code(given[0])
        return Command(Verb.JOIN, said.text) if is_meant else None
    found = _A_CODE.search(said.text)
    if found and (said.means(Verb.JOIN, chance=0.3) or {"code", "join"} & set(said.tokens)):
        name = intents.pick(said.text, "name") if wishes.introduces(said.text) else ""
        return Command(Verb.JOIN, f"{found[0]} {name}")
    return None


def _in_a_lobby(said: Utterance) -> Command | None:
    context, asked = said.context, said.context.line.asked
    is_free = said.command.verb == Verb.WORDS and said.intent[0] in (
        "none",
        Verb.NAME,
        Verb.ADD,
        Verb.NEW,
    )
    if context.view.is_unnamed and asked is None and (name := _own_name(said, is_free)):
        return Command(Verb.NAME, name)
    alone = len(context.seated.table.seats) == 1 and not wishes.game_in(said.text, context)
    if alone and asked is not Asked.NAMES and wishes.company_in(said.text):
        return Command(Verb.COMPANY, said.text) if asked or is_free else None
    names = new_game.players_in(said.text)
    is_list = bool(names) and all(map(new_game.could_be_name, filter(None, names)))
    if is_list and (asked is Asked.NAMES or (asked is Asked.WHO and names[1:])):
        return Command(Verb.PLAYERS, said.text) if is_free or said.intent[1] < 0.8 else None
    return None


def _own_name(said: Utterance, is_free: bool) -> str:
    """A name from somebody who has none yet. They may give it bare once they have been asked."""
    introduced = new_game.name_in(said.text)
    was_asked = said.context.seated.table.in_company
    if introduced != said.text or (was_asked and is_free and said.tokens[:1] != ["and"]):
        return introduced if new_game.could_be_name(introduced) else ""
    return ""


def _a_game(said: Utterance) -> Command | None:
    context = said.context
    named = new_game.game_named(said.command.rest)
    if named and said.command.verb in (Verb.WORDS, Verb.PLAY):
        order = said.command.rest if named[1] else f"{named[0]} bot"
        if new_game.is_at_once(order, context.env):
            return Command(Verb.NEW, order)
    if said.command.verb == Verb.PLAY and not (inner := commands.parse(said.command.rest)).rest:
        return inner if inner in menus.now(context).values() else None
    if not wishes.game_in(said.text, context) or said.means(*_ABOUT_A_GAME, chance=0.5):
        return None
    wanted = (
        len(said.tokens) <= _SHORT or said.intent[0] != "none" or wishes.asks_to_play(said.text)
    )
    return Command(Verb.PICK, said.text) if wanted else None
