"""Making a move for one of the phone's own seats. Each game's actions are built from these."""

from wordline import words
from wordline.decks.judges import judge, looks_like_answer
from wordline.decks.question import Category, Form, Question
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.expectations import AWord
from wordline.dialog.outcome import DONE, Outcome
from wordline.engine import play
from wordline.engine.game import Refusal, refuse
from wordline.language.text import one_word, tidy


def make(
    context: InputContext, move: object, who: str = "", *, any_seat: bool = False
) -> Outcome | Refusal:
    """Move for the seat named, or the one asked, or with `any_seat` the first that can."""
    session, turn = context.seated, context.turn
    table = session.table
    seats = list(dict.fromkeys([*(turn.seats if turn else ()), *context.seats]))
    if who:
        seats = [seat for seat in seats if table.seats[seat].name == who]
    refusals = []
    for seat in seats if any_seat else seats[:1]:
        stepped = play.move(table, seat, move, session.questions)
        if not isinstance(stepped, Refusal):
            session.apply(stepped)
            if turn and turn.ask.clock.roll_call and not any_seat:
                context.update_line(thinking_done_for=table.ask_id)
            return DONE
        refusals.append(stepped)
    # Of several seats' refusals, the one that lacks least is likeliest to be the player's.
    return min(
        refusals,
        key=lambda refusal: len(str(refusal.facts.get("lacking", ""))),
        default=refuse("not_your_seat"),
    )


def too_late(context: InputContext) -> Refusal | None:
    """A refusal if time ran out as this came in, so that it can't be for what is asked now."""
    session, turn = context.seated, context.turn
    timed_out = session.loaded.ask_id != session.table.ask_id
    untold = turn is not None and turn.id != context.line.prompted
    return refuse("too_late") if timed_out or untold else None


def answer_to(context: InputContext, question: Question, text: str) -> str | Refusal:
    """The answer in some text, unless it is unfit or was meant for the question before."""
    answer, turn = tidy(text), context.turn
    if words.contains_offensive(text):
        return refuse("offensive")
    if context.now < context.line.late_answer_until and not (turn and turn.advising):
        if looks_like_answer(question, answer):
            context.update_line(late_answer_until=0)
        if turn is None or not judge(question, answer).right:
            return refuse("meant_for_last", asked=turn is not None)
    return answer


def ready(context: InputContext, command: Command) -> Outcome:
    if context.turn and context.turn.thinking:
        context.update_line(thinking_done_for=context.seated.table.ask_id)
    return DONE


def could_be_move(context: InputContext, text: str) -> bool:
    """Whether some bare words would be taken as this phone's move, were they not a command."""
    expecting = context.expecting
    if isinstance(expecting.move, AWord):
        word = one_word(text)
        return word is not None and expecting.move.fault(word) is None
    return expecting.question is not None and looks_like_answer(expecting.question, text)


def gives_way(context: InputContext, command: Command, text: str) -> bool:
    """Whether a text that reads as a command is a move after all.

    Almost any word has the shape of an answer, and a wrong one is final, so it has to be right.
    """
    question = context.expecting.question
    if question is None:
        return command.loose and could_be_move(context, text)
    if command.verb == Verb.NO and command.rest:
        return could_be_move(context, text)
    if question.category is Category.VERSUS:  # Any valid entry is "right", and is sealed for good.
        return False
    leads = command.rest and command.verb != Verb.PLAY and question.form is Form.PHRASE
    return bool(command.loose or leads) and judge(question, text).right


def also_a_word(context: InputContext, command: Command, text: str) -> str | None:
    """The word that a lone command could have been. No card's answer is a command proper."""
    may_be_answer = command.verb == Verb.CHAT or (command.loose and command.verb != Verb.READY)
    if command.rest or not (may_be_answer or isinstance(context.expecting.move, AWord)):
        return None
    return one_word(text) if could_be_move(context, text) else None
