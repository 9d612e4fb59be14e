"""A move that is mentioned along the way: "let's try word nerd", "Lily says cat", "ooh, wed"."""

import re

from wordline import words
from wordline.dialog import commands, people
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.expectations import AnAnswer, AWord, OneOf
from wordline.dialog.understanding import corrections, from_letters, moves
from wordline.dialog.understanding.reading import Chance, Reading, Sure, certain, offered
from wordline.dialog.understanding.utterance import Utterance
from wordline.language.intents import NONE
from wordline.language.text import one_word, tokens

_WORDS = WORDINGS["mentions"]
_RELAYING = re.compile(
    rf"(.+?) (?:{'|'.join(_WORDS['relaying'])}) (?:play )?(.+?)(?: final answer)?"
)
_HAVING = re.compile(rf"(.+) (?:{'|'.join(_WORDS['having'])}) (\w+)")
_PROPOSING = re.compile(rf"(?:{'|'.join(_WORDS['proposing'])}) (\w+)(?: then)?")
_WONDERING = tuple(_WORDS["wondering"])
_CHECKING = re.compile(rf"is (\w+) (?:{'|'.join(_WORDS['checking'])})")
_HEDGING = re.compile(rf"(\w+) (?:{'|'.join(_WORDS['hedging'])})")
_SHORT = 4  # Words.
_SPEAKER = re.compile(rf"\b(?:{'|'.join(_WORDS['speakers'])})$")


def read(said: Utterance) -> Reading | None:
    if said.context.line.away:
        return None
    if laid_down := from_letters.mentioned(said):
        return offered([laid_down])
    match said.expecting.move, _relayed(said):
        case OneOf() as choices, _ if not choices.chosen(said.bare):
            return _choice(said, choices)
        case AWord(), Command(rest=relayed) if one_word(relayed):
            return _word(said, one_word(relayed), is_relayed=True)
        case AWord(), _:
            return _word(said, _proposed(said) or _after_thinking(said))
        case AnAnswer(), Command() as relayed_answer:
            return _answer(said, relayed_answer)
    return None


def in_a_sentence(said: Utterance, command: Command) -> Reading | None:
    """The move that the classifier has found in "let's try garden" or "I can make teeth"."""
    if not command.rest:
        return None
    if command.verb != Verb.PLAY:
        return _laid_down(said, command)
    if not isinstance(said.expecting.move, AWord):
        return _out_of_turn(said, command)
    if len(said.tokens) <= 1 + said.spoken:
        return None  # No sentence, but a word, or by call one that was heard as two.
    is_firm = said.means(Verb.PLAY, chance=_firm(said))
    if not said.spoken:
        is_refused = not moves.could_be_move(said, command.rest)
        return certain(command) if is_firm or is_refused else offered([command])
    if said.shared:  # "I'll start with house" is for us, as "maybe house" isn't.
        is_own = any(each in _WORDS["first_person"] for each in said.without_fillers[:1])
        is_marked = said.tokens[-2:] == [Verb.PLAY, command.rest]
        is_meant = (is_own or is_marked) and said.means(Verb.PLAY, chance=Chance.PLAIN)
        return put_forward(said, command.rest) if is_meant else None
    return moves.doubtful(said.saying(f"{Verb.PLAY} {command.rest}" if is_firm else command.rest))


def _laid_down(said: Utterance, command: Command) -> Reading | None:
    letters = said.expecting.letters
    fits = letters and len(command.rest) >= letters.shortest
    is_meant = fits and said.intent[1] >= Chance.PLAIN and not moves.could_be_move(said, said.text)
    return offered([command]) if is_meant else None


def _out_of_turn(said: Utterance, command: Command) -> Reading | None:
    """It is passed on, so that the game can say whose turn it is."""
    is_waiting = said.expecting.undo and not (said.context.turn or said.shared)
    is_meant = said.means(Verb.PLAY, chance=Chance.PLAIN if said.spoken else Chance.ANY)
    return certain(command) if is_waiting and is_meant and one_word(command.rest) else None


def _firm(said: Utterance) -> Chance:
    """The chance at which a sentence's word is played. Below it, it may be thinking aloud."""
    if moves.is_a_long_question(said) or (said.spoken and said.shared):
        return Chance.NEVER
    if said.spoken:
        return Chance.PLAIN
    return Chance.PROBABLE if len(said.tokens) <= _SHORT else Chance.OBVIOUS


def put_forward(said: Utterance, word: str, who: str = "") -> Reading | None:
    """A word from a sentence, taken as if it had been marked, but only offered."""
    reading = moves.doubtful(said.saying(f"{who}{': ' * bool(who)}{Verb.PLAY} {word}"))
    return reading and reading._replace(sure=Sure.UNSURE)


def _choice(said: Utterance, choices: OneOf) -> Reading | None:
    name = choices.mentioned(said.text)
    if name is None and said.tokens[1:] and said.chances.get(Verb.SURPRISE, 0) > Chance.PROBABLE:
        return offered([said.play(next(iter(choices.ways)))])
    is_denied = corrections.has_a_no(said)
    if name is None or is_denied:
        return None
    is_asked_about = said.without_fillers[0] in _WORDS["asking_what"] and not _proposed(said)
    if is_asked_about or said.means(Verb.DEFINE, Verb.RULES, chance=Chance.ANY):
        return certain(Command(choices.explained_by)) if choices.explained_by else None
    is_meant = said.means(Verb.PLAY, Verb.NEW, chance=Chance.ANY) and not (
        said.spoken and said.shared
    )
    return certain(said.play(name)) if is_meant else offered([said.play(name)])


