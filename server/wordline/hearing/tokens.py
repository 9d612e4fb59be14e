"""A transcript as plain tokens: lower-case words and upper-case letters."""

import re
import unicodedata
from functools import cache
from string import ascii_uppercase

from wordline import words
from wordline.hearing.sounds import LETTER_SOUNDS, sounds_of

LONGEST_TRANSCRIPT = 1500  # characters: more than a minute of speech
SPELLED = ("spelled", "spelt", "spell", "spells", "spelling")

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_NUMBERS = {
    **{str(n): name for n, name in enumerate(_SMALL)},
    **{f"{n}0": name for n, name in enumerate(_TENS, 2)},
    **{f"{n}{u}": f"{name} {_SMALL[u]}" for n, name in enumerate(_TENS, 2) for u in range(1, 10)},
    **{f"{n}{name[-2:]}": name for n, name in enumerate(_ORDINALS, 1)},
    "00": "O O",
    "100": "hundred",
    "1000": "thousand",
}
_LETTER_BY_SOUND = dict(zip(LETTER_SOUNDS, ascii_uppercase, strict=True))
_LETTER_BY_NAME = {"zed": "Z", "ef": "F", "ess": "S", "aitch": "H", "are": "R", "ay": "A"}
_LETTER_BY_NAME |= {"eh": "A", "ee": "E", "es": "S", "cee": "C", "vee": "V", "haitch": "H"}

# "B as in boy" and what becomes of it: "he is an elephant", "P.S. in Peter", "H's in house".
_EXAMPLE = re.compile(
    r"\b(?P<letter>[A-Za-z']+)[ ,.]*"
    r"(?P<link>(?:\b(?:as|is|was|has|S)|'s)[ ,.]+(?:in|an|and)(?: (?:an?|the)(?= \w))?"
    r"| (?:as|is) a| for| like| in) "
    r"(?P<example>[A-Za-z]+(?:-ray)?)"
)
_TOKEN = re.compile(r"[A-Za-z]+(?:'[A-Za-z]+)?")


def is_letter(token: str) -> bool:
    return token.isupper()


def named_letter(token: str) -> str | None:
    """The letter that a token is, or is the name of: C for "see"."""
    if is_letter(token):
        return token
    return _LETTER_BY_NAME.get(token) or _LETTER_BY_SOUND.get(sound_of(token))


def sound_of(token: str) -> str:
    return LETTER_SOUNDS[ord(token) - ord("A")] if is_letter(token) else sounds_of(token)[0]


def plain(transcript: str) -> str:
    """ASCII, without starred-out words or a recogniser's [notes], and numbers in words."""
    text = transcript[:LONGEST_TRANSCRIPT].replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    text = re.sub(r"[\s\u2010-\u2015]+", " ", text)
    text = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    text = re.sub(r"\[[^][]*\]|\b\w+\*[\w*]*", " ", text)
    return re.sub(r"\d+(?:st|nd|rd|th)?", _in_words, text)


def tokenise(text: str) -> list[str]:
    """The tokens of some `plain` text, with every way of giving a letter reduced to the letter."""
    text = re.sub(r"(?i)\bx[- ]ray", "xray", _without_examples(text))
    written = [token[:24] for token in _TOKEN.findall(text)]
    singles = sum(len(token) == 1 and token not in "aAiI" for token in written)
    tokens: list[str] = []
    for at, token in enumerate(written):
        beside = written[max(at - 1, 0) : at] + written[at + 1 : at + 2]
        among_letters = singles > 0 and any(len(other) == 1 for other in beside)
        if token == "a" and not singles:
            tokens.append(token)
        elif _is_run(token, among_letters or (at > 0 and written[at - 1].lower() in SPELLED)):
            tokens += token.upper()
        else:
            tokens.append(token.lower())
    return _with_doubles(_without_loops(tokens))


def _in_words(number: re.Match[str]) -> str:
    name = _NUMBERS.get(number[0]) or " ".join(_NUMBERS.get(c, "") for c in number[0][:8])
    return f" {name} "


def _without_examples(text: str) -> str:
    def is_sure(match: re.Match[str]) -> bool:
        letter = match["letter"]
        named = letter.upper() if len(letter) == 1 else named_letter(letter.lower())
        return named == match["example"][0].upper() or match["link"].endswith("as in")

    def letter(match: re.Match[str]) -> str:
        weak = match["link"] in (" for", " like", " in")
        if not is_sure(match) and (weak or not spelling):
            return match[0]
        # The example is the longer word, so it is the better heard.
        return f" letter {match['example'][0].upper()} "

    spelling = (
        any(map(is_sure, _EXAMPLE.finditer(text))) or len(re.findall(r"\b[B-HJ-Z]\b", text)) > 1
    )
    return _EXAMPLE.sub(letter, text)


def _is_run(token: str, among_letters: bool) -> bool:
    """Whether a token is letters run together, as in "LY, ING" and "ca t"."""
    word = token.lower()
    if len(token) == 1:
        return True
    if "'" in token or word in ("ok", "double", "letter", "play", "xray", *SPELLED):
        return False
    if token.isupper():
        return among_letters or not (words.is_word(word) or words.frequency(word) > 3.5)
    if not among_letters or len(token) > 3 or named_letter(word):
        return False
    return word not in ("um", "uh", "er") and not words.is_word(word)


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


def _with_doubles(tokens: list[str]) -> list[str]:
    """Write out "double L" and "letter see"."""
    written: list[str] = []
    for token in tokens:
        before = written[-1] if written else ""
        letter = before in ("double", "letter", "capital") and named_letter(token)
        if not letter:
            written.append(token)
        elif before != "double":
            written[-1] = letter
        else:
            written[-1:] = ["W"] if letter == "U" else [letter, letter]
    return written


@cache
def _usual_runs() -> frozenset[str]:
    """Every run of four letters in an everyday word whose second is a W or is doubled."""
    runs = re.compile(r"(?=(.w..|.(\w)\2.))")
    return frozenset(run for run, _ in runs.findall(" ".join(("", *words.everyday_words(), " "))))


def undouble(letters: str) -> str:
    """Read W as "double" where English has no such run with a W, and has it with the double."""
    if "w" not in letters[1:-1] or words.is_word(letters):
        return letters
    mended = f"{letters} "
    for at in range(1, len(letters) - 1):
        before, letter, doubled, after = list(mended[at - 1 : at + 3])
        if letter == "w" and before + letter + doubled + after not in _usual_runs():
            after = doubled if after == "w" else after  # "double F, double E": any letter will do
            usual = before + doubled * 2 + after in _usual_runs()
            if usual or (after == doubled and doubled != "w"):
                mended = mended[:at] + doubled + mended[at + 1 :]
    return mended.rstrip()
