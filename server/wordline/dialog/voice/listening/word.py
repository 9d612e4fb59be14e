"""Hearing a word that the rules must allow."""

from rapidfuzz import fuzz

from wordline import words
from wordline.dialog.commands import Command, Verb
from wordline.dialog.expectations import AWord, Undo
from wordline.dialog.voice.listening import spoken_commands
from wordline.dialog.voice.listening.spoken import Guess, Heard, SpokenInput
from wordline.dialog.voice.reading import TALK, Reading, Sure, tried
from wordline.dialog.voice.state import MOST_OFFERED, Repair
from wordline.engine.game import Refusal, refuse

# The chance that a guess needs to be worth a caller's time.
_COMMAND = 0.025
_COMMAND_AFTER_A_SLIP = 0.15
_BESIDE_THE_BEST = 0.01  # As a share of the best guess's.
_AFTER_A_SLIP = 0.02  # The word heard could never be played, so it was probably misheard.
_AFTER_A_REFUSAL = 0.3  # It only can't be played now, so it was probably meant.
_OVER_A_NON_WORD = 0.5  # With a guess this good, nobody needs telling what isn't a word.

_NEVER_LEGAL = ("letter_twice", "no_consonant", "not_a_word", "offensive")
_ALIKE = 50  # Of 100.


def read(spoken: SpokenInput, expected: AWord) -> Reading:
    heard = spoken.hear(expected.vocabulary(), expected.is_legal)
    if reading := spoken_commands.harmless(heard):
        return reading
    if spoken.is_talk(heard) or (
        spoken.command.verb == Verb.CHAT and not heard.marked and _is_idle(spoken)
    ):
        return TALK
    if (
        heard.spelled
        and heard.literal in spoken.repair.refused
        and expected.is_legal(heard.literal)
    ):
        return tried([spoken.play(heard.literal)])  # A change of mind.
    clean = [guess.command for guess in heard.words if guess.clean]
    clean.sort(key=lambda each: each.rest != heard.literal)
    if clean and heard.deliberate and (clean[1:] or not spoken.mumbled):
        # Several are homophones, NIGHT and KNIGHT, and have to be asked about.
        return tried(
            clean, Sure.UNSURE if clean[1:] else _sureness(spoken, expected, clean[0].rest)
        )
    refusal = None if clean else _refusal(spoken, expected, heard)
    return tried(_worth_offering(heard, refusal)[:MOST_OFFERED], refusal=refusal)


def correction(spoken: SpokenInput, undo: Undo) -> Reading:
    """A spelling, straight after a word went in, of a word like it that the first now blocks."""
    now, before, played = spoken.context.expecting.move, undo.before(), spoken.repair.played
    if before is None:
        return TALK
    spoken = spoken._replace(
        repair=Repair(tries=spoken.repair.tries, refused=(*spoken.repair.refused, played))
    )
    heard = spoken.hear(before.vocabulary(), before.is_legal, meanings={})
    found = [each.rest for each in _worth_offering(heard, None)[:MOST_OFFERED]]
    if (
        not (found and heard.spelled)
        or heard.literal == played
        or (isinstance(now, AWord) and now.is_legal(found[0]))
    ):
        return TALK
    is_alike = any(_are_alike(word, played) for word in found)
    return tried(Command(Verb.OOPS, word) for word in found) if is_alike else TALK


def _are_alike(word: str, other: str) -> bool:
    """Whether a recogniser might take one for the other: they start alike, or half agree."""
    sounds = [next(iter(words.pronunciations(each)), each) for each in (word, other)]
    return (
        sounds[0][0] == sounds[1][0] or max(fuzz.ratio(word, other), fuzz.ratio(*sounds)) >= _ALIKE
    )


def _is_idle(spoken: SpokenInput) -> bool:
    """Small talk such as "hang on" or "hmm", unlike "nice", is no word that anyone would play."""
    return len(spoken.tokens) > 1 or not words.is_everyday(spoken.tokens[0])


def _sureness(spoken: SpokenInput, expected: AWord, word: str) -> Sure:
    """A word goes straight in only where "no" can take it back, with nobody else the wiser."""
    table = spoken.context.table
    assert table
    return Sure.CLEAR if table.in_company or expected.is_final(word) else Sure.CERTAIN


def _refusal(spoken: SpokenInput, expected: AWord, heard: Heard) -> Refusal | None:
    """Why the word, taken just as it was heard, can't be played."""
    if spoken.obscene or not heard.literal:
        return refuse("offensive") if spoken.obscene or heard.spelled else None
    best = heard.guesses[0] if heard.guesses else None
    if not heard.literal.isalpha() or (best and best.clean):
        return None
    if words.is_word(heard.literal):
        return expected.fault(heard.literal)
    unexplained = best is None or best.chance < _OVER_A_NON_WORD
    return expected.fault(heard.literal) if heard.announced and unexplained else None


def _worth_offering(heard: Heard, refusal: Refusal | None) -> list[Command]:
    """The likely words, and two commands at most, unless the caller was plainly giving a word."""
    least = _BESIDE_THE_BEST * max((guess.chance for guess in heard.guesses), default=0)
    if refusal:
        least = max(least, _AFTER_A_SLIP if refusal.reason in _NEVER_LEGAL else _AFTER_A_REFUSAL)
    commands = [guess for guess in heard.guesses if not guess.is_word][:2]
    least_command = max(least, _COMMAND_AFTER_A_SLIP if refusal else _COMMAND)

    def is_worth_it(guess: Guess) -> bool:
        if guess.is_word:
            return guess.chance >= least
        return guess in commands and not heard.deliberate and guess.chance >= least_command

    return [guess.command for guess in heard.guesses if guess.clean or is_worth_it(guess)]