def _word(said: Utterance, word: str | None, *, is_relayed: bool = False) -> Reading | None:
    """It may be thinking aloud, so it is only offered, unless it is a texter's own proposal."""
    if word is None or {said.command.verb, commands.parse(word).verb} != {Verb.WORDS}:
        return None
    if words.frequency(word) > people.SMALL_WORD and said.intent[0] != Verb.PLAY:
        return None  # "Is that okay?"
    if said.means(Verb.RULES) and said.tokens[0] != "is":
        return None  # "What about vowels?"
    if is_relayed and said.means(Verb.OOPS):
        return None  # "Sorry, they said fog".
    if said.means(Verb.PLAY, chance=_firm(said)) and not is_relayed:
        return None  # It plainly means to play, and is left to be played as any such sentence is.
    if not said.spoken:
        is_proposal = _PROPOSING.fullmatch(" ".join(said.without_fillers))
        if is_proposal and said.talk < Chance.POSSIBLE:  # Not "how about lunch".
            return certain(said.play(word))
        if moves.could_be_move(said, word):
            return offered([said.play(word)])
        is_meant = (is_relayed or _proposed(said)) and said.tokens[2:]
        return certain(said.play(word)) if is_meant else None  # The game says why not.
    return put_forward(said, word)


def _answer(said: Utterance, relayed: Command) -> Reading | None:
    """By text the judge finds an answer in any sentence, but can't tell whose it is."""
    answer = relayed.rest
    if commands.parse(answer).verb != Verb.WORDS:
        return None
    if not said.spoken:
        is_given = relayed.who and not set(said.tokens).isdisjoint(_WORDS["answering"])
        return certain(relayed) if is_given and moves.could_be_move(said, answer) else None
    if words.frequency(answer) > people.SMALL_WORD and said.intent[0] != Verb.PLAY:
        return None  # "Dad says so".
    is_short = len(answer.split()) <= _SHORT
    fits = one_word(answer) or (relayed.who and is_short and moves.could_be_move(said, answer))
    return put_forward(said, answer, relayed.who) if fits else None


def _proposed(said: Utterance) -> str | None:
    """The word in "how about quick", where the word itself would mislead the classifier."""
    plain = " ".join(said.without_fillers)
    proposal = _PROPOSING.fullmatch(plain)
    if proposal and not (said.spoken and said.shared and plain.startswith(_WONDERING)):
        return proposal[1]
    if checked := _CHECKING.fullmatch(plain):
        return checked[1]
    if not (said.spoken and said.shared) and (hedged := _HEDGING.fullmatch(plain)):
        return hedged[1]
    if said.spoken or not said.tokens[1:]:
        return None
    if stressed := _stressed(said):
        return stressed
    return plain if len(said.without_fillers) == 1 else None


def _stressed(said: Utterance) -> str | None:
    """The texted word that stands out in "gauze!! they got it", or in "only X left lol. AXE"."""
    last, is_mixed = said.clauses[-1], not said.text.isupper()
    is_a_request = said.intent[0] not in (NONE, *commands.SMALL_TALK)
    if said.clauses[1:] and last[2:] and last.isupper() and is_mixed:
        word = one_word(last)
    elif "!" in said.text and not (is_a_request and said.intent[1] >= Chance.PLAIN):
        word = one_word(said.text.partition("!")[0])
    else:
        return None
    return word if word and moves.could_be_move(said, word) else None


def _after_thinking(said: Utterance) -> str | None:
    """A lone caller's word, said by itself at the end of "let me see now. Garden"."""
    *before, last = said.clauses
    word = one_word(last) if before and said.spoken and not (said.shared or said.spelling) else None
    if word is None or not words.is_word(word):
        return None
    is_thought_over = not set(said.tokens).isdisjoint(_WORDS["thinking_again"])
    is_set_apart = said.text.rstrip(" .!?").endswith(f". {last}")
    return word if is_thought_over or (is_set_apart and said.talk < Chance.PLAIN) else None


def _relayed(said: Utterance) -> Command | None:
    """The move that somebody passes on for a player: "the Tigers say extinct"."""
    context, plain = said.context, " ".join(said.without_fillers)
    relay = _RELAYING.fullmatch(plain)
    if relay is None and not said.spoken:
        relay = _HAVING.fullmatch(plain)
    if relay is None:
        return None
    speaker, move = relay.groups()
    name = next((name for name in context.names if _is_called(name, speaker)), "")
    if move.split()[0] == "it" or not (name or _is_a_speaker(said, speaker)):
        return None  # "They got it", "Leo, say it nice and loud".
    is_awaited = said.shared and context.turn and name in context.view.names(context.turn.seats)
    return Command(Verb.PLAY, move, name if is_awaited else "")


def _is_a_speaker(said: Utterance, words_before: str) -> bool:
    """Somebody with no seat, or no name. Chatter reaches a call, but not a text."""
    speaker = _SPEAKER.search(words_before)
    if said.spoken:
        is_meant = said.talk < Chance.PLAIN or said.tokens[-2] == "says"
        return speaker is not None and (speaker.start() == 0 or is_meant)
    return speaker is not None or people.is_surely_name(words_before.split()[-1])


def _is_called(name: str, words_before: str) -> bool:
    """Whether the words end with the name, or with the end of it: "the pandas", for Red Pandas."""
    whole = " ".join(tokens(name))
    ways = {whole, whole.rpartition(" ")[2]} - set(WORDINGS["people"]["team"])
    return any(f" {words_before}".endswith((f" {way}", f" {way}s")) for way in ways)
