"""Guiding a newcomer to a game, asking only for what they haven't said."""

from msgspec.structs import replace

from wordline.dialog import new_game, wishes
from wordline.dialog.actions import lobby, tables
from wordline.dialog.commands import WORDINGS, Command
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import DONE, Outcome, explained, reply
from wordline.dialog.wishes import Company
from wordline.engine import names, seating
from wordline.engine.game import Refusal, Step, Strength, refuse
from wordline.engine.table import Asked
from wordline.language.text import tokens

_LONGEST_WISH = 200  # Characters.


def pick(context: InputContext, command: Command) -> Outcome | Refusal:
    """Open a table for the game in a sentence, or ask which."""
    wish = f"{context.phone.wish} {command.rest}"
    game = wishes.game_in(command.rest, context)
    is_waiting = context.table is not None and context.table.phase == "lobby"
    if game is None and is_waiting and (who := wishes.company_in(command.rest, context)):
        if context.seated.table.lines[1:]:
            return Outcome(reprompt=True)  # Others have joined, so the company is known.
        if who is not Company.ALONE or not context.seated.table.seats[1:]:
            return company(context, command)
    if game is None:
        context.update_phone(
            wish=command.rest[:_LONGEST_WISH] if wishes.company_in(wish, context) else ""
        )
        return lobby.ask_which_game(context)
    setup = new_game.setup_in(wish, context.env.games[game], context.env)
    if isinstance(setup, Refusal):
        return setup
    if isinstance(room := tables.make_room(context), Refusal):
        return room
    lobby.open_table(context, setup, [context.phone.name], lobby=True)
    return room + explained(company(context, replace(command, rest=wish)), context.table)


def names_a_game(context: InputContext, command: Command) -> bool:
    return wishes.game_in(command.rest, context) is not None


def switch(context: InputContext, command: Command) -> Outcome | Refusal:
    return (pick if is_a_new_game(context, command) else tables.switch)(context, command)


def is_a_new_game(context: InputContext, command: Command) -> bool:
    """To somebody who hasn't several games, "switch to trivia" means to start it."""
    game = wishes.game_in(command.rest, context)
    is_another = game is not None and not (context.game and context.game.id == game)
    return is_another and not context.phone.elsewhere


def company(context: InputContext, command: Command) -> Outcome | Refusal:
    """Take the answer to "Who is playing?", which may come as late as the first turn."""
    if lobby.can_reopen(context):
        lobby.reopen(context, [context.phone.name])
    elif context.seated.table.state:
        return refuse("seats_are_set")
    said, table = tokens(command.rest), context.seated.table
    strength = new_game.strength_in(said)
    match wishes.company_in(command.rest, context) or (strength and Company.ALONE):
        case Company.ALONE:
            if context.view.game.has_bots and not new_game.is_solitaire(said):
                context.apply(seating.add_bot(table, strength or Strength.MEDIUM))
            return lobby.start(context)
        case Company.HERE:
            context.update_line(asked=Asked.NAMES)
            missing = (wishes.headcount(command.rest) or 1) - len(context.seats)
            return _seat(context, [""] * missing)
        case Company.ELSEWHERE:
            context.update_line(asked=None)
        case _:
            context.update_line(asked=Asked.WHO)
    return Outcome(reprompt=True)


def players(context: InputContext, command: Command) -> Outcome | Refusal:
    """Seat the people on this phone by name, and start if that is everybody."""
    if context.seated.table.state and not lobby.can_reopen(context):
        return refuse("under_way")
    own = context.phone.name or WORDINGS["own_seat"]
    given = [names.tidy(name or own) for name in new_game.players_in(command.rest)]
    if refusal := next((name for name in given if isinstance(name, Refusal)), None):
        return refusal
    if context.seated.table.state:
        lobby.reopen(context, [context.phone.name])
        context.update_line(asked=Asked.NAMES)
    session = context.seated
    wanted = [str(name) for name in given if session.table.seat_named(str(name)) is None]
    blanks = [seat for seat in context.seats if names.is_numbered(session.table.seats[seat].name)]
    if wanted and new_game.has_sides(command.rest):  # Four people may be two teams.
        blanks, spare = blanks[: len(wanted)], blanks[len(wanted) :]
        kept = tuple(seat for at, seat in enumerate(session.table.seats) if at not in spare)
        session.apply(Step(replace(session.table, seats=kept)))
    elif given[1:] and len(wanted) == len(blanks) - 1:
        wanted.append(own)  # They have named everybody but themselves.
    for seat, name in zip(blanks, wanted, strict=False):
        name = names.distinct(name, [each.name for each in session.table.seats])
        session.apply(
            Step(session.table.with_seat(seat, replace(session.table.seats[seat], name=name)))
        )
    if (outcome := _seat(context, wanted[len(blanks) :])).replies:
        return outcome
    was_asked = context.line.asked is not None
    if was_asked and len(wanted) >= len(blanks) and len(context.seats) > 1:
        return lobby.start(context)
    context.update_line(asked=Asked.NAMES if was_asked else None)
    return (
        reply("table.seated", names=[name for name in context.names if not names.is_numbered(name)])
        + outcome
    )


def _seat(context: InputContext, people: list[str]) -> Outcome:
    """Add seats to this phone, saying nothing of each unless one is refused."""
    for name in people:
        seated = seating.sit(context.seated.table, context.line, name)
        if isinstance(seated, Refusal):
            return explained(seated, None) + Outcome(reprompt=True)
        context.apply(Step(seated.state))
    return DONE + Outcome(reprompt=True)
