"""Reading what a player sent: its words, with the padding around them peeled off."""

import re
import unicodedata
from functools import lru_cache
from itertools import islice

Tokens = tuple[str, ...]

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: n for n, word in enumerate(_UNITS.split())} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), start=2)
}
_DIGIT_WORDS = {str(n): word for word, n in NUMBER_WORDS.items()}
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}
_COUNTS = {"none": 0, "once": 1, "twice": 2, "thrice": 3}
_HEARD_NUMBERS = {"won": 1, "to": 2, "too": 2, "tree": 3, "for": 4, "fore": 4, "ate": 8}
_ORDINALS = {
    word: n
    for n, names in enumerate(("first 1st", "second 2nd", "third 3rd", "fourth 4th", "fifth 5th"))
    for word in names.split()
}
_LETTER_NAMES = """a ay eh hey alpha, b be bee bravo, c see sea cee charlie, d dee delta, e ee echo,
    f ef eff foxtrot, g gee golf, h aitch haitch hotel, i eye aye india, j jay juliet, k kay kilo,
    l el ell elle lima, m em mike, n en and november, o oh owe 0 oscar, p pee pea papa,
    q cue queue quebec, r are ar our romeo, s es ess sierra, t tea tee tango, u you ewe yew uniform,
    v vee victor, w whiskey, x ex xray, y why yankee, z zee zed zulu"""
_HEARD_LETTERS = {
    name: names.split()[0] for names in _LETTER_NAMES.split(",") for name in names.split()
}
_WHICH_LETTER = re.compile(
    r"an?|the|another|one|two|of|first|second|third|last|final|middle|extra|spare|missing|silent"
    r"|double|capital|letter|more|add|drop|remove|needs"
)

