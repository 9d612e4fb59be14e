"""Faults in how any question reads and sounds, whatever file it came from.

Every function here yields the causes of the faults that it finds.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

import msgspec

from wordline import words
from wordline.decks.answers import tokens
from wordline.decks.judges import judge, looks_like_answer
from wordline.decks.question import (
    AnyWord,
    BestWord,
    Fixed,
    Form,
    MostMembers,
    MostWords,
    Nearest,
    Pick,
    Question,
)
from wordline.language.numbers import in_words
from wordline.language.text import tidy

LONGEST_TEXT = 110
LONGEST_WHY = 70
MOST_SPOKEN_WORDS = 28
MOST_STORED_BYTES = 1000

_OPT_OUTS = "stop stopall unsubscribe cancel end quit revoke optout arret"
_CARRIER_KEYWORDS = f"{_OPT_OUTS} start yes unstop help info"
_COMMANDS = """new join go name again daily play pass agree out challenge allow letters score repeat
    hint define rules menu oops pause back leave nudge add remove no ok okay thanks what nice hey
    sorry"""
OPT_OUTS = frozenset(_OPT_OUTS.split())
RESERVED = frozenset([*_CARRIER_KEYWORDS.split(), *_COMMANDS.split(), "forget me"])

_HETERONYMS = """abuse alternate attribute axes bases bass bow bowed bows buffet close combine
    compact compound conduct conflict console content contest contract converse convert convict
    desert deserts dove entrance excuse incense insult intimate invalid lead leads live lives
    minute moped object perfect permit polish present presents produce progress project read reads
    rebel record records refuse reject resume row rows sewer sow sows subject suspect tear tears
    wind winds wound"""
HETERONYMS = frozenset(_HETERONYMS.split())

# GSM-7 lacks the backtick, and charges double for the others.
_UNTEXTABLE = re.compile(r"[^ -~]|[`^{}\\\[\]~|]")
_UNSAYABLE = re.compile(r"""[^A-Za-z0-9 .,;:?!'"-]|(?<!\w)-\w|\w-(?!\w)""")
_YES_OR_NO = re.compile(r"(?i)true or false|yes or no")


def wording_faults(question: Question) -> Iterator[str]:
    for check in (_limits, _speech, _manners, _example, _give_aways):
        yield from check(question)


def _limits(question: Question) -> Iterator[str]:
    for name, limit in (("text", LONGEST_TEXT), ("why", LONGEST_WHY), ("answer", LONGEST_WHY)):
        text = getattr(question, name)
        if len(text) > limit:
            yield f"`{name}` has {len(text)} characters; the limit is {limit}"
        if found := _UNTEXTABLE.search(text):
            yield f"`{name}` has {found[0]!r}, which a plain text message can't carry"
    if (size := len(msgspec.json.encode(question))) > MOST_STORED_BYTES:
        yield f"the question takes {size} bytes to store; the limit is {MOST_STORED_BYTES}"


def _speech(question: Question) -> Iterator[str]:
    said = tokens(question.spoken)
    # A spelled letter takes half as long as a word.
    length = len(said) - len(re.findall(r"\b[A-Z](?=[,.?])", question.spoken)) / 2
    if length > MOST_SPOKEN_WORDS:
        yield f"`spoken` has {length:g} words; the limit is {MOST_SPOKEN_WORDS}"
    if found := _UNSAYABLE.search(question.spoken):
        yield f"`spoken` has {found[0]!r}, which speech can't say"
    if found := re.search(r"\b[A-Z]{2,}\b", question.spoken):
        yield f"`spoken` has {found[0]}: write a word in lower case, and letters as S, T"
    if heteronyms := sorted(HETERONYMS.intersection(said)):
        yield f"`spoken` has a word with two pronunciations: {', '.join(heteronyms)}"
    if found := re.search("[_<>*/]", question.why):
        yield f"`why` has {found[0]!r}, which speech can't say"


def _manners(question: Question) -> Iterator[str]:
    offered = _offered(question)
    parts = {"text": question.text, "spoken": question.spoken, "why": question.why}
    for name, text in (*parts.items(), *(("answer", answer) for answer in offered)):
        if words.contains_offensive(text):
            yield f"`{name}` has an offensive word"
    if reserved := sorted(RESERVED.intersection(map(tidy, offered))):
        yield f"an answer is a carrier keyword or a command: {', '.join(reserved)}"
    if _YES_OR_NO.search(question.text) or tidy(question.solution) in ("true", "false"):
        yield "yes-or-no questions are half guesswork"


def _offered(question: Question) -> tuple[str, ...]:
    """Every answer that the question's writer put down."""
    match question.judge:
        case Fixed(answers, _, decoys):
            return answers + decoys
        case Pick(options):
            return options
        case MostMembers(members):
            return tuple(name for member in members for name in member)
        case AnyWord(samples=samples) | BestWord(samples=samples) | MostWords(samples=samples):
            return (question.answer, *samples)
        case Nearest():
            return ()


def _example(question: Question) -> Iterator[str]:
    how = question.judge
    for answer in how.answers if isinstance(how, Fixed) else (question.answer,):
        heard = f"{' '.join(in_words(tokens(answer))).capitalize()}."
        if question.form is Form.LETTERS:
            heard = " ".join(tidy(answer))
            if not answer.isalpha():
                yield f"'{answer}' can't be spelled with letters alone; make it a pick"
        if not (judge(question, answer).right and looks_like_answer(question, answer)):
            yield f"its own judge refuses '{answer}' by text"
        elif not judge(question, heard, spoken=True).right:
            yield f"its own judge refuses '{answer}' as speech"
    for n, option in enumerate(question.options, start=1):
        ways = (str(n), *in_words((str(n),)), option)
        if len({judge(question, way).shown for way in ways}) > 1:
            yield f"option {n} can be mistaken for another option's number"


def _give_aways(question: Question) -> Iterator[str]:
    """Repeating words from the question must not answer it, nor match the example's score."""
    how = question.judge
    if isinstance(how, Pick | Nearest) or question.form is Form.LETTER:
        return
    par = judge(question, question.answer).score if isinstance(how, BestWord) else 1
    size = len(tokens(question.answer)) if question.form is Form.PHRASE else 1
    for name, text in (("text", question.text), ("spoken", question.spoken)):
        said = tokens(text)
        echoes = [said[i : i + size] for i in range(len(said))]
        by_ear = name == "spoken" and question.form is not Form.NUMBER
        if by_ear and isinstance(how, Fixed):
            echoes += pairwise(said)
        if name == "spoken" and question.form is Form.LETTERS:
            spelled = "".join(re.findall(r"\b[A-Z]\b", text)).lower()
            if tidy(question.answer) in spelled:
                echoes.append(tokens(question.answer))
        for echo in map(" ".join, dict.fromkeys(echoes)):
            verdict = judge(question, echo, spoken=by_ear)
            if verdict.right and verdict.score >= par:
                yield f"`{name}` gives the answer away with '{echo}'"
                break
