"""The questions that repair a hearing: a read-back, an offer, or a request to try again."""

from wordline.decks.question import Form, Pick, Question
from wordline.dialog import prompts
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.expectations import AWord
from wordline.dialog.prompts import say, speak
from wordline.dialog.voice.state import Offer


def about(context: InputContext, offer: Offer) -> str:
    first, turn = offer.commands[0], context.turn
    asked = context.view.name(turn.seat) if turn and context.view.shared else ""
    who = (first.who or asked) if first.verb == Verb.PLAY else ""
    named = [_named(context, command, offer) for command in offer.shown]
    key = "call.read_back" if offer.silence_confirms else "call.offer"
    return speak([say(key, named=named, who=who)])


def again(context: InputContext, misses: int) -> str:
    """Each miss asks for a surer way: spelling, then the NATO alphabet, then the keypad."""
    move = context.expecting.move
    form = move.form if move else Form.WORD
    return speak([say("call.try_again", misses=misses, form=form, shared=len(context.seats) > 1)])


def _named(context: InputContext, command: Command, offer: Offer) -> str:
    verb, rest, who = command.verb, command.rest, command.who
    if verb != Verb.PLAY:
        key = f"call.named.{verb}" if prompts.exists(f"call.named.{verb}") else "call.named.command"
        return speak([say(key, verb=str(verb), rest=rest, who=who, sole=len(offer.shown) == 1)])
    if question := context.expecting.question:
        facts = {"option": _option(question, rest), "numbered": len(offer.shown) == 1}
        return speak([say("call.named.answer", answer=rest, form=question.form, **facts)])
    if isinstance(context.expecting.move, AWord):
        others = [other.rest for other in offer.shown if other != command]
        return speak([say("call.named.word", word=rest, others=others)])
    return rest


def _option(question: Question, answer: str) -> str:
    """The option with that number. Not a spelling: a voice would say the right one best."""
    pick = question.judge
    return question.option(answer) if isinstance(pick, Pick) and not pick.by_letters else ""
