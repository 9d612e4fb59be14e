"""Twilio's US list prices of October 2026, in dollars."""

SEGMENT_IN = 0.0083
SEGMENT_OUT = 0.0083 + 0.0045  # Carriers add between 0.0035 and 0.005.
MINUTE = 0.0085
MINUTE_OUT = 0.014
CONFERENCE_MINUTE = 0.0018  # For each person, on top of their call.
MACHINE_DETECTION = 0.0075  # For each answered call. From memory, unlike the rest.
SPEECH_GATHER = 0.02  # Counted even when nobody speaks, since Twilio may bill those too.
HUNDRED_CHARACTERS = {"basic": 0.0, "standard": 0.0008, "neural": 0.0032, "generative": 0.013}


def tier(voice: str) -> str:
    """Which of the prices for speech a voice has."""
    if "Generative" in voice or "Chirp" in voice:
        return "generative"
    if "Neural" in voice or "Wavenet" in voice:
        return "neural"
    return "standard" if "." in voice else "basic"
