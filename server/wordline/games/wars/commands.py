"""What each command does in Wordie Wars."""

from wordline.decks.question import Category
from wordline.dialog.action import Action
from wordline.dialog.actions import hints, moves
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import Outcome, explained, reply
from wordline.engine import names
from wordline.engine.game import Pass, Refusal, Step, refuse
from wordline.games.wars import bots, events, narration
from wordline.games.wars.listening import AGREE, ALLOW, CATEGORIES, CHALLENGE, OUT
from wordline.games.wars.state import Agree, Allow, Answer, Challenge, Choose, Out, Scooping, Wars
from wordline.language.text import one_word


def _play(context: InputContext, command: Command) -> Outcome | Refusal:
    """A word, an answer or a choice: whichever the game is asking for."""
    game: Wars = context.seated.table.state
    if game.scoop:
        return _out(context, command)
    if late := moves.too_late(context):
        return late
    if game.question is None:
        return _choose(context, command)
    answer = moves.answer_to(context, game.question, command.rest)
    if isinstance(answer, Refusal):
        return answer
    return moves.make(context, Answer(answer, spoken=context.call is not None), command.who)


def _choose(context: InputContext, command: Command) -> Outcome | Refusal:
    chosen = CATEGORIES.chosen(command.rest)
    if context.turn and chosen is None:
        return refuse("which_category")
    return moves.make(context, Choose(Category(chosen)) if chosen else Answer(""), command.who)


def _out(context: InputContext, command: Command) -> Outcome | Refusal:
    word = one_word(command.rest)
    if word is None or len(word) > names.LONGEST_WORD:
        return refuse("out_with_what")
    return moves.make(context, Out(word), command.who, any_seat=True)


def _pass(context: InputContext, command: Command) -> Outcome | Refusal:
    table, turn = context.seated.table, context.turn
    game: Wars = table.state
    if late := moves.too_late(context):
        return late
    if command.who or not (turn and isinstance(game.stage, Scooping)):
        return moves.make(context, Pass(), command.who)
    # On a shared phone, one PASS speaks for everybody with too few cards to scoop.
    short = [seat for seat in turn.seats if len(game.hands[seat]) <= len(game.stage.word)]
    passing = short or turn.seats[:1]
    passes = [moves.make(context, Pass(), who) for who in context.view.names(passing)]
    return sum((explained(each, table) for each in passes), Outcome(reprompt=passing != turn.seats))


def _agree(context: InputContext, command: Command) -> Outcome | Refusal:
    return moves.too_late(context) or moves.make(context, Agree(), command.who)


def _challenge(context: InputContext, command: Command) -> Outcome | Refusal:
    return moves.make(context, Challenge(), command.who, any_seat=True)


def _allow(context: InputContext, command: Command) -> Outcome | Refusal:
    return moves.make(context, Allow(), command.who, any_seat=True)


def _letters(context: InputContext, command: Command) -> Outcome:
    view = context.view
    hands = narration.hands(view.table.state, view, context.seats_of(command.who))
    return reply("wars.letters", hands=hands, shared=view.shared, clearly=command.again)


def _hint(context: InputContext, command: Command) -> Outcome:
    table, seats = context.seated.table, context.seats_of(command.who)
    game: Wars = table.state
    held = {seat: found[0] for seat in seats if (found := bots.playable(game, seat))}
    seat = next(iter(held), seats[0])
    word, who = held.get(seat), context.view.who(seat)
    if word is None:
        return reply("wars.no_hint")
    if context.line.hinted != game.hands[seat]:
        context.apply(Step(table, (events.Hinted(seat),)))
    clue = reply("wars.hint_clue", length=len(word), initial=word[0], **who)
    return hints.in_two_steps(
        context, game.hands[seat], clue, reply("wars.hint_word", word=word, **who)
    )


ACTIONS: dict[str, Action] = {
    Verb.PLAY: Action(_play, for_the_ask=True),
    Verb.PASS: Action(_pass, for_the_ask=True),
    AGREE: Action(_agree, for_the_ask=True),
    OUT: Action(_out),
    CHALLENGE: Action(_challenge),
    ALLOW: Action(_allow),
    Verb.LETTERS: Action(_letters),
    Verb.HINT: Action(_hint),
}
