"""Judging a word or a phrase against a key."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import OSA

from wordline import words
from wordline.decks import answers, spelling
from wordline.decks.answers import Tokens
from wordline.decks.judges import keys, talk
from wordline.decks.judges.sentence import BREAK, Sentence, Span
from wordline.decks.judges.verdict import Reason, Verdict, no_answer, right, wrong
from wordline.decks.question import Fixed, Question, Spelling
from wordline.language.numbers import is_numeric, numeral

_BLANK = re.compile("_{3,}")
_SPARE_WORDS = 3  # "Henry the twenty first" is longer than its key.
# These make a name into another one.
_QUALIFIERS = re.compile(r"(north|south|east|west)(ern)?|new|great|sharp|flat|plus|minus|negative")


class _Key:
    """A question's key, as one answer is measured against it."""

    def __init__(self, question: Question, how: Fixed, spoken: bool) -> None:
        self.question, self.how = question, how
        self.forms = keys.accepted(how, question.text)
        self.leeway = keys.leeway(question, how, spoken)
        # Only the announced answer sets the length allowed, so that the others aren't given away.
        self.room = len(answers.tokens(how.answers[0]))
        self.is_name = how.answers[0][0].isupper() and not words.is_everyday(how.answers[0])
        self.has_digits = any(
            not word.isalpha() or is_numeric(word) or numeral(word)
            for form in self.forms
            for word in form
        )

    def verdict(self, said: Tokens) -> Verdict | None:
        """The verdict on these words, if they are right."""
        if said in self.forms:
            return right(" ".join(said), self.forms[said])
        for meant, why in self.forms.items():
            if reason := keys.match(said, meant, self.leeway):
                if self.leeway.sounds:  # The spelling is the recogniser's, so show the key's.
                    return right(" ".join(meant), why)
                return right(" ".join(said), why if reason is Reason.MATCHES else reason)
        return None

    def miss(self, said: Tokens) -> Verdict:
        near = self.how.spelling is not Spelling.SPELLED and any(
            OSA.normalized_similarity("".join(said), "".join(meant)) >= 0.7
            or {spelling.lemma(w) for w in said if not talk.is_talk(w)}
            & {*map(spelling.lemma, meant)}
            for meant in self.forms
        )
        return wrong(" ".join(said), near=near)

    def explains(self, said: Tokens) -> bool:
        """Whether these words give the card's own reason: "brunch, breakfast and lunch"."""
        why = set(answers.tokens(self.question.why)) - set(self.how.decoys)
        return not self.is_name and why.issuperset(said)

    def takes_a_describer(self, describer: str, head: str) -> bool:
        """Whether two words are one guess, like "airline pilot", rather than two."""
        if (
            describer in self.how.decoys
            or _QUALIFIERS.fullmatch(describer)
            or is_numeric(describer)
        ):
            return False
        if self.is_name:
            is_full_name = keys.asks_who(self.question.text) and self.room == 1
            return describer in keys.TITLES or is_full_name
        kinds = spelling.part_of_speech(describer), spelling.part_of_speech(head)
        if kinds[0] != kinds[1]:
            return bool(kinds[0])
        has_blank = _BLANK.search(self.question.text)
        return kinds[0] == "noun" and self.how.spelling is not Spelling.SPELLED and not has_blank


def judge_fixed(question: Question, how: Fixed, text: str, spoken: bool) -> Verdict:
    key, readings = _Key(question, how, spoken), _readings(question, text)
    for said in readings:
        if verdict := key.verdict(said):
            return verdict
    sentence = Sentence(text, question)
    guesses = sentence.guesses(key.room + 1 + key.is_name, digits=key.has_digits)
    mentions = dict(_mentions(sentence, key, bool(sentence.runs() and guesses)))
    others = [g for g in guesses if not any(g[0] < end and start < g[1] for start, end in mentions)]
    standing = sentence.standing([*mentions, *others])
    for span in standing:
        if span in mentions:
            rivals = [
                other
                for other in standing
                if other not in mentions
                and ("or" in sentence.words or not key.explains(sentence.at(other)))
            ]
            return no_answer(Reason.RIVALS) if sentence.has_rival(span, rivals) else mentions[span]
    return _judge_miss(key, sentence, standing, readings[-1])


