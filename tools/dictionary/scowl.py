"""Reads SCOWL, whose files are named spelling-category.level. A lower level is commoner."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

AMERICAN = ("english", "american")
OTHER = ("british", "british_z", "variant_1", "british_variant_1")
SELDOM_USED = ("variant_2",)


class Scowl(NamedTuple):
    levels: dict[str, int]
    american: dict[str, int]
    seldom_used: dict[str, int]
    names: set[str]
    rare_names: set[str]
    abbreviations: set[str]


def read(folder: Path) -> Scowl:
    def entries(spellings: tuple[str, ...], category: str) -> Iterator[tuple[str, int]]:
        for spelling in spellings:
            for path in folder.glob(f"{spelling}-{category}.*"):
                text = unicodedata.normalize("NFKD", path.read_text(encoding="utf-8"))
                for word in text.encode("ascii", "ignore").decode().split():
                    yield word, int(path.suffix[1:])

    def levels(spellings: tuple[str, ...]) -> dict[str, int]:
        rarest_first = sorted(entries(spellings, "words"), key=lambda entry: -entry[1])
        return {word: level for word, level in rarest_first if re.fullmatch("[a-z]+", word)}

    def lowered(rarest: int, *categories: str) -> set[str]:
        found = (entry for category in categories for entry in entries(AMERICAN, category))
        return {word.lower() for word, level in found if level <= rarest}

    return Scowl(
        levels(AMERICAN + OTHER),
        levels(AMERICAN),
        levels(SELDOM_USED),
        lowered(70, "upper", "proper-names"),
        lowered(95, "upper", "proper-names"),
        lowered(70, "abbreviations"),
    )
