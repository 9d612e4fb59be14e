"""Making a question of one row of a pack, or saying why it can't be played."""

import contextlib
import difflib
import hashlib
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from msgspec.structs import replace

from wordline import words
from wordline.decks import cells, choices, doubts, markup
from wordline.decks.choices import Choice
from wordline.decks.drafts import Column, Draft, RowError, Sheet
from wordline.decks.entry import Entry, split, to_question
from wordline.decks.judges import judge
from wordline.decks.pack_speech import speakable
from wordline.decks.question import Category, Level, Pick, Question
from wordline.decks.spelling_list import ask_to_spell
from wordline.decks.wording import RESERVED
from wordline.language.numbers import in_words
from wordline.language.text import tidy

# A question this long still fits two segments with its lead-in. Options share the Answer's limit.
LONGEST = {
    Column.CATEGORY: 40,
    Column.QUESTION: 180,
    Column.ANSWER: 300,
    Column.OPTION: 300,
    Column.SPOKEN: 300,
    Column.WHY: 160,
    Column.EXPLANATION: 160,
    Column.WORD: 40,
}
MOST_OPTIONS = 6

_FULL_NAMES = {tidy(category).replace(" ", ""): category for category in Category}
_CATEGORIES = (
    _FULL_NAMES
    | {category.name.lower(): category for category in Category}
    | {"usversusthem": Category.VERSUS, "usvthem": Category.VERSUS, "thesaurus": Category.REX}
)
_TYPED = re.compile(r"(?i)fill|blank|typing")
_UNMARKED = re.compile(r"(?i)poll|open.?ended|draw|essay|survey")
_TRUE_OR_FALSE = re.compile(r"(?i)true\W*(or)?\W*false|\bt ?/ ?f\b|^(tf|boolean)$")
_ASKS_FOR_A_WORD = re.compile(
    r"(?i)\b(what|which)\b.*\?|___|^(the )?(spell|name|give|change|rearrange|unscramble|opposite"
    r"|antonym|synonym)\b(?!.* is )"
)
_ASKS_TO_SPELL = re.compile(r"(?i)^spell\b|\byou spell\b|\bcorrect(ly)? spel|\bspel\w+ correctly")


class RowReader:
    """Reads the drafts on one sheet, since what a row means can depend on those around it."""

    def __init__(self, sheet: Sheet) -> None:
        self.drafts = [_decoded(draft) for draft in sheet.drafts]
        sheet = sheet._replace(drafts=self.drafts)
        self._style = choices.key_style(sheet)
        self._may_be_keys = doubts.may_be_keys(sheet)
        keys = {draft.cell(Column.ANSWER).lower() for draft in self.drafts}
        self._is_true_or_false = keys - {""} == {"t", "f"}

    def question(self, draft: Draft) -> Question:
        """Raises RowError."""
        if draft.fault:
            raise RowError(draft.fault)
        if Column.WORD in draft.cells:
            return _spelling(_text(draft.cell(Column.WORD), Column.WORD))
        draft = _with_typed_answers(draft)
        row = _texts(draft)
        causes = list(doubts.about_question(draft, row[Column.QUESTION]))
        if choice := self._choice(draft, row):
            question = _pick(row, choice)
            causes += doubts.about_options(question)
        else:
            question = _fixed(row, draft)
            causes += doubts.about_open_question(question, may_be_key=self._may_be_keys)
        if causes:
            raise RowError(*causes)
        return question

    def _choice(self, draft: Draft, row: dict[Column, str]) -> Choice | None:
        asked, key = row[Column.QUESTION], draft.cell(Column.ANSWER)
        if any(draft.wrong) or (any(draft.options) and self._style.is_apart):
            right, *others = (_option(c, asked) for c in (key, *draft.wrong, *draft.options))
            options = dict.fromkeys(filter(None, (right, *others)))
            return Choice(choices.shuffled(list(options), asked), frozenset([right]))
        if any(draft.options):
            places = choices.right_places(draft, self._style)
            offered = [_option(cell, asked) for cell in draft.options]
            options = dict.fromkeys(filter(None, offered))
            return Choice(tuple(options), frozenset(offered[at] for at in places))
        is_said = self._is_true_or_false or any(
            map(_TRUE_OR_FALSE.search, (asked, draft.cell(Column.TYPE)))
        )
        key = key.lower().rstrip(".")
        key = {"t": "true", "f": "false"}.get(key, key) if is_said else key
        for pair in (("True", "False"), ("Yes", "No")):
            if key.title() in pair and (is_said or not _ASKS_FOR_A_WORD.search(asked)):
                return Choice(pair, frozenset([key.title()]))
        return None


def _decoded(draft: Draft) -> Draft:
    asked = draft.cell(Column.QUESTION)
    decode = markup.percent_decoded if markup.is_percent_encoded(asked) else markup.decoded
    own = {column: decode(cell) for column, cell in draft.cells.items()}
    if markup.has_media(asked):
        own[Column.PICTURE] = asked
    options = choices.without_labels([decode(option) for option in draft.options])
    return draft._replace(cells=own, options=options, wrong=tuple(map(decode, draft.wrong)))


def _with_typed_answers(draft: Draft) -> Draft:
    """Quizizz and Blooket put a fill-in question's fair answers in the option columns."""
    kind, key = draft.cell(Column.TYPE), draft.cell(Column.ANSWER)
    if _UNMARKED.search(kind) and not key:
        raise RowError(f"is of the type {kind[:40]!r}, which has no right answer")
    given = list(filter(None, draft.options))
    is_typed = _TYPED.search(kind) and (not key or kind == "typing")
    if given and (is_typed or (len(given) == 1 and key in ("1", *given))):
        return draft._replace(cells=draft.cells | {Column.ANSWER: "|".join(given)}, options=())
    return draft


