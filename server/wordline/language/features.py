"""What the sentence models see of a text. Fitting and playing share it, so they can't drift."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from zlib import crc32

from wordline.language.text import tokens
from wordline.words import frequency

MAX_CHARACTERS = 300  # The rest of a longer text is not read.
SENTENCE_BUCKETS = 1 << 16
TOKEN_BUCKETS = 1 << 15
_LETTER_RUNS = (3, 4)


def words_of(text: str) -> list[str]:
    """The text's words, with every digit as 0, so that one code is as good as another."""
    return ["0" * len(word) if word.isdigit() else word for word in tokens(text[:MAX_CHARACTERS])]


def of_sentence(words: Sequence[str]) -> dict[int, float]:
    """Weighted buckets for words, pairs of words, and runs of letters, which survive typos."""
    phrases = [*words, *(f"{a} {b}" for a, b in pairwise(["^", *words, "$"]))]
    phrases.append(f"length={min(len(words), 8)}")
    runs = [
        f"~{padded[start : start + size]}"
        for padded in (f" {word} " for word in words)
        for size in _LETTER_RUNS
        for start in range(len(padded) - size + 1)
    ]
    weighted: dict[int, float] = {}
    for group in (phrases, runs):
        buckets = _buckets(group, SENTENCE_BUCKETS)
        weighted |= {bucket: len(buckets) ** -0.5 for bucket in buckets}
    return weighted


def of_tokens(words: Sequence[str]) -> list[set[int]]:
    """Buckets for each word, its neighbours and its rarity: a slot mostly holds the rarest word."""
    rarities = [frequency(each) for each in words]
    return [_of_token(words, place, rarities) for place in range(len(words))]


def _of_token(words: Sequence[str], place: int, rarities: Sequence[float]) -> set[int]:
    rank = min(sum(other < rarities[place] for other in rarities), 3)
    padded = ["^", "^", "^", *words, "$", "$"]
    third, second, before, word, after, later = padded[place : place + 6]
    return _buckets(
        [
            f"word={word}",
            f"rarity={round(rarities[place] * 2)}",
            f"rank={rank}",
            f"rank and place={rank} {min(len(words) - place, 3)}",
            f"size={min(len(word), 4)}",
            f"before={before}",
            f"after={after}",
            f"second={second}",
            f"later={later}",
            f"lead={second} {before}",
            f"long lead={third} {second} {before}",
            f"tail={after} {later}",
            f"frame={third} {second} _ {after}",
            f"second and after={second} {after}",
            f"between={before} {after}",
            f"with before={before} {word}",
            f"with after={word} {after}",
            f"opening={words[0]} {min(len(words) - place, 3)}",
        ],
        TOKEN_BUCKETS,
    )


def _buckets(features: Iterable[str], count: int) -> set[int]:
    return {crc32(feature.encode()) % count for feature in features}
