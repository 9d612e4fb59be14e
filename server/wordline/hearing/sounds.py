"""How words sound. A sound is a string with one character for each phone."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from string import ascii_lowercase

from wordline import words

# Phones in one family are easily mistaken for each other on a telephone.
FAMILIES = (
    "P T K",
    "B D G",
    "F TH S SH HH",
    "V DH Z ZH",
    "CH JH",
    "M N NG",
    "L R W Y",
    "IY IH EY",
    "EH AE AY AW",
    "AH ER AA",
    "AO OW OY UH UW",
)
PHONES = " ".join(FAMILIES).split()
_CHARACTER = {
    phone + stress: chr(number)
    for number, phone in enumerate(PHONES)
    for stress in ("", "0", "1", "2")
}


def _sound(phones: Iterable[str]) -> str:
    return "".join([_CHARACTER[phone] for phone in phones])


_NAMES = """EY, B IY, S IY, D IY, IY, EH F, JH IY, EY CH, AY, JH EY, K EY, EH L, EH M, EH N, OW,
    P IY, K Y UW, AA R, EH S, T IY, Y UW, V IY, D AH B AH L Y UW, EH K S, W AY, Z IY"""
_NATO = """AE L F AH, B R AA V OW, CH AA R L IY, D EH L T AH, EH K OW, F AA K S T R AA T, G AA L F,
    HH OW T EH L, IH N D IY AH, JH UW L IY EH T, K IY L OW, L IY M AH, M AY K, N OW V EH M B ER,
    AO S K ER, P AA P AH, K W AH B EH K, R OW M IY OW, S IY EH R AH, T AE NG G OW,
    Y UW N AH F AO R M, V IH K T ER, W IH S K IY, EH K S R EY, Y AE NG K IY, Z UW L UW"""
LETTER_SOUNDS = tuple(_sound(name.split()) for name in _NAMES.split(","))
NATO_SOUNDS = tuple(_sound(name.split()) for name in _NATO.split(","))

# Spelling to sound for words that no dictionary pronounces. The first rule to match wins.
_LONG = "(?=[bcdfgklmnprstvz](?:e[sd]?|ing|ers?)$)"
_RULES = (
    f"a{_LONG}(?!r)=EY, i{_LONG}=AY, y{_LONG}=AY, o{_LONG}(?!r)=OW, u{_LONG}=UW, e(?=.e$)=IY,"
    "air=EH R, are$=EH R, ar(?![aeiouy])=AA R, au=AO, aw=AO, a[iy]=EY, a(?=ll)=AO, ah=AA, a$=AH,"
    "a=AE, eigh=EY, e[ea]=IY, ey$=IY, e[iy]=EY, e[uw]=UW, er(?![aeiouy])=ER, (?<=[td])ed$=IH D,"
    "(?<=[pkfsxh])ed$=T, (?<=[sxzhcg])es$=IH Z, (?<=...)e(?=[sd]?$)=, e$=IY, e=EH,"
    "igh=AY, ie=IY, ir(?![aeiouy])=ER, i(?=[aou]|$)=IY, i=IH,"
    "oo=UW, o[aeh]=OW, o[iy]=OY, ous$=AH S, ow$=OW, o[uw]=AW, o(?=r)=AO, o(?=s?$|l|.[aeiou])=OW,"
    "o=AA, ur=ER, u[ei]=UW, u(?=$|.[aeiou])=UW, u=AH, y(?=[aeiou])=Y, y$=IY, y=IH,"
    "t?ch=CH, ck=K, c(?=[eiy])=S, c=K, dg=JH, (?<=.)g(?=[ey])=JH, gh=G, ^kn=N, ^wr=R, mb$=M,"
    "ng=NG, n(?=k)=NG, ph=F, qu?=K W, [ts]ion=SH AH N, sh=SH, (?<=[bdglmnrvwye])s$=Z, th=TH,"
    "ture=CH ER, wh=W, (?<=[^aeiou])le(?=[sd]?$)=AH L, x=K S, h=HH, j=JH"
)


def _rules_by_letter() -> dict[str, tuple[re.Pattern[str], list[str]]]:
    rules = [rule.strip().rsplit("=", 1) for rule in _RULES.split(",")]
    rules += [[f"{letter}+", letter.upper()] for letter in "bdfgklmnprstvwz"]
    table = {}
    for letter in ascii_lowercase:
        starts = re.compile(rf"(\(\?<=.*?\)|\^)?(\[\w*|t\?)?{letter}")
        own = [rule for rule in rules if starts.match(rule[0])]
        pattern = re.compile("|".join(f"({spelling})" for spelling, _ in own))
        table[letter] = pattern, [_sound(phones.split()) for _, phones in own]
    return table


_RULES_BY_LETTER = _rules_by_letter()


def _sound_out(word: str) -> str:
    sound, at = "", 0
    while at < len(word):
        pattern, sounds = _RULES_BY_LETTER[word[at]]
        match = pattern.match(word, at)
        assert match, "each letter has a rule that always matches"
        sound += sounds[(match.lastindex or 0) - 1]
        at = match.end()
    return sound


def sounds_from(word: str, listed: Sequence[Sequence[str]]) -> list[str]:
    """A word's listed pronunciations as sounds, or else one worked out from its spelling."""
    return list(dict.fromkeys(map(_sound, listed))) or [_sound_out(word.replace("'", ""))]


def sounds_of(token: str) -> list[str]:
    """The ways to say a token, the usual one first. There is always one."""
    if is_letter(token):
        return [LETTER_SOUNDS[ord(token) - ord("A")]]
    return sounds_from(token, words.pronunciations(token))


@lru_cache(maxsize=2048)
def sound_of(token: str) -> str:
    return sounds_of(token)[0]


def is_letter(token: str) -> bool:
    """A token is a lower-case word or one upper-case letter."""
    return token.isupper()