def _texts(draft: Draft) -> dict[Column, str]:
    row = {}
    causes: list[str] = []
    for column in (Column.QUESTION, Column.ANSWER, Column.SPOKEN, Column.WHY):
        try:
            row[column] = _text(draft.cell(column), column)
        except RowError as error:
            causes += error.args
    if causes:
        raise RowError(*causes)
    for column in (Column.CATEGORY, Column.EXPLANATION):  # A question plays well without these.
        row[column] = ""
        with contextlib.suppress(RowError):
            row[column] = _text(draft.cell(column), column)
    return row


@contextlib.contextmanager
def _reading(column: Column) -> Iterator[None]:
    try:
        yield
    except cells.CellError as error:
        raise RowError(f"{column} {error}") from None


def _text(cell: str, column: Column) -> str:
    with _reading(column):
        text = cells.plain(cell)
        if len(text) > LONGEST[column]:
            raise cells.CellError(f"has {len(text)} characters; the limit is {LONGEST[column]}")
        if column in (Column.QUESTION, Column.ANSWER) and not split(text):
            raise cells.CellError("is empty")
        if words.contains_offensive(text):
            raise cells.CellError("has an offensive word")
    return text


def _option(cell: str, question: str) -> str:
    with _reading(Column.OPTION):
        text = cells.option(_text(cell, Column.OPTION), question)
        if cell and not text:
            raise cells.CellError("is only a picture, which a plain text message can't carry")
    return text


@lru_cache(maxsize=256)
def _category(name: str) -> tuple[Category, str]:
    """The category that Wars files it under, and the teacher's own name if that is another."""
    key = tidy(name).replace(" ", "")
    mistyped = difflib.get_close_matches(key, _FULL_NAMES, n=1, cutoff=0.85)
    known = _CATEGORIES.get(mistyped[0] if mistyped else key)
    return (known, "") if known else (Category.NERD, name)


def _id(*wording: str) -> str:
    """From the wording alone, so that neither the file's form nor a new row changes it."""
    return "pack-" + hashlib.sha256("\n".join(wording).lower().encode()).hexdigest()[:12]


def _spelling(word: str) -> Question:
    text, spoken = ask_to_spell(word)
    entry = Entry("pack", Level.MEDIUM, text, word, why="", spoken=spoken, spell=True)
    return _playable(_id(Category.PROOFER, text, spoken), Category.PROOFER, entry)


def _fixed(row: dict[Column, str], draft: Draft) -> Question:
    category, topic = _category(row[Column.CATEGORY])
    text, spoken = row[Column.QUESTION], row[Column.SPOKEN]
    with _reading(Column.ANSWER):
        answers = cells.answers(draft.cell(Column.ANSWER), text)
    if category is Category.PROOFER:
        is_spelling = re.search(r"(?i)\b(mis)?spel", text)
    else:
        is_spelling = _ASKS_TO_SPELL.search(text) if row[Column.CATEGORY] == topic else None
    entry = Entry(
        type="pack",
        level=Level.MEDIUM,
        text=text,
        answer="|".join(answers),
        why=row[Column.WHY],
        spoken=spoken or speakable(text),
        spell=bool(is_spelling) and all(answer.isalpha() for answer in answers),
    )
    return replace(_playable(_id(category, text, spoken), category, entry), topic=topic)


def _playable(id: str, category: Category, entry: Entry) -> Question:
    question = to_question(id, category, entry)
    causes = [
        f"Answer {answer!r} can't be judged; write it in words or digits"
        for answer in split(entry.answer)
        if not judge(question, answer).right
    ]
    if tidy(question.answer) in RESERVED:
        causes.append(
            f"Answer {question.answer!r} is a command or a carrier keyword; ask for another word"
        )
    if causes:
        raise RowError(*causes)
    return question


def _pick(row: dict[Column, str], choice: Choice) -> Question:
    if not 2 <= len(choice.options) <= MOST_OPTIONS:
        raise RowError(f"needs 2 to {MOST_OPTIONS} different options, not {len(choice.options)}")
    if (size := sum(map(len, choice.options))) > LONGEST[Column.OPTION]:
        raise RowError(f"the options have {size} characters; the limit is {LONGEST[Column.OPTION]}")
    category, topic = _category(row[Column.CATEGORY])
    text, spoken = row[Column.QUESTION], row[Column.SPOKEN]
    id = _id(category, text, spoken, *sorted(choice.options))
    options = choices.numbers_in_place(choice.options)
    right, *also = (n for n, option in enumerate(options, start=1) if option in choice.right)
    pick = Pick(options, right, spelled=_differ_in_spelling(text, options), also=tuple(also))
    spoken = spoken or speakable(text)
    spoken += "." * spoken[-1].isalnum()
    for n, option in enumerate(options, start=1):
        said = ", ".join(option.upper()) if pick.spelled else speakable(option).rstrip(".")
        text += f" {n}) {option}"
        spoken += f" {in_words((str(n),))[0].title()}: {said}."
    why = row[Column.WHY] or row[Column.EXPLANATION]
    return Question(id, category, text, spoken, str(right), why, Level.MEDIUM, pick, topic=topic)


def _differ_in_spelling(question: str, options: tuple[str, ...]) -> bool:
    """Whether a caller could only tell the options apart by their letters."""
    if not all(option.isalpha() for option in options):
        return False
    return bool(re.search(r"(?i)\b(mis)?spel(t|led|ling)\b", question)) or any(
        other.lower() in words.homophones(one) for one, other in combinations(options, 2)
    )
