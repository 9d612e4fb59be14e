"""MY GAMES and SWITCH, and making room for one more game."""

from wordline.dialog import commands, narration, switching, wishes
from wordline.dialog.commands import WORDINGS, Command
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import DONE, Outcome, explained, reply
from wordline.dialog.prompts import Rank
from wordline.engine import places
from wordline.engine.game import Refusal, refuse
from wordline.engine.phone import Place
from wordline.engine.table import Asked
from wordline.language.numbers import number
from wordline.language.text import tokens

_FILLER = frozenset(WORDINGS["switching"]["filler"])
_ANOTHER = frozenset(WORDINGS["switching"]["another"])


def my_games(context: InputContext, command: Command) -> Outcome:
    listed = switching.all_places(context)
    if not listed:
        return reply("refused.no_table") + reply("general.menu")
    if context.table and not listed[1:]:
        return reply("games.only", Rank.ANSWER, place=listed[0]) + Outcome(reprompt=True)
    return _choose(context, listed)


def switch(context: InputContext, command: Command) -> Outcome | Refusal:
    listed = switching.all_places(context)
    if not listed:
        return my_games(context, command)
    meant = _meant(context, listed, command.rest)
    if not meant:
        game = wishes.game_in(command.rest, context)
        return reply("refused.no_such_game", Rank.ANSWER, game=game) + my_games(context, command)
    if meant[1:]:
        return reply("refused.which_of_them", Rank.ANSWER) + _choose(context, meant)
    if not listed[1:] and context.table:
        return my_games(context, command)
    return resume(context, meant[0].table)


def resume(context: InputContext, table: str) -> Outcome:
    """Make a game the current one, and say where it stands."""
    if (missed := switching.switch_to(context, table)) is None:
        return explained(refuse("game_gone"), None)
    context.come_back()
    return missed + Outcome(tuple(narration.recap(context.view)), reprompt=True)


def make_room(context: InputContext) -> Outcome | Refusal:
    """See that the phone can sit at one more table, and say what was given up for that."""
    if len(context.phone.places) < places.MOST_TABLES or switching.has_nothing_to_keep(context):
        return DONE
    if len(listed := switching.all_places(context)) < places.MOST_TABLES:
        return DONE
    spare = places.spare(context.phone)
    if spare is None:
        return refuse("too_many_games", places=listed)
    switching.give_up(context, spare.table)
    return DONE if spare.phase == "over" else reply("games.made_room", place=spare)


def _choose(context: InputContext, listed: list[Place]) -> Outcome:
    if context.table:
        context.update_line(asked=Asked.TABLE)
    current = context.table and context.table.id
    told = reply("games.list", Rank.LONG, places=listed, current=current)
    return told + Outcome(promptless=True)


def _meant(context: InputContext, listed: list[Place], text: str) -> list[Place]:
    """The games that best fit an opponent's name, a game's name or a number."""
    said = [token for token in tokens(text) if token not in _FILLER | _ANOTHER]
    game = wishes.game_in(" ".join(said), context)
    titles = {game, *(commands.parse(token).verb for token in said)}

    def fit(place: Place) -> int:
        names = [tokens(name) for name in place.against]
        heard = {*said, *(token.removesuffix("s") for token in said)}
        whole = sum(heard.issuperset(name) for name in names)
        partly = any(word in heard and word.isalpha() for name in names for word in name)
        return 2 * whole + partly + (place.title in titles)

    if best := max(map(fit, listed)):
        found = [place for place in listed if fit(place) == best]
        return [place for place in found if place.phase != "over"] or found
    if said[-1:] == ["one"] and (said[1:] or _ANOTHER.intersection(tokens(text))):
        del said[-1]  # "The second one", "the other one".
    if said:
        return [place for place in listed if [place.number] == [*map(number, said)]]
    if places.waiting(context.phone) or len(listed) == 2:
        return list(filter(None, [places.next_up(context.phone)]))
    return listed
