"""A transcript as plain tokens: lower-case words and upper-case letters."""

import re

from wordline import words
from wordline.hearing.letters import looks_like_nato, named_letter, with_doubles, without_examples
from wordline.hearing.sounds import is_letter
from wordline.language.numbers import read_aloud
from wordline.language.text import without_accents

LONGEST_TRANSCRIPT = 1500  # characters: more than a minute of speech
SPELLED = ("spelled", "spelt", "spell", "spells", "spelling")

_TOKEN = re.compile(r"[A-Za-z]+(?:'[A-Za-z]+)?")


def plain(transcript: str) -> str:
    """ASCII, without starred-out words or a recogniser's [notes], and numbers in words."""
    text = transcript[:LONGEST_TRANSCRIPT].replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    text = re.sub(r"[\s\u2010-\u2015]+", " ", text)
    text = without_accents(text).encode("ascii", "ignore").decode()
    text = re.sub(r"\[[^][]*\]|\b\w+\*[\w*]*", " ", text)
    return re.sub(r"\d+(?:st|nd|rd|th)?", lambda digits: f" {read_aloud(digits[0])} ", text)


def tokenise(text: str) -> list[str]:
    """The tokens of some `plain` text, with every way of giving a letter reduced to the letter."""
    text = re.sub(r"(?i)\bx[- ]ray", "xray", text)
    written = [token[:24] for token in _TOKEN.findall(text)]
    singles = sum(len(token) == 1 and token not in "aAiI" for token in written)
    tokens: list[str] = []
    for at, token in enumerate(written):
        beside = written[max(at - 1, 0) : at] + written[at + 1 : at + 2]
        among_letters = singles > 0 and any(len(other) == 1 for other in beside)
        among_letters |= written[at + 1 : at + 3] == ["as", "in"] and token.isupper()
        if token == "a" and not singles:
            tokens.append(token)
        elif _is_run(token, among_letters or (at > 0 and written[at - 1].lower() in SPELLED)):
            tokens += token.upper()
        else:
            tokens.append(token.lower())
    return with_doubles(without_examples(_without_loops(tokens)))


def _is_run(token: str, among_letters: bool) -> bool:
    """Whether a token is letters run together, as in "LY, ING" and "ca t"."""
    word = token.lower()
    if len(token) == 1:
        return True
    if "'" in token or word in ("ok", "double", "letter", "play", "xray", *SPELLED):
        return False
    is_known = words.frequency(word) > 4  # as a name, say
    if token.isupper() and not looks_like_nato(word):
        return among_letters or not (words.is_word(word) or (len(word) > 3 and is_known))
    if not among_letters or len(token) > 3 or named_letter(word):
        return False
    return not ((len(word) == 3 and is_known) or word in ("um", "uh", "er") or words.is_word(word))


def _without_loops(tokens: list[str]) -> list[str]:
    """Recognisers get stuck and repeat themselves. Keep one turn of each loop."""
    at = 0
    while at < min(len(tokens), 40):
        for size in range(1, min(16, (len(tokens) - at) // 2) + 1):
            end = at + size
            while end < len(tokens) and tokens[end] == tokens[end - size]:
                end += 1
            # Spellings repeat by nature (B A N A N A), and may be wrong (B A L L L).
            turns = 4 if all(map(is_letter, tokens[at : at + size])) else 3 if size < 4 else 2
            if end - at >= turns * size:
                del tokens[at + size : end]
                break
        at += 1
    return tokens
