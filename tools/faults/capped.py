"""A phone that starts the run just under its caps, and goes on texting and ringing past them."""

from collections.abc import Iterator
from datetime import datetime

from tools.faults.checks import Figures
from tools.faults.network import Network
from wordline.dialog.prompts import render, say
from wordline.segments import segments
from wordline.settings import Settings
from wordline.store.transaction import Store

NUMBER = "+12025550197"
_SETTINGS = Settings.model_construct()
_SEGMENTS_LEFT, _MINUTES_LEFT = 6, 2
_TEXTS, _CALLS = 14, 6
_NOTICE = render(say("general.capped"), "text")


def spend_most(store: Store) -> None:
    key = store.keys.spend(datetime.now(_SETTINGS.wordline_timezone).date().isoformat())
    used = _SETTINGS.wordline_phone_daily_segments - _SEGMENTS_LEFT
    seconds = (_SETTINGS.wordline_phone_daily_call_minutes - _MINUTES_LEFT) * 60
    counts = {f"segments:{NUMBER}": used, f"received:{NUMBER}": used, f"calls:{NUMBER}": seconds}
    store.redis.hset(key, mapping=counts)
    store.redis.expire(key, 24 * 60 * 60)


def overspend(network: Network) -> None:
    phone = network.stand_in.phone(NUMBER)
    for count in range(_TEXTS):
        phone.text("RULES" if count % 2 else f"NAME Di{'e' * count}")
        network.closed.wait(0.8)  # Or the replies would merge, and stay under the cap.
    for _ in range(_CALLS):
        phone.call(speaking_time=False).hang_up()


def check(network: Network, figures: Figures) -> Iterator[str]:
    """It was told of each cap, once, and got nothing past either."""
    sent = [message.body for message in network.sent[NUMBER]]
    known = [body for place, body in enumerate(sent) if place not in network.unknown[NUMBER]]
    figures["notices of a cap"] = sent.count(_NOTICE)
    if sent[-1:] != [_NOTICE] or known.count(_NOTICE) > 1:
        yield f"a phone at its cap on texts was sent {sent}"
    # A notice whose outcome is unknown is repeated, whatever the cap.
    if (count := sum(segments(body) for body in sent if body != _NOTICE)) >= _SEGMENTS_LEFT:
        yield f"a phone with {_SEGMENTS_LEFT} segments left got {count} before its notice"
    greetings = [" ".join(call.spoken) for call in network.stand_in.phone(NUMBER).calls]
    figures["calls refused at a cap"] = greetings.count("")
    welcome = render(say("call.welcome", back=False), "speech")
    sorry = render(say("call.capped", own=True, saved=False), "speech")
    if sum(welcome in each for each in greetings) > _MINUTES_LEFT or greetings.count(sorry) > 1:
        yield f"a phone with {_MINUTES_LEFT} minutes left heard {greetings}"
