"""Which commands make sense now. Only these compete, as sentences and by sound."""

from collections.abc import Mapping, Sequence

from wordline.decks.question import Pick
from wordline.dialog import actions
from wordline.dialog.action import Action, Needs
from wordline.dialog.actions.lobby import can_reopen
from wordline.dialog.commands import MOVES, WORDINGS, Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.expectations import AWord, Expecting, OneOf
from wordline.dialog.wishes import Company
from wordline.engine.table import Asked
from wordline.language.intents import NONE
from wordline.language.numbers import ways_to_say

Ways = dict[Command, Sequence[str]]

_HEARD = WORDINGS["heard"]
_ALWAYS = (Verb.REPEAT, Verb.MENU, Verb.RULES, Verb.SCORE, Verb.GOODBYE, Verb.SLOWER, Verb.FASTER)
_SEATED = (Verb.LEAVE, Verb.PAUSE, Verb.BACK, Verb.STATUS)
_BY_PHASE = {
    "lobby": (*_SEATED, Verb.GO, Verb.ADD, Verb.REMOVE, Verb.CODE, Verb.RELAXED),
    "playing": (*_SEATED, Verb.PLAY, Verb.END),
    "over": (Verb.LEAVE, Verb.AGAIN),
}
_QUITTING = (Verb.LEAVE, Verb.END)
_RARE = (Verb.PACKS, Verb.GAMES, Verb.REPORT, Verb.FORGET, Verb.DONT_RING, Verb.REMOVE)
_SELDOM, _OFTEN = 0.3, 3


def intents(context: InputContext, expecting: Expecting) -> set[str]:
    table = context.table
    fitting = {*_anywhere(context), Verb.REPEAT, *expecting.verbs}
    fitting |= {*_BY_PHASE[table.phase]} if table else set()
    if context.line.asked is Asked.WHO:
        fitting.add(Verb.COMPANY)
    if _waits_for_another(context):
        fitting.add(Verb.NUDGE)
    if table and table.phase == "playing" and table.in_company and not can_reopen(context):
        fitting.add(Verb.REMOVE)
    if expecting.question:
        fitting.add(Verb.HINT)
    if expecting.letters:
        fitting.add(expecting.letters.verb)
    if expecting.undo and expecting.undo.words:
        fitting.add(Verb.OOPS)
    if not context.phone.elsewhere:
        fitting.discard(Verb.SWITCH)
    return fitting - {Verb.OPT_OUT} if context.call else fitting


def same_as(context: InputContext, expecting: Expecting) -> Mapping[str, str]:
    """Intents that come to the same thing as another just now."""
    table = context.table
    same: dict[str, str] = {} if context.phone.elsewhere else {Verb.SWITCH: Verb.NEW}
    if table is None:
        keen = (*Company, Verb.ADD, Verb.CODE, Verb.GO, Verb.AGAIN)
        return same | dict.fromkeys(keen, Verb.NEW) | dict.fromkeys(_QUITTING, Verb.GOODBYE)
    if not (table.phase == "playing" and table.in_company):
        same[Verb.END] = Verb.LEAVE
    elif not table.lines[1:]:  # Everybody is on this phone.
        same[Verb.LEAVE] = Verb.END
    if not context.line.away:
        same[Verb.BACK] = Verb.STATUS
    if table.phase == "over":
        same |= dict.fromkeys((Verb.GO, Verb.YES, Verb.READY), Verb.AGAIN)
        same |= {Verb.PASS: Verb.NO, Verb.PAUSE: Verb.NO, Verb.STATUS: Verb.SCORE}
        return same | dict.fromkeys(Company, Verb.NEW)
    if context.line.asked is Asked.WHO:
        return same | dict.fromkeys(Company, Verb.COMPANY)
    if table.phase == "lobby":
        return same | {Verb.READY: Verb.GO, Company.HERE: Verb.ADD, Company.ELSEWHERE: Verb.CODE}
    if table.timed and not context.call:
        same[Verb.SLOWER] = Verb.RELAXED  # A texter hears no voice.
    if _waits_for_another(context) and not table.timed:
        same[Verb.PASS] = Verb.NUDGE  # "Skip him".
    same |= dict.fromkeys(Company, Verb.NEW) | {Verb.SURPRISE: Verb.NEW, Verb.AGAIN: Verb.REPEAT}
    if isinstance(expecting.move, AWord):
        same |= dict.fromkeys(MOVES, Verb.PLAY)  # "I can make garden".
    return same | dict(expecting.same_as)


def favour(context: InputContext, expecting: Expecting) -> Mapping[str, float]:
    """What is likelier, or less likely, than usual just now."""
    table = context.table
    is_playing = table is not None and table.phase == "playing"
    asides = (verb for verb, it in _anywhere(context).items() if is_playing or not it.opens)
    own = [verb for verb in asides if verb not in actions.SHARED and verb not in expecting.verbs]
    odds: dict[str, float] = dict.fromkeys((*_RARE, *own), _SELDOM)
    if not (context.call and is_playing):
        odds[NONE] = _SELDOM  # Nobody texts us, or rings us up, to talk to a passenger.
    if table and table.phase == "lobby" and context.view.is_unnamed:
        odds[Verb.NAME] = _OFTEN
    return odds


def _anywhere(context: InputContext) -> dict[str, Action]:
    every = [actions.SHARED, *(game.actions for game in context.env.games.values())]
    return {verb: it for own in every for verb, it in own.items() if it.needs is Needs.NOTHING}


def _waits_for_another(context: InputContext) -> bool:
    table = context.table
    if table is None or table.phase == "over" or not table.lines[1:]:
        return False
    return not context.turn if table.state else table.host.id != context.id


def by_sound(context: InputContext, expecting: Expecting) -> Ways:
    """The commands and choices that are listened for by sound, with the ways of saying each."""
    verbs = (*_ALWAYS, *_verbs(context, expecting))
    ways: Ways = {Command(verb): _HEARD[verb] for verb in verbs if verb in _HEARD}
    if expecting.undo and expecting.undo.words and context.seated.table.phase == "playing":
        ways[Command(Verb.OOPS)] = [*_HEARD["oops"], _HEARD["no"][0]]
    return ways | _choices(context, expecting)


def _verbs(context: InputContext, expecting: Expecting) -> Sequence[str]:
    table = context.table
    if table is None or table.phase == "over":
        games = context.env.games.values()
        own = [verb for game in games for verb, action in game.actions.items() if action.opens]
        return [*own, Verb.AGAIN, *expecting.verbs] if table else own
    if context.line.away:
        return [Verb.BACK]
    return expecting.verbs if table.state else [Verb.GO]


def _choices(context: InputContext, expecting: Expecting) -> Ways:
    table, question = context.table, expecting.question
    if table is None or table.phase == "over":
        return {Command(Verb.NEW, f"{g} bot"): ways for g, ways in WORDINGS["heard_games"].items()}
    if table.state is None:
        return {Command(Verb.ADD, "bot"): _HEARD["add_bot"]}
    if isinstance(expecting.move, OneOf):
        return {Command(Verb.PLAY, name): ways[:2] for name, ways in expecting.move.ways.items()}
    return _options(question.judge) if question and isinstance(question.judge, Pick) else {}


def _options(pick: Pick) -> Ways:
    """Spellings go by number alone, since the right one would always sound the likeliest."""
    by_name = not pick.by_letters
    return {
        Command(Verb.PLAY, str(n)): [ways_to_say(n)[0], *[option] * by_name]
        for n, option in enumerate(pick.options, 1)
    }
