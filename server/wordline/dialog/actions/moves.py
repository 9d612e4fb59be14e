"""Making a move for one of the phone's own seats. Each game's actions are built from these."""

from wordline import words
from wordline.decks.judges import is_the_answer, looks_like_answer
from wordline.decks.question import Form, Question
from wordline.dialog import commands
from wordline.dialog.commands import Command
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import DONE, Outcome
from wordline.dialog.sms import delivery
from wordline.engine import play
from wordline.engine.game import Refusal, refuse
from wordline.language.text import tidy


def make(
    context: InputContext, move: object, who: str = "", *, any_seat: bool = False
) -> Outcome | Refusal:
    """Move for the seat named, or the one asked, or with `any_seat` the first that can."""
    session, turn = context.seated, context.turn
    table = session.table
    seats = list(dict.fromkeys([*(turn.seats if turn else ()), *context.seats]))
    if who:
        seats = [seat for seat in seats if who in (table.seats[seat].name, context.view.name(seat))]
    refusals = []
    for seat in seats if any_seat else seats[:1]:
        stepped = play.move(table, seat, move, session.questions)
        if not isinstance(stepped, Refusal):
            session.apply(stepped)
            if turn and turn.ask.clock.roll_call and not any_seat:
                context.update_line(thinking_done_for=table.ask_id)
            return DONE
        refusals.append(stepped)
    # The seat that came nearest is likeliest to be the player's.
    return min(refusals, key=lambda refusal: refusal.off_by, default=refuse("not_your_seat"))


def too_late(context: InputContext) -> Refusal | None:
    """A refusal if this was sent for a question that has closed, before the next was known."""
    session, turn = context.seated, context.turn
    timed_out = session.loaded.ask_id != session.table.ask_id
    untold = turn is not None and turn.id != context.line.prompted
    if timed_out or untold:
        return refuse("too_late")
    line = context.line
    if line.left_unanswered and delivery.is_on_its_way(context.records, line, context.now):
        return refuse("meant_for_last")
    return None


def answer_to(context: InputContext, question: Question, command: Command) -> str | Refusal:
    """The answer in a move, unless it is unfit or was meant for the question before."""
    answer, turn = command.rest.strip()[: commands.LONGEST], context.turn
    if words.contains_offensive(command.rest):
        return refuse("offensive")
    may_be_late = turn is not None and not is_the_answer(question, answer)
    if may_be_late and delivery.is_on_its_way(context.records, context.line, context.now):
        return refuse("meant_for_last")
    is_late = may_be_late and not command.again and _is_for_the_last(context, question, answer)
    return refuse("too_late") if is_late else answer


def _is_for_the_last(context: InputContext, question: Question, answer: str) -> bool:
    """Whether a text that is wrong now was held up on its way, or mends a typo in the last."""
    last = context.view.game.last_question(context.seated.table.state)
    if last is None or context.call:
        return False
    if not looks_like_answer(question, answer):
        return context.line.left_unanswered and looks_like_answer(last, answer)
    # By chance a number or an option is too often right for both.
    is_telling = last.form in (Form.WORD, Form.LETTERS, Form.PHRASE) and not last.is_contest
    is_its_own = context.line.left_unanswered or tidy(answer) == tidy(last.answer)
    return is_telling and is_its_own and not question.is_contest and is_the_answer(last, answer)


def ready(context: InputContext, command: Command) -> Outcome:
    if context.turn and context.turn.thinking:
        context.update_line(thinking_done_for=context.seated.table.ask_id)
    return DONE
