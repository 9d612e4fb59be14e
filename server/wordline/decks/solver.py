"""Searching the dictionary for the words that meet a rule."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from wordline import words
from wordline.decks.question import Rule
from wordline.decks.wordrules import fits, rimes


def solutions(rule: Rule, *, everyday: bool) -> Iterator[str]:
    """The words that meet the rule, shortest first."""
    for word in _candidates(rule, everyday):
        if fits(rule, word) and (words.is_everyday if everyday else words.is_word)(word):
            yield word


def _candidates(rule: Rule, everyday: bool) -> Iterable[str]:
    """A quick superset of the solutions."""
    if rule.behead or rule.reverse:
        return [rule.behead[1:] or rule.reverse[::-1]]
    if rule.sounds_like:
        return words.homophones(rule.sounds_like)
    if rule.rhymes:
        endings = rimes(words.pronunciations(rule.rhymes))
        rhymes = {word for rime in endings for word in _by_rime(everyday).get(rime, ())}
        return sorted(rhymes, key=lambda word: (len(word), word))
    length = rule.length or len(rule.pattern or rule.anagram or rule.change)
    length = length or (len(rule.add) + 1 if rule.add else 0)
    source = rule.anagram or rule.letters_of or rule.hidden_in
    ahead = "".join(f"(?=.*{part})" for part in (rule.contains, *rule.uses, *rule.add) if part)
    ahead += f"(?={rule.pattern.replace('_', '.')})"
    letters = f"[{source}]" if source else "."
    sieve = re.compile(f"\n(?={rule.starts}){ahead}({letters}+)(?<={rule.ends})(?=\n)")
    return (
        word
        for size, lines in _by_length(everyday).items()
        if size >= rule.min_length and length in (0, size)
        for word in sieve.findall(lines)
    )


@words.cached()
def _by_length(everyday: bool) -> dict[int, str]:
    found = defaultdict(list)
    for word in words.everyday_words() if everyday else words.all_words():
        found[len(word)].append(word)
    return {size: "\n".join(["", *found[size], ""]) for size in sorted(found)}


@words.cached()
def _by_rime(everyday: bool) -> dict[str, list[str]]:
    found = defaultdict(list)
    for entry in words.entries():
        if entry.everyday or not everyday:
            for rime in rimes(entry.pronunciations):
                found[rime].append(entry.word)
    return found
