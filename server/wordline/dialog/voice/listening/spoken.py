"""One transcript in its setting, and the way from there to `wordline.hearing`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from wordline import hearing, words
from wordline.dialog import commands
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.voice import moment
from wordline.dialog.voice.state import Input, Repair
from wordline.language.text import tokens

_LOW_CONFIDENCE = 0.4
_MARKER = WORDINGS["heard"]["markers"][0]
_SATNAV = re.compile(WORDINGS["heard"]["satnav"])
_BRIEF = 2  # Words: a mangled marker and a word, or one word split in two.
_SENTENCE = 5


class Guess(NamedTuple):
    command: Command
    chance: float
    clean: bool
    is_word: bool


class Heard(NamedTuple):
    guesses: list[Guess]  # Best first, and none that the caller has turned down.
    literal: str
    announced: bool  # "Play ...", beyond doubt.
    marked: bool  # That, or something like it.
    spelled: bool
    talk: bool

    @property
    def words(self) -> list[Guess]:
        return [guess for guess in self.guesses if guess.is_word]

    @property
    def deliberate(self) -> bool:
        """Nobody speaks like this unless they mean to move."""
        return self.announced or self.spelled


class SpokenInput(NamedTuple):
    context: InputContext
    repair: Repair
    said: Input
    command: Command  # What the transcript would have meant as a text.

    @property
    def tokens(self) -> list[str]:
        return tokens(self.said.speech)

    @property
    def shared(self) -> bool:
        return len(self.context.seats) > 1

    @property
    def brief(self) -> bool:
        return len(self.tokens) <= _BRIEF

    @property
    def mumbled(self) -> bool:
        """Whether the recogniser has doubts, or has run on. It may send 0 for no Confidence."""
        runs_on = len(self.said.speech) > commands.LONGEST
        return runs_on or 0 < (self.said.confidence or 0) < _LOW_CONFIDENCE

    @property
    def is_satnav(self) -> bool:
        return _SATNAV.fullmatch(" ".join(self.tokens)) is not None

    @property
    def is_about_another(self) -> bool:
        """As in "Bob passes", where Bob is on another phone. It is probably our own echo."""
        seats = self.context.table.seats if self.context.table else ()
        others = [seat.name for seat in seats if seat.line != self.context.id]
        named = commands.parse(self.said.speech, others)
        return bool(named.who) and named.verb != Verb.WORDS and not self.command.who

    @property
    def obscene(self) -> bool:
        return words.contains_offensive(self.said.speech)

    @property
    def speech(self) -> str:
        """The transcript, with any name or lead-in reduced to the plainest marker."""
        if self.command.rest and (self.command.who or self.command.verb == Verb.PLAY):
            return f"{_MARKER} {self.command.rest}"
        return self.said.speech

    def hear(
        self,
        vocabulary: hearing.Vocabulary | None = None,
        allows: Callable[[str], bool] = lambda word: True,
        meanings: moment.Meanings | None = None,
    ) -> Heard:
        """Rank the allowed words and the meanings, which default to all that make sense now."""
        meanings = moment.meanings(self.context) if meanings is None else meanings
        named = {f"{c.verb} {c.rest}": c for c in meanings if not self.repair.has_refused(c)}
        expected = hearing.Expected(
            vocabulary,
            lambda word: word not in self.repair.refused and allows(word),
            {name: meanings[command] for name, command in named.items()},
        )
        heard = hearing.hear([*self.repair.tries, self.speech], expected)
        guesses = [
            Guess(self.play(g.value) if g.is_word else named[g.value], g.chance, g.clean, g.is_word)
            for g in heard.guesses
        ]
        return Heard(
            guesses, heard.literal, heard.announced, heard.marked, heard.spelled, heard.talk
        )

    def play(self, what: str) -> Command:
        return Command(Verb.PLAY, what, self.command.who)

    def is_talk(self, heard: Heard) -> bool:
        """Whether this was said to somebody else, or by somebody else, such as a satnav."""
        if heard.announced:
            return heard.talk and len(self.tokens) >= _SENTENCE
        if self.shared:  # People confer aloud, and they spell and say "how about" as they do.
            asked_to_spell = heard.spelled and self.repair.tries
            asked_again = self.repair.misses and len(self.tokens) == 1
            return not (asked_to_spell or asked_again or (heard.marked and self.brief))
        return heard.talk or self.obscene
