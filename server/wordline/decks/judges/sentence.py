"""Where in a sentence an answer stands.

Nothing here knows the right answer. A wrong guess is found wherever a right one would be, so
wrapping a guess in a sentence doesn't make it free.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from wordline import words
from wordline.decks import answers, spelling
from wordline.decks.answers import Tokens
from wordline.decks.judges import talk
from wordline.decks.judges.verdict import Reason
from wordline.decks.question import Form, Question
from wordline.language.text import tidy

Span = tuple[int, int]

BREAK = ","  # Stands between clauses.
_CORRECTION = ";"
_MOST_WORDS = 48
_COMMON = 4.5  # Zipf frequency.
_PARTICLES = frozenset({"up", "out", "off", "down"})
_ATTACHING = frozenset({"of", "in", "on", "for", "from", "by", "to", "after", "they", "those"})
_DENIED_AFTER = re.compile(
    r"(is|was) wrong|(isnt|wasnt|is not|was not) (,|it|right|correct|the ans)"
)
_PUNCTUATION = re.compile(r"[,.](?!\d)|(?<=[a-zA-Z]),|[;!?()\n\u2014\u2026]|:(?!\S)|\s-+\s")
_SPELLED_OUT = re.compile(r"(?i)(?<![\w'\u2019])[a-z](?:[-,. ]+[a-z](?![\w'\u2019])){2,}")


class Sentence:
    """What a player sent in reply to a question, as tidy words with a BREAK between clauses."""

    def __init__(self, text: str, question: Question) -> None:
        self.words, self._corrections = _split(text, question.form)
        self._asked, self._topic = answers.tokens(question.text), _topic(question.text)
        self._denied = set(self._denials())
        self._new = {
            at
            for at, word in enumerate(self.words)
            if word != BREAK and not talk.is_talk(word) and not self.is_topic(at)
        }
        # "Moose comes to mind" is about the moose.
        self._new = {at for at in self._new if not self._is_passing_verb(at)} or self._new
        self._new = self._new or set(filter(self._is_swapped_in, range(len(self.words))))

    def at(self, span: Span) -> Tokens:
        return self.words[span[0] : span[1]]

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else BREAK

    def is_topic(self, at: int) -> bool:
        """Whether the word there repeats the question."""
        return spelling.lemma(self.word(at)) in self._topic

    def is_new(self, at: int) -> bool:
        """Whether the word there is neither talk nor the question's."""
        return at in self._new

    @property
    def lack(self) -> Reason:
        """Why it holds no answer, if it doesn't."""
        return Reason.DENIED if any(map(self.is_new, self._denied)) else Reason.CHAT

    def runs(self) -> list[Span]:
        """Each run of new words."""
        runs = (list(run) for new, run in groupby(range(len(self.words)), self.is_new) if new)
        return [(run[0], run[-1] + 1) for run in runs]

    def guesses(self, room: int, *, digits: bool = False) -> list[Span]:
        """The runs of at most `room` words that are put forward as answers."""
        runs = self.runs()
        if not runs:  # The guess may be one of the question's words, or a word like BACK.
            runs = [(at, at + 1) for at in range(len(self.words)) if self.is_plain_guess(at)][-1:]
        fitting = (run for run in runs if talk.could_answer(self.at(run), room, digits=digits))
        return self.standing([run for run in fitting if self.offers(run)])

    def is_plain_guess(self, at: int) -> bool:
        """Whether a word that isn't new ends a clause as only an answer would: "it's back"."""
        if self.word(at) == BREAK or self.word(at + 1) not in (BREAK, "i", "maybe", "right"):
            return False
        before = self.word(at - 1 - (self.word(at - 1) in talk.ARTICLES))
        if not talk.is_talk(self.word(at)):
            return before == BREAK or talk.is_talk(before)
        sure = {"think", "guess", "answer", "word", "should", "must", "say", "meant"}
        return (before in talk.CUES or before in talk.LINKS) and bool(sure & {*self.words[:at]})

    def offers(self, span: Span) -> bool:
        """Whether these words are put forward as an answer, and not just used in talk."""
        start, end = span
        after, clause = self.word(end), self._clause(start)
        if self.is_denied(span) or self.is_personal(start) or after in talk.OBJECTS - _PARTICLES:
            return False
        if after in talk.REPORTS and self.word(end + 1) != BREAK:  # "Dad says moose"
            return False
        if any(self.is_topic(at) and not start <= at < end for at in clause):
            return True
        for at in reversed(range(clause.start, start)):
            if self.words[at] in talk.CUES or self.words[at] == "so":
                return True
            if self.words[at] in _PARTICLES or (self.is_new(at) and self.word(at + 1) != "of"):
                return self.word(at + 1) in ("or", "and") and self.offers((at, at + 1))
        # With no cue, "pass the salt" and "the soup is cold" are talk.
        goes_on = after in talk.ARTICLES | talk.LINKS | _PARTICLES or after in ("just", "at")
        return not (goes_on and any(map(self.is_new, range(end, clause.stop))))

    def is_personal(self, start: int) -> bool:
        """Whether the words leading up to here are about the players: "call me on"."""
        lead = self.at((self._clause(start).start, start))
        if talk.ADDRESSES.search(" ".join(lead)) and not any(map(self.is_topic, range(start))):
            return True
        for word in reversed(lead):
            if word in talk.CUES or word in talk.LINKS:
                break
            if word in talk.PERSONAL and word not in self._asked:
                return True
        return False

    def is_denied(self, span: Span) -> bool:
        after = " ".join((*self.words[span[1] : span[1] + 4], BREAK))
        return span[0] in self._denied or _DENIED_AFTER.match(after) is not None

    def standing(self, spans: Sequence[Span]) -> list[Span]:
        """Those that aren't taken back, a step to a conclusion, or part of an explanation."""
        kept: list[Span] = []
        for span in sorted(spans):
            between = range(kept[-1][1], span[0]) if kept else range(0)
            said = {self.words[at] for at in between}
            if "or" in said:
                kept.append(span)
            elif said & talk.CONCLUSIONS or any(at in self._corrections for at in between):
                kept = [span]
            elif not said & talk.EXPLAINERS:
                kept.append(span)
        return kept

    def has_rival(self, span: Span, others: Sequence[Span]) -> bool:
        """Whether another guess competes with this one. "Brunch, delicious" is just a remark."""
        kind = _kind(self.words[span[1] - 1])
        for other in others:
            if set(self.at(other)) <= set(self.at(span)):
                continue
            between = self.at((min(span[1], other[1]), max(span[0], other[0])))
            if "or" in between:
                return True
            # "Pisa, in Italy" and "zoology, the study of animals" go on about the first guess.
            if _ATTACHING.intersection(between) or (other > span and self.word(other[1]) == "of"):
                continue
            if _kind(self.words[other[1] - 1]) == kind or (len(between) <= 1 and len(others) > 2):
                return True
        return False

    def _is_passing_verb(self, at: int) -> bool:
        word, after = self.words[at], self.word(at + 1)
        return (
            after in _ATTACHING | _PARTICLES
            and words.frequency(word) >= _COMMON
            and spelling.part_of_speech(word) == "verb"
            and self.word(at - 1) not in (BREAK, "or", *talk.CUES)
        )

    def _is_swapped_in(self, at: int) -> bool:
        """Whether the clause is the question's own with this word changed: "if I were a fish"."""
        clause = self._clause(at)
        before, after = self.at((clause.start, at)), self.at((at + 1, clause.stop))
        if self.words[at] in (BREAK, *self._asked) or not any(map(self.is_topic, clause)):
            return False
        quoted = (self._asked[n : n + len(clause)] for n in range(len(self._asked)))
        return len(clause) > 2 and any(
            each[: len(before)] == before and each[len(before) + 1 :] == after for each in quoted
        )

    def _clause(self, at: int) -> range:
        start = next(n for n in range(at, -2, -1) if self.word(n) == BREAK) + 1
        return range(
            start, next(n for n in range(at, len(self.words) + 1) if self.word(n) == BREAK)
        )

    def _denials(self) -> Iterator[int]:
        """A denial reaches over talk to the next thing named, and on through "or"."""
        denying = named = False
        for at, word in enumerate(self.words):
            if word in talk.DENIALS or self.words[at - 1 : at + 1] in _EXCEPTIONS:
                denying, named = True, False
            elif word in ("or", "nor"):
                named = False
            elif word == BREAK or (named and talk.is_talk(word)):
                denying = False
            elif denying:
                named = not talk.is_talk(word)
                yield at


