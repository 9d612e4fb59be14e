"""Guiding a newcomer to a game, asking only for what they haven't said."""

from msgspec.structs import replace

from wordline.dialog import new_game, people, wishes
from wordline.dialog.actions import lobby, tables
from wordline.dialog.commands import WORDINGS, Command
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import DONE, Outcome, explained, reply
from wordline.dialog.wishes import Company
from wordline.engine import names, seating
from wordline.engine.game import Refusal, Step, Strength, refuse
from wordline.engine.table import Asked, Table
from wordline.language.text import tokens

_LONGEST_WISH = 200  # Characters.


def pick(context: InputContext, command: Command) -> Outcome | Refusal:
    """Open a table for the game in a sentence, or ask which."""
    wish = f"{context.phone.wish} {command.rest}"
    is_waiting = context.table is not None and context.table.phase == "lobby"
    game = _game_wished(context, command)
    if game is None and is_waiting and (who := wishes.company_in(command.rest, context)):
        if context.seated.table.lines[1:]:
            return Outcome(reprompt=True)  # Others have joined, so the company is known.
        if who is not Company.ALONE or not context.seated.table.seats[1:]:
            return company(context, command)
    if game is None:
        context.update_phone(
            wish=command.rest[:_LONGEST_WISH] if wishes.company_in(wish, context) else ""
        )
        return _noting_who(context, wish) + lobby.ask_which_game(context)
    setup = new_game.setup_in(wish, context.env.games[game], context.env)
    if isinstance(setup, Refusal):
        return setup
    if isinstance(room := tables.make_room(context), Refusal):
        return room
    if (party := _same_party(context, wish)) and len(party) <= setup.game.seats[-1]:
        lobby.open_table(context, setup, party, lobby=True)
        return room + explained(lobby.start(context), context.table)
    lobby.open_table(context, setup, [context.phone.name], lobby=True)
    return room + explained(company(context, replace(command, rest=wish)), context.table)


def _same_party(context: InputContext, wish: str) -> list[str]:
    """People round one phone who turn to another game needn't give their names again."""
    table = context.table
    is_together = table and table.state and context.view.shared and not table.lines[1:]
    return context.names if is_together and not wishes.company_in(wish, context) else []


def _noting_who(context: InputContext, wish: str) -> Outcome:
    """Show that who is playing has been taken in, or the menu would sound like a repeat."""
    who = wishes.company_in(wish, context)
    return (
        reply("general.noted", who=who, count=people.headcount(wish), teams="teams" in tokens(wish))
        if who
        else DONE
    )


def surprise(context: InputContext, command: Command) -> Outcome | Refusal:
    """Somebody who leaves the choice to us gets the first game on the menu."""
    return pick(context, replace(command, rest=f"{command.rest} {next(iter(context.env.games))}"))


def names_a_game(context: InputContext, command: Command) -> bool:
    return _game_wished(context, command) is not None


def _game_wished(context: InputContext, command: Command) -> str | None:
    """A hint is enough only from somebody who is choosing one."""
    table = context.table
    is_choosing = table is None or table.phase == "over" or context.line.asked is Asked.GAME
    return (wishes.game_hinted_at if is_choosing else wishes.game_in)(command.rest, context)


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
            unnamed = [at for at in context.seats[1:] if names.is_numbered(table.seats[at].name)]
            table = _without(context, unnamed)
            if context.view.game.has_bots and not new_game.is_solitaire(said):
                context.apply(seating.add_bot(table, strength or Strength.MEDIUM))
            return lobby.start(context)
        case Company.HERE:
            context.update_line(asked=Asked.NAMES)
            missing = (people.headcount(command.rest) or 1) - len(context.seats)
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
    listed = people.players_in(command.rest)
    if listed[:1] == [""] and len(listed) - 1 == len(context.seats) > 1:
        del listed[0]  # They have said how many they are, so "me, Dana" is one person.
    given = [names.tidy(name or own) for name in listed]
    if refusal := next((name for name in given if isinstance(name, Refusal)), None):
        return refusal
    if context.seated.table.state:
        lobby.reopen(context, [context.phone.name])
        context.update_line(asked=Asked.NAMES)
    session = context.seated
    wanted = [str(name) for name in given if session.table.seat_named(str(name)) is None]
    blanks = [seat for seat in context.seats if names.is_numbered(session.table.seats[seat].name)]
    # A list that says it is whole leaves no seat spare, and four people may be two teams.
    if wanted and (people.has_sides(command.rest) or people.headcount(command.rest) == len(given)):
        blanks, spare = blanks[: len(wanted)], blanks[len(wanted) :]
        _without(context, spare)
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


def _without(context: InputContext, spare: list[int]) -> Table:
    """Take away seats that were set out for people who aren't there after all."""
    table = context.seated.table
    kept = tuple(seat for at, seat in enumerate(table.seats) if at not in spare)
    context.apply(Step(replace(table, seats=kept)))
    return context.seated.table


def _seat(context: InputContext, players: list[str]) -> Outcome:
    """Add seats to this phone, saying nothing of each unless one is refused."""
    for name in players:
        seated = seating.sit(context.seated.table, context.line, name)
        if isinstance(seated, Refusal):
            return explained(seated, None) + Outcome(reprompt=True)
        context.apply(Step(seated.state))
    return DONE + Outcome(reprompt=True)
