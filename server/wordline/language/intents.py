"""What a sentence asks for, and the word, name or letter in it. See prompts/intents/README.md."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from wordline.language import features
from wordline.language.encoder import Encoder
from wordline.language.text import spans

NONE = "none"
SLOTS = ("word", "name", "letter")
WEIGHTS = Path(__file__).with_name("intents.npz")

# An intent that makes no sense now still counts against the others, as "none", but for this much
# less: a close neighbour that does make sense can then win, while a far one can't.
_OUT_OF_PLACE = 0.3
_LEAST_SLOT_CHANCE = 0.03
_BY_WORDING, _BY_MEANING = 0.6, 0.5  # Each classifier's share of the vote.


@dataclass(frozen=True)
class Model:
    """Two classifiers that vote, one on the wording and one on the meaning, and a slot tagger."""

    digest: str  # Of the examples that it was fitted on.
    intents: list[str]
    phrases: NDArray[np.int8]  # Bucket by intent, in whole `step`s, which keeps the file small.
    bias: NDArray[np.float64]
    step: NDArray[np.float64]
    hidden: NDArray[np.float32]  # The encoder's vector by hidden unit, then a row of biases.
    meanings: NDArray[np.float32]  # Hidden unit by intent, then a row of biases.
    tagger: NDArray[np.float16]  # Bucket by slot, then a row of biases. Last column: no slot.

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            arrays = dict(stored)
        return cls(
            digest=arrays.pop("digest").item(),
            intents=arrays.pop("intents").tolist(),
            **arrays,
        )

    def chances(self, text: str, encoder: Encoder | None) -> dict[str, float]:
        words = features.words_of(text)
        if not words:
            return {NONE: 1.0}
        seen = features.of_sentence(words)
        scores = self.bias + self.step * (np.array([*seen.values()]) @ self.phrases[[*seen]])
        if encoder:
            units = np.maximum(encoder(words) @ self.hidden[:-1] + self.hidden[-1], 0)
            by_meaning = units @ self.meanings[:-1] + self.meanings[-1]
            scores = _BY_WORDING * scores + _BY_MEANING * by_meaning
        return dict(zip(self.intents, _softmax(scores).tolist(), strict=True))

    def pick(self, text: str, slot: str) -> str:
        if slot not in SLOTS:
            raise ValueError(f"{slot!r} is not a slot: choose from {', '.join(SLOTS)}")
        words = features.words_of(text)
        chances = [self._slot_chance(seen, slot) for seen in features.of_tokens(words)]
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

    def _slot_chance(self, seen: set[int], slot: str) -> float:
        scores = self.tagger[[*seen, -1]].sum(axis=0, dtype=np.float64)
        return float(_softmax(scores)[SLOTS.index(slot)])


@cache
def model() -> Model:
    return Model.load(WEIGHTS)


@lru_cache(maxsize=32)  # Several readers may ask about one input.
def chances(text: str, encoder: Encoder | None = None) -> Mapping[str, float]:
    """The chance of every intent, and of "none". Without an encoder it goes by wording alone."""
    return model().chances(text, encoder)


def likeliest(
    found: Mapping[str, float],
    among: Collection[str],
    same_as: Mapping[str, str] = {},
    favour: Mapping[str, float] = {},
) -> tuple[str, float]:
    """The best of the intents that make sense now, or "none", and its chance among them.

    `same_as` pools intents that would come to the same thing now, as "yes" and "again" may.
    `favour` says how many times likelier than usual each is now.
    """
    kept = {NONE: 0.0}
    for intent, chance in found.items():
        intent = same_as.get(intent, intent)
        if intent == NONE or intent in among:
            kept[intent] = kept.get(intent, 0) + chance * favour.get(intent, 1)
        else:
            kept[NONE] += _OUT_OF_PLACE * chance
    best = max(kept, key=kept.__getitem__)
    return best, kept[best] / sum(kept.values())


def pick(text: str, slot: str) -> str:
    """The stretch of the text that is its "word", "name" or "letter", or "" if there is none.

    A word or name comes back as it was written, and a letter in lower case.
    """
    return model().pick(text, slot)


def _softmax(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    odds: NDArray[np.float64] = np.exp(scores - scores.max())
    return odds / float(odds.sum())
