"""The classifiers, fitted on the examples and packed as `wordline.language.intents` reads it."""

import warnings
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from harness import intent_examples as examples
from harness.intent_examples import Tagged
from wordline.language import features
from wordline.language.encoder import Encoder
from wordline.language.intents import NONE, SLOTS, Model

VARIANTS = 3
VARIANTS_WITH_PLACEHOLDERS = 6
PENALTY = 0.0008  # On large weights. More makes the chances more modest.
PASSES = 10
HIDDEN_UNITS = 192
FITS = 3  # Each model is their average, since one fit is erratic about unusual sentences.
AMID_TALK = 0.5  # The weight of a request that comes with a remark.
SMALL_TALK = ("yes", "no", "greeting", "thanks", "chat")  # With a remark, these are just talk.

Row = tuple[Tagged, str, float]  # A sentence, its intent and its weight.


def fit(sentences: dict[str, list[str]], encoder: Encoder) -> Model:
    draws = [_rows(sentences, Random(seed)) for seed in range(FITS)]
    by_wording = [_fit_wording(rows, seed) for seed, rows in enumerate(draws)]
    phrases = np.mean([each.coefs_[0] for each in by_wording], axis=0)
    step = np.abs(phrases).max().astype(np.float64) / 127
    hidden, meanings = _fit_meanings(sentences, encoder)
    return Model(
        digest=examples.digest(),
        intents=by_wording[0].classes_.tolist(),
        phrases=np.round(phrases / step).astype(np.int8, order="C"),
        bias=np.mean([each.intercepts_[0] for each in by_wording], axis=0, dtype=np.float64),
        step=np.array(step),
        hidden=hidden.astype(np.float32),
        meanings=meanings.astype(np.float32),
        tagger=np.mean([*map(_fit_tagger, draws)], axis=0).astype(np.float16),
    )


def save(model: Model, path: Path) -> None:
    np.savez_compressed(path, **asdict(model))


def _rows(sentences: dict[str, list[str]], random: Random) -> list[Row]:
    rows: list[Row] = []
    talk = [line for line in sentences[NONE] if 3 <= len(line.split()) <= 7]
    for intent, lines in sentences.items():
        for line in lines:
            if intent not in SMALL_TALK and 3 <= len(line.split()) <= 8 and random.random() < 0.6:
                rows.append((examples.amid_talk(line, talk, random), intent, AMID_TALK))
            count = VARIANTS_WITH_PLACEHOLDERS if "{" in line else VARIANTS
            rows += [(each, intent, 1 / count) for each in examples.variants(line, count, random)]
    return rows


def _fit_wording(rows: list[Row], seed: int) -> MLPClassifier:
    tagged, labels, weights = zip(*rows, strict=True)
    seen = [features.of_sentence([word for word, _ in each]) for each in tagged]
    phrases = _matrix(seen, features.SENTENCE_BUCKETS)
    return _regression(phrases, labels, np.array(weights, np.float32), seed)


def _fit_meanings(
    sentences: dict[str, list[str]], encoder: Encoder
) -> tuple[np.ndarray, np.ndarray]:
    """On tidy sentences only: encoding is the slow part, and typos are the other's job."""
    seen, labels = [], []
    for intent, lines in sentences.items():
        for line in lines:
            (tagged,) = examples.variants(line, 1, Random(line))
            seen.append(encoder([word for word, _ in tagged]))
            labels.append(intent)
    network = partial(MLPClassifier, (HIDDEN_UNITS,), alpha=0.003, learning_rate_init=0.006)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fits = [
            network(max_iter=20, random_state=n).fit(np.array(seen), labels) for n in range(FITS)
        ]
    # Side by side they are one wider network, whose scores are their average.
    hidden = np.hstack([np.vstack([each.coefs_[0], each.intercepts_[0]]) for each in fits])
    biases = sum(each.intercepts_[1] for each in fits)
    return hidden, np.vstack([*(each.coefs_[1] for each in fits), biases]) / FITS


def _fit_tagger(rows: list[Row]) -> np.ndarray:
    """Only sentences of the intents that take a slot, since no others are ever picked from."""
    slotted = {intent for tagged, intent, _ in rows if any(slot in SLOTS for _, slot in tagged)}
    seen, labels = [], []
    for tagged, intent, _ in rows:
        if intent in slotted - {NONE}:
            words = [word for word, _ in tagged]
            for buckets, (_, slot) in zip(features.of_tokens(words), tagged, strict=True):
                seen.append(dict.fromkeys(buckets, 1.0))
                labels.append(SLOTS.index(slot) if slot in SLOTS else len(SLOTS))
    tagger = _regression(_matrix(seen, features.TOKEN_BUCKETS), labels, None, 0)
    return np.vstack([tagger.coefs_[0], tagger.intercepts_[0]])


def _regression(
    seen: sparse.csr_matrix, labels: Sequence, weights: np.ndarray | None, seed: int
) -> MLPClassifier:
    """With no hidden layer this is logistic regression, in batches, which is far quicker."""
    classifier = MLPClassifier(
        (),
        alpha=PENALTY,
        batch_size=1200,
        learning_rate_init=0.05,
        max_iter=PASSES,
        random_state=seed,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return classifier.fit(seen, labels, weights)


def _matrix(rows: list[dict[int, float]], width: int) -> sparse.csr_matrix:
    values = [value for row in rows for value in row.values()]
    columns = [column for row in rows for column in row]
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_matrix((values, columns, starts), (len(rows), width), np.float32)
