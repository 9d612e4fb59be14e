"""Whether a sentence, spoken during a game, was meant for us or for somebody in the car."""

from wordline.dialog import actions
from wordline.dialog.commands import SMALL_TALK, WORDINGS, Verb
from wordline.dialog.understanding import others
from wordline.dialog.understanding.reading import Chance
from wordline.dialog.understanding.utterance import Utterance

_PASSING = frozenset(WORDINGS["heard"]["passing"])
_STOPPING = (Verb.END, Verb.LEAVE, Verb.PAUSE, Verb.GOODBYE)
_STUCK = (Verb.HINT, Verb.PASS)


def is_for_us(said: Utterance) -> bool:
    """It has to outweigh talk, and a misheard move."""
    verb = said.intent[0]
    if said.hails_us or (said.last_verb == Verb.LISTEN and said.tokens[1:]):
        return True  # They have said hello, or pressed star, to be heard.
    is_idle_yes = verb == Verb.YES and not said.expecting.on_yes
    return not (verb in (Verb.NO, Verb.CHAT) or is_idle_yes) and chance(said) >= _least(said)


def chance(said: Utterance) -> float:
    """That it asks for its likeliest intent, or for one much like it."""
    return max(said.intent[1], sum(said.chances.get(each, 0) for each in _kin(said)))


def _kin(said: Utterance) -> tuple[str, ...]:
    """Intents between which a sentence may be torn, though it is plainly meant for us."""
    if said.intent[0] in _STOPPING:
        return (*_STOPPING, Verb.SCORE)  # "We have to stop, who won?"
    return _STUCK if said.intent[0] in _STUCK and said.expecting.question else ()


def _least(said: Utterance) -> Chance:
    verb = said.intent[0]
    if len(said.tokens) == 1:  # One word is heard by its sound, unless that leads nowhere.
        may_be_a_move = said.shared or said.expecting.question or said.sounds_like
        return Chance.NEVER if may_be_a_move or verb in SMALL_TALK else Chance.OBVIOUS
    if not said.shared:
        return Chance.PROBABLE if said.brief or said.retrying else Chance.LIKELY
    # People round one phone say all of these to each other.
    if verb in SMALL_TALK or (verb == Verb.WAIT and not said.context.seated.table.timed):
        return Chance.NEVER
    if verb == Verb.PASS and _PASSING.isdisjoint(said.tokens):
        return Chance.OBVIOUS if said.tokens[0] == "we" else Chance.NEVER  # "I don't know".
    if verb in (Verb.END, Verb.GOODBYE) and said.without_fillers[:1] == ["we"]:
        return Chance.LIKELY  # It speaks for them all.
    if verb == Verb.REMOVE or (verb == Verb.PASS and others.are_mentioned(said)):
        return Chance.POSSIBLE if others.named(said) else Chance.LIKELY  # It is only offered.
    if verb in said.tokens and not said.brief:
        return Chance.LIKELY  # It has the command's own word: "can Max have a hint".
    return Chance.OBVIOUS if actions.action_for(said.context, verb).costly else Chance.PROBABLE
