"""Spellings that are not errors, errors that are forgiven, and letters that are no word at all."""

import random
import re
from functools import cache

from rapidfuzz.distance import OSA

from wordline import words
from wordline.decks.wordrules import sound_alike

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
_SHORTEST_FORGIVEN = 4


def is_word(word: str) -> bool:
    """In the dictionary, or like X-RAY without its hyphen."""
    return words.is_word(word) or _HYPHENATED.fullmatch(word) is not None


def same_word(one: str, other: str) -> bool:
    """Equal, or the American and the British spelling of one word."""
    if one == other or {one, other} in _TWINS:
        return True
    if {one.removesuffix("s"), other.removesuffix("s")} in _TWINS:
        return one.endswith("s") == other.endswith("s")
    if not (_is_british(one, other) or _is_british(other, one)):
        return False
    # The patterns also pair FILED with FILLED, which only their sound tells apart.
    on_file = words.pronunciations(one) and words.pronunciations(other)
    return (
        words.is_word(one) and words.is_word(other) and (not on_file or sound_alike([one], [other]))
    )


def is_typo(typed: str, meant: str) -> bool:
    """One typo, which doesn't make another word."""
    return (
        len(meant) >= _SHORTEST_FORGIVEN
        and meant.isalpha()
        and OSA.distance(typed, meant, score_cutoff=1) == 1
        and not words.is_word(typed)
    )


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
