"""Pronunciations, as CMUdict phones separated by spaces, and the homophones that they imply."""

from collections import defaultdict
from collections.abc import Iterable

from tools.dictionary.wordnet import WordNet

Sounds = dict[str, list[str]]

HISSES = {"S", "Z", "SH", "ZH", "CH", "JH"}
VOICELESS = {"P", "T", "K", "F", "TH", "S", "SH", "CH"}


def collect(entries: Iterable[tuple[str, list[str]]]) -> Sounds:
    sounds: Sounds = defaultdict(list)
    for word, phones in entries:
        if word.replace("'", "").isalpha() and word.isascii() and word[0] != "'":
            sounds[word].append(" ".join(phones))
    return {word: list(dict.fromkeys(ways)) for word, ways in sounds.items()}


def of_regular_forms(words: set[str], sounds: Sounds, wordnet: WordNet) -> Sounds:
    """Sounds for the -S, -ED and -ING forms that CMUdict lacks, from those of their lemmas."""
    derived = {}
    for word in words - sounds.keys():
        for lemma, _ in wordnet.lemmas(word):
            if lemma in sounds and (ending := _ending(word, lemma)):
                derived[word] = [f"{way} {_say(ending, way.split()[-1])}" for way in sounds[lemma]]
                break
    return derived


def homophones(sounds: Sounds, playable: set[str], zipf: dict[str, float]) -> dict[str, list[str]]:
    spellings = defaultdict(set)
    for word in playable & sounds.keys():
        for way in sounds[word]:
            spellings[_as_heard(way)].add(word)
    return {
        word: sorted(
            {other for way in ways for other in spellings[_as_heard(way)]} - {word},
            key=lambda other: (-zipf[other], other),
        )
        for word, ways in sounds.items()
    }


def _ending(word: str, lemma: str) -> str | None:
    if word == f"{lemma}s":
        return "s"
    stems = {lemma, lemma.removesuffix("e"), lemma + lemma[-1]}
    if lemma.endswith("y"):
        stems.add(f"{lemma[:-1]}i")
    endings = ("es", "ed", "ing")
    return next((end for end in endings for stem in stems if word == stem + end), None)


def _say(ending: str, last_phone: str) -> str:
    if ending == "ing":
        return "IH0 NG"
    if ending == "ed":
        return "IH0 D" if last_phone in ("T", "D") else "T" if last_phone in VOICELESS else "D"
    return "IH0 Z" if last_phone in HISSES else "S" if last_phone in VOICELESS else "Z"


def _as_heard(way: str) -> str:
    """CMUdict is uneven about secondary stress and about which weak vowel it writes."""
    return way.replace("IH0", "AH0").replace("2", "0")
