"""How sure we must be: the more that a mistake would cost, the more it takes to go ahead."""

from wordline.dialog import actions, commands, people
from wordline.dialog.actions import seat, stopping
from wordline.dialog.commands import SMALL_TALK, WORDINGS, Command, Verb
from wordline.dialog.understanding import exact
from wordline.dialog.understanding.reading import Chance, Reading, Stance, Sure
from wordline.dialog.understanding.utterance import Utterance

_ASKED_BY_VOICE = (Verb.LEAVE, Verb.FORGET, Verb.REMOVE)
_DENIALS = frozenset(WORDINGS["corrections"]["denials"])
_FAREWELLS = frozenset(WORDINGS["farewells"])
_FAREWELL = 3  # Words, at most: "OK, thanks, bye".


def weighed(said: Utterance, reading: Reading) -> Reading:
    """The reading, held back for a yes if it is too costly to act on unasked."""
    if reading.sure is not Sure.CERTAIN or reading.stance is not Stance.NEW or reading.tried:
        return reading
    command = reading.commands[0]
    costly = actions.action_for(said.context, command.verb).costly
    must_ask = (
        (reading.chance is not None and reading.chance < _needed(said, command, costly))
        or command.verb in said.expecting.costly
        or (command.verb == Verb.END and stopping.may_end(said.context))
        or _walks_out(said, reading)
        or (said.spoken and _may_be_misheard(said, command, costly, bool(reading.also)))
    )
    return reading._replace(sure=Sure.UNSURE) if must_ask else reading


def _needed(said: Utterance, command: Command, costly: bool) -> Chance:
    """To be acted on unasked. What is usually costly may cost nothing now, and the reverse."""
    table, words = said.context.table, set(said.tokens)
    match command.verb:
        case Verb.NAME if not said.playing:  # A first name renames nobody.
            is_first = not said.context.phone.name and people.is_surely_name(command.rest)
            is_first = is_first and words.isdisjoint(WORDINGS["another_persons"])
            return Chance.PLAIN if is_first or not command.rest else Chance.NEVER
        case Verb.GOODBYE if not said.spoken:  # There is no call to end.
            return Chance.PLAIN if seat.holds_others_up(said.context) else Chance.ANY
        case Verb.END | Verb.HOLD if not stopping.may_end(said.context):  # It will be refused.
            return Chance.LIKELY
        case Verb.SKIP if table and table.host.id != said.context.id:  # So will this.
            return Chance.LIKELY
        case Verb.GOODBYE:  # There is no game to cut short, or it is said in so many words.
            is_plain = len(words) <= _FAREWELL and not _FAREWELLS.isdisjoint(words)
            may_be_talk = said.playing and (said.shared or said.retrying)
            return Chance.PLAIN if said.over or (is_plain and not may_be_talk) else Chance.NEVER
        case Verb.RELAXED if table and not table.lines[1:]:  # No other phone minds.
            is_named = command.verb in words and words.isdisjoint(_DENIALS)
            return Chance.ANY if is_named else Chance.NEVER
        case Verb.ADD if table and command.rest:  # Not "add milk to my list".
            is_somebody = people.strength_in(words) or people.is_surely_name(command.rest)
            return Chance.PLAIN if is_somebody or said.brief else Chance.NEVER
        case Verb.RING if _opens_with_it(said, command) and not said.shared:
            return Chance.PLAIN
        case Verb.SLOWER | Verb.FASTER:  # It is remembered for every later call.
            return Chance.PLAIN
        case Verb.SURPRISE:  # It opens a table.
            return Chance.OBVIOUS if table else Chance.PLAIN
        case Verb.GO | Verb.AGAIN:
            return Chance.OBVIOUS
    if costly:
        return Chance.NEVER
    # Outside a game there is nothing to interrupt.
    return Chance.LIKELY if said.playing and command.verb not in SMALL_TALK else Chance.ANY


def _opens_with_it(said: Utterance, command: Command) -> bool:
    """As "yes, ring me when he's had his go" opens with the exact RING ME."""
    opening = [word for word in said.without_fillers if word != Verb.YES][:2]
    return commands.parse(" ".join(opening)).verb == command.verb


def _walks_out(said: Utterance, reading: Reading) -> bool:
    """Whether it leaves other people on a clock, or turns from a game unmeant."""
    table, command = said.context.table, reading.commands[0]
    if table is None or table.phase == "over":
        return False
    if not actions.opens_a_table(said.context, command):
        return command.verb == Verb.PAUSE and bool(reading.also) and len(table.lines) > 1
    if table.state is None:
        return False
    in_a_word = len(said.tokens) == 1 or commands.leading_code(said.text) is not None
    is_inferred = reading.chance is not None
    return bool(
        table.shares_a_clock or is_inferred or (said.spoken and (in_a_word or reading.also))
    )


def _may_be_misheard(said: Utterance, command: Command, costly: bool, playable: bool) -> bool:
    verb = command.verb
    return (
        verb in _ASKED_BY_VOICE
        or (said.playing and verb == Verb.NAME)
        or (command.loose and verb == Verb.GOODBYE and not said.over)
        or (command.loose and verb == Verb.PASS and playable)
        or (said.mumbled and costly)
        or exact.implies_a_pass(said)
    )
