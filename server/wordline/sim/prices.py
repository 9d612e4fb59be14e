"""What a phone's traffic would cost, at Twilio's US list prices of October 2026, in dollars."""

from dataclasses import dataclass

SEGMENT_IN = 0.0083
SEGMENT_OUT = 0.0083 + 0.0045  # Carriers add between 0.0035 and 0.005.
MINUTE = 0.0085
MINUTE_OUT = 0.014
CONFERENCE_MINUTE = 0.0018  # For each person, on top of their call.
MACHINE_DETECTION = 0.0075  # For each answered call. From memory, unlike the rest.
SPEECH_GATHER = 0.02  # Counted even when nobody speaks, since Twilio may bill those too.
HUNDRED_CHARACTERS = {"basic": 0.0, "standard": 0.0008, "neural": 0.0032, "generative": 0.013}


@dataclass(frozen=True)
class Tally:
    segments_in: int  # From the phone to the game.
    segments_out: int
    minutes: int  # Of calls from the phone. Each call is rounded up.
    speech_gathers: int
    characters_by_tier: dict[str, int]
    minutes_out: int = 0  # Of calls to the phone. One that nothing answers is free.
    machine_detections: int = 0
    conference_minutes: int = 0

    @property
    def characters(self) -> int:
        return sum(self.characters_by_tier.values())

    @property
    def costs(self) -> dict[str, float]:
        spoken = self.characters_by_tier.items()
        return {
            "texts": self.segments_in * SEGMENT_IN + self.segments_out * SEGMENT_OUT,
            "minutes": self.minutes * MINUTE,
            "ringing": self.minutes_out * MINUTE_OUT + self.machine_detections * MACHINE_DETECTION,
            "conference": self.conference_minutes * CONFERENCE_MINUTE,
            "listening": self.speech_gathers * SPEECH_GATHER,
            "speaking": sum(HUNDRED_CHARACTERS[tier] * count / 100 for tier, count in spoken),
        }

    @property
    def dollars(self) -> float:
        return sum(self.costs.values())
