"""A phone in a person's hand: real time, and one log of all that it sends and hears."""

import threading
from collections.abc import Callable
from typing import Literal, NamedTuple

from wordline.segments import segments
from wordline.sim.call import KEYS, Call
from wordline.sim.phone import Phone
from wordline.sim.twiml import MOST_CHARACTERS, TwimlError
from wordline.sim.verbs import Gather

Kind = Literal["sent", "received", "stock", "prompt", "said", "keyed", "note"]

_KEY_GAP = 5  # Seconds after the last key at which an unfinished entry is sent.
_MOST_STARS = 3


class Entry(NamedTuple):
    kind: Kind
    text: str
    segments: int = 0


class NoCallError(Exception):
    pass


class LivePhone:
    """Never sleeps: its owner calls `tick` often, and timeouts fall due by the clock."""

    def __init__(self, phone: Phone) -> None:
        self.phone = phone
        self.log: list[Entry] = []
        self.keys = ""  # Pressed, but not yet sent.
        self._call: Call | None = None
        self._quiet_from = 0.0
        self._lock = threading.Lock()

    @property
    def gather(self) -> Gather | None:
        """The open Gather, which there is for as long as a call lasts."""
        return self._call.gather if self._call else None

    def text(self, body: str) -> None:
        with self._lock:
            self._collect_texts()
            body = body[:MOST_CHARACTERS]
            self.log.append(Entry("sent", body, segments(body)))
            try:
                if not (reply := self.phone.text(body)).ok:
                    self._note(f"The server answered HTTP {reply.status}.")
            except TwimlError as error:
                self._note(f"Application error: {error}")
            self._collect_texts()

    def dial(self) -> None:
        def ring() -> str:
            self._call = self.phone.call(sleep=lambda seconds: None)
            return self._call.heard

        with self._lock:
            if not self.gather:
                self._note("Calling Wordline")
                self._act(ring)

    def say(self, words: str, confidence: float | None = 0.9) -> None:
        """Speak. If only the keypad is live, first press * to make the game listen."""
        with self._lock:
            call = self._live_call()
            self.log.append(Entry("said", words))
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
            if last or (call.gather and call.gather.take(self.keys)[1]):
                self._send_keys(call)

    def stay_silent(self) -> None:
        """Let the Gather time out now."""
        with self._lock:
            self._act(self._live_call().wait)

    def hang_up(self) -> None:
        with self._lock:
            if self._call and not self._call.ended:
                self._call.hang_up()
                self.keys = ""
                self._note("Call ended")

    def tick(self, *, prompting: bool = False, answering: bool = False) -> None:
        """Collect new texts, and time the Gather out if that is due.

        The timeout starts only once the prompt has been spoken, and waits for an answer under way.
        """
        with self._lock:
            self._collect_texts()
            if not (self._call and (gather := self.gather)):
                return
            now = self.phone.clock()
            if prompting:
                self._quiet_from = max(self._quiet_from, now)
            quiet = now - self._quiet_from
            if self.keys and quiet >= min(gather.timeout, _KEY_GAP):
                self._send_keys(self._call)
            elif quiet >= gather.timeout and not answering:
                self._act(self._call.wait)

    def _live_call(self) -> Call:
        if self._call is None or self._call.ended:
            raise NoCallError("The call has ended.")
        return self._call

    def _send_keys(self, call: Call) -> None:
        self.log.append(Entry("keyed", keys := self.keys))
        self._act(lambda: call.press(keys))

    def _act(self, action: Callable[[], str]) -> None:
        self.keys = ""
        try:
            if heard := action():
                self.log.append(Entry("prompt", heard))
        except TwimlError as error:
            self._note(f"Application error: {error}")
        if self._call and self.gather:
            self._quiet_from = self.phone.clock() + self._call.prompt_seconds
        else:
            self._note("Call ended")

    def _collect_texts(self) -> None:
        for message in self.phone.unread():
            kind: Kind = "stock" if message.stock else "received"
            self.log.append(Entry(kind, message.body, message.segments))

    def _note(self, text: str) -> None:
        self.log.append(Entry("note", text))