_EXCEPTIONS = {("anything", "but"), ("instead", "of"), ("rather", "than"), ("other", "than")}


def _kind(word: str) -> str:
    return spelling.part_of_speech(word) or "noun"


def _split(text: str, form: Form) -> tuple[Tokens, set[int]]:
    """The words, and the places of the breaks that are corrections."""
    if form is not Form.LETTER:
        text = _SPELLED_OUT.sub(lambda run: re.sub(r"\W", "", run[0]), text)
    text = re.sub(r"(?i)\b([a-z])-(?=[a-z]{2})", r"\1", text)  # X-RAY is one word.
    text = re.sub(r"(?i)(?:(?<=\d)|(?<=ty))-?ish\b", "", text)  # "80ish"
    text = re.sub(r"(?i)(?<=[a-z]) ?/ ?(?=[a-z])", " or ", text)
    text = f" {BREAK} ".join(filter(None, map(tidy, _PUNCTUATION.split(text))))
    text = talk.CORRECTIONS.sub(_CORRECTION, talk.ASIDES.sub(BREAK, text))
    said = text.split()[:_MOST_WORDS]
    corrections = {at for at, word in enumerate(said) if word == _CORRECTION}
    return tuple(BREAK if word == _CORRECTION else word for word in said), corrections


@lru_cache(maxsize=256)
def _topic(question: str) -> frozenset[str]:
    """A question's own words, less any that it offers as a choice: "a star or a planet"."""
    said = answers.tokens(re.sub(r"(?i)\w+,? or (an? |the )?\w+", "", question))
    return frozenset(spelling.lemma(word) for word in said if not talk.is_talk(word))
