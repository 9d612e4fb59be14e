"""Opening, joining and starting tables, and what only the host may do."""

from contextlib import suppress

from msgspec.structs import replace

from wordline.decks.met import Met
from wordline.dialog import commands, new_game, people, switching, whereabouts
from wordline.dialog.actions import codes, tables
from wordline.dialog.commands import Command
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import DONE, Outcome, explained, reply
from wordline.dialog.prompts import Rank, say
from wordline.dialog.records import UnreadableError, readable_phone
from wordline.dialog.sms import compose
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine import events, names, play, seating
from wordline.engine.game import Refusal, Step, Strength, refuse
from wordline.engine.phone import Phone
from wordline.engine.table import Asked, Line, Setup, Table
from wordline.language.text import tokens


def new(context: InputContext, command: Command) -> Outcome | Refusal:
    if not command.rest:
        return ask_which_game(context)
    order = new_game.read(command.rest, context.env)
    if isinstance(order, Refusal):
        return order
    own = context.phone.name
    players = [name or own for name in order.players] if any(order.players) else order.players
    at_once, bot = order.at_once, order.bot
    if _changes_only_options(context, order, command):
        table = context.seated.table
        players, bot = context.names, None
        at_once = table.state is not None and not table.lines[1:]
    if isinstance(room := tables.make_room(context), Refusal):
        return room
    open_table(context, order.setup, players or [context.phone.name], lobby=not at_once)
    if bot:
        context.apply(seating.add_bot(context.seated.table, bot))
    return room + explained(start(context) if at_once else DONE, context.table)


def _changes_only_options(context: InputContext, order: new_game.Order, command: Command) -> bool:
    """A class that asks for easier questions is still the same class."""
    table, setup, options = context.table, order.setup, commands.WORDINGS["options"]
    if order.players or {*options["bot"], *options["solo"]} & set(tokens(command.rest)):
        return False  # It says who is playing.
    is_same_game = table is not None and table.game is setup.game and table.setup != setup
    return is_same_game and setup.game.asks_questions and context.view.shared


def ask_which_game(context: InputContext) -> Outcome:
    if context.table is None:
        return reply("general.menu")
    context.update_line(asked=Asked.GAME)
    return Outcome(reprompt=True)


def is_an_order(context: InputContext, command: Command) -> bool:
    return not isinstance(new_game.read(command.rest, context.env), Refusal)


def is_another_code(context: InputContext, command: Command) -> bool:
    given = commands.leading_code(command.rest)
    return given is not None and given[0] != (context.table and context.table.code)


def join(context: InputContext, command: Command) -> Outcome | Refusal:
    given = commands.leading_code(command.rest)
    if given is None:  # Somebody who was only told to ring may have no code.
        menu = DONE if context.table else reply("general.menu", Rank.DETAIL)
        return reply("refused.which_code") + menu
    if not is_another_code(context, command):
        return refuse("already_seated")
    offered, *passengers = _joining(given[1])
    name, outcome = names.tidy(offered) if offered else context.phone.name, DONE
    if isinstance(name, Refusal):
        outcome = explained(name, None)
        if name.reason != "name_unreadable":
            return outcome + reply("refused.not_seated")
        name = context.phone.name
    table = codes.table_for(context, given[0])
    if isinstance(table, Refusal):
        return outcome + explained(table, None)
    if table.find_line(context.id):
        return tables.resume(context, table.id)
    seated = seating.sit(table, Line(context.id, context.call), name)
    if isinstance(seated, Refusal):
        return outcome + explained(seated, None)
    if isinstance(room := tables.make_room(context), Refusal):
        return room
    switching.move_to(context, table)
    context.apply(seated)
    # Once a guest has joined, the host needn't say who is playing.
    if (host := table.lines[0]).asked is Asked.WHO:
        context.apply(Step(context.seated.table.with_line(replace(host, asked=None))))
    context.update_phone(name=name)
    for who in passengers:
        outcome += explained(context.apply(_with_seat(context, who, None)), None)
    return outcome + room


def _joining(text: str) -> list[str]:
    """The names that came with a code, the sender's first. A remark is none."""
    if people.listed_in(text) and people.is_a_list(text):
        return people.players_in(text)
    name = people.name_in(text)
    return [name if len(name.split()) <= names.MOST_WORDS else ""]


def go(context: InputContext, command: Command) -> Outcome | Refusal:
    if context.seated.table.state:
        return refuse("under_way")
    view = context.view
    if context.line.asked is Asked.NAMES and view.named[1:] and not view.lacks_own_name:
        context.apply(seating.reseat(view.table, view.line, view.named))  # That is everybody.
    return unless_host(context) or start(context)


def again(context: InputContext, command: Command) -> Outcome | Refusal:
    table = context.seated.table
    phase = table.phase
    gone = [seat.name for seat in table.seats if not seat.taken]
    if phase == "over" and gone and len(table.seats) - len(gone) == 1:
        return refuse("nobody_to_rematch", names=gone, game=table.game.id)
    if phase == "over":
        return start(context)
    return refuse("under_way" if phase == "playing" else "not_started")


def add(context: InputContext, command: Command) -> Outcome | Refusal:
    if refusal := unless_host(context):
        return refusal
    wanted = people.names_in(command.rest)
    if context.seated.table.state and (wanted or not can_reopen(context)):
        return _add_late(context, wanted)
    for who in wanted:
        strength = people.strength_in(said := tokens(who))
        for _ in range(new_game.bots_in(said) if strength else 1):
            if isinstance(added := context.apply(_with_seat(context, who, strength)), Refusal):
                return added
    if wanted and context.line.asked is Asked.WHO:
        context.update_line(asked=None)
    return DONE if wanted else refuse("add_whom")


