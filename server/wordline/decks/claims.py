"""Proving what a written question claims about letters, sounds and the dictionary.

Every function here yields the causes of the faults that it finds.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations, islice
from string import ascii_lowercase

from wordline import words
from wordline.decks.answers import tokens
from wordline.decks.entry import Entry, conditions, split
from wordline.decks.judges import judge
from wordline.decks.question import (
    LIST_LIMIT,
    AnyWord,
    BestWord,
    Fixed,
    Form,
    MostMembers,
    MostWords,
    Pick,
    Question,
    Rule,
)
from wordline.decks.solver import solutions
from wordline.decks.wordrules import (
    VOWELS,
    alphabet_sum,
    fits,
    one_shorter,
    rhyme,
    sound_alike,
)
from wordline.language.numbers import in_words
from wordline.language.text import tidy

FEWEST_SOLUTIONS = 10
# If a clue fits no more words than this, each of them is checked as a possible answer.
PINNED = 12

_SPELLED_OUT = ("starts", "ends", "contains", "uses", "without")
_NAMED = ("letters_of", "anagram", "rhymes")
_COUNTED = ("length", "min_length", "total")


def false_claims(entry: Entry, question: Question) -> Iterator[str]:
    yield from _unstated(entry, question)
    match question.judge:
        case AnyWord() | BestWord() | MostWords() as how:
            yield from _open_rule(how, question)
        case MostMembers() as how:
            yield from _members(how, question)
        case Pick() as how:
            yield from _pick(how, entry)
        case Fixed() as how:
            yield from _fixed(how, entry, question)
    counted = tidy(entry.count.partition(" in ")[2])
    if entry.type == "count a letter" and f" {counted} " in f" {tidy(question.text)} ":
        yield "`text` shows the spelling that it asks about"
    for claim, proof in (
        (entry.count, _count),
        (entry.sum, _sum),
        (entry.blend, _blend),
        (entry.acronym, _acronym),
    ):
        if claim:
            yield from proof(claim.lower(), tidy(question.solution))


def _unstated(entry: Entry, question: Question) -> Iterator[str]:
    """Players must be told every condition that they are held to."""
    stated = conditions(entry.rule or entry.clue or Rule())
    stated |= {"uses": entry.letter.lower()} if entry.letter else {}
    for name, text in (("text", question.text), ("spoken", question.spoken)):
        said = tokens(text)
        spelled = "".join(re.findall(r"\b[A-Z](?=s?\b)", text)).lower()
        for key, value in stated.items():
            if key in _COUNTED:
                known = str(value) in said or in_words((str(value),))[0] in said
            elif key in ("uses", "without"):
                known = set(value) <= set(spelled) or value in said or set(value) == VOWELS
            elif key in _SPELLED_OUT + _NAMED:
                sayable = name == "text" or (len(value) > 2 and words.pronunciations(value))
                known = value in spelled or bool(sayable and value in "".join(said))
            else:
                known = key != "hidden_in" or value in "".join(said)
            if not known:
                advice = " (spell letters as capitals: S, T)" * (key in _SPELLED_OUT)
                yield f"`{name}` doesn't state {key} = {value}{advice}"


def _open_rule(how: AnyWord | BestWord | MostWords, question: Question) -> Iterator[str]:
    found = (w for w in solutions(how.rule, everyday=True) if judge(question, w).right)
    if len(some := list(islice(found, FEWEST_SOLUTIONS))) < FEWEST_SOLUTIONS:
        yield f"a rule needs {FEWEST_SOLUTIONS} everyday solutions; found only: {_few(some)}"
    verdicts = {word: judge(question, word) for word in how.samples}
    if wrong := [word for word, verdict in verdicts.items() if not verdict.right]:
        yield f"the judge refuses these `bots` answers: {_few(wrong)}"
    if rare := [w for w in (*how.samples, *tokens(question.answer)) if not words.is_everyday(w)]:
        yield f"not everyday words: {_few(rare)}"
    if isinstance(how, BestWord):
        best = judge(question, question.answer).score
        if unbeaten := [w for w, v in verdicts.items() if v.right and v.score >= best]:
            yield f"the example answer must beat every `bots` answer, but not: {_few(unbeaten)}"
    if isinstance(how, MostWords):
        yield from _full_marks(question)


def _members(how: MostMembers, question: Question) -> Iterator[str]:
    for member in how.members:
        if any(judge(question, name).shown != tidy(member[0]) for name in member):
            yield f"member '{member[0]}' is refused, or taken for another"
    if len({member[0] for member in how.members}) < len(how.members):
        yield "a member is listed twice"
    yield from _full_marks(question)


def _full_marks(question: Question) -> Iterator[str]:
    if (score := judge(question, question.answer).score) < LIST_LIMIT:
        yield f"the example answer should score {LIST_LIMIT}, but scores {score}"


def _pick(how: Pick, entry: Entry) -> Iterator[str]:
    options = [how.stem + tidy(option) for option in how.options]
    if not how.spelled and any(
        sound_alike(*pair) for pair in combinations(map(tokens, options), 2)
    ):
        yield "two options sound alike, so it needs `spell = true`"
    if how.stem:
        passing = [option for option in options if words.is_word(option)]
    elif entry.clue:
        passing = [option for option in options if fits(entry.clue, option.replace(" ", ""))]
    else:
        return
    if passing != [options[how.right - 1]]:
        yield f"only the right option may be a word that fits, but these are: {_few(passing)}"


def _fixed(how: Fixed, entry: Entry, question: Question) -> Iterator[str]:
    answers = [tidy(answer) for answer in how.answers]
    if passing := [decoy for decoy in how.decoys if judge(question, decoy).right]:
        yield f"the judge accepts these `decoys`: {_few(passing)}"
    if question.form in (Form.WORD, Form.LETTERS, Form.PHRASE):
        # A capital marks a name, which the dictionary doesn't hold.
        common = (w for a in how.answers if not a[0].isupper() for w in tokens(a) if len(w) > 1)
        if unknown := [w for w in common if not (words.is_word(w) or w.isdigit())]:
            yield f"not in the dictionary (give a name its capital): {_few(unknown)}"
    if entry.type == "rhyming pair":
        for answer in answers:
            if len(pair := answer.split()) != 2 or not rhyme(*pair):
                yield f"'{answer}' is not two words that rhyme"
    if entry.misspelled:
        yield from _misspelling(entry, question, answers)
    if entry.clue:
        yield from _clue(entry.clue, entry, question, answers)


def _clue(clue: Rule, entry: Entry, question: Question, answers: list[str]) -> Iterator[str]:
    if unfit := [answer for answer in answers if not fits(clue, answer.replace(" ", ""))]:
        yield f"these answers don't fit the `clue`: {_few(unfit)}"
    for source in filter(None, (clue.behead, clue.change, clue.add, clue.reverse)):
        if not (words.is_word(source) or words.pronunciations(source)):
            yield f"'{source}' is not a word"
    everyday = list(solutions(clue, everyday=True))
    if len(everyday) > PINNED:
        meanings = {*answers, *map(tidy, split(entry.means))}
        rivals = _synonyms(everyday, meanings)
    else:
        rivals = list(islice(solutions(clue, everyday=False), PINNED + 1))
        rivals = rivals if len(rivals) <= PINNED else everyday
    # Every phrase hides scraps such as AT and HE.
    yield from _unweighed([w for w in rivals if len(w) > 2 or not clue.hidden_in], entry, question)


def _synonyms(candidates: list[str], meanings: set[str]) -> list[str]:
    """The candidates that the dictionary defines like one of `meanings`, or by one."""
    senses = {found.meaning for word in meanings if (found := words.define(word))}
    return [
        word
        for word in candidates
        if (found := words.define(word))
        and found.lemma not in meanings
        and (found.meaning in senses or meanings & set(found.meaning.lower().split()[:4]))
    ]


def _unweighed(rivals: Iterable[str], entry: Entry, question: Question) -> Iterator[str]:
    weighed = {tidy(word) for word in (*split(entry.rivals), entry.word, *split(entry.means))}
    if missed := [w for w in rivals if w not in weighed and not judge(question, w).right]:
        yield f"these fit too; add each to `answer` if fair, or `rivals`: {' | '.join(missed)}"


def _misspelling(entry: Entry, question: Question, answers: list[str]) -> Iterator[str]:
    word, shown = tidy(entry.word), tidy(entry.misspelled)
    longer, shorter = (word, shown) if entry.type == "missing letter" else (shown, word)
    letters = {longer[i] for i, cut in enumerate(one_shorter(longer)) if cut == shorter}
    if letters != set(answers):
        yield f"'{shown}' and '{word}' differ by: {_few(sorted(letters))}"
    if words.is_word(shown):
        yield f"'{shown}' is a real word"
    if not (words.is_word(word) or entry.word[0].isupper()):
        yield f"'{word}' is not in the dictionary (give a name its capital)"
    if shown not in tokens(question.text):
        yield f"`text` doesn't show '{shown}'"
    if shown not in "".join(re.findall(r"\b[A-Z]\b", question.spoken)).lower():
        yield f"`spoken` must spell it out: {', '.join(shown.upper())}"
    if longer == word:
        places = range(len(shown) + 1)
        mended = {shown[:i] + c + shown[i:]: c for i in places for c in ascii_lowercase}
    else:
        mended = dict(zip(one_shorter(shown), shown, strict=True))
    rivals = (w for w, letter in mended.items() if letter not in letters and words.is_everyday(w))
    yield from _unweighed(rivals, entry, question)


def _count(claim: str, answer: str) -> Iterator[str]:
    kinds = "[a-z]|letters|different letters|vowels|consonants|syllables"
    if not (parts := re.fullmatch(f"({kinds}) in (.+)", claim)):
        yield '`count` looks like "s in mississippi" or "vowels in queue"'
        return
    letters = re.findall("[a-z]", tidy(parts[2]))
    vowels = sum(letter in VOWELS for letter in letters)
    ways = words.pronunciations("".join(letters))
    counts = {
        "letters": {len(letters)},
        "different letters": {len(set(letters))},
        "vowels": {vowels},
        "consonants": {len(letters) - vowels},
        "syllables": {sum(phone[-1].isdigit() for phone in phones) for phones in ways},
    }.get(parts[1], {letters.count(parts[1])})
    if set(map(str, counts)) != {answer}:
        yield f"the count of {claim} is {' or '.join(map(str, sorted(counts))) or 'unknown'}"


def _sum(claim: str, answer: str) -> Iterator[str]:
    term = "(?:[a-z]+|[0-9]+)"
    if not re.fullmatch(f"{term}(?: [-+*] {term})*", claim):
        yield '`sum` looks like "cab", "z - m" or "c * d + 1"'
        return
    total = 0
    for sign, factors in re.findall(r"([-+]) ([^-+]+)", f"+ {claim}"):
        value = 1 if sign == "+" else -1
        for factor in re.findall(term, factors):
            value *= int(factor) if factor.isdigit() else alphabet_sum(factor)
        total += value
    if total != (int(answer) if answer.isdigit() else alphabet_sum(answer.replace(" ", ""))):
        yield f"{claim} comes to {total}"


def _blend(claim: str, answer: str) -> Iterator[str]:
    if not (parts := re.fullmatch(r"([a-z ]+) \+ ([a-z ]+) = ([a-z]+)", claim)):
        yield '`blend` looks like "smoke + fog = smog"'
        return
    first, second, blend = (part.replace(" ", "") for part in parts.groups())
    if not any(blend[:i] in first and blend[i:] in second for i in range(1, len(blend))):
        yield f"'{blend}' is not a piece of '{first}' and a piece of '{second}'"
    if not set(answer.split()) <= {"and", first, second, *tokens(claim)}:
        yield "the answer is not in the `blend`"


def _acronym(claim: str, answer: str) -> Iterator[str]:
    short, _, long = map(tidy, claim.partition("="))
    if not (short and long):
        yield '`acronym` looks like "radar = radio detection and ranging"'
        return
    if short[0] != long[0] or not re.match(".*".join(short.replace(" ", "")), long):
        yield f"the letters of '{short}' don't run through '{long}'"
    if not set(answer.split()) <= set(tokens(claim)):
        yield "the answer is not in the `acronym`"


def _few(items: Iterable[str]) -> str:
    return ", ".join(items) or "none"
