"""A transcript heard as a spelling: letter names, the NATO alphabet, or a mix."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from wordline.hearing.costs import (
    MISTAKES,
    NAME_ROWS,
    NATO_ROWS,
    NEVER,
    Costs,
    align,
    carry_forward,
    codes,
    columns,
    running_extra,
)
from wordline.hearing.letters import named_letter, nato_letter
from wordline.hearing.sounds import is_letter

ANY_LETTER = 3.0  # the cost of a letter when there is no word to predict it
SWITCH = 3.0  # a NATO word among letter names, or the reverse
LOST_LETTER = 6.0  # the most that a letter's going unheard can cost
LOST_NATO = 9.0
EXACT_NATO = 0.5  # a NATO word spelled right
NATO_GIVE = 0.63  # long, odd words are mangled more freely than their phones suggest
NAME_AS_WORD = 1.0  # "see" for C

_WIDEST = 10  # phones that one letter can account for
_ALPHABETS = columns([*NAME_ROWS, *NATO_ROWS])


@dataclass(frozen=True)
class Spelling:
    """The likeliest letters with no dictionary in mind, and the means to try any others."""

    letters: str
    cost: float
    begins: int  # the heard phone at which the letters begin
    spans: Costs  # [width, end, letter]: that letter as the heard phones in end - width : end
    extra: Costs

    def align(self, words: Sequence[str], start: Costs) -> Costs:
        """The cost of the whole transcript as a spelling of each word, after `start`."""
        lengths = np.array([len(word) for word in words])
        order = np.argsort(-lengths)  # so that the unfinished words are always the first ones
        letters = columns(words, "a")[:, order] - ord("a")
        start = np.minimum.accumulate(start - self.extra[:, None])
        best = np.broadcast_to(start, (len(start), len(words)))[:, order].copy()
        total = np.empty(len(words), np.float32)
        for done, row in enumerate(letters, 1):
            row = row[: best.shape[1]]
            after = best + self.spans[0, 0].take(row)
            for width in range(1, min(len(self.spans), len(best))):
                step = self.spans[width, width:].take(row, axis=-1)
                step += best[:-width]
                np.minimum(after[width:], step, out=after[width:])
            carry_forward(after)
            total[order[: len(row)]] = after[-1]
            best = after[:, : np.count_nonzero(lengths > done)]
        return total + float(self.extra[-1])


def read_spelling(
    tokens: Sequence[str], edges: Sequence[int], sound: str, start: Costs
) -> Spelling:
    """Hear `sound` as letters. `edges` are where its tokens meet; `start` is as for `align`."""
    heard = codes(sound)
    extra = running_extra(heard)
    names, nato = _spans(sound)
    nato *= NATO_GIVE
    for token, begin, end in zip(tokens, edges, edges[1:], strict=False):
        if (letter := named_letter(token)) and end - begin <= _WIDEST:
            confusion = MISTAKES.letter[ord(letter) - ord("A")]
            names[end - begin, end] = confusion + (0 if is_letter(token) else NAME_AS_WORD)
        elif (letter := nato_letter(token)) and end - begin <= _WIDEST:
            nato[end - begin, end, ord(letter) - ord("A")] = EXACT_NATO
    names[0] = np.minimum(names[0], LOST_LETTER)
    nato[0] = np.minimum(nato[0], LOST_NATO)

    # As in `align`, costs are net of calling the same phones extra.
    begins = np.maximum(np.arange(len(extra)) - np.arange(_WIDEST + 1)[:, None], 0)
    as_extra = (extra - extra[begins])[..., None]
    styles = np.minimum(names, nato + SWITCH), np.minimum(nato, names + SWITCH)
    readings = [_decode(spans - as_extra, extra, start) for spans in styles]
    return min(readings, key=lambda reading: reading.cost)


def _spans(sound: str) -> tuple[Costs, Costs]:
    """The cost of each letter's name, and of its NATO word, as every stretch of `sound`."""
    stretches = sliding_window_view(codes(sound + "\0" * _WIDEST), _WIDEST).T
    start = np.full((_WIDEST + 1, len(sound) + 1), NEVER, np.float32)
    start[0] = 0
    by_begin = align(_ALPHABETS, stretches, start)
    by_end = np.full_like(by_begin, NEVER)
    for width in range(min(_WIDEST, len(sound)) + 1):
        by_end[width, width:] = by_begin[width, : len(sound) + 1 - width]
    return by_end[..., : len(NAME_ROWS)].copy(), by_end[..., len(NAME_ROWS) :].copy()


def _decode(spans: Costs, extra: Costs, start: Costs) -> Spelling:
    costs, letters = (spans.min(axis=-1) + ANY_LETTER).T.tolist(), spans.argmin(axis=-1).T.tolist()
    best: list[tuple[float, str, int]] = []  # for each point: net cost, letters, where they begin
    for end, unspelled in enumerate((start - extra).tolist()):
        here = min([(unspelled, "", end), *best[-1:]])
        for width in range(1, min(_WIDEST, end) + 1):
            cost, so_far, begins = best[end - width]
            if (cost := cost + costs[end][width]) < here[0]:
                here = cost, so_far + ascii_lowercase[letters[end][width]], begins
        best.append(here)
    cost, spelled, begins = best[-1]
    return Spelling(spelled, cost + float(extra[-1]), begins, spans, extra)