def _add_late(context: InputContext, wanted: list[str]) -> Outcome | Refusal:
    """Deal again with some more people, so long as nobody has moved."""
    table = context.seated.table
    if not can_reopen(context) or any(people.strength_in(tokens(who)) for who in wanted):
        return refuse("seats_are_set")
    players = ["" if names.is_numbered(name) else name for name in context.names]
    for name in map(names.tidy, wanted):
        if isinstance(name, Refusal):
            return name
        players.append(name)
    if len(players) > (most := table.game.seats[-1]):
        return refuse("table_full", seats=most)
    if refusal := seating.cannot_start(table.setup, len(players)):
        return refusal
    reopen(context, players)
    return start_once_named(context)


def start_once_named(context: InputContext) -> Outcome | Refusal:
    """Start a game for the people round this phone, or ask for the names that are missing."""
    if context.view.shared and context.view.named == context.names:
        return start(context)
    context.update_line(asked=Asked.NAMES)
    return Outcome(reprompt=True)


def can_reopen(context: InputContext) -> bool:
    """Whether a game that takes company has begun on this phone alone, with no move made yet."""
    table = context.seated.table
    is_untouched = table.state and not (table.revision or table.round or table.lines[1:])
    is_ordinary = table.game.title(table.setup.options) == table.game.id  # Not the daily puzzle.
    return bool(is_untouched) and is_ordinary and seating.cannot_start(table.setup, 2) is None


def reopen(context: InputContext, players: list[str]) -> None:
    """Swap such a game for a lobby. It never began, so it goes on nobody's record."""
    table = context.seated.table
    context.apply(Step(replace(table, state=None)))
    context.leave()
    open_table(context, table.setup, players, lobby=True)


def _with_seat(context: InputContext, who: str, bot: Strength | None) -> Step[Table] | Refusal:
    table = context.seated.table
    if bot:
        has_bots = context.view.game.has_bots
        return seating.add_bot(table, bot) if has_bots else refuse("no_bots", game=table.game.id)
    name = names.tidy(who)
    return name if isinstance(name, Refusal) else seating.sit(table, context.line, name)


def remove(context: InputContext, command: Command) -> Outcome | Refusal:
    session = context.seated
    table = session.table
    number = table.seat_named(command.rest) if command.rest else None
    if number not in context.seats and (refusal := unless_host(context)):
        return refusal
    if number is None and tokens(command.rest) == ["bot"] and table.bots:
        number = table.bots[-1]
    if number is None:
        return refuse(
            "no_such_seat",
            names=[context.view.called(seat.name) for seat in table.seats if seat.taken],
        )
    if [number] == context.seats:
        return refuse("remove_self")
    if table.seats[number].bot and table.phase == "playing":
        return refuse("bot_is_playing")
    session.apply(seating.vacate(table, number, session.questions))
    line = table.find_line(table.seats[number].line)
    if line and not (line.voice or line.away or session.table.find_line(line.id)):
        phone = readable_phone(context.records, line.id) if line.has_others else None
        heading = whereabouts.heading(Viewpoint(table, line, None, context.env, context.now, phone))
        removed = compose.compose(context.now, [say("table.removed")], heading=heading)
        context.records.send(line.id, removed)
    return DONE


def relax(context: InputContext, command: Command) -> Outcome | Refusal:
    table = context.seated.table
    if not table.timed:
        return refuse("no_clock")
    return unless_host(context) or context.apply(seating.relax(table))


def open_table(context: InputContext, setup: Setup, players: list[str], *, lobby: bool) -> None:
    """Sit the phone at a new table. `tables.make_room` comes first."""
    dice, line = context.env.dice, Line(context.id, context.call)
    code = codes.fresh(context, codes.JOIN_DIGITS) if lobby else None
    table = Table(f"{dice.getrandbits(64):016x}", setup, dice.getrandbits(48), (), (), code)
    switching.move_to(context, table)
    context.update_phone(wish="")
    for name in players:
        context.apply(seating.sit(context.seated.table, line, name))


def start(context: InputContext, setup: Setup | None = None) -> Outcome | Refusal:
    """Start the table's next game, with another `setup` if one is given."""
    session = context.seated
    table, questions = replace(session.table, setup=setup or session.table.setup), session.questions
    table = replace(table, lines=tuple(replace(line, asked=None) for line in table.lines))
    if refusal := seating.cannot_start(table.setup, sum(seat.taken for seat in table.seats)):
        return refusal
    if table.game.asks_questions:
        phones = filter(None, (readable_phone(context.records, line.id) for line in table.lines))
        met = (_questions_met(context, phone) for phone in phones)
        questions = questions._replace(met=tuple(filter(None, met)))
    if table.state:
        session.events.append(events.Rematch(context.id, table.name_of(context.id)))
    session.apply(play.start(table, questions))
    return DONE


def unless_host(context: InputContext) -> Refusal | None:
    is_host = context.seated.table.host.id == context.id
    return None if is_host else refuse("not_host", name=context.view.host)


def _questions_met(context: InputContext, phone: Phone) -> Met:
    """A game's questions go on the phone's record only at its end, so add those under way."""
    met = phone.questions_met
    for place in phone.places:
        with suppress(UnreadableError):
            table = context.records.get(Table, place.table) if place.phase == "playing" else None
            if table and table.state:
                met = table.game.questions_met(met, table.state)
    return met
