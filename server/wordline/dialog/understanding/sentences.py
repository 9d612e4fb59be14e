"""A sentence's intent, with the name, letter or word that it is about."""

from wordline.dialog import actions, people, wishes
from wordline.dialog.commands import MOVES, SMALL_TALK, WORDINGS, Command, Verb, parse
from wordline.dialog.understanding import by_sound, meanings, mentions, moves, newcomers, others
from wordline.dialog.understanding.reading import Chance, Reading, Sure, certain
from wordline.dialog.understanding.utterance import Utterance
from wordline.engine.table import Asked
from wordline.language import intents
from wordline.language.text import one_word, tokens

_PASSING = frozenset(WORDINGS["heard"]["passing"])
_HINTING = frozenset(WORDINGS["hinting"])
_STOPPING = (Verb.END, Verb.LEAVE, Verb.PAUSE, Verb.GOODBYE)
_STARTING = frozenset(WORDINGS["starting"])
_STUCK = (Verb.HINT, Verb.PASS)
_SKIPPING = frozenset(WORDINGS["skipping"])
_OWN = frozenset(WORDINGS["oneself"])
_NEGATIONS = WORDINGS["corrections"]["denials"]


def read(said: Utterance) -> Reading | None:
    verb, chance = said.intent
    if verb == intents.NONE or said.obscene or _with_kin(said) < Chance.POSSIBLE:
        return None
    if said.playing and (verb == Verb.JOIN or (said.spoken and not _is_for_us(said))):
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
    is_explained = verb in WORDINGS["explained_when_out_of_place"] and said.tokens[1:]
    if not is_explained or said.chances[verb] < (Chance.OBVIOUS if said.spoken else Chance.PLAIN):
        return None
    is_in_place = verb in meanings.intents(said.context, said.expecting)
    return None if is_in_place else certain(Command(verb))


def _is_for_us(said: Utterance) -> bool:
    """On a call in a game, a sentence has to outweigh talk, and a misheard move."""
    verb = said.intent[0]
    if said.last_verb == Verb.LISTEN and said.tokens[1:]:
        return True  # They have pressed star to say it.
    is_idle_yes = verb == Verb.YES and not said.expecting.on_yes
    return not (verb in (Verb.NO, Verb.CHAT) or is_idle_yes) and _with_kin(said) >= _least(said)


def _with_kin(said: Utterance) -> float:
    return max(said.intent[1], sum(said.chances.get(each, 0) for each in _kin(said)))


def _kin(said: Utterance) -> tuple[str, ...]:
    """Intents between which a sentence may be torn, though it is plainly meant for us."""
    if said.intent[0] in _STOPPING:
        return (*_STOPPING, Verb.SCORE)  # "We have to stop, who won?"
    return _STUCK if said.intent[0] in _STUCK and said.expecting.question else ()


def _is_misheard(said: Utterance, command: Command) -> bool:
    """Whether it is likelier to be a mangled word or name, which is then ranked by sound."""
    is_vague = command.verb == Verb.PICK and not _slot(said, "game")
    is_ending = command.verb == Verb.GOODBYE and said.playing and said.brief
    enough = Chance.PROBABLE if command.verb in MOVES else Chance.OBVIOUS
    if said.intent[1] >= enough and not (is_vague or is_ending):
        return False
    if (guess := said.sounds_like) is None or guess.command == command:
        return False
    return guess.is_word or len(said.tokens) <= by_sound.LONGEST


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


def _asks_anew(said: Utterance) -> bool:
    """In a game, a remark about who is here asks for no other, and "playing mason" is a move."""
    is_plain = (
        said.chances[Verb.NEW] + said.chances[Verb.SWITCH] >= Chance.POSSIBLE and not said.brief
    )
    is_named = {"game", "games", Verb.SWITCH, *_STARTING} & set(said.tokens)
    ends_in_a_move = not said.expecting.question and moves.could_be_move(said, said.clauses[-1])
    return bool(is_plain or is_named or _slot(said, "game")) and not ends_in_a_move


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
        case Verb.PASS | Verb.NUDGE if said.playing and _is_for_another(said):
            return others.skipped(said)
        case Verb.PAUSE if said.playing and _is_for_the_table(said):
            return Command(Verb.HOLD)
        case Verb.NAME | Verb.ADD if said.context.line.asked is Asked.NAMES:
            if named := newcomers.named(said):
                return Command(Verb.PLAYERS, named)
        case Verb.COMPANY:
            return Command(verb, said.text)
    slots = WORDINGS["slots"].get(verb, ())
    return Command(verb, next(filter(None, (_slot(said, slot) for slot in slots)), ""))


def _is_for_another(said: Utterance) -> bool:
    """As "skip her" is, but not "I pass, she took my letters"."""
    is_own = not _OWN.union(["i", "ill"]).isdisjoint(said.tokens)
    is_in_company = said.context.seated.table.in_company
    says_so = not _PASSING.union(_SKIPPING).isdisjoint(said.tokens)
    return is_in_company and says_so and others.are_mentioned(said) and not is_own


def _is_for_the_table(said: Utterance) -> bool:
    """One of two can't pause alone, unless they ask to be skipped."""
    table = said.context.seated.table
    is_for_all = table.is_a_pair or (table.lines[1:] and wishes.is_for_everybody(said.text))
    return bool(is_for_all) and _SKIPPING.isdisjoint(said.tokens)


def _slot(said: Utterance, slot: str) -> str:
    """What the sentence holds of one kind of thing, or nothing."""
    match slot:
        case "text":
            return said.text
        case "game":
            return wishes.game_in(said.text, said.context) or ""
        case "bot":
            return said.text if people.strength_in(said.tokens) else ""
        case "everyone" | "vowels":
            return slot if set(said.tokens) & set(WORDINGS[slot]) else ""
        case "seat":
            return others.named(said)
        case "newcomers":
            return newcomers.named(said)
        case "name":
            name = people.without_an_aside(intents.pick(said.text, slot))
            return name if people.could_be_name(name) else ""
        case "word":
            picked = intents.pick(said.text, slot) or _set_apart(said)
            if picked.lower() == Verb.PLAY and said.means(Verb.PLAY, chance=Chance.ANY):
                return ""  # It marks the word, which is missing.
            return one_word(picked) or " ".join(tokens(picked)).removeprefix(f"{Verb.PLAY} ")
        case "letter":
            written = [token for token in said.tokens if len(token) == 1 and token not in "ai"]
            picked = intents.pick(said.text, slot)  # It may be a letter's name, such as "bee".
            return written[0] if written and len(picked) > 1 else picked
    return ""


def _set_apart(said: Utterance) -> str:
    """The word that stands by itself in "twangle, is that a word"."""
    alone = (one_word(each) for each in said.clauses if parse(each).verb == Verb.WORDS)
    return next(filter(None, alone), "") if said.clauses[1:] and said.means(Verb.DEFINE) else ""
