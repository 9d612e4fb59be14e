"""TwiML's verbs, once read: defaults filled in and URLs made absolute."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Say:
    text: str
    tier: str  # The voice's price band.
    seconds: float


@dataclass(frozen=True)
class Pause:
    seconds: float


@dataclass(frozen=True)
class Gather:
    input: frozenset[str]  # "dtmf", "speech" or both.
    action: str
    timeout: int
    max_speech_time: int
    hints: tuple[str, ...]
    num_digits: int | None
    finish_on_key: str
    action_on_empty_result: bool
    nested: tuple[Say | Pause, ...]
    attributes: dict[str, str]  # As written.

    @property
    def speech(self) -> bool:
        return "speech" in self.input

    @property
    def cue(self) -> str:
        return " ".join(verb.text for verb in self.nested if isinstance(verb, Say))

    def take(self, keys: str) -> tuple[str, bool]:
        """The digits that these keys amount to, and whether they close the Gather at once."""
        keys = keys[: self.num_digits]
        if self.finish_on_key and self.finish_on_key in keys:
            return keys.partition(self.finish_on_key)[0], True
        return keys, len(keys) == self.num_digits


@dataclass(frozen=True)
class Dial:
    """A Dial into a conference, which is the only kind that the stand-in knows."""

    name: str
    action: str  # Empty: the next verb runs afterwards.
    time_limit: int
    hangup_on_star: bool
    muted: bool
    starts: bool
    ends_on_exit: bool
    label: str
    max_participants: int
    wait_url: str
    status_callback: str
    events: frozenset[str]
    attributes: dict[str, str]  # Of both tags, as written.


@dataclass(frozen=True)
class Redirect:
    url: str


@dataclass(frozen=True)
class Hangup:
    pass


@dataclass(frozen=True)
class Text:
    body: str
    to: str | None = None
    status_callback: str = ""


Verb = Say | Pause | Gather | Dial | Redirect | Hangup
