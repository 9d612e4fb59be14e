"""What each command does in Wordie Wars."""

from msgspec.structs import replace

from wordline.decks.judges import is_the_answer, judge, looks_like_answer
from wordline.decks.question import Category
from wordline.dialog import verdicts
from wordline.dialog.action import Action, Needs
from wordline.dialog.actions import info, moves
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import Outcome, explained, reply
from wordline.dialog.prompts import Rank, speak
from wordline.engine import clock, names, play
from wordline.engine.game import Pass, Refusal, Step, refuse
from wordline.games.wars import cards, position
from wordline.games.wars.listening import AGREE, ALLOW, ASK, CATEGORIES, CHALLENGE, OBJECT, OUT, WHY
from wordline.games.wars.state import (
    Agree,
    Allow,
    Answer,
    Answering,
    Challenge,
    Choose,
    Consult,
    Object,
    Out,
    Scooping,
    Wars,
)
from wordline.language.text import one_word

_CORRECTION_SECONDS = 30


def _play(context: InputContext, command: Command) -> Outcome | Refusal:
    """A word, an answer or a choice: whichever the game is asking for."""
    game: Wars = context.seated.table.state
    if game.scoop:
        return _out(context, command)
    if late := moves.too_late(context) or _late_correction(context, command.rest):
        return late
    if not isinstance(game.stage, Answering):
        return _choose(context, command)
    answer = moves.answer_to(context, game.stage.question, command)
    if isinstance(answer, Refusal):
        return answer
    who, spoken = command.who, context.call is not None
    own = [entry for entry in game.stage.entries if context.view.has(entry.seat)]
    if own and not (who or context.turn):  # It changes the phone's latest entry.
        if command.verb != Verb.PLAY and not judge(game.stage.question, answer).right:
            return refuse("entry_stands", answer=own[-1].answer)  # Most likely a remark.
        who = context.view.name(own[-1].seat)
    return moves.make(context, Answer(answer, spoken), who)


def _late_correction(context: InputContext, text: str) -> Refusal | None:
    """A refusal, once, for a partner's second thought that crossed with the roller's answer.

    A call needs none, as it knows what its caller has heard.
    """
    table, turn = context.seated.table, context.turn
    game: Wars = table.state
    last = game.last
    if context.call or not (turn and last and last.adviser in context.seats):
        return None
    elapsed = clock.elapsed(table, context.line, turn, context.now)
    if elapsed is None or elapsed > _CORRECTION_SECONDS:
        return None
    if not looks_like_answer(last.question, text):
        return None
    then, now = judge(last.question, text), game.question
    if now is None:
        fits_now = CATEGORIES.chosen(text) is not None and not text.strip().isdigit()
        fitted_then = True
    else:
        fits_now = is_the_answer(now, text)
        fitted_then = not last.question.is_contest and (then.right or then.near)
    if fits_now or not (fitted_then or elapsed < 0):
        return None
    context.apply(Step(replace(table, state=replace(game, last=replace(last, adviser=None)))))
    return refuse("late_correction")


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
    """Take the suggestion that the roller has heard. With none yet from a bot, ask for it."""
    view = context.view
    game: Wars = view.table.state
    if late := moves.too_late(context):
        return late
    if game.bot_is_holding_back and view.has(game.roller):
        return moves.make(context, Consult(), view.name(game.roller))
    offered = game.stage.suggestions if isinstance(game.stage, Answering) else []
    if not (offered and view.has(game.roller)):
        return moves.make(context, Agree(), command.who)
    heard = [
        each.answer
        for each in offered
        if speak(position.suggestion(game, view, each)) not in context.unheard
    ]
    if not heard:
        return reply("wars.hear_it_first")
    if context.call is None and heard[1:] and context.records.has_unsent(context.id):
        del heard[0]
    move = Agree() if heard[0] == offered[0].answer else Agree(heard[0])
    return moves.make(context, move, command.who or view.name(game.roller))


def _ask(context: InputContext, command: Command) -> Outcome | Refusal:
    """What the partner thinks."""
    view = context.view
    game: Wars = view.table.state
    stage = game.stage
    if not isinstance(stage, Answering):
        return refuse("no_question")
    if game.partner is None or not view.has(*game.team):
        return refuse("nobody_to_ask")
    rolling = view.has(game.roller)
    other = game.partner if rolling else game.roller
    if view.table.seat_named(command.rest) not in (None, *game.team):
        return refuse("not_your_partner", seat=other)
    if rolling and game.bot_is_holding_back:
        return moves.make(context, Consult(), view.name(game.roller))
    if rolling and stage.suggestion:
        return Outcome(tuple(position.suggestion(game, view, stage.suggestion)))
    apart = "wars.thinking" if rolling else "wars.suggest_first"
    return reply("wars.ask_aloud" if view.has(other) else apart, Rank.ANSWER, name=view.name(other))


def _why(context: InputContext, command: Command) -> Outcome | Refusal:
    last = context.seated.table.state.last
    return Outcome(verdicts.explanation(last.question)) if last else refuse("nothing_to_explain")


def _take_back(context: InputContext, command: Command) -> Refusal:
    table = context.seated.table
    if context.expecting.move and not context.turn:
        return refuse("change_with_play")
    if table.state.last is None:
        return refuse("no_answer_yet")
    stepped = (play.move(table, seat, Object(), context.seated.questions) for seat in context.seats)
    return refuse("already_marked", may_object=any(isinstance(each, Step) for each in stepped))


def _object(context: InputContext, command: Command) -> Outcome | Refusal:
    return moves.make(context, Object(), command.who, any_seat=True)


def _challenge(context: InputContext, command: Command) -> Outcome | Refusal:
    return moves.make(context, Challenge(), command.who, any_seat=True)


def _allow(context: InputContext, command: Command) -> Outcome | Refusal:
    return moves.make(context, Allow(), command.who, any_seat=True)


def _options(context: InputContext, command: Command) -> Outcome:
    """The bare word asks for the menu, and a sentence for easier or harder questions."""
    return reply("wars.levels", Rank.ANSWER) if command.rest else info.menu(context, command)


def _categories(context: InputContext, command: Command) -> Outcome:
    return reply("wars.categories", Rank.ANSWER)


ACTIONS: dict[str, Action] = {
    Verb.PLAY: Action(_play, for_the_ask=True),
    Verb.PASS: Action(_pass, for_the_ask=True, costly=True),
    AGREE: Action(_agree, for_the_ask=True),
    OUT: Action(_out, costly=True),
    CHALLENGE: Action(_challenge, costly=True),
    ALLOW: Action(_allow, costly=True),
    Verb.LETTERS: Action(cards.letters),
    Verb.HINT: Action(cards.hint),
    ASK: Action(_ask),
    WHY: Action(_why, Needs.STARTED),
    OBJECT: Action(_object),
    Verb.OOPS: Action(_take_back),
    CATEGORIES.explained_by: Action(_categories),
    "options": Action(_options, Needs.NOTHING),
}
