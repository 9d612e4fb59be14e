"""Who is playing: told in a lobby, or put right before the first move."""

import re

from wordline.dialog import people, wishes
from wordline.dialog.actions import lobby
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.understanding import corrections, meanings, moves, newcomers
from wordline.dialog.understanding.reading import Chance, Reading, certain, offered
from wordline.dialog.understanding.utterance import Utterance
from wordline.dialog.wishes import Company
from wordline.engine.table import Asked
from wordline.language import intents
from wordline.language.intents import NONE
from wordline.language.text import tokens

# The intents that a name, or a list of them, may pass for.
_OPEN = (NONE, Verb.CHAT, Verb.PLAY, Verb.NAME, Verb.ADD, Verb.NEW, Verb.COMPANY, Verb.NO)
_ASIDES = (Verb.BACK, Verb.STATUS, Verb.PAUSE, Verb.WAIT, Verb.DEFINE)
_ABOUT_PLAYERS = frozenset(WORDINGS["people"]["about_players"])
_SHORT = 5  # Words.


def read(said: Utterance) -> Reading | None:
    table = said.context.table
    if table and table.phase == "lobby":
        return _own_name(said) or _in_a_lobby(said)
    return _in_a_game(said) if table and said.playing and not table.lines[1:] else None


def denied(said: Utterance) -> Reading | None:
    """A plain no, straight after the players were said back."""
    is_next = said.shared and said.first and not (said.tries.heard or said.tries.refused)
    if not (is_next and lobby.can_reopen(said.context)) or moves.is_right(said, said.text):
        return None
    is_no = corrections.is_no(said) or (said.means(Verb.NO, chance=Chance.PLAIN) and not read(said))
    return offered([Command(Verb.RESEAT)]) if is_no else None


def _own_name(said: Utterance) -> Reading | None:
    """A lobby waits a long time, so a name that could be a remark is only offered."""
    text = _with_the_name(said)
    view, name = said.context.view, people.name_in(text)
    is_introduced, name = name != text, re.sub("(?i)^the ", "", name)
    if view.shared or view.line.asked or not people.could_be_name(name):
        return None
    if not view.is_unnamed:  # "No, it's Peggy".
        is_meant = is_introduced and _opens_with_no(said)
        return offered([Command(Verb.NAME, name)]) if is_meant else None
    is_sure = people.is_surely_name(name)
    if is_introduced:
        is_written_so = (is_sure or name.istitle()) and not said.spoken
        is_meant = said.brief or said.talk < Chance.PLAIN or is_written_so
    else:
        is_free = said.command.verb == Verb.WORDS and not _asks_for_something_else(said)
        is_a_remark = people.is_a_doing(name) or said.means(Verb.CHAT, Verb.NO, chance=Chance.PLAIN)
        is_meant = (view.is_asked_a_name or is_sure) and is_free and not is_a_remark
    if not is_meant:
        return None
    is_written_as_one = name.istitle() and " " in name and not said.spoken
    command = Command(Verb.NAME, name)
    is_plain = (is_sure or is_written_as_one) and text == said.text
    return certain(command) if is_plain else offered([command])


def _with_the_name(said: Utterance) -> str:
    """The clause that gives a name in "sorry, bad signal. It's Sam", or else the whole text."""
    if people.could_be_name(people.name_in(said.text)):
        return said.text
    introductions = (each for each in said.clauses if people.name_in(each) != each)
    return next(
        (it for it in introductions if people.is_surely_name(people.name_in(it))), said.text
    )


def _in_a_lobby(said: Utterance) -> Reading | None:
    context, asked, names = said.context, said.context.line.asked, people.players_in(said.text)
    is_free = _is_no_command(said) and not _asks_for_something_else(said, Chance.PROBABLE)
    has_a_total = bool(names[1:] and people.headcount(said.text))  # "No, four of us: ...".
    is_list = people.is_a_list(said.text) and (is_free or has_a_total)
    listed = Command(Verb.PLAYERS, said.text)
    if asked is Asked.NAMES and (everybody := _everybody(said, is_list=is_list)):
        return offered([Command(Verb.PLAYERS, everybody)])
    if asked is Asked.NAMES and (is_list or (names == [""] and context.view.named)):
        return certain(listed)
    if context.view.named[1:] and context.view.lacks_own_name and asked and _sits_out(said):
        return certain(Command(Verb.PLAYERS, ", ".join(context.view.named)))
    company = _company(said, is_free=is_free)
    if is_free and not is_list and asked is Asked.NAMES and company in (None, Company.HERE):
        picked = people.picked_out(said.text)
        if found := ", ".join(picked) if picked[2:] else people.listed_last(said.text):
            return offered([Command(Verb.PLAYERS, found)])
    is_several = is_list and bool(names[1:])
    if company and not (is_several and company is Company.HERE):
        return certain(Command(Verb.COMPANY, said.text))
    if is_several and (asked or (context.view.is_asked_a_name and "and" in said.tokens)):
        return certain(listed) if any(map(people.is_surely_name, names)) else offered([listed])
    return None


