"""Spellings that are not errors, errors that are forgiven, and letters that are no word at all."""

import random
import re
from functools import cache, lru_cache

from rapidfuzz.distance import OSA

from wordline import words
from wordline.decks.wordrules import sound_alike
from wordline.language.numbers import numeral

# American spellings, and how the British write them.
_BRITISH = tuple(
    (re.compile(american), british)
    for american, british in (
        (r"([aeiou][^aeiou]+i?)or", r"\1our"),
        (r"(?<=...[iy])z(?=[aei])", "s"),
        (r"(?<=..[bgt])er(?=s?$)", "re"),
        (r"(?<=..en)se", "ce"),
        (r"(?<=..og)(?=s?$)", "ue"),
        (r"([aeiou].*[aeiou]l)(?=ed|ing|er|or|ous|en)", r"\1l"),
        (r"(?<=..[aio]l)l(?=ful|ment|s?$)", ""),
        (r"(?<=dg)(?=ment)", "e"),
        (r"e(?=di[ac]|ol|sth|mi[ac])", "ae"),
    )
)
_MOST_BRITISH_EDITS = 3
_IRREGULAR = """aging/ageing airplane/aeroplane aluminum/aluminium artifact/artefact ax/axe
    chili/chilli cozy/cosy donut/doughnut gray/grey jewelry/jewellery maneuver/manoeuvre mold/mould
    molt/moult mom/mum mustache/moustache omelet/omelette pajamas/pyjamas plow/plough
    practice/practise program/programme skeptic/sceptic skeptical/sceptical smolder/smoulder
    specialty/speciality sulfur/sulphur tire/tyre yogurt/yoghurt"""
_TWINS = {frozenset(pair.split("/")) for pair in _IRREGULAR.split()}

# Words that keep their hyphen, so the dictionary lacks them. Answers are read without hyphens.
_HYPHENATED = re.compile(r"(xray|tshirt|uturn|vneck|tbone|aframe|qtip)s?|xray(ed|ing)")

_SLIPS = (
    (r"(.)\1", r"\1"),
    ("ie", "ei"),
    ("ei", "ie"),
    ("(?<=..)a(?=[^aeiou])", "e"),
    ("(?<=..)[ei](?=[^aeiou])", "a"),
    ("(?<=[aeiou])([lmnprst])(?=[aeiou])", r"\1\1"),
    ("(?<=[cgrw])h", ""),
)
_PLURALS = tuple(
    (re.compile(ending), plural)
    for ending, plural in (
        ("(?<!s)$", "s"),
        ("([sxzo]|[cs]h)$", r"\1es"),
        ("y$", "ies"),
        ("fe?$", "ves"),
        ("man$", "men"),
        ("us$", "i"),
        ("(um|on)$", "a"),
    )
)
_SHORTEST_FORGIVEN = 4
_KNOWN_NAME = 2.4  # Zipf frequency. Nearly any typo is some rarer surname.


def is_word(word: str) -> bool:
    """In the dictionary, or like X-RAY without its hyphen."""
    return words.is_word(word) or _HYPHENATED.fullmatch(word) is not None


def same_word(one: str, other: str) -> bool:
    """Equal, or the American and the British spelling of one word."""
    if one == other or {one, other} in _TWINS:
        return True
    if {one.removesuffix("s"), other.removesuffix("s")} in _TWINS:
        return one.endswith("s") == other.endswith("s")
    is_close = OSA.distance(one, other) <= _MOST_BRITISH_EDITS  # Far quicker than the patterns.
    if not (is_close and (_is_british(one, other) or _is_british(other, one))):
        return False
    # The patterns also pair FILED with FILLED, which only their sound tells apart.
    on_file = words.pronunciations(one) and words.pronunciations(other)
    return (
        words.is_word(one) and words.is_word(other) and (not on_file or sound_alike([one], [other]))
    )


def is_typo(typed: str, meant: str) -> bool:
    """One typo, which doesn't make another word, name or numeral."""
    return (
        len(meant) >= _SHORTEST_FORGIVEN
        and meant.isalpha()
        and numeral(meant) is None
        and OSA.distance(typed, meant, score_cutoff=1) == 1
        and not words.is_word(typed)
        and not (words.pronunciations(typed) and words.frequency(typed) >= _KNOWN_NAME)
        and (typed[0] == meant[0] or len(typed) != len(meant) or words.is_word(meant))
    )


def lemma(word: str) -> str:
    """The word that this is a form of, or else itself."""
    return _grammar(word)[0]


def part_of_speech(word: str) -> str:
    """That of its commonest meaning. Names and misspellings have none."""
    return _grammar(word)[1]


def is_plural(many: str, one: str) -> bool:
    """MICE of MOUSE and LEAVES of LEAF, but not NEWS of NEW."""
    if many == one or many[0] != one[0]:
        return False
    if any(ending.sub(plural, one) == many for ending, plural in _PLURALS):
        is_noun = part_of_speech(one) == "noun" and len(one) > 2
        return words.is_word(many) and (lemma(many) == one or is_noun)
    return _grammar(many) == (one, "noun") and not many.endswith(("ing", "ed"))


@lru_cache(maxsize=4096)
def _grammar(word: str) -> tuple[str, str]:
    found = words.define(word)
    return (found.lemma, found.part_of_speech) if found else (word, "")


def misspell(word: str, rng: random.Random) -> str | None:
    """The word with a mistake that people make."""
    slips = {re.sub(right, wrong, word, count=1) for right, wrong in _SLIPS} - {word}
    unreal = sorted(s for s in slips if not words.is_word(s) and not words.contains_offensive(s))
    return rng.choice(unreal) if unreal else None


def is_wordlike(text: str) -> bool:
    """A word, a name or a misspelling of one, rather than random letters."""
    if not text.isalpha() or len(text) > 45:
        return False
    if is_word(text) or words.pronunciations(text):
        return True
    unseen = sum(trigram not in _english_trigrams() for trigram in _trigrams(text))
    return unseen <= len(text) // 6 and re.search("[aeiouy]", text) is not None


def _is_british(american: str, british: str) -> bool:
    return any(pattern.sub(ending, american) == british for pattern, ending in _BRITISH)


def _trigrams(word: str) -> list[str]:
    return [f" {word} "[i : i + 3] for i in range(len(word))]


@cache
def _english_trigrams() -> frozenset[str]:
    return frozenset(trigram for word in words.everyday_words() for trigram in _trigrams(word))
