"""Judging a choice among options, named by its words or its place."""

from collections.abc import Iterator
from string import ascii_lowercase

from wordline.decks import answers
from wordline.decks.answers import Tokens
from wordline.decks.judges import keys, symbols, talk
from wordline.decks.judges.sentence import Sentence, Span
from wordline.decks.judges.verdict import Reason, Verdict, no_answer, right, wrong
from wordline.decks.question import Pick, Question
from wordline.language.numbers import value
from wordline.language.text import tidy

_POINTING = {"one", "with", "about", "the"}  # "The pets one", "the one about pets".
_TRUTH = {"true": ("t", "yes", "y", "yeah", "yep"), "false": ("f", "no", "n", "nope")}


def judge_pick(question: Question, pick: Pick, text: str, spoken: bool) -> Verdict:
    chosen = _bare_choice(pick, answers.readings(text), spoken)
    if chosen is None:
        sentence = Sentence(text, question)
        found = dict(_choices(pick, sentence, spoken))
        chosen = symbols.the_one(sentence, found)
        if chosen is None:
            return no_answer(Reason.RIVALS if found else sentence.lack)
    shown = tidy(pick.stem + pick.options[chosen - 1])
    if _bare_choice(pick, answers.readings(shown), False) != chosen:  # Such as "<", all signs.
        shown = str(chosen)
    return right(shown) if chosen in (pick.right, *pick.also) else wrong(shown)


def _bare_choice(pick: Pick, readings: list[Tokens], spoken: bool) -> int | None:
    """The option that these words are, or the place of, or something close to."""
    options = [answers.tokens(option) for option in pick.options]
    for said in readings:
        if chosen := _named(pick, said, spoken, exactly=True) or _place(pick, said, spoken):
            return chosen
    if pick.by_letters or not readings:
        return None
    if chosen := next(filter(None, (_named(pick, said, spoken) for said in readings)), None):
        return chosen
    core = set(readings[-1])
    if "one" in core and readings[-1][1:] and not any(core <= set(option) for option in options):
        core -= _POINTING
    holding = [n for n, option in enumerate(options, 1) if core <= set(option)]
    is_part = core - talk.JOINERS and value(readings[-1]) is None
    return holding[0] if len(holding) == 1 and is_part else None


def _named(pick: Pick, said: Tokens, spoken: bool, *, exactly: bool = False) -> int | None:
    options = [answers.tokens(option) for option in pick.options]
    # By voice, a whole word proves nothing: the recogniser chose its spelling.
    stems = {"", pick.stem} if not spoken else set() if pick.spelled else {""}
    named = [
        n
        for n, option in enumerate(options, 1)
        if any("".join(said) == stem + "".join(option) for stem in stems)
        or (exactly and len(options) == 2 and " ".join(said) in _TRUTH.get("".join(option), ()))
    ]
    if not (named or exactly or pick.by_letters):
        allow = keys.Leeway(typos=True, plurals=True, numbers=True, numerals=True, sounds=spoken)
        named = [
            n for n, option in enumerate(options, 1) if option and keys.match(said, option, allow)
        ]
    return named[0] if len(named) == 1 else None


def _place(pick: Pick, said: Tokens, spoken: bool) -> int | None:
    if letter := answers.letter(said):
        return _lettered(pick, letter)
    return answers.position(said, len(pick.options), spoken=spoken)


def _lettered(pick: Pick, letter: str) -> int | None:
    place = ascii_lowercase.index(letter) + 1
    are_letters = any(len(option) == 1 and option.isalpha() for option in pick.options)
    return place if place <= len(pick.options) and not are_letters else None


def _choices(pick: Pick, sentence: Sentence, spoken: bool) -> Iterator[tuple[Span, int]]:
    """Each option that a sentence names, the longest names first, and then each place."""
    taken: set[int] = set()
    count = len(sentence.words)
    sizes = {len(answers.tokens(option)) for option in pick.options} - {0}
    for size in sorted(sizes, reverse=True):
        for start in range(count - size + 1):
            span, said = (start, start + size), sentence.at((start, start + size))
            if taken.isdisjoint(range(*span)) and (
                chosen := _named(pick, said, spoken, exactly=all(map(talk.is_talk, said)))
            ):
                if said[0] in talk.CHAT and size == 1 and not sentence.is_plain_guess(start):
                    continue
                taken.update(range(*span))
                if not sentence.is_denied(span):
                    yield span, chosen
    places: dict[Span, int | None] = {}
    for span, number in symbols.numbers(sentence):
        if chosen := _named(pick, sentence.at(span), spoken):
            places[span] = chosen
        elif number in range(1, len(pick.options) + 1) and sentence.offers(span):
            is_a_count = (
                sentence.word(span[1]) in ("of", "are") or sentence.word(span[0] - 1) == "other"
            )
            places[span] = None if is_a_count else int(number)
    if not pick.by_letters:
        places |= {
            span: _lettered(pick, letter) for span, letter in symbols.letters(sentence, False)
        }
    for at in range(count):
        if sentence.at((at, at + 2)) == ("last", "one") and not sentence.is_denied((at, at + 2)):
            places[at, at + 2] = len(pick.options)
    yield from ((span, n) for span, n in places.items() if n and taken.isdisjoint(range(*span)))
