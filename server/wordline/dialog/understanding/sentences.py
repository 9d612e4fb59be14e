"""A sentence's intent, with the name, letter or word that it is about."""

from wordline.dialog import actions, new_game, wishes
from wordline.dialog.commands import MOVES, WORDINGS, Command, Verb
from wordline.dialog.understanding import moves, newcomers
from wordline.dialog.understanding.reading import Reading, Sure, offered
from wordline.dialog.understanding.utterance import Utterance
from wordline.language import intents
from wordline.language.text import one_word, tokens

_SURE, _WORTH_ASKING = 0.6, 0.35
_OVER_A_WORD = 0.55  # By call in a game, it might be a misheard move.
_IN_THE_CAR = 0.8  # On a speakerphone, or in two words that may be one misheard, it takes more.
_SMALL_TALK = (Verb.YES, Verb.NO, Verb.THANKS, Verb.GREETING, Verb.ABOUT)
_PASSING = frozenset(WORDINGS["heard"]["passing"])
_HINTING = frozenset(WORDINGS["hinting"])
_FAREWELLS = frozenset(WORDINGS["farewells"])
_FAREWELL = 3  # Words, at most: "OK, thanks, bye".
_NEGATIONS = WORDINGS["corrections"]["denials"]
_STARTS = (Verb.GO, Verb.AGAIN)


def read(said: Utterance) -> Reading | None:
    verb, chance = said.intent
    if verb == "none" or chance < _least(said) or said.obscene:
        return None
    if said.spoken and said.playing and verb in _SMALL_TALK and not _is_for_us(said, verb):
        return None
    if said.spoken and said.shared and verb == Verb.PASS and _PASSING.isdisjoint(said.tokens):
        return None  # People who confer often say that they don't know.
    if said.spoken and said.playing and said.brief and verb == Verb.NEW and not _slot(said, "game"):
        return None  # "Playing mason" is a move.
    if instead := _way_on(said, verb):
        return None if said.tries.has_refused(instead) else offered([instead])
    command = _command(said, verb)
    if command.verb in MOVES:
        return moves.in_a_sentence(said, command)
    if said.tries.has_refused(command) or (verb == Verb.JOIN and said.playing):
        return None
    enough = _IN_THE_CAR if verb in _STARTS else _SURE
    is_sure = chance >= enough or command.verb in _SMALL_TALK or _is_harmless(said, command)
    if verb == Verb.ADD and said.context.table and not _is_plainly_a_player(said, command):
        is_sure = False  # "Add milk to my list".
    reading = Reading((command,), Sure.CERTAIN if is_sure else Sure.UNSURE, inferred=True)
    if verb == Verb.NAME and not (command.rest and said.context.phone.name) and not said.playing:
        return reading._replace(inferred=not _is_plainly_a_name(said, command))
    return reading._replace(inferred=not _is_a_farewell(said))


def _way_on(said: Utterance, verb: str) -> Command | None:
    """What would get the game moving, where the wish itself would do nothing."""
    table = said.context.table
    if table is None or not said.playing:
        return None
    if verb == Verb.HINT and said.expecting.question and _HINTING.isdisjoint(said.tokens):
        return Command(Verb.PASS)  # "I'm stuck": no hint helps with a question.
    is_waiting = len(table.lines) > 1 and not (said.context.turn or table.timed)
    return Command(Verb.NUDGE) if verb == Verb.PASS and is_waiting else None  # "Skip him".


def _is_a_farewell(said: Utterance) -> bool:
    """A goodbye that needs no asking about: in so many words, or with no game to cut short."""
    if not said.means(Verb.GOODBYE, chance=_IN_THE_CAR):
        return False
    is_plain = len(said.tokens) <= _FAREWELL and not _FAREWELLS.isdisjoint(said.tokens)
    return said.over or (is_plain and not (said.playing and (said.shared or said.retrying)))


def _least(said: Utterance) -> float:
    if not (said.spoken and said.playing):
        return _WORTH_ASKING
    if len(said.tokens) == 1:
        return 2  # One word is heard by its sound.
    if said.shared and not said.brief and said.intent[0] in said.tokens:
        return _SURE  # It has the command's own word in it: "can Max have a hint".
    return _IN_THE_CAR if said.shared or said.brief or said.retrying else _OVER_A_WORD


def _is_for_us(said: Utterance, verb: str) -> bool:
    if said.shared:
        return False
    return said.expecting.on_yes is not None if verb == Verb.YES else verb != Verb.NO


def _is_harmless(said: Utterance, command: Command) -> bool:
    """Outside a game there is nothing to interrupt, so a guess at a look-up is simply acted on."""
    action = actions.action_for(said.context, command.verb)
    return not said.playing and not action.costly and command.verb not in _STARTS


def _is_plainly_a_name(said: Utterance, command: Command) -> bool:
    """Naming somebody who has no name costs nothing, unless the name is also a common word."""
    return not command.rest or (said.intent[1] >= _SURE and new_game.is_surely_name(command.rest))


def _is_plainly_a_player(said: Utterance, command: Command) -> bool:
    is_a_bot = bool(new_game.strength_in(said.tokens))
    return is_a_bot or said.brief or _is_plainly_a_name(said, command)


def _command(said: Utterance, verb: str) -> Command:
    match verb:
        case Verb.YES if said.expecting.on_yes:
            return said.expecting.on_yes
        case Verb.NEW:
            return Command(Verb.PICK, said.text)
        case Verb.AGAIN if said.tokens[0] in _NEGATIONS:
            return Command(Verb.NO)
        case Verb.COMPANY:
            return Command(verb, said.text)
    slots = WORDINGS["slots"].get(verb, ())
    return Command(verb, next(filter(None, (_slot(said, slot) for slot in slots)), ""))


def _slot(said: Utterance, slot: str) -> str:
    """What the sentence holds of one kind of thing, or nothing."""
    table = said.context.table
    match slot:
        case "text":
            return said.text
        case "game":
            return wishes.game_in(said.text, said.context) or ""
        case "bot":
            return said.text if new_game.strength_in(said.tokens) else ""
        case "everyone":
            return "everyone" if set(said.tokens) & set(WORDINGS["everyone"]) else ""
        case "seat" if table:
            stems = (stem for token in said.tokens for stem in (token, token.removesuffix("s")))
            seats = (table.seat_named(stem) for stem in stems if stem not in ("", "bot"))
            return next((table.seats[seat].name for seat in seats if seat is not None), "")
        case "newcomers":
            return newcomers.named(said)
        case "name":
            name = new_game.without_an_aside(intents.pick(said.text, slot))
            return name if new_game.could_be_name(name) else ""
        case "word":
            picked = intents.pick(said.text, slot)
            if picked.lower() == Verb.PLAY and said.means(Verb.PLAY, chance=0):
                return ""  # It marks the word, which is missing.
            return one_word(picked) or " ".join(tokens(picked))
        case "letter":
            return intents.pick(said.text, slot).lower()
    return ""
