"""What a caller might say at this moment, for hearing and for the recogniser's hints."""

from collections.abc import Sequence
from itertools import islice

from wordline.decks.question import Form, Pick
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.expectations import AWord, OneOf
from wordline.dialog.prompts import Say, say
from wordline.dialog.voice.state import Offer
from wordline.language.letters import NATO
from wordline.language.numbers import ways_to_say

Meanings = dict[Command, Sequence[str]]

_HEARD = WORDINGS["heard"]
MENU = say("general.menu")
OFFER_HINTS = (*_HEARD["yes"], *_HEARD["no"], *_HEARD["places"])
_HINTED_WORDS = 300  # Twilio takes 500 hints in all.
_ALWAYS = (Verb.REPEAT, Verb.MENU, Verb.RULES, Verb.SCORE, Verb.GOODBYE, Verb.SLOWER, Verb.FASTER)


def key(context: InputContext) -> str:
    """Changes whenever the caller should be prompted afresh."""
    table, turn = context.table, context.turn
    if table is None:
        return ""
    if context.line.away:
        return "away"
    if table.state is None:
        return f"{table.ask_id}.lobby{int(table.host.id == context.id)}"
    return turn.id if turn else table.ask_id


def cue(context: InputContext, offer: Offer | None) -> Say:
    """The few words spoken inside the Gather, which the caller may talk over."""
    return say("call.cue.offer", choices=len(offer.shown)) if offer else context.expecting.cue


def meanings(context: InputContext) -> Meanings:
    """The commands and choices that make sense now, with the ways of saying each."""
    ways: Meanings = {Command(verb): _HEARD[verb] for verb in (*_ALWAYS, *_verbs(context))}
    if own_words(context):
        ways[Command(Verb.OOPS)] = [*_HEARD["oops"], _HEARD["no"][0]]
    return ways | _choices(context)


def hints(context: InputContext, *, spelling: bool) -> tuple[str, ...]:
    """Words to make the recogniser expect. Never a question's answer: that would be a nudge."""
    expecting = context.expecting
    asked = expecting.question
    expected = [way for ways in meanings(context).values() for way in ways] + context.names
    if isinstance(expecting.move, AWord):
        legal = list(islice(expecting.move.everyday(), _HINTED_WORDS + 1))
        expected += [*_HEARD["markers"], *(legal if len(legal) <= _HINTED_WORDS else ())]
    elif letters := expecting.letters:
        held = [word for hand in letters.hands.values() for word in letters.everyday(hand)]
        expected += [*_HEARD["markers"], *held[:_HINTED_WORDS]]
    if spelling or (asked and asked.form is Form.LETTERS):
        expected += NATO
    return tuple(dict.fromkeys(expected))


def own_words(context: InputContext) -> frozenset[str]:
    undo = context.expecting.undo
    return undo.words if undo else frozenset()


def _verbs(context: InputContext) -> Sequence[str]:
    table = context.table
    if table is None or table.phase == "over":
        games = context.env.games.values()
        own = [verb for game in games for verb, action in game.actions.items() if action.opens]
        return [*own, Verb.AGAIN] if table else own
    if context.line.away:
        return [Verb.BACK]
    return context.expecting.verbs if table.state else [Verb.GO]


def _choices(context: InputContext) -> Meanings:
    table, move, asked = context.table, context.expecting.move, context.expecting.question
    if table is None or table.phase == "over":
        return {Command(Verb.NEW, f"{g} bot"): ways for g, ways in WORDINGS["heard_games"].items()}
    if table.state is None:
        return {Command(Verb.ADD, "bot"): _HEARD["add_bot"]}
    if isinstance(move, OneOf):
        return {Command(Verb.PLAY, name): ways[:2] for name, ways in move.ways.items()}
    return _options(asked.judge) if asked and isinstance(asked.judge, Pick) else {}


def _options(pick: Pick) -> Meanings:
    """Spellings go by number alone, since the right one would always sound the likeliest."""
    by_name = not pick.by_letters
    return {
        Command(Verb.PLAY, str(n)): [ways_to_say(n)[0], *[option] * by_name]
        for n, option in enumerate(pick.options, 1)
    }
