"""The day's use of each cap, and the most that a day can cost."""

import time
from collections.abc import Iterator

from wordline import prices
from wordline.cli.checks.finding import Finding, Level, ok, warning
from wordline.dialog.voice.caps import APOLOGY_MINUTES
from wordline.settings import Settings
from wordline.store import inspection
from wordline.store.transaction import Store

_SPOKEN_A_MINUTE = 1000  # Characters, if the host never stopped talking.


def dearest_day(settings: Settings) -> float:
    """The dollars spent if every cap is met, on a US local number with a neural voice."""
    minutes = settings.wordline_daily_call_minutes + APOLOGY_MINUTES
    speech = _SPOKEN_A_MINUTE / 100 * prices.HUNDRED_CHARACTERS["neural"]
    return (
        settings.wordline_daily_segments * prices.SEGMENT_OUT
        + settings.wordline_daily_listens * prices.SPEECH_GATHER
        + minutes * (prices.MINUTE_OUT + speech)  # Any of them may be a call that we placed.
    )


def caps(store: Store, settings: Settings) -> Iterator[Finding]:
    spent = inspection.spending(store, settings.day(time.time()))

    def busiest(kind: str) -> int:
        return max((n for name, n in spent.items() if name.startswith(f"{kind}:")), default=0)

    minutes, most_minutes = spent.get("calls", 0) // 60, busiest("calls") // 60
    for name, used, what, effect in (
        ("daily_segments", spent.get("segments", 0), "segments sent", "Texts have stopped"),
        ("phone_daily_segments", busiest("segments"), "segments by one phone", "Its texts stop"),
        ("daily_call_minutes", minutes, "call minutes", "Calls are refused"),
        ("phone_daily_call_minutes", most_minutes, "minutes by one phone", "It can't call"),
        ("daily_listens", spent.get("listens", 0), "listens", "Calls go on by keypad"),
    ):
        setting, cap = f"WORDLINE_{name.upper()}", getattr(settings, f"wordline_{name}")
        usage = f"{used:,} of {cap:,} {what} today"
        if used >= cap or f"reached:{setting}:{cap}" in spent:
            yield Finding(
                Level.FAULT if name in ("daily_segments", "daily_call_minutes") else Level.WARNING,
                f"{setting} has been reached: {usage}. {effect}.",
                f"Raise {setting} and restart, or wait for midnight in "
                f"{settings.wordline_timezone.key}.",
            )
        elif any(entry.startswith(f"reached:{setting}") for entry in spent):
            yield warning(
                f"{setting} was reached earlier, and has room now: {usage}.",
                "Restart the server, if you haven't since raising it.",
            )
        else:
            yield ok(f"{usage} ({setting}).")
    yield ok(
        f"The dearest possible day under these caps is ${dearest_day(settings):,.0f} at US list "
        f"prices, and ${prices.SEGMENT_IN} for each segment that comes in."
    )
