"""Measure hearing on transcripts, as a first move in Axe-a-Word and at the menu.

    python tools/measure_hearing.py tools/transcripts/held-out [--misses]

A clean word that is marked or spelled is played at once, and so is a clean or very likely
phrase. Talk gets no reply. Anything else gets three offers.
A refused word is not offered again.
"""

import json
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import click
import numpy as np

from wordline import words
from wordline.hearing import Expected, Guess, Hearing, Vocabulary, hear

VERY_LIKELY = 0.9
COMMANDS = {
    "yes": ["yes", "yeah", "yep", "correct", "that's right"],
    "no": ["no", "nope", "wrong", "none of those"],
    "pass": ["pass", "I pass", "skip", "skip my turn"],
    "repeat": ["repeat", "say that again", "repeat that", "pardon", "come again"],
    "score": ["score", "what's the score", "scores", "who's winning"],
    "hint": ["hint", "give me a hint", "a hint", "clue"],
    "letters_left": ["letters", "what letters are left", "letters left", "what's left"],
    "goodbye": ["goodbye", "bye", "hang up"],
    "pause": ["pause", "hold on", "pause the game"],
    "resume": ["resume", "back", "I'm back", "continue"],
    "undo": ["undo", "oops", "take it back"],
    "challenge": ["challenge", "I challenge"],
    "help": ["help", "what can I say"],
    "rules": ["rules", "how do I play", "what are the rules"],
    "menu": ["menu", "main menu"],
    "again": ["again", "play again", "rematch"],
    "leave": ["leave", "leave the game"],
    "nudge": ["nudge"],
    "slower": ["slower", "slow down", "speak slower"],
    "faster": ["faster", "speed up", "speak faster"],
    "allow": ["allow", "allow it"],
    "agree": ["agree", "I agree"],
    "daily": ["daily", "daily puzzle"],
    "add_bot": ["add bot", "add a bot"],
    "forget_me": ["forget me"],
}
MENU = {
    "axe_a_word": ["axe a word", "axe"],
    "wordie_wars": ["wordie wars", "wars"],
    "proofer": ["proofer"],
    "word_wright": ["word wright"],
    "thesaurus_rex": ["thesaurus rex"],
    "us_versus_them": ["us versus them"],
    "word_nerd": ["word nerd"],
}


@cache
def axe_words() -> Vocabulary:
    return Vocabulary(word for word in words.all_words() if is_legal(word))


def is_legal(word: str) -> bool:
    return len(set(word)) == len(word) and words.is_word(word)


def reply(hearing: Hearing) -> list[Guess]:
    """What the caller is told was played, or is offered."""
    clean = [guess for guess in hearing.guesses if guess.clean]
    for best in hearing.guesses[:1]:
        if not best.is_word and (best.clean or best.chance > VERY_LIKELY):
            return [best]
    if clean and (hearing.marked or hearing.spelled):
        return clean[:3]
    return [] if hearing.talk else list(hearing.guesses[:3])


def rows(path: Path) -> Iterator[dict[str, Any]]:
    return map(json.loads, path.read_text().splitlines())


def outcomes(folder: Path, times: list[float]) -> Iterator[tuple[str, bool, str]]:
    """For each utterance and each measure that counts it: the measure, success, and an account."""

    def offers(tries: list[str], expected: Expected) -> list[Guess]:
        began = time.process_time()
        hearing = hear(tries, expected)
        times.append(time.process_time() - began)
        return reply(hearing)

    for row in rows(folder / "heard.jsonl"):
        kind, want = row["kind"], row["want"]
        is_word = kind not in ("command", "menu")
        if is_word and not is_legal(want):
            continue
        in_game = Expected(axe_words(), phrases=COMMANDS)
        got = offers(
            [row["heard"]], Expected(phrases=COMMANDS | MENU) if kind == "menu" else in_game
        )
        found = any((guess.value, guess.is_word) == (want, is_word) for guess in got)
        account = f"{want}: {row['heard'][:70]!r} gave {[guess.value for guess in got]}"
        yield kind, found, account
        if is_word:
            yield "all words", found, ""

    for row in rows(folder / "three-tries.jsonl"):
        if not is_legal(row["want"]):
            continue
        refused: set[str] = set()
        expected = Expected(axe_words(), lambda word, no=refused: word not in no, COMMANDS)
        for count in (1, 2, 3):
            if row["want"] not in refused:
                refused |= {g.value for g in offers(row["heard"][:count], expected) if g.is_word}
            account = f"{row['want']}: {row['heard'][:count]}" if count > 1 else ""
            yield f"by try {count}", row["want"] in refused, account


def measure(folder: Path, times: list[float] | None = None) -> dict[str, list[bool]]:
    results = defaultdict(list)
    for name, found, _ in outcomes(folder, [] if times is None else times):
        results[name].append(found)
    return results


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--misses", is_flag=True, help="List what was missed.")
def main(folder: Path, misses: bool) -> None:
    """Measure on the heard.jsonl and three-tries.jsonl in FOLDER."""
    if misses:
        for name, found, account in sorted(outcomes(folder, [])):
            if account and not found:
                click.echo(f"{name}  {account}")
    times: list[float] = []
    for name, found in sorted(measure(folder, times).items()):
        click.echo(f"{name:10} {np.mean(found):6.1%}  {sum(found)}/{len(found)}")
    median, p99 = 1000 * np.percentile(times, [50, 99])
    click.echo(f"CPU a call: median {median:.1f} ms, p99 {p99:.1f} ms")


if __name__ == "__main__":
    main()
