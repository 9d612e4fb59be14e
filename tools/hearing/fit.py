"""Fit the costs of a recogniser's mistakes to transcripts, and write hearing/costs.json.

    python -m tools.hearing fit harness/hearing/transcripts harness/hearing/transcripts/more

Each transcript is aligned with what was said, the swaps, drops and extras are counted, and the
counts give the costs for the next round. Rare cases lean on how alike the phones are.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from string import ascii_uppercase

import click
import numpy as np

from wordline.hearing.costs import (
    ALPHABET_PHONES,
    NAME_ROWS,
    NATO_ROWS,
    PLACES,
    RUNNING,
    TABLES,
    placed,
)
from wordline.hearing.sounds import LETTER_SOUNDS, PHONES, is_letter, sound_of
from wordline.hearing.tokens import plain, tokenise

N = len(PHONES)
LOST = N  # the column that counts a phone's going unheard
FRAME = {"play", "my", "word", "is", "how", "about", "um", "spelled"}
TRUST_IN_LIKENESS, TRUST_IN_PHONE, TRUST_IN_NAMES = 25, 20, 12  # each as a number of observations

# Consonants by place (lips to throat), manner and voicing; vowels by height, backness and glide.
CONSONANTS = """P 0 stop 0, B 0 stop 1, T 2 stop 0, D 2 stop 1, K 4 stop 0, G 4 stop 1,
    CH 3 stop 0, JH 3 stop 1, F 0 hiss 0, V 0 hiss 1, TH 1 hiss 0, DH 1 hiss 1, S 2 hiss 0,
    Z 2 hiss 1, SH 3 hiss 0, ZH 3 hiss 1, HH 4 hiss 0, M 0 nasal 1, N 2 nasal 1, NG 4 nasal 1,
    W 0 glide 1, L 2 glide 1, R 2 glide 1, Y 3 glide 1"""
VOWELS = """IY 0 0 1, IH 1 0 0, EY 1.5 0 1, EH 2 0 0, AE 3 0 0, AY 3 1 1, AW 3 1 -1, AH 2 1 0,
    ER 1.5 1 0, AA 3 2 0, AO 2.3 2 0, OW 1.5 2 -1, OY 2 2 1, UH 1 2 0, UW 0 2 -1"""
HALF_VOWELS = ({"ER", "R"}, {"IY", "Y"}, {"UW", "W"}, {"OW", "L"}, {"OW", "W"})


def unlikeness(a: str, b: str) -> float:
    consonants = {row.split()[0]: row.split()[1:] for row in CONSONANTS.split(",")}
    vowels = {row.split()[0]: np.array(row.split()[1:], float) for row in VOWELS.split(",")}
    if a in vowels and b in vowels:
        return 0.8 * float(abs(vowels[a] - vowels[b]).sum())
    if a in consonants and b in consonants:
        (place, manner, voice), (place_b, manner_b, voice_b) = consonants[a], consonants[b]
        apart = abs(int(place) - int(place_b))
        return 0.3 * apart + 1.3 * (manner != manner_b) + 1.0 * (voice != voice_b)
    return 1.0 if {a, b} in HALF_VOWELS else 5.0


def chances(counts: np.ndarray, prior: np.ndarray | float = 0, trust: float = 0) -> np.ndarray:
    total = counts + trust * prior
    return total / total.sum(axis=-1, keepdims=True)


def pairs(folders: tuple[Path, ...]) -> Iterator[tuple[str, str, str]]:
    """The kind of each utterance, what was said and what was heard."""
    for folder in folders:
        for row in map(json.loads, (folder / "heard.jsonl").read_text().splitlines()):
            if not re.search("as in|double", row["said"]):
                yield row["kind"], row["said"], row["heard"]
        for row in map(json.loads, (folder / "three-tries.jsonl").read_text().splitlines()):
            yield from zip(("carrier", "spelled", "nato"), row["said"], row["heard"], strict=True)


def said_sound(kind: str, tokens: list[str]) -> str:
    if kind in ("command", "menu"):
        return placed("".join(map(sound_of, tokens)))
    if kind == "nato":
        return "".join(NATO_ROWS[ord(token[0]) - ord("a")] for token in tokens)
    sound = ""
    for token in tokens:
        if is_letter(token):
            sound += NAME_ROWS[ord(token) - ord("A")]
        else:
            sound += sound_of(token) if token in FRAME else placed(sound_of(token))
    return sound


def edits(said: list[int], heard: list[int], swap: list, extra: list) -> tuple[float, tuple]:
    """The cheapest alignment: its cost, and its (said, heard) pairs with None for a gap."""
    row = [(0.0, ())]
    for h in heard:
        row.append((row[-1][0] + extra[h], (*row[-1][1], (None, h))))
    for s in said:
        above, row = row, [(row[0][0] + swap[s][-1], (*row[0][1], (s, None)))]
        for at, h in enumerate(heard):
            options = (
                (above[at][0] + swap[s][h], above[at][1], (s, h)),
                (above[at + 1][0] + swap[s][-1], above[at + 1][1], (s, None)),
                (row[at][0] + extra[h], row[at][1], (None, h)),
            )
            cost, path, step = min(options, key=lambda option: option[0])
            row.append((cost, (*path, step)))
    return row[-1]


def fit_phones(sounds: list[tuple[list[int], list[int]]]) -> tuple[np.ndarray, np.ndarray]:
    alike = np.exp([[-unlikeness(a, b) for b in PHONES] for a in PHONES]) * (1 - np.eye(N))
    prior = np.column_stack([0.7 * np.eye(N) + 0.22 * chances(alike), np.full(N, 0.08)])
    own = list(map(ord, ALPHABET_PHONES))
    swap, extra = -np.log(np.vstack([*[prior] * len(PLACES), prior[own]])), np.full(N, 6.0)
    for _ in range(3):
        counts, extras = np.zeros(swap.shape), np.full(N, 3.0)
        tables = swap.tolist(), extra.tolist()
        for said, heard in sounds:
            for s, h in edits(said, heard, *tables)[1]:
                if s is None:
                    extras[h] += 1
                else:
                    counts[s, LOST if h is None else h] += 1
        by_place, in_alphabets = counts[: -len(own)].reshape(-1, N, N + 1), counts[-len(own) :]
        # The same few words say each of their phones again and again, so they count for less.
        np.add.at(by_place[RUNNING], own, in_alphabets / 4)
        by_phone = chances(by_place.sum(axis=0), prior, TRUST_IN_LIKENESS)
        # A place scales every phone's chances of being kept, swapped and lost alike.
        outcome = np.column_stack([1 - np.eye(N, dtype=int), np.full(N, 2)])
        rows = []
        for seen in by_place:
            due = by_phone * seen.sum(axis=1, keepdims=True)
            scale = np.array([seen[outcome == o].sum() / due[outcome == o].sum() for o in range(3)])
            rows.append(chances(seen, chances(by_phone * scale[outcome]), TRUST_IN_PHONE))
        rows.append(chances(in_alphabets, rows[RUNNING][own], TRUST_IN_NAMES))
        swap = -np.log(np.vstack(rows))
        extra = -np.log(extras / sum(len(said) for said, _ in sounds))
    return swap, extra


def fit_letters(spellings: list[tuple[str, str]], swap: list, extra: list) -> np.ndarray:
    names = [list(map(ord, sound)) for sound in LETTER_SOUNDS]
    by_sound = np.array([[edits(a, b, swap, extra)[0] for b in names] for a in names])
    prior = chances(np.exp(-0.8 * by_sound) + 3e-4)
    table = np.column_stack([-np.log(prior), np.full(26, 4.0)]).tolist()
    counts = np.zeros((26, 26))
    for pair in spellings:
        said, heard = ([ascii_uppercase.index(c) for c in letters] for letters in pair)
        for s, h in edits(said, heard, table, [6.0] * 26)[1]:
            if s is not None and h is not None:
                counts[s, h] += 1
    return -np.log(0.9 * chances(counts, prior, TRUST_IN_NAMES))  # the rest arrive as words


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(folders: tuple[Path, ...]) -> None:
    """Fit to the heard.jsonl and three-tries.jsonl in each of FOLDERS."""
    sounds, spellings = [], []
    for kind, *texts in pairs(folders):
        said, heard = (tokenise(plain(text)) for text in texts)
        sound, heard_sound = said_sound(kind, said), "".join(map(sound_of, heard))
        if len(heard_sound) <= 1.5 * len(sound) + 3:  # longer ones are inventions, not mistakes
            sounds.append((list(map(ord, sound)), list(map(ord, heard_sound))))
        if kind == "spelled":
            spellings.append(tuple("".join(filter(is_letter, t)) for t in (said, heard)))
    swap, extra = fit_phones(sounds)
    letter = fit_letters(spellings, swap.tolist(), extra.tolist())
    tables = {"swap": swap[:, :N], "drop": swap[:, LOST], "extra": extra, "letter": letter}
    tenths = {name: np.rint(10 * table).astype(int).tolist() for name, table in tables.items()}
    TABLES.write_text(json.dumps(tenths, separators=(",", ":")).replace("],", "],\n") + "\n")
    click.echo(f"Fitted {TABLES.name} to {len(sounds)} transcripts")
