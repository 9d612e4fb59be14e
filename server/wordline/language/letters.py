"""Letters by name, by NATO word and on the keypad. The wordings are in `alphabet.toml`."""

import tomllib
from string import ascii_lowercase

from wordline.resources import PROMPTS

_ALPHABET = tomllib.loads((PROMPTS / "language" / "alphabet.toml").read_text("utf-8"))


def _by_word(table: str) -> dict[str, str]:
    return {word: letter for letter, words in _ALPHABET[table].items() for word in words}


SOUND_ALIKE = "".join(_ALPHABET["sound_alike"])
NATO: list[str] = _ALPHABET["nato"]

# Each maps a token to its letter, in lower case.
LETTER_NAMES = _by_word("names")
NATO_WORDS = {word.replace("-", ""): word[0] for word in (*NATO, *_ALPHABET["nato_spellings"])}
_ANY_NAME = {c: c for c in ascii_lowercase} | LETTER_NAMES | NATO_WORDS | _by_word("misheard")

_KEYPAD = {
    "2": "abc",
    "3": "def",
    "4": "ghi",
    "5": "jkl",
    "6": "mno",
    "7": "pqrs",
    "8": "tuv",
    "9": "wxyz",
}
_KEY_FOR = {ord(letter): key for key, letters in _KEYPAD.items() for letter in letters}


def letter_named(token: str) -> str | None:
    """The letter meant by "b", "bee" or "bravo", where a letter is expected: "and" is N."""
    return _ANY_NAME.get(token.lower().replace("-", ""))


def example(letter: str) -> str:
    """A letter said so that it can't be misheard: "B for boy". Anything else is unchanged."""
    return str(_ALPHABET["examples"].get(letter.lower(), letter))


def keys_for(word: str) -> str:
    """The keypad digits that spell a word: FJORD is 35673."""
    return word.lower().translate(_KEY_FOR)


def letters_on(key: int | str) -> str:
    """The letters on a key, in lower case. 0, 1, * and # have none."""
    return _KEYPAD.get(str(key), "")
