"""The questions that settle what was meant: a read-back, an offer, or a request to try again."""

from wordline.decks.question import Form, Pick, Question
from wordline.dialog import actions, people, prompts, wishes
from wordline.dialog.actions import stopping
from wordline.dialog.commands import MOVES, Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.expectations import AWord
from wordline.dialog.pending import Confirming, Offer
from wordline.dialog.prompts import Rank, Say, say


def about(context: InputContext, offer: Offer) -> Say:
    first = offer.offered[0]
    named = [_named(context, command, offer) for command in offer.offered]
    if len(named) > 1:
        return say("confirm.choose", named=named)
    if first.verb not in MOVES:
        is_awaited = first.verb == Verb.LEAVE and context.table and context.table.lines[1:]
        may_end = bool(is_awaited and stopping.may_end(context))
        return say("confirm.wanted", Rank.ANSWER, named=named[0], may_end=may_end)
    who = (first.who or context.view.asked_by_name) if first.verb == Verb.PLAY else ""
    if isinstance(offer, Confirming) and offer.on_silence:
        return say("confirm.read_back", named=named[0], who=who)
    is_final = bool(who and context.expecting.question)
    return say("confirm.move", Rank.ANSWER, named=named[0], who=who, final=is_final)


def again(context: InputContext, misses: int) -> Say:
    """Each miss asks for a surer way: spelling, then the NATO alphabet, then the keypad."""
    move = context.expecting.move
    form = move.form if move else Form.WORD
    return say("confirm.try_again", misses=misses, form=form, shared=len(context.seats) > 1)


def _named(context: InputContext, command: Command, offer: Offer) -> Say:
    """A command in words that name its consequence."""
    expecting, verb, rest = context.expecting, command.verb, command.rest
    if verb == Verb.PLAY:
        if question := expecting.question:
            shown = {"option": _option(question, rest), "numbered": len(offer.offered) == 1}
            return say("named.answer", answer=rest, form=question.form, **shown)
        others = [other.rest for other in offer.offered if other != command]
        is_word = isinstance(expecting.move, AWord)
        return (
            say("named.word", word=rest, others=others) if is_word else say("named.as_is", it=rest)
        )
    if verb in expecting.costly:
        return say("named.costly", consequence=context.view.game.say(f"consequence.{verb}"))
    if verb == Verb.PLAYERS:
        return say("named.players", names=people.players_in(rest))
    key = f"named.{verb}" if prompts.exists(f"named.{verb}") else "named.as_is"
    game = wishes.game_in(rest, context)
    table = context.table
    facts: dict[str, object] = {"sole": len(offer.offered) == 1}
    facts["awaited"] = bool(table and table.lines[1:])
    facts |= {"shared": len(context.seats) > 1, "unnamed": not context.phone.name}
    facts["solitaire"] = bool(table and not table.seats[1:] and not table.game.asks_questions)
    facts["cards"] = bool(table and table.game.asks_questions)
    facts["pair"] = bool(table and table.is_a_pair)
    facts["last"] = expecting.undo.last() if expecting.undo and verb == Verb.OOPS else ""
    playing = table is not None and table.phase == "playing"
    who = command.who or (context.view.asked_by_name if table and verb == Verb.PASS else "")
    named = say(key, it=verb, rest=rest, who=who, game=game, playing=playing, **facts)
    if table and playing and actions.opens_a_table(context, command):
        others = [seat.name for seat in table.seats if seat.line and seat.line != context.id]
        return say("named.walking_out", named=named, people=others, timed=table.timed)
    return named


def _option(question: Question, answer: str) -> str:
    """The option with that number. Not a spelling: a voice would say the right one best."""
    pick = question.judge
    return question.option(answer) if isinstance(pick, Pick) and not pick.by_letters else ""
