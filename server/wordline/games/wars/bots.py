"""Wordie Wars bots: fair company, who know everyday words and are sometimes wrong."""

from collections.abc import Mapping
from random import Random

from wordline import words
from wordline.decks.judges import attempt, looks_like_answer
from wordline.decks.question import Category, Level, Question
from wordline.engine.game import Ask, Pass, Strength, chance
from wordline.games.wars import letters
from wordline.games.wars.state import (
    Agree,
    Answer,
    Answering,
    Challenge,
    Choose,
    Kind,
    Out,
    Scooping,
    Wars,
    WarsMove,
)

_KNOWS = {Level.EASY: 0.75, Level.MEDIUM: 0.55, Level.HARD: 0.35}
_SPOTS_A_WORD = 0.6
_EDGE = {Strength.EASY: -0.25, Strength.MEDIUM: 0, Strength.HARD: 0.25}  # Added to both chances.


def next_move(
    game: Wars, ask: Ask, strengths: Mapping[int, Strength]
) -> tuple[int, WarsMove] | None:
    """A move that some bot is ready to make."""
    edges = {seat: _EDGE[strengths.get(seat, Strength.MEDIUM)] for seat in game.bots}
    for seat in game.bots:
        if game.scoop is None and (word := _spotted(game, seat, "out", edges[seat])):
            return seat, Out(word)
    # A bot with a partner waits to hear from them.
    ready = (s for s in ask.seats if s in game.bots and not (s == ask.advised and ask.advisers))
    bot = next(ready, None)
    return None if bot is None else (bot, _reply(game, ask, bot, edges[bot]))


def playable(game: Wars, seat: int) -> list[str]:
    """The everyday words in a hand that are worth laying down now, longest first."""
    to_beat = len(game.scoop.word) if game.scoop else 0
    held = letters.words_in(game.hands[seat])
    return [word for word in held if len(word) > to_beat and word not in game.eliminated]


def _reply(game: Wars, ask: Ask, seat: int, edge: float) -> WarsMove:
    dice = game.dice("bot", seat)
    match game.stage:
        case _ if ask.kind is Kind.CHOOSE:
            return Choose(dice.choice(list(Category)))
        case Answering(question, suggestion):
            if seat == game.roller and suggestion and suggestion.answer:
                return Agree()
            return _attempt(question, dice, edge)
        case Scooping(word=word, upheld=False) if not words.is_word(word):
            return Challenge()
        case Scooping() if found := _spotted(game, seat, "scoop", edge):
            return Out(found)
    return Pass()


def _attempt(question: Question, dice: Random, edge: float) -> Answer | Pass:
    answer = attempt(question, dice, right=dice.random() < min(_KNOWS[question.level] + edge, 0.9))
    return Answer(answer) if answer and looks_like_answer(question, answer) else Pass()


def _spotted(game: Wars, seat: int, purpose: str, edge: float) -> str | None:
    """Like a person, a bot may overlook a word. It looks afresh with each new card."""
    found = playable(game, seat)
    if not found:
        return None
    dice = chance(game.seed, purpose, game.hands[seat])
    return dice.choice(found) if dice.random() < _SPOTS_A_WORD + edge else None
