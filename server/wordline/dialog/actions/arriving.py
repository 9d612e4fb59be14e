"""Guiding a newcomer to a game, asking only for what they haven't said."""

from msgspec.structs import replace

from wordline.dialog import new_game, people, wishes
from wordline.dialog.actions import line_up, lobby, tables
from wordline.dialog.commands import Command
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import DONE, Outcome, explained, reply
from wordline.dialog.prompts import Rank
from wordline.dialog.wishes import Company
from wordline.engine import names
from wordline.engine.game import Refusal
from wordline.engine.table import Asked
from wordline.language.text import tokens

_LONGEST_WISH = 200  # Characters.


def pick(context: InputContext, command: Command) -> Outcome | Refusal:
    """Open a table for the game in a sentence, or ask which."""
    wish = _whole_wish(context, command.rest)
    is_waiting = context.table is not None and context.table.phase == "lobby"
    game = _game_wished(context, command)
    if game is None and is_waiting and (who := wishes.company_in(command.rest, context)):
        if context.seated.table.lines[1:]:
            return Outcome(reprompt=True)  # Others have joined, so the company is known.
        if who is not Company.ALONE or not context.seated.table.seats[1:]:
            return line_up.company(context, command)
    if game is None:
        context.update_phone(
            wish=command.rest[:_LONGEST_WISH] if wishes.company_in(wish, context) else ""
        )
        return _noting_who(context, wish) + lobby.ask_which_game(context)
    setup = new_game.setup_in(wish, context.env.games[game], context.env)
    if isinstance(setup, Refusal):
        return setup
    if setup.game.timed_from is not None and wishes.is_unhurried(wish):
        setup = replace(setup, relaxed=True)
    if isinstance(room := tables.make_room(context), Refusal):
        return room
    if (party := _same_party(context, wish)) and len(party) <= setup.game.seats[-1]:
        lobby.open_table(context, setup, party, lobby=True)
        return room + explained(lobby.start(context), context.table)
    lobby.open_table(context, setup, [context.phone.name], lobby=True)
    return room + explained(line_up.company(context, replace(command, rest=wish)), context.table)


def _whole_wish(context: InputContext, latest: str) -> str:
    """With what was said before a game was picked, unless they have since said who is playing."""
    earlier = context.phone.wish
    return f"{earlier} {latest}" if earlier and not wishes.company_in(latest, context) else latest


def _same_party(context: InputContext, wish: str) -> list[str]:
    """People round one phone who turn to another game needn't give their names again."""
    table = context.table
    if not (table and table.state and context.view.shared and not table.lines[1:]):
        return []
    party = ["" if names.is_numbered(name) else name for name in context.names]
    company = wishes.company_in(wish, context)
    is_recounted = people.listed_in(wish) or people.headcount(wish) not in (None, len(party))
    return party if company in (None, Company.HERE) and not is_recounted else []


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
    picked = pick(context, replace(command, rest=f"{command.rest} {next(iter(context.env.games))}"))
    return picked if isinstance(picked, Refusal) else reply("general.our_pick", Rank.TIP) + picked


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
