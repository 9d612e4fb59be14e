"""What goes inside a Gather: a short cue, and hints for the recogniser."""

from itertools import islice

from wordline.decks.question import Form
from wordline.dialog.commands import WORDINGS
from wordline.dialog.context import InputContext
from wordline.dialog.expectations import AWord
from wordline.dialog.pending import Pending
from wordline.dialog.prompts import Say, say
from wordline.dialog.understanding import meanings
from wordline.engine.table import Asked
from wordline.language.letters import NATO

_HEARD = WORDINGS["heard"]
_HINTED_WORDS = 300  # Twilio takes 500 hints in all.


def cue(context: InputContext, state: Pending, *, keys: bool = False) -> Say:
    """The few words that the caller may talk over."""
    if state.offered:
        return say("call.cue.offer", choices=len(state.offered), keys=keys)
    expecting = context.expecting
    if context.line.asked in (Asked.GAME, Asked.TABLE):
        return say("call.cue.none")
    if keys and expecting.move:
        return say("call.cue.keys", form=expecting.move.form, name=context.view.asked_by_name)
    return expecting.cue


def hints(context: InputContext, state: Pending, *, spelling: bool) -> tuple[str, ...]:
    """Words to make the recogniser expect. Never a question's answer: that would be a nudge."""
    expecting = context.expecting
    expected = [*_HEARD["yes"], *_HEARD["no"], *_HEARD["places"]] if state.offered else []
    expected += [each.rest for each in state.offered if each.rest]
    expected += [way for ways in meanings.by_sound(context, expecting).values() for way in ways]
    expected += context.names
    if isinstance(expecting.move, AWord):
        legal = list(islice(expecting.move.everyday(), _HINTED_WORDS + 1))
        expected += [*_HEARD["markers"], *(legal if len(legal) <= _HINTED_WORDS else ())]
    elif letters := expecting.letters:
        held = [word for hand in letters.hands.values() for word in letters.everyday(hand)]
        expected += [*_HEARD["markers"], *held[:_HINTED_WORDS]]
    if spelling or (expecting.move and expecting.move.form is Form.LETTERS):
        expected += NATO
    return tuple(dict.fromkeys(expected))
