"""How sure we must be: the more that a mistake would cost, the more it takes to go ahead."""

from wordline.dialog import actions, commands
from wordline.dialog.commands import Command, Verb
from wordline.dialog.understanding import exact
from wordline.dialog.understanding.reading import Reading, Stance, Sure
from wordline.dialog.understanding.utterance import Utterance

_ASKED_BY_VOICE = (Verb.LEAVE, Verb.FORGET, Verb.REMOVE)


def weighed(said: Utterance, reading: Reading) -> Reading:
    """The reading, held back for a yes if it is too costly to act on unasked."""
    if reading.sure is not Sure.CERTAIN or reading.stance is not Stance.NEW or reading.tried:
        return reading
    command = reading.commands[0]
    costly = actions.action_for(said.context, command.verb).costly
    must_ask = (
        (reading.inferred and costly and not _relaxes_own_clock(said, command))
        or command.verb in said.expecting.costly
        or _walks_out(said, reading)
        or (said.spoken and _may_be_misheard(said, command, costly, bool(reading.also)))
    )
    return reading._replace(sure=Sure.UNSURE) if must_ask else reading


def _relaxes_own_clock(said: Utterance, command: Command) -> bool:
    """Whether a sentence asks for RELAXED by name, with no other phone to mind."""
    is_denied = not set(said.tokens).isdisjoint(commands.WORDINGS["corrections"]["denials"])
    is_named = command.verb == Verb.RELAXED and command.verb in said.tokens and not is_denied
    table = said.context.table
    return is_named and table is not None and not table.lines[1:]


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
    on_a_clock = table.timed and len(table.lines) > 1
    return bool(on_a_clock or reading.inferred or (said.spoken and (in_a_word or reading.also)))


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
