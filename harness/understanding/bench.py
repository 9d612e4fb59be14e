"""Each case on a phone of its own, through signed webhooks."""

import time
from contextlib import contextmanager
from itertools import count
from typing import NamedTuple
from unittest.mock import patch

from harness.understanding import judge
from harness.understanding.cases import NOTHING, Case
from harness.understanding.judge import Snapshot
from harness.understanding.situations import CHANNELS, SITUATIONS, Visitor
from wordline.dialog.sms import inbound
from wordline.dialog.voice import calling
from wordline.language import intents

MUST_ANSWER = ("greeting", "who", "lobby", "over")
_COMPANY = ("bot", "here", "friend")


class Result(NamedTuple):
    case: Case
    channel: str
    got: str
    right: bool
    replies: tuple[str, ...]
    cpu_seconds: float | None  # In `understand`, unless the input never reached it.

    @property
    def wrongly_silent(self):
        opted_out = self.got == "stop_texts"
        return self.case.situation in MUST_ANSWER and not (self.replies[0] or opted_out)


def run(rig, cases):
    numbers = (f"+1202{2_000_000 + n}" for n in count())
    for case in cases:
        for channel in CHANNELS:
            if (case.wanted, channel) == ("stop_texts", "call"):
                continue  # A caller is never texted.
            phones = [rig.player(label, next(numbers)) for label in ("Ann", "Bob")]
            visitor = Visitor(channel, *phones)
            SITUATIONS[case.situation](visitor)
            yield _try(visitor, case)
            _clear(rig)


def _try(visitor, case):
    player = visitor.player
    words = case.text if visitor.channel == "text" else case.transcript
    if "{code}" in words:
        visitor.friend.text("NEW AXE", after=0)
        words = words.replace("{code}", visitor.friend.view["code"])
    before = Snapshot.of(player)
    with _timing_understand() as seconds:
        replies = [visitor.send(words)]
    got = (_overheard if case.wanted == NOTHING else _followed_up)(visitor, case, before, replies)
    right = judge.is_wanted(case.wanted, got) or (got == "quiz" and "quiz" in words.lower())
    texts = tuple(map(str, replies))
    return Result(case, visitor.channel, got, right, texts, sum(seconds) if seconds else None)


def _overheard(visitor, case, before, replies):
    """Nobody answers what we say to talk, and on a call that silence may count as a yes."""
    player = visitor.player
    if player.call and player.call.ended:
        return "goodbye"
    if "confirm.read_back" in replies[0].keys:
        replies.append(player.listen())
    return judge.change(before, Snapshot.of(player), replies[-1]) or NOTHING


def _followed_up(visitor, case, before, replies):
    """Agree to one confirmation, or the first of a list. Pick a game if only that is missing."""

    def result():
        return judge.result(before, Snapshot.of(visitor.player), replies[-1], case.slot)

    if result() == "asks" and case.situation != "confirming":
        replies.append(visitor.send("1" if "confirm.choose" in replies[0].keys else "yes"))
    if result() == "menu" and case.wanted in _COMPANY:
        replies.append(visitor.send("1"))
    return "daily" if "daily.started" in replies[-1].keys else result()


@contextmanager
def _timing_understand():
    seconds, understand = [], inbound.understand

    def timed(utterance):
        intents.chances.cache_clear()  # The same line is tried in several situations.
        began = time.thread_time()
        reading = understand(utterance)
        seconds.append(time.thread_time() - began)
        return reading

    with patch.object(inbound, "understand", timed), patch.object(calling, "understand", timed):
        yield seconds


def _clear(rig):
    """Leave no call, timer or spending behind, so that one rig serves every case."""
    for player in rig.players:
        if player.call and not player.call.ended:
            player.hang_up()
    rig.store.redis.delete(*rig.stored_keys())
    for kept in (rig.players, rig.rendered, rig.log):
        kept.clear()
