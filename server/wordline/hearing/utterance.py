"""One transcript, taken apart: what it plainly says, and what else it could have been."""

import math
import re
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, product

import numpy as np
from rapidfuzz import fuzz

from wordline import words
from wordline.hearing import markers
from wordline.hearing.costs import NEVER, Codes, Costs, align, codes, columns
from wordline.hearing.letters import named_letter, nato_letter, undouble
from wordline.hearing.sounds import is_letter, sound_of, sounds_of
from wordline.hearing.spelling import read_spelling
from wordline.hearing.tokens import SPELLED, plain, tokenise

ARTICLES = ("a", "an", "the")
MOST_TOKENS = 32
MOST_PIECES = 3  # tokens that one word may be heard as
LONGEST_TRY = 100  # phones: fifteen letters in NATO words
LONGEST_SAID = 26  # a long marker and a long word
LONGEST_WORD = 16
ALIKE = 60  # of 100: how like its letters a word before them must be, with no "spelled" between

UNEXPECTED = 4.0  # the cost of saying something else altogether, before its words are counted
LETTER = 5.0  # a letter's cost as one of those words
FLUENT = 2.0  # what a common word saves by following another, as words in a sentence do
STRAY = 3.0  # a stray word before or after a try, on top of that
MARKER_MARGIN = 2.0  # how much better a mangled marker must fit than no marker
SPELLING = 1.0  # the cost of choosing to spell
NO_LINK = 3.0  # going from the word to its letters without "spelled"
NO_WORD = 16.0  # the word before the letters having been lost in noise
CLEAR_SPELLING = 2.0  # how much likelier than ordinary words a spelling must be to count as one
FAINT_SPELLING = 10.0  # and how much less likely it may be, and still be worth trying

_SPELLING_BEE = re.compile(r"(?i)\b(([a-z]{2,24})(?:\W+spel\w+)?(?:\W+[a-z]\b){2,24})\W+\2\W*$")


