"""One incoming call: runs the server's TwiML until it rests at a Gather or ends."""

import re
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wordline.sim.account import new_sid
from wordline.sim.transport import Reply
from wordline.sim.twiml import Gather, Hangup, Pause, Redirect, Say, TwimlError, Verb, read_voice
from wordline.sim.webhooks import FETCH_FAILED, Request, Webhooks, places

KEYS = re.compile(r"[0-9*#]+")
_MOST_REDIRECTS = 100  # Twilio has no such limit; without one a loop would hang its test.


class Call:
    """Each action returns what the caller hears next. A TwimlError also ends the call."""

    def __init__(
        self,
        webhooks: Webhooks,
        caller: str,
        clock: Callable[[], float],
        sleep: Callable[[float], None],
        *,
        speaking_time: bool,
    ) -> None:
        self.sid = new_sid("CA")
        self.gather: Gather | None = None
        self.spoken: list[str] = []
        self.heard = ""  # What the latest action returned.
        self.prompt_seconds = 0.0  # How long that takes to play, pauses included.
        self.seconds_spoken = 0.0
        self.speech_gathers = 0
        self.characters: Counter[str] = Counter()  # By the voice's price band.
        self.reply: Reply | None = None  # The latest TwiML.
        self._webhooks = webhooks
        self._clock = clock
        self._sleep = sleep
        self._speaking_time = speaking_time
        self._lock = threading.Lock()
        self._verbs: deque[Verb] = deque()
        self._request: Request | None = None
        self._started_at = clock()
        self._ended_at: float | None = None
        called = webhooks.account.line.phone_number
        self._form = {"CallSid": self.sid, "Direction": "inbound"}
        self._form |= places(From=caller, Caller=caller, To=called, Called=called)

    @property
    def ended(self) -> bool:
        return self._ended_at is not None

    @property
    def duration(self) -> float:
        return (self._clock() if self._ended_at is None else self._ended_at) - self._started_at

    def ring(self) -> str:
        with self._action():
            url, _ = self._webhooks.account.voice_urls()
            self._post(url, {"CallStatus": "ringing", "CallToken": new_sid("")})
        return self.heard

    def say(self, transcript: str, confidence: float | None = 0.9) -> str:
        """Speak. A keypad-only Gather doesn't hear it, and times out."""
        with self._answer() as gather:
            if gather.speech and transcript:
                result = {"SpeechResult": transcript, "Language": "en-US"}
                if confidence is not None:
                    result["Confidence"] = str(confidence)
                self._post(gather.action, result)
            else:
                self._time_out(gather)
        return self.heard

    def press(self, keys: str) -> str:
        """Press keys. Those after the one that closes the Gather are lost."""
        if not KEYS.fullmatch(keys):
            raise ValueError(f"A keypad has only digits, * and #, not {keys!r}")
        with self._answer() as gather:
            if "dtmf" in gather.input:
                self._key_in(gather, keys)
            else:
                self._time_out(gather)
        return self.heard

    def wait(self) -> str:
        """Stay silent for the whole of the Gather's timeout."""
        with self._answer() as gather:
            self._time_out(gather)
        return self.heard

    def resend(self) -> str:
        """Repeat the last webhook unchanged, as Twilio does when a reply is lost."""
        with self._action():
            if self._request is None:
                raise RuntimeError("The call has sent nothing yet")
            self._fetch(self._request)
        return self.heard

    def hang_up(self, notify: bool = True) -> None:
        """End the call. Without `notify`, the status callback is lost on the way."""
        with self._lock:
            self._end(notify)

    @contextmanager
    def _action(self) -> Iterator[None]:
        with self._lock:
            if self.ended:
                raise RuntimeError(f"The call has ended, after {self.heard!r}")
            start, self.prompt_seconds = len(self.spoken), 0.0
            try:
                yield
                self._run()
            except TwimlError:
                self._end()
                raise
            finally:
                self.heard = " ".join(self.spoken[start:])

    @contextmanager
    def _answer(self) -> Iterator[Gather]:
        with self._action():
            if self.gather is None:
                raise RuntimeError("No Gather is open")
            yield self.gather

    def _key_in(self, gather: Gather, keys: str) -> None:
        digits, closed = gather.take(keys)
        if not closed:
            self._sleep(gather.timeout)
        if digits:
            key = gather.finish_on_key if closed and len(digits) != gather.num_digits else ""
            self._post(gather.action, {"Digits": digits, "FinishedOnKey": key, "msg": "Gather End"})
        elif gather.action_on_empty_result:
            self._post(gather.action, {"Digits": "", "FinishedOnKey": gather.finish_on_key})

    def _time_out(self, gather: Gather) -> None:
        self._sleep(gather.timeout)
        if gather.action_on_empty_result:
            # An empty result may be missing or blank, so the server gets to see both.
            self._post(gather.action, {} if gather.speech else {"Digits": "", "FinishedOnKey": ""})

    def _post(self, url: str, fields: dict[str, str]) -> None:
        self._fetch(
            self._webhooks.request(url, self._form | {"CallStatus": "in-progress"} | fields)
        )

    def _fetch(self, request: Request) -> None:
        self._request = request
        _, fallback = self._webhooks.account.voice_urls()
        self.reply = reply = self._webhooks.fetch(request, fallback)
        if not reply.ok:
            raise TwimlError(f"{request.url!r} answered HTTP {reply.status} ({FETCH_FAILED})")
        self._verbs = deque(read_voice(reply, request.url))

    def _run(self) -> None:
        self.gather = None
        redirects = 0
        while self._verbs:
            match verb := self._verbs.popleft():
                case Say() | Pause():
                    self._play(verb)
                case Gather():
                    for sound in verb.nested:
                        self._play(sound)
                    self.speech_gathers += verb.speech
                    self.gather = verb
                    return
                case Redirect(url):
                    if (redirects := redirects + 1) > _MOST_REDIRECTS:
                        raise TwimlError(f"{_MOST_REDIRECTS} redirects without a <Gather>")
                    self._post(url, {})
                case Hangup():
                    break
        self._end()

    def _play(self, sound: Say | Pause) -> None:
        self.prompt_seconds += sound.seconds
        if isinstance(sound, Say):
            self.spoken.append(sound.text)
            self.seconds_spoken += sound.seconds
            self.characters[sound.tier] += len(sound.text)
        if self._speaking_time or isinstance(sound, Pause):
            self._sleep(sound.seconds)

    def _end(self, notify: bool = True) -> None:
        if self.ended:
            return
        self.gather, self._ended_at = None, self._clock()
        if notify and (url := self._webhooks.account.line.status_callback):
            status = {
                "CallStatus": "completed",
                "CallDuration": str(round(self.duration)),
                "CallbackSource": "call-progress-events",
                "SequenceNumber": "0",
            }
            self._webhooks.fetch(self._webhooks.request(url, self._form | status))
