"""REPORT: telling the operator about a question, a word or a meaning."""

from wordline import words
from wordline.decks.question import Question
from wordline.dialog.commands import Command
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import Outcome, reply
from wordline.dialog.records import Meter, Report
from wordline.engine.game import Refusal, refuse

LONGEST_NOTE = 300  # Characters.
A_PHONES_DAY = 10
A_DAY = 200


def report(context: InputContext, command: Command) -> Outcome | Refusal:
    note, about = command.rest.lstrip(" :,.-").strip(), _about(context)
    if not (note or about):
        return refuse("report_what")
    day = context.env.day_key(context.now)
    sent = context.records.usage(day, context.id)[Meter.REPORTS]
    if sent.own >= A_PHONES_DAY or sent.plus(1).exceeds(A_DAY):
        return refuse("enough_reports")
    context.records.use(day, context.id, Meter.REPORTS, 1)
    game = context.table.game.id if context.table else ""
    context.records.report(Report(context.now, game, about, note[:LONGEST_NOTE]))
    context.update_phone(looked_up="")
    return reply("report.sent", noted=bool(note), cut=len(note) > LONGEST_NOTE)


def _about(context: InputContext) -> dict[str, str]:
    """What the player may mean. The next question has often been asked by the time they say."""
    about, table, looked_up = {}, context.table, context.phone.looked_up
    if table and table.state:
        game = context.view.game
        if last := game.last_question(table.state):
            about["last question"] = _described(last)
        if question := context.expecting.question:
            about["open question"] = _described(question)
        if word := game.last_word(table.state):
            about["last word"] = word.upper()
    if definition := words.define(looked_up):
        about["last meaning"] = f"{looked_up.upper()}: {definition.meaning}"
    elif looked_up:
        about["no meaning" if words.is_word(looked_up) else "refused word"] = looked_up.upper()
    return about


def _described(question: Question) -> str:
    return f"{question.id}: {question.text} ({question.solution})"
