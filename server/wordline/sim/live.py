"""A phone in a person's hand: real time, and one log of all that it sends and hears."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, NamedTuple

from wordline.segments import segments
from wordline.sim.call import KEYS, Call, NoCallError
from wordline.sim.phone import Phone
from wordline.sim.ring import Ring
from wordline.sim.twiml import MOST_CHARACTERS, TwimlError
from wordline.sim.verbs import Gather

Kind = Literal["sent", "received", "stock", "prompt", "said", "keyed", "overheard", "ring", "note"]

_KEY_GAP = 5  # Seconds after the last key at which an unfinished entry is sent.
_MOST_STARS = 3


class Entry(NamedTuple):
    kind: Kind
    text: str
    segments: int = 0
    speaker: str = ""  # The number of whoever was overheard in a conference.


_MISSED = Entry("note", "Missed call")


def _never_sleep(seconds: float) -> None:
    pass


class LivePhone:
    """Never sleeps: its owner calls `tick` often, and timeouts fall due by the clock."""

    def __init__(self, phone: Phone) -> None:
        self.phone = phone
        self.log: list[Entry] = []
        self.keys = ""  # Pressed, but not yet sent.
        self.call: Call | None = None  # Until its end has been logged.
        self._ring: Ring | None = None
        self._timed: Gather | None = None  # The Gather that `_quiet_from` is for.
        self._quiet_from = 0.0
        self._lock = threading.Lock()

    @property
    def ringing(self) -> bool:
        return self._ring is not None

    def text(self, body: str) -> None:
        with self._lock:
            self._catch_up()
            body = body[:MOST_CHARACTERS]
            self.log.append(Entry("sent", body, segments(body)))
            try:
                if not (reply := self.phone.text(body)).ok:
                    self._note(f"The server answered HTTP {reply.status}.")
            except TwimlError as error:
                self._note(f"Application error: {error}")
            self._catch_up()

    def dial(self) -> None:
        with self._lock:
            if not self.call:
                self._note("Calling Wordline")
                self._connect(lambda: self.phone.call(sleep=_never_sleep))

    def answer(self) -> None:
        with self._lock:
            self._connect(lambda: self.phone.answer(sleep=_never_sleep))

    def decline(self) -> None:
        with self._lock:
            self.phone.decline()
            self._ring = None
            self._note("Call declined")

    def say(self, words: str, confidence: float | None = 0.9) -> None:
        """Speak. If only the keypad is live, first press * to make the game listen."""
        with self._lock:
            call = self._live_call()
            self.log.append(Entry("said", words))
            if call.participant:
                self._act(lambda: call.say(words))
                return
            for _ in range(_MOST_STARS):
                if call.gather and not call.gather.speech:
                    self._act(lambda: call.press("*"))
            if call.gather and call.gather.speech:
                self._act(lambda: call.say(words, confidence))
            else:
                self._note("The game wasn't listening, so it didn't hear that.")

    def press(self, keys: str, *, last: bool = False) -> None:
        """Add keys to the entry. It is sent once it closes the Gather, or if these are the last."""
        if not KEYS.fullmatch(keys):
            raise ValueError(f"A keypad has only digits, * and #, not {keys!r}")
        with self._lock:
            call = self._live_call()
            self.keys += keys
            self._quiet_from = self.phone.clock()
            if last or not (gather := call.gather) or gather.take(self.keys)[1]:
                self._send_keys(call)

    def stay_silent(self) -> None:
        """Let the Gather time out now."""
        with self._lock:
            self._act(self._live_call().wait)

    def hang_up(self) -> None:
        with self._lock:
            if self.call:
                self.call.hang_up()
                self._catch_up()

    def tick(self, *, prompting: bool = False, answering: bool = False) -> None:
        """Log what has come, and time the Gather out if that is due.

        The timeout starts only once the prompt has been spoken, and waits for an answer under way.
        """
        with self._lock:
            self._catch_up()
            if not (self.call and (gather := self._timed)):
                return
            now = self.phone.clock()
            if prompting:
                self._quiet_from = max(self._quiet_from, now)
            quiet = now - self._quiet_from
            if self.keys and quiet >= min(gather.timeout, _KEY_GAP):
                self._send_keys(self.call)
            elif quiet >= gather.timeout and not answering:
                self._act(self.call.wait)

    def _live_call(self) -> Call:
        self._catch_up()
        if self.call is None:
            raise NoCallError("The call has ended.")
        return self.call

    def _connect(self, start: Callable[[], Call]) -> None:
        with suppress(TwimlError):  # It is the call's `error`.
            start()
        self._ring = None
        self.call = call = self.phone.calls[-1]
        self._act(lambda: call.heard)

    def _send_keys(self, call: Call) -> None:
        self.log.append(Entry("keyed", keys := self.keys))
        self._act(lambda: call.press(keys))

    def _act(self, action: Callable[[], str]) -> None:
        self.keys, self._timed = "", None
        with suppress(TwimlError, NoCallError):  # Either way the call is over, which is logged.
            if heard := action():
                self.log.append(Entry("prompt", heard))
        self._catch_up()

    def _catch_up(self) -> None:
        """Log whatever has happened to the phone since it was last looked at."""
        for message in self.phone.unread():
            kind: Kind = "stock" if message.stock else "received"
            self.log.append(Entry(kind, message.body, message.segments))
        if self.call:
            self._follow(self.call)
        if (ring := self.phone.ring) is not self._ring:
            self.log.append(Entry("ring", "Wordline is calling") if ring else _MISSED)
            self._ring = ring

    def _follow(self, call: Call) -> None:
        ended = call.ended  # Asked first, so that its last words are among the unheard.
        for text, speaker in call.unheard():
            self.log.append(Entry("overheard" if speaker else "prompt", text, speaker=speaker))
        if (gather := call.gather) is not self._timed:
            self.keys, self._timed = "", gather
            self._quiet_from = self.phone.clock() + call.prompt_seconds
        if ended:
            if call.error:
                self._note(f"Application error: {call.error}")
            self._note("Call ended")
            self.call = None

    def _note(self, text: str) -> None:
        self.log.append(Entry("note", text))
