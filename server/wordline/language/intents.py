"""What a sentence asks for, and the word, name or letter in it. See prompts/intents/README.md."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from wordline.language import features
from wordline.language.text import spans

NONE = "none"
SLOTS = ("word", "name", "letter")
WEIGHTS = Path(__file__).with_name("intents.npz")

# An intent that makes no sense now still counts against the others, as "none", but for this much
# less: a close neighbour that does make sense can then win, while a far one can't.
_OUT_OF_PLACE = 0.3
_LEAST_SLOT_CHANCE = 0.2


@dataclass(frozen=True)
class Model:
    """Two linear models. Weights are whole numbers of `step`, which keeps the file small."""

    digest: str  # Of the examples that it was fitted on.
    intents: list[str]
    vocabulary: dict[str, int]  # Each word's row in `meanings`.
    phrases: NDArray[np.int8]  # Bucket by intent.
    meanings: NDArray[np.int8]  # Word by intent: word vectors, already multiplied by their weights.
    bias: NDArray[np.float64]
    step: NDArray[np.float64]  # For `phrases` and for `meanings`.
    tagger: NDArray[np.float16]  # Bucket by slot, then a row of biases. Last column: no slot.

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            arrays = dict(stored)
        words = arrays.pop("vocabulary").item().decode().split()
        return cls(
            digest=arrays.pop("digest").item(),
            intents=arrays.pop("intents").tolist(),
            vocabulary={word: row for row, word in enumerate(words)},
            **arrays,
        )

    def rank(self, text: str, among: Collection[str]) -> list[tuple[str, float]]:
        words = features.words_of(text)
        chances = self._chances(words) if words else {NONE: 1.0}
        kept = {name: chances.get(name, 0.0) for name in self.intents if name in among}
        elsewhere = sum(chances[name] for name in chances.keys() - kept.keys() - {NONE})
        kept[NONE] = chances[NONE] + _OUT_OF_PLACE * elsewhere
        total = sum(kept.values())
        return sorted(((name, c / total) for name, c in kept.items()), key=lambda pair: -pair[1])

    def pick(self, text: str, slot: str) -> str:
        if slot not in SLOTS:
            raise ValueError(f"{slot!r} is not a slot: choose from {', '.join(SLOTS)}")
        words = features.words_of(text)
        chances = [self._slot_chance(words, place, slot) for place in range(len(words))]
        if max(chances, default=0) < _LEAST_SLOT_CHANCE:
            return ""
        first = last = int(np.argmax(chances))
        written = spans(text[: features.MAX_CHARACTERS])
        if slot == "letter":
            return written[first].group().lower()
        while first > 0 and chances[first - 1] > 0.5:
            first -= 1
        while last + 1 < len(words) and chances[last + 1] > 0.5:
            last += 1
        found = text[written[first].start() : written[last].end()]
        return found.removesuffix("'s").removesuffix("\u2019s") if slot == "name" else found

    def _chances(self, words: list[str]) -> dict[str, float]:
        seen = features.of_sentence(words)
        scores = self.bias + self.step[0] * (np.array([*seen.values()]) @ self.phrases[[*seen]])
        rows = [self.vocabulary[word] for word in words if word in self.vocabulary]
        scores += self.step[1] * self.meanings[rows].sum(axis=0) / len(words) ** 0.5
        return dict(zip(self.intents, _softmax(scores).tolist(), strict=True))

    def _slot_chance(self, words: list[str], place: int, slot: str) -> float:
        scores = self.tagger[[*features.of_token(words, place), -1]].sum(axis=0, dtype=np.float64)
        return float(_softmax(scores)[SLOTS.index(slot)])


@cache
def model() -> Model:
    return Model.load(WEIGHTS)


def rank(text: str, among: Collection[str]) -> list[tuple[str, float]]:
    """The known intents in `among`, and "none", likeliest first, with chances that sum to 1."""
    return model().rank(text, among)


def pick(text: str, slot: str) -> str:
    """The stretch of the text that is its "word", "name" or "letter", or "" if there is none.

    A word or name comes back as it was written, and a letter in lower case.
    """
    return model().pick(text, slot)


def _softmax(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    odds: NDArray[np.float64] = np.exp(scores - scores.max())
    return odds / float(odds.sum())
