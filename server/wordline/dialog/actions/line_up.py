"""Settling who plays on this phone. It can be told again until the first move."""

from wordline.dialog import new_game, people, wishes
from wordline.dialog.actions import lobby
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import DONE, Outcome, explained, reply
from wordline.dialog.prompts import Rank
from wordline.dialog.wishes import Company
from wordline.engine import names, seating
from wordline.engine.game import Refusal, Strength, refuse
from wordline.engine.table import Asked
from wordline.language.text import tokens

_ASK = Outcome(reprompt=True)


def company(context: InputContext, command: Command) -> Outcome | Refusal:
    """Take the answer to "Who is playing?"."""
    named = context.view.named
    if refusal := _back_to_the_lobby(context):
        return refusal
    said = tokens(command.rest)
    strength = people.strength_in(said)
    match wishes.company_in(command.rest, context) or (strength and Company.ALONE):
        case Company.HERE:
            return ask_names(context, command)
        case Company.ALONE:
            _seat(context, context.view.named or [context.phone.name])
            wants_a_bot = strength or not (context.view.shared or new_game.is_solitaire(said))
            if wants_a_bot and context.view.game.has_bots:
                context.apply(seating.add_bot(context.seated.table, strength or Strength.MEDIUM))
            return lobby.start(context)
        case Company.ELSEWHERE:
            _seat(context, named or [context.phone.name])
            context.update_line(asked=None)
        case _:
            context.update_line(asked=Asked.WHO)
    return _ASK


def ask_names(context: InputContext, command: Command) -> Outcome | Refusal:
    """Set out a seat for each person who was counted, and ask for any names that weren't given."""
    if refusal := _back_to_the_lobby(context):
        return refusal
    context.update_line(asked=Asked.NAMES)
    listed = people.listed_in(command.rest) if command.verb != Verb.RESEAT else ""
    count = people.headcount(command.rest) or len(context.seats)
    if refusal := _seat(context, [""] * count):
        return explained(refusal, None) + _ASK
    return players(context, Command(Verb.PLAYERS, listed)) if listed else _ASK


def players(context: InputContext, command: Command) -> Outcome | Refusal:
    """Seat the people on this phone by name, and start if that is everybody."""
    is_late = context.seated.table.state is not None
    unnamed = sum(map(names.is_numbered, context.names)) * (not is_late)
    given, note = [], DONE
    for name in people.players_in(command.rest, unnamed):
        tidied = names.tidy(_shortened(name)) if name else context.phone.name
        if isinstance(tidied, Refusal):
            return tidied
        given.append(tidied)
        if len(name) > names.LONGEST:
            note = reply("table.shortened", Rank.DETAIL, longest=names.LONGEST)
    if refusal := _back_to_the_lobby(context):
        return refusal
    if is_late:  # The list takes the place of the last one.
        context.update_line(asked=Asked.NAMES)
        _seat(context, [""])
    if refusal := _seat(context, _line_up(context, given, command.rest)):
        return explained(refusal, None) + _ASK
    if context.line.asked is None:
        return note + reply("table.seated", names=context.view.named) + _ASK
    started = lobby.start_once_named(context)
    return started if isinstance(started, Refusal) else note + started


def _shortened(name: str) -> str:
    """A person's long name loses its last word, but the Green Dragons are the Dragons."""
    first, _, rest = name.partition(" ")
    is_a_team = rest.endswith("s") and not people.is_surely_name(first)
    return rest if is_a_team and len(name) > names.LONGEST else name


def _line_up(context: InputContext, given: list[str], text: str) -> list[str]:
    """The phone's seats once these names are in. A speaker with no name yet is empty, and first."""
    seated, earlier = context.names, context.view.named
    count = people.headcount(text) or (len(seated) if seated[1:] else 0)
    if people.has_sides(text):  # Four people may be two teams.
        count = len(given)
    listed = [name for name in given if name]
    new = [name for name in listed if name not in earlier]
    if context.line.asked and len(listed) == count:
        return listed
    if listed and not new and earlier[1:]:  # "I'm Dana", whom we have: so that is everybody.
        return earlier
    everybody = [*new, *earlier] if context.view.lacks_own_name else [*earlier, *new]
    missing = count - len(everybody)
    if "" in given and missing:
        return ["", *everybody, *[""] * (missing - 1)]
    return [*everybody, *[""] * missing]


def _back_to_the_lobby(context: InputContext) -> Refusal | None:
    if lobby.can_reopen(context):
        lobby.reopen(context, [context.phone.name])
    return refuse("seats_are_set") if context.seated.table.state else None


def _seat(context: InputContext, wanted: list[str]) -> Refusal | None:
    seated = context.apply(seating.reseat(context.seated.table, context.line, wanted))
    return seated if isinstance(seated, Refusal) else None
