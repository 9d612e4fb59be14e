"""The sentences in prompts/intents, and the many ways in which each might really arrive."""

import hashlib
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from random import Random
from string import ascii_lowercase

from wordline.language.features import words_of
from wordline.resources import PROMPTS
from wordline.words import everyday_words, frequency

FOLDER = PROMPTS / "intents"
PLACEHOLDER = re.compile(r"\{(\w+)\}")

Tagged = list[tuple[str, str]]  # Each word, with the placeholder that it fills or "".


def read() -> dict[str, list[str]]:
    """Each intent's examples."""
    return {
        path.stem: [
            line
            for line in map(str.strip, path.read_text("utf-8-sig").splitlines())
            if line and not line.startswith("#")
        ]
        for path in sorted(FOLDER.glob("*.txt"))
    }


def digest() -> str:
    """Changes when anything in the prompts that the weights depend on does."""
    return hashlib.sha256(repr((read(), fillings())).encode()).hexdigest()


@cache
def fillings() -> dict[str, list[str]]:
    lists = tomllib.loads((FOLDER / "fillings.toml").read_text("utf-8"))
    for path in sorted((PROMPTS / "commands").glob("*.toml")):
        for names in tomllib.loads(path.read_text("utf-8")).get("games", {}).values():
            lists["games"] += names
    return lists


def variants(example: str, count: int, random: Random) -> Iterator[Tagged]:
    """The example filled in: first tidily, then with asides and typos."""
    for number in range(count):
        tagged = _filled(example, random)
        if number:
            for kind, place in (("openers", 0), ("closers", None)):
                if random.random() < 0.3:
                    aside = _filled(random.choice(fillings()[kind]), random)
                    tagged = aside + tagged if place == 0 else tagged + aside
            tagged = [(word if slot else _sloppy(word, random), slot) for word, slot in tagged]
        yield tagged


def amid_talk(example: str, talk: list[str], random: Random) -> Tagged:
    """The example with a remark before or after it, as in "dinner's ready, we need to stop"."""
    request = _filled(example, random)
    remark = [(word, "") for word, _ in _filled(random.choice(talk), random)]
    return remark + request if random.random() < 0.7 else request + remark


def _filled(example: str, random: Random) -> Tagged:
    tagged: Tagged = []
    for place, part in enumerate(PLACEHOLDER.split(example)):
        if place % 2:
            tagged += [(word, part) for word in words_of(_filling(part, random))]
        elif place and part.startswith("'s"):
            tagged[-1] = (tagged[-1][0] + "s", tagged[-1][1])
            tagged += [(word, "") for word in words_of(part[2:])]
        else:
            tagged += [(word, "") for word in words_of(part)]
    return tagged


def _filling(placeholder: str, random: Random) -> str:
    one_or_two = 1 + (random.random() < 0.12)
    match placeholder:
        case "word" | "other":
            return " ".join(random.choices(_words(random.random() < 0.6), k=one_or_two))
        case "name":
            names = random.choices(fillings()["names"], k=one_or_two)
            # Most real names are in no list, so some are made strange.
            return " ".join(
                _typo(name, random) if random.random() < 0.3 else name for name in names
            )
        case "letter":
            spoken = random.random() < 0.15
            return random.choice(fillings()["letters"] if spoken else ascii_lowercase)
        case "code":
            digits = [random.choice(fillings()["digits"]) for _ in range(4)]
            return random.choice(["4827", "4827", "4827", "4 8 2 7", "48 27", " ".join(digits)])
        case "game":
            return random.choice(fillings()["games"])
    raise ValueError(f"{{{placeholder}}} is not a placeholder: see {FOLDER / 'README.md'}")


@cache
def _words(common: bool) -> list[str]:
    """People mostly play common words, but hardly ever the very commonest."""
    short = (word for word in everyday_words() if len(word) <= 9)
    return sorted(word for word in short if not common or 3.8 < frequency(word) < 5.4)


def _sloppy(word: str, random: Random) -> str:
    if word in fillings()["respellings"] and random.random() < 0.2:
        return fillings()["respellings"][word]
    return _typo(word, random) if len(word) > 3 and random.random() < 0.07 else word


def _typo(word: str, random: Random) -> str:
    place = random.randrange(1, len(word))
    head, letter, tail = word[:place], word[place], word[place + 1 :]
    dropped, doubled, swapped = tail, letter * 2 + tail, tail[:1] + letter + tail[1:]
    return head + random.choice([dropped, doubled, swapped, random.choice(ascii_lowercase) + tail])
