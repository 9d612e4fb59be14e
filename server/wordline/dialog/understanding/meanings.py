"""Which commands make sense now. Only these compete, as sentences and by sound."""

from collections.abc import Mapping, Sequence

from wordline.decks.question import Pick
from wordline.dialog import actions
from wordline.dialog.action import Needs
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.expectations import Expecting, OneOf
from wordline.dialog.wishes import Company
from wordline.engine.table import Asked
from wordline.language.numbers import ways_to_say

Ways = dict[Command, Sequence[str]]

_HEARD = WORDINGS["heard"]
_ALWAYS = (Verb.REPEAT, Verb.MENU, Verb.RULES, Verb.SCORE, Verb.GOODBYE, Verb.SLOWER, Verb.FASTER)
_SEATED = (Verb.LEAVE, Verb.PAUSE, Verb.BACK, Verb.NUDGE)
_BY_PHASE = {
    "lobby": (*_SEATED, Verb.GO, Verb.ADD, Verb.REMOVE, Verb.CODE, Verb.RELAXED),
    "playing": (*_SEATED, Verb.PLAY),
    "over": (Verb.LEAVE, Verb.AGAIN),
}


def intents(context: InputContext, expecting: Expecting) -> set[str]:
    every = [actions.SHARED, *(game.actions for game in context.env.games.values())]
    fitting = {verb for own in every for verb, it in own.items() if it.needs is Needs.NOTHING}
    fitting |= {Verb.REPEAT, *expecting.verbs}
    fitting |= {*_BY_PHASE[context.table.phase]} if context.table else set()
    if context.line.asked is Asked.WHO:
        fitting.add(Verb.COMPANY)
    if context.table and len(context.table.lines) == 1 and context.turn:
        fitting.discard(Verb.NUDGE)  # Nobody else is being waited for.
    if expecting.question:
        fitting.add(Verb.HINT)
    if expecting.letters:
        fitting.add(expecting.letters.verb)
    if expecting.undo and expecting.undo.words:
        fitting.add(Verb.OOPS)
    return fitting - {Verb.OPT_OUT} if context.call else fitting


def same_as(context: InputContext, expecting: Expecting) -> Mapping[str, str]:
    """Intents that come to the same thing as another just now."""
    table = context.table
    if table is None:
        return dict.fromkeys((*Company, Verb.ADD, Verb.CODE, Verb.GO, Verb.AGAIN), Verb.NEW)
    if table.phase == "over":
        keen = dict.fromkeys((Verb.GO, Verb.YES, Verb.READY), Verb.AGAIN)
        return keen | dict.fromkeys(Company, Verb.NEW) | {Verb.PASS: Verb.NO}
    if context.line.asked is Asked.WHO:
        return dict.fromkeys(Company, Verb.COMPANY)
    return {Verb.READY: Verb.GO} if table.phase == "lobby" else expecting.same_as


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
