"""A sentence's intent, as a command."""

from wordline.dialog import wishes
from wordline.dialog.commands import MOVES, WORDINGS, Command, Verb
from wordline.dialog.understanding import (
    addressing,
    by_sound,
    meanings,
    mentions,
    moves,
    newcomers,
    others,
    slots,
)
from wordline.dialog.understanding.reading import Chance, Reading, Sure, certain
from wordline.dialog.understanding.utterance import Utterance
from wordline.engine.table import Asked
from wordline.language import intents

_HINTING = frozenset(WORDINGS["hinting"])
_STARTING = frozenset(WORDINGS["starting"])
_SKIPPING = frozenset(WORDINGS["skipping"])
_OWN = frozenset(WORDINGS["oneself"])
_NEGATIONS = WORDINGS["corrections"]["denials"]


def read(said: Utterance) -> Reading | None:
    verb, chance = said.intent
    if verb == intents.NONE or said.obscene or addressing.chance(said) < Chance.POSSIBLE:
        return None
    if said.playing and (verb == Verb.JOIN or (said.spoken and not addressing.is_for_us(said))):
        return None
    if said.playing and verb == Verb.NEW and not _asks_anew(said):
        return None
    command = _command(said, verb)
    if _is_misheard(said, command) or (said.playing and command == Command(Verb.REMOVE)):
        return None
    if command.verb in MOVES:
        return mentions.in_a_sentence(said, command)
    if said.tries.has_refused(command):
        return None
    return Reading((command,), Sure.CERTAIN, chance=chance)


def out_of_place(said: Utterance) -> Reading | None:
    """A plain request for what can't be done just now. Its refusal says why."""
    if said.context.table is None or said.obscene or (said.spoken and (said.shared or said.brief)):
        return None
    verb = max(said.chances, key=said.chances.__getitem__)
    is_sure = said.chances[verb] >= (Chance.OBVIOUS if said.spoken else Chance.PLAIN)
    if not (is_sure and said.tokens[1:] and verb in WORDINGS["explained_when_out_of_place"]):
        return None
    is_in_place = verb in meanings.intents(said.context, said.expecting)
    return None if is_in_place else certain(Command(verb))


def _is_misheard(said: Utterance, command: Command) -> bool:
    """Whether it is likelier to be a mangled word or name, which is then ranked by sound."""
    is_vague = command.verb == Verb.PICK and not slots.found(said, "game")
    is_ending = command.verb == Verb.GOODBYE and said.playing and said.brief
    enough = Chance.PROBABLE if command.verb in MOVES else Chance.OBVIOUS
    if said.intent[1] >= enough and not (is_vague or is_ending):
        return False
    if (guess := said.sounds_like) is None or guess.command == command:
        return False
    return guess.is_word or len(said.tokens) <= by_sound.LONGEST


def _asks_anew(said: Utterance) -> bool:
    """In a game, a remark about who is here asks for no other, and "playing mason" is a move."""
    is_plain = (
        said.chances[Verb.NEW] + said.chances[Verb.SWITCH] >= Chance.POSSIBLE and not said.brief
    )
    is_named = {"game", "games", Verb.SWITCH, *_STARTING} & set(said.tokens)
    ends_in_a_move = not said.expecting.question and moves.could_be_move(said, said.clauses[-1])
    is_for_now = not (ends_in_a_move or said.tokens[-1] in WORDINGS["when"])
    return bool(is_plain or is_named or slots.found(said, "game")) and is_for_now


def _command(said: Utterance, verb: str) -> Command:
    match verb:
        case Verb.YES if said.expecting.on_yes:
            return said.expecting.on_yes
        case Verb.NEW:
            return Command(Verb.PICK, said.text)
        case Verb.REPEAT if said.playing and said.chances[Verb.AGAIN] > said.chances[verb]:
            if not _STARTING.isdisjoint(said.tokens):
                return Command(Verb.NEW)  # It asks which game.
        case Verb.AGAIN if said.tokens[0] in _NEGATIONS:
            return Command(Verb.NO)
        case Verb.HINT if said.expecting.question and _HINTING.isdisjoint(said.tokens):
            return Command(Verb.PASS)  # "I'm stuck": no hint helps with a question.
        case Verb.NUDGE if said.chances[Verb.PASS] > said.chances[verb] and _OWN & {*said.tokens}:
            return Command(Verb.PAUSE)  # "Skip us this round".
        case Verb.PASS | Verb.NUDGE if said.playing and others.are_passed_over(said):
            return others.skipped(said)
        case Verb.PAUSE if said.playing and _is_for_the_table(said):
            return Command(Verb.HOLD)
        case Verb.NAME | Verb.ADD if said.context.line.asked is Asked.NAMES:
            if named := newcomers.named(said):
                return Command(Verb.PLAYERS, named)
        case Verb.RING if said.playing and others.are_mentioned(said) and "me" not in said.tokens:
            return Command(Verb.NUDGE)  # "Can you ring her?"
        case Verb.DEFINE if said.context.table is None and not slots.about(said, verb):
            return Command(Verb.ABOUT)  # "What is this?"
        case Verb.COMPANY:
            return Command(verb, said.text)
    return Command(verb, slots.about(said, verb))


def _is_for_the_table(said: Utterance) -> bool:
    """One of two can't pause alone, unless they ask to be skipped."""
    table = said.context.seated.table
    is_for_all = table.is_a_pair or (table.lines[1:] and wishes.is_for_everybody(said.text))
    return bool(is_for_all) and _SKIPPING.isdisjoint(said.tokens)