def _everybody(said: Utterance, *, is_list: bool) -> str:
    """As many names as there are players, wherever they stand in a sentence that is no list."""
    count = people.headcount(said.text) or len(said.context.seats)
    picked = people.picked_out(said.text)
    listed = people.players_in(said.text, count)
    is_read_whole = is_list and count in (len(listed), sum(map(bool, listed)))
    return ", ".join(picked) if len(picked) == count > 1 and not is_read_whole else ""


def _sits_out(said: Utterance) -> bool:
    """Whether somebody who is asked a name says that they aren't a player."""
    is_denied = not set(said.tokens).isdisjoint(WORDINGS["corrections"]["denials"])
    return is_denied and not _ABOUT_PLAYERS.isdisjoint(said.tokens)


def _company(said: Utterance, *, is_free: bool) -> Company | None:
    """The answer to "Who is playing?". Unasked, only a wish to play alone after all."""
    context, asked = said.context, said.context.line.asked
    is_settled = context.seated.table.seats[1:] and asked is not Asked.NAMES
    # A telling phrase alone isn't enough in a longer sentence: "I'm freezing back here".
    is_about_it = said.talk < Chance.OBVIOUS and said.intent[0] not in _ASIDES
    is_talk = len(said.tokens) > 3 and not (is_about_it or people.headcount(said.text))
    if is_settled or is_talk or wishes.game_in(said.text, context):
        return None
    company = wishes.company_in(said.text, context)
    is_alone = company is Company.ALONE and is_free and said.intent[0] != NONE
    return company if asked or is_alone else None


def _in_a_game(said: Utterance) -> Reading | None:
    """It would deal the game again, and may be talk or an answer, so it is mostly offered."""
    if not _is_no_command(said) or not said.tokens[1:]:
        return None
    is_early = lobby.can_reopen(said.context)
    command = _other_players(said) if is_early else _too_late(said)
    if command is None or said.tries.has_refused(command) or moves.clear(said):
        return None
    if (guess := said.sounds_like) and guess.is_word and guess.chance >= Chance.OBVIOUS:
        return None  # A mangled spelling.
    changes_nothing = command.verb == Verb.STATUS or not (is_early or command.verb == Verb.PICK)
    return certain(command) if changes_nothing or _is_plain(said, command) else offered([command])


def _other_players(said: Utterance) -> Command | None:
    if _asks_for_something_else(said):
        return None
    if _lists_other_players(said):
        return Command(Verb.PLAYERS, said.text)
    wanted = _wanted(said)
    if wanted == Verb.ADD and (named := newcomers.named(said)):
        return Command(Verb.ADD, named)
    is_elsewhere = wanted == Company.ELSEWHERE or (not wanted and _wants_an_opponent(said))
    if is_elsewhere and not wishes.game_in(said.text, said.context):
        return Command(Verb.COMPANY, Company.ELSEWHERE)
    is_counted = (people.headcount(said.text) or 1) > 1
    if said.shared:
        is_disputed = is_counted and _opens_with_no(said)
        is_disputed = is_disputed or wanted == Verb.RESEAT or _is_about_the_players(said)
        return Command(Verb.RESEAT, said.text) if is_disputed else None
    if wishes.game_in(said.text, said.context):
        return None
    if len(said.tokens) <= _SHORT and wishes.company_in(said.text, said.context) is Company.ALONE:
        return Command(Verb.STATUS)  # They are already.
    is_company = is_counted or wanted == Verb.RESEAT
    return Command(Verb.COMPANY, said.text) if is_company else None


