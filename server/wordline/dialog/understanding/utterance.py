"""One text or transcript in its setting. Whatever is worked out about it is worked out once."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import dropwhile
from typing import NamedTuple, Self

from wordline import hearing, words
from wordline.dialog import commands
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.expectations import AWord, Expecting
from wordline.dialog.pending import JustPlayed, Listening, Pending, Tries
from wordline.dialog.understanding import meanings
from wordline.dialog.understanding.reading import Chance, Reading, Sure
from wordline.engine.game import Refusal
from wordline.language import intents, text
from wordline.language.fillers import FILLERS

LOW_CONFIDENCE = 0.4
HARMLESS = {Verb.REPEAT, Verb.MENU, Verb.RULES, Verb.SCORE, Verb.LETTERS, Verb.HINT, Verb.BACK}
_MARKER = WORDINGS["heard"]["markers"][0]
_FILLERS = FILLERS.union(WORDINGS["mentions"]["exclaiming"])
_PAUSE = re.compile(r"[,.!?;]+ +")
_BRIEF = 2  # Words: a mangled marker and a word, or one word split in two.
_REMARK, _SENTENCE = 4, 5
_LIKELY_SOUND, _FAINT_SOUND = 0.3, 0.0015
_LONGEST_SENTENCE = 400  # Characters.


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


@dataclass(frozen=True)
class Utterance:
    context: InputContext
    text: str
    pending: Pending = field(default_factory=Listening)
    # The rest is for calls.
    tries: Tries = field(default_factory=Tries)
    confidence: float | None = None
    ours: str = ""  # What we have just said, which a loudspeaker may feed back.
    first: bool = True  # Nothing else has been said since we last spoke.
    last_verb: str = ""  # Of the last command, if it was given alone.

    def saying(self, text: str) -> Self:
        return replace(self, text=text)

    def as_new(self) -> Self:
        """As something that is no reply: any offers were wrong, and a word that went in is done."""
        if isinstance(self.pending, JustPlayed):
            return replace(self, tries=Tries())
        offered = self.pending.offered
        return replace(self, tries=self.tries.passing_over(*offered)) if offered else self

    @property
    def spoken(self) -> bool:
        return self.context.call is not None

    @cached_property
    def tokens(self) -> list[str]:
        return text.tokens(self.text)

    @property
    def without_fillers(self) -> list[str]:
        said = [*dropwhile(_FILLERS.__contains__, self.tokens)]
        return said[:-1] if said[1:] and said[-1] in _FILLERS else said

    @property
    def clauses(self) -> list[str]:
        """Its parts between pauses. Anything too long to be a command is all one."""
        whole = self.text.strip(" .!?")
        return [whole] if len(whole) > commands.LONGEST else _PAUSE.split(whole)

    @cached_property
    def command(self) -> Command:
        """What it means as an exact command, or else as bare words."""
        return commands.parse(self.text, self.context.names)

    @property
    def bare(self) -> str:
        """The text, less any seat's name or move's marker in front."""
        is_move = self.command.verb in (Verb.WORDS, *commands.MOVES)
        return self.command.rest if is_move else self.text

    @cached_property
    def expecting(self) -> Expecting:
        return self.context.expecting

    @cached_property
    def chances(self) -> Mapping[str, float]:
        is_english = sum(token.isascii() for token in self.tokens) * 2 > len(self.tokens)
        if len(self.text) > _LONGEST_SENTENCE or not is_english:
            return {intents.NONE: 1}
        return intents.chances(self.text, self.context.env.encoder)

    @cached_property
    def intent(self) -> tuple[str, float]:
        """The likeliest of the intents that make sense now, which may be "none", and its chance."""
        context, expecting = self.context, self.expecting
        return intents.likeliest(
            self.chances,
            meanings.intents(context, expecting),
            meanings.same_as(context, expecting),
            meanings.favour(context, expecting),
        )

    @property
    def talk(self) -> float:
        """The chance that it asks for nothing, whatever is expected now."""
        return self.chances[intents.NONE] + self.chances.get(Verb.CHAT, 0)

    def means(self, *wanted: str, chance: float = Chance.LIKELY) -> bool:
        return self.intent[0] in wanted and self.intent[1] >= chance

    @cached_property
    def obscene(self) -> bool:
        return words.contains_offensive(self.text)

    @cached_property
    def spelling(self) -> str:
        return hearing.spelled_letters(self.text) or ""

    @property
    def playing(self) -> bool:
        table = self.context.table
        return table is not None and table.phase == "playing"

    @property
    def over(self) -> bool:
        return self.context.table is not None and self.context.table.phase == "over"

    @property
    def shared(self) -> bool:
        return len(self.context.seats) > 1

    @property
    def brief(self) -> bool:
        return len(self.tokens) <= _BRIEF

    @property
    def retrying(self) -> bool:
        """Whether a try at the move has just failed, so that this is probably another."""
        return self.spoken and bool(self.tries.heard)

    @property
    def hails_us(self) -> bool:
        """As "hello, are you still there?" does, whatever else it says."""
        return bool(self.tokens[1:]) and self.tokens[0] in WORDINGS["hailing"]

    @property
    def mumbled(self) -> bool:
        """Whether the recogniser has doubts, or has run on. It may send 0 for no Confidence."""
        return len(self.text) > commands.LONGEST or 0 < (self.confidence or 0) < LOW_CONFIDENCE

    @property
    def speech(self) -> str:
        """The transcript, with any name or lead-in reduced to the plainest marker."""
        if self.command.rest and (self.command.who or self.command.verb == Verb.PLAY):
            return f"{_MARKER} {self.command.rest}"
        return self.text

    def hear(
        self,
        vocabulary: hearing.Vocabulary | None = None,
        allows: Callable[[str], bool] = lambda word: True,
        *,
        commands_too: bool = True,
    ) -> Heard:
        """Rank the allowed words by sound, along with the commands that make sense now."""
        ways = meanings.by_sound(self.context, self.expecting) if commands_too else {}
        named = {f"{c.verb} {c.rest}": c for c in ways if not self.tries.has_refused(c)}
        marked = (self.command.verb == Verb.PLAY and text.one_word(self.bare)) or ""
        named_again = (marked, *words.homophones(marked))
        passed_over = (word for word in self.tries.passed_over if word not in named_again)
        refused = {*self.tries.refused_words, *passed_over}
        expected = hearing.Expected(
            vocabulary,
            lambda word: word not in refused and allows(word),
            {name: ways[command] for name, command in named.items()},
        )
        heard = hearing.hear([*self.tries.heard, self.speech], expected)
        guesses = [
            Guess(self.play(g.value) if g.is_word else named[g.value], g.chance, g.clean, g.is_word)
            for g in heard.guesses
        ]
        return Heard(
            guesses, heard.literal, heard.announced, heard.marked, heard.spelled, heard.talk
        )

    @cached_property
    def heard(self) -> Heard:
        """How it sounds, as the word that is expected, if one is, or as a command."""
        move = self.expecting.move
        if isinstance(move, AWord):
            return self.hear(move.vocabulary(), move.is_legal)
        return self.as_a_command

    @cached_property
    def as_a_command(self) -> Heard:
        """How it sounds, with no word in mind."""
        return self.hear()

    @property
    def sounds_like(self) -> Guess | None:
        """Mangled speech can read as any sentence, but few sentences sound like what we expect."""
        guesses = self.heard.guesses if self.spoken and not self.shared else []
        return next(filter(self._is_a_likeness, guesses[:1]), None)

    @property
    def is_a_mangled_spelling(self) -> bool:
        """As "Far, spell death, they are" is. Nothing else so long can sound like one word."""
        guess = self.sounds_like if len(self.tokens) >= _SENTENCE else None
        return guess is not None and guess.is_word and not self.heard.marked

    def _is_a_likeness(self, guess: Guess) -> bool:
        if guess.chance > _LIKELY_SOUND:
            return True
        if guess.is_word:
            return guess.clean and len(self.tokens) == 1
        # Talk hardly ever sounds even faintly like a name on a menu, or like a harmless command.
        is_harmless = self.playing and not self.brief and guess.command.verb in HARMLESS
        if self.expecting.question or not (guess.command.rest or is_harmless):
            return False
        verb, chance = self.intent
        is_plain = verb != intents.NONE and (chance >= Chance.OBVIOUS or verb in self.tokens)
        return guess.chance > _FAINT_SOUND and not is_plain

    def play(self, what: str) -> Command:
        return Command(Verb.PLAY, what, self.command.who)

    def as_try(
        self,
        found: Iterable[Command] = (),
        sure: Sure = Sure.UNSURE,
        refusal: Refusal | None = None,
    ) -> Reading:
        """A try at a move. With no commands, it is a miss."""
        return Reading(tuple(dict.fromkeys(found)), sure, tried=self.text, refusal=refusal)

    def is_talk(self, heard: Heard) -> bool:
        """Whether this was said to somebody else, or by somebody else, such as a satnav."""
        if heard.announced:
            return heard.talk and len(self.tokens) >= _SENTENCE
        if not self.shared:
            is_a_try = heard.marked or heard.spelled or self.retrying or self.sounds_like
            swears = self.obscene and not heard.spelled
            return heard.talk or swears or (not is_a_try and self._is_a_remark)
        # People confer aloud, so a plain word counts only from somebody who has just been asked.
        turn = self.context.turn
        is_asked = turn is not None and not turn.thinking
        is_one_word = 1 in (len(self.tokens), len(self.without_fillers))
        plain = self.was_just_asked and is_one_word and self.command.verb == Verb.WORDS
        return not (plain or (heard.spelled and is_asked) or (heard.marked and self.brief))

    @property
    def is_plainly_talk(self) -> bool:
        """So plainly that it isn't worth ranking by sound, which is slow for a long sentence."""
        if len(self.tokens) < _SENTENCE or self.retrying or self.command.verb != Verb.WORDS:
            return False
        return self.means(intents.NONE, chance=Chance.OBVIOUS) and not self.spelling

    @property
    def _is_a_remark(self) -> bool:
        """Three words may be one that was misheard, unless they are plainly banter."""
        if self.brief:
            return False
        chance = self.talk if len(self.tokens) >= _REMARK else self.chances.get(Verb.CHAT, 0)
        return chance >= Chance.PLAIN

    @property
    def was_just_asked(self) -> bool:
        """Whether somebody on the line has just been asked by name."""
        turn = self.context.turn
        if turn is None or turn.thinking:
            return False
        return bool(self.first or self.tries.misses or turn.roll_call or turn.ask.clock.together)
