"""Hearing a word that the rules must allow."""

from rapidfuzz import fuzz

from wordline import words
from wordline.dialog.commands import Command, Verb
from wordline.dialog.expectations import AWord
from wordline.dialog.pending import MOST_OFFERED
from wordline.dialog.understanding import by_sound
from wordline.dialog.understanding.reading import Reading, Sure
from wordline.dialog.understanding.utterance import Guess, Heard, Utterance
from wordline.engine.game import Refusal, refuse
from wordline.language.text import tokens

# The chance that a guess needs to be worth a caller's time.
_COMMAND = 0.025
_COMMAND_OVER_A_WORD = 0.15  # One that was plainly heard, whether or not it can be played.
_BESIDE_THE_BEST = 0.01  # As a share of the best guess's.
_RIVAL = 0.6  # The same, for another form of a word that was plainly heard.
_AFTER_A_SLIP = 0.01  # The word heard could never be played, so it was probably misheard.
_AFTER_A_REFUSAL = 0.3  # It only can't be played now, so it was probably meant.
_OVER_A_NON_WORD = 0.5  # With a guess this good, nobody needs telling what isn't a word.

_NEVER_LEGAL = ("letter_twice", "no_consonant", "not_a_word", "offensive")
_ALIKE = 50  # Of 100.
_SMALL_TALK = (Verb.CHAT, Verb.THANKS, Verb.GREETING, Verb.WAIT)


def read(said: Utterance, expected: AWord) -> Reading | None:
    if said.is_plainly_talk:
        return None
    is_current = expected is said.expecting.move
    heard = said.heard if is_current else said.hear(expected.vocabulary(), expected.is_legal)
    if reading := by_sound.harmless(heard):
        return reading
    if said.is_talk(heard) or (not heard.marked and _is_idle(said)):
        return None
    literal = heard.literal
    was_offered = literal in (*said.tries.refused_words, *said.tries.passed_over)
    if heard.spelled and was_offered and expected.is_legal(literal):
        return said.as_try([said.play(literal)])  # A change of mind.
    clean = [guess.command for guess in heard.words if guess.clean]
    clean.sort(key=lambda each: each.rest != literal)
    is_meant = heard.announced or (heard.spelled and not said.shared)
    if clean and heard.deliberate and (clean[1:] or not said.mumbled):
        # Several are homophones, NIGHT and KNIGHT, and have to be asked about.
        is_one = is_meant and not clean[1:]
        return said.as_try(clean, _sureness(said, expected, literal) if is_one else Sure.UNSURE)
    refusal = None if clean else _refusal(said, expected, heard)
    if refusal and is_current and _is_blocked_by_a_mishearing(said, heard):
        return said.as_try([Command(Verb.OOPS, literal)], refusal=refusal)
    found = _worth_offering(heard, refusal, said.sounds_like if is_current else None)
    offers = [guess.command for guess in found]
    if heard.spelled and expected.is_legal(literal) and said.play(literal) not in offers:
        offers.insert(MOST_OFFERED - 1, said.play(literal))  # "Made, spelled M-I-D".
    elif was_offered and expected.is_legal(literal) and _is_insisted_on(said, literal):
        alike = [each for each in offers if are_alike(each.rest, literal)]
        offers = [*alike[: MOST_OFFERED - 1], said.play(literal)]
    reading = said.as_try(offers[:MOST_OFFERED], refusal=refusal)
    return reading._replace(alone=len(clean) == 1 and not said.mumbled and _stands_out(found))


def likeliest(said: Utterance, expected: AWord) -> list[str]:
    heard = said.hear(expected.vocabulary(), expected.is_legal, commands_too=False)
    return [guess.command.rest for guess in _worth_offering(heard)]


def are_alike(one: str, other: str) -> bool:
    """Whether a recogniser might take one for the other: they start alike, or half agree."""
    sounds = [next(iter(words.pronunciations(each)), each) for each in (one, other)]
    likeness = max(fuzz.ratio(one, other), fuzz.ratio(*sounds))
    return sounds[0][0] == sounds[1][0] or likeness >= _ALIKE


def _is_insisted_on(said: Utterance, word: str) -> bool:
    """A word that was turned down may be misheard again at once. Later, it is meant."""
    tries = [word in tokens(each) for each in said.tries.heard]
    return said.command.verb == Verb.PLAY and (sum(tries) > 1 or not any(tries[-1:]))


def _stands_out(found: list[Guess]) -> bool:
    """Whether the other guesses are less likely, and only add an ending: JUMP, JUMPS, JUMPED."""
    first, *others = found
    return all(
        each.command.rest.startswith(first.command.rest) and each.chance < _RIVAL * first.chance
        for each in others
    )


def _is_blocked_by_a_mishearing(said: Utterance, heard: Heard) -> bool:
    """Whether a caller keeps trying, and now spells, a word that would fit in place of the last."""
    undo = said.expecting.undo
    if not (undo and heard.spelled and said.retrying) or said.shared:
        return False
    before = undo.before()
    return before is not None and before.is_legal(heard.literal)


def _is_idle(said: Utterance) -> bool:
    """Small talk such as "hang on" or "hmm", unlike "nice", is no word that anyone would play."""
    is_word = len(said.tokens) == 1 and words.is_everyday(said.tokens[0])
    return said.command.verb in _SMALL_TALK and not is_word


def _sureness(said: Utterance, expected: AWord, literal: str) -> Sure:
    """A word goes straight in only where "no" can take it back, with nobody else the wiser."""
    in_company = said.context.seated.table.in_company
    spellings = filter(expected.is_legal, (literal, *words.homophones(literal)))
    return Sure.CLEAR if in_company or any(map(expected.is_final, spellings)) else Sure.CERTAIN


def _refusal(said: Utterance, expected: AWord, heard: Heard) -> Refusal | None:
    """Why the word, taken just as it was heard, can't be played."""
    if said.obscene or not heard.literal:
        return refuse("offensive") if said.obscene or heard.spelled else None
    best = heard.guesses[0] if heard.guesses else None
    if not heard.literal.isalpha() or (best and best.clean):
        return None
    unexplained = best is None or best.chance < _OVER_A_NON_WORD
    is_a_name = heard.spelled and bool(words.pronunciations(heard.literal))
    is_meant = words.is_word(heard.literal) or is_a_name or (heard.announced and unexplained)
    return expected.fault(heard.literal) if is_meant else None


def _worth_offering(
    heard: Heard, refusal: Refusal | None = None, likeness: Guess | None = None
) -> list[Guess]:
    """The likely words, and two commands at most, unless the caller was plainly giving a word."""
    least = _BESIDE_THE_BEST * max((guess.chance for guess in heard.guesses), default=0)
    if refusal:
        least = max(least, _AFTER_A_SLIP if refusal.reason in _NEVER_LEGAL else _AFTER_A_REFUSAL)
    commands = [guess for guess in heard.guesses if not guess.is_word][:2]
    is_a_word = refusal or any(guess.clean for guess in heard.words)
    least_command = max(least, _COMMAND_OVER_A_WORD if is_a_word else _COMMAND)

    def is_worth_it(guess: Guess) -> bool:
        if guess.is_word:
            return guess.chance >= least
        is_likely = guess.chance >= least_command or (guess == likeness and not is_a_word)
        return guess in commands and not heard.deliberate and is_likely

    return [guess for guess in heard.guesses if guess.clean or is_worth_it(guess)][:MOST_OFFERED]
