"""Which of the built-in questions somebody has met, in a form small enough to store anywhere."""

from collections.abc import Mapping

from wordline.decks.question import Category

Met = dict[Category, str]  # For each category, a number in hex whose bit N stands for card N.


def bits(met: Mapping[Category, str], category: Category) -> int:
    return int(met.get(category, "0"), 16)


def merged(earlier: Met, latest: Met, cards: int) -> Met:
    """Both together. A category of `cards` questions that is used up starts over from `latest`."""
    every, both = (1 << cards) - 1, dict(earlier)
    for category in latest:
        union = bits(earlier, category) | bits(latest, category)
        both[category] = latest[category] if union & every == every else f"{union:x}"
    return both
