"""What may follow each command's own words.

With anything else after them, they only open a sentence: "call me later", "add milk to the list".
"""

from collections.abc import Callable

from wordline.dialog import commands, new_game, people
from wordline.dialog.commands import Verb
from wordline.dialog.understanding.reading import Chance
from wordline.dialog.understanding.utterance import Utterance
from wordline.engine.game import Refusal
from wordline.language.intents import NONE
from wordline.language.text import one_word, tokens

Shape = Callable[[Utterance, str], bool]

_FEW = 2  # Words.
_IDLE = (NONE, Verb.CHAT, Verb.YES, Verb.NO, Verb.THANKS, Verb.GREETING, Verb.WAIT)


def fit(said: Utterance) -> bool:
    verb, rest = said.command.verb, said.command.rest
    return verb in commands.MOVES or _SHAPES.get(verb, _no_other_request)(said, rest)


def _anything(said: Utterance, rest: str) -> bool:
    return True


def _nothing(said: Utterance, rest: str) -> bool:
    return False


def _no_other_request(said: Utterance, rest: str, most: int = _FEW) -> bool:
    """Words may run on, so long as they don't plainly mean something."""
    is_an_object = people.is_a_list(rest) or tokens(rest)[:1] == ["to"]
    return len(tokens(rest)) <= most or is_an_object or said.intent[1] < Chance.PLAIN


def _small_talk(said: Utterance, rest: str) -> bool:
    """As in "nice one, Gran", but not "nice one, I'll play frog"."""
    return said.intent[0] in _IDLE and _no_other_request(said, rest, most=1)


def _a_few_words(said: Utterance, rest: str) -> bool:
    return len(tokens(rest)) <= _FEW or one_word(rest) is not None


def _typed_out(said: Utterance, rest: str) -> bool:
    """A few words, or more after the verb itself, so that the command can say what is wrong."""
    is_typed = said.tokens[0] == said.command.verb and not said.spoken
    return _a_few_words(said, rest) or (is_typed and said.talk < Chance.PLAIN)


def _a_topic(said: Utterance, rest: str) -> bool:
    return _no_other_request(said, rest) and _typed_out(said, rest)


def _a_name(said: Utterance, rest: str) -> bool:
    is_the_verb = said.tokens[0] == Verb.NAME and not (said.spoken and said.tokens[2:])
    if is_the_verb or not _a_few_words(said, rest):
        return _typed_out(said, rest)
    return people.could_be_name(rest)


def _names(said: Utterance, rest: str) -> bool:
    return not said.playing or _typed_out(said, rest)


def _a_seat(said: Utterance, rest: str) -> bool:
    table = said.context.table
    if table is None or said.tokens[1] == "bot":
        return _a_topic(said, rest)
    return table.seat_named(rest) is not None or one_word(rest) is not None


def _newcomers(said: Utterance, rest: str) -> bool:
    parts = map(tokens, people.names_in(rest))
    are_short = all(len(part) <= _FEW or people.strength_in(part) for part in parts)
    are_players = not said.spoken or people.is_a_list(rest) or people.strength_in(said.tokens)
    return bool(said.context.table and are_short and are_players)


def _a_code(said: Utterance, rest: str) -> bool:
    return said.brief or commands.leading_code(rest) is not None


def _a_game(said: Utterance, rest: str) -> bool:
    """NEW AXE BLOT has a wrong option, but NEW AXE WITH MY SISTER is a sentence."""
    order = new_game.read(rest, said.context.env)
    reason = order.reason if isinstance(order, Refusal) else None
    if reason == "unknown_option":
        return not (said.spoken or new_game.is_a_sentence(rest))
    return reason != "which_game"


_SHAPES: dict[str, Shape] = {
    Verb.NEW: _a_game,
    Verb.JOIN: _a_code,
    Verb.NAME: _a_name,
    Verb.PLAYERS: _names,
    Verb.ADD: _newcomers,
    Verb.REMOVE: _a_seat,
    Verb.DEFINE: lambda said, rest: _a_few_words(said, rest) and _no_other_request(said, rest),
    Verb.RULES: _a_topic,
    Verb.REPORT: _anything,
    Verb.CHAT: _small_talk,
    Verb.WAIT: _small_talk,
    Verb.NO: _nothing,  # With more after it, it is a correction, an answer or talk.
}
