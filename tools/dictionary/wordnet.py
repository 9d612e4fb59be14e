"""Reads WordNet's database files, and undoes inflection as its own tools do."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

PARTS = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}
PART_OF_KEY = {"1": "noun", "2": "verb", "3": "adjective", "4": "adverb", "5": "adjective"}
ENDINGS = {
    "noun": "s: ses:s xes:x zes:z ches:ch shes:sh oes:o men:man ies:y",
    "verb": "s: ies:y ses:s xes:x zes:z ches:ch shes:sh oes:o ed:e ed: ied:y ing:e ing:",
    "adjective": "er:e est:e er: est: ier:y iest:y",
}
# The usage domains of disparagement, ethnic slurs and obscenity.
RUDE_USAGES = {"disparagement", "ethnic_slur", "obscenity"}
# Two of its topics, which it calls lexicographer files.
ANIMAL, PERSON = 5, 18


class Sense(NamedTuple):
    part: str
    gloss: str
    uses: int  # in WordNet's sense-tagged texts
    rude: bool
    topic: int


class _Synset(NamedTuple):
    words: list[str]
    gloss: str
    usages: list[str]
    topic: int


class WordNet:
    """The senses of lower-case words: a name or an abbreviation in capitals gives none."""

    def __init__(self, folder: Path) -> None:
        self.senses: dict[str, list[Sense]] = {}
        self._irregular: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._has_irregular: set[tuple[str, str]] = set()
        uses = {
            (key.split("%")[0], PART_OF_KEY[key.split("%")[1][0]], int(number)): int(count)
            for key, number, count in map(str.split, _lines(folder / "cntlist.rev"))
        }
        synsets = {suffix: dict(_synsets(folder / f"data.{suffix}")) for suffix in PARTS}
        rude = {key for key, noun in synsets["noun"].items() if RUDE_USAGES & set(noun.words)}
        for suffix, part in PARTS.items():
            for word, _, count, *rest in map(str.split, _lines(folder / f"index.{suffix}")):
                for number, key in enumerate(rest[-int(count) :], 1):
                    synset = synsets[suffix][key]
                    if word in synset.words:
                        used = uses.get((word, part, number), 0)
                        is_rude = not rude.isdisjoint(synset.usages)
                        sense = Sense(part, synset.gloss, used, is_rude, synset.topic)
                        self.senses.setdefault(word, []).append(sense)
            for form, *lemmas in map(str.split, _lines(folder / f"{suffix}.exc")):
                self._irregular[form] += [(lemma, part) for lemma in lemmas]
                self._has_irregular.update((lemma, part) for lemma in lemmas if lemma != form)

    def lemmas(self, form: str) -> list[tuple[str, str]]:
        """The words that this is an inflection of, each with its part of speech."""
        found = list(self._irregular.get(form, ()))
        listed = {part for _, part in found}
        for part, endings in ENDINGS.items():
            for ending, restored in (rule.split(":") for rule in endings.split()):
                if part in listed or not form.endswith(ending) or form.endswith("ss"):
                    continue
                lemma = form.removesuffix(ending) + restored
                if len(lemma) > 1 and not self._inflects_otherwise(lemma, part, form, ending):
                    found.append((lemma, part))
        return [
            (lemma, part)
            for lemma, part in found
            if lemma != form and any(sense.part == part for sense in self.senses.get(lemma, ()))
        ]

    def irregular_lemmas(self, form: str) -> set[str]:
        return {lemma for lemma, _ in self._irregular.get(form, ()) if lemma != form}

    def _inflects_otherwise(self, lemma: str, part: str, form: str, ending: str) -> bool:
        """HOPED is not from HOP, which has HOPPED, and SEED is not from SEE."""
        if ending == "s":
            return False
        doubles = (lemma, part) in self._irregular.get(lemma + lemma[-1] + ending, ())
        strong = ending == "ed" and (lemma, part) in self._has_irregular
        return (doubles and not lemma.endswith(("l", "s"))) or (strong and form in self.senses)


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text().splitlines() if not line.startswith(" ")]


def _synsets(path: Path) -> Iterator[tuple[str, _Synset]]:
    for line in _lines(path):
        head, _, gloss = line.partition("|")
        fields = head.split()
        words = [word.split("(")[0] for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
        usages = [fields[at + 1] for at, field in enumerate(fields) if field == ";u"]
        yield fields[0], _Synset(words, gloss.strip(), usages, int(fields[1]))
