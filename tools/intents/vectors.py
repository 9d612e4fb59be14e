"""Word vectors, so that "grateful" counts for "thanks" even if no example has it."""

from collections.abc import Iterable

import numpy as np
from huggingface_hub import hf_hub_download
from onnxruntime import InferenceSession
from tokenizers import Tokenizer

from wordline.words import everyday_words, frequency

ENCODER = "Xenova/all-MiniLM-L6-v2"
COMMON_WORDS = 12_000
DIMENSIONS = 160
_BATCH = 256


def word_vectors(also: Iterable[str]) -> dict[str, np.ndarray]:
    """A unit vector for each of the commonest words, and for each word in `also`."""
    common = sorted(everyday_words(), key=lambda word: (-frequency(word), word))[:COMMON_WORDS]
    words = sorted({*common, *also})
    vectors = _encode(words)
    vectors -= vectors.mean(axis=0)
    _, axes = np.linalg.eigh(vectors.T @ vectors)
    vectors = vectors @ axes[:, -DIMENSIONS:]
    return dict(zip(words, vectors / np.linalg.norm(vectors, axis=1, keepdims=True), strict=True))


def _encode(words: list[str]) -> np.ndarray:
    tokenizer = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json"))
    session = InferenceSession(hf_hub_download(ENCODER, "onnx/model_quantized.onnx"))
    pieces = {word: [piece for piece in tokenizer.encode(word).ids if piece] for word in words}
    found = {}
    for size in {len(each) for each in pieces.values()}:  # Batches of one size need no padding.
        alike = [word for word in words if len(pieces[word]) == size]
        for start in range(0, len(alike), _BATCH):
            batch = alike[start : start + _BATCH]
            ids = np.array([pieces[word] for word in batch])
            inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            found |= zip(batch, session.run(None, inputs)[0].mean(axis=1), strict=True)
    return np.array([found[word] for word in words])