_LEAD_IN = re.compile(
    r"^(u[mh]+|erm?|hm+|oh|ok|okay|yes|yeah|well|so|maybe|perhaps|probably|definitely|surely|about|around"
    r"|just|only|exactly"
    r"|(i|we)(ll|d| will| would)? (think|guess|say|believe|reckon|pick|choose|go with)"
    r"|(my|our|the)( final)? (answer|guess|word) is|(final )?answer|(how|what) about"
    r"|its|thats|(it|that) (is|must be|could be|would be)|is it|there (is|are)|theres"
    r"|letter|number|option|an?|the|to|my|your) "
)
_SIGN_OFF = re.compile(
    r" (i think|i guess|maybe|perhaps|please|right|of course|thanks|lol"
    r"|is (my|our|the)( final)? (answer|guess)|final answer)$"
)
CHAT = re.compile(
    r"i|im|you|your|we|me|my|it|its|is|are|was|this|that|what|who|how|where|when|why|on|in|at|to"
    r"|of|do|dont|no|not|so|hang|wait|know|idea|sec|turn|hello|hi|there|ok|thanks"
)
# Any one of these may be part of an answer (NICE MICE), but a message of nothing else is talk.
_SMALL_TALK = re.compile(
    r"good|great|nice|luck|job|game|one|well|done|played|everyone|everybody|all|guys|folks|team|be"
    r"|right|back|too|very|hard|easy|tough|tricky|question|thank|sorry|oh|wow|hey|bye|come|go|lets"
    r"|hurry|up|hold|have|fun|got|knows|clue|sure|a|the|and|for|see|later|morning|night|try|guess"
)
_NOISE = re.compile(r"u[mh]+|h+m+|erm+|lol|omg|idk|brb|dunno|(ha){2,}h?")
_UNFOLDED = str.maketrans({"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "&": " and "})
_LONGEST_ANSWER = 300
_MOST_PEELS = 16


@lru_cache(maxsize=512)
def tidy(text: str) -> str:
    """Only a-z, 0-9 and single spaces: "It's  Café-au-lait!" is "its cafe au lait"."""
    text = re.sub("['`\u00b4\u2018\u2019\u02bc]", "", text).lower().translate(_UNFOLDED)
    text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    text = re.sub(r"(?<=\d)\.(?=\d)", " point ", re.sub(r"^\s*\.(?=\d)", "0.", text))
    text = re.sub(r"^-(?=\d)", "minus ", text)
    return " ".join(re.findall("[a-z0-9]+", text))


def tokens(text: str) -> Tokens:
    return tuple(tidy(text).split())


def join_letters(text: str) -> str:
    """In tidy text, "its c a t" is "its cat"."""
    run = r"^[a-z] [a-z]$|\b[a-z]( [a-z]\b){2,}"
    return re.sub(run, lambda letters: letters[0].replace(" ", ""), text)


def readings(answer: str, *, spelled: bool = True) -> list[Tokens]:
    """The answer with less and less padding, ending with its core.

    Every stage is kept, because padding to one question ("maybe") is the answer to another.
    """
    answer = answer[:_LONGEST_ANSWER]
    unhyphenated = re.sub(r"(?<=[^\W\d])[-\u2010\u2011](?=[^\W\d])", "", answer)
    found = [join_letters(tidy(text)) if spelled else tidy(text) for text in (unhyphenated, answer)]
    for text in islice(found, _MOST_PEELS):  # The list grows as padding comes off.
        peeled = (padding.sub("", text) for padding in (_LEAD_IN, _SIGN_OFF))
        found += [shorter for shorter in peeled if shorter not in found]
    return sorted({tuple(text.split()): None for text in found if text}, key=len, reverse=True)


def in_words(said: Tokens) -> Tokens:
    """A recogniser writes 8 for ATE; EIGHT has the sound."""
    return tuple(_DIGIT_WORDS.get(word, word) for word in said)


def number(said: Tokens, *, spoken: bool = False) -> int | None:
    """The one whole number that these words make, if they make one."""
    if len(said) == 1:
        if said[0].isdigit():
            return int(said[0]) if len(said[0]) <= 12 else None
        known = NUMBER_WORDS | _COUNTS | _SCALES | {"hundred": 100}
        return (known | _HEARD_NUMBERS if spoken else known).get(said[0])
    parts = ["one" if word == "a" else word for word in in_words(said)]
    for scale, size in (*reversed(_SCALES.items()), ("hundred", 100)):
        if scale in parts:
            at = parts.index(scale)
            rest = parts[at + 1 :]
            high = number(tuple(parts[:at]))
            low = number(tuple(rest[1:] if rest[0] == "and" else rest)) if rest else 0
            return None if high is None or low is None or low >= size else high * size + low
    match [NUMBER_WORDS.get(part) for part in parts]:
        case [int(tens), int(units)] if tens >= 20 and 0 < units < 10 and not said[0].isdigit():
            return tens + units
        case [int(century), _, *_] if 10 <= century <= 20 and not said[0].isdigit():
            years = range(1, 10) if said[1] == "oh" else range(10, 100)
            year = number(said[2:] if said[1] == "oh" else said[1:])  # "Eighteen twelve"
            return century * 100 + year if year and year in years else None
    return None


def position(said: Tokens, count: int, *, spoken: bool = False) -> int | None:
    """Which of `count` options is meant by "2", "second" or "last one", from 1."""
    ordinals = _ORDINALS | {"last": count - 1}
    if said[0] in ordinals and said[1:] in ((), ("one",), ("option",)):
        chosen: int | None = ordinals[said[0]] + 1
    else:
        chosen = number(said, spoken=spoken)
    return chosen if chosen and chosen <= count else None


def letter(said: Tokens, *, spoken: bool = False) -> str | None:
    """The one letter meant by "b", "the second B", "B as in boy" or, by voice, "bee"."""
    match said:
        case (name,) if len(name) == 1 and name.isalpha():
            return name
        case (name, "as", "in", word) | (name, "for" | "like", word):
            return word[0] if _HEARD_LETTERS.get(name) == word[0] else None
        case ("double", "u" | "you") if spoken:
            return "w"
        case (*which, name) if which and all(map(_WHICH_LETTER.fullmatch, which)):
            plural = re.fullmatch("([a-z])s", name)  # "One of the Cs"
            return plural[1] if plural else letter((name,), spoken=spoken)
        case _:
            return _HEARD_LETTERS.get("".join(said)) if spoken else None


def fills(said: Tokens, room: int) -> bool:
    """Could these words be an answer that has room for so many?"""
    return 0 < len(said) <= room and not is_chat(said) and not any(map(_NOISE.fullmatch, said))


def is_chat(said: Tokens) -> bool:
    chat = sum(bool(CHAT.fullmatch(word)) for word in said)
    return len(said) > 1 and (chat * 2 >= len(said) or all(map(is_talk, said)))


def is_talk(word: str) -> bool:
    return bool(CHAT.fullmatch(word) or _SMALL_TALK.fullmatch(word))


def is_pleasantry(said: Tokens) -> bool:
    """Talk that would pass for an answer once peeled: "well done" is not DONE."""
    return len(said) > 1 and said[0] not in ("a", "the") and all(map(_SMALL_TALK.fullmatch, said))
