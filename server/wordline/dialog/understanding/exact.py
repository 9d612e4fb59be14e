"""A command in its own words. These are short cuts, so they come before any guess at a sentence."""

import re

from wordline.decks.judges import is_the_answer
from wordline.decks.question import Form
from wordline.dialog import actions, commands
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.understanding import arguments, meanings, moves, replies
from wordline.dialog.understanding.reading import UNPLACED, Chance, Reading, Sure, certain
from wordline.dialog.understanding.utterance import Utterance
from wordline.language.intents import NONE
from wordline.language.text import one_word

_SATNAV = re.compile(WORDINGS["heard"]["satnav"])
_SMALL_TALK = (Verb.CHAT, Verb.YES, Verb.NO, Verb.THANKS, Verb.GREETING, Verb.WAIT)
_ALWAYS_ASKED = [way.split() for way in WORDINGS["always_asked"]]
_KEEN = [way.split() for way in WORDINGS["keen"]]
_ALWAYS_IN_PLACE = (Verb.PLAY, Verb.NEW, Verb.JOIN, Verb.REPORT, Verb.NAME, Verb.ADD)
_QUERIES = (Verb.REPEAT, Verb.HINT, Verb.SCORE)  # With a question mark, PARDON is no move.
_PACES = (Verb.SLOWER, Verb.FASTER)


def read(said: Utterance) -> Reading | None:
    command = said.command
    if said.spoken and said.playing and _SATNAV.fullmatch(" ".join(said.tokens)):
        return UNPLACED
    if reading := _agrees(said):
        return reading
    if said.spoken and said.playing and not said.shared and _is_puzzled(said):
        return certain(Command(Verb.REPEAT))
    if command.verb == Verb.WORDS:
        return None
    if _is_a_move(said):
        return moves.doubtful(said) if said.spoken else certain(Command(Verb.WORDS, said.text))
    if not (arguments.fit(said) if command.rest else _is_meant(said)):
        return None
    if command.verb in commands.MOVES and command.rest:
        return None if said.playing or not _is_one_move(said) else certain(command)
    if said.spoken and said.playing and command.verb in (*_SMALL_TALK, *commands.MOVES):
        return _while_thinking(said)
    if said.over and (command.verb in (Verb.GO, Verb.YES) or said.tokens in _KEEN):
        command = Command(Verb.AGAIN)  # We have just offered a rematch.
    sure = Sure.UNSURE if said.tokens in _ALWAYS_ASKED else Sure.CERTAIN
    return Reading((command,), sure, also=_also_a_word(said))


def _agrees(said: Utterance) -> Reading | None:
    """A yes to what the game proposed. A bare one isn't enough for anything costly."""
    proposed = said.expecting.on_yes
    if proposed is None or (said.spoken and said.shared):
        return None
    in_full = WORDINGS["affirming"].get(proposed.verb)
    if in_full and re.fullmatch(in_full, " ".join(said.without_fillers)):
        return certain(proposed)
    return certain(proposed)._replace(chance=1) if replies.is_yes(said) else None


def _is_one_move(said: Utterance) -> bool:
    """Outside a game: a move that came too early or late, and not a game's name."""
    word = one_word(said.command.rest)
    if word is None or said.context.table is None:
        return bool(word) and said.command.verb != Verb.PLAY
    return commands.parse(word).verb == Verb.WORDS  # "Let's play again" is no move.


def _is_puzzled(said: Utterance) -> bool:
    """As "huh?" is. A flat "what" may be the word that was wanted."""
    is_puzzled = " ".join(said.tokens) in WORDINGS["heard"]["puzzled"]
    if not is_puzzled or moves.is_right(said, said.text):
        return False
    is_no_move = said.expecting.question or not moves.could_be_move(said, said.text)
    return bool("?" in said.text or is_no_move)


def _while_thinking(said: Utterance) -> Reading | None:
    """Small talk on a call is mostly meant for a passenger, and may be a misheard word."""
    verb = said.command.verb
    if verb in WORDINGS["take_a_word"]:
        return certain(said.command) if said.expecting.may_lay_down else UNPLACED
    if verb in (Verb.WAIT, Verb.GREETING) and not said.shared:
        return certain(said.command)
    if verb in (Verb.YES, Verb.NO) and said.expecting.undo is None:
        return UNPLACED  # A late reply to a read-back, and no answer to the next question.
    if verb == Verb.CHAT and said.command.rest:
        return UNPLACED  # "Well done, Edie".
    is_for_us = verb == Verb.THANKS and said.tokens[1:] and not said.shared
    return certain(said.command) if is_for_us else None


def _is_a_move(said: Utterance) -> bool:
    """Whether words that read as a command are a move after all.

    Almost any word has the shape of an answer, and a wrong one is final, so it has to be right.
    """
    command, question = said.command, said.expecting.question
    is_a_query = "?" in said.text and command.verb in _QUERIES and question is None
    if is_a_query or moves.asks_a_question(said):
        return False
    if question is None:
        confers = said.spoken and (said.shared or command.verb in _PACES)
        return command.loose and not confers and moves.could_be_move(said, said.text)
    leads = command.rest and command.verb != Verb.PLAY and question.form is Form.PHRASE
    return bool(command.loose or leads) and is_the_answer(question, said.text)


def _is_meant(said: Utterance) -> bool:
    """Whether a command that stands alone is one, and not a turn of phrase."""
    command, verb = said.command, said.command.verb
    if verb in WORDINGS["take_a_word"]:
        return said.playing  # With no cards, "I'm out" is somebody leaving.
    if said.spoken and said.playing and said.shared:  # People say these to each other.
        says_stop = verb == Verb.GOODBYE and command.loose and "bye" not in said.tokens
        if says_stop or implies_a_pass(said):
            return False
    is_one_word = len(said.tokens) == 1 and (said.playing or verb != Verb.READY)
    if is_one_word or verb in _ALWAYS_IN_PLACE:
        return True
    if verb in meanings.intents(said.context, said.expecting):
        return True
    if said.spoken and said.playing and said.shared and verb not in actions.SHARED:
        return False  # "Ellie, what do you think?", with no question open.
    return said.intent[0] in (NONE, *commands.MOVES) or said.intent[1] < Chance.PLAIN


def implies_a_pass(said: Utterance) -> bool:
    """As "I don't know" does, which may be thinking aloud."""
    passing = WORDINGS["heard"]["passing"]
    return said.command.verb == Verb.PASS and set(passing).isdisjoint(said.tokens)


def _also_a_word(said: Utterance) -> str:
    """The word that a lone command could have been. No card's answer is a command proper."""
    command, word = said.command, one_word(said.text)
    may_be_answer = command.verb in _SMALL_TALK or (command.loose and command.verb != Verb.READY)
    if word is None or (said.expecting.question and not may_be_answer):
        return ""
    return word if moves.could_be_move(said, word) else ""
