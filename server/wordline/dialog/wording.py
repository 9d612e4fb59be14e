"""How words, letters, lists and times are written in a text and said on a call."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from wordline import words
from wordline.decks.question import Form, Pick, Question
from wordline.language.letters import SOUND_ALIKE, example
from wordline.language.numbers import name_of

PAUSE = " ... "  # In speech, a short silence.
WORDS_A_SECOND = 2.6

_YOU = "You"  # A player with no name, to their face.
_PLURAL_VERBS = {"has": "have", "is": "are", "goes": "go", "passes": "pass", "tries": "try"}
_NAMES_THE_DICTIONARY_MISJUDGES = {
    **dict.fromkeys(("miles", "brooks", "pops", "banks", "wells", "rivers"), False),
    **dict.fromkeys(("you", "ups", "women", "blues", "people"), True),
}


class Channel(NamedTuple):
    filters: Mapping[str, Callable[..., Any]]
    names: Mapping[str, str]


def reading_time(speech: str, pace: int = 0) -> float:
    return len(speech.split()) / WORDS_A_SECOND / (rate(pace) / 100)


def rate(pace: int) -> int:
    """The speaking rate, as a percentage of the voice's own."""
    return 100 + 15 * pace


def _in_a_row(names: list[str]) -> list[str]:
    return [*names[:1], *(name.lower() if name == _YOU else name for name in names[1:])]


def _listed(items: Iterable[object], last: str = "and") -> str:
    *rest, final = _in_a_row([str(item) for item in items]) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


@lru_cache(maxsize=1024)
def _is_plural(name: str) -> bool:
    """Whether a name takes a plural verb, as Tigers does and James doesn't."""
    last = name.lower().rpartition(" ")[2]
    if last in _NAMES_THE_DICTIONARY_MISJUDGES:
        return _NAMES_THE_DICTIONARY_MISJUDGES[last]
    return words.is_everyday(last) and words.inflection(last) in ("plural", "s")


def _does(name: str, verb: str) -> str:
    """A name and its verb, which is given in the singular: "Ann has", "Tigers have"."""
    return f"{name} {_PLURAL_VERBS.get(verb, verb[:-1]) if _is_plural(name) else verb}"


def _whose(name: str) -> str:
    if name == _YOU:
        return "Your"
    return f"{name}'" if name.endswith("s") and _is_plural(name) else f"{name}'s"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _tally(scores: Mapping[str, int], alone: str = "", short: bool = False) -> str:
    """ "Ann 5, Bob 4". `alone` replaces a lone name; `short` cuts names that stay distinct."""
    names = [alone] if alone and len(scores) == 1 else list(scores)
    if short and len(cut := [_shortened(name) for name in names]) > 1:
        names = cut if len(set(cut)) == len(cut) else names
    colon = ":" * any(name[-1].isdigit() for name in names)
    scored = zip(_in_a_row(names), scores.values(), strict=True)
    return ", ".join([f"{name}{colon} {points}" for name, points in scored])


def _tally_said(scores: Mapping[str, int], me: str = "") -> str:
    """ "Ann 5, Bob 4", with a verb for everybody if one is "you" or ends in a number."""
    if me not in scores and not any(name[-1].isdigit() for name in scores):
        return _tally(scores)
    scored = zip(_you_for(scores, me), scores.values(), strict=True)
    return ", ".join(f"{_does(name, 'has')} {points}" for name, points in scored)


def _shortened(name: str) -> str:
    """Four characters at most, and a name's number is the last to go: Player 2 is P2."""
    first, *rest = name.removeprefix("Bot ").split()
    return f"{first[0]}{rest[0]}" if rest and rest[0].isdigit() else first[:4]


def _you_for(names: Iterable[str], name: str) -> list[str]:
    return ["you" if each == name else each for each in names]