def _too_late(said: Utterance) -> Command | None:
    """What is plainly asked of us after the first move, so that it can be refused with a reason."""
    if said.shared and said.chances.get(Verb.RESEAT, 0) >= Chance.OBVIOUS:
        return Command(Verb.RESEAT)
    if _wants_an_opponent(said):
        return Command(Verb.PICK, said.text)
    is_keen = wishes.asks_to_play(said.text) or {Verb.ADD, Verb.JOIN} & set(said.tokens)
    if is_keen and not _asks_for_something_else(said) and _wanted(said) == Verb.ADD:
        return None if _names_a_seat(said) else Command(Verb.ADD, newcomers.named(said))
    return None


def _wanted(said: Utterance) -> str | None:
    """The sentence's intent, if it is sure. Whatever disputes the seats counts as one."""
    same: dict[str, str] = dict.fromkeys((Verb.CODE, Verb.JOIN), Company.ELSEWHERE)
    same[Company.HERE] = Verb.RESEAT
    if said.shared:
        same[Verb.REMOVE] = Verb.RESEAT
        if _names_a_seat(said):
            same[Verb.NAME] = Verb.RESEAT  # "You said Sam, but it's Pam".
        if _opens_with_no(said) and any(map(people.is_surely_name, said.tokens)):
            same[Verb.NAME] = same[Verb.NO] = Verb.RESEAT  # "No, I'm Dana".
    among = {*meanings.intents(said.context, said.expecting), Verb.ADD, Verb.RESEAT, *Company}
    intent, chance = intents.likeliest(said.chances, among, same)
    is_disputed = said.shared and intent == Verb.RESEAT
    return intent if chance >= (Chance.PROBABLE if is_disputed else Chance.PLAIN) else None


def _is_about_the_players(said: Utterance) -> bool:
    """With a word such as "name" or "team" in it, a doubtful sentence is worth asking about."""
    about = (Verb.RESEAT, Verb.NAME, Verb.ADD, Company.HERE)
    chance = sum(said.chances.get(verb, 0) for verb in about)
    may_be = chance >= Chance.POSSIBLE or (_names_a_seat(said) and said.talk < Chance.PLAIN)
    in_names = tokens(" ".join(said.context.names))  # "Team Rocket".
    return may_be and not _ABOUT_PLAYERS.difference(in_names).isdisjoint(said.tokens)


def _wants_an_opponent(said: Utterance) -> bool:
    is_for_us = not said.shared and said.talk < Chance.PLAIN
    return is_for_us and wishes.wants_an_opponent(said.text)


def _names_a_seat(said: Utterance) -> bool:
    return any(set(tokens(name)) <= set(said.tokens) for name in said.context.names)


def _lists_other_players(said: Utterance) -> bool:
    """Whether a list that nobody asked for is of people, as "salt and pepper" is not."""
    names, seated = people.players_in(said.text), {name.lower() for name in said.context.names}
    is_parted = "and" in said.tokens or people.has_sides(said.text)
    is_parted = is_parted or (said.shared and all(map(people.is_surely_name, names)))
    if not (is_parted and names[1:] and people.is_a_list(said.text)):
        return False
    is_known = any(people.is_surely_name(name) or name.lower() in seated for name in names)
    is_an_addition = said.text != people.without_an_aside(said.text)  # "Al and Cy too".
    is_a_call = seated.issuperset(map(str.lower, names)) and not _opens_with_no(said)  # "Al, Cy!"
    return is_known and not (is_an_addition or is_a_call)


def _is_plain(said: Utterance, command: Command) -> bool:
    unseats = command.verb == Verb.PLAYERS or (said.shared and command.verb != Verb.ADD)
    if said.expecting.question or unseats:
        return False
    is_short = said.brief or (len(said.tokens) <= _SHORT and not said.spoken)
    return is_short or (command.verb == Verb.ADD and Verb.PLAY in said.tokens)


def _is_no_command(said: Utterance) -> bool:
    verb, rest = said.command.verb, said.command.rest
    return verb == Verb.WORDS or (verb == Verb.NO and bool(rest))


def _opens_with_no(said: Utterance) -> bool:
    return corrections.find(said, "") is not None


def _asks_for_something_else(said: Utterance, chance: Chance = Chance.PLAIN) -> bool:
    return said.intent[0] not in _OPEN and said.intent[1] >= chance
