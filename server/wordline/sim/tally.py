"""What a phone's traffic would cost, in dollars."""

from dataclasses import dataclass

from wordline import prices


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
        spoken = (prices.HUNDRED_CHARACTERS[t] * n for t, n in self.characters_by_tier.items())
        return {
            "texts": self.segments_in * prices.SEGMENT_IN + self.segments_out * prices.SEGMENT_OUT,
            "minutes": self.minutes * prices.MINUTE,
            "ringing": self.minutes_out * prices.MINUTE_OUT
            + self.machine_detections * prices.MACHINE_DETECTION,
            "conference": self.conference_minutes * prices.CONFERENCE_MINUTE,
            "listening": self.speech_gathers * prices.SPEECH_GATHER,
            "speaking": sum(spoken) / 100,
        }

    @property
    def dollars(self) -> float:
        return sum(self.costs.values())
