"""Logistic regression on the examples, packed as `wordline.language.intents` reads it."""

import warnings
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from random import Random

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from harness import intent_examples as examples
from harness.intent_examples import Tagged
from wordline.language import features
from wordline.language.intents import NONE, SLOTS, Model

VARIANTS = 3
VARIANTS_WITH_PLACEHOLDERS = 8
PENALTY = 0.0015  # On large weights. More makes the chances more modest.
PASSES = 12
VECTOR_WEIGHT = 0.5


def fit(sentences: dict[str, list[str]], vectors: dict[str, np.ndarray]) -> Model:
    random = Random(0)
    rows: list[tuple[Tagged, str, float]] = []
    for intent, lines in sentences.items():
        for line in lines:
            count = VARIANTS_WITH_PLACEHOLDERS if "{" in line else VARIANTS
            rows += [(each, intent, 1 / count) for each in examples.variants(line, count, random)]
    tagged, labels, weights = zip(*rows, strict=True)
    texts = [[word for word, _ in each] for each in tagged]

    vocabulary = {word: row for row, word in enumerate(vectors)}
    table = VECTOR_WEIGHT * np.array([*vectors.values()])
    meanings = [
        table[[vocabulary[word] for word in words if word in vocabulary]].sum(axis=0)
        / len(words) ** 0.5
        for words in texts
    ]
    phrases = _matrix([features.of_sentence(words) for words in texts], features.SENTENCE_BUCKETS)
    seen = sparse.hstack([phrases, np.array(meanings)], "csr", np.float32)
    classifier = _regression(seen, labels, np.array(weights, np.float32), PASSES)

    by_phrase, by_dimension = np.split(classifier.coefs_[0], [features.SENTENCE_BUCKETS])
    by_word = table @ by_dimension
    step = np.array([np.abs(by_phrase).max(), np.abs(by_word).max()], np.float64) / 127
    return Model(
        digest=examples.digest(),
        intents=classifier.classes_.tolist(),
        vocabulary=vocabulary,
        phrases=np.round(by_phrase / step[0]).astype(np.int8, order="C"),
        meanings=np.round(by_word / step[1]).astype(np.int8),
        bias=classifier.intercepts_[0].astype(np.float64),
        step=step,
        tagger=_fit_tagger(rows),
    )


def save(model: Model, path: Path) -> None:
    np.savez_compressed(path, **asdict(model) | {"vocabulary": " ".join(model.vocabulary).encode()})


def _fit_tagger(rows: list[tuple[Tagged, str, float]]) -> np.ndarray:
    """Only sentences of the intents that take a slot, since no others are ever picked from."""
    slotted = {intent for tagged, intent, _ in rows if any(slot in SLOTS for _, slot in tagged)}
    seen, labels = [], []
    for tagged, intent, _ in rows:
        if intent in slotted - {NONE}:
            words = [word for word, _ in tagged]
            for place, (_, slot) in enumerate(tagged):
                seen.append(dict.fromkeys(features.of_token(words, place), 1.0))
                labels.append(SLOTS.index(slot) if slot in SLOTS else len(SLOTS))
    tagger = _regression(_matrix(seen, features.TOKEN_BUCKETS), labels, None, PASSES // 2)
    return np.vstack([tagger.coefs_[0], tagger.intercepts_[0]]).astype(np.float16)


def _regression(
    seen: sparse.csr_matrix, labels: Sequence, weights: np.ndarray | None, passes: int
) -> MLPClassifier:
    """With no hidden layer this is logistic regression, in batches, which is far quicker."""
    classifier = MLPClassifier(
        (), alpha=PENALTY, batch_size=1000, learning_rate_init=0.05, max_iter=passes, random_state=0
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return classifier.fit(seen, labels, weights)


def _matrix(rows: list[dict[int, float]], width: int) -> sparse.csr_matrix:
    values = [value for row in rows for value in row.values()]
    columns = [column for row in rows for column in row]
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_matrix((values, columns, starts), (len(rows), width), np.float32)