class Utterance:
    """A transcript's tokens, without fillers, and their sound.

    Arrays of costs have an entry for each point in the sound, from before its first phone to
    after its last.
    """

    def __init__(self, transcript: str) -> None:
        clause = markers.last_marked_clause(plain(transcript))
        self.whole = tokenise(_SPELLING_BEE.sub(r"\1", clause))
        self.is_number = not any(map(str.isalpha, transcript[:100]))
        tokens, marked_after = markers.without_fillers(self.whole)
        tokens = _linked(tokens)
        marker = 0 if tokens[1:2] == ["spelled"] else markers.marker_length(tokens)
        self.marked = marked_after or marker > 0
        self.announced = marked_after or markers.announces(tokens)
        self.rest = _tidied(_linked(tokens[marker:]))
        self.tokens = tokens[:marker] + self.rest
        self.too_long = len(self.tokens) > MOST_TOKENS or len(_sound(self.tokens)) > LONGEST_TRY
        if self.too_long:
            self.tokens, marker = [], 0

        self.sound = _sound(self.tokens)
        self.heard = codes(self.sound)
        self._marker = marker
        self._edges = [0, *accumulate(len(sound_of(token)) for token in self.tokens)]
        self._as_talk = np.array([0, *accumulate(map(_word_cost, self.tokens))])
        self._as_marker, self._as_um = markers.lead_ins(self.sound)
        self.lead, self.tail, as_talk = self._surroundings()

        self._start = np.minimum(self.lead, self._after_some_word()) + SPELLING
        self.spelling = read_spelling(self.tokens, self._edges, self.sound, self._start)
        fluent = as_talk - FLUENT * sum(map(_is_small_talk, self.rest[1:]))
        self.letters, self.letters_are_exact = self._letters(fluent)
        self.may_be_spelled = bool(self.letters) or (
            len(self.spelling.letters) > 1 and self.spelling.cost < fluent + FAINT_SPELLING
        )
        as_letters = self.spelling.cost if self.may_be_spelled else NEVER
        self.unexpected = UNEXPECTED + min(fluent, as_letters)

    @property
    def literal(self) -> str:
        return self.letters or " ".join(self.rest).lower()

    @property
    def is_a_sentence(self) -> bool:
        """Too many words to be one that was misheard, and nothing like a spelling."""
        return len(self.rest) > MOST_PIECES and not self.may_be_spelled

    @property
    def stretches(self) -> set[str]:
        """Where in the sound the word itself may have been said, for a quick search."""
        begin = self._edges[self._marker]
        found = set() if self.letters else {self.sound[begin:]}
        if self.may_be_spelled and self.spelling.begins > begin:
            found.add(sound_of(self.rest[0]))
        elif not self.letters and len(self.sound) > 2:
            # A lead-in is likely where it explains its phones about as cheaply as a word would.
            fit = self.lead[1:-1] - 2.5 * np.arange(1, len(self.sound))
            found.add(self.sound[int(fit.argmin()) + 1 :])
            found.add(max(map(sound_of, self.rest), key=len))
        return {stretch for stretch in found if 0 < len(stretch) <= LONGEST_WORD}

    def ends_by_spelling(self, word: str) -> bool:
        """Whether the last tokens are plainly the letters of this word."""
        named = [named_letter(token) or nato_letter(token) or "?" for token in self.rest]
        return undouble("".join(named[-len(word) :]).lower()) == word

    def plain_sounds(self) -> set[str]:
        """Every way to pronounce what follows the marker, if it is short enough to be a word."""
        if self.letters or not 0 < len(self.rest) <= 2:
            return set()
        return set(map("".join, product(*map(sounds_of, self.rest))))

    def has_marker_before(self, sound: str) -> bool:
        """Whether, if this word was meant, what came before it is best taken for a marker."""
        unmarked = np.where(self.lead < self._as_marker, self.lead, NEVER)
        costs = [align(columns([sound]), self.heard, s)[-1, 0] for s in (self._as_marker, unmarked)]
        return bool(costs[0] < costs[1] - MARKER_MARGIN)

    def as_words(self, spellings: Sequence[str], sounds: Codes) -> Costs:
        """The cost of this transcript if the caller meant each word, in whatever style."""
        reach = min(len(self.sound), LONGEST_WORD if self.letters else LONGEST_SAID)
        said = np.full((len(self.lead), len(spellings)), NEVER, np.float32)
        said[: reach + 1] = align(sounds, self.heard[:reach], self.lead[: reach + 1])
        costs: Costs = (said + self.tail[:, None]).min(axis=0)
        if not self.may_be_spelled:
            return costs
        start = np.minimum(self._start[:, None], said + SPELLING + NO_LINK)
        links = self._links(min(len(self.sound), reach + 6)) + SPELLING
        linked = (said[: reach + 1, None] + links[: reach + 1, :, None]).min(axis=0)
        np.minimum(start[: len(linked)], linked, out=start[: len(linked)])
        return np.minimum(costs, self.spelling.align(spellings, start))

    def _surroundings(self) -> tuple[Costs, Costs, float]:
        """The cost of what comes before a try and after it, and of the whole as mere talk."""
        edges, talk = self._edges, self._as_talk
        lead = np.minimum(self._as_marker, self._as_um)
        lead[edges[self._marker]] = min(lead[edges[self._marker]], markers.MARKER)
        lead[0] = 0
        as_talk = float(min(lead[edges[:-1]] + talk[-1] - talk[:-1], default=0))

        stray = talk + STRAY * np.arange(len(talk))
        lead[edges] = np.minimum(lead[edges], stray)
        tail = np.full_like(lead, NEVER)
        tail[edges] = stray[-1] - stray
        return lead, tail, as_talk

    def _after_some_word(self) -> Costs:
        """The cost, up to each point, of "something, spelled"."""
        marker, edges = self._marker, self._edges
        head = np.full_like(self.lead, NEVER)
        for at in range(marker + 1, min(marker + 4, len(self.tokens))):
            last = self.tokens[at - 1]
            if (is_letter(last) or nato_letter(last)) and self.tokens[at] not in SPELLED:
                break
            cost = min(self._as_talk[at] - self._as_talk[marker], NO_WORD + 4 * (at - marker - 1))
            head[edges[at]] = self.lead[edges[marker]] + cost
        linked = align(_link_sounds(), self.heard, head).min(axis=1)
        if any(map(nato_letter, self.tokens)):  # then a first odd word is one of them, mangled
            return np.asarray(linked)
        return np.asarray(np.minimum(linked, head + NO_LINK))

    def _links(self, reach: int) -> Costs:
        """[i, j]: the cost of the phones in i:j being the word "spelled"."""
        start = np.where(np.eye(reach + 1), 0, NEVER).astype(np.float32)
        heard = np.repeat(self.heard[:reach, None], reach + 1, axis=1)
        return np.asarray(align(_link_sounds(), heard, start).min(axis=-1).T)

    def _letters(self, as_talk: float) -> tuple[str | None, bool]:
        """The letters, if this is evidently a spelling; and whether it is nothing but those."""
        link = max((at + 1 for at, token in enumerate(self.rest) if token in SPELLED), default=0)
        given = self.rest[link:]
        if self.too_long or not given:
            return None, False
        named = [named_letter(token) or nato_letter(token) for token in given]
        # One or two words that sound like letters are just words: "tea", "I see", "hotel".
        firm = sum(1 if is_letter(t) and t != "I" else 0.5 if nato_letter(t) else 0 for t in given)
        if all(named):
            if not (firm >= 1 or len(given) > 2 or link or given == ["I"]):
                return None, False
            letters = undouble("".join(filter(None, named)).lower())
            said = _sound(self.rest[: max(link - 1, 0)])
            return letters, not said or said in sounds_of(letters)
        if (
            len(given) == 2 < len(given[1])
            and given[0].lower() in ARTICLES
            and words.is_word(given[1])
        ):
            return None, False
        mostly = firm - given.count("A") > max(1, len(given) / 2.5)
        clear = mostly or self.spelling.cost < as_talk - CLEAR_SPELLING
        if clear and len(self.spelling.letters) > 1 and len(self.rest) > 1:
            return undouble(self.spelling.letters), False
        return None, False


