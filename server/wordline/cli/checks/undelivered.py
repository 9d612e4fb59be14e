"""The day's undelivered texts, by Twilio's error code."""

import time
from collections.abc import Iterator

from wordline.cli.checks.finding import Finding, ok, warning
from wordline.dialog.counting import Count
from wordline.settings import Settings
from wordline.store import stats
from wordline.store.transaction import Store

_REGISTER = "Finish the registration that docs/deploying.md describes."
_PACE = "Set WORDLINE_SEGMENTS_PER_SECOND to the number's rate, or lower."
_TO_MEND = {
    "14107": ("too many went to one phone at once", "If it goes on, report it as a bug."),
    "30001": ("Twilio's queue overflowed", _PACE),
    "30007": ("a carrier filtered them", "Check that the campaign's samples match the texts."),
    "30022": ("the campaign's rate was passed", _PACE),
    "30023": ("the campaign's daily cap was met", "Lower WORDLINE_DAILY_SEGMENTS to match it."),
    "30032": ("the toll-free number isn't verified", _REGISTER),
    "30034": ("the number has no approved campaign", _REGISTER),
    "30036": ("they expired in Twilio's queue", _PACE),
}
_NOT_OURS = {
    "21610": "the phone has opted out",
    "21614": "the phone isn't a mobile",
    "30003": "the phone was out of reach",
    "30005": "the phone is unknown to its carrier",
    "30006": "the phone is a landline",
}


def today(store: Store, settings: Settings) -> Iterator[Finding]:
    (day,) = stats.read(store, [settings.day(time.time()).isoformat()])
    codes = day.each(Count.UNDELIVERED)
    if not codes:
        yield ok("No text has been reported undelivered today.")
    for code, count in codes.most_common():
        seen = f"{count:,} undelivered today with code {code}"
        if code in _NOT_OURS:
            yield ok(f"{seen}: {_NOT_OURS[code]}.")
        elif code in _TO_MEND:
            yield warning(f"{seen}: {_TO_MEND[code][0]}.", _TO_MEND[code][1])
        else:
            yield warning(f"{seen}.", f"See https://www.twilio.com/docs/api/errors/{code}.")
