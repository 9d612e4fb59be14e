"""What we last asked a player. A yes or a no answers this, and nothing older."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from wordline.dialog.commands import Command, Verb

MOST_OFFERED = 3
_TRIES_KEPT = 3
_LONGEST_TRY = 300  # Characters.
_REFUSALS_KEPT = 24


class Listening(Struct, frozen=True, tag="listening"):
    """Nothing has been asked but the game's own question."""

    offered = ()
    played = ""


class Confirming(Struct, frozen=True, omit_defaults=True, tag="confirming"):
    """One command is waiting for a yes."""

    command: Command
    on_silence: bool = False  # It was heard clearly, so a short silence is a yes too.
    runners_up: tuple[Command, ...] = ()  # They are offered after a no.
    played: str = ""  # A word that went in just before, which "undo" still takes back.

    @property
    def offered(self) -> tuple[Command, ...]:
        return (self.command,)


class Choosing(Struct, frozen=True, omit_defaults=True, tag="choosing"):
    """Two or three commands have been read out, and one is to be picked by number."""

    offered: tuple[Command, ...]
    runners_up: tuple[Command, ...] = ()
    played: str = ""


class JustPlayed(Struct, frozen=True, omit_defaults=True, tag="just_played"):
    """A word went straight in, and a no takes it back."""

    played: str
    fresh: bool = True  # Once other things have been said, a no is asked about first.
    offered = ()


Pending = Listening | Confirming | Choosing | JustPlayed
Offer = Confirming | Choosing


class Tries(Struct, frozen=True, omit_defaults=True):
    """The tries so far at one word or answer. Each is evidence for hearing the next."""

    heard: tuple[str, ...] = ()
    refused: tuple[Command, ...] = ()
    misses: int = 0
    passed_over: tuple[str, ...] = ()  # Words that got neither a yes nor a no.

    def trying(self, speech: str) -> Self:
        return replace(self, heard=(*self.heard, speech[:_LONGEST_TRY])[-_TRIES_KEPT:])

    def refusing(self, *offered: Command) -> Self:
        bare = (Command(each.verb, each.rest) for each in offered)
        return replace(self, refused=(*self.refused, *bare)[-_REFUSALS_KEPT:])

    def passing_over(self, *offered: Command) -> Self:
        """They were probably wrong, but may yet be asked for by name."""
        words = (*self.passed_over, *(each.rest for each in offered if each.verb == Verb.PLAY))
        others = (each for each in offered if each.verb != Verb.PLAY)
        return replace(self.refusing(*others), passed_over=words[-_REFUSALS_KEPT:])

    def has_refused(self, command: Command) -> bool:
        return Command(command.verb, command.rest) in self.refused

    @property
    def refused_words(self) -> list[str]:
        return [each.rest for each in self.refused if each.rest]
