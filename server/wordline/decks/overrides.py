"""The operator's overrides: words to add or ban, cards to withdraw, and answers to accept."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from wordline import words
from wordline.decks.deck import Deck, Fault
from wordline.decks.judges import judge
from wordline.decks.question import AnyWord, BestWord, Fixed, MostMembers, MostWords, Pick, Question
from wordline.language.text import tokens

MOST_BYTES = 1_000_000
_ORDER = re.compile(r'"?(add|ban|withdraw|accept)\b[\s:,;"]*(.*)', re.IGNORECASE)
_REMARK = re.compile(r"(^|\s)#.*")
_WORD = re.compile(r"[a-z]{2,30}")
_AROUND = " \t\xa0\"'\u2018\u2019\u201c\u201d"


class Overrides(NamedTuple):
    edition: words.Edition
    deck: Deck  # With the answers accepted, and the cards withdrawn.
    accepted: int = 0


class _LineError(Exception):
    pass


def read(path: Path, deck: Deck) -> tuple[Overrides, list[Fault]]:
    """What the file's sound lines make of the words and cards, and what is wrong with the rest."""
    draft, faults = _Draft(deck), []
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            return draft.result(), [Fault(path, "", f"is larger than {MOST_BYTES:,} bytes")]
        lines = data.decode("utf-8-sig").splitlines()
    except OSError as error:
        return draft.result(), [Fault(path, "", f"can't be read: {error.strerror}")]
    except UnicodeDecodeError as error:
        number = data.count(b"\n", 0, error.start) + 1
        return draft.result(), [Fault(path, f"line {number}", "must be saved as UTF-8")]
    for number, line in enumerate(lines, 1):
        try:
            draft.take(_REMARK.sub("", line).strip())
        except _LineError as error:
            faults.append(Fault(path, f"line {number}", str(error)))
    return draft.result(), faults


class _Draft:
    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._cards = {each.id: each for group in deck.questions.values() for each in group}
        self._words: dict[str, str] = {}  # Each with "add" or "ban".
        self._withdrawn: set[str] = set()
        self._accepted = 0

    def take(self, line: str) -> None:
        line = line.rstrip(",;")  # A spreadsheet pads its rows.
        if not line:
            return
        if not (order := _ORDER.fullmatch(line)):
            raise _LineError(f"must start with add, ban, withdraw or accept, not {line[:30]!r}")
        verb, rest = order[1].lower(), order[2]
        if verb == "accept":
            id, answer = (*re.split(r'[\s:,;"]+', rest, maxsplit=1), "")[:2]
            self._cards[id.lower()] = _accepting(self._card(id), answer.strip(_AROUND))
            self._accepted += 1
        elif not (items := list(_items(rest))):
            raise _LineError(f"doesn't say what to {verb}")
        elif verb == "withdraw":
            self._withdraw({self._card(id).id for id in items})
        else:
            self._words |= {self._word(verb, word): verb for word in items}

    def result(self) -> Overrides:
        added = frozenset(word for word, verb in self._words.items() if verb == "add")
        banned = frozenset(self._words) - added
        questions = {
            category: tuple(_without(self._cards[each.id], banned) for each in group)
            for category, group in self._deck.questions.items()
        }
        spoilt = {
            id
            for id, card in self._cards.items()
            if banned.intersection(tokens(f"{card.text} {card.solution} {card.why}"))
        }
        deck = Deck(questions, frozenset(self._withdrawn | spoilt))
        return Overrides(words.Edition(added, banned), deck, self._accepted)

    def _card(self, id: str) -> Question:
        if id.lower() not in self._cards:
            raise _LineError(
                f"no card has the id {id[:30]!r}. An id looks like rex-017, "
                "and a pack is mended in its own file"
            )
        return self._cards[id.lower()]

    def _word(self, verb: str, word: str) -> str:
        if not _WORD.fullmatch(word):
            raise _LineError(
                f"{word[:40]!r} isn't one word of 2 to 30 letters, a to z. Put commas between words"
            )
        if verb == "add" and words.is_offensive(word):
            raise _LineError("a slur or an obscenity can't be added")
        if self._words.get(word, verb) != verb:
            raise _LineError(f"{word!r} is both added and banned")
        return word

    def _withdraw(self, ids: set[str]) -> None:
        gone = self._withdrawn | ids
        for category, group in self._deck.questions.items():
            if all(each.id in gone for each in group):
                raise _LineError(f"this leaves {category} with no cards")
        self._withdrawn = gone


def _items(listed: str) -> Iterator[str]:
    return filter(None, (item.strip(_AROUND).lower() for item in re.split("[,;\t]", listed)))


def _accepting(card: Question, answer: str) -> Question:
    if not answer:
        raise _LineError(f"doesn't say what answer to accept for {card.id}")
    if judge(card, answer).right:
        return card
    if re.search("[,;|]", answer):
        raise _LineError("give each answer a line of its own, with no commas")
    match how := card.judge:
        case Fixed():
            amended = replace(card, judge=replace(how, answers=(*how.answers, answer)))
        case MostMembers():
            amended = replace(card, judge=replace(how, members=(*how.members, (answer.lower(),))))
        case Pick():
            shown, numbers = judge(card, answer).shown, range(1, len(how.options) + 1)
            also = tuple(n for n in numbers if judge(card, str(n)).shown == shown)
            amended = replace(card, judge=replace(how, also=(*how.also, *also)))
        case _:
            raise _LineError(f"{card.id} is judged by a rule. Add the word, or withdraw the card")
    if amended.form is not card.form or not judge(amended, answer).right:
        raise _LineError(f"{answer[:40]!r} isn't the kind of answer that {card.id} takes")
    return amended


def _without(card: Question, banned: frozenset[str]) -> Question:
    """The card with no banned word left for a bot to say."""
    match how := card.judge:
        case AnyWord() | BestWord() | MostWords() if not banned.isdisjoint(how.samples):
            kept = tuple(word for word in how.samples if word not in banned)
            return replace(card, judge=replace(how, samples=kept or how.samples))
        case Fixed() if not banned.isdisjoint(how.decoys):
            kept = tuple(word for word in how.decoys if word not in banned)
            return replace(card, judge=replace(how, decoys=kept))
    return card
