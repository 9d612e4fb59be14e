"""Whether a word meets a question's rule, by its letters or by its sound."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain, groupby, islice, product

from wordline import words
from wordline.decks.question import Rule, Shape

Phones = tuple[str, ...]

VOWELS = frozenset("aeiou")

_SHAPES: dict[Shape, Callable[[str], object]] = {
    Shape.PALINDROME: lambda word: len(word) > 2 and word == word[::-1],
    Shape.DOUBLE: re.compile(r"(.)\1").search,
    Shape.TWO_DOUBLES: re.compile(r"(.)\1.*(.)\2").search,
    Shape.SAME_ENDS: lambda word: len(word) > 1 and word[0] == word[-1],
    Shape.NO_REPEATS: lambda word: len(set(word)) == len(word),
    Shape.ALPHABETICAL: lambda word: list(word) == sorted(word),
    Shape.BACKWARDS: lambda word: list(word) == sorted(word, reverse=True),
    Shape.ONE_VOWEL: lambda word: sum(letter in VOWELS for letter in word) == 1,
    Shape.ALL_VOWELS: VOWELS.issubset,
    Shape.THREE_VOWELS: re.compile("[aeiou]{3}").search,
    Shape.FOUR_CONSONANTS: re.compile("[^aeiou]{4}").search,
    Shape.REVERSIBLE: lambda word: word != word[::-1] and words.is_word(word[::-1]),
}

# Sounds that some common accent merges: cot and caught, marry and merry, poor and pour.
_MERGERS = (
    (re.compile(r"AO(?!\d R)"), "AA"),
    (re.compile(r"(AE|EY)(?=\d R)"), "EH"),
    (re.compile(r"IY(?=\d R)"), "IH"),
    (re.compile(r"(OW|UH|UW)(?=\d R)"), "AO"),
    (re.compile(r"(?<=A[WY]\d) R\b"), " ER0"),
    (re.compile(r"(?<=AA\d) L(?= M)"), ""),
    (re.compile("IH0"), "AH0"),
)


def fits(rule: Rule, word: str) -> bool:
    """Does the word meet every condition? Whether it is in the dictionary is not asked."""
    return bool(
        word.startswith(rule.starts)
        and word.endswith(rule.ends)
        and rule.contains in word
        and len(word) >= rule.min_length
        and rule.length in (0, len(word))
        and (not rule.pattern or re.fullmatch(rule.pattern.replace("_", "."), word))
        and (not rule.uses or Counter(rule.uses) <= Counter(word))
        and not any(letter in word for letter in rule.without)
        and (not rule.letters_of or Counter(word) <= Counter(rule.letters_of))
        and (not rule.anagram or sorted(word) == sorted(rule.anagram))
        and (not rule.change or _one_changed(rule.change, word))
        and (not rule.add or rule.add in one_shorter(word))
        and (not rule.behead or word == rule.behead[1:])
        and (not rule.reverse or word == rule.reverse[::-1])
        and (not rule.hidden_in or word in rule.hidden_in)
        and (not rule.total or alphabet_sum(word) == rule.total)
        and (not rule.shape or _SHAPES[rule.shape](word))
        and (not rule.rhymes or rhyme(rule.rhymes, word))
        and (not rule.sounds_like or sound_alike([rule.sounds_like], [word]))
        and not is_given(rule, word)
    )


def is_given(rule: Rule, word: str) -> bool:
    """Is this just the word that the question supplied?"""
    fragments = (rule.starts, rule.ends, rule.contains)
    return word in (*fragments, rule.letters_of, rule.anagram, rule.rhymes, rule.sounds_like)


def alphabet_sum(word: str) -> int:
    return sum(ord(letter) - ord("a") + 1 for letter in word)


def one_shorter(word: str) -> list[str]:
    """The word without its first letter, without its second, and so on."""
    return [word[:i] + word[i + 1 :] for i in range(len(word))]


def rhyme(one: str, other: str) -> bool:
    """Do two words rhyme in some common accent? Sound-alikes don't."""
    ours, theirs = words.pronunciations(one), words.pronunciations(other)
    if ours and theirs:
        return bool(rimes(ours) & rimes(theirs)) and not sound_alike([one], [other])
    # A rare word has no pronunciation on file. With one syllable, its spelling is a fair guide.
    spelled = [re.fullmatch("[^aeiou]*([aeiou]+[^aeiouy]*e?)", word) for word in (one, other)]
    return bool(spelled[0] and spelled[1] and spelled[0][1] == spelled[1][1])


def rimes(pronunciations: Iterable[Phones]) -> set[str]:
    """Each pronunciation from its main stress on, and from its last stress on."""
    found = set()
    for phones in pronunciations:
        for stresses in ("1", "12"):
            if stressed := [i for i, phone in enumerate(phones) if phone[-1] in stresses]:
                found.add(_merged(phones[stressed[-1] :]))
    return found


def sound_alike(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """Do two runs of words sound the same, wherever the spaces fall?"""
    return not _sounds(tuple(ours)).isdisjoint(_sounds(tuple(theirs)))


@lru_cache(maxsize=1024)
def _sounds(phrase: tuple[str, ...]) -> set[Phones]:
    ways = islice(product(*map(words.pronunciations, phrase)), 32)
    runs = [" ".join(chain(*way)) for way in ways]
    runs += [run.replace("IH0", "AH0") for run in runs]  # Unstressed, few can tell them apart.
    # SELL FISH is SELFISH, and BOOK CASE has only one K.
    return {tuple(phone for phone, _ in groupby(re.findall("[A-Z]+", run))) for run in runs}


def _merged(phones: Phones) -> str:
    sound = " ".join(phones)
    for pattern, merged in _MERGERS:
        sound = pattern.sub(merged, sound)
    return re.sub(r"\d", "", sound)


def _one_changed(source: str, word: str) -> bool:
    return len(source) == len(word) and sum(map(str.__ne__, source, word)) == 1
