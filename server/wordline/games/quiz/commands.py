"""What a quiz expects to hear, and what each command does in it."""

from wordline.dialog import verdicts
from wordline.dialog.action import Action, Needs
from wordline.dialog.actions import lobby, moves
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.expectations import AnAnswer, Expecting
from wordline.dialog.outcome import Outcome, reply
from wordline.dialog.prompts import Rank, say
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine.game import Pass, Refusal, refuse
from wordline.games.quiz import narration
from wordline.games.quiz.state import Answer, More, Quiz

MORE, WHY, OBJECT = "more", "why", "object"
_PLEAS = {"allow": OBJECT}  # "Give Mia the point".


def expects(quiz: Quiz, view: Viewpoint) -> Expecting:
    if quiz.question is None:
        on_yes = Command(MORE) if narration.has_more(quiz, view) else None
        return Expecting(verbs=(MORE, WHY), on_yes=on_yes)
    fitting = {Verb.PASS: True, Verb.PAUSE: True, Verb.RELAXED: view.table.timed, WHY: quiz.last}
    verbs = tuple(verb for verb, fits in (fitting | {OBJECT: quiz.last}).items() if fits)
    if view.turn is None:
        return Expecting(verbs=verbs, closed_book=True)
    cue = say("quiz.cue", name=view.asked_by_name, form=quiz.question.form)
    return Expecting(AnAnswer(quiz.question), cue, verbs, closed_book=True, same_as=_PLEAS)


def _play(context: InputContext, command: Command) -> Outcome | Refusal:
    quiz: Quiz = context.seated.table.state
    assert quiz.question
    if late := moves.too_late(context):
        return late
    # Only a texted PLAY changes an entry. Bare words are most likely a remark, and a call takes a
    # right answer with no read-back, which would let a caller guess until one was.
    spoken, sealed = context.call is not None, quiz.entries.get(_seat_asked(context, quiz))
    if sealed and (spoken or command.verb != Verb.PLAY):
        return refuse("answer_sealed" if spoken else "entry_stands", answer=sealed.answer)
    answer = moves.answer_to(context, quiz.question, command)
    if isinstance(answer, Refusal):
        return answer
    return _make(context, Answer(answer, spoken), command)


def _take_back(context: InputContext, command: Command) -> Refusal:
    quiz: Quiz = context.seated.table.state
    if not quiz.over and (sealed := quiz.entries.get(_seat_asked(context, quiz))):
        return refuse("answer_sealed" if context.call else "entry_stands", answer=sealed.answer)
    return refuse("already_marked", may_object=False) if quiz.last else refuse("no_answer_yet")


def _pass(context: InputContext, command: Command) -> Outcome | Refusal:
    return moves.too_late(context) or _make(context, Pass(), command)


def _make(context: InputContext, move: Answer | Pass, command: Command) -> Outcome | Refusal:
    seat = _seat_asked(context, context.seated.table.state)
    return moves.make(context, move, command.who or context.view.name(seat))


def _seat_asked(context: InputContext, quiz: Quiz) -> int:
    return next((seat for seat in context.seats if seat in quiz.answering), context.seats[0])


def _more(context: InputContext, command: Command) -> Outcome | Refusal:
    return _unless_allowed(context) or moves.make(context, More())


def _again(context: InputContext, command: Command) -> Outcome | Refusal:
    return _unless_allowed(context) or lobby.again(context, command)


def _unless_allowed(context: InputContext) -> Refusal | None:
    return None if narration.may_restart(context.view) else lobby.unless_host(context)


def _why(context: InputContext, command: Command) -> Outcome | Refusal:
    last = context.seated.table.state.last
    return Outcome(verdicts.explanation(last)) if last else refuse("nothing_to_explain")


def _hint(context: InputContext, command: Command) -> Outcome:
    return reply("quiz.no_hints", Rank.ANSWER)


def _options(context: InputContext, command: Command) -> Outcome:
    return reply("quiz.levels", Rank.ANSWER)


ACTIONS: dict[str, Action] = {
    Verb.PLAY: Action(_play, for_the_ask=True),
    Verb.PASS: Action(_pass, for_the_ask=True, costly=True),
    Verb.OOPS: Action(_take_back, Needs.STARTED),
    OBJECT: Action(_take_back, Needs.STARTED),
    Verb.HINT: Action(_hint),
    Verb.AGAIN: Action(_again, Needs.TABLE),
    "options": Action(_options, Needs.NOTHING),
    MORE: Action(_more, Needs.STARTED),
    WHY: Action(_why, Needs.STARTED),
}
