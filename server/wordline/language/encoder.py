"""A pretrained sentence encoder, which knows that "I fancy a change" is like "something else"."""

import math
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import huggingface_hub.constants
import numpy as np
from numpy.typing import NDArray

NAME = "Xenova/all-MiniLM-L6-v2"
OFF = "off"  # As a source.
_MOST_PIECES = 18  # The time taken grows with a sentence's length.


class Encoder:
    def __init__(self, tokenizer: Path, network: Path) -> None:
        # Its telemetry would report to its makers, from a thread that breaks a forked process.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        # These are slow to import, and most commands never need them.
        import onnxruntime
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_PIECES)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # A thread pool wouldn't survive the server's fork.
        options.enable_cpu_mem_arena = False
        self._session = onnxruntime.InferenceSession(network, options)

    def __call__(self, words: Sequence[str]) -> NDArray[np.float32]:
        """The sentence as a unit vector."""
        ids = np.array([self._tokenizer.encode(" ".join(words)).ids])
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        vector: NDArray[np.float32] = self._session.run(None, inputs)[0][0].sum(axis=0)
        vector /= math.sqrt(vector @ vector)
        return vector


@cache
def load(source: str = NAME) -> Encoder:
    """From a folder, or by name from the Hugging Face hub, which is asked only the first time.

    Raises `OSError` if the files can't be had.
    """
    return Encoder(_file(source, "tokenizer.json"), _file(source, "onnx/model_quantized.onnx"))


def _file(source: str, name: str) -> Path:
    if Path(source).is_dir():
        return (Path(source) / name).resolve(strict=True)
    folder = Path(huggingface_hub.constants.HF_HOME) / "wordline" / source
    if not (folder / name).exists():  # Merely importing the hub's client costs 9 MB.
        huggingface_hub.hf_hub_download(source, name, local_dir=folder)
    return folder / name
