"""The classifiers, fitted on the examples and packed as `wordline.language.intents` reads it."""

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
from wordline.language.encoder import Encoder
from wordline.language.intents import NONE, SLOTS, Model

VARIANTS = 3
VARIANTS_WITH_PLACEHOLDERS = 6
PENALTY = 0.0008  # On large weights. More makes the chances more modest.
PASSES = 10
HIDDEN_UNITS = 256
AMID_TALK = 0.5  # The weight of a request that comes with a remark.
SMALL_TALK = ("yes", "no", "greeting", "thanks", "chat")  # With a remark, these are just talk.


def fit(sentences: dict[str, list[str]], encoder: Encoder) -> Model:
    random = Random(0)
    rows: list[tuple[Tagged, str, float]] = []
    talk = [line for line in sentences[NONE] if 3 <= len(line.split()) <= 7]
    for intent, lines in sentences.items():
        for line in lines:
            if intent not in SMALL_TALK and 3 <= len(line.split()) <= 8 and random.random() < 0.6:
                rows.append((examples.amid_talk(line, talk, random), intent, AMID_TALK))
            count = VARIANTS_WITH_PLACEHOLDERS if "{" in line else VARIANTS
            rows += [(each, intent, 1 / count) for each in examples.variants(line, count, random)]
    tagged, labels, weights = zip(*rows, strict=True)
    texts = [[word for word, _ in each] for each in tagged]

    phrases = _matrix([features.of_sentence(words) for words in texts], features.SENTENCE_BUCKETS)
    by_wording = _regression(phrases, labels, np.array(weights, np.float32), PASSES)
    step = np.abs(by_wording.coefs_[0]).max().astype(np.float64) / 127
    by_meaning = _fit_meanings(sentences, encoder)
    hidden, meanings = map(np.vstack, zip(by_meaning.coefs_, by_meaning.intercepts_, strict=True))
    return Model(
        digest=examples.digest(),
        intents=by_wording.classes_.tolist(),
        phrases=np.round(by_wording.coefs_[0] / step).astype(np.int8, order="C"),
        bias=by_wording.intercepts_[0].astype(np.float64),
        step=np.array(step),
        hidden=hidden.astype(np.float32),
        meanings=meanings.astype(np.float32),
        tagger=_fit_tagger(rows),
    )


def save(model: Model, path: Path) -> None:
    np.savez_compressed(path, **asdict(model))


def _fit_meanings(sentences: dict[str, list[str]], encoder: Encoder) -> MLPClassifier:
    """On tidy sentences only: encoding is the slow part, and typos are the other's job."""
    seen, labels = [], []
    for intent, lines in sentences.items():
        for line in lines:
            (tagged,) = examples.variants(line, 1, Random(line))
            seen.append(encoder([word for word, _ in tagged]))
            labels.append(intent)
    classifier = MLPClassifier(
        (HIDDEN_UNITS,), alpha=0.003, learning_rate_init=0.006, max_iter=20, random_state=0
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return classifier.fit(np.array(seen), labels)


def _fit_tagger(rows: list[tuple[Tagged, str, float]]) -> np.ndarray:
    """Only sentences of the intents that take a slot, since no others are ever picked from."""
    slotted = {intent for tagged, intent, _ in rows if any(slot in SLOTS for _, slot in tagged)}
    seen, labels = [], []
    for tagged, intent, _ in rows:
        if intent in slotted - {NONE}:
            words = [word for word, _ in tagged]
            for buckets, (_, slot) in zip(features.of_tokens(words), tagged, strict=True):
                seen.append(dict.fromkeys(buckets, 1.0))
                labels.append(SLOTS.index(slot) if slot in SLOTS else len(SLOTS))
    tagger = _regression(_matrix(seen, features.TOKEN_BUCKETS), labels, None, PASSES)
    return np.vstack([tagger.coefs_[0], tagger.intercepts_[0]]).astype(np.float16)


def _regression(
    seen: sparse.csr_matrix, labels: Sequence, weights: np.ndarray | None, passes: int
) -> MLPClassifier:
    """With no hidden layer this is logistic regression, in batches, which is far quicker."""
    classifier = MLPClassifier(
        (), alpha=PENALTY, batch_size=1200, learning_rate_init=0.05, max_iter=passes, random_state=0
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return classifier.fit(seen, labels, weights)


def _matrix(rows: list[dict[int, float]], width: int) -> sparse.csr_matrix:
    values = [value for row in rows for value in row.values()]
    columns = [column for row in rows for column in row]
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_matrix((values, columns, starts), (len(rows), width), np.float32)
