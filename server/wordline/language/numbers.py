"""Numbers in digits, in words, and as a recogniser mishears them."""

from collections.abc import Iterable, Sequence

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth"

NUMBER_WORDS = {word: n for n, word in enumerate(_UNITS.split())} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), start=2)
}
_NAMES = {n: word for word, n in NUMBER_WORDS.items()}
_DIGITS_AS_WORDS = {str(n): word for n, word in _NAMES.items()}
_ORDINAL_NAMES = dict(enumerate(_ORDINALS.split(), start=1))
_SHORT_ORDINALS = {n: f"{n}{name[-2:]}" for n, name in _ORDINAL_NAMES.items()}
_SCALES = {"billion": 10**9, "million": 10**6, "thousand": 10**3, "hundred": 100}
_COUNTS = {"none": 0, "once": 1, "twice": 2, "thrice": 3}
_HOMOPHONES = {"won": 1, "to": 2, "too": 2, "for": 4, "ate": 8}
_NEAR_MISSES = {"tree": 3, "fore": 4}  # Trusted only when the answer must be a number.

# A place in a list of options, which is never longer than five.
PLACES = {names[n]: n for n in range(1, 6) for names in (_ORDINAL_NAMES, _SHORT_ORDINALS)}

_IN_COMMANDS = (
    {_NAMES[n]: n for n in range(11)} | {"oh": 0} | _HOMOPHONES | PLACES | {"first one": 1}
)
_IN_TEXTED_ANSWERS = NUMBER_WORDS | _COUNTS | _SCALES
_IN_SPOKEN_ANSWERS = _IN_TEXTED_ANSWERS | _HOMOPHONES | _NEAR_MISSES
_READ_ALOUD = {
    **_DIGITS_AS_WORDS,
    **{str(n): f"{_NAMES[n - n % 10]} {_NAMES[n % 10]}" for n in range(21, 100) if n % 10},
    **{_SHORT_ORDINALS[n]: name for n, name in _ORDINAL_NAMES.items()},
    "00": "O O",
    "100": "hundred",
    "1000": "thousand",
}


def number(token: str) -> int | None:
    """The number in one token of a command: any digits, or a word for one up to ten."""
    return int(token) if token.isascii() and token.isdigit() else _IN_COMMANDS.get(token)


def ways_to_say(n: int) -> list[str]:
    """The words that `number` reads as `n`, the plainest first. Above ten there are none."""
    return [way for way, value in _IN_COMMANDS.items() if value == n]


def name_of(n: int) -> str:
    """The one word for a number, or its digits if it has no single word."""
    return _NAMES.get(n, str(n))


def in_digits(said: Iterable[str]) -> list[str]:
    """The tokens with numbers from one up as digits, so that "for four" equals "4 4"."""
    return [str(number(token) or token) for token in said]


def in_words(said: Iterable[str]) -> tuple[str, ...]:
    """The tokens with digits as words, to compare by sound: a recogniser writes 8 for ATE."""
    return tuple(_DIGITS_AS_WORDS.get(token, token) for token in said)


def read_aloud(digits: str) -> str:
    """What was probably said for "42" or "3rd". Longer numbers go digit by digit, up to eight."""
    return _READ_ALOUD.get(digits) or " ".join(_READ_ALOUD.get(digit, "") for digit in digits[:8])


def whole_number(said: Sequence[str], *, spoken: bool = False) -> int | None:
    """The one number that all these tokens make: "two hundred and six", "eighteen twelve"."""
    if len(said) == 1:
        if said[0].isdigit():
            return int(said[0]) if len(said[0]) <= 12 else None
        return (_IN_SPOKEN_ANSWERS if spoken else _IN_TEXTED_ANSWERS).get(said[0])
    parts = ["one" if word == "a" else word for word in in_words(said)]
    for scale, size in _SCALES.items():
        if scale in parts:
            at = parts.index(scale)
            rest = parts[at + 1 :]
            high = whole_number(parts[:at])
            low = whole_number(rest[1:] if rest[0] == "and" else rest) if rest else 0
            return None if high is None or low is None or low >= size else high * size + low
    match [NUMBER_WORDS.get(part) for part in parts]:
        case [int(tens), int(units)] if tens >= 20 and 0 < units < 10 and not said[0].isdigit():
            return tens + units
        case [int(century), _, *_] if 10 <= century <= 20 and not said[0].isdigit():
            years = range(1, 10) if said[1] == "oh" else range(10, 100)
            year = whole_number(said[2:] if said[1] == "oh" else said[1:])
            return century * 100 + year if year and year in years else None
    return None