@words.cached(32)
def utterance(transcript: str) -> Utterance:
    """Cached, because earlier tries are scored again with each new one."""
    return Utterance(transcript)


def spelled_letters(transcript: str) -> str | None:
    """The letters as spelled, right or wrong. None for anything else, and for an obscenity."""
    letters = utterance(transcript).letters
    return None if letters and words.is_offensive(letters) else letters


def _sound(tokens: Sequence[str]) -> str:
    return "".join(map(sound_of, tokens))


def _linked(tokens: list[str]) -> list[str]:
    """Make "cat, spelled C A T" of "cat, C A T"."""
    word, *rest = tokens or [""]
    given = rest[1:] if rest[:1] and rest[0] in SPELLED else rest
    named = [named_letter(token) or nato_letter(token) or "" for token in given]
    if len(word) < 2 or word == "play" or len(named) < 2 or not all(named):
        return tokens
    letters = "".join(named).lower()
    # A word unlike its letters is more likely the first of them, run together: "essay N D".
    alike = fuzz.ratio(word, letters) >= ALIKE and not (named_letter(word) or nato_letter(word))
    is_same = word == letters or sound_of(word) in sounds_of(letters)
    return [word, "spelled", *given] if alike or is_same else tokens


def _tidied(tokens: list[str]) -> list[str]:
    """Make "cat" of "cat, cat" and "cat as in pet", and "cat, spelled C A T" of "C A T, cat"."""
    if len(tokens) == 2 and tokens[0] == tokens[1] and not is_letter(tokens[0]):
        return tokens[:1]
    if tokens[1:3] == ["as", "in"] and len(tokens) < 6 and not any(map(is_letter, tokens)):
        return tokens[:1]
    *letters, last = tokens or [""]
    if len(letters) > 1 and all(map(is_letter, letters)) and len(last) > 2:
        same_start = last[0] == letters[0].lower() or sound_of(last) in sounds_of(
            "".join(letters).lower()
        )
        if (
            same_start
            and abs(len(last) - len(letters)) < 3
            and not (named_letter(last) or nato_letter(last))
        ):
            return [last, "spelled", *letters]
    return tokens


def _is_small_talk(token: str) -> bool:
    return "'" in token or (not is_letter(token) and words.frequency(token) > 4.3)


def _word_cost(token: str) -> float:
    """How surprising a token is in ordinary talk."""
    if is_letter(token):
        return LETTER
    zipf = words.frequency(token) or (5 if "'" in token else 0)
    return math.log(10) * (9 - zipf) if zipf else 8 + 2.5 * len(sound_of(token))


@cache
def _link_sounds() -> Codes:
    return columns([sound_of("spelled"), sound_of("spelt"), sound_of("that's")])
