"""An answered call: runs the server's TwiML until it rests at a Gather or a conference, or ends."""

import math
import re
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from wordline.sim import listening
from wordline.sim.conference import Participant
from wordline.sim.leg import Leg
from wordline.sim.listening import Press, Result
from wordline.sim.switchboard import Switchboard
from wordline.sim.transport import Reply
from wordline.sim.twiml import TwimlError, read_voice, read_waiting
from wordline.sim.verbs import Dial, Gather, Hangup, Pause, Redirect, Say, Verb
from wordline.sim.webhooks import FETCH_FAILED, Request

KEYS = re.compile(r"[0-9*#]+")
TURNAROUND = 0.25  # Seconds between one Gather and the next, at the least. Keys then are lost.
_LULL = 5  # Seconds of silence in a conference.
_MOST_REDIRECTS = 100  # Twilio has no such limit; without one a loop would hang its test.


class NoCallError(RuntimeError):
    """The call is over, or is no longer ringing."""


class Heard(NamedTuple):
    text: str
    speaker: str = ""  # The number of somebody in the conference. Otherwise it is the server.


class Call:
    """Each action returns what the caller hears next. A TwimlError also ends the call.

    What reaches the caller unasked takes no time on the clock, and waits in `unheard`.
    """

    def __init__(
        self,
        switchboard: Switchboard,
        leg: Leg,
        sleep: Callable[[float], None],
        *,
        speaking_time: bool = True,
    ) -> None:
        self.leg = leg
        self.sid = leg.sid
        self.gather: Gather | None = None
        self.participant: Participant | None = None  # While in a conference.
        # A noisy room, as the words that the recogniser makes of it, if any. None is a quiet one.
        self.noise: str | None = None
        self.spoken: list[str] = []
        self.heard = ""  # What the server last said.
        self.prompt_seconds = 0.0  # How long that takes to play, pauses included.
        self.seconds_spoken = 0.0
        self.speech_gathers = 0
        self.characters: Counter[str] = Counter()  # By the voice's price band.
        self.conference_seconds: list[float] = []  # Of each stay that is over.
        self.reply: Reply | None = None  # The latest TwiML.
        self.error: TwimlError | None = None
        self._agenda, self._conferences = switchboard.agenda, switchboard.conferences
        self._clock = self._agenda.clock
        self._sleep = sleep
        self._speaking_time = speaking_time
        self._lock = threading.RLock()
        self._verbs: deque[Verb] = deque()
        self._presses: deque[Press] = deque()  # Timed by `_elapsed`.
        self._elapsed = 0.0  # All that has played or been waited for, on the clock or not.
        self._unasked = False
        self._unheard: deque[Heard] = deque()
        self._request: Request | None = None
        self._started_at = self._clock()
        self._ended_at: float | None = None
        switchboard.calls[leg.sid] = self

    @property
    def ended(self) -> bool:
        return self._ended_at is not None

    @property
    def duration(self) -> float:
        return (self._clock() if self._ended_at is None else self._ended_at) - self._started_at

    def start(self, source: str | list[Verb], fields: dict[str, str]) -> None:
        """Run the first TwiML, which is at a URL or was given inline."""
        with self._action():
            self.leg.status = "in-progress"
            self.leg.report(self._clock())
            self._load(source, fields)

    def say(self, transcript: str, confidence: float | None = 0.9) -> str:
        """Speak. A keypad-only Gather doesn't hear it, and in a conference only the others do."""
        with self._action():
            if self.participant:
                self._conferences.speak(self.participant, transcript)
            elif gather := self.gather:
                self._close(gather, listening.speech(gather, transcript, confidence, self.noise))
        return self.heard

    def press(self, keys: str, gap: float = 0) -> str:
        """Press keys, `gap` seconds apart.

        One that comes after its Gather has closed goes to the next, if that is open by then, and
        cuts its nested prompt short. Otherwise it is lost. In a conference only * can matter.
        """
        if not KEYS.fullmatch(keys):
            raise ValueError(f"A keypad has only digits, * and #, not {keys!r}")
        with self._action():
            if gather := self.gather:
                self._presses += (Press(self._elapsed + n * gap, key) for n, key in enumerate(keys))
                self._key_in(gather)
            elif self.participant and self.participant.dial.hangup_on_star and "*" in keys:
                self._finish_dial(self.participant)
        return self.heard

    def wait(self) -> str:
        """Stay silent for the whole of the Gather, or for a few seconds of a conference."""
        with self._action():
            if self.participant:
                left = self.participant.joined_at + self.participant.dial.time_limit - self._clock()
                self._pass(max(0, min(left, _LULL)))
                if left <= _LULL:
                    self._finish_dial(self.participant)
            elif gather := self.gather:
                unsure = listening.NOISE_CONFIDENCE
                self._close(gather, listening.speech(gather, "", unsure, self.noise))
        return self.heard

    def resend(self) -> str:
        """Repeat the last webhook unchanged, as Twilio does when a reply is lost."""
        with self._action():
            if self._request is None:
                raise RuntimeError("The call has sent nothing yet")
            if self.participant:
                self._leave(self.participant)
            self._verbs = deque(read_voice(self._fetch(self._request), self._request.url))
        return self.heard

    def hang_up(self, notify: bool = True) -> None:
        """End the call. Without `notify`, the status callback is lost on the way."""
        with self._lock:
            self._end(notify)

    def unheard(self) -> list[Heard]:
        """What has come unasked since this was last called."""
        with self._lock:
            return [self._unheard.popleft() for _ in range(len(self._unheard))]

    def redirect(self, source: str | list[Verb]) -> None:
        """Drop the running verb for other TwiML, as an update by REST does."""
        with self._lock:
            if self.ended:
                return
            with self._action(unasked=True):
                if participant := self.participant:
                    outcome = self._leave(participant, "participant_updated_via_api")
                    if self._conferences.action_after_update:
                        self._notify(participant.dial.action, outcome)
                self._load(source, {})

    @contextmanager
    def _action(self, *, unasked: bool = False) -> Iterator[None]:
        with self._lock:
            if self.ended:
                raise NoCallError(f"The call has ended, after {self.heard!r}")
            start, self.prompt_seconds, self._unasked = len(self.spoken), 0.0, unasked
            try:
                yield
                self._run()
            except TwimlError as error:
                self.error = error
                self._end()
                raise
            finally:
                self._presses.clear()
                self.heard = " ".join(self.spoken[start:])
                if unasked and self.heard:
                    self._unheard.append(Heard(self.heard))

    def _load(self, source: str | list[Verb], fields: dict[str, str]) -> None:
        if isinstance(source, str):
            self._request = self.leg.request(source, fields)
            source = read_voice(self._fetch(self._request), source)
        self._verbs = deque(source)

    def _fetch(self, request: Request) -> Reply:
        self.reply = reply = self.leg.webhooks.fetch(request, self.leg.fallback_url)
        if not reply.ok:
            raise TwimlError(f"{request.url!r} answered HTTP {reply.status} ({FETCH_FAILED})")
        return reply

    def _notify(self, url: str, fields: dict[str, str]) -> None:
        """A webhook whose reply comes too late to matter."""
        if url:
            self.leg.webhooks.fetch(self.leg.request(url, fields))

    def _run(self) -> None:
        self.gather = None
        redirects = 0
        while self._verbs and not self.participant:
            match verb := self._verbs.popleft():
                case Say() | Pause():
                    self._play(verb, verb.seconds)
                case Gather():
                    self._open(verb)
                    if not self._presses:
                        self.gather = verb
                        return
                    self._key_in(verb)
                case Dial():
                    self._join(verb)
                case Redirect(url):
                    if (redirects := redirects + 1) > _MOST_REDIRECTS:
                        raise TwimlError(f"{_MOST_REDIRECTS} redirects without a <Gather>")
                    self._load(url, {})
                case Hangup():
                    break
        if not self.participant:
            self._end()

    def _open(self, gather: Gather) -> None:
        self.speech_gathers += gather.speech
        while self._presses and self._presses[0].at < self._elapsed + TURNAROUND:
            self._presses.popleft()
        cut_at = self._presses[0].at if self._presses and "dtmf" in gather.input else math.inf
        for sound in gather.nested:
            if self._elapsed < cut_at:
                self._play(sound, min(sound.seconds, cut_at - self._elapsed))

    def _key_in(self, gather: Gather) -> None:
        self._close(gather, listening.keys(gather, self._presses, self._elapsed, self.noise))

    def _close(self, gather: Gather, result: Result) -> None:
        self._pass(result.seconds)
        if result.fields is not None:
            self._load(gather.action, result.fields)

    def _join(self, dial: Dial) -> None:
        def hear(words: str, speaker: str) -> None:
            self._unheard.append(Heard(words, speaker))

        participant = self._conferences.join(self.leg, dial, hear, self._dismiss)
        self.participant = participant
        self._agenda.after(dial.time_limit, lambda: self._dismiss(participant))
        if dial.wait_url and not participant.conference.started:
            reply = self._fetch(self.leg.request(dial.wait_url, {}))
            for sound in read_waiting(reply, dial.wait_url):
                self._play(sound, 0)  # It plays while they wait, and holds nothing up.

    def _dismiss(self, participant: Participant) -> None:
        with self._lock:
            if self.participant is participant:
                with self._action(unasked=True):
                    self._finish_dial(participant)

    def _finish_dial(self, participant: Participant) -> None:
        outcome = self._leave(participant)
        if participant.dial.action:
            self._load(participant.dial.action, outcome)

    def _leave(self, participant: Participant, why: str = "participant_hung_up") -> dict[str, str]:
        self.participant = None
        self.conference_seconds.append(self._clock() - participant.joined_at)
        return self._conferences.leave(participant, why)

    def _play(self, sound: Say | Pause, seconds: float) -> None:
        self.prompt_seconds += seconds
        if isinstance(sound, Say):
            self.spoken.append(sound.text)
            self.seconds_spoken += seconds
            self.characters[sound.tier] += len(sound.text)
        self._pass(seconds, on_clock=self._speaking_time or isinstance(sound, Pause))

    def _pass(self, seconds: float, *, on_clock: bool = True) -> None:
        self._elapsed += seconds
        if on_clock and not self._unasked:
            self._sleep(seconds)

    def _end(self, notify: bool = True) -> None:
        if self.ended:
            return
        self.gather, self._ended_at, self.leg.status = None, self._clock(), "completed"
        if participant := self.participant:
            outcome = self._leave(participant)
            if notify:
                self._notify(participant.dial.action, outcome)
        if notify:
            self.leg.report(self._clock(), self.duration)
