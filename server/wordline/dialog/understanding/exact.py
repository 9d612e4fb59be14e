"""A command in its own words. These are short cuts, so they come before any guess at a sentence."""

import re

from wordline.decks.judges import is_the_answer
from wordline.decks.question import Form
from wordline.dialog import commands, new_game, people
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.understanding import meanings, moves, replies
from wordline.dialog.understanding.reading import UNPLACED, Reading, Sure, certain
from wordline.dialog.understanding.utterance import Utterance
from wordline.engine.game import Refusal
from wordline.language.intents import NONE
from wordline.language.text import one_word, tokens

_SATNAV = re.compile(WORDINGS["heard"]["satnav"])
_SMALL_TALK = (Verb.CHAT, Verb.YES, Verb.NO, Verb.THANKS, Verb.GREETING, Verb.WAIT)
_TAKE_A_NAME = (Verb.NAME, Verb.REMOVE, Verb.DEFINE, Verb.RULES, Verb.PLAYERS)
_ALWAYS_ASKED = [way.split() for way in WORDINGS["always_asked"]]
_KEEN = [way.split() for way in WORDINGS["keen"]]
_ORDERS = (Verb.NEW, Verb.JOIN, Verb.REPORT, Verb.PLAYERS, Verb.NAME, Verb.ADD)  # Of any length.
_QUERIES = (Verb.REPEAT, Verb.HINT, Verb.SCORE)  # With a question mark, PARDON is no move.
_PLAINLY = 0.8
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
    if _is_a_sentence(said) or _only_starts_like_one(said):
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


def _is_a_sentence(said: Utterance) -> bool:
    """Whether a command's words are out of place, or run on, and plainly mean something else."""
    command, context = said.command, said.context
    if command.verb in (*commands.MOVES, *_ORDERS):
        return False
    if command.rest:
        runs_on = len(tokens(command.rest)) > (1 if command.verb == Verb.CHAT else 2)
        is_order = people.is_a_list(command.rest) or tokens(command.rest)[:1] == ["to"]
        return runs_on and not is_order and said.intent[1] >= _PLAINLY
    is_typed = len(said.tokens) == 1 and (said.playing or command.verb != Verb.READY)
    if is_typed or command.verb in meanings.intents(context, said.expecting):
        return False
    return said.intent[0] not in (NONE, *commands.MOVES) and said.intent[1] >= _PLAINLY


def _only_starts_like_one(said: Utterance) -> bool:
    """A sentence can open with a command's words: "call me later", "add milk to the list"."""
    command, verb = said.command, said.command.verb
    if not command.rest:
        if verb in WORDINGS["take_a_word"] and not said.playing:
            return True  # With no cards, "I'm out" is somebody leaving.
        says_stop = verb == Verb.GOODBYE and command.loose and "bye" not in said.tokens
        confers = said.spoken and said.playing and said.shared
        return confers and (says_stop or implies_a_pass(said))
    if verb == Verb.REMOVE and said.context.table and said.tokens[1:2] != ["bot"]:
        is_seated = said.context.table.seat_named(command.rest) is not None
        return not (is_seated or one_word(command.rest))
    if verb in (Verb.CHAT, Verb.WAIT):  # "Nice one, I'll play frog".
        return said.intent[0] not in ("none", *_SMALL_TALK)
    if verb == Verb.ADD:
        parts = (tokens(part) for part in people.names_in(command.rest))
        runs_on = any(part[2:] and not people.strength_in(part) for part in parts)
        is_odd = said.spoken and not (
            people.is_a_list(command.rest) or people.strength_in(said.tokens)
        )
        return runs_on or is_odd or said.context.table is None
    if verb == Verb.NEW:
        return _is_no_order(said)
    if verb == Verb.JOIN:
        return commands.leading_code(command.rest) is None and len(said.tokens) > 2
    if verb in _TAKE_A_NAME and not one_word(command.rest) and len(tokens(command.rest)) > 2:
        is_typed = said.tokens[0] == verb and not said.spoken and verb != Verb.DEFINE
        is_typed = is_typed and said.talk < _PLAINLY  # "Name the parts of a plant".
        return not (is_typed or (verb == Verb.PLAYERS and not said.playing))
    if verb == Verb.NAME and (said.tokens[0] != verb or (said.spoken and said.tokens[2:])):
        return not people.could_be_name(command.rest)
    return verb == Verb.NO  # With more after it, it is a correction, an answer or talk.


def _is_no_order(said: Utterance) -> bool:
    """NEW AXE WITH MY SISTER is a sentence, but NEW AXE BLOT has a wrong option."""
    order = new_game.read(said.command.rest, said.context.env)
    if not isinstance(order, Refusal) or order.reason not in ("unknown_option", "which_game"):
        return False
    return said.spoken or order.reason == "which_game" or new_game.is_a_sentence(said.command.rest)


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
