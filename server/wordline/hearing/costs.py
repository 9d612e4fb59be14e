"""What a recogniser's mistakes cost, and the cheapest way from one sound to another.

A cost is a negative natural logarithm of a chance, so costs add up and lower is likelier.
The tables in costs.json are fitted by `python -m tools.hearing fit`.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wordline.hearing.sounds import LETTER_SOUNDS, NATO_SOUNDS, PHONES

Costs = NDArray[np.floating]
Codes = NDArray[np.uint16]

NEVER = 1e4
_WIDE = 300
TABLES = Path(__file__).with_name("costs.json")

# A phone fares differently by its place: ends of words get lost, and the running speech
# of a marker is heard better than a word by itself. Each place has its own table rows.
RUNNING, FIRST, INNER, LAST = PLACES = range(4)
_AT = [{n: n + place * len(PHONES) for n in range(len(PHONES))} for place in PLACES]

# Letter names and NATO words are few and much said, so every phone in them has a row of its own.
ALPHABET_PHONES = "".join(LETTER_SOUNDS + NATO_SOUNDS)
_rows = count(len(PLACES) * len(PHONES))
NAME_ROWS = ["".join(chr(next(_rows)) for _ in sound) for sound in LETTER_SOUNDS]
NATO_ROWS = ["".join(chr(next(_rows)) for _ in sound) for sound in NATO_SOUNDS]
_BLANK = next(_rows)


@dataclass(frozen=True)
class Mistakes:
    swap: Costs  # [heard phone, said phone in its place]
    drop: Costs  # [said phone in its place]
    extra: Costs  # [heard phone]
    letter: Costs  # [heard letter, said letter]


def _load() -> Mistakes:
    tables = {k: np.array(v, np.float32) / 10 for k, v in json.loads(TABLES.read_text()).items()}
    return Mistakes(
        swap=np.pad(tables["swap"].T, ((0, 0), (0, 1)), constant_values=NEVER),
        drop=np.pad(tables["drop"], (0, 1)),
        extra=tables["extra"],
        letter=tables["letter"].T,
    )


MISTAKES = _load()
_NET_SWAP = MISTAKES.swap - MISTAKES.extra[:, None]


def placed(sound: str) -> str:
    """A sound said as a word by itself, with each phone marked by its place."""
    first, inner, last = sound[:-1][:1], sound[1:-1], sound[-1:]
    return first.translate(_AT[FIRST]) + inner.translate(_AT[INNER]) + last.translate(_AT[LAST])


def codes(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-16-le"), "<u2")


def columns(texts: Sequence[str], blank: str = chr(_BLANK)) -> Codes:
    """One text a column, padded with blanks."""
    height = max(map(len, texts))
    padded = "".join([text.ljust(height, blank) for text in texts])
    return codes(padded).reshape(len(texts), height).T


def running_extra(heard: Codes) -> Costs:
    """The cost of all the heard phones up to each point having come from nowhere."""
    total = np.zeros((len(heard) + 1, *heard.shape[1:]), np.float32)
    np.cumsum(MISTAKES.extra[heard], axis=0, out=total[1:])
    return total


def carry_forward(costs: Costs) -> None:
    """A running minimum down the first axis, in place. `accumulate` is slow on wide rows."""
    if costs[0].size < _WIDE:
        np.minimum.accumulate(costs, out=costs)
        return
    for above, row in pairwise(costs):
        np.minimum(above, row, out=row)


def align(said: Codes, heard: Codes, start: Costs) -> Costs:
    """Weighted edit distance from every column of `said` to `heard`, all at once.

    `start[i]` is the cost of explaining the first i heard phones some other way. The result's
    `[j, k]` explains the first j, ending with column k. `heard` may have a second axis of
    separate stretches, which the result then has in the middle.
    """
    # Working net of the cost of extra phones turns them into a running minimum.
    extra = running_extra(heard)[..., None]
    begin = np.minimum.accumulate(start[..., None] - extra)
    best = np.repeat(begin, said.shape[1], axis=-1)
    for phones in said:
        swapped = _NET_SWAP.take(phones, axis=1).take(heard, axis=0)
        swapped += best[:-1]
        best += MISTAKES.drop.take(phones)
        np.minimum(best[1:], swapped, out=best[1:])
        carry_forward(best)
    best += extra
    return best
