"""Numbers in digits, in words, and as a recogniser mishears them."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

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
_CARDINALS = (
    {f"{name.replace('ty', 'tie')}th": name for name in (*NUMBER_WORDS, *_SCALES)}
    | {name: _NAMES[n] for n, name in _ORDINAL_NAMES.items()}
    | {"twelfth": "twelve"}
)
LONGEST_NUMBER = 12  # In words.
_PARTS = {"half": 2, "halve": 2, "quarter": 4}
_NUMERAL = re.compile("(?=.)m{0,3}(cm|cd|d?c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
_NUMERAL_LETTERS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}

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


def value(said: Sequence[str]) -> Fraction | None:
    """The number that all these tidy tokens make, even "minus 5", "21st" or "two thirds"."""
    if not 0 < len(said) <= LONGEST_NUMBER or not all(map(is_numeric, said)):
        return None
    match said:
        case ["minus" | "negative", *rest]:
            return None if (size := value(rest)) is None else -size
        case ["a", "hundred" | "thousand" | "million" | "billion" as scale]:
            return Fraction(_SCALES[scale])
        case [*count, "dozen"]:
            dozens = 1 if count in ([], ["a"]) else value(count)
            return None if dozens is None else Fraction(12 * dozens)
    if (part := _fraction(said)) is not None:
        return part
    whole = whole_number([*said[:-1], _cardinal(said[-1])])
    return _mixed(said) if whole is None else Fraction(whole)


def is_numeric(token: str) -> bool:
    """Whether a token can be part of a number."""
    stem = token.removesuffix("s")
    return (
        _cardinal(token).isdigit()
        or token in _IN_TEXTED_ANSWERS
        or stem in _CARDINALS
        or stem in _PARTS
        or token in ("a", "and", "oh", "point", "over", "minus", "negative", "dozen")
    )


def numeral(token: str) -> int | None:
    """The value of a Roman numeral in lower case."""
    if not _NUMERAL.fullmatch(token):
        return None
    sizes = [_NUMERAL_LETTERS[letter] for letter in token]
    return sum(-n if n < after else n for n, after in zip(sizes, [*sizes[1:], 0], strict=True))


def _cardinal(token: str) -> str:
    return _CARDINALS.get(token) or re.sub(r"(?<=\d)(st|nd|rd|th)$", "", token)


def _fraction(said: Sequence[str]) -> Fraction | None:
    """Not "twenty third", which is 23, nor a bare "third"."""
    match said:
        case [top, "over", bottom]:
            count, parts = whole_number([top]), whole_number([bottom])
        case [name] if name in _PARTS:
            count, parts = 1, _PARTS[name]
        case [top, name] if (stem := name.removesuffix("s")) in _PARTS or stem in _CARDINALS:
            count = 1 if top == "a" else whole_number([top])
            if stem == "second" or (count != 1 and stem == name):
                return None
            parts = _PARTS.get(stem) or whole_number([_CARDINALS[stem]])
        case _:
            return None
    return Fraction(count, parts) if count is not None and parts else None


def _mixed(said: Sequence[str]) -> Fraction | None:
    """A whole number and a bit: "2 point 5", "two and a half"."""
    for at, word in enumerate(said):
        whole = whole_number(said[:at]) if at else 0
        rest = said[at + 1 :]
        if whole is None:
            continue
        if word == "point" and rest:
            if rest[-1] in _SCALES and (size := _mixed(said[:-1])) is not None:
                return size * _SCALES[rest[-1]]
            digits = "".join("0" if w == "oh" else str(NUMBER_WORDS.get(w, w)) for w in rest)
            return Fraction(f"{whole}.{digits}") if digits.isdigit() else None
        if at and (part := _fraction(rest if word == "and" else said[at:])) and part < 1:
            return whole + part
    return None