def _judge_miss(key: _Key, sentence: Sentence, guesses: list[Span], core: Tokens) -> Verdict:
    """A wrong answer, or none."""
    is_whole_phrase = len(core) == key.room > 3
    is_one_phrase = is_whole_phrase or (len(core) <= key.room and "or" not in sentence.words)
    if not is_one_phrase and guesses and sentence.has_rival(guesses[0], guesses):
        return no_answer(Reason.RIVALS)
    if sentence.lack is Reason.DENIED and not guesses and not is_whole_phrase:
        return no_answer(Reason.DENIED)
    is_bare = len(sentence.words) == 1 or not all(map(talk.is_talk, core))
    if is_bare and (
        talk.could_answer(core, key.room, digits=key.has_digits)
        or any(_is_near_miss(core, meant) for meant in key.forms)
        or (len(core) == 2 and not talk.is_chat(core) and spelling.is_word("".join(core)))
    ):
        return key.miss(core)
    for said in map(sentence.at, guesses):
        is_longer_name = (
            _QUALIFIERS.fullmatch(said[0]) or _QUALIFIERS.fullmatch(said[-1]) or numeral(said[-1])
        )
        if len(said) <= key.room or is_longer_name:
            return key.miss(said)
        is_one_guess = key.is_name or key.takes_a_describer(*said[:2])
        if is_one_guess and not any(key.verdict((word,)) for word in said):
            return key.miss(said)
    is_a_string_of_words = len(core) > 1 and sentence.runs() == [(0, len(sentence.words))]
    return no_answer(Reason.RIVALS if guesses or is_a_string_of_words else Reason.CHAT)


def _mentions(sentence: Sentence, key: _Key, has_guess: bool) -> Iterator[tuple[Span, Verdict]]:
    """Each place where the right answer is put forward."""
    count, longest = len(sentence.words), max(map(len, key.forms), default=0) + _SPARE_WORDS
    new = [sentence.is_new(at) for at in range(count)]
    reached = 0
    for start in range(count):
        if start < reached or sentence.word(start) == BREAK:
            continue
        for end in range(min(count, start + longest), start, -1):
            said = sentence.at((start, end))
            if said[-1] == BREAK or (BREAK in said and key.room < 3):
                continue
            # "I think it's a nose" doesn't say EYE, nor THINK.
            is_plain = said in key.forms and (
                sentence.is_topic(start - 1)
                or sentence.word(start - 1) in talk.CONCLUSIONS - {"so"}
                or sentence.word(end) in ("instead", "not")
            )
            if not (any(new[start:end]) or is_plain or (not has_guess and _is_last(sentence, end))):
                continue
            verdict = key.verdict(tuple(word for word in said if word != BREAK))
            if (
                verdict
                and (span := _whole_guess(sentence, key, start, end))
                and sentence.offers(span)
            ):
                yield span, verdict
                reached = end
                break


def _is_last(sentence: Sentence, end: int) -> bool:
    return sentence.word(end) in (BREAK, "i", "maybe", "right") or sentence.is_topic(end - 1)


def _whole_guess(sentence: Sentence, key: _Key, start: int, end: int) -> Span | None:
    """The words with any that describe them, or None if they are part of some other guess."""
    first, last, after = sentence.word(start), sentence.word(end - 1), sentence.word(end)
    if (
        sentence.is_new(end)
        and after not in keys.TITLES
        and after != first
        and not key.explains((after,))
    ):
        kinds = spelling.part_of_speech(last), spelling.part_of_speech(after)
        if kinds[0] == kinds[1] or not kinds[1] or key.is_name or _QUALIFIERS.fullmatch(after):
            return None
    if not sentence.is_new(start - 1) or sentence.word(start - 1) == last:
        return start, end
    if not key.takes_a_describer(sentence.word(start - 1), first):
        return None
    if not sentence.is_new(start - 2):
        return start - 1, end
    is_described = spelling.part_of_speech(sentence.word(start - 2)) in ("adjective", "verb")
    return (start - 2, end) if is_described else None


def _is_near_miss(said: Tokens, meant: Tokens) -> bool:
    """A wild misspelling, or a phrase with one word wrong: "mute point" is no free guess."""
    if keys.differs_in_number(said, meant):
        return True
    if len(said) == 1:
        return not talk.is_chat(said) and OSA.normalized_similarity(said[0], "".join(meant)) >= 0.6
    if len(said) != len(meant):
        return False
    off = [word for word, wanted in zip(said, meant, strict=True) if word != wanted]
    return len(off) == 1 and spelling.is_wordlike(off[0]) and not talk.is_talk(off[0])


def _readings(question: Question, answer: str) -> list[Tokens]:
    """Also without the words around the question's blank: "spill the beans" is BEANS."""
    readings = answers.readings(answer)
    before, *after = map(answers.tokens, _BLANK.split(question.text))
    if not after:
        return readings
    for said in list(readings):
        start = max(n for n in range(len(said)) if not n or said[:n] == before[-n:])
        rest = said[start:]
        end = min(n for n in range(1, len(rest) + 1) if rest[n:] == after[0][: len(rest) - n])
        readings.append(rest[:end])
    return sorted(dict.fromkeys(readings), key=len, reverse=True)