def _time(seconds: float, minute: Callable[[int], str], second: Callable[[int], str]) -> str:
    whole = max(round(seconds), 1)
    return minute(whole // 60) if whole % 60 == 0 else second(whole)


def _letter(letter: str) -> str:
    return example(letter) if letter in SOUND_ALIKE else letter.upper()


def _spelled(word: str) -> str:
    return ", ".join(word.upper().replace(" ", ""))


def _unmistakably(word: str) -> str:
    """The word, and its letters too if it could be taken for another."""
    doubtful = not words.is_word(word) or any(map(words.is_everyday, words.homophones(word)))
    return f"{word}, {_spelled(word)}" if doubtful and word.isalpha() else word


def _apart_from(word: str, others: Sequence[str]) -> str:
    """The word, so that it can't be taken for another, least of all for one offered with it."""
    rhymes = any(other[1:] == word[1:] for other in others)
    if (spelled_too := _unmistakably(word)) != word:
        return spelled_too
    is_the_example = example(word[0]).endswith(f" {word}")  # "Dog, with D for dog".
    if (rhymes or (word[0] in SOUND_ALIKE and not others)) and not is_the_example:
        return f"{word}, with {example(word[0])}"
    return word


def _unless_unknown(word: str) -> str:
    """A word that a voice would have to guess at is spelled as well."""
    known = words.is_word(word) or words.pronunciations(word)
    return word if known else _unmistakably(word)


def _answer_written(answer: str, question: Question) -> str:
    return ", ".join(filter(None, (answer, question.option(answer)))).upper()


def _answer_said(answer: str, question: Question) -> str:
    """Options that are spellings go by number, since they all sound alike."""
    how = question.judge
    if isinstance(how, Pick) and (option := question.option(answer)):
        return f"number {answer}" if how.by_letters else option
    if question.form is Form.LETTER:
        return _letter(answer)
    return _spelled(answer) if question.form is Form.LETTERS else answer


def _in_threes(letters: str) -> str:
    return f",{PAUSE}".join(_spelled(letters[n : n + 3]) for n in range(0, len(letters), 3))


def _briskly(letters: str) -> str:
    """A list heard every turn: in threes or twos, and with a pause after each example."""
    plain = f"[^{SOUND_ALIKE}]"
    first_of_two_pairs = rf"{plain}{{2}}(?={plain}{{2}}(?!{plain}))"
    runs = re.findall(rf"[{SOUND_ALIKE}]|{first_of_two_pairs}|{plain}{{1,3}}", letters)
    return ", ".join(" ".join(map(_letter, run)) for run in runs)


def _aloud(text: str) -> str:
    """Print gives words in capitals, which a speech engine would spell or shout."""

    def spoken(found: re.Match[str]) -> str:
        capitals = found[0]
        if words.is_word(capitals.lower()) and len(capitals) > 2:
            return capitals.lower()
        return "-".join(capitals) if len(capitals) <= 3 else capitals.capitalize()

    return re.sub(r"\b[A-Z]{2,}\b", spoken, text)


def _spaced(letters: str) -> str:
    return " ".join(letters.upper())


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


_SHARED: dict[str, Callable[..., Any]] = {
    "listed": _listed,
    "count": _count,
    "does": _does,
    "whose": _whose,
    "first_up": _sentence,
}

TEXT = Channel(
    filters={
        **_SHARED,
        "tally": _tally,
        "word": str.upper,
        "exactly": str.upper,
        "as_answer": _answer_written,
        "letter": str.upper,
        "letters": _spaced,
        "command": str.upper,
        "code": str,
        "time": lambda seconds: _time(seconds, "{} min".format, "{} sec".format),
    },
    names={"send": "text", "Send": "Text"},
)

SPEECH = Channel(
    filters={
        **_SHARED,
        "tally": _tally_said,
        "word": str,
        "exactly": _unmistakably,
        "as_answer": _answer_said,
        "letter": _letter,
        "letters": lambda letters: ", ".join(map(_letter, letters)),
        "command": '"{}"'.format,
        "code": ", ".join,
        "time": lambda s: _time(s, lambda n: _count(n, "minute"), lambda n: _count(n, "second")),
        "aloud": _aloud,
        "you_for": _you_for,
        "spelled": _spelled,
        "apart_from": _apart_from,
        "unless_unknown": _unless_unknown,
        "in_words": name_of,
        "briskly": _briskly,
        "in_threes": _in_threes,
        "clearly": lambda letters: ", ".join(map(example, letters)),
    },
    names={"send": "say", "Send": "Say"},
)
