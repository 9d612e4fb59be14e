"""Making a move for one of the phone's own seats. Each game's actions are built from these."""

from wordline import words
from wordline.decks.judges import judge, looks_like_answer
from wordline.decks.question import Question
from wordline.dialog import commands
from wordline.dialog.commands import Command
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import DONE, Outcome
from wordline.engine import play
from wordline.engine.game import Refusal, refuse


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
    answer, turn = text.strip()[: commands.LONGEST], context.turn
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
