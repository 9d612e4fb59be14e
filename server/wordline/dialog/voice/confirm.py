"""The questions that repair a hearing: a read-back, an offer, or a request to try again."""

from wordline.decks.question import Form, Pick, Question
from wordline.dialog import prompts
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.prompts import say, speak
from wordline.dialog.voice import moment
from wordline.dialog.voice.state import Offer
from wordline.games.axe.state import Axe
from wordline.games.wars.state import Wars


def about(context: InputContext, offer: Offer) -> str:
    first, turn = offer.commands[0], context.turn
    asked = context.view.name(turn.seat) if turn and context.view.shared else ""
    who = (first.who or asked) if first.verb is Verb.PLAY else ""
    named = [_named(context, command, offer) for command in offer.shown]
    key = "call.read_back" if offer.silence_confirms else "call.offer"
    return speak([say(key, named=named, who=who)])


def again(context: InputContext, misses: int) -> str:
    """Each miss asks for a surer way: spelling, then the NATO alphabet, then the keypad."""
    game, question = context.table and context.table.game, moment.question(context)
    choosing = isinstance(game, Wars) and context.turn and not (question or game.scoop)
    form = question.form if question else Form.PICK if choosing else Form.WORD
    return speak([say("call.try_again", misses=misses, form=form, shared=len(context.seats) > 1)])


def _named(context: InputContext, command: Command, offer: Offer) -> str:
    verb, rest, who = command.verb, command.rest, command.who
    if verb is not Verb.PLAY:
        key = f"call.named.{verb}" if prompts.exists(f"call.named.{verb}") else "call.named.command"
        return speak([say(key, verb=verb.value, rest=rest, who=who, sole=len(offer.shown) == 1)])
    if question := moment.question(context):
        facts = {"option": _option(question, rest), "numbered": len(offer.shown) == 1}
        return speak([say("call.named.answer", answer=rest, form=question.form, **facts)])
    if isinstance(context.table and context.table.game, Axe):
        others = [other.rest for other in offer.shown if other != command]
        return speak([say("call.named.word", word=rest, others=others)])
    return rest


def _option(question: Question, answer: str) -> str:
    """The option with that number. Not a spelling: a voice would say the right one best."""
    pick = question.judge
    return question.option(answer) if isinstance(pick, Pick) and not pick.by_letters else ""
