"""Commands and the names on a menu, where a recogniser has mangled them."""

from wordline.dialog.commands import Command, Verb
from wordline.dialog.understanding.reading import Reading, certain, offered
from wordline.dialog.understanding.utterance import HARMLESS, Guess, Heard, Utterance

_LIKELY = 0.9  # The chance above which a harmless command is carried out unasked.
_WORTH_ASKING = 0.25  # And below which none is offered, unless we have just asked for it by name.
_RUNNER_UP = 0.1  # The share of the best name's chance that a second needs, at a menu.
LONGEST = 5  # Words. Anything longer is a sentence, and no mangled command.
_UNASKED_FOR = {*HARMLESS, Verb.SLOWER, Verb.FASTER, Verb.GOODBYE}


def read(said: Utterance) -> Reading | None:
    if not said.spoken or said.obscene or len(said.tokens) > LONGEST:
        return None
    heard = said.as_a_command
    if reading := harmless(heard):
        return reading
    back = Command(Verb.BACK)
    if said.context.line.away and said.brief and not (said.shared or said.tries.has_refused(back)):
        return offered([back])  # There is one thing to wait for, so any word or two may be it.
    if not heard.guesses or (said.shared and not _is_likely(heard.guesses[0])):
        return None
    best, table = heard.guesses[0], said.context.table
    if table is None or table.phase == "over" or best.command.verb == Verb.PLAY:
        return _at_a_menu(said, heard)
    is_like = said.sounds_like is not None and said.sounds_like.command == best.command
    return offered([best.command]) if is_like or best.chance > _WORTH_ASKING else None


def harmless(heard: Heard) -> Reading | None:
    """A command, heard in place of a word, that is likely and safe enough to carry out."""
    for best in heard.guesses[:1]:
        if best.command.verb in HARMLESS and not heard.marked and _is_likely(best):
            return certain(best.command)
    return None


def _at_a_menu(said: Utterance, heard: Heard) -> Reading | None:
    best = heard.guesses[0]
    if best.clean and best.command.verb != Verb.GOODBYE:
        return certain(best.command)
    if heard.talk and best.chance < _WORTH_ASKING and not said.sounds_like:
        return None
    close = [guess for guess in heard.guesses[:2] if guess.chance > _RUNNER_UP * best.chance]
    fair = [g for g in close if g.command.verb not in _UNASKED_FOR or g.chance > _WORTH_ASKING]
    return offered(guess.command for guess in fair) if fair else None


def _is_likely(guess: Guess) -> bool:
    return guess.clean or guess.chance > _LIKELY
