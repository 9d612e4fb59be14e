"""What a Gather makes of speech, keys and noise: how long it stays open, and what it posts."""

from collections import deque
from typing import NamedTuple

from wordline.sim.verbs import Gather

NOISE_CONFIDENCE = 0.3


class Press(NamedTuple):
    at: float
    key: str


class Result(NamedTuple):
    seconds: float
    fields: dict[str, str] | None  # None: nothing is posted, and the next verb runs.


def silence(gather: Gather) -> Result:
    return Result(gather.timeout, _empty(gather))


def speech(gather: Gather, transcript: str, confidence: float | None, noise: str | None) -> Result:
    """Noise never pauses, so it holds the Gather for as long as speech may last."""
    if not gather.speech or (noise is None and not transcript):
        return silence(gather)
    seconds = 0 if noise is None else gather.max_speech_time
    if not (words := " ".join(filter(None, [noise, transcript]))):
        return Result(seconds, _empty(gather))
    fields = {"SpeechResult": words, "Language": "en-US"}
    if confidence is not None:
        fields["Confidence"] = str(confidence if transcript else NOISE_CONFIDENCE)
    return Result(seconds, fields)


def keys(gather: Gather, presses: deque[Press], now: float, noise: str | None) -> Result:
    """Take from `presses` those that this Gather gets. Noise is detected first, and gets it all."""
    if "dtmf" not in gather.input or (gather.speech and noise is not None):
        return speech(gather, "", NOISE_CONFIDENCE, noise)
    entry, digits, closed, last_at = "", "", False, now
    while presses and not closed and presses[0].at - last_at < gather.timeout:
        press = presses.popleft()
        entry, last_at = entry + press.key, max(last_at, press.at)
        digits, closed = gather.take(entry)
    if not entry:
        return silence(gather)
    seconds = last_at - now + (0 if closed else gather.timeout)
    finish = gather.finish_on_key if entry != digits else ""
    fields = {"Digits": digits, "FinishedOnKey": finish}
    if digits:
        return Result(seconds, fields | {"msg": "Gather End"})
    return Result(seconds, fields if gather.action_on_empty_result else None)


def _empty(gather: Gather) -> dict[str, str] | None:
    if not gather.action_on_empty_result:
        return None
    # An empty result may be missing or blank, so the server gets to see both.
    return {} if gather.speech else {"Digits": "", "FinishedOnKey": ""}
