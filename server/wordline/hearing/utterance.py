"""One transcript, taken apart: what it plainly says, and what else it could have been."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, product

import numpy as np

from wordline import words
from wordline.hearing import markers
from wordline.hearing.costs import NEVER, Codes, Costs, align, codes, columns
from wordline.hearing.sounds import sounds_of
from wordline.hearing.spelling import read_spelling
from wordline.hearing.tokens import (
    SPELLED,
    is_letter,
    named_letter,
    plain,
    sound_of,
    tokenise,
    undouble,
)

LONGEST_TRY = 100  # phones: fifteen letters in NATO words
LONGEST_SAID = 26  # phones: a long marker and a long word

UNEXPECTED = 4.0  # the cost of saying something else altogether, before its words are counted
LETTER = 5.0  # a letter's cost as one of those words
FAMILIAR = 1.0  # how far their frequency counts
SPELLING = 1.0  # the cost of spelling a word, or of saying it and then spelling it
NO_LINK = 3.0  # going from the word to its letters without "spelled"
NO_WORD = 14.0  # the word before the letters being noise
CLEAR_SPELLING = 2.0  # how much likelier than ordinary words a spelling must be to count as one
FAINT_SPELLING = 14.0  # and how much less likely to be worth trying


class Utterance:
    """A transcript's tokens, without fillers, and their sound."""

    def __init__(self, transcript: str) -> None:
        text = plain(transcript)
        self.whole = tokenise(markers.last_marked_clause(text))
        tokens, self.marked = markers.without_fillers(self.whole)
        marker = markers.marker_length(tokens)
        self.marked |= marker > 0
        self.tokens = tokens[:marker] + _word_first(tokens[marker:])
        self.rest = self.tokens[marker:]
        self.too_long = len(self.tokens) > 40 or sum(map(len, self.tokens)) > 1.3 * LONGEST_TRY
        if self.too_long:
            self.tokens, marker = [], 0

        sounds = [sound_of(token) for token in self.tokens]
        self.sound = "".join(sounds)
        self.heard = codes(self.sound)
        edges = [0, *accumulate(map(len, sounds))]

        # lead[i] explains the first i phones as what may come before a word.
        self.marker, um = markers.lead_in(self.sound)
        self.marker[edges[marker]] = min(self.marker[edges[marker]], 1 if marker else NEVER)
        self.lead = np.minimum(self.marker, um)
        self.lead[0] = 0

        as_words = [0, *accumulate(map(_word_cost, self.tokens))]
        as_talk = min(
            float(self.lead[edge]) + as_words[-1] - cost
            for edge, cost in zip(edges, as_words, strict=True)
            if edge < edges[-1] or not edge
        )

        # head[i] explains them as some word, said before its letters.
        head = np.full_like(self.lead, NEVER)
        for at in range(marker + 1, min(marker + 4, len(self.tokens))):
            if is_letter(self.tokens[at - 1]) and self.tokens[at] not in SPELLED:
                break
            cost = min(as_words[at] - as_words[marker], NO_WORD + 3 * (at - marker - 1))
            head[edges[at]] = self.lead[edges[marker]] + cost
        self._head = head
        start = np.minimum(self.lead, self._linked(head))
        self.spelling = read_spelling(self.tokens, edges, self.sound, start + SPELLING)
        self.letters = self._plain_letters(as_talk)
        self.may_be_spelled = len(self.spelling.letters) > 1 and (
            bool(self.letters) or self.spelling.cost < as_talk + FAINT_SPELLING
        )
        self.unexpected = UNEXPECTED + min(as_talk, self.spelling.cost)

        # Where the word itself seems to be, for a quick search by sound.
        self.stretches = set() if self.letters else {self.sound[edges[marker] :]}
        if self.may_be_spelled and self.spelling.begins > edges[marker]:
            self.stretches.add(sounds[marker])
        elif not self.letters and len(self.sound) > 2:
            self.stretches.add(self.sound[self._likely_word_start() :])
        self.stretches = {s for s in self.stretches if 0 < len(s) <= LONGEST_SAID}

    @property
    def literal(self) -> str:
        said = self.letters or " ".join(dict.fromkeys(self.rest) if self._echoes else self.rest)
        return said.lower()

    def plain_sounds(self) -> set[str]:
        """Every way to pronounce what follows the marker, if it is short enough to be a word."""
        said = self.rest[:1] if self._echoes else self.rest
        if self.letters or not 0 < len(said) <= 2:
            return set()
        ways = ([sound_of(token)] if is_letter(token) else sounds_of(token) for token in said)
        return set(map("".join, product(*ways)))

    def as_words(self, spellings: Sequence[str], sounds: Sequence[str]) -> Costs:
        """The cost of this transcript if the caller meant each word, in whatever style."""
        size = len(self.sound)
        if size > LONGEST_SAID and not self.may_be_spelled:
            return np.full(len(sounds), NEVER, np.float32)
        said = np.full((size + 1, len(sounds)), NEVER, np.float32)
        reach = min(size, LONGEST_SAID)
        said[: reach + 1] = align(columns(sounds), self.heard[:reach], self.lead[: reach + 1])
        if not self.may_be_spelled:
            return np.asarray(said[-1])
        start = np.minimum(self.lead, self._linked(self._head) + 3)[:, None]
        start = np.minimum(start, said + NO_LINK)
        for edge, link in enumerate(self._links(reach)):
            np.minimum(start[: reach + 1], said[edge] + link[:, None], out=start[: reach + 1])
        return np.asarray(np.minimum(said[-1], self.spelling.align(spellings, start + SPELLING)))

    @property
    def _echoes(self) -> bool:
        return len(self.rest) == 2 and self.rest[0] == self.rest[1]

    def _links(self, reach: int) -> Costs:
        """[i, j]: the cost of the phones in i:j being the word "spelled"."""
        start = np.where(np.eye(reach + 1), 0, NEVER).astype(np.float32)
        heard = np.repeat(self.heard[:reach, None], reach + 1, axis=1)
        return np.asarray(align(_link_sounds(), heard, start).min(axis=-1).T)

    def _linked(self, head: Costs) -> Costs:
        linked = align(_link_sounds(), self.heard, head).min(axis=1)
        return np.asarray(np.minimum(linked, head + NO_LINK))

    def _likely_word_start(self) -> int:
        # Any phone is cheap as part of some word, so a lead-in must explain its own as cheaply.
        return int(np.argmin(self.lead[1:-1] - 2.5 * np.arange(1, len(self.sound)))) + 1

    def _plain_letters(self, as_talk: float) -> str | None:
        """The letters, if this is evidently a spelling."""
        rest = self.rest
        link = max((at + 1 for at, token in enumerate(rest) if token in SPELLED), default=0)
        named = [named_letter(token) for token in rest[link:]]
        if self.too_long or not named:
            return None
        if all(named) and (len(named) > 2 or any(map(is_letter, rest[link:]))):
            if rest[0] == "I" and len(rest) == 2 and not is_letter(rest[1]):  # "I see"
                return None
            return undouble("".join(filter(None, named)).lower())
        letters = self.spelling.letters
        clear = self.spelling.cost < as_talk - CLEAR_SPELLING or sum(map(is_letter, rest)) > max(
            2, len(rest) / 2
        )
        return undouble(letters) if clear and len(letters) > 1 and len(rest) > 1 else None


def spelled_letters(transcript: str) -> str | None:
    """The letters as spelled, right or wrong. None for anything else, and for an obscenity."""
    letters = Utterance(transcript).letters
    return None if letters and words.is_offensive(letters) else letters


def _word_first(tokens: list[str]) -> list[str]:
    """Turn "C A T, cat" into "cat, spelled C A T"."""
    *letters, last = tokens or [""]
    if len(letters) > 1 and all(map(is_letter, letters)) and len(last) > 2:
        same_start = last[0] == letters[0].lower() or sound_of(last) in sounds_of(
            "".join(letters).lower()
        )
        if same_start and abs(len(last) - len(letters)) < 3 and not named_letter(last):
            return [last, "spelled", *letters]
    return tokens


def _word_cost(token: str) -> float:
    """How surprising a token is in ordinary talk."""
    if is_letter(token):
        return LETTER
    zipf = words.frequency(token) or (5 if "'" in token else 0)
    return FAMILIAR * math.log(10) * (9 - zipf) if zipf else 8 + 2.5 * len(sound_of(token))


@cache
def _link_sounds() -> Codes:
    return columns([sound_of("spelled"), sound_of("spelt"), sound_of("that's")])
