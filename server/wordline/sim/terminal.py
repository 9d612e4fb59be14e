"""One phone in the terminal, by text or as a call. While it is texting, it can be rung."""

import io
import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, Queue
from typing import TextIO

from wordline.sim.call import KEYS, NoCallError
from wordline.sim.live import Entry, LivePhone
from wordline.sim.phone import Phone

_TICK = 0.05
_SETTLE_SECONDS = 45  # Longer than the loop guard can make the server hold a text.
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_LAYOUT = {
    "received": "< {}",
    "prompt": "< {}",
    "stock": "< [Twilio] {}",
    "overheard": "< [In the conference] {}",
    "ring": "[{}. Type ANSWER or DECLINE.]",
    "note": "[{}]",
}
_TEXT_HELP = "Type a text and press Enter. Try NEW AXE BOT. Ctrl-D quits."
_CALL_HELP = "Type what you would say. Digits, * and # are keys; Enter alone is silence."


def run_terminal(
    phone: Phone, *, call: bool, lines: TextIO, out: TextIO, settled: Callable[[], bool]
) -> None:
    """Play until the input or the call ends. `settled` says that no text is waiting to go out."""
    terminal = _Terminal(LivePhone(phone), out, settled, typed=lines.isatty())
    with suppress(KeyboardInterrupt, BrokenPipeError):
        try:
            terminal.play(_read_ahead(lines), call=call)
        finally:
            terminal.live.hang_up()
            terminal.show()


class _Terminal:
    def __init__(
        self, live: LivePhone, out: TextIO, settled: Callable[[], bool], *, typed: bool
    ) -> None:
        self.live = live
        self._out = out
        self._settled = settled
        self._typed = typed
        self._shown = 0

    def play(self, lines: Queue[str | None], *, call: bool) -> None:
        if self._typed:
            self._print(Entry("note", _CALL_HELP if call else _TEXT_HELP))
        if call:
            self.live.dial()
        while self.live.call or not call:
            self.show()
            try:
                line = lines.get(timeout=_TICK)
            except Empty:
                self.live.tick()
                continue
            if line is None:
                break
            with suppress(NoCallError):  # The other end was quicker.
                self._enter(line)
            if not self._typed:
                self._settle()
        self._settle()

    def show(self) -> None:
        for entry in self.live.log[self._shown :]:
            self._shown += 1
            if entry.kind in _LAYOUT or not self._typed:  # A terminal echoes for itself.
                self._print(entry)

    def _enter(self, line: str) -> None:
        if self.live.ringing and line.upper() == "ANSWER":
            if self._typed:
                self._print(Entry("note", _CALL_HELP))
            self.live.answer()
        elif self.live.ringing and line.upper() == "DECLINE":
            self.live.decline()
        elif not self.live.call:
            if line:
                self.live.text(line)
        elif not line:
            if not self._typed:
                self._print(Entry("said", "(silence)"))
            self.live.stay_silent()
        elif KEYS.fullmatch(line):
            self.live.press(line, last=True)
        else:
            self.live.say(line)

    def _settle(self) -> None:
        give_up = time.monotonic() + _SETTLE_SECONDS
        while True:
            settled = self._settled()  # Asked first, so that the tick collects the last text.
            self.live.tick(answering=True)
            self.show()
            if settled:
                return
            if time.monotonic() > give_up:
                self._print(Entry("note", "The server still has texts waiting to go out."))
                return
            time.sleep(_TICK / 10)

    def _print(self, entry: Entry) -> None:
        text = _CONTROLS.sub("", entry.text).replace("\n", "\n  ")
        print(_LAYOUT.get(entry.kind, "> {}").format(text), file=self._out, flush=True)


def _read_ahead(lines: TextIO) -> Queue[str | None]:
    """Read in a thread, so that texts and warnings print while the player thinks."""
    if isinstance(lines, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):
            lines.reconfigure(errors="replace")
    queue: Queue[str | None] = Queue(maxsize=1)

    def read() -> None:
        try:
            for line in lines:
                queue.put(line.strip())
        finally:
            queue.put(None)

    threading.Thread(target=read, name="terminal-input", daemon=True).start()
    return queue
