"""What a phone's traffic would cost, at Twilio's US list prices of October 2026, in dollars."""

from dataclasses import dataclass

SEGMENT_IN = 0.0083
SEGMENT_OUT = 0.0083 + 0.0045  # Carriers add between 0.0035 and 0.005.
MINUTE = 0.0085
SPEECH_GATHER = 0.02  # Counted even when nobody speaks, since Twilio may bill those too.
HUNDRED_CHARACTERS = {"basic": 0.0, "standard": 0.0008, "neural": 0.0032, "generative": 0.013}


@dataclass(frozen=True)
class Tally:
    segments_in: int  # From the phone to the game.
    segments_out: int
    minutes: int  # Each call is rounded up.
    speech_gathers: int
    characters_by_tier: dict[str, int]

    @property
    def characters(self) -> int:
        return sum(self.characters_by_tier.values())

    @property
    def costs(self) -> dict[str, float]:
        spoken = self.characters_by_tier.items()
        return {
            "texts": self.segments_in * SEGMENT_IN + self.segments_out * SEGMENT_OUT,
            "minutes": self.minutes * MINUTE,
            "listening": self.speech_gathers * SPEECH_GATHER,
            "speaking": sum(HUNDRED_CHARACTERS[tier] * count / 100 for tier, count in spoken),
        }

    @property
    def dollars(self) -> float:
        return sum(self.costs.values())
