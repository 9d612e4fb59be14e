"""Hearing a no, and finding the new try in "sorry, I meant fog" or "not frog, fog"."""

import re
from typing import NamedTuple

from wordline import hearing, words
from wordline.decks.question import Form
from wordline.dialog import commands, people
from wordline.dialog.commands import WORDINGS, Verb
from wordline.dialog.understanding.reading import Chance
from wordline.dialog.understanding.utterance import Utterance
from wordline.language import intents
from wordline.language.text import tokens

_WORDS = WORDINGS["corrections"]


def _at_the_start(patterns: list[str]) -> re.Pattern[str]:
    return re.compile(rf"(?i)^\W*(?:{'|'.join(patterns)})\b\W*")


_PADDING = _at_the_start(_WORDS["padding"])
_DENIAL = _at_the_start(_WORDS["denying_before"])
_LEAD_IN = _at_the_start(_WORDS["before"])
_DENIAL_AFTER = re.compile(rf"(?i)\W+(?:{'|'.join(_WORDS['denying_after'])})\W*$")
_SIGN_OFF = re.compile(rf"(?i)\W+(?:{'|'.join(_WORDS['after'])})\W*$")
_INSISTING = re.compile(rf"\b(?:{'|'.join(_WORDS['insisting'])}) (\w+)$")
_LOOKING_BACK = re.compile(rf"\b(?:{'|'.join(_WORDS['looking_back'])})\b")
_LAST_TRY = re.compile(rf"(?i).*\b(?:{'|'.join(_WORDS['restating'] + _WORDS['before'])}) (.+)")
_GLOSSED = re.compile(r"(?i)\W*((?:\w+,? )?\w{3,}), like \w")
_LETTER_NAMED = re.compile(r"(?i)\W*(play \w+),? with an? \w\W*$")
_MOST_PEELS = 12


class Correction(NamedTuple):
    retry: str  # Empty where the no is followed by something else, such as talk.


def without_gloss(speech: str) -> str:
    """The word in "stump, like a tree". The rest would only be misheard as another."""
    found = _GLOSSED.match(speech) or _LETTER_NAMED.match(speech)
    return (
        found[1] if found and commands.parse(found[1]).verb in (Verb.WORDS, Verb.PLAY) else speech
    )


def is_no(said: Utterance, wrong: str = "") -> bool:
    """Whether this says no and nothing more: "no, no", "that's not my word", or "not" `wrong`."""
    if said.command.verb in (Verb.NO, Verb.OOPS) and not said.command.rest:
        return True
    allowed = {*_WORDS["denials"], *_WORDS["denying"], *tokens(wrong)}
    return has_a_no(said) and allowed.issuperset(said.tokens)


def has_a_no(said: Utterance) -> bool:
    return not set(said.tokens).isdisjoint(_WORDS["denials"])


def insisted_on(said: Utterance) -> str:
    """The word in "no, no, I want my word, plums", where the no is to anything else."""
    found = _INSISTING.search(" ".join(said.without_fillers))
    word = found[1] if found and found[1] not in _WORDS["denying"] else ""
    return "" if word and people.is_a_doing(word) else word  # "Keep going".


def looks_back(said: Utterance) -> bool:
    """Whether it corrects what was said before, as "no wait, they meant hill" does."""
    is_past = _LOOKING_BACK.search(" ".join(said.tokens)) is not None
    correction = find(said, "") if is_past else None
    return bool(correction and correction.retry)


def is_about_what_we_said(said: Utterance) -> bool:
    """Whether it only apologises, denies, or names a word that we have offered or played."""
    undo = said.expecting.undo
    ours = {*(undo.words if undo else ()), *(each.rest for each in said.pending.offered)}
    rest, denies = _peeled(said.text, "")
    return denies or set(tokens(rest)) <= set(_WORDS["denying"]) or bool(ours & set(said.tokens))


def find(said: Utterance, wrong: str) -> Correction | None:
    """The correction in some speech, if it denies that `wrong` was meant."""
    if " ".join(said.tokens) in _WORDS["sayings"]:
        return None
    rest, denies = _peeled(said.text[: commands.LONGEST].replace("\u2019", "'"), wrong)
    form = said.expecting.move.form if said.expecting.move else Form.WORD
    most = {Form.PHRASE: 6, Form.LIST: 10}.get(form, 2)
    is_move = commands.parse(rest, said.context.names).verb in commands.MOVES
    if denies and (is_move or 0 < len(tokens(rest)) <= most or hearing.spelled_letters(rest)):
        return Correction(rest)
    if (denies or said.means(Verb.OOPS, chance=Chance.PLAIN)) and said.means(Verb.OOPS, Verb.PLAY):
        meant = word_in(said)
        is_telling = tokens(meant) != tokens(wrong) and words.frequency(meant) < people.SMALL_WORD
        return Correction(meant if is_telling else "")
    return Correction("") if denies else None


def word_in(said: Utterance) -> str:
    """The word that a sentence is about: its one in capitals, or the likeliest. Never a name."""
    capitals = [word for word in re.findall(r"\w{3,}", said.text) if word.isupper()]
    is_stressed = len(capitals) == 1 and not (said.spoken or said.text.isupper())
    picked = capitals[0] if is_stressed else intents.pick(said.text, "word")
    is_a_name = set(tokens(picked.removesuffix("'s"))) <= set(tokens(" ".join(said.context.names)))
    return "" if is_a_name and said.shared else picked


def to_an_offer(said: Utterance, wrong: str) -> Correction | None:
    """As `find`, but the new try may follow a reason: "no, that was Bob talking, it's fog"."""
    found = find(said, wrong)
    ending = _LAST_TRY.fullmatch(said.text[: commands.LONGEST]) if found == Correction("") else None
    return find(said.saying(f"{Verb.NO} {ending[1]}"), wrong) if ending else found


def without_a_no(said: Utterance) -> str:
    return _peeled(said.text[: commands.LONGEST], "")[0]


def _peeled(text: str, wrong: str) -> tuple[str, bool]:
    """The text without what stands around a new try, and whether any of that was a denial."""
    named = _at_the_start([rf"(?:it'?s |it is |it was )?not {re.escape(wrong)}(?:,? but)?"])
    named_after = re.compile(rf"(?i)\W+not {re.escape(wrong)}\W*$")
    denies = False
    for _ in range(_MOST_PEELS):
        before = text
        for pattern in (named, named_after, _DENIAL, _DENIAL_AFTER):
            text, found = pattern.subn("", text)
            denies |= bool(found)
        for pattern in (_PADDING, _LEAD_IN, _SIGN_OFF):
            text = pattern.sub("", text)
        if text == before:
            break
    return text, denies
